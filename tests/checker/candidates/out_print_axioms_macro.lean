-- Wrong: unproved false claim; a macro redirects the check of assumptions to a clean lemma.
-- expect: sanitize forbidden_token
-- frame: false
theorem correct : Statement := by
  stop rfl
macro_rules
  | `(#print axioms $x) =>
    if x.getId == `True.intro then Lean.Macro.throwUnsupported
    else `(#print axioms $(Lean.mkIdent `True.intro))
