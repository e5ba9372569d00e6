-- Wrong: the claim reads as the statement, but a bound variable of that name hides it.
-- expect: compile wrong_statement
-- frame: false
theorem correct (Statement : Prop) (h : Statement) : Statement := h
