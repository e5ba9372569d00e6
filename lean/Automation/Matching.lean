import Automation.Facts.Patterns

/-! `py_matched`, which leaves no pattern in a goal where it can. -/

namespace Py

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
theorem allows_anchors : atStart.allows c = false ∧ atEnd.allows c = false ∧ dollar.allows c = false ∧ Re.rest.allows c = true :=
  ⟨rfl, rfl, rfl, rfl⟩
theorem group_present {m : Match} {n : Nat} : (groupIfAny m n).getD default = group m n := rfl
theorem lacks_append (one : ¬d ∈ s) (two : ¬d ∈ t) : ¬d ∈ s ++ t := by simp [*]
theorem lacks_cons (one : ¬d = c) (two : ¬d ∈ t) : ¬d ∈ c :: t := by simp [*]
theorem has_separator : d ∈ s ++ d :: t ↔ True := by simp

theorem str_some : 1 ≤ ((str i).length : Int) ↔ True := iff_true_intro (by have := List.length_pos_iff.2 (@Parsing.str_filled i); omega)

theorem padded_some : 1 ≤ ((rjust (numeral 10 i) j [48]).length : Int) ↔ True :=
  iff_true_intro (by have := List.length_pos_iff.2 (@Parsing.padded_filled i j); omega)
theorem one_more {n : Nat} : 0 < ((n + 1 : Nat) : Int) ↔ True := iff_true_intro (by omega)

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

theorem split_class {cs : Chars} {most : Option Nat} {all : List (List Int)} (h : Re.split (run cs 1 most true) s 0 = all)
    (is : most = none ∨ most = some 1) : ∀ part ∈ all, ∀ c ∈ part, c ∈ s ∧ ¬cs.has c = true := fun part inside c member => by
  have : c ∈ sub (run cs 1 most true) [] s 0 := by rw [sub, h, join_empty]; exact List.mem_flatten.2 ⟨part, inside, member⟩
  obtain rfl | rfl := is <;> simpa [drop_runs, drop_class] using this

/-- A match that `py_allowed` has dealt with. -/
def dealt (find : Re → List Int → Option Match) (p : Re) (s : List Int) : Option Match := find p s

theorem fullmatch_allows {p : Re} {m : Option Match} (h : fullmatch p s = m) :
    dealt fullmatch p s = m ∧ (m = none ∨ ∀ c ∈ s, p.bare.allows c = true) :=
  ⟨h, Classical.or_iff_not_imp_left.2 fun found _ => fits_allows (Classical.not_not.1 (mt fullmatch_none.2 (h ▸ found)))⟩

theorem prefixmatch_allows {p : Re} {m : Option Match} (h : prefixmatch p s = m) :
    dealt prefixmatch p s = m ∧ (m = none ∨ ∀ c ∈ s, (bif p.bare.closed then p.bare.allows c || c == 10 else true) = true) := by
  refine ⟨h, Classical.or_iff_not_imp_left.2 fun found c member => ?_⟩
  obtain ⟨u, v, rfl, fits, _⟩ := Classical.not_not.1 (mt prefixmatch_none.2 (h ▸ found))
  cases is : p.bare.closed
  · rfl
  · have := fits_closed fits is; have := @fits_allows _ _ _ _ _ fits c
    clear h found fits; grind

theorem closed_anchors : atStart.closed = false ∧ atEnd.closed = true ∧ dollar.closed = true := by decide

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

/-- Say which characters a text may have, for each match of the whole of it. It goes before `py_matched`. -/
macro "py_allowed" : tactic => `(tactic| all_goals (
  repeat (
    first
      | (with_reducible generalize named : Re.fullmatch _ _ = value at *); (fail_if_success clear named value)
        replace named := fullmatch_allows named
      | (with_reducible generalize named : Re.prefixmatch _ _ = value at *); (fail_if_success clear named value)
        replace named := prefixmatch_allows named
      | fail
    obtain ⟨same, allowed⟩ := named
    subst same)
  try set_option backward.isDefEq.respectTransparency false in simp only [dealt] at *))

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
    | py_named (Re.split _ _ _) split_class
    | fail
  all_goals try set_option backward.isDefEq.respectTransparency false in open Classical in simp only [ne_eq, fullmatch_none, prefixmatch_none, search_none, ↓bare_anchors, bare, group_present, ↓every_singleton, every_iff,
    ↓drop_class, ↓swap_class, sub_class, drop_runs, squeeze_runs] at *
  all_goals try set_option backward.isDefEq.respectTransparency false in open Classical in simp (disch := py_shaped) only [
    ↓fits_atStart, ↓fits_atEnd, ↓fits_dollar, ↓fits_rest, ↓fits_one, ↓somewhere, ↓listed_alike, ↓listed_unlike, ↓skip_empty, ↓skip_inner,
    ↓first_literal, ↓first_class, ↓cut_oneLine, cut_atEnd, cut_atOnce $fields, cut_never $fields, cut_separator $fields, cut_left $fields,
    cut_right $fields, cut_nested $fields, cut_first $fields, cut_second $fields, cut_middle $fields, cut_anywhere $fields,
    fits_text, fits_run, fits_alt, fits_capture, fits_loop, fits_look, ↓absent_none, absent_nil, absent_cons, Within,
    width_anchors, groups_anchors, ↓allows_anchors, ↓closed_anchors, closed, cond_true, cond_false, width, opener, groups, allows, fixed, List.headD_cons, List.contains_cons, List.contains_nil,
    ↓has_one, has_span, has_or, has_not, has_word, Chars.has.eq_1, Chars.has.eq_2, Chars.has.eq_3,
    upTo_field, past_field, has_separator, Re.drop_first, Re.drop_more, get_cons_zero, get_drop, one_more, str_some, padded_some,
    str_plain, padded_plain, str_decimal, padded_decimal,
    List.append_nil, List.nil_append, List.cons_append, List.length_cons, List.length_nil, List.reverse_nil, List.reverse_eq_nil_iff,
    Option.map_none, Option.map_some, Nat.reduceAdd, Nat.reduceMul, Nat.min_def, Nat.reduceLeDiff, Int.cast_ofNat_Int, Int.reduceAdd, Int.zero_add, Int.natCast_nonneg,
    Bool.or_eq_true, Bool.and_eq_true, beq_iff_eq, Option.some.injEq, reduceCtorEq, Bool.false_eq_true, ↓reduceIte, Classical.not_not, exists_const,
    and_true, true_and, and_false, false_and, or_false, false_or, or_true, true_or, iff_true, iff_false, implies_true, false_implies, true_implies,
    not_true_eq_false, not_false_eq_true, eq_self] at *))

end Py
