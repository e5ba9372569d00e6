import Py.Lemmas.Int
import Py.Lemmas.Order

/-!
`py_vc` turns a claim about a model into plain goals. The other tactics close such goals, or bring them into a form
that `omega` or `grind` closes. They are macros, so a proof that uses them needs no import of `Lean`.
-/

namespace Py

open Lean

declare_syntax_cat py_rule

/-- `for 1 fun fixed entry i state => invariant`: the invariant of `for` loop number 1. -/
syntax (name := forRule) "for " num " fun " term:max term:max term:max term:max " => " term : py_rule

/-- `while 1 fun fixed entry state => invariant decreasing_by measure`. -/
syntax (name := whileRule) "while " num " fun " term:max term:max term:max " => " term " decreasing_by " term : py_rule

/-- `↓fn.name [rules]`: walk through the body of this function where it is called, with these rules. -/
syntax (name := unfoldRule) "↓" ident " [" py_rule,* "]" : py_rule

/-- The name of a lemma or hypothesis `… → Py.Sat (f …) post errors`, to use where `f` is called. -/
syntax (name := callRule) ident : py_rule

/-- Follow every path through the named function. Leaves a goal for each clause that has to hold at the end of each. -/
syntax "py_vc " ident " [" py_rule,* "]" : tactic

/-- Give the variables of a tuple pattern their names. -/
private partial def pattern : Term → MacroM (TSyntax `rcasesPat)
  | `(($first, $rest,*)) => do
    let parts ← (#[first] ++ rest.getElems).mapM pattern
    `(rcasesPat| ⟨$[$parts:rcasesPat],*⟩)
  | `($name:ident) => `(rcasesPat| $name:ident)
  | _ => `(rcasesPat| _)

private def applyRule (owner : StrLit) : TSyntax `py_rule → MacroM (TSyntax `tactic)
  | `(py_rule| for $n fun $fixed $entry $i $state => $invariant) => do
    `(tactic| (
      with_reducible show Sat (forRange ⟨$n, _⟩ _ _ _ _ _) _ _
      refine sat_for $owner $n (fun $fixed $entry $i $state => $invariant) ?_ ?_ ?_ ?_
      rotate_left 3; rintro $(← pattern state):rcasesPat
      rotate_right; rintro $(← pattern i):rcasesPat $(← pattern state):rcasesPat
      rotate_right 2; try (intro _; exfalso; (try simp only [len] at *); omega)))
  | `(py_rule| while $n fun $fixed $entry $state => $invariant decreasing_by $measure) => do
    `(tactic| (
      with_reducible show Sat (whileLoop ⟨$n, _⟩ _ _) _ _
      refine sat_while $owner $n (fun $fixed $entry $state => $invariant)
        (fun $fixed $entry $state => $measure) ?_ ?_
      rotate_left; rintro $(← pattern state):rcasesPat
      rotate_right))
  | `(py_rule| ↓$f:ident [$rules,*]) => `(tactic| (
      with_reducible show Sat ($f ..) _ _
      refine sat_inline ?_
      py_vc $f [$rules,*]
      all_goals try with_reducible apply later))
  | `(py_rule| $known:ident) => `(tactic| (with_reducible apply sat_call; with_reducible apply $known))
  | _ => Macro.throwUnsupported

/-- Introduce one hypothesis, or take a conjunction of them apart. -/
macro "py_intro" : tactic => `(tactic| with_reducible first
  | (show _ ∧ _ → _; refine and_imp.2 ?_)
  | (show False → _; exact False.elim)
  | intro _)

/-- Take one step through a model that needs no invariant and no lemma. -/
macro "py_step" : tactic => `(tactic| with_reducible first
  | py_intro
  | apply sat_ite | apply sat_ok | apply sat_raise | apply sat_bind | apply sat_next | apply sat_leave
  | apply clauses_and | apply clauses_last | apply And.intro | exact True.intro
  | apply sat_handle | apply sat_mapM | apply sat_anyM | apply scansIn_intro)

macro_rules
  | `(tactic| py_vc $f [$rules,*]) => do
    let rules ← rules.getElems.mapM (applyRule (Syntax.mkStrLit f.getId.toString))
    `(tactic| (
      repeat py_intro
      all_goals (conv => arg 1; unfold $f)
      repeat' ((try dsimp only [Nat.reduceAdd]); first
        | py_step
        $[| $rules:tactic]*
        | ((with_reducible show Sat _ _ _); split))))

