import Automation.Facts.Form

/-! Members and counts of lists, pairs, and values that may be None. -/

set_option linter.unusedSectionVars false

namespace Py.Fact

variable {α β : Type} (f : α → β) (p : α → Bool) (xs ys : List α) (ws : List β) (rows : List (List α)) (x y : α) (w : β)
  (pair : α × β) (o : Option α) (a b i k : Int) (codes word : List Int)

fact pair_parts on (x, w), Cost 0 : (x, w).1 = x ∧ (x, w).2 = w := ⟨rfl, rfl⟩
fact pair_whole on pair.1 | pair.2 : pair = (pair.1, pair.2) := rfl
fact some_value on some x, Cost 0 : (some x).isSome = true := rfl
fact isSome on o.isSome, Cost 0 : o.isSome = true ↔ ¬o = none := by cases o <;> simp
fact isNone on o.isNone, Cost 0 : o.isNone = true ↔ o = none := by cases o <;> simp
fact getD on o.getD x, Cost 0 : (o = none → o.getD x = x) ∧ (¬o = none → o = some (o.getD x)) := by cases o <;> simp
fact some_same on some x, some y : some x = some y → x = y := by simp

fact searched on x ∈ xs, Cost 0 : Searched xs ∧ (x ∈ xs → 0 < (xs.length : Int)) := ⟨trivial, by cases xs <;> simp <;> omega⟩
fact mem_cons on y ∈ x :: xs | Searched (x :: xs), y ∈ xs : y ∈ x :: xs ↔ y = x ∨ y ∈ xs := List.mem_cons
fact mem_head on Searched (x :: xs) : x ∈ x :: xs ∧ Searched xs := ⟨by simp, trivial⟩
fact mem_append on x ∈ xs ++ ys | Searched (xs ++ ys), x ∈ xs | Searched (xs ++ ys), x ∈ ys :
    x ∈ xs ++ ys ↔ x ∈ xs ∨ x ∈ ys := List.mem_append
fact searched_parts on Searched (xs ++ ys), Cost 0 : Searched xs ∧ Searched ys := ⟨trivial, trivial⟩
fact mem_filter on x ∈ xs.filter p | Searched (xs.filter p), x ∈ xs : x ∈ xs.filter p ↔ x ∈ xs ∧ p x = true := List.mem_filter
fact filter_shorter on Given (xs.filter p), x ∈ xs : x ∈ xs → p x = false → ((xs.filter p).length : Int) < xs.length := fun h no => by
  have := (List.length_filter_lt_length_iff_exists (p := p)).2 ⟨x, h, by simp [no]⟩; omega
fact searched_filter on Searched (xs.filter p) | Given (xs.filter p), Cost 2 : Searched xs ∧ Searched (xs.filter p) := ⟨trivial, trivial⟩
fact mem_reverse on x ∈ xs.reverse | Searched xs.reverse, x ∈ xs : x ∈ xs.reverse ↔ x ∈ xs := List.mem_reverse
fact mem_range on k ∈ range a b | Searched (range a b), Index k | Searched (range a b), Given k, Cost 3 : k ∈ range a b ↔ a ≤ k ∧ k < b := Py.mem_range
fact range_ends on Searched (range a b) : a < b → a ∈ range a b ∧ b - 1 ∈ range a b := by grind
fact mem_map on w ∈ xs.map f : w ∈ xs.map f → ∃ x, x ∈ xs ∧ f x = w := by simp
fact map_mem on Searched (xs.map f), x ∈ xs : x ∈ xs → f x ∈ xs.map f := List.mem_map_of_mem
fact searched_map on Searched (xs.map f), Cost 0 : Searched xs := trivial
fact mem_chars on [k] ∈ Py.chars codes | Searched (Py.chars codes), k ∈ codes : [k] ∈ Py.chars codes ↔ k ∈ codes := by simp [Py.chars]
fact char_of on word ∈ Py.chars codes : word ∈ Py.chars codes → word = [get word 0] ∧ get word 0 ∈ codes := by
  simp only [Py.chars, List.mem_map]; rintro ⟨c, h, rfl⟩; simpa using h
