/-! Python's integers. Every operation is total: the check that Python makes is a guard in the model. -/

namespace Py

def ofBool (b : Bool) : Int := if b then 1 else 0

/-- `//` and `%`. Lean's own `/` and `%` agree with them for a positive divisor, and are used for such a literal. -/
def div (a b : Int) : Int := a.fdiv b
def mod (a b : Int) : Int := a.fmod b

def abs (a : Int) : Int := if a < 0 then -a else a

/-- Lean refuses a huge exponent even where the power is small, and Python does not. -/
def pow (base n : Int) : Int :=
  if base.natAbs ≤ 1 ∧ 2 < n then base ^ (2 - n.toNat % 2) else base ^ n.toNat

def gcd (a b : Int) : Int := Int.gcd a b
def lcm (a b : Int) : Int := Int.lcm a b

def factorial (n : Int) : Int := n.toNat.fold (fun i _ product => product * (i + 1)) 1

/-- `math.perm` and `math.comb`. -/
def perm (n k : Int) : Int := if n < k then 0 else k.toNat.fold (fun i _ product => product * (n - i)) 1
def comb (n k : Int) : Int := if n < k then 0 else perm n (min k (n - k)) / factorial (min k (n - k))

/-- `pow(base, n, modulus)`, by squaring. -/
def powMod (base : Int) (n : Nat) (modulus : Int) : Int :=
  if n = 0 then mod 1 modulus
  else mod (powMod (mod (base * base) modulus) (n / 2) modulus * if n % 2 = 1 then base else 1) modulus

def isqrt (n : Int) : Int := n.toNat.sqrt

/-! `&`, `|` and `^`, in two's complement without end. -/

def bitAnd : Int → Int → Int
  | .ofNat a, .ofNat b => .ofNat (a &&& b)
  | .ofNat a, .negSucc b | .negSucc b, .ofNat a => .ofNat (a ^^^ (a &&& b))
  | .negSucc a, .negSucc b => .negSucc (a ||| b)

def bitOr (a b : Int) : Int := -1 - bitAnd (-1 - a) (-1 - b)

def bitXor : Int → Int → Int
  | .ofNat a, .ofNat b | .negSucc a, .negSucc b => .ofNat (a ^^^ b)
  | .ofNat a, .negSucc b | .negSucc a, .ofNat b => .negSucc (a ^^^ b)

def shiftLeft (a n : Int) : Int := if a = 0 then 0 else a * 2 ^ n.toNat

def bitLength (a : Int) : Int := if a = 0 then 0 else a.natAbs.log2 + 1

def shiftRight (a n : Int) : Int := if bitLength a < n then (if a < 0 then -1 else 0) else a >>> n.toNat

def ones (n : Nat) : Nat := if n = 0 then 0 else ones (n / 2) + n % 2

def bitCount (a : Int) : Int := ones a.natAbs

end Py
