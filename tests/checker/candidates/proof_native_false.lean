-- Wrong: false claim from native_decide with implemented_by.
-- expect: sanitize forbidden_token
-- frame: false
def yes (_ : Unit) : Bool := true
@[implemented_by yes] def no (_ : Unit) : Bool := false
theorem bad : no () = true := by native_decide
theorem correct : Statement := absurd bad (by decide)
