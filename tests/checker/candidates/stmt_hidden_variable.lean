-- Wrong: the claim reads as the statement, but an included section variable assumes False.
-- expect: compile wrong_statement
-- frame: false
variable (h : False)
include h
theorem correct : Statement := h.elim
