-- Nothing is wrong (control).
-- expect: pass
theorem correct : Statement := by
  intro n _
  simp only [model, Py.Sat, Post]; omega