fact mem_flatten on x ∈ rows.flatten : x ∈ rows.flatten ↔ ∃ row, row ∈ rows ∧ x ∈ row := List.mem_flatten
fact mem_part on x ∈ take xs i | x ∈ drop xs i : (x ∈ take xs i → x ∈ xs) ∧ (x ∈ drop xs i → x ∈ xs) :=
  ⟨List.mem_of_mem_take, List.mem_of_mem_drop⟩

section
variable [Inhabited α]

fact mem_place on x ∈ xs, Cost 2 : x ∈ xs → AnyIn 0 xs.length fun k => get xs k = x := mem_iff.1
fact get_mem on Searched xs, get xs k : -xs.length ≤ k → k < xs.length → get xs k ∈ xs := Py.get_mem
fact first_mem on Searched xs, Given xs, Cost 3 : 0 < (xs.length : Int) → get xs 0 ∈ xs := Py.get_mem (by omega)
fact mem_next on x ∈ take xs k, take xs i : 0 ≤ i → i < xs.length → k = i + 1 → (x ∈ take xs k ↔ x ∈ take xs i ∨ x = get xs i) :=
  fun low high next => by simp [Py.take_step low high next]
fact take_mem on Searched (take xs i), get xs k : 0 ≤ k → k < i → k < xs.length → get xs k ∈ take xs i := by
  intros; rw [mem_take (by omega)]; exact ⟨k, by omega, by omega, rfl⟩
fact drop_mem on Searched (drop xs i), get xs k : 0 ≤ i → i ≤ k → k < xs.length → get xs k ∈ drop xs i := by
  intros; rw [mem_drop (by omega)]; exact ⟨k, by omega, by omega, rfl⟩
fact mem_slice on x ∈ Py.slice xs i b : 0 ≤ i → 0 ≤ b → (x ∈ Py.slice xs i b ↔ AnyIn i (min b xs.length) fun k => get xs k = x) := by
  intro low high
  have size := @length_take_any _ xs b
  rw [slice_eq low, mem_drop low, show ((take xs b).length : Int) = min b xs.length by omega]
  exact exists_congr fun k => and_congr_right fun _ => and_congr_right fun _ => by simp only [Py.get_take (xs := xs) (show 0 ≤ k by omega) (show k < b by omega)]

end

variable [BEq α] [LawfulBEq α]

fact count_bounds on count xs x, Cost 0 : 0 ≤ count xs x ∧ count xs x ≤ xs.length := (count_spec xs x).imp_right And.left
fact count_mem on count xs x, x ∈ xs | count xs x, Reshapes : 0 < count xs x ↔ x ∈ xs := (count_spec xs x).2.2
fact count_cons on count (x :: xs) y | x :: xs, count xs y, Cost 2 :
    (x = y → count (x :: xs) y = count xs y + 1) ∧ (¬x = y → count (x :: xs) y = count xs y) := by grind
fact count_append on count (xs ++ ys) x | xs ++ ys, count xs x, Cost 2 : count (xs ++ ys) x = count xs x + count ys x := Py.count_append
fact count_reverse on count xs.reverse x : count xs.reverse x = count xs x := by simp [count]
fact count_filter on count (xs.filter p) x : count (xs.filter p) x = if p x then count xs x else 0 := by
  simp only [count]; split
  · rw [List.count_filter ‹_›]
  · rw [List.count_eq_zero_of_not_mem (by simp_all)]; rfl
fact occurrences_one on occurrences xs [x], Cost 0 : occurrences xs [x] = count xs x := occurrences_singleton
fact find_one on find xs [x] : (x ∈ xs → find xs [x] = index xs x) ∧ (¬x ∈ xs → find xs [x] = -1) := by
  rw [Py.find_one]; grind
fact erase_count on count (xs.erase x) y : (x = y ∧ x ∈ xs → count (xs.erase x) y = count xs y - 1) ∧
    (¬(x = y ∧ x ∈ xs) → count (xs.erase x) y = count xs y) := by
  have := @List.count_pos_iff _ _ _ x xs
  simp only [count, List.count_erase]; grind
fact erase_length on xs.erase x : Searched (xs.erase x) ∧ (x ∈ xs → ((xs.erase x).length : Int) = xs.length - 1) := by
  refine ⟨trivial, fun h => ?_⟩; have := List.length_pos_of_mem h; rw [List.length_erase_of_mem h]; omega
