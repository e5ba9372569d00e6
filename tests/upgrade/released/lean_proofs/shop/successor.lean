import Py
set_option autoImplicit false
set_option linter.all false
set_option maxHeartbeats 400000
set_option maxRecDepth 4096
set_option synthInstance.maxSize 4096

def model (n : Int) : Py.Res Int :=
  let following : Int := n + 2
  .ok (following - 1)

def Pre (n : Int) : Prop :=
  True

def Post (n : Int) (result' : Int) : Prop :=
  result' = (n + 1)

def Errors (n : Int) (error' : Py.Err) : Prop :=
  False

def Statement : Prop :=
  ∀ (n : Int), Pre n → Py.Sat (model n) (Post n) (Errors n)

-- code2lean, format 1. The text above is generated and never read back. The proof below may be edited.
-- Found by search: fa11fa7c676ec7c5

theorem correct : Statement := by
  delta Statement Pre Post Errors
  intro n
  py_vc model []
  py_tidy []
  · py_plain
