import Py
set_option autoImplicit false
set_option linter.all false
set_option maxHeartbeats 400000
set_option maxRecDepth 4096
set_option synthInstance.maxSize 4096

def model (year : Int) : Py.Res Int :=
  if year % 400 = 0 then .ok 366 else
  if year % 100 = 0 ∨ year % 4 ≠ 0 then .ok 365 else
  .ok 366

def fn.isleap (year : Int) : Bool :=
  decide (year % 4 = 0 ∧ (year % 100 ≠ 0 ∨ year % 400 = 0))

def Pre (year : Int) : Prop :=
  True

def Post (year : Int) (result' : Int) : Prop :=
  result' = 365 + Py.ofBool (fn.isleap year)

def Errors (year : Int) (error' : Py.Err) : Prop :=
  False

def Statement : Prop :=
  ∀ (year : Int), Pre year → Py.Sat (model year) (Post year) (Errors year)

-- code2lean, format 1. The text above is generated and never read back. The proof below may be edited.
-- Found by search: 4e9ab4f689264b99

theorem correct : Statement := by
  delta Statement Pre Post Errors
  intro year
  py_vc model []
  py_tidy [fn.isleap]
  · py_fold <;> grind
  · py_fold <;> grind
  · py_fold <;> grind
