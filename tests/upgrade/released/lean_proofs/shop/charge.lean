import Py
set_option autoImplicit false
set_option linter.all false
set_option maxHeartbeats 400000
set_option maxRecDepth 4096
set_option synthInstance.maxSize 4096

def model (cents : Int) : Py.Res Int :=
  if cents < 0 then .ok 0 else
  .ok cents

def Pre (cents : Int) : Prop :=
  True

def Post (cents : Int) (result' : Int) : Prop :=
  result' = max cents 0

def Errors (cents : Int) (error' : Py.Err) : Prop :=
  False

def Statement : Prop :=
  ∀ (cents : Int), Pre cents → Py.Sat (model cents) (Post cents) (Errors cents)

-- code2lean, format 1. The text above is generated and never read back. The proof below may be edited.
-- Found by search: e6c8b2ddcb1acee7

theorem correct : Statement := by
  delta Statement Pre Post Errors
  intro cents
  py_vc model []
  py_tidy []
  · py_plain
  · py_plain
