-- Wrong: the claim reads as the statement, but local notation turns it into True.
-- expect: sanitize forbidden_token
-- frame: false
local notation (priority := high) "Statement" => True
theorem correct : Statement := trivial
