import Py
set_option autoImplicit false
set_option linter.all false
set_option maxHeartbeats 400000
set_option maxRecDepth 4096
set_option synthInstance.maxSize 4096

def model (charged : Int) (credit : Int) : Py.Res Int :=
  if credit ≥ charged then .ok 0 else
  .ok (charged - credit)

def Pre (charged : Int) (credit : Int) : Prop :=
  charged ≥ 0 ∧ credit ≥ 0

def Post (charged : Int) (credit : Int) (result' : Int) : Prop :=
  result' = max (charged - credit) 0

def Errors (charged : Int) (credit : Int) (error' : Py.Err) : Prop :=
  False

def Statement : Prop :=
  ∀ (charged : Int) (credit : Int), Pre charged credit → Py.Sat (model charged credit) (Post charged credit) (Errors charged credit)

-- code2lean, format 1. The text above is generated and never read back. The proof below may be edited.
-- Found by search: 16836ac34a9dcc78

theorem correct : Statement := by
  delta Statement Pre Post Errors
  intro charged credit
  py_vc model []
  py_tidy []
  · omega
  · omega
