import Checker.Allowed
/-! Decides, from its syntax tree alone, whether an untrusted command may be elaborated. -/
namespace Checker
open Lean Parser

/-- The offending syntax, and what to call it. -/
abbrev Scan := Except (Syntax × String) Unit

partial def nodes (stx : Syntax) (found : Array Syntax := #[]) : Array Syntax :=
  stx.getArgs.foldl (fun found child => nodes child found) (found.push stx)

private def words (name : Name) : List String :=
  name.components.map (·.toString (escape := false))

private def checkKind (stx : Syntax) : Scan := do
  let kind := stx.getKind.toString (escape := false)
  unless allowedKinds.contains kind || allowedFamilies.any (kind.startsWith ·) do
    let token := (nodes stx).findSome? fun | .atom _ text => some text | _ => none
    throw (stx, s!"`{token.getD kind}` ({kind})")

/-- Lean finds compiled code under names such as `f._unsafe_rec`, and `checkSetting` relies on `true` and `false`. -/
private def checkDeclared (id : Syntax) : Scan := do
  for word in words (id.getId.replacePrefix `_root_ .anonymous) do
    if word.startsWith "_" || word == "true" || word == "false" then
      throw (id, s!"declaring the name `{id.getId}`")

/-- Lean runs the value of a tactic's setting as a program, so it must be a literal. -/
private partial def checkSetting (key : Syntax) (value : Option Syntax) : Scan := do
  if (words key.getId).contains "native" then throw (key, "the setting `native`")
  let some value := value | return
  match value with
  | `($_:num) | `(true) | `(false) => return
  | `({ $fields:structInstField,* }) =>
    for field in fields.getElems do
      let `(Term.structInstField| $key:ident := $value) := field | throw (field.raw, "this form of setting")
      checkSetting key value
  | `(.pos [$_:num,*]) | `(.neg [$_:num,*]) =>
    unless key.getId == `occs do throw (value, "a setting that is not a literal")
  | _ => throw (value, "a setting that is not a literal")

private def checkNode (stx : Syntax) : Scan := do
  if let .ident _ _ name _ := stx then
    if (words name).any refusedConstants.contains then throw (stx, s!"`{name}`")
  let .node _ kind _ := stx | return
  checkKind stx
  match kind with
  | ``Command.declId => checkDeclared stx[0]
  | ``Command.namespace => checkDeclared stx[1]
  | ``Term.letRecDecl =>
    if let some id := stx[2].find? (·.isIdent) then checkDeclared id
  | ``Tactic.posConfigItem => checkSetting stx[1] none
  | ``Tactic.valConfigItem => checkSetting stx[1] stx[3]
  | ``Command.set_option | ``Term.set_option | ``Tactic.set_option =>
    let name := stx[1].getId
    unless allowedOptions.contains name || name.getRoot == `linter do throw (stx, s!"the option `{name}`")
  | ``Attr.simple =>
    unless ownAttributes.contains stx[0].getId do throw (stx, s!"the attribute `{stx[0].getId}`")
  | ``Command.eraseAttr =>
    unless [`simp, `grind].contains stx[1].getId do throw (stx, s!"removing the attribute `{stx[1].getId}`")
  | ``Command.attribute =>
    if let some attr := stx.find? (·.isOfKind ``Attr.simple) then
      throw (attr, s!"adding the attribute `{attr[0].getId}` afterwards")
  | _ => return

def sanitize (command : Syntax) : Scan := (nodes command).forM checkNode

end Checker
