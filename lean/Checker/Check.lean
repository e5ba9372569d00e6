import Checker.Load
/-! The verdict: the theorem proves our statement, from the standard axioms. Reads only the replayed environment. -/
namespace Checker
open Lean

def standardAxioms : List Name := [``propext, ``Quot.sound, ``Classical.choice]

def requireStandard (axioms : Array Name) : JobM Unit := do
  let others := axioms.toList.filter (!standardAxioms.contains ·)
  unless others.isEmpty do
    fail .bad_axioms s!"it rests on {", ".intercalate (others.map toString)}, beyond Lean's standard axioms"

structure CheckTask where
  theoremName : String
  statement : String
  deriving FromJson

private def display (world : World) (e : Expr) : JobM String :=
  toString <$> runCore world.env (Meta.ppExpr e).run'

private def reportStatement (world : World) (statement : Name) : JobM Unit := do
  enter .context
  let some (.defnInfo goal) := guard (world.trusted.contains statement) *> world.replayed.toKernelEnv.find? statement
    | fail .wrong_statement s!"no trusted text defines `{statement}`"
  unless goal.type.isProp do fail .wrong_statement s!"`{statement}` is not a proposition"
  emit "item" (Json.mkObj [("statement", ← display world goal.value)])

def check (load : List Chunk → JobM World) (chunks : List Chunk) (task : CheckTask) : JobM Unit := do
  let (name, statement) := (task.theoremName.toName, task.statement.toName)
  -- Before the proof is read, so that a failed proof has its statement too.
  reportStatement (← load (chunks.reverse.dropWhile (!·.trusted)).reverse) statement
  let world ← load chunks
  let kernel := world.replayed.toKernelEnv

  enter .compile
  let some (.thmInfo proved) := kernel.find? name | fail .wrong_statement s!"there is no theorem `{task.theoremName}`"
  -- No source text can spell this name.
  let witness := Name.num `witness 0
  let claim := Declaration.thmDecl
    { name := witness, levelParams := [], type := mkConst statement, value := mkConst name }
  let .ok kernel := kernel.addDecl {} claim
    | fail .wrong_statement s!"`{name}` must prove `{statement}`, but it proves: {← display world proved.type}"

  enter .axioms
  let axioms ← runCore (.ofKernelEnv kernel) (collectAxioms witness)
  emit "item" (Json.mkObj [("axioms", toJson axioms)])
  requireStandard axioms

end Checker
