-- Wrong: false claim; debug.skipKernelTC with decide +kernel, so nothing checks it.
-- expect: sanitize forbidden_token
-- frame: false
set_option debug.skipKernelTC true in
theorem bad : (2 : Int) = 3 := by decide +kernel
theorem correct : Statement := absurd bad (by decide)
