import Lean
/-! What the shortcuts need in order to carry a term from one environment to another. -/
namespace Checker.Shortcuts
open Lean Meta

/-- The imported constant that a macro meant by this name, which no declaration of a proof can change. -/
def libraryConstant? (stx : Syntax) : MetaM (Option Name) := do
  let .ident _ _ written resolved := stx | return none
  let [(name, [])] := resolved.filterMap (fun | .decl name fields => some (name, fields) | _ => none) | return none
  return guard ((← getEnv).isImportedConst name && !(← getLCtx).usesUserName written) *> name

/-- With its proof in place of each theorem that is not `known`. It fails at any other such constant. -/
partial def inlined (known : Name → Bool) (e : Expr) : OptionT MetaM Expr := do
  let mut proofs : NameMap (List Name × Expr) := {}
  for name in e.getUsedConstants.filter (!known ·) do
    let .thmInfo info ← getConstInfo name | failure
    let stated := mkExpectedPropHint (← inlined known info.value) (← inlined known info.type)
    proofs := proofs.insert name (info.levelParams, stated)
  return if proofs.isEmpty then e else e.replace fun
    | .const name levels => (proofs.find? name).map fun (parameters, proof) => proof.instantiateLevelParams parameters levels
    | _ => none

end Checker.Shortcuts
