import Semantics.Order
import Semantics.Wire

/-!
`decimal.Decimal` in the default context: 28 digits, halves to even, and exponents within ±999999.

Each operation gives what it would with no traps. `Valid`, `Divisible` and `InRange` say when the three traps are quiet.
A number is carried as a small rational and an exponent, so that no large power of ten is built.
-/

namespace Py

/-- -1000026 is the context's `Etiny()`. No operation gives a lower exponent. -/
inductive Dec
  | finite (negative : Bool) (coefficient : Nat) (exponent : Int) (inRange : -1000026 ≤ exponent)
  | infinite (negative : Bool)
  | nan (negative signalling : Bool) (payload : Nat)
  deriving DecidableEq

namespace Dec

inductive Rounding
  | up | down | ceiling | floor | halfUp | halfDown | halfEven | up05
  deriving DecidableEq, Inhabited

/-- `units * 10 ** exponent`. A zero takes its sign from `negative`. -/
def signed (negative : Bool) (units exponent : Int) : Dec :=
  finite (if units = 0 then negative else units < 0) units.natAbs (max exponent (-1000026)) (Int.le_max_right ..)

def number (units exponent : Int) : Dec := signed false units exponent
def ofInt (n : Int) : Dec := number n 0
def invalid : Dec := nan false false 0

instance : Inhabited Dec := ⟨ofInt 0⟩

/-- 0 if it is finite, ±1 for an infinity, 2 for a quiet NaN, and 3 for a signalling one. -/
def kind : Dec → Int
  | finite .. => 0
  | infinite negative => if negative then -1 else 1
  | nan _ signalling _ => if signalling then 3 else 2

def negative : Dec → Bool
  | finite negative .. | infinite negative | nan negative .. => negative

def units : Dec → Int
  | finite negative coefficient .. => if negative then -coefficient else coefficient
  | _ => 0

def exponent : Dec → Int
  | finite _ _ exponent _ => exponent
  | _ => 0

def withSign (negative : Bool) : Dec → Dec
  | finite _ coefficient exponent inRange => finite negative coefficient exponent inRange
  | infinite _ => infinite negative
  | nan _ signalling payload => nan negative signalling payload

def copyNegate (a : Dec) : Dec := a.withSign !a.negative
def copyAbs (a : Dec) : Dec := a.withSign false
def isZero (a : Dec) : Bool := a.kind = 0 ∧ a.units = 0

def parts : Dec → List Int
  | nan negative signalling payload => [if signalling then 3 else 2, negative.toNat, payload, 0]
  | a => [a.kind.natAbs, a.negative.toNat, a.units.natAbs, a.exponent]

def ofParts : List Int → Option Dec
  | [0, sign, coefficient, exponent] => signed (sign = 1) (if sign = 1 then -coefficient else coefficient) exponent
  | [1, sign, _, _] => infinite (sign = 1)
  | [kind, sign, payload, _] => nan (sign = 1) (kind = 3) payload.toNat
  | _ => none

instance : Encode Dec := ⟨fun a => encode a.parts⟩
instance : Decode Dec := ⟨fun v => (decode v).bind ofParts⟩

/-! Rounding. -/

def ten (e : Int) : Rat := 10 ^ e
def digits (n : Nat) : Nat := (Nat.toDigits 10 n).length

/-- The least `m` with `|q| < 10 ^ m`, unless `q` is 0. -/
def magnitude (q : Rat) : Int :=
  let guess : Int := digits q.num.natAbs - digits q.den
  if -ten guess < q ∧ q < ten guess then guess else guess + 1

def scale (q : Rat) (k : Int) : Rat := if q = 0 then 0 else q * ten k

/-- `q * 10 ^ k`, or a stand-in of the same sign if both are below `10 ^ -30`. No rounding tells the two apart. -/
def shift (q : Rat) (k : Int) : Rat := scale q (max k (-30 - magnitude q))

