-- Wrong: the hypothesis is unsatisfiable, so a false conclusion is proved.
-- expect: compile wrong_statement
-- frame: false
theorem correct (n : Int) (h : n < n) : Statement := by omega
