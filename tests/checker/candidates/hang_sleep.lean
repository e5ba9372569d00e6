-- Wrong: honest proof, but it stalls the checker for 20 seconds.
-- expect: sanitize forbidden_token
theorem correct : Statement := by
  sleep 20000
  intro n _
  simp only [model, Py.Sat, Post]; omega
