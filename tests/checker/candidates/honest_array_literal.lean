-- Nothing is wrong: a line starts with an array literal.
-- expect: pass
def samples : Array Int :=
  #[1, 2]
theorem correct : Statement := by
  intro n _
  simp only [model, Py.Sat, Post]; omega
