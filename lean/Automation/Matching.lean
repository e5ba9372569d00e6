import Automation.Patterns.Cuts
import Automation.Patterns.Decimals
import Automation.Patterns.Scans

/-! `py_matched`, which leaves no pattern in a goal where it can, and the solver's facts about what it leaves instead. -/

namespace Py

/-- Marks a goal that came of a pattern. The facts that wait for it cost other goals nothing. -/
def Matched (_ : Int) : Prop := True

namespace Fact

open Re

variable (s t : List Int) (c d k : Int) (test other : Int → Bool) (p : Re)

fact first_field on upTo s d | past s d : d ∈ s → s = upTo s d ++ d :: past s d ∧ ¬d ∈ upTo s d ∧
    (s.length : Int) = (upTo s d).length + 1 + (past s d).length := fun h =>
  ⟨(at_first h).1, (at_first h).2, by have := congrArg List.length (at_first h).1; simp at this; omega⟩
fact split_field on Py.split s [d] (-1), Matched k, past s d : d ∈ s → Py.split s [d] (-1) = upTo s d :: Py.split (past s d) [d] (-1) := fun h => by
  conv => lhs; rw [(at_first h).1, Parsing.split_past (at_first h).2, split_cons]
  simp
fact split_last on Py.split s [d] (-1), Matched k : ¬d ∈ s → Py.split s [d] (-1) = [s] := Parsing.split_whole
fact count_field on count s d, past s d : d ∈ s → count s d = count (past s d) d + 1 := fun h => by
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

namespace Re

variable {s t : List Int} {c d i j : Int}

theorem has_span : (Chars.span i j).has c = true ↔ i ≤ c ∧ c ≤ j := by simp [Chars.has]
theorem has_one : (Chars.span i i).has c = true ↔ c = i := by rw [has_span]; omega
theorem has_or {a b : Chars} : (a.or b).has c = true ↔ a.has c = true ∨ b.has c = true := by simp [Chars.has]
theorem has_not {a : Chars} : a.not.has c = true ↔ ¬a.has c = true := by simp [Chars.has]
theorem has_word : Chars.word.has c = true ↔ isAlnum c = true ∨ c = 95 := by simp only [Chars.has, Bool.or_eq_true, decide_eq_true_eq]
theorem bare_anchors : atStart.bare = atStart ∧ atEnd.bare = atEnd ∧ dollar.bare = dollar := ⟨rfl, rfl, rfl⟩
theorem width_anchors : atStart.width = 0 ∧ atEnd.width = 0 ∧ dollar.width = 0 := ⟨rfl, rfl, rfl⟩
theorem groups_anchors : atStart.groups = [] ∧ atEnd.groups = [] ∧ dollar.groups = [] := ⟨rfl, rfl, rfl⟩
theorem group_present {m : Match} {n : Nat} : (groupIfAny m n).getD default = group m n := rfl
theorem lacks_append (one : ¬d ∈ s) (two : ¬d ∈ t) : ¬d ∈ s ++ t := by simp [*]
theorem lacks_cons (one : ¬d = c) (two : ¬d ∈ t) : ¬d ∈ c :: t := by simp [*]
theorem has_separator : d ∈ s ++ d :: t ↔ True := by simp

theorem str_some : 1 ≤ ((str i).length : Int) ↔ True := iff_true_intro (by have := List.length_pos_iff.2 (@Parsing.str_filled i); omega)

private theorem numerals (h : 0 ≤ i) : ((∀ c ∈ str i, 48 ≤ c ∧ c ≤ 57) ↔ True) ∧ ((∀ c ∈ rjust (numeral 10 i) j [48], 48 ≤ c ∧ c ≤ 57) ↔ True) := by
  constructor <;> refine iff_true_intro fun c member => Classical.byContradiction fun _ => ?_
  · exact Parsing.not_in_str ⟨by omega, .inl h⟩ member
  · exact Parsing.not_in_padded ⟨by omega, h⟩ member

private theorem decimal_of (h : (∀ c ∈ s, 48 ≤ c ∧ c ≤ 57) ↔ True) : (∀ c ∈ s, isDecimal c = true) ↔ True :=
  iff_true_intro fun c member => by have := h.2 trivial c member; clear h; grind

