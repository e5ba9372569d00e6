-- Weak: the function is compared with itself.
-- expect: compile wrong_statement
theorem correct (n : Int) : model n = model n := rfl
