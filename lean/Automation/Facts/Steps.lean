import Automation.Facts.Lists

/-! What one more item does to a comprehension. Other facts imply these, but only by a long chain of instances. -/

namespace Py.Fact

variable {α β : Type} (xs rest : List α) (x : α) (f : α → β) (p : α → Bool) (g : Int → β) (r : Int → Bool) (ns : List Int) (a i j : Int)

fact map_last on (xs ++ [x]).map f, Cost 0 : (xs ++ [x]).map f = xs.map f ++ [f x] := by simp
fact filter_last on (xs ++ [x]).filter p, Cost 0 : (p x = true → (xs ++ [x]).filter p = xs.filter p ++ [x]) ∧
    (p x = false → (xs ++ [x]).filter p = xs.filter p) := by simp +contextual
fact last_then on (xs ++ [x]) ++ rest, Cost 0 : (xs ++ [x]) ++ rest = xs ++ x :: rest := by simp
fact last_replaced on xs.dropLast ++ [x], Cost 0 : 0 < (xs.length : Int) → xs.dropLast ++ [x] = set xs (xs.length - 1) x := fun h => by
  have : Inhabited α := ⟨x⟩
  rw [(set_last xs x _ h (.inr rfl)).2, dropLast xs]; congr 2; omega
fact sum_last on sum (ns ++ [a]), Cost 0 : sum (ns ++ [a]) = sum ns + a := by simp

fact map_next on (range a j).map g, range a i : a ≤ i → j = i + 1 → (range a j).map g = (range a i).map g ++ [g i] := fun low next => by
  simp [Py.range_step low next]
fact filter_next on (range a j).filter r, range a i : a ≤ i → j = i + 1 → (r i = true → (range a j).filter r = (range a i).filter r ++ [i]) ∧
    (r i = false → (range a j).filter r = (range a i).filter r) := fun low next => Py.range_step low next ▸ filter_last _ _ _

fact sum_around on sum (take ns i), drop ns j : 0 ≤ i → (j = i → sum ns = sum (take ns i) + sum (drop ns j)) ∧
    (j = i + 1 → i < ns.length → sum ns = sum (take ns i) + get ns i + sum (drop ns j)) := fun low => by
  have whole : sum ns = sum (take ns i) + sum (drop ns i) := by rw [← Py.sum_append]; simp
  refine ⟨by rintro rfl; exact whole, ?_⟩
  rintro rfl high; rw [whole, Py.drop_step low high]; simp; omega

fact sum_dropped on sum (drop ns i), drop ns j : 0 ≤ i → i < ns.length → j = i + 1 → sum (drop ns i) = get ns i + sum (drop ns j) := by
  rintro low high rfl; rw [Py.drop_step low high]; rfl
fact product_dropped on product (drop ns i), drop ns j : 0 ≤ i → i < ns.length → j = i + 1 →
    product (drop ns i) = product (drop ns j) * get ns i := by
  rintro low high rfl; rw [Py.drop_step low high, Int.mul_comm]; rfl
fact product_taken on product (take ns j), take ns i : 0 ≤ i → i < ns.length → j = i + 1 →
    product (take ns j) = product (take ns i) * get ns i := fun low high next => by simp [Py.take_step low high next]

fact count_by_place on ((range 0 j).filter r).length, count (take ns j) a : 0 ≤ j → j ≤ ns.length →
    AllIn 0 j (fun k => r k = true ↔ get ns k = a) → (((range 0 j).filter r).length : Int) = count (take ns j) a := by
  intro low
  obtain ⟨n, rfl⟩ := Int.eq_ofNat_of_zero_le low
  induction n with
  | zero => simp [count, range]
  | succ n ih =>
    intro high h
    have last := h n (by omega) (by omega)
    rw [Py.range_step (i := n) (by omega) (by omega), Py.take_step (i := n) (by omega) (by omega) (by omega), Py.count_append,
      ← ih (by omega) (by omega) fun k _ _ => h k (by omega) (by omega)]
    by_cases same : get ns n = a <;> simp_all [count]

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
