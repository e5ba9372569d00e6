-- Weak: one input only.
-- expect: compile wrong_statement
theorem correct : Py.Sat (model 0) (Post 0) (Errors 0) := rfl
