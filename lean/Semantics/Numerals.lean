import Semantics.Characters
import Semantics.Int
import Semantics.Text

/-! Integers to and from text and bytes. -/

namespace Py

/-- Of a number that is not negative, the most significant first. -/
def digits (base n : Int) : List Int :=
  if _ : 2 ≤ base ∧ base ≤ n then digits base (n / base) ++ [n % base] else [n]
termination_by n.toNat
decreasing_by
  have : n / base < n := (Int.ediv_lt_iff_lt_mul (by omega)).2 <| by
    simpa using Int.mul_lt_mul_of_pos_left (show 1 < base by omega) (show 0 < n by omega)
  omega

def ofDigits (base : Int) (ds : List Int) : Int := ds.foldl (fun n d => n * base + d) 0

def digitChar (d : Int) : Int := if d < 10 then 48 + d else 87 + d
def numeral (base n : Int) : List Int := (digits base n).map digitChar

/-- `str(n)`, `bin(n)` and their like. -/
def signed (marker : List Int) (base n : Int) : List Int :=
  if n < 0 then 45 :: marker ++ numeral base (-n) else marker ++ numeral base n

def str (n : Int) : List Int := signed [] 10 n

/-- With a separator before each full group, counted from the right. -/
def grouped (s : List Int) (separator size : Int) : List Int :=
  ((enumerate s 0).map fun (i, c) => if 0 < i ∧ (len s - i) % size = 0 then [separator, c] else [c]).flatten

/-- 36 for a character that is a digit in no base. -/
def digitValue (c : Int) : Int :=
  if 48 ≤ c ∧ c ≤ 57 then c - 48 else if 97 ≤ c ∧ c ≤ 122 then c - 87 else if 65 ≤ c ∧ c ≤ 90 then c - 55
  else if isDecimal c then decimalValue c else 36

def trimmed (s : List Int) : List Int := strip (fun c => if c < 128 then isBlank c else isSpace c) s

/-- What `int` reads as digits: no white space, sign or `0x`, but with any underscores. -/
def figures (s : List Int) (base : Int) : List Int :=
  let s := trimmed s
  let s := if s.head? = some 43 ∨ s.head? = some 45 then s.tail else s
  match s with
  | zero :: letter :: rest =>
    if digitValue zero = 0 ∧ (base, asciiLower letter) ∈ [(2, 98), (8, 111), (16, 120)]
    then (if rest.head? = some 95 then rest.tail else rest) else s
  | _ => s

def isInt (s : List Int) (base : Int) : Bool :=
  (split (figures s base) [95] (-1)).all (every fun c => digitValue c < base)

def toInt (s : List Int) (base : Int) : Int :=
  let size := ofDigits base (((figures s base).filter (· ≠ 95)).map digitValue)
  if (trimmed s).head? = some 45 then -size else size

def hexOf (data : List Int) : List Int := (data.map fun byte => [digitChar (byte / 16), digitChar (byte % 16)]).flatten

/-- The least significant first. -/
def toBytes (n length : Int) : List Int := (range 0 length).map fun k => n / pow 256 k % 256

/-- The most significant first. -/
def ofSignedBytes (data : List Int) : Int :=
  ofDigits 256 data - if 128 ≤ data.headD 0 then pow 256 (len data) else 0

end Py
