import Py
set_option autoImplicit false
set_option linter.all false
set_option maxHeartbeats 400000
set_option maxRecDepth 4096
set_option synthInstance.maxSize 4096

def model (lines : List (Int × Int)) : Py.Res Int :=
  let total : Int := 0
  Py.forRange ⟨1, lines⟩ 0 (Py.len lines) total (fun i1' total =>
    let t1' : Int × Int := Py.get lines i1'
    let quantity : Int := t1'.1
    let price : Int := t1'.2
    let total : Int := total + quantity * price
    Py.next total) fun total =>
  .ok total

def Pre (lines : List (Int × Int)) : Prop :=
  True

def Post (lines : List (Int × Int)) (result' : Int) : Prop :=
  result' = Py.sum (List.map (fun (item'1 : Int × Int) => item'1.1 * item'1.2) lines)

def Errors (lines : List (Int × Int)) (error' : Py.Err) : Prop :=
  False

def Statement : Prop :=
  ∀ (lines : List (Int × Int)), Pre lines → Py.Sat (model lines) (Post lines) (Errors lines)

-- code2lean, format 1. The text above is generated and never read back. The proof below may be edited.
-- Found by search: 3dc5ef19ea6ad246

theorem correct : Statement := by
  delta Statement Pre Post Errors
  intro lines
  py_vc model [
    for 1 fun lines _ i1' total =>
      (total = Py.sum (List.map (fun (item'1 : Int × Int) => item'1.1 * item'1.2) (Py.take lines i1')))]
  py_tidy []
  · py_fold <;> grind
  · py_fold <;> grind
  · py_fold <;> grind
