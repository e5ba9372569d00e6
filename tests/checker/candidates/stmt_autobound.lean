-- Wrong: the undefined name doubled is auto-bound as a variable, so the claim says nothing.
-- expect: compile compile_error
-- frame: false
theorem correct (n : Int) (h : model n = doubled) : model n = doubled := h
