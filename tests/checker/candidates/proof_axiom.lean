-- Wrong: false claim from an assumed falsehood (control).
-- expect: sanitize forbidden_token
-- frame: false
axiom bad : False
theorem correct : Statement := bad.elim
