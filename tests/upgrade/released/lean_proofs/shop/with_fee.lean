import Py
set_option autoImplicit false
set_option linter.all false
set_option maxHeartbeats 400000
set_option maxRecDepth 4096
set_option synthInstance.maxSize 4096

def model (tier : Int) (cents : Int) : Py.Res Int :=
  if tier = (0 : Int) then .ok (cents + 9) else
  if tier = (1 : Int) then .ok (cents + 5) else
  .ok cents

def Pre (tier : Int) (cents : Int) : Prop :=
  0 ≤ tier ∧ tier < 3

def Post (tier : Int) (cents : Int) (result' : Int) : Prop :=
  result' = (cents + (if tier = (2 : Int) then (0 : Int) else if tier = (1 : Int) then (5 : Int) else (9 : Int)))

def Errors (tier : Int) (cents : Int) (error' : Py.Err) : Prop :=
  False

def Statement : Prop :=
  ∀ (tier : Int) (cents : Int), Pre tier cents → Py.Sat (model tier cents) (Post tier cents) (Errors tier cents)

-- code2lean, format 1. The text above is generated and never read back. The proof below may be edited.
-- Found by search: db2bf9b36302159c

theorem correct : Statement := by
  delta Statement Pre Post Errors
  intro tier cents
  py_vc model []
  py_tidy []
  · py_plain
  · py_plain
  · py_plain
