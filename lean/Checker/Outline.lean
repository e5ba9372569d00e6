import Checker.Load
/-! The parts of a text, as Lean's parser finds them. Nothing in it is elaborated, and this gives no verdict. -/
namespace Checker
open Lean Parser

/-- One tactic of a `by` block. Its text goes up to the next one. -/
structure Step where
  keyword : String
  column : Nat
  text : String
  deriving ToJson

structure Declared where
  keyword : String
  name : String
  /-- Where it starts, with its documentation and attributes. -/
  line : Nat
  /-- From its attributes or its keyword, up to its value; and its value. -/
  signature : String
  value : String
  /-- The identifiers in each. -/
  signatureNames : Array String
  valueNames : Array String
  steps : Array Step
  deriving ToJson

private def keyword (stx : Syntax) : String := ((nodes stx).find? (·.isAtom)).elim "" (·.getAtomVal.trimAscii.toString)

private def identifiers (stx : Syntax) : Array String :=
  ((nodes stx).filter fun node => node.isIdent && !node.getId.isAnonymous).map (·.getId.toString)

private def declared? (input : InputContext) (command : Syntax) : Option Declared := do
  let between (start stop : String.Pos.Raw) := start.extract input.inputString stop
  let declaration ← command.find? (·.isOfKind ``Command.declaration)
  let (modifiers, body) := (declaration[0], declaration[1])
  guard (body[1].isOfKind ``Command.declId && [``Command.definition, ``Command.theorem].contains body.getKind)
  let (signature, value) := (body[2], body[3])
  let start ← (modifiers.setArg 0 mkNullNode).getPos? <|> body.getPos?
  let block := value[1][1][0]
  let tactics := if value[1].isOfKind ``Term.byTactic && block.isOfKind ``Tactic.tacticSeq1Indented
    then block[0].getSepArgs else #[]
  let steps ← tactics.mapIdxM fun index tactic => do
    let start ← tactic.getPos?
    let text := between start (← tactics[index + 1]?.elim tactic.getTailPos? (·.getPos?))
    return { keyword := keyword tactic, column := (input.fileMap.toPosition start).column, text : Step }
  return {
    keyword := keyword body, name := body[1][0].getId.toString, line := (input.fileMap.toPosition (← command.getPos?)).line
    signature := between start (← value.getPos?), value := between (← value.getPos?) (← body.getTailPos?)
    signatureNames := identifiers signature, valueNames := identifiers value, steps }

/-- Reports each `def` and `theorem` of `chunk`, which is sanitized unless it is trusted. It may start with imports. -/
def outline (world : World) (chunk : Chunk) : JobM Unit := do
  enter .sanitize
  let input := mkInputContext chunk.text "<input>"
  let (_, afterImports, _) ← parseHeader input
  let start := commandState (← world.withAutomation).env (← read).options
  for command in ← parsed input start (sanitizing := !chunk.trusted) afterImports do
    if let some declared := declared? input command then emit "item" declared

end Checker
