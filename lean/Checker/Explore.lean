import Checker.Goals
import Checker.Load
/-! Lists goals and tries tactics on them, for proof search. It gives no verdict: what it finds is checked again. -/
namespace Checker
open Lean Elab

structure Attempt where
  text : String
  heartbeats : Nat
  deriving FromJson

/-- The tactics to try on one goal, by index. Once a goal has resisted, the rest of its group are not tried. -/
structure Plan where
  tactics : Array Nat
  group : Nat
  deriving FromJson

structure Script where
  goal : String
  script : String
  deriving FromJson

structure GoalsTask extends Script where
  printed : Bool
  deriving FromJson

structure ExploreTask extends Script where
  tactics : Array Attempt
  plans : Array Plan
  stopAtFailure : Bool
  deriving FromJson

private def parse (env : Environment) (parser : Parser.Parser) (text : String) : JobM Syntax := do
  let input := Parser.mkInputContext text "<input>"
  let state := (Parser.andthenFn Parser.whitespace parser.fn).run input { env, options := {} }
    (Parser.getTokenTable env) (Parser.mkParserState input.inputString)
  let state := if state.hasError || input.atEnd state.pos then state else state.mkError "end of input"
  unless state.allErrors.isEmpty do fail .compile_error s!"{state.toErrorMsg input}\nin: {text}"
  return state.stxStack.back

private def withBudget (heartbeats : Nat) (action : TermElabM α) : TermElabM α :=
  withTheReader Core.Context ({ · with maxHeartbeats := heartbeats * 1000 }) (withCurrHeartbeats action)

private def runTactic (goal : MVarId) (tactic : Syntax) : TermElabM (List MVarId) :=
  Term.withoutErrToSorry <| Term.withSynthesize <| Tactic.run goal <| Tactic.withoutRecover <| Tactic.evalTactic tactic

/-- Leaves no trace unless the tactic closes the goal. -/
private def closes (goal : MVarId) (tactic : Syntax) (heartbeats : Nat) : TermElabM Bool := do
  let saved ← Term.saveState
  let attempt := withBudget heartbeats do
    let left ← runTactic goal tactic
    return left.isEmpty && !(← MonadLog.hasErrors) && !(← instantiateMVars (.mvar goal)).hasSorry
  let closed ← tryCatchRuntimeEx attempt fun _ => pure false
  unless closed do saved.restore (restoreInfo := true)
  return closed

/-- Runs the script, and gives `use` the goals that it leaves. -/
private def withGoals (world : World) (task : Script) (use : List MVarId → TermElabM Unit) : JobM Unit := do
  let statement ← parse world.env Parser.termParser task.goal
  let script ← parse world.env Parser.Tactic.tacticSeq task.script
  enter .compile
  let search : TermElabM Unit := Term.withDeclName `_explored do
    let type ← Term.withoutErrToSorry (Term.elabTermAndSynthesize statement (some (.sort .zero)))
    let root ← Meta.mkFreshExprSyntheticOpaqueMVar type
    let goals ← runTactic root.mvarId! script
    if ← MonadLog.hasErrors then return
    if (← instantiateMVars root).hasSorry then throwError "the script leaves a `sorry`"
    -- The script's budget must not run out because of what follows it.
    withBudget 0 (use goals)
  let input := Parser.mkInputContext task.script "<input>"
  let (_, state) ← runCommand input (commandState world.env (debug.skipKernelTC.set (← read).options true))
    (withLogging (Command.liftTermElabM search))
  failOnErrors state.messages

def listGoals (world : World) (task : GoalsTask) : JobM Unit := do
  enter .context
  let channel := (← read).channel
  withGoals (← world.withAutomation) task.toScript fun goals => goals.forM fun goal => do
    let text ← if task.printed then goalAsText goal else pure ""
    send channel "item" ((← goalAsData goal).setObjVal! "text" text)

/-- Reports, for each goal, the first tactic that closes it. -/
def explore (world : World) (task : ExploreTask) : JobM Unit := do
  enter .context
  let world ← world.withAutomation
  let channel := (← read).channel
  let tactics ← task.tactics.mapM fun { text, heartbeats } =>
    (·, heartbeats) <$> parse world.env Parser.Tactic.tacticSeq text
  withGoals world task.toScript fun goals => do
    let mut lost : Array Nat := #[]
    for goal in goals, index in [0:goals.length] do
      let plan := task.plans[index]?.getD { tactics := .range tactics.size, group := index }
      let winner ← (if lost.contains plan.group then #[] else plan.tactics).findM? fun index => do
        let some (tactic, heartbeats) := tactics[index]? | throwError "there is no tactic {index}"
        closes goal tactic heartbeats
      if winner.isNone then lost := lost.push plan.group
      send channel "item" (toJson winner)
      if task.stopAtFailure && winner.isNone then break

end Checker