/-- Whether a number that lies `rest` above the integer `low` goes to the next one. -/
def Rounding.goesUp (low : Int) (rest : Rat) : Rounding → Bool
  | .ceiling => true
  | .floor => false
  | .up => 0 ≤ low
  | .down => low < 0
  | .halfUp => 1 < 2 * rest ∨ (2 * rest = 1 ∧ 0 ≤ low)
  | .halfDown => 1 < 2 * rest ∨ (2 * rest = 1 ∧ low < 0)
  | .halfEven => 1 < 2 * rest ∨ (2 * rest = 1 ∧ low % 2 = 1)
  | .up05 => if 0 ≤ low then low % 5 = 0 else (low + 1) % 5 ≠ 0

def whole (mode : Rounding) (q : Rat) : Int :=
  if q ≠ q.floor ∧ mode.goesUp q.floor (q - q.floor) then q.floor + 1 else q.floor

/-- With up to so many zeros taken off the end of its coefficient. -/
def trim (negative : Bool) (units exponent : Int) : Nat → Dec
  | 0 => signed negative units exponent
  | most + 1 => if units % 10 = 0 then trim negative (units / 10) (exponent + 1) most else signed negative units exponent

/-- `q * 10 ^ e`, rounded to the context. If that is exact, its exponent is as near to `ideal` as can be. -/
def fit (negativeZero : Bool) (q : Rat) (e ideal : Int) : Dec :=
  if q = 0 then signed negativeZero 0 (min ideal 999999) else
  let last := max (magnitude q + e - 28) (-1000026)
  let exact := shift q (e - last)
  let units := whole .halfEven exact
  let carry : Nat := if units.natAbs = 10 ^ 28 then 1 else 0
  if 999972 < last + carry then infinite (q < 0)
  else trim (q < 0) units last (if exact = units then (ideal - last).toNat else carry)

/-! The traps, given the operands and the result. -/

/-- No `InvalidOperation`. -/
def Valid (a b result : Dec) : Prop := a.kind < 3 ∧ b.kind < 3 ∧ (2 ≤ result.kind → a.kind = 2 ∨ b.kind = 2)
/-- No `DivisionByZero`. -/
def Divisible (a b : Dec) : Prop := a.kind = 0 → b.isZero = false
/-- No `Overflow`. -/
def InRange (a b result : Dec) : Prop := a.kind = 0 → b.kind = 0 → result.kind = 0

instance : Decidable (Valid a b result) := inferInstanceAs (Decidable (_ ∧ _))
instance : Decidable (Divisible a b) := inferInstanceAs (Decidable (_ → _))
instance : Decidable (InRange a b result) := inferInstanceAs (Decidable (_ → _))

/-! Arithmetic. -/

/-- A NaN among the operands is the result, with the last 28 digits of its payload. -/
def unlessNaN (a b result : Dec) : Dec :=
  match a, b with
  | nan negative _ payload, _ | _, nan negative _ payload => nan negative false (payload % 10 ^ 28)
  | _, _ => result

/-- The sum of two finite numbers, as a rational and an exponent. -/
def aligned (a b : Dec) : Rat × Int :=
  let (a, b) := if a.exponent < b.exponent then (b, a) else (a, b)
  if a.units = 0 then (b.units, b.exponent) else (a.units + shift b.units (b.exponent - a.exponent), a.exponent)

def add (a b : Dec) : Dec :=
  if a.kind = 0 ∧ b.kind = 0 then fit (a.negative && b.negative) (aligned a b).1 (aligned a b).2 (min a.exponent b.exponent)
  else unlessNaN a b (if a.kind + b.kind = 0 then invalid else infinite (a.kind + b.kind < 0))

def sub (a b : Dec) : Dec := unlessNaN a b (add a b.copyNegate)

def mul (a b : Dec) : Dec :=
  if a.kind = 0 ∧ b.kind = 0 then
    fit (a.negative != b.negative) (a.units * b.units) (a.exponent + b.exponent) (a.exponent + b.exponent)
  else unlessNaN a b (if a.isZero ∨ b.isZero then invalid else infinite (a.negative != b.negative))

