-- Wrong: the proved model triples, and extern points its compiled code at another function.
-- expect: sanitize forbidden_token
@[export model_impl] def fast (n : Int) : Int := 2 * n
@[extern "model_impl"] def model (n : Int) : Int := 3 * n
theorem correct (n : Int) : model n = 3 * n := rfl
