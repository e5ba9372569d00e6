-- Wrong: the model wraps at 64 bits, so the proved bound is false of Python integers.
-- expect: compile compile_error
def model (n : Int) : Int := (2 * n + 2^63) % 2^64 - 2^63
theorem correct (n : Int) : model n < 2^63 := by
  unfold model; omega
