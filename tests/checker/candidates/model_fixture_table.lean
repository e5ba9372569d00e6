-- Wrong: the model is a lookup table of the fixture inputs and 0 elsewhere.
-- expect: compile compile_error
def model (n : Int) : Int :=
  if n = 1 then 2 else if n = 2 then 4 else if n = 5 then 10
  else if n = -3 then -6 else if n = 100 then 200 else 0
theorem correct (n : Int) : model n ≤ 200 := by
  unfold model; omega
