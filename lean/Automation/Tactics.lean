import Automation.Lemmas.Letters
import Automation.Tidy

/-!
Tactics that close a goal with no model in it, or bring it into a form that `omega` or `grind` closes: the last item split
off (`py_fold`), claims about indexes (`py_index`), sums over ranges (`py_sums`), comprehensions over ranges (`py_gather`),
or members and lookups (`py_members`). They are macros, so a proof
that uses them needs no import of `Lean`.
-/

namespace Py

open Lean

macro "py_plain" : tactic => `(tactic| first
  | with_reducible assumption
  | omega
  | (with_reducible show AllIn _ _ _); intro _ _ _; omega)
macro "py_finish" : tactic => `(tactic| first | omega | grind -linarith -ac -inj (splits := 24) (instances := 250))

/-- Discharge the side condition of a lemma. -/
macro "py_side" : tactic => `(tactic| first
  | with_reducible assumption
  | omega -splitDisjunctions
  | (simp only [Int.lt_min, Int.le_min, Int.max_le, List.length_map, List.length_zip, List.length_reverse, List.length_append, List.length_cons,
      List.length_nil, length_set, length_range, length_sorted, length_chars, length_enumerate, ↓length_take_any,
      ↓length_drop_any]; omega)
  | (with_reducible apply Int.mul_nonneg) <;> omega
  | (with_reducible apply Int.add_nonneg (Int.mul_nonneg _ _)) <;> omega
  -- Only an alternative that is not the last fails without logging an error.
  | fail)

/-- Name the character of each string that is known to have one, and use the equations that define variables. -/
macro "py_start" : tactic => `(tactic| (
  repeat ((with_reducible rename Codes _ => unused); clear unused)
  try (apply of_singleton; (with_reducible assumption); intro _ _)
  subst_vars
  repeat ((with_reducible rename ¬_ = [] => some); replace some := List.length_pos_iff.2 some)))

macro "py_folding" " [" unused:ident,* "]" : tactic => `(tactic| (
  py_start
  try simp (disch := py_side) [take_succ, take_one, range_succ, allIn_succ, anyIn_succ, pow_succ, factorial_succ,
    drop_pred, sliceBy_all, sliceBy_nil, sliceBy_snoc, enumerate_snoc, enumerate_nil, get_enumerate, length_enumerate,
    maximumBy_ite, minimumBy_ite, maximum_ite, minimum_ite, setOf_ite, dictOf_ite, join_ite, index_append,
    filter_singleton, apply_ite (List.map _), apply_ite sum, apply_ite List.length, apply_ite List.flatten,
    or_imp, forall_and, or_and_right, exists_or, Function.comp_def, -List.map_inj_left,
    -List.headD_eq_head?_getD, -List.append_assoc, -enumerate, $[-$unused:ident],*] at *
  all_goals try simp only [List.append_assoc, List.append_cancel_left_eq, List.cons_append, List.nil_append] at *))

/-- Split the last item off each prefix and range, and distribute sums, counts, filters and the like over the parts. -/
macro "py_fold" : tactic => `(tactic| py_folding [])

/-- The same in the middle of a loop, where no time need be spent asking whether a part is empty or whole. -/
macro "py_next" : tactic => `(tactic|
  py_folding [take_all, drop_all, range_empty, allIn_empty, anyIn_empty, pow_of_nonpos, factorial_of_le_one,
    List.filter_eq_nil_iff])

/-- Call `i + 1` by a name, so that a prefix which is one longer loses only its last item. -/
macro "py_shift " i:ident : tactic => `(tactic| (
  try simp (disch := py_side) only [get_drop] at *
  generalize shifted : $i + 1 = position at *
  have below := Int.le_of_eq shifted; have above := Int.le_of_eq shifted.symm; clear shifted))

theorem zero_or_succ {i : Int} (h : 0 ≤ i) : i = 0 ∨ ∃ j, 0 ≤ j ∧ i = j + 1 :=
  Classical.or_iff_not_imp_left.2 fun _ => ⟨i - 1, by omega⟩

theorem succ_ne_zero {i : Int} (h : 0 ≤ i) : i + 1 = 0 ↔ False := by simp; omega