/--
`py_induction a b decreasing_by measure` starts a proof of `∀ a b, …` about a recursive function.
It introduces `a b`, and `ih` for arguments with a smaller measure.
-/
macro "py_induction" names:(ppSpace colGt ident)+ " decreasing_by " measure:term : tactic => `(tactic| (
  intro $names*
  obtain ⟨fuel, enough⟩ : ∃ fuel : Nat, Int.toNat ($measure + 1) < fuel := ⟨_, Nat.lt_succ_self _⟩
  induction fuel generalizing $names*
  · exact absurd enough (Nat.not_lt_zero _)
  revert enough $names*
  rename_i fuel $(mkIdent `ih):ident
  intro $names* enough))

/-- Bring every goal into the form that the lemmas expect, with these loop-free functions unfolded. -/
macro "py_tidy" " [" functions:ident,* "]" : tactic => `(tactic|
  all_goals try simp only [len, ScansIn, fst_ite, snd_ite, ite_self, returns_ok, returns_raise, returns_ite, returns_bind,
    value_ok, value_ite, value_bind, decide_eq_true_eq, $[$functions:ident],*] at *)

/-- Discharge the side condition of a lemma. -/
macro "py_side" : tactic => `(tactic| first
  | omega
  | (simp only [List.length_map, List.length_zip, List.length_reverse, List.length_append, List.length_cons,
      List.length_nil, length_set, length_range, length_sorted, ↓length_take_any, ↓length_drop_any]; omega))

/-- Split the last item off each prefix and range, and distribute sums, counts, filters and the like over the parts. -/
macro "py_fold" : tactic => `(tactic| (
  subst_vars
  try simp (disch := py_side) [take_succ, take_one, range_succ, allIn_succ, anyIn_succ, pow_succ, factorial_succ,
    filter_singleton, apply_ite (List.map _), apply_ite sum, apply_ite List.length, or_imp, forall_and,
    or_and_right, exists_or, Function.comp_def, -List.map_eq_map_iff, -List.map_inj_left] at *))

/-- Restate membership in lists, and equality of lists, as claims about indexes. -/
macro "py_index" : tactic => `(tactic| (
  subst_vars
  try simp only [len, eq_sorted_self, sorted_eq_self, eq_reverse_self, reverse_eq_self, insert, chars, enumerate] at *
  try simp (disch := py_side) only [eq_sorted, sorted_eq, ascending_append, ascending_cons, any_mem, slice_eq,
    take_neg, drop_neg, times_singleton, List.forall_mem_append, List.forall_mem_cons, List.forall_mem_map,
    List.forall_mem_filter, mem_setOf, mem_sorted, List.mem_reverse, List.cons.injEq] at *
  try simp (disch := py_side) only [all_take, all_drop, all_range] at *
  try simp (disch := py_side) only [↓all_mem, List.mem_append, List.mem_cons, mem_take, mem_drop, mem_range] at *
  try simp (disch := py_side) [↓mem_iff, ↓eq_iff, get_append, get_cons] at *
  all_goals try simp only [AllIn, AnyIn] at *))

/-- Multiply out, so that `omega` can take each product as an unknown. -/
macro "py_expand" : tactic => `(tactic| (
  subst_vars
  try simp only [Int.add_mul, Int.mul_add, Int.sub_mul, Int.mul_sub, Int.neg_mul, Int.mul_neg, Int.mul_one,
    Int.one_mul, Int.mul_zero, Int.zero_mul, pow_two] at *))

/-- `grind`, knowing that multiplication keeps order. -/
macro "py_nonlinear" : tactic => `(tactic| open Py.Nonlinear in grind (ematch := 3))

/-- `grind`, splitting each list around the item that was read from it. -/
macro "py_around" : tactic => `(tactic| open Py.Split in grind)

/-- Try the usual ways to close a goal that has no model in it, the cheapest first. -/
macro "py_close" : tactic => `(tactic| first
  | omega
  | (py_fold <;> first | omega | grind)
  | (py_expand <;> omega)
  | (py_index <;> grind)
  | grind
  | (py_expand <;> py_nonlinear))

end Py
