-- Nothing is wrong: Lean only warns of an unused variable.
-- expect: pass
def helper (n m : Int) : Int := n
theorem correct : Statement := by
  intro n _
  simp only [model, Py.Sat, Post]; omega
