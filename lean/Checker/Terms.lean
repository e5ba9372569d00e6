import Lean
/-!
The declarations that a proof elaborated to, as text, so that a later run can hand them to the kernel without running
tactics again. Reading trusts nothing: every node is built afresh, and only the kernel adds a declaration.

Names, levels and expressions have a table each. A row is a tag and its parts, which are literals or earlier rows.
Binder names and annotations are dropped, since the kernel ignores them.
-/
namespace Checker.Terms
open Lean

structure Tables where
  strings : Array String := #[]
  names : Array (Array Nat) := #[]
  levels : Array (Array Nat) := #[]
  exprs : Array (Array Nat) := #[]
  declarations : Array (Array Nat) := #[]
  deriving ToJson, FromJson

private structure Writer extends Tables where
  nameRows : Std.HashMap Name Nat := {}
  levelRows : Std.HashMap Level Nat := {}
  exprRows : Std.HashMap Expr Nat := {}

private abbrev WriteM := EStateM Unit Writer

private def writeString (text : String) : WriteM Nat :=
  modifyGet fun w => (w.strings.size, { w with strings := w.strings.push text })

private def writeName (name : Name) : WriteM Nat := do
  if let some known := (← get).nameRows[name]? then return known
  let row ← match name with
    | .anonymous => pure #[0]
    | .str parent text => pure #[1, ← writeName parent, ← writeString text]
    | .num parent number => pure #[2, ← writeName parent, number]
  modifyGet fun w => (w.names.size, { w with nameRows := w.nameRows.insert name w.names.size, names := w.names.push row })

private def writeLevel (level : Level) : WriteM Nat := do
  if let some known := (← get).levelRows[level]? then return known
  let row ← match level with
    | .zero => pure #[0]
    | .succ a => pure #[1, ← writeLevel a]
    | .max a b => pure #[2, ← writeLevel a, ← writeLevel b]
    | .imax a b => pure #[3, ← writeLevel a, ← writeLevel b]
    | .param name => pure #[4, ← writeName name]
    | .mvar _ => throw ()
  modifyGet fun w =>
    (w.levels.size, { w with levelRows := w.levelRows.insert level w.levels.size, levels := w.levels.push row })

private def writeExpr (e : Expr) : WriteM Nat := do
  if let some known := (← get).exprRows[e]? then return known
  let row ← match e with
    | .app f a => pure #[0, ← writeExpr f, ← writeExpr a]
    | .bvar index => pure #[1, index]
    | .sort level => pure #[2, ← writeLevel level]
    | .const name levels => pure (#[3, ← writeName name] ++ (← levels.toArray.mapM writeLevel))
    | .lam _ type body _ => pure #[4, ← writeExpr type, ← writeExpr body]
    | .forallE _ type body _ => pure #[5, ← writeExpr type, ← writeExpr body]
    | .letE _ type value body _ => pure #[6, ← writeExpr type, ← writeExpr value, ← writeExpr body]
    | .lit (.natVal number) => pure #[7, number]
    | .lit (.strVal text) => pure #[8, ← writeString text]
    | .proj type index value => pure #[9, ← writeName type, index, ← writeExpr value]
    | .mdata _ inner => return ← writeExpr inner
    | .fvar _ | .mvar _ => throw ()
  modifyGet fun w => (w.exprs.size, { w with exprRows := w.exprRows.insert e w.exprs.size, exprs := w.exprs.push row })

private def writeDeclaration (info : ConstantInfo) : WriteM Unit := do
  let (tag, height, value) ← match info with
    | .thmInfo { value, .. } => pure (0, 0, value)
    | .defnInfo { value, hints := .opaque, .. } => pure (1, 0, value)
    | .defnInfo { value, hints := .abbrev, .. } => pure (2, 0, value)
    | .defnInfo { value, hints := .regular height, .. } => pure (3, height.toNat, value)
    | _ => throw ()
  let row := #[tag, height, ← writeName info.name, ← writeExpr info.type, ← writeExpr value]
  let row := row ++ (← info.levelParams.toArray.mapM writeName)
  modify fun w => { w with declarations := w.declarations.push row }

/-- Each must come after those that it uses. Only theorems and definitions can be written. -/
def write (declarations : Array ConstantInfo) : Option String :=
  match (declarations.forM writeDeclaration).run {} with
  | .ok _ writer => (toJson writer.toTables).compress
  | .error .. => none

/-- Builds each row from those before it. -/
private def table (rows : Array (Array Nat)) (build : Array α → List Nat → Option α) : Option (Array α) :=
  rows.foldlM (init := #[]) fun earlier row => earlier.push <$> build earlier row.toList

def read (text : String) : Option (Array Declaration) := do
  let tables : Tables ← (Json.parse text >>= fromJson?).toOption
  let names ← table tables.names fun (names : Array Name) => fun
    | [0] => some .anonymous
    | [1, parent, text] => return .str (← names[parent]?) (← tables.strings[text]?)
    | [2, parent, number] => return .num (← names[parent]?) number
    | _ => none
  let levels ← table tables.levels fun (levels : Array Level) => fun
    | [0] => some .zero
    | [1, a] => return .succ (← levels[a]?)
    | [2, a, b] => return .max (← levels[a]?) (← levels[b]?)
    | [3, a, b] => return .imax (← levels[a]?) (← levels[b]?)
    | [4, name] => return .param (← names[name]?)
    | _ => none
  let exprs ← table tables.exprs fun (exprs : Array Expr) => fun
    | [0, f, a] => return .app (← exprs[f]?) (← exprs[a]?)
    | [1, index] => some (.bvar index)
    | [2, level] => return .sort (← levels[level]?)
    | 3 :: name :: arguments => return .const (← names[name]?) (← arguments.mapM (levels[·]?))
    | [4, type, body] => return .lam `x (← exprs[type]?) (← exprs[body]?) .default
    | [5, type, body] => return .forallE `x (← exprs[type]?) (← exprs[body]?) .default
    | [6, type, value, body] => return .letE `x (← exprs[type]?) (← exprs[value]?) (← exprs[body]?) false
    | [7, number] => some (.lit (.natVal number))
    | [8, text] => return .lit (.strVal (← tables.strings[text]?))
    | [9, type, index, value] => return .proj (← names[type]?) index (← exprs[value]?)
    | _ => none
  table tables.declarations fun _ => fun
    | tag :: height :: name :: type :: value :: parameters => do
      let header : ConstantVal :=
        { name := ← names[name]?, levelParams := ← parameters.mapM (names[·]?), type := ← exprs[type]? }
      let value ← exprs[value]?
      if tag == 0 then return .thmDecl { header with value }
      let hints ← [.opaque, .abbrev, .regular height.toUInt32][tag - 1]?
      return .defnDecl { header with value, hints, safety := .safe }
    | _ => none

end Checker.Terms
