import Automation.Facts.Lists

/-! What one more item does to a comprehension. Other facts imply these, but only by a long chain of instances. -/

namespace Py.Fact

variable {α β : Type} (xs : List α) (x : α) (f : α → β) (p : α → Bool) (g : Int → β) (r : Int → Bool) (ns : List Int) (a i j : Int)

fact map_last on (xs ++ [x]).map f, Cost 0 : (xs ++ [x]).map f = xs.map f ++ [f x] := by simp
fact filter_last on (xs ++ [x]).filter p, Cost 0 : (p x = true → (xs ++ [x]).filter p = xs.filter p ++ [x]) ∧
    (p x = false → (xs ++ [x]).filter p = xs.filter p) := by simp +contextual
fact sum_last on sum (ns ++ [a]), Cost 0 : sum (ns ++ [a]) = sum ns + a := by simp

fact map_next on (range a j).map g, range a i : a ≤ i → j = i + 1 → (range a j).map g = (range a i).map g ++ [g i] := fun low next => by
  simp [Py.range_step low next]
fact filter_next on (range a j).filter r, range a i : a ≤ i → j = i + 1 → (r i = true → (range a j).filter r = (range a i).filter r ++ [i]) ∧
    (r i = false → (range a j).filter r = (range a i).filter r) := fun low next => Py.range_step low next ▸ filter_last _ _ _

variable [Inhabited α]

fact map_taken on (take xs j).map f, take xs i : 0 ≤ i → i < xs.length → j = i + 1 →
    (take xs j).map f = (take xs i).map f ++ [f (get xs i)] := fun low high next => by simp [Py.take_step low high next]
fact filter_taken on (take xs j).filter p, take xs i : 0 ≤ i → i < xs.length → j = i + 1 →
    (p (get xs i) = true → (take xs j).filter p = (take xs i).filter p ++ [get xs i]) ∧
    (p (get xs i) = false → (take xs j).filter p = (take xs i).filter p) := fun low high next =>
  Py.take_step low high next ▸ filter_last _ _ _
fact take_written on take (set xs i x) j : 0 ≤ i → i < xs.length → j = i + 1 → take (set xs i x) j = take xs i ++ [x] := fun low high next => by
  rw [Py.take_step low (by simpa using high) next, take_set xs x i i low (by omega), get_stored xs x i low high]
fact drop_written on drop (set xs i x) i : 0 ≤ i → i < xs.length → drop (set xs i x) i = x :: drop xs (i + 1) := fun low high => by
  rw [Py.drop_step low (by simpa using high), drop_set xs x (i + 1) i low (by omega), get_stored xs x i low high]

end Py.Fact
