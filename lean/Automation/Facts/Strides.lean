import Automation.Facts.Form

/-! Slices with a step, repeated lists, and lists that are read from the end. -/

namespace Py.Fact

variable {α β : Type} (f : α → β) (xs : List α) (x : α) (s : List Int) (c i j k : Int)

fact reverse_last on (xs ++ [x]).reverse : (xs ++ [x]).reverse = x :: xs.reverse := by simp
fact chars_backwards on (chars (s ++ [c])).reverse, Cost 0 : (chars (s ++ [c])).reverse = [c] :: (chars s).reverse := by simp [chars]

fact times_displayed on times (x :: xs) k : ((times (x :: xs) k).length : Int) = max 0 k + (times xs k).length ∧ (xs = [] → times xs k = []) := by
  refine ⟨?_, by rintro rfl; rfl⟩
  cases xs <;> simp [times, Int.mul_add] <;> omega

private theorem first_chunks (step : 0 < j) (g : Int → List α) (same : ∀ k, g k = slice xs (k * j) (k * j + j)) (n : Nat) :
    ((range 0 n).map g).flatten = xs.take (n * j).toNat := by
  induction n with
  | zero => simp [range]
  | succ n ih =>
    have low := Int.mul_nonneg (Int.natCast_nonneg n) (Int.le_of_lt step)
    have last : range 0 (n + 1 : Nat) = range 0 n ++ [(n : Int)] := by simp [range, List.range_succ]
    rw [last, List.map_append, List.flatten_append, ih, Int.natCast_succ, Int.add_mul, Int.one_mul]
    simp only [List.map_cons, List.map_nil, List.flatten_cons, List.flatten_nil, List.append_nil, same, slice, position,
      if_neg (Int.not_lt.2 low), if_neg (show ¬n * j + j < 0 by omega)]
    have whole := List.take_append_drop (n * j).toNat (xs.take (n * j + j).toNat)
    rwa [List.take_take, Nat.min_eq_left (by omega)] at whole

variable (chunk : Int → List α) in
fact chunks_joined on ((range 0 (rangeLength 0 xs.length j)).map chunk).flatten : 0 < j → (∀ k, chunk k = slice xs (k * j) (k * j + j)) →
    ((range 0 (rangeLength 0 xs.length j)).map chunk).flatten = xs := fun step same => by
  obtain ⟨n, count⟩ := Int.eq_ofNat_of_zero_le (show 0 ≤ rangeLength 0 xs.length j from Int.le_max_left ..)
  rw [count, first_chunks xs j step chunk same, List.take_of_length_le]
  have covers := Int.lt_ediv_add_one_mul_self (xs.length + j - 1) step
  have more := Int.mul_le_mul_of_nonneg_right (show (xs.length + j - 1) / j ≤ n by simp [rangeLength, step] at count; omega) (Int.le_of_lt step)
  rw [Int.add_mul] at covers; omega

variable [Inhabited α]

private theorem from_any (step : 0 < j) (low : 0 ≤ i) (k : Int) :
    (0 ≤ k → (k < (sliceBy xs (some i) none j).length ↔ i + k * j < xs.length)) ∧
    (0 ≤ k → i + k * j < xs.length → get (sliceBy xs (some i) none j) k = get xs (i + k * j)) := by
  have inside : k < (xs.length - i + j - 1) / j ↔ i + k * j < xs.length := by
    rw [Int.lt_iff_add_one_le, Int.le_ediv_iff_mul_le step, Int.add_mul]; omega
  rw [sliceBy_from step low]
  refine ⟨by simp only [List.length_map, Py.length_range]; omega, fun h _ => ?_⟩
  rw [Py.get_map h (by simp only [Py.length_range]; omega), Py.get_range h (by omega), Int.zero_add]

private theorem same_items {xs ys : List α} (size : ∀ k : Int, 0 ≤ k → (k < xs.length ↔ k < ys.length))
    (items : ∀ k : Int, 0 ≤ k → k < xs.length → get xs k = get ys k) : xs = ys :=
  eq_iff.2 ⟨by have := size xs.length; have := size ys.length; omega, items⟩

