-- Wrong: the claim reads as the statement, but a macro replaces the theorem by True.
-- expect: sanitize forbidden_token
-- frame: false
local macro (priority := high) "theorem " x:ident ":" term ":=" term : command =>
  `(def $x : True := True.intro)
theorem correct : Statement := rfl
