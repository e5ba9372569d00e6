import Checker.Load
/-! Tries tactics on goals, for proof search. It gives no verdict: what it finds is checked like any other text. -/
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

structure ExploreTask where
  goal : String
  script : String
  tactics : Array Attempt
  plans : Array Plan
  stopAtFailure : Bool
  deriving FromJson

structure GoalReport where
  tag : String
  text : String
  winner : Option Nat
  deriving ToJson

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

private def report (goal : MVarId) (tactics : Array (Syntax × Nat)) (order : Array Nat) : TermElabM GoalReport := do
  let tag := (← goal.getTag).eraseMacroScopes
  let tag := if tag.isAnonymous then "" else tag.toString
  for index in order do
    let some (tactic, heartbeats) := tactics[index]? | throwError "there is no tactic {index}"
    if ← closes goal tactic heartbeats then return { tag, text := "", winner := index }
  return { tag, text := toString (← Meta.ppGoal goal), winner := none }

def explore (world : World) (task : ExploreTask) : JobM Unit := do
  enter .context
  let world ← world.withAutomation
  let job ← read
  let statement ← parse world.env Parser.termParser task.goal
  let script ← parse world.env Parser.Tactic.tacticSeq task.script
  let tactics ← task.tactics.mapM fun { text, heartbeats } =>
    (·, heartbeats) <$> parse world.env Parser.Tactic.tacticSeq text
  enter .compile
  let search : TermElabM Unit := Term.withDeclName `_explored do
    let type ← Term.withoutErrToSorry (Term.elabTermAndSynthesize statement (some (.sort .zero)))
    let root ← Meta.mkFreshExprSyntheticOpaqueMVar type
    let goals ← runTactic root.mvarId! script
    if ← MonadLog.hasErrors then return
    if (← instantiateMVars root).hasSorry then throwError "the script leaves a `sorry`"
    -- The script's budget must not run out because of the attempts.
    withBudget 0 do
      let mut lost : Array Nat := #[]
      for goal in goals, index in [0:goals.length] do
        let plan := task.plans[index]?.getD { tactics := .range tactics.size, group := index }
        let result ← report goal tactics (if lost.contains plan.group then #[] else plan.tactics)
        if result.winner.isNone then lost := lost.push plan.group
        send job.channel "item" (toJson result)
        if task.stopAtFailure && result.winner.isNone then break
  let input := Parser.mkInputContext task.script "<input>"
  let (_, state) ← runCommand input (commandState world.env (debug.skipKernelTC.set job.options true))
    (withLogging (Command.liftTermElabM search))
  failOnErrors state.messages

end Checker
