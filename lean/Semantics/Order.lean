/-! Python's `<`, and what is built on it. -/

namespace Py

class Less (α : Type) where
  less : α → α → Bool

export Less (less)

instance : Less Int := ⟨fun a b => a < b⟩
instance : Less Bool := ⟨fun a b => !a && b⟩
instance : Less Unit := ⟨fun _ _ => false⟩
instance [Less α] [Less β] : Less (α × β) := ⟨fun a b => less a.1 b.1 || (!less b.1 a.1 && less a.2 b.2)⟩

/-- Python cannot order `None`. This instance only gives a set its one written form. -/
instance [Less α] : Less (Option α) :=
  ⟨fun | some a, some b => less a b | none, some _ => true | _, none => false⟩

def lessList [Less α] : List α → List α → Bool
  | _, [] => false
  | [], _ :: _ => true
  | x :: xs, y :: ys => less x y || (!less y x && lessList xs ys)

instance [Less α] : Less (List α) := ⟨lessList⟩

def sorted [Less α] (xs : List α) : List α := xs.mergeSort fun a b => !less b a

def minimum [Less α] [Inhabited α] : List α → α
  | [] => default
  | x :: xs => xs.foldl (fun best y => if less y best then y else best) x

def maximum [Less α] [Inhabited α] : List α → α
  | [] => default
  | x :: xs => xs.foldl (fun best y => if less best y then y else best) x

/-- The search of `bisect`, for the first item that is not `before`. On a list that is not sorted it gives the same too. -/
def bisect [Inhabited α] (before : α → Bool) (xs : List α) (low high : Nat) : Int :=
  if low < high then
    if before (xs[(low + high) / 2]?.getD default) then bisect before xs ((low + high) / 2 + 1) high
    else bisect before xs low ((low + high) / 2)
  else low
termination_by high - low

def bisectLeft [Less α] [Inhabited α] (xs : List α) (x : α) : Int := bisect (less · x) xs 0 xs.length
def bisectRight [Less α] [Inhabited α] (xs : List α) (x : α) : Int := bisect (!less x ·) xs 0 xs.length

/-! With `key=`, the items come paired with their keys. Of items with equal keys, the earlier comes first. -/

def sortedBy [Less κ] (pairs : List (κ × α)) (reverse : Bool) : List α :=
  (pairs.mergeSort fun a b => if reverse then !less a.1 b.1 else !less b.1 a.1).map (·.2)

def minimumBy [Less κ] [Inhabited α] : List (κ × α) → α
  | [] => default
  | p :: ps => (ps.foldl (fun best q => if less q.1 best.1 then q else best) p).2

def maximumBy [Less κ] [Inhabited α] : List (κ × α) → α
  | [] => default
  | p :: ps => (ps.foldl (fun best q => if less best.1 q.1 then q else best) p).2

end Py
