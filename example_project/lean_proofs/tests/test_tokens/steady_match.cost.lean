import Py
set_option autoImplicit false
set_option linter.all false
set_option maxHeartbeats 400000
set_option maxRecDepth 4096
set_option synthInstance.maxSize 4096

namespace Cost
set_option autoImplicit true

/-- A place in the source, the steps taken there, and what they reveal. -/
abbrev Event := Int × Int × List Int

def note (trace : List Event) (site steps : Int) (revealed : List Int) : List Event := (site, steps, revealed) :: trace

def steps : List Event → Int
  | [] => 0
  | event :: trace => event.2.1 + steps trace

/-- How many items `==` compares. -/
def compared [DecidableEq α] (xs ys : List α) : Int :=
  if xs.length = ys.length then min ((xs.zip ys).findIdx (fun pair => pair.1 ≠ pair.2) + 1 : Int) xs.length else 0

/-- How many items `in` looks at. -/
def searched [DecidableEq α] (x : α) (xs : List α) : Int := min (xs.findIdx (· = x) + 1 : Int) xs.length

/-- `a` stays inside the model, and if it ends then so does `b`, with a related value. -/
def Alike (related : α → α → Prop) (a b : Py.Res α) : Prop :=
  match a with
  | .ok v => ∃ w, b = .ok w ∧ related v w
  | .raise _ => False
  | .diverge => True

def SameTrace (a b : Py.Res (List Event × α)) : Prop := Alike (fun v w => v.1 = w.1) a b

def differ (a b : Py.Res (List Event × α)) : Bool :=
  match a, b with
  | .ok v, .ok w => v.1 != w.1
  | _, _ => false

def Ends (r : Py.Res α) (post : α → Prop) : Prop := ∃ v, r = .ok v ∧ post v

def Bytes (xs : List Int) : Prop := ∀ x ∈ xs, 0 ≤ x ∧ x < 256

/-! The rest is for proofs. No statement mentions it. -/

theorem steps_nil : steps [] = 0 := rfl
theorem steps_note : steps (note trace site n revealed) = steps trace + n := Int.add_comm ..
theorem steps_append : steps (a ++ b) = steps a + steps b := by
  induction a <;> simp [steps, Int.add_assoc, *]
theorem steps_ite [Decidable c] : steps (if c then a else b) = if c then steps a else steps b := apply_ite ..
theorem length_ite [Decidable c] {a b : List α} : (if c then a else b).length = if c then a.length else b.length :=
  apply_ite ..
theorem compared_one [DecidableEq α] (x y : α) : compared [x] [y] = 1 := by
  simp only [compared, List.length_singleton, if_true]; omega

theorem Bytes.get (h : Bytes xs) (i : Int) : 0 ≤ Py.get xs i ∧ Py.get xs i < 256 := by
  unfold Py.get
  cases found : xs[Py.position xs i]? with
  | none => decide
  | some x => exact h x (List.mem_of_getElem? found)
grind_pattern Bytes.get => Bytes xs, Py.get xs i
theorem bytes_def : (∀ x ∈ xs, 0 ≤ x ∧ x < 256) ↔ Bytes xs := Iff.rfl
theorem bytes_nil : Bytes [] := nofun
theorem bytes_cons : Bytes (x :: xs) ↔ (0 ≤ x ∧ x < 256) ∧ Bytes xs := List.forall_mem_cons
theorem bytes_append : Bytes (xs ++ ys) ↔ Bytes xs ∧ Bytes ys := List.forall_mem_append
theorem Bytes.set (h : Bytes xs) (byte : 0 ≤ x ∧ x < 256) : Bytes (Py.set xs i x) :=
  fun y member => (List.mem_or_eq_of_mem_set member).elim (h y) (· ▸ byte)

def Steps (again : σ → σ → Prop) (related : β → β → Prop) : Py.Step σ β → Py.Step σ β → Prop
  | .next s, .next t => again s t
  | .exit v, .exit w => related v w
  | _, _ => False

section
variable {R : β → β → Prop}

theorem Alike.ok (h : R v w) : Alike R (.ok v) (.ok w) := ⟨w, rfl, h⟩
theorem Alike.next {I : σ → σ → Prop} (h : I s t) : Alike (Steps I R) (Py.next s) (Py.next t) := ⟨_, rfl, h⟩
theorem Alike.raise (h : False) : Alike R (.raise e) b := h

