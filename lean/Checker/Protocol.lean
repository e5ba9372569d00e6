import Lean
/-!
The checker's side of the conversation. A request is one line of JSON on stdin. The answer is a
series of lines on a descriptor of its own: `stage`, `running` and `item` events, then one `done`.
The events let the supervisor say how far a process got when it has to be killed.
-/
namespace Checker
open Lean

inductive Stage | context | sanitize | compile | axioms
  deriving ToJson

inductive Reason | forbidden_token | compile_error | timeout | bad_axioms | wrong_statement
  deriving ToJson

structure Diagnostic where
  line : Nat
  column : Nat
  text : String
  deriving ToJson

structure Failure where
  stage : Stage
  reason : Reason
  message : String
  diagnostics : Array Diagnostic
  deriving ToJson

structure Chunk where
  text : String
  trusted : Bool
  heartbeats : Nat
  /-- Each proof by tactics becomes `sorry`, which no verdict accepts. -/
  assumed : Bool
  deriving FromJson, BEq

structure Job where
  options : Options
  channel : IO.FS.Handle
  stage : IO.Ref Stage

abbrev JobM := ReaderT Job (ExceptT Failure IO)

def send (channel : IO.FS.Handle) (event : String) (value : Json) : IO Unit := do
  channel.putStrLn (Json.mkObj [(event, value)]).compress
  channel.flush

def emit [ToJson α] (event : String) (value : α) : JobM Unit := do
  send (← read).channel event (toJson value)

/-- Whatever goes wrong from here on, death included, is put down to `stage`. -/
def enter (stage : Stage) : JobM Unit := do
  (← read).stage.set stage
  emit "stage" stage

def fail (reason : Reason) (message : String) (diagnostics : Array Diagnostic := #[]) : JobM α := do
  throw { stage := ← (← read).stage.get, reason, message, diagnostics : Failure }

def Diagnostic.render (d : Diagnostic) : String := s!"line {d.line}:{d.column}: {d.text}"

def failAt (reason : Reason) (diagnostics : Array Diagnostic) : JobM α :=
  fail reason ("\n".intercalate (diagnostics.toList.map (·.render))) diagnostics

def failOnErrors (log : MessageLog) : JobM Unit := do
  let errors := log.toArray.filter (·.severity == .error)
  if errors.isEmpty then return
  let diagnostics ← errors.mapM fun e => do
    return { line := e.pos.line, column := e.pos.column, text := ← e.data.toString : Diagnostic }
  let exhausted := errors.any (·.data.hasTag (· == `runtime.maxHeartbeats))
  failAt (if exhausted then .timeout else .compile_error) diagnostics

def runCore (env : Environment) (action : CoreM α) : JobM α := do
  let options := (← read).options
  let context : Core.Context :=
    { fileName := "<input>", fileMap := default, options, maxRecDepth := maxRecDepth.get options }
  return (← action.toIO context { env }).1

end Checker
