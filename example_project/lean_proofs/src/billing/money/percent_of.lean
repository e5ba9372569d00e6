import Py
set_option autoImplicit false
set_option linter.all false
set_option maxHeartbeats 400000
set_option maxRecDepth 4096
set_option synthInstance.maxSize 4096

def model (amount : Int) (rate : Int) : Py.Res Int :=
  let t1' : Int × Int := (amount * rate / (100 : Int), amount * rate % (100 : Int))
  let whole : Int := t1'.1
  let remainder : Int := t1'.2
  let whole : Int := (
    if remainder ≥ 50 then
      let whole : Int := whole + 1
      whole
    else
    whole)
  .ok whole

def Pre (amount : Int) (rate : Int) : Prop :=
  amount ≥ 0 ∧ rate ≥ 0 ∧ rate ≤ 100

def Post (amount : Int) (rate : Int) (result' : Int) : Prop :=
  -50 < result' * 100 - amount * rate ∧ result' * 100 - amount * rate ≤ 50

def Errors (amount : Int) (rate : Int) (error' : Py.Err) : Prop :=
  False

def Statement : Prop :=
  ∀ (amount : Int) (rate : Int), Pre amount rate → Py.Sat (model amount rate) (Post amount rate) (Errors amount rate)

-- code2lean, format 1. The text above is generated and never read back. The proof below may be edited.
-- Found by search: 67c6987b8162be0f

theorem correct : Statement := by
  delta Statement Pre Post Errors
  intro amount rate
  py_vc model []
  py_tidy []
  · omega
  · omega
