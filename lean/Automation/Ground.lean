import Automation.Facts.Lists
import Automation.Facts.Tallies
import Automation.Lemmas.Nested

/-! The tactic that ends a certificate, and what stands for a claim while the search has yet to choose it. -/

namespace Py

variable {α β : Type} (q : α → Prop)

/-- `grind` does not look inside these, as it would inside `∀` and `∃`. -/
def Every (q : α → Prop) : Prop := ∀ x, q x
def Some (q : α → Prop) : Prop := ∃ x, q x

theorem every_of : (∀ x, q x) ↔ Every q := .rfl
theorem some_of : (∃ x, q x) ↔ Some q := .rfl

/-- Close a goal that follows from its hypotheses by arithmetic, equality and cases, with no instance of any. -/
macro "py_ground" : tactic => `(tactic| (
  try simp +zetaDelta only [On, Searched, Stepwise, every_of, some_of, Int.min_def, Int.max_def] at *
  all_goals grind -linarith -ac -inj -order -ext -funext +splitImp (ematch := 0) (splits := 200) (gen := 100) only))

theorem sorted_by_parts {xs ys : List Int} (same : sorted xs = sorted ys)
    (order : AllIn 0 (xs.length - 1) fun k => get xs k ≤ get xs (k + 1)) : xs = sorted ys :=
  same ▸ eq_sorted.2 ⟨ascending_iff.2 order, fun _ => rfl⟩

theorem all_pairs {ps : List (Int × Int)} {p : Int × Int → Prop} : (∀ x ∈ ps, p x) ↔ AllIn 0 ps.length fun k => p (get ps k) := all_mem
theorem any_pairs {ps : List (Int × Int)} {p : Int × Int → Prop} : (∃ x ∈ ps, p x) ↔ AnyIn 0 ps.length fun k => p (get ps k) := anyOf_items

theorem all_zipped [Inhabited α] [Inhabited β] {xs : List α} {ys : List β} {p : α × β → Prop} :
    (∀ x ∈ xs.zip ys, p x) ↔ AllIn 0 (min (xs.length : Int) ys.length) fun k => p (get xs k, get ys k) := by
  rw [all_mem, length_zip_int]; constructor <;> intro h k a b <;> have := h k a b
  all_goals simpa only [get_zip a (show k < xs.length by omega) (show k < ys.length by omega)] using this

/-! A helper's `all`, `any` or comprehension, where `py_tidy` could not see that no item raises. -/

/-- A scan returns, though perhaps only because it stops before an item that would raise. -/
def Stops (xs : List α) (f : α → Res Bool) : Prop := Returns (anyM xs f)

theorem scan_returns {xs : List α} {f : α → Res Bool} : Returns (anyM xs f) ↔ (∀ x ∈ xs, Returns (f x)) ∨ Stops xs f :=
  ⟨.inr, fun h => h.elim (fun each => by simp [anyM_total each]) id⟩

open Classical in
theorem scan_value {xs : List α} {f : α → Res Bool} :
    value (anyM xs f) = decide (Returns (anyM xs f) ∧ ∃ x ∈ xs, value (f x) = true) := by
  induction xs with
  | nil => simp [anyM]
  | cons x xs ih =>
    have never : ¬Returns (.diverge : Res Bool) ∧ value (.diverge : Res Bool) = false := ⟨id, rfl⟩
    have raises (e) : value (.raise e : Res Bool) = false := rfl
    rcases h : f x with (_ | _) | _ | _ <;> simp [anyM, h, bind, handle, ih, never, raises]

theorem made_returns [Inhabited β] {xs : List α} {f : α → Res β} : Returns (mapM xs f) ↔ ∀ x ∈ xs, Returns (f x) := by
  induction xs <;> simp [mapM, *]

open Classical in
theorem made_value [Inhabited β] {xs : List α} {f : α → Res β} :
    value (mapM xs f) = if ∀ x ∈ xs, Returns (f x) then xs.map fun x => value (f x) else [] := by
  split
  · rw [mapM_total ‹_›]; rfl
  · rename_i h; rw [← made_returns] at h; revert h; cases mapM xs f <;> first | exact fun h => (h trivial).elim | exact fun _ => rfl

theorem some_in_range {p : Int → Prop} : (∃ k ∈ range a b, p k) ↔ AnyIn a b p := anyOf_range
theorem each_in_range {p : Int → Prop} : (∀ k ∈ range a b, p k) ↔ AllIn a b p := all_range

theorem squared (a : Int) : a ^ 2 = a * a := by grind
theorem sum_ones {xs : List α} : sum (xs.map fun _ => 1) = xs.length := by induction xs <;> simp [*]; omega
theorem sum_flags {xs : List α} {p : α → Bool} : sum (xs.map fun x => ofBool (p x)) = (xs.filter p).length := by
  induction xs <;> simp [*, List.filter_cons]; grind [ofBool]

theorem sum_tests {xs : List α} {p : α → Bool} : sum ((xs.map p).map fun flag => ofBool flag) = (xs.filter p).length := by
  rw [List.map_map]; exact sum_flags

theorem sum_parts {xs : List α} {f : α → List Int} : sum (xs.map f).flatten = sum (xs.map fun x => sum (f x)) := by
  induction xs <;> simp [*]
theorem length_parts {xs : List α} {f : α → List β} : ((xs.map f).flatten.length : Int) = sum (xs.map fun x => (f x).length) := by
  induction xs <;> simp_all

/-! A comprehension over a string is one over its code points. -/

section
variable {s : List Int}

theorem filter_of_chars {p : List Int → Bool} : (chars s).filter p = chars (s.filter fun c => p [c]) := by
  simp only [chars, List.filter_map]; rfl
theorem map_of_chars {f : List Int → β} : (chars s).map f = s.map fun c => f [c] := by simp only [chars, List.map_map]; rfl
theorem joined_plainly {parts : List (List Int)} : join [] parts = parts.flatten := (Fact.join_empty [] parts).1 rfl
theorem flatten_of_chars : (chars s).flatten = s := Fact.flatten_chars s
theorem flatten_of_ones {xs : List α} {f : α → β} : (xs.map fun x => [f x]).flatten = xs.map f := by induction xs <;> simp [*]

end

theorem unmarked {zero letter base n : Int} : drop (signed [zero, letter] base n) 2 = if n < 0 then letter :: numeral base (-n) else numeral base n := by
  unfold signed; split <;> rfl

theorem ones_written {n : Int} : count (signed [48, 98] 2 n) 49 = bitCount n := by
  unfold signed; split
  · rw [show bitCount n = bitCount (-n) by simp [bitCount], ← count_ones (by omega)]; rfl
  · rw [← count_ones (by omega)]; rfl

/-- Speak of pairs by their indexes, and prove apart that a sorted form has the same items and is in order. -/
macro "py_prepare" : tactic => `(tactic| all_goals (
  try simp only [Tallies, anyInM, squared, sum_ones, ↓sum_tests, sum_flags, sum_parts, length_parts, List.reverse_reverse,
    filter_of_chars, map_of_chars, joined_plainly, flatten_of_chars, flatten_of_ones, length_chars, List.map_id',
    unmarked, ones_written, find_singleton, eq_singleton, less_singleton, occurrences_singleton,
    all_pairs, any_pairs, all_zipped, scan_returns, scan_value, made_returns, made_value, some_in_range, each_in_range,
    returns_ok, returns_raise, returns_ite, returns_bind, value_ok, value_ite, value_bind, decide_eq_true_eq, len, Int.reducePow,
    Option.getD_some, Option.getD_none,
    ↓eq_greatest_or, ↓eq_least_or, ↓eq_greatest, ↓eq_least, ↓not_barren, ↓allOf_flatten, ↓allOf_map, ↓allOf_filter, ↓allOf_range,
    allOf_items, ↓anyOf_flatten, ↓anyOf_map, ↓anyOf_filter, ↓anyOf_range, anyOf_items] at *
  all_goals try with_reducible first
    | show sorted _ = _
    | show _ = sorted (setOf _)
    | apply sorted_by_parts))

/-! What stands for a claim or a measure that the search has yet to choose. -/

def Unknown (_number : Int) (_variables : α) : Prop := True
def Measure (_number : Int) (_variables : α) : Int := 0
def Listed (_claims : List Prop) : Prop := True

end Py
