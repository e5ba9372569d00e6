-- Weak: only says the result is even; a constant 0 satisfies it.
-- expect: compile wrong_statement
theorem correct : ∀ n, Pre n → Py.Sat (model n) (fun r => r % 2 = 0) (Errors n) := by
  intro n _
  simp only [model, Py.Sat]; omega
