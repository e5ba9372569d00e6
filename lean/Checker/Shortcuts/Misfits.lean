import Checker.Shortcuts.Inlining
/-!
`py_vc` tries one rule after another at each step, and Lean elaborates a rule in full before it sees that it does not fit.
Here `first` passes over a rule if it is about another constant than the goal is.
-/
namespace Checker.Shortcuts
open Lean Meta Elab Tactic

/-- The constant at the head, if unification with reducible constants alone cannot get rid of it. -/
private def rigidHead? (e : Expr) : MetaM (Option Name) := do
  if e.isForall then return `forall
  if let .fvar id := e then return guard (!(← id.isLetVar)) *> id.name
  let .const name _ := e.getAppFn | return none
  match ← getConstInfo name with
  | .inductInfo _ => return name
  | .ctorInfo info => return guard (!isStructure (← getEnv) info.induct) *> name
  | .defnInfo _ =>
    if [``LE.le, ``LT.lt, ``Membership.mem].contains name then return name
    return guard (!(← isReducible name <||> isMatcher name <||> isProjectionFn name)) *> name
  | _ => return none

/-- The head of a claim, and then of its premise, its sides, or the computation that `Py.Sat` is about; and then the
number of that, if it is a loop. -/
private abbrev Heads := List (Option Name)

private def heads (claim : Expr) (reduce : Expr → MetaM Expr := pure) : MetaM Heads := do
  let claim ← reduce claim
  let parts := match claim, claim.eq? with
    | .forallE _ premise .., _ => [premise]
    | _, some (_, left, right) => [left, right]
    | _, _ => if claim.isAppOfArity `Py.Sat 4 then [claim.getArg! 1] else []
  let label := parts.head?.bind (·.getAppArgs.find? (Expr.isAppOfArity · `Py.Loop.mk 3))
  let loop := label.bind (·.appFn!.appArg!.nat?)
  return (← rigidHead? claim) :: (← parts.mapM (reduce · >>= rigidHead?)) ++ [loop.map (.num .anonymous)]

/-- What is left of a theorem's type after so many explicit arguments. -/
private def conclusion : Expr → Nat → Option Expr
  | .forallE _ _ rest kind, given =>
    if !kind.isExplicit then conclusion rest given else if given == 0 then none else conclusion rest (given - 1)
  | type, given => guard (given == 0) *> type

private def applied (term : Syntax) : Syntax × Array Syntax :=
  if term.isOfKind ``Parser.Term.app then (term[0], term[1].getArgs) else (term, #[])

private def ofRule (term : Syntax) : OptionT MetaM Heads := do
  let (rule, args) := applied term
  guard (args.all (·.isOfKind ``Parser.Term.syntheticHole))
  let some claim := conclusion (← getConstVal (← OptionT.mk (libraryConstant? rule))).type args.size | failure
  heads claim

private partial def writtenHead? : Syntax → MetaM (Option Name)
  | `(($inner)) => writtenHead? inner
  | `($_ ∧ $_) => return ``And
  | term => do (← libraryConstant? (applied term).1).bindM fun name => rigidHead? (.const name [])

private def ofPattern : Syntax → MetaM Heads
  | `($premise:term → $_) => return [`forall, ← writtenHead? premise]
  | `($left = $right) => return [``Eq, ← writtenHead? left, ← writtenHead? right]
  | term => do
    let (head, computation) := (← writtenHead? term, (applied term).2.getD 0 .missing)
    let loop := match computation with
      | `(($_ ⟨$number:num, _⟩ $_*)) => some (Name.num .anonymous number.getNat)
      | _ => none
    if head == `Py.Sat then return [head, ← writtenHead? computation, loop] else return [head]

open Parser.Tactic in
/-- What a tactic's first step asks of the goal, if that step unfolds only what is reducible. -/
private partial def wanted (tactic : Syntax) (isStrict : Bool) : OptionT MetaM Heads :=
  match tactic.getKind with
  | ``tacticSeq | ``tacticSeq1Indented | `null => wanted tactic[0] isStrict
  | ``paren => wanted tactic[1] isStrict
  | ``Parser.Tactic.withReducible => wanted tactic[1] true
  | ``Parser.Tactic.refine | ``Parser.Tactic.exact => guard isStrict *> ofRule tactic[1]
  | ``Parser.Tactic.show => guard isStrict *> OptionT.lift (ofPattern tactic[1])
  | `Py.tacticPy_span_ => pure [`Py.Sat, `Py.forRange, tactic[1].isNatLit?.map (.num .anonymous)]
  | _ => failure

/-- The last alternative always stays, since its error is the one that is shown. -/
def first (usual : Tactic) : Tactic := fun stx => do
  let [goal] ← getGoals | usual stx
  if ← goal.isAssigned then return ← usual stx
  let differ (one other : Option Name) := one.isSome && other.isSome && one != other
  let alternatives := stx[1].getArgs
  let fitting ← goal.withContext do
    let (own, isStrict) := (← heads (← goal.getType) whnfR, (← getTransparency) == .reducible)
    alternatives.pop.filterM fun each =>
      return !(← (wanted each[1] isStrict).run).any fun rule => (rule.zipWith differ own).or
  usual (stx.setArg 1 (mkNullNode (fitting ++ alternatives.back?.toArray)))

end Checker.Shortcuts
