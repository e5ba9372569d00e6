import Automation.Lemmas.Gather
import Automation.Lemmas.Order

/-! The greatest or least of a comprehension with several `for`s, as claims about every index and about some index. -/

namespace Py

variable {α β : Type} {xs : List α} {rows : List (List Int)} {p : α → Prop} {v d : Int}

def AllOf (xs : List α) (p : α → Prop) : Prop := ∀ x ∈ xs, p x
def AnyOf (xs : List α) (p : α → Prop) : Prop := ∃ x ∈ xs, p x

theorem allOf_flatten {rows : List (List α)} : AllOf rows.flatten p ↔ AllOf rows (AllOf · p) := List.forall_mem_flatten
theorem allOf_map {f : α → β} {p : β → Prop} : AllOf (xs.map f) p ↔ AllOf xs fun x => p (f x) := List.forall_mem_map
theorem allOf_filter {q : α → Bool} : AllOf (xs.filter q) p ↔ AllOf xs fun x => q x = true → p x := List.forall_mem_filter
theorem allOf_range {p : Int → Prop} : AllOf (range a b) p ↔ AllIn a b p := all_range
theorem allOf_items [Inhabited α] : AllOf xs p ↔ AllIn 0 xs.length fun k => p (get xs k) := all_mem

theorem anyOf_flatten {rows : List (List α)} : AnyOf rows.flatten p ↔ AnyOf rows (AnyOf · p) := by
  simp only [AnyOf, List.mem_flatten]; grind only
theorem anyOf_map {f : α → β} {p : β → Prop} : AnyOf (xs.map f) p ↔ AnyOf xs fun x => p (f x) := by simp only [AnyOf]; grind
theorem anyOf_filter {q : α → Bool} : AnyOf (xs.filter q) p ↔ AnyOf xs fun x => q x = true ∧ p x := by simp [AnyOf, and_assoc]
theorem anyOf_range {p : Int → Prop} : AnyOf (range a b) p ↔ AnyIn a b p := by simp [AnyOf, AnyIn]

theorem anyOf_items [Inhabited α] : AnyOf xs p ↔ AnyIn 0 xs.length fun k => p (get xs k) := by
  have := all_mem (xs := xs) (p := (¬p ·)); simp only [AnyOf, AnyIn, AllIn] at *; grind

private theorem extreme {xs : List Int} {best : Int} {r : Int → Int → Prop} (same : ∀ a b, r a b → r b a → a = b)
    (mem : ¬xs = [] → best ∈ xs) (bound : ∀ x ∈ xs, r x best) :
    v = (if xs = [] then d else best) ↔ AllOf xs (r · v) ∧ (AnyOf xs (· = v) ∨ xs = [] ∧ v = d) := by
  simp only [AllOf, AnyOf]; grind

theorem barren : rows.flatten = [] ↔ AllOf rows.flatten fun _ => False := List.eq_nil_iff_forall_not_mem

theorem eq_greatest_or : v = (if rows.flatten = [] then d else maximum rows.flatten) ↔
    AllOf rows.flatten (· ≤ v) ∧ (AnyOf rows.flatten (· = v) ∨ (AllOf rows.flatten fun _ => False) ∧ v = d) := by
  rw [← barren]; exact extreme (fun _ _ => Int.le_antisymm) maximum_mem fun _ => le_maximum

theorem eq_least_or : v = (if rows.flatten = [] then d else minimum rows.flatten) ↔
    AllOf rows.flatten (v ≤ ·) ∧ (AnyOf rows.flatten (· = v) ∨ (AllOf rows.flatten fun _ => False) ∧ v = d) := by
  rw [← barren]; exact extreme (r := (· ≥ ·)) (fun _ _ a b => Int.le_antisymm b a) minimum_mem fun _ => minimum_le

theorem eq_greatest : v = maximum rows.flatten ↔
    AllOf rows.flatten (· ≤ v) ∧ (AnyOf rows.flatten (· = v) ∨ (AllOf rows.flatten fun _ => False) ∧ v = 0) := by
  rw [← eq_greatest_or]; split <;> simp only [*, maximum]; rfl

theorem eq_least : v = minimum rows.flatten ↔
    AllOf rows.flatten (v ≤ ·) ∧ (AnyOf rows.flatten (· = v) ∨ (AllOf rows.flatten fun _ => False) ∧ v = 0) := by
  rw [← eq_least_or]; split <;> simp only [*, minimum]; rfl

theorem not_barren : rows.flatten ≠ [] ↔ AnyOf rows.flatten fun _ => True := by
  generalize rows.flatten = xs; cases xs <;> simp [AnyOf]

end Py
