/-! Python's sequences. `bytes` is a list of integers below 256, and `str` is a list of code points. -/

namespace Py

def len (xs : List α) : Int := xs.length

/-- Where index `i` points: a negative one counts from the end. -/
def position (xs : List α) (i : Int) : Nat := (if i < 0 then i + xs.length else i).toNat

def get [Inhabited α] (xs : List α) (i : Int) : α := xs[position xs i]?.getD default
def set (xs : List α) (i : Int) (x : α) : List α := xs.set (position xs i) x
def delete (xs : List α) (i : Int) : List α := xs.eraseIdx (position xs i)

/-- `xs[:i]`, `xs[i:]` and `xs[i:j]`. -/
def take (xs : List α) (i : Int) : List α := xs.take (position xs i)
def drop (xs : List α) (i : Int) : List α := xs.drop (position xs i)
def slice (xs : List α) (i j : Int) : List α := (xs.take (position xs j)).drop (position xs i)

def insert (xs : List α) (i : Int) (x : α) : List α := take xs i ++ x :: drop xs i

def range (start stop : Int) : List Int := (List.range (stop - start).toNat).map fun (k : Nat) => start + k

def rangeLength (start stop step : Int) : Int :=
  max 0 (if 0 < step then (stop - start + step - 1) / step else (start - stop - step - 1) / -step)

def rangeBy (start stop step : Int) : List Int :=
  (range 0 (rangeLength start stop step)).map fun k => start + k * step

/-- The indexes that `xs[start:stop:step]` reads. -/
def indexes (xs : List α) (start stop : Option Int) (step : Int) : List Int :=
  let low : Int := if step < 0 then -1 else 0
  let high := low + len xs
  let clamp (i : Int) := max low (min high (if i < 0 then i + len xs else i))
  rangeBy (start.elim (if step < 0 then high else low) clamp) (stop.elim (if step < 0 then low else high) clamp) step

def sliceBy [Inhabited α] (xs : List α) (start stop : Option Int) (step : Int) : List α :=
  (indexes xs start stop step).map (get xs)

/-- `xs[start:stop] = ys`. -/
def splice (xs : List α) (start stop : Option Int) (ys : List α) : List α :=
  let first := start.elim 0 (position xs)
  xs.take first ++ ys ++ xs.drop (max first (stop.elim xs.length (position xs)))

/-- `xs[start:stop:step] = ys`, for a step other than 1. -/
def scatter (xs : List α) (start stop : Option Int) (step : Int) (ys : List α) : List α :=
  ((indexes xs start stop step).zip ys).foldl (fun xs (i, y) => set xs i y) xs

/-- `functools.reduce`. The step takes the value so far and the item, as a pair. -/
def fold (step : β × α → β) (initial : β) (xs : List α) : β := xs.foldl (fun value x => step (value, x)) initial

/-- `xs * n`. -/
def times (xs : List α) (n : Int) : List α := if xs.isEmpty then [] else (List.replicate n.toNat xs).flatten

def count [BEq α] (xs : List α) (x : α) : Int := xs.count x
def index [BEq α] (xs : List α) (x : α) : Int := xs.idxOf x

def sum (xs : List Int) : Int := xs.sum
def product (xs : List Int) : Int := xs.foldr (· * ·) 1

def enumerate (xs : List α) (start : Int) : List (Int × α) := (range start (start + len xs)).zip xs

def accumulate (xs : List Int) : List Int := (range 0 (len xs)).map fun k => sum (take xs (k + 1))

/-- Iterating over a `str` gives strings of length one. -/
def chars (s : List Int) : List (List Int) := s.map ([·])

def join (separator : List α) (parts : List (List α)) : List α := separator.intercalate parts

/-- How often `part` occurs in `s`, without overlap. -/
def occurrences [BEq α] (s part : List α) : Int :=
  let rec go : List α → Nat → Int → Int
    | [], _, found => found
    | _ :: s, skip + 1, found => go s skip found
    | x :: s, 0, found => if part.isPrefixOf (x :: s) then go s (part.length - 1) (found + 1) else go s 0 found
  if part.isEmpty then len s + 1 else go s 0 0

/-- `s.find(part)`. -/
def find [BEq α] (s part : List α) : Int :=
  let rec go (s : List α) (i : Int) : Int :=
    if part.isPrefixOf s then i else match s with | [] => -1 | _ :: s => go s (i + 1)
  go s 0

/-! `all` and `any` over a range stop early without making the list, as Python's do. -/

def AllIn (start stop : Int) (p : Int → Prop) : Prop := ∀ i, start ≤ i → i < stop → p i
def AnyIn (start stop : Int) (p : Int → Prop) : Prop := ∃ i, start ≤ i ∧ i < stop ∧ p i

def allFrom (p : Int → Bool) : Nat → Int → Bool
  | 0, _ => true
  | n + 1, i => if p i then allFrom p n (i + 1) else false

private theorem allFrom_iff {p : Int → Bool} {n : Nat} {start : Int} :
    allFrom p n start ↔ ∀ i, start ≤ i → i < start + n → p i := by
  induction n generalizing start with
  | zero => simp [allFrom]; omega
  | succ n ih => rw [allFrom]; grind

instance (start stop : Int) (p : Int → Prop) [DecidablePred p] : Decidable (AllIn start stop p) :=
  decidable_of_iff (allFrom (p ·) (stop - start).toNat start) <| by
    rw [allFrom_iff, AllIn]; constructor <;> intro h i _ _ <;> simpa using h i (by omega) (by omega)

instance (start stop : Int) (p : Int → Prop) [DecidablePred p] : Decidable (AnyIn start stop p) :=
  decidable_of_iff (¬AllIn start stop (¬p ·)) (by simp [AllIn, AnyIn])

end Py
