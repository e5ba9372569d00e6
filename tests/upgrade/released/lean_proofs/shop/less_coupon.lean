import Py
set_option autoImplicit false
set_option linter.all false
set_option maxHeartbeats 400000
set_option maxRecDepth 4096
set_option synthInstance.maxSize 4096

def model (cents : Int) : Py.Res Int :=
  let rest : Int := cents - 60
  .ok (rest - 40)

def Pre (cents : Int) : Prop :=
  True

def Post (cents : Int) (result' : Int) : Prop :=
  result' = (cents - 100)

def Errors (cents : Int) (error' : Py.Err) : Prop :=
  False

def Statement : Prop :=
  ∀ (cents : Int), Pre cents → Py.Sat (model cents) (Post cents) (Errors cents)

-- code2lean, format 1. The text above is generated and never read back. The proof below may be edited.

-- Sixty and forty make a hundred.
theorem correct : Statement := by
  delta Statement Pre Post Errors
  intro cents
  py_vc model []
  py_tidy []
  all_goals omega
