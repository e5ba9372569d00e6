import Lean
/-!
Our Lean library, imported once and seen in two ways: whole, for proofs, and as the semantics alone, for the text that
says what is to be proved.

A module acts on later text in two ways. It adds entries to the environment's extensions, which hold every instance,
notation, macro, attribute and alias; and it adds constants. `semantics` has no entry of `Automation`, and
`automationUsed?` finds any use of its constants. A second import would do the same, but then each model would have to
be elaborated twice, since Lean cannot move declarations from one import to another.
-/
namespace Checker
open Lean

structure Library where
  whole : Environment
  semantics : Environment
  /-- How many of the imported modules are `Semantics` and what it imports. They come first. -/
  trustedModules : Nat
  /-- The namespaces that only `whole` has. -/
  namespaces : List Name

private abbrev Extension (α β σ) := PersistentEnvExtension α β σ

private def stateOf [Inhabited σ] (ext : Extension α β σ) (env : Environment) : PersistentEnvExtensionState α σ :=
  ext.toEnvExtension.getState env (asyncMode := .local)

private def setStateOf (ext : Extension α β σ) (env : Environment) (state : PersistentEnvExtensionState α σ) :=
  ext.toEnvExtension.setState env state (asyncMode := .local)

unsafe def Library.load : IO Library := do
  let imports : Array Import := #[{ module := `Init }, { module := `Semantics }, { module := `Automation }]
  let whole ← importModules imports {} (leakEnv := true) (loadExts := true)
  -- The interpreter prefers native code of the same symbol name. A package name of their own keeps
  -- new definitions from being mistaken for functions that are linked into this program.
  let whole := (whole.setMainModule `Candidate).setModulePackage (some "candidate")
  let trustedModules := whole.header.moduleNames.idxOf `Semantics + 1
  let mut semantics := whole
  for ext in ← persistentEnvExtensionsRef.get do
    let entries := (stateOf ext whole).importedEntries
    if entries.any (!·.isEmpty) (start := trustedModules) then
      let importedEntries := entries.mapIdx fun module each => if module < trustedModules then each else #[]
      let state ← ext.addImportedFn importedEntries { env := semantics, opts := {} }
      semantics := setStateOf ext semantics { importedEntries, state }
  semantics := semantics.setModulePackage (some "candidate")
  let namespaces := whole.getNamespaces.toList.filter (!semantics.isNamespace ·)
  Runtime.markPersistent { whole, semantics, trustedModules, namespaces }

def Library.automationUsed? (library : Library) (info : ConstantInfo) : Option Name :=
  info.getUsedConstantsAsSet.toList.find? fun name =>
    (library.whole.getModuleIdxFor? name).any (library.trustedModules ≤ ·.toNat)

/-! Nothing below bears on a verdict: a mistake in it can only make a proof fail. -/

/-- For an extension that gathers its entries at import. The others look them up by module. -/
private def Library.addEntries [Inhabited σ] (library : Library) (ext : Extension α α σ) (env : Environment) :=
  ((stateOf ext library.whole).importedEntries.extract library.trustedModules).flatten.foldl
    (ext.addEntry (asyncMode := .local)) env

/-- What `env`, which grew from `semantics`, would be if it had grown from `whole`. -/
def Library.withAutomation (library : Library) (env : Environment) : IO Environment := do
  let mut result := library.namespaces.foldl (·.registerNamespace) env
  result := library.addEntries classExtension <| library.addEntries aliasExtension <|
    library.addEntries Meta.Match.Extension.extension <| library.addEntries Meta.defaultInstanceExtension result
  for ext in ← persistentEnvExtensionsRef.get do
    result := setStateOf ext result
      { stateOf ext result with importedEntries := (stateOf ext library.whole).importedEntries }
  for ext in ← scopedEnvExtensionsRef.get do
    result := setStateOf ext.ext result (stateOf ext.ext library.whole)
    for entry in (stateOf ext.ext env).state.newEntries.reverse do
      let revive (stored) := ext.descr.ofOLeanEntry (ext.getState result) stored { env := result, opts := {} }
      result ← match entry with
        | .global stored => ext.addEntry result <$> revive stored
        | .scoped ns stored => ext.addScopedEntry result ns <$> revive stored
  return result

end Checker
