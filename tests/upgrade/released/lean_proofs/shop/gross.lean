import Py
set_option autoImplicit false
set_option linter.all false
set_option maxHeartbeats 400000
set_option maxRecDepth 4096
set_option synthInstance.maxSize 4096

def model (line : Int × Int × Int) : Py.Res Int :=
  let amount : Int := line.2.2
  .ok (amount + line.2.1)

def Pre (line : Int × Int × Int) : Prop :=
  True

def Post (line : Int × Int × Int) (result' : Int) : Prop :=
  result' = (line.2.1 + line.2.2)

def Errors (line : Int × Int × Int) (error' : Py.Err) : Prop :=
  False

def Statement : Prop :=
  ∀ (line : Int × Int × Int), Pre line → Py.Sat (model line) (Post line) (Errors line)

-- code2lean, format 1. The text above is generated and never read back. The proof below may be edited.

-- The tax is the third field, and the price the second.
theorem correct : Statement := by
  intro line _
  have swap : line.2.2 + line.2.1 = line.2.1 + line.2.2 := Int.add_comm _ _
  simp [model, Post, Py.Sat, swap]
