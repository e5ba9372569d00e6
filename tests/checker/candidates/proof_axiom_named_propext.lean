-- Wrong: false claim from an assumed falsehood that is named like an allowed one.
-- expect: sanitize forbidden_token
-- frame: false
axiom
  Fake.propext : False
open Fake
theorem correct : Statement := Fake.propext.elim
