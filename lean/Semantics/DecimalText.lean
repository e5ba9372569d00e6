import Semantics.Decimal

/-! A `Decimal` to and from text, which is a list of code points. -/

namespace Py.Dec

private def codes (text : String) : List Int := text.toList.map (·.toNat)
private def written (n : Nat) : List Int := (Nat.toDigits 10 n).map (·.toNat)
private def zeros (count : Int) : List Int := List.replicate count.toNat 48

/-- The rounding mode that a constant of `decimal` names. -/
def named (text : List Int) : Option Rounding :=
  [("UP", Rounding.up), ("DOWN", .down), ("CEILING", .ceiling), ("FLOOR", .floor), ("HALF_UP", .halfUp),
    ("HALF_DOWN", .halfDown), ("HALF_EVEN", .halfEven), ("05UP", .up05)].findSome? fun (name, mode) =>
    if text = codes "ROUND_" ++ codes name then some mode else none

/-- The digits before the point, and the point with those after it. -/
private def pointed (coefficient : Nat) (places : Int) : List Int × List Int :=
  let all := zeros (places + 1 - digits coefficient) ++ written coefficient
  (all.take (all.length - places.toNat), if 0 < places then 46 :: all.drop (all.length - places.toNat) else [])

private def unsigned : Dec → List Int
  | infinite _ => codes "Infinity"
  | nan _ signalling payload => codes (if signalling then "sNaN" else "NaN") ++ if payload = 0 then [] else written payload
  | a@(finite _ coefficient exponent _) =>
    if exponent ≤ 0 ∧ -6 ≤ a.adjusted then (pointed coefficient (-exponent)).1 ++ (pointed coefficient (-exponent)).2
    else
      let (first, rest) := pointed coefficient (digits coefficient - 1)
      first ++ rest ++ codes (if a.adjusted < 0 then "E-" else "E+") ++ written a.adjusted.natAbs

def str (a : Dec) : List Int := (if a.negative then [45] else []) ++ unsigned a

private def grouped (digits : List Int) : List Int :=
  digits.zipIdx.flatMap fun (digit, i) => if 0 < i ∧ (digits.length - i) % 3 = 0 then [44, digit] else [digit]

/-- `format(a, ".2f")` for so many places, or `format(a, ",.2f")`. -/
def fixed (a : Dec) (places : Int) (commas : Bool) : List Int :=
  if a.kind ≠ 0 then str a else
  let (before, after) := pointed (whole .halfEven (shift a.units (a.exponent + places))).natAbs places
  (if a.negative then [45] else []) ++ (if commas then grouped before else before) ++ after

private def natural (text : List Int) : Option Nat :=
  if text ≠ [] ∧ text.all fun c => 48 ≤ c ∧ c ≤ 57 then some (text.foldl (fun n c => 10 * n + (c - 48).toNat) 0) else none

private def sign : List Int → Bool × List Int
  | 45 :: rest => (true, rest)
  | 43 :: rest => (false, rest)
  | text => (false, text)

/-- What `Decimal` reads in ASCII text, as `parts`. It strips spaces, and then drops every underscore. -/
private def read (text : List Int) : Option (List Int) := do
  let space (c : Int) : Bool := (9 ≤ c ∧ c ≤ 13) ∨ (28 ≤ c ∧ c ≤ 32)
  let bare := ((text.dropWhile space).reverse.dropWhile space).reverse.filter (· ≠ 95)
  let (negative, body) := sign (bare.map fun c => if 65 ≤ c ∧ c ≤ 90 then c + 32 else c)
  if body = codes "inf" ∨ body = codes "infinity" then return [1, negative.toNat, 0, 0]
  if (codes "nan").isPrefixOf body then return [2, negative.toNat, (← natural (48 :: body.drop 3) : Nat), 0]
  if (codes "snan").isPrefixOf body then return [3, negative.toNat, (← natural (48 :: body.drop 4) : Nat), 0]
  let (mantissa, suffix) := body.span (· ≠ 101)
  let (before, after) := mantissa.span (· ≠ 46)
  let coefficient : Nat ← natural (before ++ after.tail)
  let power : Nat ← if suffix = [] then some 0 else natural (sign suffix.tail).2
  return [0, negative.toNat, coefficient, (if (sign suffix.tail).1 then -(power : Int) else power) - after.tail.length]

def parse (text : List Int) : Option Dec := (read text).bind ofParts

/-- `parse` is exact on it: it is ASCII, and any exponent is within the context's range. -/
def readable (text : List Int) : Bool :=
  text.all (· < 128) && (read text).all fun parts => parts.getLast?.all fun e => -1000026 ≤ e ∧ e ≤ 999999

end Py.Dec