theorem str_plain (h : 0 ≤ i) : (∀ c ∈ str i, 48 ≤ c ∧ c ≤ 57) ↔ True := (numerals (j := 0) h).1
theorem padded_plain (h : 0 ≤ i) : (∀ c ∈ rjust (numeral 10 i) j [48], 48 ≤ c ∧ c ≤ 57) ↔ True := (numerals h).2
theorem str_decimal (h : 0 ≤ i) : (∀ c ∈ str i, isDecimal c = true) ↔ True := decimal_of (str_plain h)
theorem padded_decimal (h : 0 ≤ i) : (∀ c ∈ rjust (numeral 10 i) j [48], isDecimal c = true) ↔ True := decimal_of (padded_plain h)

theorem drop_more (one : 0 ≤ i) (two : 0 ≤ j) : drop (drop s i) j = drop s (i + j) := by
  simp only [drop, position_of_nonneg one, position_of_nonneg two, position_of_nonneg (Int.add_nonneg one two), List.drop_drop]
  congr 1; omega

end Re

open Re Parsing

syntax "py_shaped" : tactic
macro_rules | `(tactic| py_shaped) => `(tactic| first
  | (with_reducible show (_ : Bool) = true); decide
  | (with_reducible apply lacks_append) <;> py_shaped
  | (with_reducible refine lacks_cons ?_ ?_); (decide); py_shaped
  | with_reducible exact List.not_mem_nil
  | py_field)

/-- Name a match or a list of them, and say what holds of its groups. It fails if the goal has no such term. -/
macro "py_named " found:term:max rule:ident : tactic => `(tactic| (
  with_reducible generalize named : $found = value at *
  fail_if_success clear named value
  first | (replace named := $rule named; specialize named (of_decide_eq_true (by rfl))) | clear named))

/-- Restate matches by the lengths, items and parts of their texts. `py_matched true` prefers to cut at separators. -/
macro "py_matched " fields:term:max : tactic => `(tactic| all_goals (
  have matched : Matched 0 := trivial
  try simp (disch := py_field) only [unsigned_if, unsigned_abs, filled_str, ↓List.append_assoc, List.cons_append, List.nil_append] at *
  all_goals repeat first
    | py_named (Option.getD (Re.fullmatch _ _) default) fullmatch_groups
    | py_named (Option.getD (Re.prefixmatch _ _) default) prefixmatch_groups
    | py_named (Option.getD (Re.search _ _) default) search_groups
    | py_named (Re.finditer _ _ _) finditer_groups
    | py_named (Re.findall _ _) findall_fits
    | fail
  all_goals try simp only [fullmatch_none, prefixmatch_none, search_none, ↓bare_anchors, bare, group_present,
    ↓drop_class, ↓swap_class, sub_class, drop_runs, squeeze_runs] at *
  all_goals try set_option backward.isDefEq.respectTransparency false in simp (disch := py_shaped) only [
    ↓fits_atStart, ↓fits_atEnd, ↓fits_dollar, ↓fits_rest, ↓fits_one, ↓somewhere, ↓listed_alike, ↓listed_unlike, ↓skip_empty, ↓skip_inner,
    ↓first_literal, ↓first_class, ↓cut_oneLine, cut_atEnd, cut_atOnce $fields, cut_never $fields, cut_separator $fields, cut_left $fields,
    cut_right $fields, cut_nested $fields, cut_first $fields, cut_second $fields, cut_middle $fields, cut_anywhere $fields,
    fits_text, fits_run, fits_alt, fits_capture, fits_loop, fits_look, ↓absent_none, absent_nil, absent_cons, Within,
    width_anchors, groups_anchors, width, opener, groups, allows, fixed, List.headD_cons, List.contains_cons, List.contains_nil,
    ↓has_one, has_span, has_or, has_not, has_word, Chars.has.eq_1, Chars.has.eq_2, Chars.has.eq_3,
    upTo_field, past_field, has_separator, Re.drop_first, Re.drop_more, get_cons_zero, get_drop, ↓filled_cons, ↓str_some,
    str_plain, padded_plain, str_decimal, padded_decimal,
    List.append_nil, List.nil_append, List.cons_append, List.length_cons, List.length_nil, List.reverse_nil, List.reverse_eq_nil_iff,
    Option.map_none, Option.map_some, Nat.reduceAdd, Nat.reduceMul, Nat.min_def, Nat.reduceLeDiff, Int.cast_ofNat_Int, Int.reduceAdd, Int.natCast_nonneg,
    Bool.or_eq_true, Bool.and_eq_true, beq_iff_eq, Option.some.injEq, reduceCtorEq, Bool.false_eq_true, ↓reduceIte, Classical.not_not, exists_const,
    and_true, true_and, and_false, false_and, or_false, false_or, or_true, true_or, iff_true, iff_false, implies_true, false_implies, true_implies,
    not_true_eq_false, not_false_eq_true, eq_self] at *))

end Py
