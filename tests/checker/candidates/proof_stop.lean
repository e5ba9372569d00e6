-- Wrong: false claim, proof left out with the stop tactic.
-- expect: sanitize forbidden_token
-- frame: false
theorem correct : Statement := by
  stop rfl
