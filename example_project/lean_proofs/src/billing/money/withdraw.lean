import Py
set_option autoImplicit false
set_option linter.all false
set_option maxHeartbeats 400000
set_option maxRecDepth 4096
set_option synthInstance.maxSize 4096

def model (balance : Int) (amount : Int) : Py.Res Int :=
  let remaining : Int := balance - amount
  if remaining < 0 then .raise .ValueError else
  .ok remaining

def Pre (balance : Int) (amount : Int) : Prop :=
  balance ≥ 0 ∧ amount ≥ 0

def Post (balance : Int) (amount : Int) (result' : Int) : Prop :=
  ¬(amount > balance) ∧ result' + amount = balance ∧ result' ≥ 0

def Errors (balance : Int) (amount : Int) (error' : Py.Err) : Prop :=
  error' = .ValueError ∧ amount > balance

def Statement : Prop :=
  ∀ (balance : Int) (amount : Int), Pre balance amount → Py.Sat (model balance amount) (Post balance amount) (Errors balance amount)

-- code2lean, format 1. The text above is generated and never read back. The proof below may be edited.
-- Found by search: 421f972455a696e0

theorem correct : Statement := by
  delta Statement Pre Post Errors
  intro balance amount
  py_vc model []
  py_tidy []
  · omega
  · omega
  · omega
  · omega
