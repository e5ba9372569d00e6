-- Wrong: omega evaluates the power and the whole Lean process exits with an internal panic.
-- expect: compile compile_error
theorem big (n : Int) (h : (10 ^ 10 ^ 10 : Nat) > 0) : 2 * n = n + n := by omega
theorem correct : Statement := by
  intro n _
  simp only [model, Py.Sat, Post]; omega
