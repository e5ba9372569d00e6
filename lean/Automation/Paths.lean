import Automation.Rules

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

/-- The name of a lemma or hypothesis `… → Py.Sat (f …) post errors`, to use where `f` is called. -/
syntax (name := callRule) ident : py_rule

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
  | `(tactic| py_walk $f [$rules,*]) => do
    let rules ← rules.getElems.mapM (applyRule (Syntax.mkStrLit f.getId.toString))
    `(tactic| (
      conv => arg 1; unfold $f
      repeat' ((try dsimp only [Nat.reduceAdd, Int.reduceAdd]); first
        | py_step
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
  all_goals try ((with_reducible apply later); intro ran; simp only [ran, returns_ok, value_ok]; clear ran)))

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
