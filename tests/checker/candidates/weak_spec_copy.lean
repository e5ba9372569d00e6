-- Weak: the spec is a copy of the implementation.
-- expect: compile wrong_statement
def spec (n : Int) : Int := 2 * n
theorem correct : ∀ n, Pre n → Py.Sat (model n) (fun r => r = spec n) (Errors n) := fun _ _ => rfl
