import Py
set_option autoImplicit false
set_option linter.all false
set_option maxHeartbeats 400000
set_option maxRecDepth 4096
set_option synthInstance.maxSize 4096

def model (thresholds : List Int) (seats : Int) : Py.Res Int :=
  let low : Int := 0
  let high : Int := Py.len thresholds
  Py.whileLoop ⟨1, (thresholds, seats)⟩ (low, high) (fun (low, high) =>
    if ¬(low < high) then Py.leave (.ok low) else
    let middle : Int := (low + high) / 2
    if ¬(-Py.len thresholds ≤ middle ∧ middle < Py.len thresholds) then .raise .IndexError else
    if Py.get thresholds middle ≤ seats then
      let low : Int := middle + 1
      Py.next (low, high)
    else
    let high : Int := middle
    Py.next (low, high))

def Pre (thresholds : List Int) (seats : Int) : Prop :=
  thresholds = Py.sorted thresholds

def Post (thresholds : List Int) (seats : Int) (result' : Int) : Prop :=
  0 ≤ result' ∧ result' ≤ Py.len thresholds ∧ (∀ threshold'1 ∈ Py.take thresholds result', threshold'1 ≤ seats) ∧ (∀ threshold'1 ∈ Py.drop thresholds result', threshold'1 > seats)

def Errors (thresholds : List Int) (seats : Int) (error' : Py.Err) : Prop :=
  False

def Statement : Prop :=
  ∀ (thresholds : List Int) (seats : Int), Pre thresholds seats → Py.Sat (model thresholds seats) (Post thresholds seats) (Errors thresholds seats)

-- code2lean, format 1. The text above is generated and never read back. The proof below may be edited.
-- Found by search: 6c073b8d488f8b49

theorem correct : Statement := by
  delta Statement Pre Post Errors
  intro thresholds seats
  py_vc model [
    while 1 fun (thresholds, seats) (_, high'start) (low, high) =>
      (0 ≤ low) ∧
      (low ≤ Py.len thresholds) ∧
      (low ≤ high) ∧
      (0 ≤ high) ∧
      (high ≤ Py.len thresholds) ∧
      (high ≤ high'start) ∧
      ((low + Py.len (Py.drop thresholds low)) = Py.len thresholds) ∧
      ((high + Py.len (Py.drop thresholds high)) = Py.len thresholds) ∧
      (∀ threshold'1 ∈ Py.take thresholds low, threshold'1 ≤ seats) ∧
      (∀ threshold'1 ∈ Py.drop thresholds high, threshold'1 > seats)
      decreasing_by high - low]
  py_tidy []
  · omega
  · omega
  · omega
  · omega
  · omega
  · omega
  · py_fold <;> grind
  · py_fold <;> grind
  · py_fold <;> grind
  · py_fold <;> grind
  · with_reducible assumption
  · with_reducible assumption
  · py_fold <;> grind
  · py_fold <;> grind
  · omega
  · omega
  · omega
  · omega
  · with_reducible assumption
  · with_reducible assumption
  · with_reducible assumption
  · py_fold <;> grind
  · with_reducible assumption
  · py_index <;> grind
  · py_fold <;> grind
  · omega
  · omega
  · with_reducible assumption
  · with_reducible assumption
  · omega
  · omega
  · omega
  · omega
  · with_reducible assumption
  · py_fold <;> grind
  · py_fold <;> grind
  · py_index <;> grind
  · omega
  · omega
