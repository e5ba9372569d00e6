import Automation.Facts.Folds
import Automation.Facts.Lists

/-! Two comprehensions that do the same for each item, and the state of a loop as a fold over its range. -/

namespace Py.Fact

variable {α β : Type} (xs : List α) (f g : α → β) (p : α → Bool) (each : α → List α) (made : α → List β) (a i j : Int)

fact map_same on Given (xs.map f), Given (xs.map g), Cost 2, Reshapes : (∀ x ∈ xs, f x = g x) → xs.map f = xs.map g := List.map_congr_left

/-- A test that can raise gives each item a list of its own. -/
private theorem parts : (∀ x ∈ xs, made x = if p x then [f x] else []) → (xs.map made).flatten = (xs.filter p).map f := by
  induction xs <;> grind

fact parts_made on Given (xs.map made).flatten, Given ((xs.filter p).map f) :
    (∀ x ∈ xs, made x = if p x then [f x] else []) → (xs.map made).flatten = (xs.filter p).map f := parts xs f p made
fact parts_kept on Given (xs.map each).flatten, Given (xs.filter p) :
    (∀ x ∈ xs, each x = if p x then [x] else []) → (xs.map each).flatten = xs.filter p := by simpa using parts xs id p each

section
variable [Inhabited α] (x : α)

fact returned on Res.ok x, Cost 0 : value (Res.ok x) = x := rfl

fact passing_front on Given (xs.filter p), Given i, Cost 2 : 0 ≤ i → i ≤ xs.length → AllIn 0 i (fun k => p (get xs k) = true) →
    AllIn i xs.length (fun k => p (get xs k) = false) → ((xs.filter p).length : Int) = i := fun a b c d => by
  rw [filter_front p xs i a b c d, (length_take xs i a).1]; omega

end

variable (step : β × Int → β) (start : β)

fact fold_next on fold step start (range a j), range a i : a ≤ i → j = i + 1 →
    fold step start (range a j) = step (fold step start (range a i), i) := fun low next => by
  simp [Py.range_step low next, fold]
fact fold_short on fold step start (range a j) : (j ≤ a → fold step start (range a j) = start) ∧
    (j = a + 1 → fold step start (range a j) = step (start, a)) := by
  constructor <;> intro h
  · simp [fold, range, show (j - a).toNat = 0 by omega]
  · simp [fold, range, show (j - a).toNat = 1 by omega]

end Py.Fact
