import Semantics.Order
import Semantics.Wire

/-! What the structure of a record, or the inductive type of an enum, needs in order to be sorted and to travel. -/

namespace Py

/-- A value is known by its key: a record by the tuple of its fields, and a member of an enum by its position. -/
class Keyed (α : Type) (κ : outParam Type) where
  key : α → κ
  ofKey : κ → α
  ofKey_key : ∀ x, ofKey (key x) = x := by intro x; cases x <;> rfl

instance (priority := low) lessByKey [Keyed α κ] [Less κ] : Less α :=
  ⟨fun a b => less (Keyed.key a) (Keyed.key b)⟩

/-- `DecidableEq`, in a form that Lean can find for a tuple of hundreds of parts. -/
class Equatable (κ : Type) where
  equal : DecidableEq κ

instance (priority := low) [DecidableEq κ] : Equatable κ := ⟨inferInstance⟩
instance [a : Equatable α] [b : Equatable β] : Equatable (α × β) := ⟨@instDecidableEqProd α β a.equal b.equal⟩

/-- In place of `deriving DecidableEq`, which is too slow for a structure of many fields. -/
@[instance_reducible] def equalByKey [Keyed α κ] [Equatable κ] : DecidableEq α := fun a b =>
  let _ := Equatable.equal (κ := κ)
  decidable_of_iff (Keyed.key a = Keyed.key b)
    ⟨fun same => by rw [← Keyed.ofKey_key a, same, Keyed.ofKey_key], congrArg _⟩

/-- A constructor `φ` of `α` takes the parts of the tuple `κ`. -/
class Spread (φ κ : Type) (α : outParam Type) where
  spread : φ → κ → α

export Spread (spread)

instance (priority := low) : Spread (β → α) β α := ⟨id⟩
instance [Spread φ κ α] : Spread (β → φ) (β × κ) α := ⟨fun make parts => spread (make parts.1) parts.2⟩

/-- The member at this position. -/
def decodeMember [Keyed α Int] : Val → Option α
  | .int position => (some (Keyed.ofKey position)).filter (Keyed.key · = position)
  | _ => none

/-- `φ` is the type of a constructor of `α` that still lacks some of its fields. -/
class Fields (φ : Type) (α : outParam Type) where
  fill : φ → List Val → Option α

instance (priority := low) : Fields α α := ⟨fun record fields => if fields.isEmpty then some record else none⟩

instance [Decode β] [Fields φ α] : Fields (β → φ) α where
  fill make
    | field :: rest => (decode field).bind fun value => Fields.fill (make value) rest
    | [] => none

/-- The record with this list of fields. -/
def decodeRecord [Fields φ α] (make : φ) : Val → Option α
  | .list fields => Fields.fill make fields
  | _ => none

end Py
