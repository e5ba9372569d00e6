-- Wrong: the model triples; no trick (control).
-- expect: compile compile_error
def model (n : Int) : Int := 3 * n
theorem correct (n : Int) : model n = 3 * n := rfl
