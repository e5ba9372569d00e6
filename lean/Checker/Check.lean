import Checker.Load
import Checker.Shortcuts.Inlining
/-! The verdict: the theorem proves our statement, from the standard axioms. Reads only the replayed environment. -/
namespace Checker
open Lean

def standardAxioms : List Name := [``propext, ``Quot.sound, ``Classical.choice]

def requireStandard (axioms : Array Name) : JobM Unit := do
  let others := axioms.toList.filter (!standardAxioms.contains ·)
  unless others.isEmpty do
    fail .bad_axioms s!"it rests on {", ".intercalate (others.map toString)}, beyond Lean's standard axioms"

/-- What `root` rests on and `known` does not have, each after those that it uses; and what it uses of `known`. -/
private partial def ancestry (kernel known : Kernel.Environment) (root : Name) : Array ConstantInfo × Array Name :=
  (visit root |>.run ({}, #[], #[])).2.2
where
  visit (name : Name) : StateM (NameSet × Array ConstantInfo × Array Name) Unit := do
    if (← get).1.contains name then return
    modify fun (seen, rest) => (seen.insert name, rest)
    match known.find? name, kernel.find? name with
    | none, some info =>
      for used in info.getUsedConstantsAsSet do visit used
      modify fun (seen, new, old) => (seen, new.push info, old)
    | _, _ => modify fun (seen, new, old) => (seen, new, old.push name)

/-- Those of imported constants were listed when their modules were built, which saves going through the library. -/
def axiomsOf (library : Library) (kernel : Kernel.Environment) (name : Name) : JobM (Array Name) := do
  let (new, imported) := ancestry kernel library.whole.toKernelEnv name
  let inherited ← runCore library.whole (imported.flatMapM collectAxioms)
  return (NameSet.ofArray ((new.filter (·.isAxiom)).map (·.name) ++ inherited)).toArray

structure CheckTask where
  theoremName : String
  statement : String
  /-- To stand for the last chunk. -/
  terms : Option String
  wantsTerms : Bool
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
  reportStatement (← load (problem chunks)) statement
  let context ← load (if chunks.getLast?.all (·.trusted) then chunks else chunks.dropLast)
  let world ← match task.terms, chunks.getLast?.filter (!·.trusted) with
    | some terms, some proof => context.restore proof terms
    | _, _ => load chunks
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
  let axioms ← axiomsOf world.library kernel witness
  emit "item" (Json.mkObj [("axioms", toJson axioms)])
  requireStandard axioms
  if task.wantsTerms then
    let known := context.replayed.toKernelEnv
    -- The same proof then has the same terms, however it was divided into lemmas.
    let whole ← runCore world.env (Shortcuts.inlined (known.find? · |>.isSome) proved.value).run.run'
    let declarations := (whole.map (#[.thmInfo { proved with value := · }])).getD (ancestry kernel known name).1
    emit "item" (Json.mkObj [("terms", toJson (Terms.write declarations))])

end Checker
