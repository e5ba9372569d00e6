import Py
set_option autoImplicit false
set_option linter.all false
set_option maxHeartbeats 400000
set_option maxRecDepth 4096
set_option synthInstance.maxSize 4096

def model (prices : List Int) : Py.Res Int :=
  let total : Int := 0
  Py.forRange ⟨1, prices⟩ 0 (Py.len prices) total (fun i1' total =>
    let price : Int := Py.get prices i1'
    let total : Int := total + price
    Py.next total) fun total =>
  .ok total

def Pre (prices : List Int) : Prop :=
  True

def Post (prices : List Int) (result' : Int) : Prop :=
  result' = Py.sum prices

def Errors (prices : List Int) (error' : Py.Err) : Prop :=
  False

def Statement : Prop :=
  ∀ (prices : List Int), Pre prices → Py.Sat (model prices) (Post prices) (Errors prices)

-- code2lean, format 1. The text above is generated and never read back. The proof below may be edited.
-- Found by search: ec72a8b200cfaa50

theorem correct : Statement := by
  delta Statement Pre Post Errors
  intro prices
  py_vc model [
    for 1 fun prices _ i1' total =>
      (total = Py.sum (Py.take prices i1'))]
  py_tidy []
  · py_fold <;> py_finish
  · py_next <;> py_finish
  · py_fold <;> py_finish