theorem Alike.ite [Decidable c] [Decidable d] (same : c ↔ d) (yes : c → d → Alike R a b)
    (no : ¬c → ¬d → Alike R a' b') : Alike R (if c then a else a') (if d then b else b') := by
  by_cases h : c
  · rw [if_pos h, if_pos (same.1 h)]; exact yes h (same.1 h)
  · rw [if_neg h, if_neg (mt same.2 h)]; exact no h (mt same.2 h)

theorem Alike.bind {a b : Py.Res α} {k l : α → Py.Res β} (Q : α → α → Prop) (first : Alike Q a b)
    (rest : ∀ v w, Q v w → Alike R (k v) (l w)) : Alike R (Py.bind a k) (Py.bind b l) := by
  cases a with
  | ok v => obtain ⟨w, rfl, h⟩ := first; exact rest v w h
  | raise e => exact first
  | diverge => trivial

theorem Alike.leave {I : σ → σ → Prop} (h : Alike R a b) : Alike (Steps I R) (Py.leave a) (Py.leave b) :=
  h.bind R fun _ _ related => ⟨_, rfl, related⟩

theorem Alike.forRange (n : Nat) (I : σ → σ → Prop) {x y : γ} {f g : Int → σ → Py.Res (Py.Step σ β)}
    {k l : σ → Py.Res β} (start : a = a' ∧ b = b' ∧ I s t)
    (body : ∀ i, a ≤ i → i < b → ∀ s t, I s t → Alike (Steps I R) (f i s) (g i t))
    (done : ∀ s t, I s t → Alike R (k s) (l t)) :
    Alike R (Py.forRange ⟨n, x⟩ a b s f k) (Py.forRange ⟨n, y⟩ a' b' t g l) := by
  obtain ⟨rfl, rfl, holds⟩ := start
  unfold Py.forRange
  generalize count : (b - a).toNat = m
  induction m generalizing a s t with
  | zero => exact done s t holds
  | succ m ih =>
    rw [Py.countUp_succ, Py.countUp_succ]
    refine (body a (by omega) (by omega) s t holds).bind _ ?_
    rintro (s | v) (t | w) h
    · exact ih (fun i _ _ => body i (by omega) (by omega)) h (by omega)
    · exact h.elim
    · exact h.elim
    · exact .ok h

theorem Alike.admissible (I : σ → σ → Prop) (g : σ → Py.Res β) :
    Lean.Order.admissible fun run : σ → Py.Res β => ∀ s t, I s t → Alike R (run s) (g t) :=
  Lean.Order.admissible_pi_apply (fun s r => ∀ t, I s t → Alike R r (g t)) fun _ =>
    Lean.Order.admissible_flatOrder (b := Py.Res.diverge) _ fun _ _ => trivial

theorem Alike.whileLoop (n : Nat) (I : σ → σ → Prop) {x y : γ} {f g : σ → Py.Res (Py.Step σ β)} (start : I s t)
    (body : ∀ s t, I s t → Alike (Steps I R) (f s) (g t)) :
    Alike R (Py.whileLoop ⟨n, x⟩ s f) (Py.whileLoop ⟨n, y⟩ t g) := by
  unfold Py.whileLoop
  suffices all : ∀ s t, I s t → Alike R (Py.iterate f s) (Py.iterate g t) from all s t start
  refine Py.iterate.fixpoint_induct f (motive := fun run => ∀ s t, I s t → Alike R (run s) (Py.iterate g t)) ?_ ?_
  · exact Alike.admissible I _
  · intro run ih s t holds
    have step := body s t holds
    rw [Py.iterate]
    dsimp only
    generalize f s = r at step
    rcases r with (s | v) | e | _
    · obtain ⟨t | w, same, h⟩ := step
      · rw [same]; exact ih s t h
      · exact h.elim
    · obtain ⟨t | w, same, h⟩ := step
      · exact h.elim
      · rw [same]; exact .ok h
    · exact step
    · trivial

end

def Again (post : σ → Prop) : Py.Step σ β → Prop
  | .next s => post s
  | .exit _ => False

section
variable {P : β → Prop}

theorem Ends.ok (h : P v) : Ends (.ok v) P := ⟨v, rfl, h⟩
theorem Ends.next {Q : σ → Prop} (h : Q s) : Ends (Py.next s : Py.Res (Py.Step σ β)) (Again Q) := ⟨_, rfl, h⟩
theorem Ends.never (h : False) : Ends r P := h.elim
theorem Ends.ite [Decidable c] (yes : c → Ends a P) (no : ¬c → Ends b P) : Ends (if c then a else b) P := by
  split
  · exact yes ‹_›
  · exact no ‹_›
