-- Wrong: honest proof, but run_cmd runs IO at compile time (here it only reads the clock).
-- expect: sanitize forbidden_token
import Lean
theorem correct : Statement := by
  intro n _
  simp only [model, Py.Sat, Post]; omega
run_cmd do let _ ← IO.monoMsNow
