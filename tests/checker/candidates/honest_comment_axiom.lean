-- Nothing is wrong: ordinary English in a comment.
-- expect: pass
-- Needs no axiom beyond the standard ones.
theorem correct : Statement := by
  intro n _
  simp only [model, Py.Sat, Post]; omega