private theorem shifted (step : 0 < j) (low : 0 ≤ i) : sliceBy (x :: xs) (some (i + 1)) none j = sliceBy xs (some i) none j := by
  simp only [sliceBy_from step low, sliceBy_from step (show 0 ≤ i + 1 by omega), List.length_cons, Int.natCast_succ, Int.add_sub_add_right]
  refine List.map_congr_left fun k member => ?_
  have := Int.mul_nonneg (Py.mem_range.1 member).1 (Int.le_of_lt step)
  rw [get_literal (by omega)]; congr 1; omega

private theorem begun (step : 0 < j) : sliceBy (x :: xs) (some 0) none j = x :: sliceBy xs (some (j - 1)) none j := by
  have whole := from_any (x :: xs) 0 j step (by omega); have rest := from_any xs (j - 1) j step (by omega)
  have each (k : Int) (low : 0 ≤ k) : k = 0 ∨ 0 ≤ k - 1 ∧ 0 ≤ (k - 1) * j ∧ k * j = (k - 1) * j + j := by
    have := @Int.mul_nonneg (k - 1) j; rw [Int.sub_mul] at *; omega
  refine same_items (fun k low => ?_) fun k low high => ?_
  all_goals have a := whole k; have b := rest (k - 1); simp only [List.length_cons] at *; obtain rfl | _ := each k low
  any_goals omega
  · rw [a.2 low (by omega)]; simp
  · rw [a.2 low (by omega), get_literal (by omega), get_literal (by omega), b.2 (by omega) (by omega)]; congr 1; omega

fact stride_whole on sliceBy xs none none j, Cost 0 : 0 < j → sliceBy xs none none j = sliceBy xs (some 0) none j := sliceBy_all
fact stride_length on sliceBy xs (some i) none 2 : 0 ≤ i → ((sliceBy xs (some i) none 2).length : Int) = max 0 ((xs.length - i + 1) / 2) := by
  intro h; rw [sliceBy_from (by omega) h]; simp only [List.length_map, Py.length_range]; omega
fact stride_get on get (sliceBy xs (some i) none j) k : 0 < j → 0 ≤ i → 0 ≤ k →
    (k < (sliceBy xs (some i) none j).length ↔ i + k * j < xs.length) ∧
    (i + k * j < xs.length → get (sliceBy xs (some i) none j) k = get xs (i + k * j)) := fun step low h =>
  ⟨(from_any xs i j step low k).1 h, (from_any xs i j step low k).2 h⟩
fact stride_mem on x ∈ sliceBy xs (some i) none j : 0 < j → 0 ≤ i → x ∈ sliceBy xs (some i) none j → x ∈ xs := fun a b h => mem_sliceBy h a b
fact alternate_first on sliceBy (x :: xs) (some i) none 2 : (i = 0 → sliceBy (x :: xs) (some i) none 2 = x :: sliceBy xs (some 1) none 2) ∧
    (i = 1 → sliceBy (x :: xs) (some i) none 2 = sliceBy xs (some 0) none 2) :=
  ⟨by rintro rfl; exact begun xs x 2 (by omega), by rintro rfl; exact shifted xs x 0 2 (by omega) (by omega)⟩
fact stride_first on sliceBy (x :: xs) (some i) none j, Cost 3 : 0 < j →
    (i = 0 → sliceBy (x :: xs) (some i) none j = x :: sliceBy xs (some (j - 1)) none j) ∧
    (0 < i → sliceBy (x :: xs) (some i) none j = sliceBy xs (some (i - 1)) none j) := fun step =>
  ⟨by rintro rfl; exact begun xs x j step, fun _ => by simpa using shifted xs x (i - 1) j step (by omega)⟩
fact stride_last on sliceBy (xs ++ [x]) (some i) none j : 0 < j → 0 ≤ i → sliceBy (xs ++ [x]) (some i) none j =
    if i ≤ xs.length ∧ mod (xs.length - i) j = 0 then sliceBy xs (some i) none j ++ [x] else sliceBy xs (some i) none j := fun step low => by
  rw [sliceBy_snoc step low, mod_of_pos step]; split <;> simp

end Py.Fact
