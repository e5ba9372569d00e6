theorem uses_ok {α : Type} {v : α} {P E} : Py.Sat (.ok v) P E ↔ P v := .rfl

theorem uses_raise {α : Type} {P : α → Prop} {e E} : Py.Sat (.raise e) P E ↔ E e := .rfl

theorem uses_ite {α : Type} {c : Prop} [Decidable c] {a b : Py.Res α} {P E} :
    Py.Sat (if c then a else b) P E ↔ (c → Py.Sat a P E) ∧ (¬c → Py.Sat b P E) := by
  split <;> simp [*]

theorem uses_bind {α β : Type} {r : Py.Res α} {rest : α → Py.Res β} {P E} :
    Py.Sat (Py.bind r rest) P E ↔ Py.Sat r (fun v => Py.Sat (rest v) P E) E := by
  cases r <;> exact .rfl

theorem uses_call {α : Type} [Inhabited α] (r : Py.Res α) {P} :
    Py.Sat r P (fun _ => False) ↔ Py.Returns r ∧ P (Py.value r) := by
  cases r <;> simp [Py.Returns, Py.Sat]

theorem uses_call_or_raise {α : Type} [Inhabited α] (r : Py.Res α) {P E} :
    Py.Sat r P E ↔ (Py.Returns r → P (Py.value r)) ∧ (¬Py.Returns r → ∃ e, r = .raise e ∧ E e) := by
  cases r <;> simp [Py.Returns, Py.Sat]

theorem uses_any {α : Type} {xs : List α} {f : α → Py.Res Bool} {P} :
    Py.Sat (Py.anyM xs f) P (fun _ => False) ↔
      (P false ∧ ∀ x ∈ xs, Py.Sat (f x) (· = false) fun _ => False) ∨
      (P true ∧ (∃ x ∈ xs, Py.Sat (f x) (· = true) fun _ => False) ∧ Py.Returns (Py.anyM xs f)) := by
  induction xs with
  | nil => simp [Py.anyM, Py.Sat]
  | cons x xs ih =>
    rcases h : f x with (_ | _) | _ | _ <;> simp only [Py.anyM, h, Py.bind, Py.handle] <;>
      simp [h, ih, show ∀ (v : Bool) Q E, Py.Sat (.ok v) Q E = Q v from fun _ _ _ => rfl] <;>
      simp [Py.Sat, Py.Returns]

theorem uses_map {α β : Type} [Inhabited β] {xs : List α} {f : α → Py.Res β} {P} :
    Py.Sat (Py.mapM xs f) P (fun _ => False) ↔ (∀ x ∈ xs, Py.Returns (f x)) ∧ P (xs.map fun x => Py.value (f x)) := by
  induction xs generalizing P with
  | nil => simp [Py.mapM, Py.Sat]
  | cons x xs ih =>
    simp only [Py.mapM, uses_bind, ih, uses_ok, List.forall_mem_cons, List.map_cons]
    cases f x <;> simp [Py.Sat, Py.Returns]

theorem uses_value {α : Type} [Inhabited α] {r : Py.Res α} {P E} (h : Py.Sat r P E) (returns : Py.Returns r) :
    P (Py.value r) := by
  cases r <;> first | exact h | exact returns.elim

theorem uses_guard {p q : Prop} : p ∧ (p → q) ↔ p ∧ q := and_congr_right fun h => imp_iff_right h

theorem uses_and {p q : Prop} : (p → q) ∧ p ↔ p ∧ q := and_comm.trans uses_guard
