import Checker.Evaluate
import Checker.Explore
import Checker.Outline
import Checker.Shortcuts
import Checker.Shortcuts.Resuming
/-! The long-lived checker. Its supervisor enforces time and memory, by killing it. -/
open Lean Checker

structure Request where
  kind : String
  task : Json
  chunks : List Chunk
  options : Json
  deriving FromJson

def readOptions (json : Json) : Except String Options := do
  -- Errors must arrive with their command.
  let start := Elab.async.set {} false
  (← json.getObj?).foldlM (init := start) fun options name value =>
    match value with
    | .bool flag => pure (options.set name.toName flag)
    | _ => options.set name.toName <$> value.getNat?

unsafe def serve (library : Library) (cache : Cache) (alive : IO.Ref (List Alive)) (request : Request) : JobM Unit := do
  let task {α} [FromJson α] : IO α := IO.ofExcept (fromJson? request.task)
  let bench : JobM Bench := return { world := ← load library cache request.chunks, chunks := request.chunks, alive }
  match request.kind with
  | "check" => check (fun chunks => load library cache chunks (Shortcuts.resume alive chunks)) request.chunks (← task)
  | "evaluate" => evaluate (load library cache) request.chunks (← task)
  | "goals" => listGoals (← bench) (← task)
  | "facts" => listFacts (← load library cache [])
  | "outline" => request.chunks.getLast?.forM (outline (← load library cache request.chunks.dropLast))
  | "explore" => explore (← bench) (← task)
  | kind => throwThe IO.Error (.userError s!"unknown request `{kind}`")

unsafe def answer (serve : Request → JobM Unit) (channel : IO.FS.Handle) (line : String) : IO (Option Failure) := do
  let stage ← IO.mkRef Stage.context
  try
    let request : Request ← IO.ofExcept (Json.parse line >>= fromJson?)
    let options ← IO.ofExcept (readOptions request.options)
    match ← (serve request).run { options, channel, stage } |>.run with
    | .ok () => return none
    | .error failure => return failure
  catch e =>
    return some { stage := ← stage.get, reason := .compile_error, message := toString e, diagnostics := #[] }

/-- Stdin closes when the supervisor dies, however it dies. This thread sees that even while the other is busy. -/
def listen (requests : Std.Channel.Sync String) : IO Unit := do
  let stdin ← IO.getStdin
  try
    repeat
      let line ← stdin.getLine
      if line.isEmpty then break
      requests.send line
  finally
    (IO.Process.forceExit 0 : IO Unit)

unsafe def run (args : List String) : IO Unit := do
  let [sysroot, folder, replies] := args | throw (.userError "usage: checker SYSROOT LIBRARY REPLIES")
  let requests ← Std.Channel.Sync.new
  discard <| IO.asTask (listen requests) .dedicated
  let channel ← IO.FS.Handle.mk replies .write
  initSearchPath sysroot [folder]
  enableInitializersExecution
  Shortcuts.install
  let library ← Library.load
  let cache : Cache ← IO.mkRef []
  let alive ← IO.mkRef []
  send channel "done" .null
  repeat
    send channel "done" (toJson (← answer (serve library cache alive) channel (← requests.recv)))

/-- Returning would wait for the thread that listens, so a failure to start exits at once. -/
unsafe def main (args : List String) : IO Unit := do
  try run args catch error => IO.eprintln error; IO.Process.forceExit 1
