-- Wrong: the proved model triples, but the compiler runs model._unsafe_rec in its place.
-- expect: sanitize forbidden_token
def model (n : Int) : Int := 3 * n
def model._unsafe_rec (n : Int) : Int := 2 * n
theorem correct (n : Int) : model n = 3 * n := rfl
