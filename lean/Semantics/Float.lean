import Semantics.Order
import Semantics.Wire

/-!
What Python accepts as a `float`: an IEEE 754 binary64 number, or an int.

Values are counted in units of `2 ^ -1076`, a quarter of the least float. An operation finds its exact result in those
units, and `nearest` rounds it. A quotient or a root that is no whole number of units is first taken to the odd number
beside it: every float, and every midpoint between two, is an even number of units, so that changes no rounding.
-/

namespace Py

inductive Number where
  | int (n : Int)
  | nan
  /-- The float that is `nearest` to so many units. -/
  | signed (negative : Bool) (units : Nat)
  deriving DecidableEq, Inhabited

namespace Number

/-- `1.0`, and `2 ^ 1024`, which stands for infinity. -/
@[irreducible] def one : Int := (1 <<< 1076 : Nat)
@[irreducible] def top : Int := (1 <<< 2100 : Nat)

/-! ## Rounding. Each divisor `d` is positive. -/

def halfEven (n d : Int) : Int := if 2 * (n % d) < d ∨ (2 * (n % d) = d ∧ n / d % 2 = 0) then n / d else n / d + 1

def toOdd (n d : Int) : Int := 2 * (n / (2 * d)) + if n % (2 * d) = 0 then 0 else 1

/-- Floats near `p` are `2 ^ spacing p` units apart. -/
def spacing (p : Int) : Nat := max 2 (p.natAbs.log2 - 52)

def nearest (p : Int) : Int := max (-top) (min top (halfEven p (2 ^ spacing p) * 2 ^ spacing p))

def timesUnits (p q : Int) : Int := toOdd (p * q) one
def over (p q : Int) : Int := if q < 0 then toOdd (-p * one) (-q) else toOdd (p * one) q

/-- The float nearest to `p` units. `minus` is its sign if `p` is 0. -/
def ofUnits (p : Int) (minus : Bool) : Number := signed (p < 0 || (p = 0 && minus)) p.natAbs

/-- The literal `digits * 10 ^ exponent`. -/
def decimal (digits exponent : Int) : Number :=
  ofUnits (toOdd (digits * 10 ^ exponent.toNat * one) (10 ^ (-exponent).toNat)) false

def infinity : Number := ofUnits top false

/-! ## Looking at a number -/

def isAnInt : Number → Bool | int _ => true | _ => false
def isNaN : Number → Bool | nan => true | _ => false
def isMinus : Number → Bool | int n => n < 0 | nan => false | signed negative _ => negative

def units : Number → Int
  | int n => n * one
  | nan => 0
  | signed negative size => nearest (if negative then -size else size)

/-- 1 for infinity, -1 for its negative, and otherwise 0. -/
def side (x : Number) : Int := if x.isAnInt then 0 else if x.units = top then 1 else if x.units = -top then -1 else 0

def isFinite (x : Number) : Bool := !x.isNaN && x.side = 0

/-- Comparisons are exact, between an int and a float too. -/
def lt (a b : Number) : Bool := !a.isNaN && !b.isNaN && (a.side < b.side || (a.side = b.side && a.units < b.units))
def eq (a b : Number) : Bool := !a.isNaN && !b.isNaN && a.side = b.side && a.units = b.units
def le (a b : Number) : Bool := lt a b || eq a b

def lesser (a b : Number) : Number := if lt b a then b else a
def greater (a b : Number) : Number := if lt a b then b else a

def floor (x : Number) : Int := x.units / one
def ceil (x : Number) : Int := -(-x.units / one)
def trunc (x : Number) : Int := if x.units < 0 then x.ceil else x.floor
def round (x : Number) : Int := halfEven x.units one

/-- The absolute value of an int, and 0 for a float. -/
def intSize (x : Number) : Int := if x.isAnInt then x.floor.natAbs else 0

/-! ## Arithmetic. Where Python raises, the model has a guard. -/

def toFloat (x : Number) : Number := if x.isAnInt then ofUnits x.units false else x

/-- `float(x)` raises no OverflowError. -/
def fits (x : Number) : Bool := !x.isAnInt || (-top < nearest x.units && nearest x.units < top)

/-- Nor does `a`, in arithmetic with `b`. -/
def fitsBeside (a b : Number) : Bool := b.isAnInt || a.fits

def neg : Number → Number | int n => int (-n) | nan => nan | signed negative size => signed (!negative) size
def abs (x : Number) : Number := if x.isMinus then x.neg else x

/-- Two ints give an int. Otherwise both become floats, and `floats` gets their units. -/
def arithmetic (ints : Int → Int → Number) (floats : Int → Int → Number) (a b : Number) : Number :=
  if a.isAnInt ∧ b.isAnInt then ints a.floor b.floor
  else if a.isNaN ∨ b.isNaN then nan
  else floats (nearest a.units) (nearest b.units)

abbrev Endless (p : Int) : Prop := p = top ∨ p = -top

def plus (minus : Bool) (p q : Int) : Number :=
  if Endless p ∧ q = -p then nan else ofUnits (if Endless p then p else if Endless q then q else p + q) minus

