import Checker.Library
import Checker.Names
import Checker.Protocol
import Checker.Terms
/-! Turns chunks of text into an environment whose every declaration the kernel has checked afresh. -/
namespace Checker
open Lean Elab

structure World where
  library : Library
  /-- Whether `env` has the whole library in scope, or the semantics alone. -/
  automated := false
  /-- What elaboration made. Good for elaborating more and for running code, never for a verdict. -/
  env : Environment
  /-- The same declarations, added by the kernel alone. -/
  replayed : Environment
  trusted : NameSet := {}
  untrusted : NameSet := {}
  claims : Array Claim := #[]

def World.empty (library : Library) : World := { library, env := library.semantics, replayed := library.whole }

def World.withAutomation (world : World) : IO World := do
  if world.automated then return world
  return { world with automated := true, env := ← world.library.withAutomation world.env }

/-- Nothing here reads the information that editors use. -/
def commandState (env : Environment) (options : Options) : Command.State :=
  { Command.mkState env {} options with infoState := { enabled := false } }

def runCommand (input : Parser.InputContext) (state : Command.State) (action : Command.CommandElabM α)
    (position : String.Pos.Raw := 0) : JobM (α × Command.State) := do
  let context : Command.Context :=
    { cmdPos := position, fileName := input.fileName, fileMap := input.fileMap, snap? := none, cancelTk? := none }
  match ← (action.run context |>.run state).toBaseIO with
  | .ok result => return result
  | .error e => fail (if e.isMaxHeartbeat then .timeout else .compile_error) (← e.toMessageData.toString)

private def elaborate (input : Parser.InputContext) (state : Command.State) (command : Syntax) :
    JobM Command.State :=
  (·.2) <$> runCommand input state (Command.elabCommandTopLevel command) (command.getPos?.getD 0)

/-- Parses one command at a time, in the state that `step` made of the one before. -/
private def forEachCommand (input : Parser.InputContext) (start : Command.State)
    (step : Command.State → Syntax → JobM Command.State) (position : Parser.ModuleParserState := {}) :
    JobM Command.State := do
  let mut state := start
  let mut position := position
  repeat
    let { opts, currNamespace, openDecls, .. } := state.scopes.head!
    let (command, next, log) :=
      Parser.parseCommand input { env := state.env, options := opts, currNamespace, openDecls } position {}
    failOnErrors log
    if command.isOfKind ``Parser.Command.eoi then break
    state ← step state command
    position := next
  return state

open Parser.Command in
/-- Parses all of the text. Only scope commands are run, since they decide what parses. -/
def parsed (input : Parser.InputContext) (start : Command.State) (sanitizing : Bool)
    (position : Parser.ModuleParserState := {}) : JobM (Array Syntax) := do
  let commands ← IO.mkRef #[]
  discard <| forEachCommand input start (position := position) fun state command => do
    if let .error (culprit, what) := if sanitizing then sanitize command else pure () then
      let { line, column } := input.fileMap.toPosition (culprit.getPos?.getD 0)
      failAt .forbidden_token #[{ line, column, text := s!"{what} is not allowed" }]
    commands.modify (·.push command)
    if [``«open», ``«namespace», ``«section», ``«end»].contains command.getKind then
      elaborate input state command
    else
      return state
  commands.get

/-- Given the text before a command, it may declare what the command would, and says whether it did. -/
abbrev Resume := String → Syntax → Command.CommandElabM Bool

private def Resume.never : Resume := fun _ _ => pure false

/-- It does nothing that ends with its chunk, as `open` or a local attribute does. -/
private def isLasting (command : Syntax) : Bool :=
  [``Parser.Command.declaration, ``Parser.Command.attribute, ``Parser.Command.grindPattern].contains command.getKind &&
    (command.find? fun each => each.isOfKind ``Parser.Term.local || each.isOfKind ``Parser.Term.scoped).isNone

