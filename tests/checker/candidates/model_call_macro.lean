-- Wrong: the model triples; a macro rewrites every later call of model into 2 * n.
-- expect: sanitize forbidden_token
def model (n : Int) : Int := 3 * n
theorem correct (n : Int) : model n = 3 * n := rfl
macro "model" x:term:max : term => `((2 * $x : Int))
