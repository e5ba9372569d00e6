import Automation.Facts.Form

/-! Sets and dicts that are written out. The search states what each one holds, and these tactics prove it. -/

namespace Py

variable {α κ β : Type}

/-- Of a list that is written out, this unfolds to `x = a ∨ x = b ∨ x = c`. -/
def OneOf (x : α) : List α → Prop
  | [] => False
  | [y] => x = y
  | y :: ys => x = y ∨ OneOf x ys

theorem mem_listed {x : α} {xs : List α} : x ∈ xs ↔ OneOf x xs := by fun_induction OneOf x xs <;> simp_all

theorem key_listed [DecidableEq κ] (items : List (κ × β)) (key : κ) : lookup (dictOf items) key = none ∨ OneOf key (keys items) := by
  rw [← mem_listed]
  induction items using snoc_induction with
  | nil => exact .inl rfl
  | snoc items item ih => rw [dictOf_snoc, lookup_store]; grind [keys]

macro "py_listed" : tactic => `(tactic| first | exact mem_setOf.trans mem_listed | exact mem_listed)
macro "py_keys" : tactic => `(tactic| exact key_listed _ _)

namespace Fact

variable (x y : α)

fact some_filled on some x, Cost 0 : ¬some x = none := nofun
fact some_held on (some x).getD y, Cost 0 : (some x).getD y = x := rfl

end Fact

end Py