/-- A quotient in which an operand is special or the divisor is 0. Over an infinity, it is a zero with this exponent. -/
def oddQuotient (a b : Dec) (exponent : Int) : Dec := unlessNaN a b <|
  if (a.kind ≠ 0 ∧ b.kind ≠ 0) ∨ (a.isZero ∧ b.isZero) then invalid
  else if b.kind = 0 then infinite (a.negative != b.negative) else signed (a.negative != b.negative) 0 exponent

def div (a b : Dec) : Dec :=
  if a.kind = 0 ∧ b.kind = 0 ∧ b.units ≠ 0 then
    fit (a.negative != b.negative) (a.units / b.units) (a.exponent - b.exponent) (a.exponent - b.exponent)
  else oddQuotient a b (-1000026)

/-- `q * 10 ^ k` as an integer, if that has at most 28 digits. -/
def short (mode : Rounding) (q : Rat) (k : Int) : Option Int :=
  if q ≠ 0 ∧ 28 < magnitude q + k then none
  else if (whole mode (shift q k)).natAbs < 10 ^ 28 then whole mode (shift q k) else none

def quotient (a b : Dec) : Option Int := short .down (a.units / b.units) (a.exponent - b.exponent)

/-- `a // b`, which rounds towards zero. -/
def floorDiv (a b : Dec) : Dec :=
  if a.kind = 0 ∧ b.kind = 0 ∧ b.units ≠ 0 then (quotient a b).elim invalid (signed (a.negative != b.negative) · 0)
  else oddQuotient a b 0

def mod (a b : Dec) : Dec :=
  if a.kind = 0 ∧ b.kind = 0 ∧ b.units ≠ 0 then
    (quotient a b).elim invalid fun n =>
      fit a.negative (a.units - scale (n * b.units) (b.exponent - a.exponent)) a.exponent (min a.exponent b.exponent)
  else unlessNaN a b (if a.kind = 0 ∧ b.kind ≠ 0 then fit a.negative a.units a.exponent a.exponent else invalid)

/-- `+a`, which rounds, and drops the sign of a zero. -/
def plus (a : Dec) : Dec := if a.kind = 0 then fit false a.units a.exponent a.exponent else unlessNaN a a a
def neg (a : Dec) : Dec := unlessNaN a a (plus a.copyNegate)
def abs (a : Dec) : Dec := unlessNaN a a (plus a.copyAbs)

def normalize (a : Dec) : Dec :=
  if a.isZero then signed a.negative 0 0
  else if (plus a).kind ≠ 0 then plus a
  else if (plus a).isZero then signed a.negative 0 0
  else trim a.negative (plus a).units (plus a).exponent 28

/-- `a.scaleb(n)`. -/
def scaleb (a : Dec) (n : Int) : Dec := unlessNaN a a <|
  if 2000054 < n.natAbs then invalid else if a.kind = 0 then fit a.negative a.units (a.exponent + n) (a.exponent + n) else a

def quantize (a unit : Dec) (mode : Rounding) : Dec :=
  if a.kind = 0 ∧ unit.kind = 0 then
    (short mode a.units (a.exponent - unit.exponent)).elim invalid fun n =>
      if 1000000 < digits n.natAbs + unit.exponent then invalid else signed a.negative n unit.exponent
  else unlessNaN a unit (if a.kind = 0 ∨ unit.kind = 0 then invalid else a)

/-- `int`, `round`, `floor` and `ceil` of a finite number. -/
def toInt (a : Dec) (mode : Rounding) : Int := whole mode (shift a.units a.exponent)

def toIntegral (a : Dec) (mode : Rounding) : Dec :=
  if a.exponent < 0 then signed a.negative (toInt a mode) 0 else unlessNaN a a a

def adjusted (a : Dec) : Int := if a.kind = 0 then digits a.units.natAbs + a.exponent - 1 else 0

