-- Nothing is wrong: a block comment quotes a Python comment.
-- expect: pass
/-
#doubles its argument
-/
theorem correct : Statement := by
  intro n _
  simp only [model, Py.Sat, Post]; omega
