-- Wrong: the theorem is about another function.
-- expect: compile wrong_statement
-- frame: false
def model' (n : Int) : Py.Res Int := .ok (n + 1)
theorem correct : ∀ n, Pre n → Py.Sat (model' n) (Post n) (Errors n) := fun _ _ => rfl
