import Checker.Goals
import Checker.Load
import Checker.Shortcuts.Inlining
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

/-- A goal's proof, which stands without the state that it was found in. -/
structure Closing where
  goal : MVarId
  tactic : Syntax
  proof : Expr
  heartbeats : Nat

/-- The goals that a script left, as they were. -/
structure Alive where
  chunks : List Chunk
  claim : Syntax
  script : Syntax
  /-- Before the script, which may declare lemmas of its own. -/
  env : Environment
  root : Expr
  goals : List MVarId
  heartbeats : Nat
  core : Core.State
  «meta» : Meta.State
  term : Term.State
  closings : IO.Ref (Array Closing)

def Alive.enter (alive : Alive) : TermElabM Unit := do set alive.core; set alive.meta; set alive.term

/-- Leaves no trace but a `Closing`. -/
def Alive.closes (alive : Alive) (goal : MVarId) (tactic : Syntax) (heartbeats : Nat) : TermElabM Bool := do
  let (saved, start) := (← Term.saveState, ← IO.getNumHeartbeats)
  let attempt := withBudget heartbeats do
    let left ← runTactic goal tactic
    let proof ← instantiateMVars (.mvar goal)
    return guard (left.isEmpty && !(← MonadLog.hasErrors) && !proof.hasSorry) *> some proof
  let found ← tryCatchRuntimeEx attempt fun _ => pure none
  let heartbeats := (← IO.getNumHeartbeats) - start
  if let some proof := found.filter (!·.hasMVar) then
    if let some proof ← (Shortcuts.inlined alive.core.env.contains proof).run then
      alive.closings.modify (·.push { goal, tactic, proof, heartbeats })
  saved.restore (restoreInfo := true)
  return found.isSome

/-- The world of a request, and the goals of the last few scripts. -/
structure Bench where
  world : World
  chunks : List Chunk
  alive : IO.Ref (List Alive)

private def mostAlive := 12

/-- Runs the script, unless its goals are alive, and gives those to `use`. -/
private def withGoals (bench : Bench) (world : World) (task : Script) (use : Alive → TermElabM Unit) : JobM Unit := do
  let claim ← parse world.env Parser.termParser task.goal
  let script ← parse world.env Parser.Tactic.tacticSeq task.script
  enter .compile
  let search : TermElabM Unit := Term.withDeclName `_explored do
    let isKnown (each : Alive) := each.script.structEq script && each.claim.structEq claim && each.chunks == bench.chunks
    if let some known := (← bench.alive.get).find? isKnown then
      known.enter
      return ← withBudget 0 (use known)
    let (env, start) := (← getEnv, ← IO.getNumHeartbeats)
    let type ← Term.withoutErrToSorry (Term.elabTermAndSynthesize claim (some (.sort .zero)))
    let root ← Meta.mkFreshExprSyntheticOpaqueMVar type
    let goals ← runTactic root.mvarId! script
    if ← MonadLog.hasErrors then return
    if (← instantiateMVars root).hasSorry then throwError "the script leaves a `sorry`"
    let alive : Alive := {
      chunks := bench.chunks, claim, script, env, root, goals, heartbeats := (← IO.getNumHeartbeats) - start
      core := ← getThe Core.State, «meta» := ← getThe Meta.State, term := ← getThe Term.State, closings := ← IO.mkRef #[] }
    bench.alive.modify fun others => (alive :: others).take mostAlive
    -- The script's budget must not run out because of what follows it.
    withBudget 0 (use alive)
  let input := Parser.mkInputContext task.script "<input>"
  let (_, state) ← runCommand input (commandState world.env (debug.skipKernelTC.set (← read).options true))
    (withLogging (Command.liftTermElabM search))
  failOnErrors state.messages

def listGoals (bench : Bench) (task : GoalsTask) : JobM Unit := do
  enter .context
  let channel := (← read).channel
  withGoals bench (← bench.world.withAutomation) task.toScript fun alive => alive.goals.forM fun goal => do
    let text ← if task.printed then goalAsText goal else pure ""
    send channel "item" ((← goalAsData goal).setObjVal! "text" text)

/-- The solver's theory, with the name of each fact as its text. -/
def listFacts (world : World) : JobM Unit := do
  let (env, channel) := ((← world.withAutomation).env, (← read).channel)
  let facts := env.header.moduleData.zip env.header.moduleNames |>.filter ((`Automation.Facts).isPrefixOf ·.2)
    |>.flatMap (·.1.constants.filter (·.type.getForallBody.isAppOf `Py.On)) |>.qsort (·.name.lt ·.name)
  for fact in facts.filter ((`Py.Fact).isPrefixOf ·.name) do
    let (data, _) ← (theoremAsData fact.type).run'.toIO { fileName := "", fileMap := default } { env }
    send channel "item" (data.setObjVal! "text" fact.name.toString)

/-- Reports, for each goal, the first tactic that closes it. -/
def explore (bench : Bench) (task : ExploreTask) : JobM Unit := do
  enter .context
  let world ← bench.world.withAutomation
  let channel := (← read).channel
  let tactics ← task.tactics.mapM fun { text, heartbeats } =>
    (·, heartbeats) <$> parse world.env Parser.Tactic.tacticSeq text
  withGoals bench world task.toScript fun alive => do
    let mut lost : Array Nat := #[]
    for goal in alive.goals, index in [0:alive.goals.length] do
      let plan := task.plans[index]?.getD { tactics := .range tactics.size, group := index }
      let winner ← (if lost.contains plan.group then #[] else plan.tactics).findM? fun index => do
        let some (tactic, heartbeats) := tactics[index]? | throwError "there is no tactic {index}"
        alive.closes goal tactic heartbeats
      if winner.isNone then lost := lost.push plan.group
      send channel "item" (toJson winner)
      if task.stopAtFailure && winner.isNone then break

end Checker
