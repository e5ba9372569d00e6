import Lean
/-!
`py_vc` runs `dsimp` after each step, which opens every binder in the rest of the function again. Here it passes over a
`fun` in which nothing could reduce.
-/
namespace Checker.Shortcuts
open Lean Meta Elab Tactic

private partial def isVariable (env : Environment) (e : Expr) : Bool :=
  e.isBVar || e.isFVar || (e.isApp && e.getAppFn.constName?.any env.isProjectionFn && isVariable env e.appArg!)

/-- It may say so of a term that stays as it is. -/
private def mayReduce (env : Environment) (zeta : Bool) : Expr → Bool
  | .letE _ _ _ body _ => zeta || !body.hasLooseBVar 0
  | .proj .. | .mdata .. | .mvar .. => true
  | .const name _ => isMatcherCore env name || isAuxRecursor env name || isRecCore env name
  | e@(.app function last) =>
    let isClosed (part : Expr) := !(part.hasFVar || part.hasLooseBVars)
    let isField (info : ProjectionFunctionInfo) := !info.fromClass && e.getAppNumArgs == info.numParams + 1
    function.isLambda || (e.isAppOfArity ``HAdd.hAdd 6 && isClosed last && isClosed function.appArg!) ||
      ((e.getAppFn.constName?.bind env.getProjectionFnInfo?).any isField && !isVariable env last)
  | _ => false

private def passOver : Simp.DSimproc := fun e => do
  return if e.isLambda && (e.find? (mayReduce (← getEnv) (← Simp.getConfig).zeta)).isNone then .done e else .continue

/-- For the `dsimp` of `py_vc`, which knows no lemma and only adds up literals. -/
def dsimp (usual : Tactic) : Tactic := fun stx => do
  let named := stx[simpParamsPos][1].getSepArgs.map (·[2].getId.eraseMacroScopes)
  if stx[simpOnlyPos].isNone || named != #[``Nat.reduceAdd, ``Int.reduceAdd] then return ← usual stx
  let { ctx, simprocs, .. } ← withMainContext <| mkSimpContext stx (eraseLocal := false) (kind := .dsimp)
  let own := Simp.Simprocs.addCore {} #[.star] ``passOver (post := false) (.inr passOver)
  dsimpLocation ctx (simprocs.push own) (expandOptLocation stx[5])

end Checker.Shortcuts
