import Automation.Tidy

/-!
The solver's theory is the theorems in `Py.Fact`. Each says at which terms it is worth an instance:

    fact get_map on get (xs.map f) k | xs.map f, get xs k : 0 ≤ k → k < xs.length → get (xs.map f) k = f (get xs k) := …

`|` parts triggers, and a trigger with commas waits for all its terms. A proof names the instances that it needs, and
`py_ground` does the rest with no search for more.
-/

namespace Py

def On (_triggers fact : Prop) : Prop := fact
def Seen {α : Sort u} (_term : α) : Prop := True

/-! Marks, for triggers. -/

/-- The term is in the goal itself, and came from no instance. -/
def Given {α : Type} (_term : α) : Prop := True
/-- The goal has an equation between these. -/
def Compared {α : Type} (_left _right : α) : Prop := True
/-- Something is asked or said of the members of this list. -/
def Searched {α : Type} (_xs : List α) : Prop := True
/-- The goal has a claim about each two neighbours in this list. -/
def Stepwise {α : Type} (_xs : List α) : Prop := True
/-- The instance brings a term that fires it again, so it counts as this many steps. With 0, it only takes a term apart. -/
def Cost (_steps : Int) : Prop := True
/-- The instance writes a list or a number in parts. Many a goal is better off without such facts, and tries that first. -/
def Reshapes : Prop := True

namespace Fact

open Lean

syntax trigger := term:50,+
scoped syntax "fact " ident " on " sepBy1(trigger, " | ") " : " term " := " term : command

macro_rules
  | `(fact $name on $triggers:trigger|* : $statement := $proof) => do
    let all ← triggers.getElems.mapM fun each => each.raw[0].getSepArgs.foldrM (fun term rest => `(Seen $(⟨term⟩) ∧ $rest)) (mkIdent ``True)
    let any ← all.foldrM (fun (each : Term) rest => `($each ∨ $rest)) (mkIdent ``False)
    `(theorem $name : On $any $statement := show $statement from $proof)

end Fact

/-! Quantifiers. Where one is false, a function names an item that shows it. -/

variable {α : Type} (low high : Int) (p : Int → Prop) (q : α → Prop)

noncomputable def such [Nonempty α] (q : α → Prop) : α := Classical.epsilon q
noncomputable def unlike [Nonempty α] (q : α → Prop) : α := such (¬q ·)
noncomputable def suchIn : Int := such fun k => low ≤ k ∧ k < high ∧ p k
noncomputable def unlikeIn : Int := suchIn low high (¬p ·)

theorem forall_at (x : α) : (∀ x, q x) → q x := (· x)
theorem exists_at (x : α) : q x → ∃ x, q x := (⟨x, ·⟩)
theorem all_at (k : Int) : AllIn low high p → low ≤ k → k < high → p k := (· k)
theorem any_at (k : Int) : low ≤ k → k < high → p k → AnyIn low high p := (⟨k, ·, ·, ·⟩)

theorem exists_by [Nonempty α] : (∃ x, q x) → q (such q) := Classical.epsilon_spec

theorem forall_by [Nonempty α] : q (unlike q) → ∀ x, q x := fun h x =>
  Classical.byContradiction fun no => exists_by (¬q ·) ⟨x, no⟩ h

theorem any_by : AnyIn low high p → low ≤ suchIn low high p ∧ suchIn low high p < high ∧ p (suchIn low high p) :=
  exists_by _

theorem all_by : (low ≤ unlikeIn low high p → unlikeIn low high p < high → p (unlikeIn low high p)) → AllIn low high p :=
  fun h k above below => Classical.byContradiction fun no =>
    have ⟨a, b, c⟩ := any_by low high (¬p ·) ⟨k, above, below, no⟩
    c (h a b)

theorem alike {β : Sort u} (f : α → β) (a b : α) : a = b → f a = f b := congrArg f

theorem times_sign (a c : Int) : (a = 0 ∨ c = 0 → a * c = 0) ∧
    (0 ≤ c → (0 < a → c ≤ a * c) ∧ (a < 0 → a * c ≤ -c)) ∧ (c ≤ 0 → (0 < a → a * c ≤ c) ∧ (a < 0 → -c ≤ a * c)) := by
  have := @Int.mul_nonneg (a - 1) c; have := @Int.mul_nonneg (-a - 1) c
  have := @Int.mul_nonneg (a - 1) (-c); have := @Int.mul_nonneg (-a - 1) (-c)
  refine ⟨by rintro (rfl | rfl) <;> simp, ?_⟩
  simp only [Int.sub_mul, Int.neg_mul, Int.mul_neg, Int.one_mul] at *
  omega

end Py
