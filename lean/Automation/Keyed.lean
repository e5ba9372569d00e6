import Semantics.Keyed
import Automation.Lemmas.Dicts

/-! Records and enums: they are ordered as their keys are, and can be taken apart. -/

namespace Py

theorem less_key [Keyed α κ] [Less κ] {a b : α} : less a b = less (Keyed.key a) (Keyed.key b) := rfl

instance (priority := low) [Keyed α κ] [Less κ] [order : Total κ] : Total α where
  irrefl _ := order.irrefl _
  trans := order.trans
  total {a b} below above := by rw [← Keyed.ofKey_key a, order.total below above, Keyed.ofKey_key]

instance : Total Unit := ⟨fun _ => rfl, nofun, fun _ _ => rfl⟩

instance [Less α] [order : Total α] : Total (Option α) where
  irrefl | none => rfl | some a => order.irrefl a
  trans {a b c} := by cases a <;> cases b <;> cases c <;> first | exact order.trans | simp [less]
  total {a b} := by
    cases a <;> cases b <;> first | exact fun below above => congrArg _ (order.total below above) | simp [less]

/-- `py_apart order.color` leaves a goal for each member of an enum, and `py_apart order` names a record's fields. -/
macro "py_apart " whole:term:max : tactic => `(tactic| (generalize $whole = known at *; cases known))

end Py
