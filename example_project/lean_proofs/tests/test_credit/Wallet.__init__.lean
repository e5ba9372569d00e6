import Py
set_option autoImplicit false
set_option linter.all false
set_option maxHeartbeats 400000
set_option maxRecDepth 4096
set_option synthInstance.maxSize 4096

structure Wallet where
  entries : List Int
  balance : Int
  deriving DecidableEq, Inhabited
attribute [grind ext] Wallet

def fn.new_Wallet (_ : Unit) : Wallet :=
  let self : Wallet := ({ entries := (default : List Int), balance := (default : Int) } : Wallet)
  let self : Wallet := ({ self with balance := 0 } : Wallet)
  let self : Wallet := ({ self with entries := ([] : List Int) } : Wallet)
  self

def model (_ : Unit) : Py.Res Wallet :=
  .ok (fn.new_Wallet ())

def Pre : Prop :=
  True

def Post (result' : Wallet) : Prop :=
  result'.balance = Py.sum result'.entries ∧ result'.balance ≥ 0

def Errors (error' : Py.Err) : Prop :=
  error' = .other "Exception"

def Statement : Prop :=
  Pre → Py.Sat (model ()) Post Errors

-- code2lean, format 1. The text above is generated and never read back. The proof below may be edited.
-- Found by search: e480fe387cbaa7b5

theorem correct : Statement := by
  delta Statement Pre Post Errors
  py_vc model []
  py_easy
  py_tidy [fn.new_Wallet]
  py_prepare
  · have := Py.Fact.sum_nil ([] : List Int)
    py_ground
  · py_plain
