import Automation.Facts.Folds
import Automation.Facts.Text

/-! How often each item comes: in a list, in its characters, and in a dict that counts them. -/

namespace Py

/-- `more` counts what `fewer` does, and these keys. -/
def Tallies {κ : Type} [DecidableEq κ] [BEq κ] (more fewer : List (κ × Int)) (keys : List κ) : Prop :=
  ∀ key, (lookup more key).getD 0 = (lookup fewer key).getD 0 + count keys key

namespace Fact

variable (s t : List Int) (c : Int) (word : List Int) (p : Int → Bool) (rows : List Int) (spell : Int → List Int)

fact count_chars on count (Py.chars s) [c] | Given (Py.chars s), count s c : count (Py.chars s) [c] = count s c := by
  simp only [count, Py.chars]; congr 1; induction s <;> simp [List.count_cons, *]
fact count_word on count (Py.chars s) word : word = [get word 0] ∨ count (Py.chars s) word = 0 := by
  by_cases h : word ∈ Py.chars s
  · obtain ⟨c, _, rfl⟩ := List.mem_map.1 h; simp
  · exact .inr (congrArg Int.ofNat (List.count_eq_zero_of_not_mem h))
fact sorted_chars on sorted (Py.chars s) : sorted (Py.chars s) = Py.chars (sorted s) := by
  simp only [sorted, Py.chars]; exact (List.map_mergeSort (by simp)).symm
fact same_chars on Py.chars s, Py.chars t : Py.chars s = Py.chars t → s = t := fun h => by
  rw [← flatten_chars s, h, flatten_chars t]
fact compared_chars on Compared (sorted (Py.chars s)) (sorted (Py.chars t)) : Compared (sorted s) (sorted t) := trivial

fact compared_sets on Compared (setOf (Py.chars s)) (setOf (Py.chars t)) : Searched (Py.chars s) ∧ Searched (Py.chars t) := ⟨trivial, trivial⟩

fact filter_counts on (s.filter p).length, count s c : (∀ v ∈ s, p v = true ↔ v = c) → ((s.filter p).length : Int) = count s c := fun h => by
  rw [count, List.count_eq_length_filter, List.filter_congr (q := (· == c)) (by grind)]

fact count_parts on count (rows.map spell).flatten c : count (rows.map spell).flatten c = sum (rows.map fun row => count (spell row) c) := by
  induction rows <;> simp_all

private theorem no_more (s t : List Int) : s.length = t.length → (∀ v, t.count v ≤ s.count v) → s.Perm t := by
  induction t generalizing s with
  | nil => simp +contextual
  | cons x t ih =>
    intro size h
    have member : x ∈ s := List.count_pos_iff.1 (by have := h x; simp at this; omega)
    refine (List.perm_cons_erase member).trans (.cons x (ih _ (by simp [List.length_erase_of_mem member, size]) fun v => ?_))
    have := h v; grind

fact at_most_as_often on Compared (sorted s) (sorted t), Cost 2, Reshapes | Compared (sorted t) (sorted s), Cost 2, Reshapes :
    (s.length : Int) = t.length → (∀ v, count t v ≤ count s v) → sorted s = sorted t := fun size h =>
  same_counts s t fun v => congrArg Int.ofNat ((no_more s t (by omega) fun v => Int.ofNat_le.1 (h v)).count_eq v)
fact as_many_pass on (s.filter p).length, (t.filter p).length : sorted s = sorted t → ((s.filter p).length : Int) = (t.filter p).length :=
  fun h => congrArg Int.ofNat (((sorted_perm s).symm.trans (h ▸ sorted_perm t)).filter p).length_eq

end Fact

end Py
