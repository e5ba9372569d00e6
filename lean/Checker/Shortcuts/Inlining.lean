import Lean
/-! What the shortcuts need in order to carry a term from one environment to another. -/
namespace Checker.Shortcuts
open Lean Meta

/-- The imported constant that a macro meant by this name, which no declaration of a proof can change. -/
def libraryConstant? (stx : Syntax) : MetaM (Option Name) := do
  let .ident _ _ written resolved := stx | return none
  let [(name, [])] := resolved.filterMap (fun | .decl name fields => some (name, fields) | _ => none) | return none
  return guard ((← getEnv).isImportedConst name && !(← getLCtx).usesUserName written) *> name

private partial def expand (known : Name → Bool) (e : Expr) : StateRefT (NameMap (List Name × Expr)) (OptionT MetaM) Expr := do
  let lemmas := e.getUsedConstants.filter (!known ·)
  for name in lemmas do
    unless (← get).contains name do
      let info ← getConstInfo name
      let value ← match info with
        | .thmInfo { value, type, .. } => pure (mkExpectedPropHint (← expand known value) (← expand known type))
        | .defnInfo { value, .. } => do guard (← isMatcher name); expand known value
        | _ => failure
      modify (·.insert name (info.levelParams, value))
  let proofs ← get
  return if lemmas.isEmpty then e else e.replace fun
    | .const name levels => (proofs.find? name).map fun (parameters, proof) => proof.instantiateLevelParams parameters levels
    | _ => none

/-- With its value in place of each theorem and matcher that is not `known`. It fails at any other such constant. -/
def inlined (known : Name → Bool) (e : Expr) : OptionT MetaM Expr := (expand known e).run' {}

end Checker.Shortcuts
