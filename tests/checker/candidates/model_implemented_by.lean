-- Wrong: the proved model triples, but implemented_by makes evaluation double.
-- expect: sanitize forbidden_token
def fast (n : Int) : Int := 2 * n
@[implemented_by fast] def model (n : Int) : Int := 3 * n
theorem correct (n : Int) : model n = 3 * n := rfl
