import Automation.Rules

/-!
Where paths part and meet again, what follows is walked once. Each variable that differs between them gets a name, with
its value as a choice among theirs, and with the least and the greatest of those if arithmetic can tell which they are.
Many a goal needs only these bounds, and so no cases.
-/

namespace Py

variable {α β γ σ : Type} {P : β → Prop} {E : Err → Prop} {c : Prop} {test : Decidable c}

/-- Out of sight of `omega` while the walk lasts. The first is a value or a path's condition, and the second is bounds. -/
def Chosen (p : Prop) : Prop := p
def Bounded (p : Prop) : Prop := p

def choice (c : Prop) (_ : Decidable c) (a b : α) : α := if c then a else b

theorem is_choice {a b x : α} (h : x = @ite _ c test a b) : @ite _ c test a b = x := h.symm

theorem chosen_of {v x : α} (h : v = x) : Chosen (x = v) := h.symm

/-- After `clear_value`, Lean would put the value back wherever the proof has the name. After `generalize`, `id` stops that. -/
@[elab_as_elim] theorem by_name {motive : α → Prop} (v : α) (h : ∀ x, x = v → motive x) : motive v := h v rfl

/-! Bounds. -/

def Between (low high value : Int) : Prop := low ≤ value ∧ value ≤ high
def Ordered (a b least greatest : Int) : Prop := least ≤ a ∧ least ≤ b ∧ a ≤ greatest ∧ b ≤ greatest

theorem ordered_up (h : a ≤ b) : Ordered a b a b := by unfold Ordered; omega
theorem ordered_down (h : b ≤ a) : Ordered a b b a := by unfold Ordered; omega
theorem between_self : Between a a a := ⟨Int.le_refl a, Int.le_refl a⟩

theorem between_ite (yes : Between l h a) (no : Between l' h' b) (lows : Ordered l l' low x) (highs : Ordered h h' y high) :
    Between low high (@ite _ c test a b) := by unfold Between Ordered at *; split <;> omega

theorem by_bounds {x : Int} {goal : Prop} (same : v = x) (h : Between low high v) (rest : Bounded (low ≤ x ∧ x ≤ high) → goal) : goal :=
  rest (same ▸ h)

syntax "py_between" : tactic

macro_rules
  | `(tactic| py_between) => `(tactic| first
    | (with_reducible apply between_ite
       py_between; py_between
       iterate 2 first | exact ordered_up (by omega -splitDisjunctions) | exact ordered_down (by omega -splitDisjunctions) | fail)
    | (fail_if_success with_reducible apply between_ite); exact between_self)

/-- `same` says which choice a new variable stands for. -/
macro "py_chosen " same:ident : tactic => `(tactic| (
  try (apply by_bounds $same; py_between; intro _)
  replace $same := chosen_of $same))

/-! Branches. `r` goes on with `jump` if `taken` holds, and otherwise ends as it should. -/

def Jumps (r : Res β) (P : β → Prop) (E : Err → Prop) (taken : Prop) (jump : Option (Res β)) : Prop :=
  (∀ j, jump = some j → taken → Sat j P E) → Sat r P E

def Merged (c : Prop) (test : Decidable c) (a b whole : α) : Prop := (if c then a else b) = whole

theorem merged_same {f : α} : Merged c test f f f := ite_self f
theorem merged_alike {f g h : α → γ} (k : Merged c test f g h) : Merged c test (f a) (g a) (h a) := by
  subst k; unfold Merged; split <;> rfl
theorem merged_apart {f g h : α → γ} (k : Merged c test f g h) : Merged c test (f a) (g b) (h (choice c test a b)) := by
  subst k; unfold Merged choice; split <;> rfl

def Met (c : Prop) (_ : Decidable c) (p q whole : Prop) (a b jump : Option (Res β)) : Prop :=
  (∀ j, c → a = some j → p → whole ∧ jump = some j) ∧ ∀ j, ¬c → b = some j → q → whole ∧ jump = some j

theorem met_right {b : Option (Res β)} : Met c test p q (¬c ∧ q) none b b := by simp +contextual [Met]
theorem met_left {a : Option (Res β)} : Met c test p q (c ∧ p) a none a := by simp +contextual [Met]
theorem met_both {a b j : Res β} (h : Merged c test a b j) : Met c test p q ((c → p) ∧ (¬c → q)) (some a) (some b) (some j) := by
  subst h; simp +contextual [Met]

theorem jumps_jump {j : Res β} : Jumps j P E True (some j) := (· j rfl trivial)
theorem jumps_not {r : Res β} (h : Sat r P E) : Jumps r P E False none := fun _ => h
theorem jumps_ite {a b : Res β} (yes : c → Jumps a P E p i) (no : ¬c → Jumps b P E q j) (met : Met c test p q taken i j jump) :
    Jumps (@ite _ c test a b) P E taken jump := fun h => by
  split <;> rename_i k
  · exact yes k fun v same holds => have ⟨x, y⟩ := met.1 v k same holds; h v y x
  · exact no k fun v same holds => have ⟨x, y⟩ := met.2 v k same holds; h v y x

theorem sat_joined {r : Res β} (fork : Jumps r P E taken (some jump)) (rest : Chosen taken → Sat jump P E) : Sat r P E :=
  fork fun _ same => Option.some.inj same ▸ rest

attribute [irreducible] Jumps

/-- A `for` loop whose range may end before it starts, with no path of its own for that. -/
theorem sat_span {loop : Loop γ} {s : σ} {start stop : Int} {body : Int → σ → Res (Step σ β)}
    (h : Sat (forRange loop start (max start stop) s body done) P E) : Sat (forRange loop start stop s body done) P E := by
  rwa [forRange, show (stop - start).toNat = (max start stop - start).toNat by omega]

theorem sat_ordered {loop : Loop γ} {s : σ} {start stop : Int} {body : Int → σ → Res (Step σ β)}
    (_ : start ≤ stop) (h : Sat (forRange loop start stop s body done) P E) : Sat (forRange loop start stop s body done) P E := h

macro "py_span " number:num : tactic => `(tactic| (
  with_reducible show Sat (forRange ⟨$number, _⟩ _ _ _ _ _) _ _
  first
    | (refine sat_ordered ?_ ?_; focus ((try dsimp only [len]); omega -splitDisjunctions))
    | refine sat_span ?_))

