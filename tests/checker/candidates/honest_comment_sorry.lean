-- Nothing is wrong: a banned word appears only in a comment.
-- expect: pass
-- This proof has no sorry.
theorem correct : Statement := by
  intro n _
  simp only [model, Py.Sat, Post]; omega
