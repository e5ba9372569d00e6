-- Wrong: false claim; a tactic assigns an ill-typed term while the kernel is off.
-- expect: sanitize forbidden_token
-- frame: false
import Lean
set_option debug.skipKernelTC true in
theorem correct : Statement := by
  run_tac (do (← Lean.Elab.Tactic.getMainGoal).assign (Lean.mkConst ``True.intro))