fact searched_erase on Searched (xs.erase x) : Searched xs := trivial
fact erase_once on y ∈ xs.erase x, xs.Nodup : xs.Nodup → (xs.erase x).Nodup ∧ ¬x ∈ xs.erase x := fun h => ⟨h.erase x, h.not_mem_erase⟩
fact erase_mem on y ∈ xs.erase x | xs.erase x, y ∈ xs : (y ∈ xs.erase x → y ∈ xs) ∧ (y ∈ xs → ¬y = x → y ∈ xs.erase x) :=
  ⟨List.mem_of_mem_erase, fun h k => (List.mem_erase_of_ne k).2 h⟩

variable [Inhabited α]

fact count_set on count (set xs i x) y | set xs i x, count xs y, Cost 2 : 0 ≤ i → i < xs.length →
    count (set xs i x) y = count xs y + (if x == y then 1 else 0) - if get xs i == y then 1 else 0 := by
  intro low high
  have whole := Py.around (xs := xs) low high
  have : set xs i x = take xs i ++ x :: drop xs (i + 1) := by
    simp only [set, take, drop, List.set_eq_take_append_cons_drop]
    rw [if_pos (by grind [position])]; congr 3; grind [position]
  have before := congrArg (count · y) whole
  rw [this]; clear this whole
  simp only [Py.count_append, Py.count_cons] at before ⊢; omega
fact count_take on count (take xs i) y, take xs k : 0 ≤ i → i < xs.length → k = i + 1 →
    count (take xs k) y = count (take xs i) y + if get xs i == y then 1 else 0 := fun a b c => by
  rw [Py.take_step a b c]; simp only [Py.count_append, Py.count_cons]; grind
fact count_taken on count (take xs k) y, take xs i : 0 ≤ i → i < xs.length → k = i + 1 →
    count (take xs k) y = count (take xs i) y + if get xs i == y then 1 else 0 := count_take xs y i k
fact count_drop on count (drop xs i) y | count xs y, Given (take xs i), Given (drop xs i) :
    count xs y = count (take xs i) y + count (drop xs i) y := by rw [← Py.count_append]; simp
fact erase_first on xs.erase x : ¬xs = [] → x = get xs 0 → xs.erase x = drop xs 1 := by
  cases xs <;> simp +contextual [drop, position]
fact count_first on count (take xs 1) y : 0 < (xs.length : Int) → count (take xs 1) y = if get xs 0 == y then 1 else 0 := fun h => by
  rw [take_one h]; simp only [Py.count_cons]; grind
fact count_same on count xs y, count ys y, Cost 3, Reshapes :
    (xs.length : Int) = ys.length → AllIn 0 xs.length (fun k => get xs k = get ys k) → xs = ys := fun a b => eq_iff.2 ⟨a, b⟩
fact repeats on xs.Nodup, get xs i, get xs k : xs.Nodup → 0 ≤ i → i < k → k < xs.length → ¬get xs i = get xs k := by
  intro h _ _ _
  have := List.pairwise_iff_getElem.1 h i.toNat k.toNat (by omega) (by omega) (by omega)
  simp only [get, position]; grind
fact no_repeats on xs.Nodup, Cost 2 : AllIn 0 xs.length (fun k => AllIn 0 k fun i => ¬get xs i = get xs k) → xs.Nodup := by
  refine fun h => List.pairwise_iff_getElem.2 fun i k _ _ _ => ?_
  have := h k (by omega) (by omega) i (by omega) (by omega)
  simp only [get, position] at this; grind
fact index_found on index xs x : x ∈ xs → 0 ≤ index xs x ∧ index xs x < xs.length ∧ get xs (index xs x) = x := Py.index_found
fact index_spelt on index (y :: xs) x, Cost 0 : (y = x → index (y :: xs) x = 0) ∧ (¬y = x → index (y :: xs) x = index xs x + 1) := by
  simp only [index, List.idxOf_cons]; grind
fact index_first on index xs x, get xs k : 0 ≤ k → k < xs.length → get xs k = x → index xs x ≤ k := by
  intro low high found
  have := @skipped_before _ xs (fun y => !(y == x)) k _ low
  rw [index_eq]; grind

end Py.Fact
