import Py
set_option autoImplicit false
set_option linter.all false
set_option maxHeartbeats 400000
set_option maxRecDepth 4096
set_option synthInstance.maxSize 4096

def model (tag : List Int) (guess : List Int) : Py.Res Bool :=
  if Py.len tag ≠ Py.len guess then .ok false else
  Py.forRange ⟨1, (tag, guess)⟩ 0 (Py.len tag) () (fun i1' _ =>
    let i : Int := i1'
    if ¬(-Py.len tag ≤ i ∧ i < Py.len tag) then .raise .IndexError else
    if ¬(-Py.len guess ≤ i ∧ i < Py.len guess) then .raise .IndexError else
    if Py.get tag i ≠ Py.get guess i then Py.leave (.ok false) else
    Py.next ()) fun _ =>
  .ok true

def Pre (tag : List Int) (guess : List Int) : Prop :=
  (∀ item'1 ∈ tag, 0 ≤ item'1 ∧ item'1 < 256) ∧ (∀ item'1 ∈ guess, 0 ≤ item'1 ∧ item'1 < 256)

def Post (tag : List Int) (guess : List Int) (result' : Bool) : Prop :=
  result' = true ↔ tag = guess

def Errors (tag : List Int) (guess : List Int) (error' : Py.Err) : Prop :=
  False

def Statement : Prop :=
  ∀ (tag : List Int) (guess : List Int), Pre tag guess → Py.Sat (model tag guess) (Post tag guess) (Errors tag guess)

-- code2lean, format 1. The text above is generated and never read back. The proof below may be edited.
-- Found by search: aeafa0cd746e665b

theorem correct : Statement := by
  delta Statement Pre Post Errors
  intro tag guess
  py_vc model [
    for 1 fun (tag, guess) _ i1' _ =>
      (Py.take tag i1' = Py.take guess i1')]
  py_tidy []
  · py_fold <;> py_finish
  · py_fold <;> py_finish
  · py_plain
  · py_plain
  · py_fold <;> py_finish
  · py_fold <;> py_finish
  · py_fold <;> py_finish
