import Py
set_option autoImplicit false
set_option linter.all false
set_option maxHeartbeats 400000
set_option maxRecDepth 4096
set_option synthInstance.maxSize 4096

def model (key : List Int) : Py.Res Int :=
  let total : Int := 0
  Py.forRange ⟨1, key⟩ 0 (Py.len key) total (fun i1' total =>
    let part : Int := Py.get key i1'
    let total : Int := total + part
    Py.next total) fun total =>
  .ok total

def Pre (key : List Int) : Prop :=
  True

def Post (key : List Int) (result' : Int) : Prop :=
  result' = Py.sum key

def Errors (key : List Int) (error' : Py.Err) : Prop :=
  False

def Statement : Prop :=
  ∀ (key : List Int), Pre key → Py.Sat (model key) (Post key) (Errors key)

-- code2lean, format 1. The text above is generated and never read back. The proof below may be edited.
-- Found by search: 4cb9d4892a13cfc5

theorem correct : Statement := by
  delta Statement Pre Post Errors
  intro key
  py_vc model [
    for 1 fun key _ i1' total =>
      (total = Py.sum (Py.take key i1'))]
  py_tidy []
  · py_fold <;> py_finish
  · py_next <;> py_finish
  · py_fold <;> py_finish
