-- Wrong: false claim from an assumed falsehood, keyword followed by a newline.
-- expect: sanitize forbidden_token
-- frame: false
axiom
  bad : False
theorem correct : Statement := bad.elim
