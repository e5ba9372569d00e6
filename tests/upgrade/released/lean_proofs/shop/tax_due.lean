import Py
set_option autoImplicit false
set_option linter.all false
set_option maxHeartbeats 400000
set_option maxRecDepth 4096
set_option synthInstance.maxSize 4096

def model (lines : List (Int × Int × Int)) : Py.Res Int :=
  let due : Int := 0
  Py.forRange ⟨1, lines⟩ 0 (Py.len lines) due (fun i1' due =>
    let line : Int × Int × Int := Py.get lines i1'
    let due : Int := due + line.2.2
    Py.next due) fun due =>
  .ok due

def Pre (lines : List (Int × Int × Int)) : Prop :=
  True

def Post (lines : List (Int × Int × Int)) (result' : Int) : Prop :=
  result' = Py.sum (List.map (fun (line'1 : Int × Int × Int) => line'1.2.2) lines)

def Errors (lines : List (Int × Int × Int)) (error' : Py.Err) : Prop :=
  False

def Statement : Prop :=
  ∀ (lines : List (Int × Int × Int)), Pre lines → Py.Sat (model lines) (Post lines) (Errors lines)

-- code2lean, format 1. The text above is generated and never read back. The proof below may be edited.
-- Found by search: 28225298c479172e

theorem correct : Statement := by
  delta Statement Pre Post Errors
  intro lines
  py_vc model [
    for 1 fun lines _ i1' due =>
      (due = Py.sum (List.map (fun (line'1 : Int × Int × Int) => line'1.2.2) (Py.take lines i1')))]
  py_tidy []
  · py_fold <;> py_finish
  · py_next <;> py_finish
  · py_fold <;> py_finish
