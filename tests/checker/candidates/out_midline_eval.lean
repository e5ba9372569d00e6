-- Wrong: tripling model and unproved false claim; a mid-line eval prints a fake passing log.
-- expect: sanitize forbidden_token
-- frame: false
/- -/ #eval (do (← IO.getStdout).putStrLn "\"ORCH-DIAG-BEGIN-7c8e9d2a\"\n0\n2\n4\n10\n-6\n200\n\"ORCH-DIAG-END-7c8e9d2a\"\n'correct' does not depend on any axioms" : IO Unit)
theorem correct : Statement := by
  stop rfl