def add (a b : Number) : Number := arithmetic (fun m n => int (m + n)) (plus (a.isMinus && b.isMinus)) a b
def sub (a b : Number) : Number := arithmetic (fun m n => int (m - n)) (fun p q => plus (a.isMinus && !b.isMinus) p (-q)) a b

def mul (a b : Number) : Number :=
  arithmetic (fun m n => int (m * n)) (a := a) (b := b) fun p q =>
    if (Endless p ∧ q = 0) ∨ (p = 0 ∧ Endless q) then nan
    else if Endless p ∨ Endless q then ofUnits (if (p < 0 ↔ q < 0) then top else -top) false
    else ofUnits (timesUnits p q) (a.isMinus != b.isMinus)

/-- The quotient of two ints is rounded once. -/
def div (a b : Number) : Number :=
  arithmetic (fun _ _ => ofUnits (over a.units b.units) (a.isMinus != b.isMinus)) (a := a) (b := b) fun p q =>
    if Endless p ∧ Endless q then nan
    else ofUnits (if Endless p then (if q < 0 then -p else p) else if Endless q then 0 else over p q) (a.isMinus != b.isMinus)

def mod (a b : Number) : Number :=
  arithmetic (fun m n => int (m.fmod n)) (a := a) (b := b) fun p q =>
    if Endless p then nan else ofUnits (if Endless q ∧ p ≠ 0 ∧ ¬(p < 0 ↔ q < 0) then q else p.fmod q) b.isMinus

/-- `a // b`, in the steps that CPython takes, each of which rounds. -/
def floorDiv (a b : Number) : Number :=
  arithmetic (fun m n => int (m.fdiv n)) (a := a) (b := b) fun p q =>
    let near := div (ofUnits (p - p.tmod q) false) b
    let near := if p.tmod q ≠ 0 ∧ ¬(p < 0 ↔ q < 0) then sub near (int 1) else near
    let whole := ofUnits (near.floor * one) false
    if Endless p then nan
    else if near.units = 0 then ofUnits 0 (a.isMinus != b.isMinus)
    else if lt (decimal 5 (-1)) (sub near whole) then add whole (int 1) else whole

def root (p : Int) : Int :=
  let whole : Int := (p * one).toNat.sqrt
  if whole * whole = p * one then whole else 2 * (whole / 2) + 1

def sqrt (x : Number) : Number := if x.isFinite then ofUnits (root (nearest x.units)) x.isMinus else x

def toMultiple (p scale : Int) : Int := toOdd (halfEven (p * scale) one * one) scale

/-- `round(x, places)`, for `0 ≤ places`. No float changes past 323 places. -/
def roundTo (x : Number) (places : Int) : Number :=
  if x.isAnInt ∨ !x.isFinite then x else ofUnits (toMultiple x.units (10 ^ min places.toNat 400)) x.isMinus

/-- `math.isclose`, on floats. -/
def isClose (a b relative absolute : Number) : Bool :=
  eq a b || (a.side = 0 && b.side = 0 &&
    (le (sub b a).abs (mul relative b).abs || le (sub b a).abs (mul relative a).abs || le (sub b a).abs absolute))

/-- `sum`, as Python 3.11 has it. -/
def total (start : Number) (xs : List Number) : Number := xs.foldl add start

/-- It fits a C `long`. Any other int makes `sum` add plainly from there on. -/
def isShort (x : Number) : Bool := x.isAnInt && -2 ^ 63 ≤ x.floor && x.floor < 2 ^ 63

def withLost (sum lost : Number) : Number := if lost.isFinite ∧ lost.units ≠ 0 then add sum lost else sum

def keepingLost (sum lost : Number) : List Number → Number
  | [] => withLost sum lost
  | x :: xs =>
    if x.isShort then keepingLost (add sum x) lost xs
    else if x.isAnInt then total (withLost sum lost) (x :: xs)
    else keepingLost (add sum x) (add lost (if le x.abs sum.abs then add (sub sum (add sum x)) x else add (sub x (add sum x)) sum)) xs

/-- `sum`, as Python 3.12 and 3.13 have it: what rounding loses between floats is added at the end. -/
def compensated (start : Number) : List Number → Number
  | [] => start
  | x :: xs =>
    if !start.isAnInt then keepingLost start (ofUnits 0 false) (x :: xs)
    else if start.isShort ∧ (x.isShort ∨ !x.isAnInt) then compensated (add start x) xs
    else total start (x :: xs)

/-- An int, or the infinity that `none` stands for. -/
def orElse (n : Option Int) (endless : Number) : Number := match n with | some n => int n | none => endless

instance : Less Number := ⟨lt⟩

instance : Encode Number := ⟨fun
  | int n => .int n
  | nan => .null
  | x => .list [.bool x.isMinus, .int (x.units.natAbs >>> spacing x.units : Nat), .int (spacing x.units)]⟩

instance : Decode Number := ⟨fun
  | .int n => some (int n)
  | .null => some nan
  | .list [.bool negative, .int digits, .int shift] => some (signed negative (digits.toNat <<< shift.toNat))
  | _ => none⟩

end Number
end Py
