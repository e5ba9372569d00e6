import Lean
/-!
A goal as data, for the proof search. A term is an integer, the name of a variable, or a list of a head, a type and
arguments. Those that Lean infers, such as types and instances, are left out. A type is a position in the goal's `types`,
or null for a proposition and for a type.

| Lean | Head | Arguments |
|---|---|---|
| `f a b`, for a constant `f` | Its full name | `a`, `b` |
| The same, for any other `f` | `apply` | `f`, `a`, `b` |
| `∀ x : t, p`, `∃ x : t, p`, `fun x : t => p` | `∀`, `∃`, `fun` | `x`, `t`, `p` |
| `p → q` | `→` | `p`, `q` |
| `[a, b]` | `list` | `a`, `b` |
| `match a, b with …` | `match` | `a`, `b`, and a function for each case |
| A literal that is no `Int` | `number` | Its value |
| `"text"` | `string` | `text` |
| A part that is too deep, or comes too late in a huge term | `…` | |
-/
namespace Checker
open Lean Meta

private def maxDepth := 100
private def maxNodes := 20000

private structure Writing where
  nodes := 0
  /-- The terms that are some member of an enum, or some record, and have no bound variable. -/
  enums : Array Json := #[]
  records : Array Json := #[]
  seen : ExprSet := {}
  types : Array Json := #[]
  positions : ExprMap Nat := {}

private abbrev WriteM := ReaderT LocalContext (StateRefT Writing MetaM)

/-- Python limits the digits of a decimal. -/
private def number (n : Int) : Json :=
  if n.natAbs < 2 ^ 64 then toJson n
  else Json.mkObj [("sign", toJson n.sign), ("hex", String.ofList (Nat.toDigits 16 n.natAbs))]

/-- Notes `e` if its type is one of the user's: not `Bool`, nor another that is imported. -/
private def unknown (e : Expr) (json : Json) : WriteM Json := do
  let context ← read
  if e.hasAnyFVar (!context.contains ·) || (← get).seen.contains e then return json
  modify fun state => { state with seen := state.seen.insert e }
  let .const type _ ← instantiateMVars (← inferType e) | return json
  if ((← getEnv).getModuleIdxFor? type).isSome then return json
  if isStructure (← getEnv) type then modify fun state => { state with records := state.records.push json }
  else if ← isEnumType type then modify fun state => { state with enums := state.enums.push json }
  return json

/-- Lean splits a long literal into parts, with `let`. -/
private partial def items? (e : Expr) (found : Array Expr := #[]) : Option (Array Expr) :=
  match e.consumeMData with
  | .letE _ _ value body _ => items? (body.instantiate1 value) found
  | mkApp3 (.const ``List.cons _) _ item rest => items? rest (found.push item)
  | other => guard (other.isAppOf ``List.nil) *> some found

private partial def write (depth : Nat) (e : Expr) : WriteM Json := do
  let e := e.consumeMData.headBeta
  let type ← instantiateMVars (← inferType e)
  let node (head : String) (arguments : Array Json := #[]) : WriteM Json := do
    if type.isSort then return .arr (#[toJson head, .null] ++ arguments)
    unless (← get).positions.contains type do
      let nodes := (← get).nodes
      modify ({ · with nodes := 0 })
      let written ← write 0 type
      modify fun state => { state with nodes, positions := state.positions.insert type state.types.size, types := state.types.push written }
    return .arr (#[toJson head, toJson (← get).positions[type]!] ++ arguments)
  if let some n := e.int? <|> (Int.ofNat <$> e.rawNatLit?) then
    return ← if type.isConstOf ``Int then pure (number n) else node "number" #[number n]
  if maxDepth < depth || maxNodes < (← get).nodes then return ← node "…"
  modify fun state => { state with nodes := state.nodes + 1 }
  let inner := write (depth + 1)
  let binder (head : String) (name : Name) (type body : Expr) : WriteM Json := do
    withLocalDeclD ((← getLCtx).getUnusedName name) type fun x => do
      node head #[← inner x, ← inner type, ← inner (body.instantiate1 x)]
  if let some items := items? e then return ← node "list" (← items.mapM inner)
  if let mkApp2 (.const ``Exists _) _ (.lam name type body _) := e then return ← binder "∃" name type body
  match e with
  | .fvar id => unknown e (toString (← id.getUserName))
  | .lit (.strVal text) => node "string" #[text]
  | .lam name type body _ => binder "fun" name type body
  | .forallE name type body _ =>
    if body.hasLooseBVars then binder "∀" name type body else node "→" #[← inner type, ← inner body]
  | .letE _ _ value body _ => write depth (body.instantiate1 value)
  | .proj type index value =>
    let field := (getStructureInfo? (← getEnv) type).bind (·.getProjFn? index)
    unknown e (← node (field.elim "…" toString) #[← inner value])
  | .app .. | .const .. =>
    if let some matcher ← matchMatcherApp? e then
      return ← node "match" (← (matcher.discrs ++ matcher.alts).mapM inner)
    let (function, arguments) := (e.getAppFn, e.getAppArgs)
    let parameters := (← getFunInfoNArgs function arguments.size).paramInfo
    let given ← (arguments.zipIdx.filter fun (_, index) => parameters[index]?.all (·.isExplicit)).mapM (inner ·.1)
    let .const name _ := function | node "apply" (#[← inner function] ++ given)
    let json ← node name.toString given
    if name == ``ite || (← isConstructorApp e) then return json else unknown e json
  | .sort level => node (if level.isZero then "Prop" else "Type")
  | _ => node "…"

/-- Its variables and hypotheses have the names that Lean prints: one that a tactic cannot use has a `✝`. -/
def goalAsData (goal : MVarId) : MetaM Json := goal.withContext do
  let context := (← getLCtx).sanitizeNames.run' { options := ← getOptions }
  let whole (e : Expr) : WriteM Json := do
    modify ({ · with nodes := 0 })
    write 0 (← instantiateMVars e)
  let describe : WriteM Json := do
    let target ← whole (← goal.getType)
    let hypotheses ← (context.decls.toArray.reduceOption.filter (!·.isImplementationDetail)).mapM fun declaration =>
      return Json.arr #[toString declaration.userName, ← whole declaration.type, ← isProp declaration.type]
    let { enums, records, types, .. } ← get
    return json% { hypotheses: $hypotheses, target: $target, enums: $enums, records: $records, types: $types }
  withLCtx' context ((describe.run context).run' {})

/-- A theorem, as the goal that is left once its variables are introduced. Those that Lean infers have a `✝`. -/
def theoremAsData (type : Expr) : MetaM Json := do
  let mut goal := (← mkFreshExprSyntheticOpaqueMVar type).mvarId!
  while (← goal.getType).isForall do
    goal := (← if (← goal.getType).bindingInfo!.isExplicit then goal.intro1P else goal.intro1).2
  goalAsData goal

/-- For a reader, and so without the hypotheses that only label the goal. -/
def goalAsText (goal : MVarId) : MetaM String := goal.withContext do
  let mut context ← getLCtx
  for declaration in context do
    if [`Py.Proving, `Py.Index, `Py.Raising, ``True].any (← instantiateMVars declaration.type).consumeMData.isAppOf then
      context := context.setKind declaration.fvarId .implDetail
  let shown ← withLCtx' context (mkFreshExprSyntheticOpaqueMVar (← goal.getType))
  toString <$> ppGoal shown.mvarId!

end Checker
