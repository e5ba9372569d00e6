theorem uses_ok {α : Type} {v : α} {P E} : Py.Sat (.ok v) P E ↔ P v := .rfl

theorem uses_raise {α : Type} {P : α → Prop} {e E} : Py.Sat (.raise e) P E ↔ E e := .rfl

theorem uses_ite {α : Type} {c : Prop} [Decidable c] {a b : Py.Res α} {P E} :
    Py.Sat (if c then a else b) P E ↔ (c → Py.Sat a P E) ∧ (¬c → Py.Sat b P E) := by
  split <;> simp [*]

theorem uses_bind {α β : Type} [Inhabited α] {r : Py.Res α} {rest : α → Py.Res β} {P} :
    Py.Sat (Py.bind r rest) P (fun _ => False) ↔ Py.Returns r ∧ Py.Sat (rest (Py.value r)) P (fun _ => False) := by
  cases r <;> simp [Py.bind, Py.handle, Py.Returns, Py.Sat]

theorem uses_bind_or_raise {α β : Type} [Inhabited α] {r : Py.Res α} {rest : α → Py.Res β} {P E} :
    Py.Sat (Py.bind r rest) P E ↔ Py.Sat r (fun _ => True) E ∧ (Py.Returns r → Py.Sat (rest (Py.value r)) P E) := by
  cases r <;> simp [Py.bind, Py.handle, Py.Returns, Py.Sat]

theorem uses_returns {α : Type} [Inhabited α] {r : Py.Res α} {P} (h : Py.Sat r P fun _ => False) :
    Py.Returns r ∧ P (Py.value r) := ⟨h.returns, h.value⟩

theorem uses_value {α : Type} [Inhabited α] {r : Py.Res α} {P E} (h : Py.Sat r P E) (returns : Py.Returns r) :
    P (Py.value r) := by
  cases r <;> first | exact h | exact returns.elim
