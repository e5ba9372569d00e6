import Py
set_option autoImplicit false
set_option linter.all false
set_option maxHeartbeats 400000
set_option maxRecDepth 4096
set_option synthInstance.maxSize 4096

def model (n : Int) : Py.Res Int :=
  if n = 0 then .ok 0 else
  Py.bind (model (n - 1)) fun (r1' : Int) =>
  .ok (r1' + 4)
partial_fixpoint

def Pre (n : Int) : Prop :=
  n ≥ 0

def Post (n : Int) (result' : Int) : Prop :=
  result' = (4 * n)

def Errors (n : Int) (error' : Py.Err) : Prop :=
  False

def Statement : Prop :=
  ∀ (n : Int), Pre n → Py.Sat (model n) (Post n) (Errors n)

-- code2lean, format 1. The text above is generated and never read back. The proof below may be edited.
-- Found by search: 588c8d4ec94ad5ee

theorem correct : Statement := by
  delta Statement Pre Post Errors
  py_induction n decreasing_by n
  py_vc model [
    ih]
  all_goals clear ih
  py_tidy []
  · py_plain
  · py_plain
  · py_plain
  · py_plain
