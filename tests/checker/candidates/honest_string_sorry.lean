-- Nothing is wrong: a banned word appears only in a string.
-- expect: pass
def apology : String := "Sorry!"
theorem correct : Statement := by
  intro n _
  simp only [model, Py.Sat, Post]; omega
