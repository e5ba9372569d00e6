import Checker.Sanitize
/-!
Keeps untrusted declarations from capturing names in trusted text that comes after them.

A declaration `List.total` changes what `xs.total` means, and `Res.ok` changes `Res.ok` under
`open Py`. So where trusted text follows, an untrusted declaration must start with a word that
nothing else uses: not Lean, not a namespace that is open, and no trusted declaration before or after.
-/
namespace Checker
open Lean Parser Elab

/-- A name that untrusted text declared. It is `fresh` if its first word meant nothing until then. -/
structure Claim where
  name : Name
  fresh : Bool

def declaredNames (scope : Command.Scope) (command : Syntax) : Array Name :=
  (nodes command).filter (·.isOfKind ``Command.declId) |>.map fun id =>
    let name := id[0].getId
    if name.getRoot == `_root_ then name.replacePrefix `_root_ .anonymous else scope.currNamespace ++ name

private def inUse (env : Environment) (name : Name) : Bool :=
  env.contains name || env.contains (mkPrivateName env name) || env.isNamespace name ||
    !(getAliases env name (skipProtected := false)).isEmpty

def Claim.of (before : Environment) (name : Name) : Claim :=
  { name, fresh := !inUse before name.getRoot }

/-- The namespaces that are open anywhere in `command`, or more. -/
private def opened (env : Environment) (scope : Command.Scope) (command : Syntax) : List Name := Id.run do
  let mut opens := scope.openDecls
  for node in nodes command do
    if [``Command.open, ``Term.open, ``Tactic.open].contains node.getKind then
      for id in (nodes node[1]).filter (·.isIdent) do
        opens := (ResolveName.resolveNamespace env scope.currNamespace opens id.getId).map (.simple · []) ++ opens
  return opens.map fun | .simple ns _ => ns | .explicit _ declaration => declaration.getPrefix

/-- An untrusted declaration that could change the meaning of the trusted `command`. -/
def captor? (claims : Array Claim) (env : Environment) (scope : Command.Scope) (command : Syntax) : Option Name := do
  guard !claims.isEmpty
  let opens := opened env scope command
  let taken := (scope.currNamespace :: opens ++ (declaredNames scope command).toList).map (·.getRoot)
  let claim ← claims.find? fun { name, fresh } =>
    !fresh || taken.contains name.getRoot || opens.any fun ns => inUse env (ns ++ name.getRoot)
  return claim.name

end Checker
