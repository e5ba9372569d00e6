import Checker.Check
import Semantics.Wire
/-! Runs a definition on data, having made sure that the code which runs is the one that theorems speak of. -/
namespace Checker
open Lean

private def ofHex (digits : String) : Nat :=
  digits.foldl (fun n c => 16 * n + if c.isDigit then c.toNat - '0'.toNat else c.toNat - 'a'.toNat + 10) 0

/-- Large integers travel in hexadecimal, since Python limits the digits of a decimal. -/
private partial def toVal : Json → Except String Py.Val
  | .null => pure .null
  | .bool b => pure (.bool b)
  | .str s => pure (.string s)
  | .arr xs => .list <$> xs.toList.mapM toVal
  | json@(.num _) => .int <$> json.getInt?
  | json@(.obj _) => do
    return .int ((← json.getObjValAs? Int "sign") * ofHex (← json.getObjValAs? String "hex"))

private partial def ofVal : Py.Val → Json
  | .null => .null
  | .bool b => b
  | .string s => s
  | .list xs => .arr (xs.toArray.map ofVal)
  | .int i =>
    if i.natAbs < 2 ^ 64 then toJson i
    else Json.mkObj [("sign", toJson i.sign), ("hex", String.ofList (Nat.toDigits 16 i.natAbs))]

/-- Lean's own `_unsafe_rec` twins are marked partial, and have the body of the definition that they stand for. -/
private def hasOtherCode (env : Environment) (info : ConstantInfo) : Bool :=
  info.isUnsafe || info matches .opaqueInfo _ || (Compiler.isUnsafeRecName? info.name).isSome != info.isPartial ||
    (Compiler.getImplementedBy? env info.name).isSome || isExtern env info.name ||
    Compiler.hasCSimpAttribute env info.name

/-- Opaque constants (IO, floats, the platform) run code of which the logic knows nothing. -/
private partial def findOpaque (env : Environment) (name : Name) : StateT NameSet (Except Name) Unit := do
  if (← get).contains name then return
  modify (·.insert name)
  match env.find? name with
  -- `xs[i]!` builds its panic message with these.
  | some (.opaqueInfo _) => unless (`String.Internal).isPrefixOf name do throw name
  | some (.defnInfo info) => info.value.getUsedConstants.forM (findOpaque env)
  | _ => return

private def requireFaithfulCode (world : World) : JobM Unit := do
  for name in world.trusted.toList ++ world.untrusted.toList do
    if (world.env.find? name).any (hasOtherCode world.env) then
      fail .forbidden_token s!"running `{name}` would not follow its definition"
  if let .error name := (world.untrusted.toList.forM (findOpaque world.env)).run {} then
    fail .forbidden_token s!"the opaque constant `{name}` is not allowed in text that is run"

structure EvaluateTask where
  entry : String
  inputs : Array Json
  deriving FromJson

/-- Not inlined, so that the call stays inside the capture of what it prints. -/
@[noinline] private def call (entry : Py.Entry) (input : Py.Val) : IO (Option Py.Val) :=
  IO.lazyPure fun _ => entry input

private def runAll (entry : Py.Entry) (inputs : Array Json) : JobM Unit := do
  emit "running" true
  for input in inputs do
    -- A panic only prints, and goes on with a default value.
    let (printed, output) ← (IO.FS.withIsolatedStreams (call entry (← IO.ofExcept (toVal input))) : IO _)
    unless printed.isEmpty do fail .compile_error s!"evaluation panicked: {printed.take 1000}"
    let some output := output | enter .context; fail .compile_error "the input does not have the entry's type"
    emit "item" (ofVal output)

/-- The inputs are run from inside one interpreted call. Each call from outside would compute every constant again. -/
unsafe def evaluate (load : List Chunk → JobM World) (chunks : List Chunk) (task : EvaluateTask) : JobM Unit := do
  let name := `_entry
  let world ← load <| chunks.concat {
    text := s!"def {name} : (_root_.Py.Entry → _root_.IO _root_.Unit) → _root_.IO _root_.Unit := (· (\n{task.entry}))"
    trusted := true
    assumed := false
    heartbeats := maxHeartbeats.get (← read).options }
  enter .sanitize
  requireFaithfulCode world
  enter .axioms
  requireStandard (← axiomsOf world.library world.replayed.toKernelEnv name)
  enter .compile
  let lend ← IO.ofExcept (world.env.evalConst ((Py.Entry → IO Unit) → IO Unit) {} name)
  let (context, outcome) := (← read, ← IO.mkRef (Except.ok ()))
  lend fun entry => do outcome.set (← ((runAll entry task.inputs).run context).run)
  MonadExcept.ofExcept (← outcome.get)

end Checker