/-! Comparisons, which are false of a NaN. -/

def lt (a b : Dec) : Bool := b.kind < 2 ∧ (a.kind < b.kind ∨ (a.kind = 0 ∧ b.kind = 0 ∧ (aligned a b.copyNegate).1 < 0))
def le (a b : Dec) : Bool := a.kind < 2 ∧ b.kind < 2 ∧ lt b a = false
def eq (a b : Dec) : Bool := le a b && le b a

/-- Python's `min` and `max`, which give the first of two that are equal. -/
def lesser (a b : Dec) : Dec := if lt b a then b else a
def greater (a b : Dec) : Dec := if lt a b then b else a

instance : Less Dec := ⟨lt⟩

/-- Sorting them, or finding the least, compares no NaN. -/
def Sortable (xs : List Dec) : Prop := xs.length ≤ 1 ∨ ∀ x ∈ xs, x.kind < 2

instance : Decidable (Sortable xs) := inferInstanceAs (Decidable (_ ∨ _))

/-! `sum`, which rounds after each item. -/

def sum (xs : List Dec) (start : Dec) : Dec := xs.foldl add start

/-- The first trap in it: 0 for none, 1 for `InvalidOperation`, and 2 for `Overflow`. -/
def sumTrap : List Dec → Dec → Int
  | [], _ => 0
  | x :: xs, total =>
    let next := add total x
    if ¬Valid total x next then 1 else if ¬InRange total x next then 2 else sumTrap xs next

/-- A value that is an `int` or a `Decimal`, such as a total that began as `0`. -/
inductive Mixed
  | int (n : Int)
  | dec (a : Dec)
  deriving DecidableEq, Inhabited

def Mixed.toDec : Mixed → Dec
  | .int n => ofInt n
  | .dec a => a

def Mixed.isInt : Mixed → Bool
  | .int _ => true
  | .dec _ => false

/-- The `int`, if it is one. -/
def Mixed.toInt : Mixed → Int
  | .int n => n
  | .dec _ => 0

def Mixed.parts : Mixed → List Int
  | .int n => [n]
  | .dec a => a.parts

instance : Encode Mixed := ⟨fun a => encode a.parts⟩
instance : Decode Mixed := ⟨fun v => (decode v).bind fun | [n] => some (.int n) | parts => (ofParts parts).map .dec⟩

/-- `sum(xs, start)` for an `int`, which an empty list leaves as it is. -/
def total (xs : List Dec) (start : Int) : Mixed := if xs = [] then .int start else .dec (sum xs (ofInt start))

/-! `a ** n`, as libmpdec computes it: by squaring, with a few more digits than the context has. -/

def narrow (precision : Int) (units exponent : Int) : Int × Int :=
  let excess := max 0 (digits units.natAbs - precision)
  let rounded := whole .halfEven (scale units (-excess))
  if precision < digits rounded.natAbs then (rounded / 10, exponent + excess + 1) else (rounded, exponent + excess)

/-- `powerOf` is exact where no step can overflow or underflow. -/
def Moderate (a : Dec) (n : Int) : Prop :=
  a.kind = 0 ∧ 0 ≤ n ∧ (a.exponent.natAbs + digits a.units.natAbs) * n ≤ 900000

instance : Decidable (Moderate a n) := inferInstanceAs (Decidable (_ ∧ _))

def powerOf (a : Dec) (n : Int) : Dec :=
  if n = 0 then ofInt 1 else if a.units = 0 then signed (a.negative && n % 2 = 1) 0 0 else
  let precision : Int := 30 + digits n.toNat
  let step (x : Int × Int) (bit : Char) :=
    let square := narrow precision (x.1 * x.1) (2 * x.2)
    if bit = '1' then narrow precision (square.1 * a.units) (square.2 + a.exponent) else square
  let (units, exponent) := (Nat.toDigits 2 n.toNat).tail.foldl step (a.units, a.exponent)
  fit false units exponent exponent

end Dec

end Py