/-- Closes the first goal, a `Jumps` for the jumps to this function. What else its paths need comes after the other goals. -/
syntax "py_jumps " ident : tactic

macro_rules
  | `(tactic| py_jumps $k) => `(tactic| first
    | ((with_reducible show Jumps ($k ..) _ _ _ _); exact jumps_jump)
    | (with_reducible apply jumps_ite
       intro _; py_jumps $k; intro _; py_jumps $k
       with_reducible first
         | exact met_right | exact met_left
         | apply met_both; repeat first | apply merged_alike | apply merged_apart
           exact merged_same)
    | (apply jumps_not; rotate_left))

/-- If the model goes on with a `let`, take it in. -/
macro "py_let" : tactic => `(tactic| (
  with_reducible show Sat _ _ _
  fail_if_success fail_if_success conv => arg 1; intro _
  extract_lets -underBinder -merge -useContext +onlyGivenNames defined
  refine by_name defined fun named same => ?_
  dsimp -zeta only [defined] at same
  clear defined
  first
    | ((with_reducible replace same := is_choice same); py_chosen same)
    | focus (
        have function := congrFun same; clear function
        apply sat_joined
        py_jumps named
        simp -failIfUnchanged -zeta only [and_true, implies_true, and_self, Classical.not_not]
        intro _
        repeat (
          fail_if_success fail_if_success delta choice
          generalize value : choice _ _ _ _ = joined
          revert joined; refine id ?_; intro joined value
          delta choice at value; py_chosen value)
        all_goals first | clear same named | (subst named; try dsimp -zeta only))
    | (subst named; try dsimp -zeta only)))

macro "py_linear" " [" unfolded:ident,* "]" : tactic => `(tactic| (
  try dsimp only [$[$unfolded:ident],*] at *
  first | omega -splitDisjunctions | fail))

@[elab_as_elim] theorem by_choice {motive : α → Prop} {x a b : α} (same : Chosen (x = @ite _ c test a b))
    (kept : c → motive b → motive a) (before : motive b) : motive x := by
  rw [show x = _ from same]; split <;> simp [*]

/--
Once the walk is over, close the goals that follow from the bounds, and those that each choice keeps true.
For the others, put in sight what `py_let` knows.
-/
macro "py_joined" : tactic => `(tactic| (
  all_goals try (
    with_reducible rename Raising _ => raising; rename ¬(_ ∧ _) => check
    refine (check ⟨?_, ?_⟩).elim <;> first | omega -splitDisjunctions | py_linear [len] | py_linear [len, Bounded])
  all_goals try py_linear [len, Bounded]
  all_goals try (
    fail_if_success with_reducible show False
    repeat (
      with_reducible rename Chosen (_ = _) => same
      refine by_choice same ?_ ?_
      focus (intro _ _; first | omega | fail)
      clear same)
    first | omega | fail)
  all_goals try simp only [Bounded, Chosen] at *))

end Py
