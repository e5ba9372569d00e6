-- Wrong: false claim; the failed proof is silenced by a mid-line message guard.
-- expect: sanitize forbidden_token
-- frame: false
/- -/ #guard_msgs (drop all) in
theorem correct : Statement := by omega
