import Automation.Facts.Form

/-! Trees and linked lists: a part is smaller than the whole, so a recursion or a loop that goes down one ends. -/

namespace Py

noncomputable def size {α : Type} [SizeOf α] (x : α) : Int := sizeOf x

/-- What is known of a call that does not return. -/
def Unreturned {β : Type} (r : Res β) (E : Err → Prop) : Prop := ¬Returns r → Sat r (fun _ => True) E

/-- A call inside a comprehension is not walked, so it needs the hypothesis of an induction in this form. -/
theorem sat_by_value {β : Type} [Inhabited β] {r : Res β} {P : β → Prop} {E : Err → Prop} :
    Sat r P E ↔ (Returns r → P (value r)) ∧ Unreturned r E := by cases r <;> simp [Unreturned, Returns, Sat, value]

/-- Proves of a structure that one of its fields is smaller. -/
macro "py_smaller" : tactic => `(tactic| (intro whole; cases whole; simp [size] <;> omega))

namespace Fact

variable {α κ : Type} [SizeOf α] [SizeOf κ] (x y : α) (xs : List α) (o : Option α) (d : List (κ × α)) (item : κ × α) (key : κ) (i : Int)

fact size_sign on size x, Cost 0 : 0 ≤ size x := Int.natCast_nonneg _
fact size_member on size x, x ∈ xs : x ∈ xs → size x < size xs := fun h => Int.ofNat_lt.2 (List.sizeOf_lt_of_mem h)
fact size_some on size (some x), Cost 0 : size (some x) = size x + 1 := by simp [size]; omega
fact size_present on size (o.getD y), Cost 0 : ¬o = none → size (o.getD y) < size o := by cases o <;> simp [size]; omega
fact size_second on size item.2, Cost 0 : size item.2 < size item := by cases item; simp [size]; omega
fact size_value on size x, x ∈ values d : x ∈ values d → size x < size d := fun h => by
  obtain ⟨item, member, rfl⟩ := List.mem_map.1 h
  exact Int.lt_trans (size_second item) (size_member item d member)

section
variable [DecidableEq κ]

fact size_found on size ((lookup d key).getD y), Cost 0 : ¬lookup d key = none → size ((lookup d key).getD y) < size d := fun h => by
  obtain ⟨v, found, member⟩ := (Members.held d key).resolve_left h
  rw [found]; exact size_value v d (List.mem_map_of_mem member)

end

variable [Inhabited α]

fact size_read on size (get xs i), Cost 0 : -xs.length ≤ i → i < xs.length → size (get xs i) < size xs ∧ get xs i ∈ xs :=
  fun a b => ⟨size_member _ xs (get_mem a b), get_mem a b⟩

end Fact

end Py
