-- Nothing is wrong: the proof uses grind.
-- expect: pass
theorem correct : Statement := by
  grind [Statement, model, Py.Sat, Post]