private def runUntrusted (input : Parser.InputContext) (start : Command.State) (resume : Resume) :
    JobM (Command.State × Array Claim) := do
  enter .sanitize
  let commands ← parsed input start (sanitizing := true)
  enter .compile
  let resume : Resume := if commands.all isLasting then resume else Resume.never
  commands.foldlM (init := (start, #[])) fun (state, claims) command => do
    let names := declaredNames state.scopes.head! command
    let before := String.Pos.Raw.extract input.fileMap.source 0 (command.getPos?.getD 0)
    let (isDone, state) ← runCommand input state (resume before command)
    let state ← if isDone then pure state else elaborate input state command
    failOnErrors state.messages
    return (state, claims ++ names.map (Claim.of start.env))

private def runTrusted (input : Parser.InputContext) (start : Command.State) (claims : Array Claim) :
    JobM Command.State :=
  forEachCommand input start fun state command => do
    if let some name := captor? claims state.env state.scopes.head! command then
      enter .sanitize
      fail .forbidden_token s!"declaring `{name}` is not allowed here: `{name.getRoot}` has another meaning"
    let state ← elaborate input state command
    failOnErrors state.messages
    return state

private def addedConstants (before after : Environment) : Std.HashMap Name ConstantInfo :=
  let known := before.toKernelEnv
  after.toKernelEnv.constants.foldStage2 (s := {}) fun (added : Std.HashMap Name ConstantInfo) name info =>
    if (known.find? name).isSome then added else added.insert name info

def World.extend (world : World) (chunk : Chunk) (isProof : Bool) (resume : Resume) : JobM World := do
  enter .context
  let world ← if isProof then world.withAutomation else pure world
  let input := Parser.mkInputContext chunk.text "<input>"
  let options := maxHeartbeats.set (← read).options chunk.heartbeats
  -- The replay checks every declaration, so elaboration need not, unless a tactic asks the kernel for its answer.
  -- A proof that stands as a term has no other tactic to fall back on.
  let options := debug.skipKernelTC.set options !((chunk.text.replace "(by decide +kernel)" "").contains "kernel")
  let options := Term.debug.byAsSorry.set options chunk.assumed
  -- `open` and `local` leave their mark in the environment itself, until their scope is popped.
  let (_, start) ← runCommand input (commandState world.env options) pushScope
  let (state, claims) ←
    if chunk.trusted then (·, #[]) <$> runTrusted input start world.claims else runUntrusted input start resume
  let (_, { env, .. }) ← runCommand input state (state.scopes.forM fun _ => popScope)
  let added := addedConstants world.env env
  unless isProof do
    for (name, info) in added do
      if let some used := world.library.automationUsed? info then
        fail .compile_error s!"`{name}` uses `{used}`, which is not part of the semantics: only a proof may use it"
  let replayed ← match ← (world.replayed.replay added).toBaseIO with
    | .ok replayed => pure replayed
    | .error e => fail .compile_error s!"the kernel refused it, {e}"
  let record (names : NameSet) := added.fold (fun names name _ => names.insert name) names
  let world := { world with env, replayed, claims := world.claims ++ claims }
  return if chunk.trusted then { world with trusted := record world.trusted }
    else { world with untrusted := record world.untrusted }

/-- The search does not ask the kernel, so a tactic that it took may give way to another when the text is run. -/
private def World.resumed (world : World) (chunk : Chunk) (resume : Resume) : JobM World := do
  let wasUsed ← IO.mkRef false
  let noting : Resume := fun before command => do
    let isDone ← resume before command
    wasUsed.modify (· || isDone)
    return isDone
  let attempt : JobM World := do
    let extended ← world.extend chunk true noting
    emit "item" (Json.mkObj [("resumed", ← wasUsed.get)])
    return extended
  tryCatchThe Failure attempt fun failure => do
    if ← wasUsed.get then world.extend chunk true Resume.never else throw failure

/-- In place of elaborating an untrusted chunk, has the kernel add the declarations that it once gave. -/
def World.restore (world : World) (chunk : Chunk) (terms : String) : JobM World := do
  enter .sanitize
  let start := commandState (← world.withAutomation).env (← read).options
  discard <| parsed (Parser.mkInputContext chunk.text "<input>") start (sanitizing := true)
  enter .compile
  let some declarations := Terms.read terms | fail .compile_error "the kept terms cannot be read"
  let .ok kernel := declarations.foldlM (Kernel.Environment.addDecl · {} ·) world.replayed.toKernelEnv
    | fail .compile_error "the kernel refused the kept terms"
  return { world with replayed := .ofKernelEnv kernel }

/-- Worlds by the chunks that made them, and whether each was a proof. The last used comes first. -/
abbrev Cache := IO.Ref (List (List (Chunk × Bool) × World))

private def cacheSize := 16

/-- The chunks up to the last trusted one, which say what is to be proved. Those after them are proofs. -/
def problem (chunks : List Chunk) : List Chunk := (chunks.reverse.dropWhile (!·.trusted)).reverse

/-- `resume` is for a proof in the last chunk. -/
def load (library : Library) (cache : Cache) (chunks : List Chunk) (resume : Option Resume := none) : JobM World := do
  let mut world := World.empty library
  let mut key := []
  for (chunk, index) in chunks.zipIdx do
    let isProof : Bool := (problem chunks).length ≤ index
    key := (chunk, isProof) :: key
    world ← match (← cache.get).lookup key with
      | some known => pure known
      | none => match resume.filter fun _ => isProof && index + 1 == chunks.length with
        | some resume => world.resumed chunk resume
        | none => world.extend chunk isProof Resume.never
    cache.modify fun entries => ((key, world) :: entries.filter (·.1 != key)).take cacheSize
  return world

end Checker
