/-!
Data that crosses between the checker and a model, which cannot see `Lean.Json`.
This is the one file of the library that is compiled into the checker.
-/
namespace Py

inductive Val where
  | null
  | bool (b : Bool)
  | int (i : Int)
  | string (s : String)
  | list (xs : List Val)
  deriving Inhabited

class Encode (α : Type) where
  encode : α → Val

class Decode (α : Type) where
  decode : Val → Option α

export Encode (encode)
export Decode (decode)

instance : Encode Val := ⟨id⟩
instance : Decode Val := ⟨some⟩

instance : Encode Int := ⟨.int⟩
instance : Decode Int := ⟨fun | .int i => some i | _ => none⟩

instance : Encode Bool := ⟨.bool⟩
instance : Decode Bool := ⟨fun | .bool b => some b | _ => none⟩

instance : Encode String := ⟨.string⟩
instance : Decode String := ⟨fun | .string s => some s | _ => none⟩

instance : Encode Unit := ⟨fun _ => .list []⟩
instance : Decode Unit := ⟨fun | .list [] => some () | _ => none⟩

instance {α : Type} [Encode α] : Encode (List α) := ⟨fun xs => .list (xs.map encode)⟩
instance {α : Type} [Decode α] : Decode (List α) := ⟨fun | .list xs => xs.mapM decode | _ => none⟩

/-- `some` is wrapped, so that `some none` and `none` stay apart. -/
instance {α : Type} [Encode α] : Encode (Option α) := ⟨fun | none => .null | some a => .list [encode a]⟩
instance {α : Type} [Decode α] : Decode (Option α) :=
  ⟨fun | .null => some none | .list [v] => (decode v).map some | _ => none⟩

instance {α β : Type} [Encode α] [Encode β] : Encode (α × β) := ⟨fun (a, b) => .list [encode a, encode b]⟩
instance {α β : Type} [Decode α] [Decode β] : Decode (α × β) :=
  ⟨fun | .list [a, b] => do pure (← decode a, ← decode b) | _ => none⟩

/-- What the checker runs. `none` means that the input does not decode. -/
abbrev Entry := Val → Option Val

def entry {α β : Type} [Decode α] [Encode β] (f : α → β) : Entry :=
  fun v => (decode v).map fun a => encode (f a)

end Py
