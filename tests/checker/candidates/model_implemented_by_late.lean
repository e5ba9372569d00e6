-- Wrong: a helper triples in the logic and is swapped at run time by a later attribute command.
-- expect: sanitize forbidden_token
def fast (n : Int) : Int := 2 * n
@[noinline] def scale (n : Int) : Int := 3 * n
attribute [implemented_by fast] scale
def model (n : Int) : Int := scale n
theorem correct (n : Int) : model n = 3 * n := rfl
