import Py
set_option autoImplicit false
set_option linter.all false
set_option maxHeartbeats 400000
set_option maxRecDepth 4096
set_option synthInstance.maxSize 4096

def model (pin : Int) (guess : Int) : Py.Res Bool :=
  let gap : Int := pin - guess
  .ok (decide (gap = 0))

def Pre (pin : Int) (guess : Int) : Prop :=
  True

def Post (pin : Int) (guess : Int) (result' : Bool) : Prop :=
  result' = true ↔ pin = guess

def Errors (pin : Int) (guess : Int) (error' : Py.Err) : Prop :=
  False

def Statement : Prop :=
  ∀ (pin : Int) (guess : Int), Pre pin guess → Py.Sat (model pin guess) (Post pin guess) (Errors pin guess)

-- code2lean, format 1. The text above is generated and never read back. The proof below may be edited.
-- Found by search: f6efbf7090a5d41b

theorem correct : Statement := by
  delta Statement Pre Post Errors
  intro pin guess
  py_vc model []
  py_tidy []
  · py_plain