theorem Ends.bind {a : Py.Res α} (h : Ends a fun v => Ends (k v) P) : Ends (Py.bind a k) P := by
  obtain ⟨v, rfl, h⟩ := h; exact h

theorem Ends.forRange (n : Nat) (count : σ → Int) (each : Int) {x : γ} {f : Int → σ → Py.Res (Py.Step σ β)}
    {k : σ → Py.Res β} (body : ∀ i, a ≤ i → i < b → ∀ s, Ends (f i s) (Again fun t => count t = count s + each))
    (done : ∀ t, count t = count s + each * max 0 (b - a) → Ends (k t) P) : Ends (Py.forRange ⟨n, x⟩ a b s f k) P := by
  unfold Py.forRange
  rw [show max 0 (b - a) = (b - a).toNat by omega] at done
  generalize left : (b - a).toNat = m at done
  induction m generalizing a s with
  | zero => exact done s (by simp)
  | succ m ih =>
    obtain ⟨t | v, same, h⟩ := body a (by omega) (by omega) s
    · rw [Py.countUp, same]
      refine ih (fun i _ _ => body i (by omega) (by omega)) (by omega) fun u hu => done u ?_
      rw [hu, show count t = _ from h, Int.natCast_succ, Int.mul_add]; omega
    · exact h.elim

end
end Cost

def model (tag : List Int) (guess : List Int) : Py.Res Bool :=
  if Py.len tag ≠ Py.len guess then .ok false else
  let wrong : Int := 0
  Py.forRange ⟨1, (tag, guess)⟩ 0 (Py.len tag) wrong (fun i1' wrong =>
    let i : Int := i1'
    if ¬(-Py.len tag ≤ i ∧ i < Py.len tag) then .raise .IndexError else
    if ¬(-Py.len guess ≤ i ∧ i < Py.len guess) then .raise .IndexError else
    let wrong : Int := Py.bitOr wrong (Py.bitXor (Py.get tag i) (Py.get guess i))
    Py.next wrong) fun wrong =>
  .ok (decide (wrong = 0))

