import Automation.Inlined
import Automation.Joins

/-! `py_vc` turns a claim about a model into plain goals. -/

namespace Py

open Lean

declare_syntax_cat py_rule

/-- `for 1 fun fixed entry i state => invariant`: the invariant of `for` loop number 1. -/
syntax (name := forRule) "for " num " fun " term:max term:max term:max term:max " => " term : py_rule

/-- `while 1 fun fixed entry state => invariant decreasing_by measure`. -/
syntax (name := whileRule) "while " num " fun " term:max term:max term:max " => " term " decreasing_by " term : py_rule

/-- `for 1 ↓`: go through `for` loop number 1 one iteration at a time. Its ends must be literals. -/
syntax (name := unrollRule) "for " num " ↓" : py_rule

/-- `↓fn.name [rules]`: walk through the body of this function where it is called, with these rules. -/
syntax (name := unfoldRule) "↓" ident " [" py_rule,* "]" : py_rule

/-- `↑`: where paths meet again, walk what follows only once. `py_joined` has to come after `py_vc`. -/
syntax (name := joinRule) "↑" : py_rule

/-- `if ↓`: leave out a branch that a test on literals rules out. -/
syntax (name := pruneRule) "if" " ↓" : py_rule

/-- `if <`: forget a failed test once a later one implies it, as in a ladder of thresholds. -/
syntax (name := ladderRule) "if" " <" : py_rule

/-- The name of a lemma or hypothesis `… → Py.Sat (f …) post errors`, to use where `f` is called. -/
syntax (name := callRule) ident : py_rule

/-- `← lemma`: the same, and the call's value becomes a variable, which keeps the goals short. -/
syntax (name := forgetRule) "← " ident : py_rule

/-- Follow every path through the named function. Leaves a goal for each clause that has to hold at the end of each. -/
syntax "py_vc " ident " [" py_rule,* "]" : tactic

syntax "py_walk " ident " [" py_rule,* "]" : tactic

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
  | `(py_rule| for $n:num ↓) => `(tactic| (
      with_reducible show Sat (forRange ⟨$n, _⟩ _ _ _ _ _) _ _
      first | refine sat_finished (by decide) ?_ | refine sat_unroll (by decide) ?_))
  | `(py_rule| ↓$f:ident [$rules,*]) => `(tactic| (
      with_reducible show Sat ($f ..) _ _
      refine sat_inline ?_
      py_walk $f [$rules,*]
      all_goals try with_reducible refine later ?_))
  | `(py_rule| ← $known:ident) => `(tactic| (with_reducible apply sat_any; with_reducible apply $known))
  | `(py_rule| $known:ident) => `(tactic| (with_reducible apply sat_call; with_reducible apply $known))
  | _ => Macro.throwUnsupported

/-- Introduce one hypothesis, or take a conjunction of them apart. -/
macro "py_intro" : tactic => `(tactic| with_reducible first
  | (show _ ∧ _ → _; refine and_imp.2 ?_)
  | (show False → _; exact False.elim)
  | intro _)

/-- Take one step through a model that needs no invariant and no lemma. `apply` would run the model, to count its arguments. -/
macro "py_step" : tactic => `(tactic| with_reducible first
  | py_intro
  | refine sat_ite ?_ ?_ | refine sat_ok ?_ | refine sat_raise ?_ | refine sat_bind ?_ | refine sat_next ?_ | refine sat_leave ?_
  | refine clauses_and ?_ ?_ | refine clauses_last ?_ | refine And.intro ?_ ?_ | exact True.intro
  | refine sat_handle ?_ | refine sat_mapM ?_ ?_ | refine sat_anyM_returning ?_ ?_ | refine sat_anyM ?_ ?_
  | refine scansIn_intro ?_)

theorem also_given {a b : Prop} (_ : a) (h : b) : b := h

/-- Introduce a failed test in place of the one before it. -/
macro "py_rung" : tactic => `(tactic| (
  with_reducible show ¬_ → _
  with_reducible rename ¬_ => looser
  intro _
  refine also_given (a := type_of% looser) ?_ ?_ <;> clear looser
  omega -splitDisjunctions))

macro_rules
  | `(tactic| py_walk $f [$rules,*]) => do
    let (joins, rules) := rules.getElems.partition (·.raw.isOfKind ``joinRule)
    let (prunes, rules) := rules.partition (·.raw.isOfKind ``pruneRule)
    let (ladders, rules) := rules.partition (·.raw.isOfKind ``ladderRule)
    let owner := Syntax.mkStrLit f.getId.toString
    let rules ← rules.mapM fun rule => do
      let applied ← applyRule owner rule
      if joins.isEmpty || !rule.raw.isOfKind ``forRule then pure applied else `(tactic| (py_span $(⟨rule.raw[1]⟩); $applied:tactic))
    let step ← if prunes.isEmpty then `(tactic| py_step) else `(tactic| first | py_branch | py_step)
    let (tidy, step) ← if joins.isEmpty
      then pure (← `(tactic| dsimp only [Nat.reduceAdd, Int.reduceAdd]), step)
      else pure (← `(tactic| dsimp -zeta only [Nat.reduceAdd, Int.reduceAdd]), ← `(tactic| first | py_intro | py_let | $step:tactic))
    let step ← if ladders.isEmpty then pure step else `(tactic| first | py_rung | $step:tactic)
    `(tactic| (
      conv => arg 1; unfold $f
      repeat' ((try $tidy:tactic); first
        | $step:tactic
        $[| $rules:tactic]*
        | ((with_reducible show Sat _ _ _); split))))

macro_rules
  | `(tactic| py_vc $f [$rules,*]) => `(tactic| all_goals try (
      repeat py_intro
      all_goals (with_reducible show Sat ($f ..) _ _; refine sat_clauses ?_; py_walk $f [$rules,*])))

/-- `py_reference (fn.f x) fn.f [rules]` runs a call that the contract makes, and puts its value in its place. -/
macro "py_reference " call:term:max f:ident " [" rules:py_rule,* "]" : tactic => `(tactic| all_goals try (
  repeat py_intro
  with_reducible show Sat _ _ _
  refine by_running $call ?_
  py_walk $f [$rules,*]
  all_goals try ((with_reducible apply later); intro ran; simp only [ran, returns_ok, value_ok]; refine value_of_ok ran ?_; clear ran)))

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

end Py
