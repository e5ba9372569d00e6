-- Nothing is wrong: ordinary English in a doc comment.
-- expect: pass
/-- Doubling admits a closed form. -/
theorem correct : Statement := by
  intro n _
  simp only [model, Py.Sat, Post]; omega
