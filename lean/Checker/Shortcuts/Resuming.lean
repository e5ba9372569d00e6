import Checker.Explore
/-!
A proof that the search has just found is a script whose goals are still alive, and for each the tactic that closed it.
Its term is put together from theirs, so that no tactic runs twice.
-/
namespace Checker.Shortcuts
open Lean Elab

private def steps (sequence : Syntax) : Array Syntax := sequence[0][0].getSepArgs

private def same (one other : Array Syntax) : Bool := one.isEqv other Syntax.structEq

private def visible (text : String) : List Char := text.toList.filter (!·.isWhitespace)

/-- The tactic for each goal, if the theorem is the script and then those. -/
private def bullets? (alive : Alive) (claim body : Syntax) : Option (Array Syntax) := do
  let size := (steps alive.script).size
  let rest := (steps body).extract size
  guard (alive.claim.structEq claim && same (steps alive.script) ((steps body).take size))
  guard (rest.size == alive.goals.length && rest.all (·.isOfKind ``cdot))
  return rest.map (·[1])

private def assemble (alive : Alive) (tactics : Array Syntax) : OptionT TermElabM (Expr × Expr) := do
  alive.enter
  let limit := maxHeartbeats.get (← getOptions)
  let mut used := alive.heartbeats
  for goal in alive.goals, tactic in tactics do
    let find : TermElabM (Option Closing) :=
      return (← alive.closings.get).find? fun each => each.goal == goal && same (steps each.tactic) (steps tactic)
    OptionT.lift do if (← find).isNone then discard (alive.closes goal tactic limit)
    let closing ← OptionT.mk find
    goal.assign closing.proof
    used := used + closing.heartbeats
  -- A later run elaborates the text, on one budget for all of it.
  guard (2 * used < 1000 * limit)
  let proof ← OptionT.mk (inlined alive.env.contains (← instantiateMVars alive.root)).run
  let type ← instantiateMVars (← alive.root.mvarId!.getType)
  guard !(proof.hasMVar || type.hasMVar)
  return (type, ShareCommon.shareCommon' proof)

/-- It applies only if all the text before the theorem is what the search had, and opens no scope. -/
def resume (bench : IO.Ref (List Alive)) (chunks : List Chunk) : Resume := fun before command => do
  let `(theorem $name:ident : $claim := by $body) := command | return false
  let earlier (each : List Chunk) := visible (String.join ((each.drop (problem each).length).map (·.text)))
  for alive in ← bench.get do
    let some tactics := bullets? alive claim body | continue
    unless problem alive.chunks == problem chunks && earlier alive.chunks == earlier chunks.dropLast ++ visible before do
      continue
    let found ← withoutModifyingEnv <| Command.liftTermElabM <| Term.withDeclName `_explored <|
      withTheReader Core.Context ({ · with maxHeartbeats := 0 }) (assemble alive tactics).run
    let some (type, value) := found | continue
    unless value.getUsedConstants.all (← getEnv).contains do continue
    let declaration := .thmDecl { name := name.getId, levelParams := [], type, value }
    -- The replay has the kernel check it.
    Command.liftCoreM (withOptions (debug.skipKernelTC.set · true) (addDecl declaration))
    return true
  return false

end Checker.Shortcuts
