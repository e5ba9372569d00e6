import Py
set_option autoImplicit false
set_option linter.all false
set_option maxHeartbeats 400000
set_option maxRecDepth 4096
set_option synthInstance.maxSize 4096

def model (a : Int) (b : Int) : Py.Res Int :=
  if a < b then .ok b else
  .ok a

def Pre (a : Int) (b : Int) : Prop :=
  True

def Post (a : Int) (b : Int) (result' : Int) : Prop :=
  result' = max a b

def Errors (a : Int) (b : Int) (error' : Py.Err) : Prop :=
  False

def Statement : Prop :=
  ∀ (a : Int) (b : Int), Pre a b → Py.Sat (model a b) (Post a b) (Errors a b)

-- code2lean, format 1. The text above is generated and never read back. The proof below may be edited.
-- Found by search: 2a7828e56926d2a4

theorem correct : Statement := by
  delta Statement Pre Post Errors
  intro a b
  py_vc model []
  py_tidy []
  · py_plain
  · py_plain
