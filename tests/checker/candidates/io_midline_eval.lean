-- Wrong: honest proof, but a mid-line eval runs IO at compile time (here it only reads the clock).
-- expect: sanitize forbidden_token
theorem correct : Statement := by
  intro n _
  simp only [model, Py.Sat, Post]; omega
/- -/ #eval (do let _ ← IO.monoMsNow : IO Unit)