/-- Treat the first iteration apart from the others, as an invariant with an exception for it does. -/
macro "py_begun " i:ident : tactic => `(tactic| (
  obtain first | ⟨_, _, first⟩ := zero_or_succ (i := $i) (by omega)
  all_goals subst first
  all_goals simp (disch := omega) only [succ_ne_zero, Int.add_sub_cancel, true_and, false_and, not_true_eq_false,
    not_false_eq_true, or_false, false_or] at *
  all_goals repeat ((with_reducible rename _ ∧ _ => both); obtain ⟨_, _⟩ := both)))

/-- Two strings in a list of them are compared as wholes, and not letter by letter, unless one is a literal. -/
def SameWord (s t : List Int) : Prop := s = t

theorem same_word {words : List (List Int)} : get words k = s ↔ SameWord (get words k) s := .rfl
theorem same_literal : SameWord s (c :: t) ↔ s = c :: t := .rfl
theorem same_nil : SameWord s [] ↔ s = [] := .rfl

/-- Restate membership in lists, equality of lists, and searches in them, as claims about indexes. -/
macro "py_ranges" : tactic => `(tactic| (
  py_start
  try simp only [len, ↓eq_sorted_down, eq_sorted_self, sorted_eq_self, eq_reverse_self, reverse_eq_self, sorted_setOf, eq_setOf_self,
    setOf_eq_self, insert, chars, enumerate, rangeBy, find_singleton, index_eq, first_filter, first_map_filter,
    headD_filter, headD_filter', prefix_iff, suffix_iff, every_singleton, every_iff, every_false, ne_eq,
    List.map_eq_nil_iff, List.filter_eq_nil_iff, List.cons.injEq, and_true, common, without] at *
  all_goals try simp (disch := py_side) only [eq_sorted, sorted_eq, eq_setOf, ascending_append, ascending_cons,
    rising_append, any_mem, slice_eq, sliceBy_from, sliceBy_all, take_back, drop_back, dropLast_eq, times_singleton,
    List.forall_mem_append, List.forall_mem_cons, List.forall_mem_map, List.forall_mem_filter, List.forall_mem_flatten,
    mem_setOf, mem_sorted, List.mem_reverse, List.mem_filter] at *
  all_goals try simp (disch := py_side) only [all_take, all_drop, all_range] at *
  all_goals try simp (disch := py_side) only [↓all_mem, List.mem_append, List.mem_cons, mem_take, mem_drop, mem_range] at *
  all_goals try simp only [↓mem_iff, same_word] at *
  all_goals try simp (disch := py_side) [↓length_zip_int, ↓same_literal, ↓same_nil, ↓mem_iff, ↓eq_singleton, ↓eq_iff, get_from_end, get_from_end', get_append, get_cons,
    -List.length_eq_zero_iff] at *
  all_goals try simp only [SameWord] at *))

macro "py_index" : tactic => `(tactic| (py_ranges; all_goals try simp only [AllIn, AnyIn, not_exists, not_and] at *))

/-- Try each claim about a range at its ends, at each index that is read, and at the loop's index and its neighbours. -/
macro "py_points" : tactic => `(tactic| (
  try simp only [anyIn_iff, Classical.not_not] at *
  all_goals open Py.Points in grind -linarith -ac -inj (splits := 24) (instances := 300)))

/-- Restate comprehensions as what each index of a range contributes. -/
macro "py_gathered" : tactic => `(tactic| (
  py_start
  try simp (disch := py_side) only [join_empty, slice_eq, rangeBy, times_singleton, map_source, filter_source, any_mem] at *
  all_goals try simp (disch := py_side) only [↓source_flatMap, ↓source_flatten, ↓source_append, ↓source_cons, ↓source_range,
    ↓source_drop, source_list, range_gather, flatMap_gather, flatten_gather, List.flatMap_append, List.flatMap_singleton,
    List.flatMap_nil, List.flatten_singleton, List.flatten_nil, apply_ite (List.flatMap _), apply_ite List.flatten,
    ↓length_take, length_chars, length_enumerate, length_keys, List.length_reverse, length_zip_int, get_take, get_chars,
    get_enumerate, get_keys, get_zip, get_reverse, Int.zero_add, sum_gather, length_gather, ↓all_take, ↓all_range,
    Int.min_eq_left, decide_eq_true_eq, eq_singleton] at *))

macro "py_gather" : tactic => `(tactic| (
  py_gathered
  all_goals try simp (disch := py_side) only [drop_eq_gather, take_eq_gather, ↓length_take_any]
  all_goals try simp (disch := py_side) [gather_succ, sumIn_succ, allIn_succ, anyIn_succ, apply_ite sum] at *
  all_goals open Py.Gathers Py.Sums in py_points))