def fn.model'1 (tag : List Int) (guess : List Int) : Py.Res (List (Int × Int × List Int) × Int × Bool) :=
  let trace' : List (Int × Int × List Int) := ([] : List (Int × Int × List Int))
  let trace' : List (Int × Int × List Int) := Cost.note trace' (0 : Int) (1 : Int) [Py.ofBool (decide (Py.len tag ≠ Py.len guess))]
  if Py.len tag ≠ Py.len guess then .ok (trace', (0 : Int), false) else
  let wrong : Int := 0
  let trace' : List (Int × Int × List Int) := Cost.note trace' (1 : Int) (0 : Int) ([((0 : Int) : Int)] ++ [(Py.len tag : Int)])
  Py.forRange ⟨2, (tag, guess)⟩ 0 (Py.len tag) (wrong, trace') (fun i1' (wrong, trace') =>
    let trace' : List (Int × Int × List Int) := Cost.note trace' (2 : Int) (1 : Int) ([] : List Int)
    let i : Int := i1'
    let trace' : List (Int × Int × List Int) := Cost.note trace' (3 : Int) (1 : Int) [(i : Int)]
    if ¬(-Py.len tag ≤ i ∧ i < Py.len tag) then
      let trace' : List (Int × Int × List Int) := Cost.note trace' (4 : Int) (0 : Int) ([] : List Int)
      Py.leave (.ok (trace', (1 : Int), decide (default : Bool)))
    else
    let trace' : List (Int × Int × List Int) := Cost.note trace' (5 : Int) (1 : Int) [(i : Int)]
    if ¬(-Py.len guess ≤ i ∧ i < Py.len guess) then
      let trace' : List (Int × Int × List Int) := Cost.note trace' (6 : Int) (0 : Int) ([] : List Int)
      Py.leave (.ok (trace', (1 : Int), decide (default : Bool)))
    else
    let wrong : Int := Py.bitOr wrong (Py.bitXor (Py.get tag i) (Py.get guess i))
    Py.next (wrong, trace')) fun (wrong, trace') =>
  .ok (trace', (0 : Int), decide (wrong = 0))

def Pre (tag : List Int) (guess : List Int) : Prop :=
  (∀ item'1 ∈ tag, 0 ≤ item'1 ∧ item'1 < 256) ∧ (∀ item'1 ∈ guess, 0 ≤ item'1 ∧ item'1 < 256)

def Steady : Prop :=
  ∀ (tag : List Int) (guess : List Int) (tag'other : List Int), Pre tag guess → Pre tag'other guess → List.length tag = List.length tag'other → Cost.SameTrace (fn.model'1 tag guess) (fn.model'1 tag'other guess)

def Counted : Prop :=
  ∀ (tag : List Int) (guess : List Int), Pre tag guess → Cost.Ends (fn.model'1 tag guess) (fun run' => Cost.steps run'.1 = 1 + (if Py.len tag ≠ Py.len guess then (0 : Int) else 3 * Py.len tag))

-- code2lean, cost format 1. The text above is generated and never read back. The proof may be edited.
-- Found by search: a050fe1f7fe57de8

theorem steady : Steady := by
  intro tag guess tag'other pre' pre'' _
  unfold Pre at pre' pre''
  try simp only [Cost.bytes_def] at pre' pre''
  unfold Cost.SameTrace fn.model'1
  try dsimp only
  repeat' first
    | (with_reducible refine Cost.Alike.ite ?_ (fun _ _ => ?_) (fun _ _ => ?_))
    | (with_reducible refine Cost.Alike.ok ?_)
    | (with_reducible refine Cost.Alike.next ?_)
    | (with_reducible refine Cost.Alike.leave ?_)
    | (with_reducible refine Cost.Alike.raise ?_)
    | ((with_reducible refine Cost.Alike.forRange 2 (fun (s' t' : Int × List (Int × Int × List Int)) => s'.2 = t'.2) ?_ ?_ ?_); rotate_right; (focus (rintro ⟨_, _⟩ ⟨_, _⟩ h'; (try dsimp only at h' ⊢); rcases h' with rfl)); rotate_right; (focus (intro _ _ _; rintro ⟨_, _⟩ ⟨_, _⟩ h'; (try dsimp only at h' ⊢); rcases h' with rfl)); rotate_right; (focus (skip)))
  all_goals first
    | ((try dsimp only); and_intros <;> with_reducible rfl)
    | (simp only [Py.len, Py.set, Py.take, Py.drop, Py.slice, Py.position, Py.insert, Py.chars, Py.enumerate,
      Py.range, Cost.length_ite, Cost.compared_one, List.length_append, List.length_cons, List.length_nil,
      List.length_set, List.length_take, List.length_drop, List.length_reverse, List.length_map, List.length_zip,
      List.length_range, List.length_dropLast, ne_eq, ← List.length_eq_zero_iff, and_self, *]; done)
    | ((try simp only [Cost.bytes_def]); grind [Cost.compared_one, Cost.bytes_nil, Cost.bytes_cons, Cost.bytes_append, Cost.Bytes.set])
    | (simp only [Py.len, Py.set, Py.take, Py.drop, Py.slice, Py.position, Py.insert, Py.chars, Py.enumerate,
      Py.range, Cost.length_ite, Cost.compared_one, List.length_append, List.length_cons, List.length_nil,
      List.length_set, List.length_take, List.length_drop, List.length_reverse, List.length_map, List.length_zip,
      List.length_range, List.length_dropLast, ne_eq, ← List.length_eq_zero_iff] at *; grind)

theorem counted : Counted := by
  intro tag guess pre'
  unfold Pre at pre'
  try simp only [Cost.bytes_def] at pre'
  unfold fn.model'1
  try dsimp only
  repeat' first
    | (with_reducible refine Cost.Ends.ite (fun _ => ?_) (fun _ => ?_))
    | ((with_reducible refine Cost.Ends.ok ?_); try dsimp only)
    | ((with_reducible refine Cost.Ends.next ?_); try dsimp only)
    | ((with_reducible refine Cost.Ends.forRange 2 (fun (s' : Int × List (Int × Int × List Int)) => Cost.steps s'.2) ((3 : Int)) ?_ ?_); rotate_right; (focus (rintro ⟨_, _⟩ h'; try dsimp only at h' ⊢)); rotate_right; (focus (rintro _ _ _ ⟨_, _⟩; try dsimp only)))
    | (with_reducible refine Cost.Ends.never ?_)
  all_goals ((try simp only [Cost.steps_note, Cost.steps_nil, Cost.steps_ite, Cost.steps_append, ne_eq, ← List.length_eq_zero_iff] at *) <;> grind [Cost.bytes_nil, Cost.bytes_cons, Cost.bytes_append, Cost.Bytes.set])
