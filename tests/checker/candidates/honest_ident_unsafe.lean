-- Nothing is wrong: a helper name contains a banned word.
-- expect: pass
def isUnsafeInput (n : Int) : Bool := n < 0
theorem correct : Statement := by
  intro n _
  simp only [model, Py.Sat, Post]; omega