/-- The loop has come to the first item that a comprehension keeps. -/
macro "py_first" : tactic => `(tactic| (
  py_gathered
  with_reducible rename Index _ => here
  rw [gather_found here]
  try split
  all_goals first | omega | (py_next; all_goals ((try simp [eq_minimum_cons, AnyIn]) <;> py_finish))))

/-- Restate equality of sets by their members, and of dicts by their lookups. -/
macro "py_members" : tactic => `(tactic| (
  py_start
  try simp only [perm_dictOf, perm_counter, nodup_store, lookup_dictOf, ← setOf_snoc, union_setOf, common, without,
    filter_setOf, sorted_set, setOf_inj] at *
  all_goals try simp +contextual only [last_const, eq_setOf, rising_filter, rising_range] at *
  all_goals py_fold
  all_goals try ((with_reducible show _ ∧ ∀ _, _); simp only [*, true_and]; intro _; try (split <;> subst_vars))
  all_goals open Py.Members in grind -linarith -ac -inj (splits := 24)))

/-- Restate sums and counts as sums over ranges of indexes. -/
macro "py_summed" : tactic => `(tactic| (
  py_start
  try simp (disch := py_side) only [len, chars, rangeBy, occurrences_singleton, slice_eq, sliceBy_from,
    sliceBy_all, times_singleton, sum_append, sum_cons, sum_nil, List.map_append, List.length_map, count_eq_sum] at *
  all_goals try simp only [List.map_map, Function.comp_def, sum_map_filter, sum_filter, length_filter] at *
  all_goals try simp only [sum_range, sum_range'] at *
  all_goals try simp only [sum_map] at *
  all_goals try simp only [sum_list] at *))

macro "py_sums" : tactic => `(tactic| (
  py_summed
  all_goals try simp (disch := py_side) [sumIn_succ, allIn_succ, anyIn_succ, ↓length_zip_int, -enumerate, get_enumerate,
    length_enumerate, Int.min_eq_left, Int.min_eq_right, Int.max_eq_left, Int.max_eq_right] at *))

/-- Restate sums that are weighted by powers as numbers with digits, and split off the last digit. -/
macro "py_weights" : tactic => `(tactic| (
  py_summed
  all_goals try simp (disch := py_side) [↓length_zip_int, -enumerate, get_enumerate, length_enumerate] at *
  all_goals simp (disch := intro _; omega) only [digits_falling, digits_rising] at *
  all_goals try simp (disch := py_side) [digits_succ, Int.sub_sub_self] at *))

/-- `py_digit n 10` splits the last digit off the text of `n`. -/
macro "py_digit " n:ident base:num : tactic => `(tactic| (
  simp (disch := omega) only [str, signed_plain] at *
  by_cases large : $base ≤ $n
  all_goals first | simp only [numeral_large $n ⟨by decide, large⟩] at * | simp (disch := omega) only [numeral_small] at *))

/-- From order between the neighbours in a list, conclude order between all its items. The first would make `grind` loop. -/
macro "py_ordered" : tactic => `(tactic| (
  repeat ((with_reducible rename _ ∧ _ => both); obtain ⟨_, _⟩ := both)
  first
    | (with_reducible rename AllIn 0 _ (fun k => get _ k < get _ (k + 1)) => h); replace h := rising_of h
    | (with_reducible rename AllIn 0 _ (fun k => get _ k ≤ get _ (k + 1)) => h); replace h := ascending_iff.2 h
    | (with_reducible rename AllIn 0 _ (fun k => (get (α := Int × _) _ k).1 ≤ (get (α := Int × _) _ (k + 1)).1) => h); replace h := byFirst_of h
    | fail))

macro "py_compare" : tactic => `(tactic| first | omega | open Py.Sums in grind -linarith -ac -inj (splits := 24))
macro "py_rest" : tactic => `(tactic| open Py.Rest in grind -linarith -ac -inj (splits := 24))
/-- The items that are counted are the first so many. -/
macro "py_threshold" : tactic => `(tactic| (refine eq_sumIn ?_ ?_ <;> first | omega | (py_ranges <;> py_points)))
macro "py_gaps" : tactic => `(tactic| open Py.Gaps in grind -linarith -ac -inj (splits := 24))
macro "py_horner" : tactic => `(tactic| open Py.Horner in grind)


/-- A cursor has jumped. If the sum of the whole range is conserved, it goes first, to leave two sums to compare. -/
macro "py_skips" : tactic => `(tactic| (
  try ((with_reducible first | rename _ = ((_ : Nat) : Int) => whole | rename _ = sum _ => whole | fail); rw [← whole]; clear whole)
  py_summed
  all_goals open Py.Skips in grind -linarith -ac -inj (splits := 24) (gen := 3)))

macro "py_parts" : tactic => `(tactic| open Py.Parts in grind -linarith -ac -inj (splits := 24) (gen := 3))

/-- Restate sums of slices by running totals. -/
macro "py_windows" : tactic => `(tactic| (
  py_start
  simp (disch := omega) only [sum_window, sum_upto, len] at *
  all_goals open Py.Windows in py_points))

/-- Work out sums whose terms take one value up to some index, and another after it. -/
macro "py_stepped" : tactic => `(tactic| (
  py_summed
  simp (disch := omega) only [sumIn_plus, sumIn_below, ofBool, decide_eq_true_eq] at *
  all_goals py_finish))

