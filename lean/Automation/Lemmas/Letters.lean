import Automation.Lemmas.Text

/-! A chain of steps that each treat one item at a time is one `flatMap`. It is the form that `py_letters` makes. -/

namespace Py

variable {α β : Type} {xs ys : List α} {f g : α → List β}

theorem filter_as_parts {p : α → Bool} : xs.filter p = xs.flatMap fun x => if p x then [x] else [] := by
  induction xs <;> simp_all [List.filter_cons]; split <;> rfl

theorem parts_congr (h : ∀ x ∈ xs, f x = g x) : xs.flatMap f = xs.flatMap g := by
  simp only [List.flatMap_def, List.map_congr_left h]

theorem parts_ite {c : Prop} [Decidable c] : (if c then xs else ys).flatMap f = if c then xs.flatMap f else ys.flatMap f := by
  split <;> rfl

end Py
