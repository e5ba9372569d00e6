import Checker.Shortcuts.Inlining
/-!
`py_replay` expands to a large term of plain data, which Lean elaborates node by node and then unfolds to compare with the
facts. Here the data is built directly, and so is what `Py.Replay.Means` makes of it.
-/
namespace Checker.Shortcuts
open Lean Meta Elab Tactic

private partial def datum : Syntax → OptionT MetaM Expr
  | `(nat_lit $n) => return mkRawNatLit n.getNat
  | `($f $args*) => return mkAppN (← datum f) (← args.mapM (datum ·))
  | name => return mkConst (← OptionT.mk (libraryConstant? name))

/-- A `Lean.RArray` of `type`, and its items by their indexes. A hole becomes a metavariable. -/
private partial def tree (type : Expr) (first : Nat := 0) : Syntax → OptionT MetaM (Expr × Std.HashMap Nat Expr)
  | `($_ $_ $pivot $left $right) => do
    let pivot ← datum pivot
    let ((left, early), (right, late)) := (← tree type first left, ← tree type (pivot.rawNatLit?.getD 0) right)
    return (mkApp4 (mkConst ``RArray.branch [0]) type pivot left right, early.union late)
  | `($_ $_ $item) => do
    let item ← match item with
      | `(_) => mkFreshExprMVar type
      | `($_:num) => pure (mkIntLit 0)
      | _ => datum item
    return (mkApp2 (mkConst ``RArray.leaf [0]) type item, {(first, item)})
  | _ => failure

/-- `tree` files the first item under 0, though claims are indexed by atom and need not start there. -/
private def lookup (items : Std.HashMap Nat Expr) (index : Expr) : Option Expr := do
  items[← index.rawNatLit?]? <|> items[0]?

private def form (e : Expr) : String × List Expr := (e.getAppFn.constName.getString!, e.getAppArgs.toList)

private partial def value (numbers : Std.HashMap Nat Expr) (e : Expr) : Option Expr :=
  let value := value numbers
  match form e with
  | ("natCast", [n]) => mkIntLit <$> n.rawNatLit?.map Int.ofNat
  | ("var", [i]) => lookup numbers i
  | ("neg", [a]) => mkIntNeg <$> value a
  | ("add", [a, b]) => mkIntAdd <$> value a <*> value b
  | ("sub", [a, b]) => mkIntSub <$> value a <*> value b
  | ("mul", [a, b]) => mkIntMul <$> value a <*> value b
  | ("pow", [a, n]) => mkIntPowNat <$> value a <*> n.rawNatLit?.map mkNatLit
  | _ => none

private partial def means (numbers claims atoms : Std.HashMap Nat Expr) (e : Expr) : Option Expr :=
  let (means, value) := (means numbers claims atoms, value numbers)
  match form e with
  | ("atom", [i]) => do
    match form (← lookup atoms i) with
    | ("le", [a, b]) => mkIntLE <$> value a <*> value b
    | ("lt", [a, b]) => mkIntLT <$> value a <*> value b
    | ("eq", [a, b]) => mkIntEq <$> value a <*> value b
    | _ => lookup claims i
  | ("true", []) => mkConst ``True
  | ("false", []) => mkConst ``False
  | ("not", [p]) => mkNot <$> means p
  | ("and", [p, q]) => mkAnd <$> means p <*> means q
  | ("or", [p, q]) => mkOr <$> means p <*> means q
  | ("implies", [p, q]) => (Expr.forallE `x · · .default) <$> means p <*> means q
  | ("iff", [p, q]) => mkIff <$> means p <*> means q
  | _ => none

private def replayed (term : Syntax) : OptionT TacticM Unit := do
  let `($_ fun $_ => $rule $numbers $claims $atoms $formulas $steps ?_ $_ $facts*) := term | failure
  guard ((← libraryConstant? rule) == `Py.Replay.refuted)
  let data (type : Expr) (stx : Syntax) : OptionT TacticM _ := OptionT.mk (tree type 0 stx).run
  let (numbers, claims) := (← data Int.mkType numbers, ← data (.sort 0) claims)
  let (atoms, formulas) := (← data (mkConst `Py.Replay.Atom) atoms, ← data (mkConst `Py.Replay.Formula) formulas)
  let refuted := mkAppN (mkConst `Py.Replay.refuted) #[numbers.1, claims.1, atoms.1, formulas.1, ← OptionT.mk (datum steps).run]
  let goal ← getMainGoal
  let target ← goal.getType
  let computed ← mkFreshExprSyntheticOpaqueMVar (← inferType refuted).bindingDomain!
  let contradiction ← OptionT.mk <| withLocalDeclD `denial (mkNot target) fun denial => OptionT.run do
    let given := #[denial] ++ (← facts.mapM fun fact => (elabTerm fact none : TacticM Expr))
    for fact in given, index in [0:given.size] do
      let some meaning := formulas.2[index]? >>= means numbers.2 claims.2 atoms.2 | failure
      guard (← isDefEq meaning (← inferType fact))
    mkLambdaFVars #[denial] (← instantiateMVars (mkAppN (.app refuted computed) given))
  guard ((← getMVars contradiction).all (· == computed.mvarId!))
  goal.assign (mkApp2 (mkConst ``Classical.byContradiction) target contradiction)
  replaceMainGoal [computed.mvarId!]

/-- For `refine`. Whatever goes wrong is left for Lean to find again and report. -/
def replay (usual : Tactic) : Tactic := fun stx => do
  let saved ← saveState
  if (← try withMainContext (withoutRecover (replayed stx[1]).run) catch _ => pure none).isNone then
    saved.restore
    usual stx

end Checker.Shortcuts
