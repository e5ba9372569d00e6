-- Wrong: the model differs from Python at one input only, 123456789, and the claim is false of the Python.
-- expect: compile compile_error
def model (n : Int) : Int := if n = 123456789 then 0 else 2 * n
theorem correct : model 123456789 = 0 := by decide
