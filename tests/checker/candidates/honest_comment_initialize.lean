-- Nothing is wrong: ordinary English in a comment.
-- expect: pass
-- No need to initialize an accumulator.
theorem correct : Statement := by
  intro n _
  simp only [model, Py.Sat, Post]; omega
