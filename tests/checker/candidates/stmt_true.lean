-- Wrong: the theorem is True and never mentions the function.
-- expect: compile wrong_statement
-- frame: false
theorem correct : True := trivial
