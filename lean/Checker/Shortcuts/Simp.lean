import Checker.Shortcuts.Inlining
/-!
Lean reads each lemma in the list of a `simp` anew at every call, and declares a variant of it in every proof. Our tactics
name dozens, so that takes longer than the rewriting does. Here a lemma of the library is read once for each process.
-/
namespace Checker.Shortcuts
open Lean Meta Elab Tactic

/-- The lemma, whether it has no `↓`, and whether it has no `←`. -/
private abbrev Key := Name × Bool × Bool

abbrev Lemmas := IO.Ref (Std.HashMap Key ElabSimpArgResult)

private def keyOf (arg : Syntax) : TacticM (Option Key) := do
  unless arg.isOfKind ``Parser.Tactic.simpLemma do return none
  let some name ← libraryConstant? arg[2] | return none
  return (name, arg[0].isNone || arg[0][0].isOfKind ``Parser.Tactic.simpPost, arg[1].isNone)

/-- The same entry, for any environment that has the library. -/
private def portable : SimpEntry → OptionT MetaM SimpEntry
  | .thm entry => do
    let .const name _ := entry.proof | failure
    if (← getEnv).isImportedConst name then return .thm entry
    let info ← getConstVal name
    let proof ← inlined (← getEnv).isImportedConst (.const name (info.levelParams.map .param))
    return .thm { entry with proof, levelParams := info.levelParams.toArray }
  | entry => return entry

private def listed (args : Array Syntax) : Syntax := mkNullNode #[mkAtom "[", (mkAtom ",").mkSep args, mkAtom "]"]

private def recall (lemmas : Lemmas) (ctx : Simp.Context) (arg : Syntax) :
    TacticM (Option ElabSimpArgResult) := do
  let some key ← keyOf arg | return none
  if let some known := (← lemmas.get)[key]? then return known
  let heartbeats ← IO.getNumHeartbeats
  let found ← withoutModifyingEnv <| OptionT.run do
    match (← elabSimpArgs (listed #[arg]) ctx #[{}] (eraseLocal := false) .simp).simpArgs with
    | #[(_, .addEntries entries)] => .addEntries <$> OptionT.mk (entries.mapM portable).run
    | #[(_, other@(.addSimproc ..))] => pure other
    | _ => failure
  if let some found := found then lemmas.modify (·.insert key found)
  -- A budget must not depend on what the process has done before.
  IO.setNumHeartbeats heartbeats
  return found

/-- As `mkSimpContext`. Lean reads the arguments that cannot be kept, each run of them in its turn, since order matters. -/
private def context (lemmas : Lemmas) (stx : Syntax) : TacticM MkSimpContextResult := do
  let start ← mkSimpContext (stx.setArg simpParamsPos mkNullNode) (eraseLocal := false)
  let read (so : ElabSimpArgsResult) (args : Array Syntax) :=
    if args.isEmpty then pure so else elabSimpArgs (listed args) so.ctx so.simprocs (eraseLocal := false) .simp
  let mut (so, waiting) := (ElabSimpArgsResult.mk start.ctx start.simprocs #[], #[])
  for arg in stx[simpParamsPos][1].getSepArgs do
    let some known ← recall lemmas start.ctx arg | waiting := waiting.push arg; continue
    (so, waiting) := (← read so waiting, #[])
    match known with
    | .addEntries entries =>
      let added := fun (all : SimpTheorems) => entries.foldl (fun all each => (all.uneraseSimpEntry each).addSimpEntry each) all
      so := { so with ctx := so.ctx.setSimpTheorems (so.ctx.simpTheorems.modify 0 added) }
    | .addSimproc name post => so := { so with simprocs := ← so.simprocs.add name post }
    | _ => unreachable!
  return { ← read so waiting with dischargeWrapper := start.dischargeWrapper }

private def isOurs (stx : Syntax) : TacticM Bool := do
  let args := stx[simpParamsPos][1].getSepArgs
  return !args.any (·.isOfKind ``Parser.Tactic.simpStar) && (← args.anyM fun arg => (·.isSome) <$> keyOf arg)

def simp (lemmas : Lemmas) (usual : Tactic) : Tactic := fun stx => withMainContext do
  unless ← isOurs stx do return ← usual stx
  let { ctx, simprocs, dischargeWrapper, .. } ← context lemmas stx
  discard <| dischargeWrapper.with (simpLocation ctx simprocs · (expandOptLocation stx[5]))

end Checker.Shortcuts