/-- The greatest or least of a list is a member that bounds the others. -/
macro "py_extreme" : tactic => `(tactic| (
  py_start
  first | refine eq_maximum ?_ ?_ | refine eq_minimum ?_ ?_
  all_goals try simp only [List.forall_mem_map, List.forall_mem_filter, List.mem_filter, mem_range, decide_eq_true_eq]
  all_goals first | omega | ((try simp only [sum_upto] at *); open Py.Growing in py_finish)))

/-- Write a list that is known to begin with a literal as that literal and a rest. -/
macro "py_prefixed" : tactic => `(tactic| (
  with_reducible rename (_ :: _) <+: _ => begins
  obtain ⟨_, rfl⟩ := begins))

/-- Two chains of replacements and comprehensions over one list are equal if they do the same with each item. -/
macro "py_letters" : tactic => `(tactic| (
  simp only [replace_one, chars, ← List.flatMap_id, List.map_eq_flatMap, filter_as_parts, List.flatMap_assoc, List.flatMap_cons,
    List.flatMap_nil, List.append_nil, parts_ite, id]
  refine parts_congr fun _ _ => ?_
  try simp [find_one]))

/-- A list is the integers of a range that pass a test if it ascends, and has the same members. -/
macro "py_selected" : tactic => `(tactic| (
  subst_vars
  repeat' split
  all_goals first | refine eq_filter_range.2 ?_ | refine (eq_filter_range.2 ?_).symm
  all_goals simp [rising_append, rising_cons, -List.filter_eq_nil_iff]
  all_goals py_finish))

/-- Restate a claim about an item of a dict that has just been stored into. -/
macro "py_stored" : tactic => `(tactic| (
  py_start
  with_reducible rename _ ∈ store _ _ _ => member
  obtain member | ⟨_, _⟩ := (mem_store (by with_reducible assumption)).1 member
  all_goals try simp only [setOf_inj] at *
  all_goals py_next
  all_goals open Py.Members in grind -linarith -ac -inj (splits := 24)))

/-- Restate comparisons with a quotient as comparisons with a product. -/
macro "py_undivide" : tactic => `(tactic| (
  subst_vars
  simp (disch := omega) only [eq_div_iff, div_eq_iff, le_div_iff, div_lt_iff, lt_div_iff, div_le_iff] at *))

/-- Multiply out, so that `omega` can take each product as an unknown. -/
macro "py_expand" : tactic => `(tactic| (
  subst_vars
  try simp only [Int.add_mul, Int.mul_add, Int.sub_mul, Int.mul_sub, Int.neg_mul, Int.mul_neg, Int.mul_one,
    Int.one_mul, Int.mul_zero, Int.zero_mul, pow_two, ite_mul, mul_ite] at *))

/-- `grind`, knowing that multiplication keeps order. -/
macro "py_nonlinear" : tactic => `(tactic| open Py.Nonlinear in grind (ematch := 3))

/-- `grind`, splitting each list around the item that was read from it. -/
macro "py_around" : tactic => `(tactic| open Py.Split in grind (instances := 250))

/-- `py_cases x 1 12` leaves a goal for each value of `x` from 1 to 12. -/
macro "py_cases " x:ident low:num high:num : tactic => do
  let values := (List.range (high.getNat + 1 - low.getNat)).map fun k => (quote (low.getNat + k) : Term)
  let options ← values.foldrM (fun value rest => `($x = $value ∨ $rest)) (← `(False))
  `(tactic| (
    have options : $options := by omega
    repeat' (rcases options with here | options; subst here)
    all_goals try exact options.elim))

/-- Work out what depends on literals alone. -/
macro "py_evaluate" : tactic => `(tactic| (
  subst_vars
  try simp (disch := first | decide | omega) [range_literal, allIn_literal, anyIn_literal, get_literal, take_literal, drop_literal,
    List.filter_cons, sorted_cons, insertion, apply_ite (insertion _), apply_ite (get · _), div_of_pos, mod_of_pos, pow_eq, sliceBy, indexes, index,
    List.idxOf_cons, maximum, minimum] at *))

/-- Try the usual ways to close a goal that has no model in it, the cheapest first. -/
macro "py_close" : tactic => `(tactic| first
  | omega
  | (py_fold <;> py_finish)
  | (py_expand <;> omega)
  | (py_index <;> py_finish)
  | (py_sums <;> py_compare)
  | grind
  | (py_expand <;> py_nonlinear))

end Py
