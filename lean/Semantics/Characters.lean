import Semantics.Unicode

/-! Classes and cases of characters. ASCII is spelt out, so that a proof about it needs no table. -/

namespace Py

@[irreducible] def listed (edges : List Nat) (c : Int) : Bool :=
  (edges.takeWhile fun (edge : Nat) => edge ≤ c).length % 2 = 1

@[irreducible] def converted (runs : List (List Nat)) (c : Int) : List Int :=
  let code := c.toNat
  (runs.findSome? fun
    | first :: last :: stride :: head :: rest =>
      if first ≤ code ∧ code ≤ last ∧ (code - first) % stride = 0
      then some (((head + (code - first)) :: rest).map Int.ofNat) else none
    | _ => none).getD [c]

def isLower (c : Int) : Bool := if c < 128 then 97 ≤ c ∧ c ≤ 122 else listed Unicode.lower c
def isUpper (c : Int) : Bool := if c < 128 then 65 ≤ c ∧ c ≤ 90 else listed Unicode.upper c
def isTitle (c : Int) : Bool := if c < 128 then false else listed Unicode.title c
def isAlpha (c : Int) : Bool := if c < 128 then 65 ≤ c ∧ c ≤ 90 ∨ 97 ≤ c ∧ c ≤ 122 else listed Unicode.alpha c
def isDecimal (c : Int) : Bool := if c < 128 then 48 ≤ c ∧ c ≤ 57 else listed Unicode.decimal c
def isDigit (c : Int) : Bool := if c < 128 then 48 ≤ c ∧ c ≤ 57 else listed Unicode.digit c
def isNumeric (c : Int) : Bool := if c < 128 then 48 ≤ c ∧ c ≤ 57 else listed Unicode.numeric c
def isSpace (c : Int) : Bool := if c < 128 then 9 ≤ c ∧ c ≤ 13 ∨ 28 ≤ c ∧ c ≤ 32 else listed Unicode.space c
def isAlnum (c : Int) : Bool := isAlpha c || isNumeric c
def isCased (c : Int) : Bool := isLower c || isUpper c || isTitle c

/-- What `bytes` and `int` take for white space. -/
def isBlank (c : Int) : Bool := 9 ≤ c ∧ c ≤ 13 ∨ c = 32

/-- The decimal digits of each script stand in a row, from its zero. -/
@[irreducible] def decimalValue (c : Int) : Int :=
  (c - ((Unicode.decimal.takeWhile fun (edge : Nat) => edge ≤ c).getLastD 0 : Nat)) % 10

/-- `s.isalpha()` and its like. -/
def every (test : Int → Bool) (s : List Int) : Bool := !s.isEmpty && s.all test

def allLower (s : List Int) : Bool := s.any isLower && s.all fun c => !isUpper c && !isTitle c
def allUpper (s : List Int) : Bool := s.any isUpper && s.all fun c => !isLower c && !isTitle c

def allTitle (s : List Int) : Bool :=
  s.any isCased && ((32 :: s).zip s).all fun (before, c) =>
    if isUpper c || isTitle c then !isCased before else !isLower c || isCased before

def asciiLower (c : Int) : Int := if 65 ≤ c ∧ c ≤ 90 then c + 32 else c
def asciiUpper (c : Int) : Int := if 97 ≤ c ∧ c ≤ 122 then c - 32 else c

def lowerOf (c : Int) : List Int := if c < 128 then [asciiLower c] else converted Unicode.toLower c
def upperOf (c : Int) : List Int := if c < 128 then [asciiUpper c] else converted Unicode.toUpper c
def titleOf (c : Int) : List Int := if c < 128 then [asciiUpper c] else converted Unicode.toTitle c
def foldedOf (c : Int) : List Int := if c < 128 then [asciiLower c] else converted Unicode.toFolded c

/-- Replace each character, given those before it (nearest first) and those after. -/
def recase (f : List Int → Int → List Int → List Int) (before : List Int) : List Int → List Int
  | [] => []
  | c :: after => f before c after ++ recase f (c :: before) after

/-- A capital sigma has another small form at the end of a word. -/
def lowerAt (before : List Int) (c : Int) (after : List Int) : List Int :=
  let ignorable (c : Int) := if c < 128 then [39, 46, 58, 94, 96].contains c else listed Unicode.ignorable c
  let inWord (side : List Int) := (side.dropWhile ignorable).head?.any isCased
  if c = 0x3a3 ∧ inWord before ∧ !inWord after then [0x3c2] else lowerOf c

def lower (s : List Int) : List Int := recase lowerAt [] s
def upper (s : List Int) : List Int := (s.map upperOf).flatten
def casefold (s : List Int) : List Int := (s.map foldedOf).flatten

def swapcase (s : List Int) : List Int :=
  recase (fun before c after => if isUpper c then lowerAt before c after else if isLower c then upperOf c else [c]) [] s

def capitalize (s : List Int) : List Int :=
  recase (fun before c after => if before = [] then titleOf c else lowerAt before c after) [] s

def title (s : List Int) : List Int :=
  recase (fun before c after => if before.head?.any isCased then lowerAt before c after else titleOf c) [] s

end Py
