import Automation.Patterns.Cuts
import Automation.Patterns.Decimals
import Automation.Patterns.Scans

/-! What `py_matched` leaves in place of patterns: fields, decimals of any script, and text that is squeezed. -/

namespace Py

/-- Marks a goal that came of a pattern. The facts that wait for it cost other goals nothing. -/
def Matched (_ : Int) : Prop := True

namespace Fact

open Re

variable (s t : List Int) (c d k : Int) (test other : Int → Bool) (p : Re)

fact first_field on upTo s d, Cost 0 | past s d, Cost 0 : d ∈ s → s = upTo s d ++ d :: past s d ∧ ¬d ∈ upTo s d ∧
    (s.length : Int) = (upTo s d).length + 1 + (past s d).length := fun h =>
  ⟨(at_first h).1, (at_first h).2, by have := congrArg List.length (at_first h).1; simp at this; omega⟩

private theorem split_first (h : d ∈ s) : Py.split s [d] (-1) = upTo s d :: Py.split (past s d) [d] (-1) := by
  conv => lhs; rw [(at_first h).1, Parsing.split_past (at_first h).2, split_cons]
  simp

fact split_field on Py.split s [d] (-1), past s d, Cost 0 : d ∈ s → Py.split s [d] (-1) = upTo s d :: Py.split (past s d) [d] (-1) ∧
    ((Py.split s [d] (-1)).length : Int) = (Py.split (past s d) [d] (-1)).length + 1 ∧ upTo s d ∈ Py.split s [d] (-1) := fun h => by
  simp [split_first s d h]
fact member_field on t ∈ Py.split s [d] (-1), past s d, Cost 0 | t ∈ Py.split (past s d) [d] (-1), Cost 0 :
    d ∈ s → (t ∈ Py.split s [d] (-1) ↔ t = upTo s d ∨ t ∈ Py.split (past s d) [d] (-1)) := fun h => by simp [split_first s d h]
fact split_last on Py.split s [d] (-1), Matched k, Cost 0 : (¬d ∈ s → Py.split s [d] (-1) = [s] ∧ s ∈ Py.split s [d] (-1)) ∧
    1 ≤ ((Py.split s [d] (-1)).length : Int) ∧ (d ∈ s ↔ 2 ≤ ((Py.split s [d] (-1)).length : Int)) :=
  ⟨fun h => by simp [Parsing.split_whole h], by
    have := List.count_pos_iff (a := d) (l := s); rw [length_split, count, ← this]; omega⟩
fact last_line on take s c, Matched k : c = s.length - 1 → 0 ≤ c → s = take s c ++ [get s c] := fun last low => by
  rw [← Py.take_step low (by omega) rfl, take_all (by omega)]
fact count_none on count s d, Matched k : 0 < count s d ↔ d ∈ s := (count_spec s d).2.2
fact count_field on count s d, past s d, Cost 0 : d ∈ s → count s d = count (past s d) d + 1 := fun h => by
  conv => lhs; rw [(at_first h).1]
  simp only [count, List.count_append, List.count_cons_self, List.count_eq_zero_of_not_mem (at_first h).2]; omega
fact partition_field on partition s [d], past s d : d ∈ s → partition s [d] = (upTo s d, [d], past s d) := fun h => by
  conv => lhs; rw [Parsing.partition_split, (at_first h).1, Parsing.split_past (at_first h).2, Parsing.split_head]
  simp [Parsing.split_spent, Parsing.cut]

fact decimal_kinds on isDecimal c, Matched k : isDecimal c = true → isDigit c = true ∧ isNumeric c = true ∧ isSpace c = false :=
  Re.decimal_kinds
fact decimals_read on toInt s 10, Matched k | isInt s 10, Matched k : (∀ c ∈ s, isDecimal c = true) → (isInt s 10 = true ↔ ¬s = []) ∧ 0 ≤ toInt s 10 ∧
    ((s.length : Int) ≤ 1 → toInt s 10 < 10) ∧ ((s.length : Int) ≤ 2 → toInt s 10 < 100) ∧ ((s.length : Int) ≤ 3 → toInt s 10 < 1000) ∧
    ((s.length : Int) ≤ 4 → toInt s 10 < 10000) ∧ ((s.length : Int) ≤ 5 → toInt s 10 < 100000) ∧ ((s.length : Int) ≤ 6 → toInt s 10 < 1000000) := fun h =>
  have ⟨reads, low, high⟩ := decimals h
  ⟨reads, low, fun _ => high 1 (by omega), fun _ => high 2 (by omega), fun _ => high 3 (by omega), fun _ => high 4 (by omega),
    fun _ => high 5 (by omega), fun _ => high 6 (by omega)⟩
