import Semantics.Float

/-! Floats to and from ASCII text. -/

namespace Py.Number

private def codes (text : String) : List Int := text.toList.map (·.toNat)
private def isDigit (c : Int) : Bool := 48 ≤ c && c ≤ 57
private def isBlank (c : Int) : Bool := c = 32 || (9 ≤ c && c ≤ 13)
private def ofDigits (digits : List Int) : Int := digits.foldl (fun n c => 10 * n + c - 48) 0

private def unsigned : List Int → Bool × List Int
  | 45 :: rest => (true, rest)
  | 43 :: rest => (false, rest)
  | text => (false, text)

/-- Without each underscore that stands between two digits. -/
private def ungrouped (text : List Int) : List Int :=
  ((0 :: text).zip (text.zip (text.drop 1 ++ [0]))).filterMap fun (before, c, after) =>
    if c = 95 ∧ isDigit before ∧ isDigit after then none else some c

private def exponentOf : List Int → Option Int
  | [] => some 0
  | 101 :: rest =>
    let (minus, digits) := unsigned rest
    if digits = [] ∨ !digits.all isDigit then none else some (if minus then -ofDigits digits else ofDigits digits)
  | _ => none

private def magnitude (text : List Int) : Option Number :=
  if text = codes "inf" ∨ text = codes "infinity" then some infinity
  else if text = codes "nan" then some nan
  else
    let (whole, rest) := text.span isDigit
    let (fraction, rest) := if rest.head? = some 46 then (rest.drop 1).span isDigit else ([], rest)
    -- With a larger exponent, the result is still zero or infinity.
    let far : Int := text.length + 400
    if whole ++ fraction = [] then none
    else (exponentOf rest).map fun e => decimal (ofDigits (whole ++ fraction)) (max (-far) (min far (e - fraction.length)))

/-- `float(text)`, or `none` for ValueError. -/
def parse (text : List Int) : Option Number :=
  let bare := ((text.dropWhile isBlank).reverse.dropWhile isBlank).reverse
  let (minus, rest) := unsigned (ungrouped (bare.map fun c => if 65 ≤ c ∧ c ≤ 90 then c + 32 else c))
  (magnitude rest).map fun x => if minus then x.neg else x

/-- `format(x, f".{places}f")`, for a float. -/
def fixed (x : Number) (places : Int) : List Int :=
  let digits := codes (toString (halfEven (x.units.natAbs * 10 ^ places.toNat) one))
  let digits := List.replicate (places.toNat + 1 - digits.length) 48 ++ digits
  let (whole, fraction) := digits.splitAt (digits.length - places.toNat)
  (if x.isMinus then [45] else []) ++
    if x.isNaN then codes "nan" else if x.side ≠ 0 then codes "inf" else if places = 0 then whole else whole ++ 46 :: fraction

end Py.Number
