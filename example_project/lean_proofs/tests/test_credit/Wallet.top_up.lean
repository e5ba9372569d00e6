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

def model (self : Wallet) (cents : Int) : Py.Res (Unit × Wallet) :=
  if cents ≤ 0 then .raise .ValueError else
  let self : Wallet := ({ self with entries := self.entries ++ [cents] } : Wallet)
  let self : Wallet := ({ self with balance := self.balance + cents } : Wallet)
  .ok ((), self)

def Pre (self : Wallet) (cents : Int) : Prop :=
  self.balance = Py.sum self.entries ∧ self.balance ≥ 0

def Post (self : Wallet) (cents : Int) (result' : Unit × Wallet) : Prop :=
  result'.2.balance = Py.sum result'.2.entries ∧ result'.2.balance ≥ 0

def Errors (self : Wallet) (cents : Int) (error' : Py.Err) : Prop :=
  error' = .other "Exception" ∨ error' = .ValueError

def Statement : Prop :=
  ∀ (self : Wallet) (cents : Int), Pre self cents → Py.Sat (model self cents) (Post self cents) (Errors self cents)

-- code2lean, format 1. The text above is generated and never read back. The proof below may be edited.
-- Found by search: 6d58628944514ab7

theorem correct : Statement := by
  delta Statement Pre Post Errors
  intro self'old cents
  py_given []
  py_vc model []
  py_easy
  py_tidy []
  py_prepare
  · rename_i h'1 h'2 _ _
    clear h'1 h'2
    py_ground
  · rename_i h'1 _ _ _
    py_replay [
      h'1,
      Py.Fact.sum_append (Wallet.entries self'old) (cents :: ([] : List Int)),
      Py.Fact.sum_cons ([] : List Int) cents,
      Py.Fact.sum_nil ([] : List Int),
      Py.Replay.same ([] : List Int)]
      "= + x0 x1 x2 = x0 x3 = x2 + x3 x4 = x4 + x1 x5 ? = x5 0 ≤ + x0 x1 x2 ; ¬ a0 a1 a2 a3 → a4 a5 → ⊤ a4 ; S0 F0 S1 S2 S3
      S4 S5 S6 N b1,3,0 b1,2,0 b1,1,2 s1,0 b1,6,0 . b1,5,0 . N b1,5,2 b1,6,1 b1,1,0 b1,2,2 b1,3,2 . F4 F5 F3 F2 F1"
