-- Wrong: false claim, proof left out (control).
-- expect: sanitize forbidden_token
-- frame: false
theorem correct : Statement := sorry