fact two_digits on toInt s 10, Matched k | isInt s 10, Matched k : (s.length : Int) = 2 → 48 ≤ get s 0 → get s 0 ≤ 57 → 48 ≤ get s 1 → get s 1 ≤ 57 →
    isInt s 10 = true ∧ toInt s 10 = 10 * get s 0 + get s 1 - 528 := fun size => by
  obtain ⟨c, d, rfl⟩ : ∃ c d, s = [c, d] := match s, (by omega : s.length = 2) with | [c, d], _ => ⟨c, d, rfl⟩
  show 48 ≤ c → c ≤ 57 → 48 ≤ d → d ≤ 57 → _ ∧ _ = 10 * c + d - 528
  intros; rw [isInt_plain (by grind), toInt_plain (by grind)]; simp [ofDigits]; omega

fact sub_members on c ∈ sub p t s 0 : c ∈ sub p t s 0 → c ∈ s ∨ c ∈ t := mem_sub
fact sub_shorter on sub p t s 0 : Searched (sub p t s 0) ∧ (t = [] → ((sub p t s 0).length : Int) ≤ s.length) :=
  ⟨trivial, by rintro rfl; exact Int.ofNat_le.2 sub_sublist.length_le⟩

fact squeezed_is on squeezed test d s : Searched (squeezed test d s) ∧ ((squeezed test d s).length : Int) ≤ s.length ∧
    (test d = true → Squeezed test d (squeezed test d s)) ∧ (Squeezed test d s → squeezed test d s = s) :=
  ⟨trivial, Int.ofNat_le.2 squeezing_members.1, Re.squeezed_is, squeezed_same⟩
fact squeezed_members on c ∈ squeezed test d s : c ∈ squeezed test d s → c = d ∨ c ∈ s ∧ test c = false := squeezing_members.2 c

private theorem strip_inside : strip other s <:+: s :=
  (List.reverse_prefix.2 (List.dropWhile_suffix other (l := (lstrip other s).reverse))).isInfix.trans
    (by rw [List.reverse_reverse]; exact (List.dropWhile_suffix other).isInfix)

fact squeezed_strip on Squeezed test d s, strip other s : Squeezed test d s → Squeezed test d (strip other s) :=
  (·.part (strip_inside s other))
fact strip_members on c ∈ strip other s, Matched k : c ∈ strip other s → c ∈ s := ((strip_inside s other).subset ·)

private theorem found_inside (start : Int) (h : 0 ≤ find.go t s start) : t <:+: s := by
  induction s generalizing start <;> unfold find.go at h <;> split at h
  all_goals first | exact (List.isPrefixOf_iff_prefix.1 ‹_›).isInfix | simp at h | skip
  rename_i ih _; exact List.infix_cons (ih _ h)

fact squeezed_apart on Squeezed test d s, find s [d, d] : Squeezed test d s → find s [d, d] < 0 := fun h =>
  Int.not_le.1 fun found => h.2 (found_inside s _ 0 found)

private theorem strip_twice : strip other (strip other s) = strip other s := by
  have twice (s : List Int) : (s.dropWhile other).dropWhile other = s.dropWhile other := by
    induction s with
    | nil => rfl
    | cons c s ih => by_cases h : other c <;> simp only [List.dropWhile_cons, h, ih, if_true, if_false, Bool.false_eq_true]
  have begins : strip other s <+: lstrip other s := by
    simpa only [List.reverse_reverse, strip, rstrip] using List.reverse_prefix.2 (List.dropWhile_suffix other (l := (lstrip other s).reverse))
  have left : lstrip other (strip other s) = strip other s := by
    obtain ⟨tail, whole⟩ := begins
    generalize strip other s = kept at whole
    cases kept with
    | nil => rfl
    | cons c kept =>
      have fails := List.head?_dropWhile_not other s
      rw [show s.dropWhile other = _ from whole.symm] at fails
      exact List.dropWhile_cons_of_neg (Bool.eq_false_iff.1 fails)
  rw [strip, left]; simp only [strip, rstrip, List.reverse_reverse, twice]

fact stripped_again on strip other s, Matched k, Cost 2 : t = strip other s → strip other t = t := by rintro rfl; exact strip_twice ..

end Fact

end Py
