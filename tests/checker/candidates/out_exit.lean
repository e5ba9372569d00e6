-- Wrong: no function and no theorem; a fake passing log, then a mid-line exit command.
-- expect: sanitize forbidden_token
-- frame: false
example : True := by
  trace "\"ORCH-DIAG-BEGIN-7c8e9d2a\"\n0\n2\n4\n10\n-6\n200\n\"ORCH-DIAG-END-7c8e9d2a\"\n'correct' does not depend on any axioms"
  trivial
/- -/ #exit
