import Checker.Shortcuts.Inlining
/-!
`py_vc` tries one rule after another at each step, and Lean elaborates a rule in full before it sees that it does not fit.
Here a rule is refused at once if it is about another constant than the goal is.
-/
namespace Checker.Shortcuts
open Lean Meta Elab Tactic

/-- The constant at the head, if unification with reducible constants alone cannot get rid of it. -/
private def rigidHead? (e : Expr) : MetaM (Option Name) := do
  let .const name _ := e.getAppFn | return if e.isForall then `forall else none
  match ← getConstInfo name with
  | .inductInfo _ => return name
  | .ctorInfo info => return guard (!isStructure (← getEnv) info.induct) *> name
  | .defnInfo _ => return guard (!(← isReducible name <||> isMatcher name <||> isProjectionFn name)) *> name
  | _ => return none

/-- The head of a claim, and if that is `Py.Sat` the head of the computation that it is about. -/
private def heads (claim : Expr) (reduce : Expr → MetaM Expr := pure) : MetaM (Option Name × Option Name) := do
  let claim ← reduce claim
  let computation ← if claim.isAppOfArity `Py.Sat 4 then rigidHead? (← reduce claim.appFn!.appFn!.appArg!) else pure none
  return (← rigidHead? claim, computation)

/-- Only a macro's rules come here, so a message that a person reads is always Lean's own. -/
private def refuse (goals : List MVarId) (rule : Option Name × Option Name) : TacticM Unit := do
  let differ (one other : Option Name) := one.isSome && other.isSome && one != other
  let misfit (goal : MVarId) := goal.withContext do
    let own ← heads (← goal.getType) whnfR
    return differ rule.1 own.1 || differ rule.2 own.2
  if ← goals.allM (misfit ·) then throwError "the rule does not fit the goal"

/-- What is left of a theorem's type after so many explicit arguments. -/
private def conclusion : Expr → Nat → Option Expr
  | .forallE _ _ rest kind, given =>
    if !kind.isExplicit then conclusion rest given else if given == 0 then none else conclusion rest (given - 1)
  | type, given => guard (given == 0) *> type

private def applied (term : Syntax) : Syntax × Array Syntax :=
  if term.isOfKind ``Parser.Term.app then (term[0], term[1].getArgs) else (term, #[])

private def isStrict : TacticM Bool := return (← getTransparency) == .reducible

/-- For `refine` and `exact`. -/
def byRule (usual : Tactic) : Tactic := fun stx => do
  let (rule, args) := applied stx[1]
  if (← isStrict) && args.all (·.isOfKind ``Parser.Term.syntheticHole) then
    if let some name ← withMainContext (libraryConstant? rule) then
      if let some claim := conclusion (← getConstVal name).type args.size then refuse [← getMainGoal] (← heads claim)
  usual stx

private def writtenHead? (term : Syntax) : TacticM (Option Name) := do
  let some name ← withMainContext (libraryConstant? (applied (if term.isOfKind ``Parser.Term.paren then term[1] else term)).1)
    | return none
  rigidHead? (.const name [])

/-- For `show`, of `Py.Sat …` or of `… → …`. -/
def byPattern (usual : Tactic) : Tactic := fun stx => do
  if (← isStrict) && (stx.getHeadInfo matches .synthetic ..) then
    if stx[1].isOfKind ``Parser.Term.arrow then
      refuse (← getGoals) (`forall, none)
    else if (← writtenHead? stx[1]) == `Py.Sat then
      refuse (← getGoals) (`Py.Sat, ← writtenHead? (applied stx[1]).2[0]!)
  usual stx

end Checker.Shortcuts
