import Semantics.List

/-! The methods that `str` and `bytes` share, and UTF-8. A negative `limit` is no limit. -/

namespace Py

def lstrip (test : Int → Bool) (s : List Int) : List Int := s.dropWhile test
def rstrip (test : Int → Bool) (s : List Int) : List Int := (s.reverse.dropWhile test).reverse
def strip (test : Int → Bool) (s : List Int) : List Int := rstrip test (lstrip test s)
def among (set : List Int) (c : Int) : Bool := c ∈ set

def split (s separator : List Int) (limit : Int) : List (List Int) :=
  let rec go : List Int → Nat → Int → List (List Int)
    | [], _, _ => [[]]
    | _ :: s, skip + 1, limit => go s skip limit
    | c :: s, 0, limit =>
      if limit ≠ 0 ∧ separator.isPrefixOf (c :: s) then [] :: go s (separator.length - 1) (limit - 1)
      else (go s 0 limit).modifyHead (c :: ·)
  go s 0 limit

def rsplit (s separator : List Int) (limit : Int) : List (List Int) :=
  ((split s.reverse separator.reverse limit).map List.reverse).reverse

/-- `s.split()`. -/
def words (space : Int → Bool) (s : List Int) (limit : Int) : List (List Int) :=
  let rec go : List Int → (inWord : Bool) → Int → List (List Int)
    | [], inWord, _ => if inWord then [[]] else []
    | c :: s, inWord, limit =>
      if space c then (if inWord then [] :: go s false limit else go s false limit)
      else if inWord then (go s true limit).modifyHead (c :: ·)
      else if limit = 0 then [c :: s] else (go s true (limit - 1)).modifyHead (c :: ·)
  go s false limit

def splitlines : List Int → List (List Int)
  | [] => []
  | c :: s =>
    if c = 13 ∧ s.head? = some 10 then splitlines s
    else if [10, 11, 12, 13, 28, 29, 30, 0x85, 0x2028, 0x2029].contains c then [] :: splitlines s
    else match splitlines s with
      | [] => [[c]]
      | line :: lines => (c :: line) :: lines

def replace (s old new : List Int) (limit : Int) : List Int :=
  if old ≠ [] then join new (split s old limit)
  else if limit < 0 ∨ len s < limit then new ++ (s.map (· :: new)).flatten
  else ((take s limit).map (new ++ [·])).flatten ++ drop s limit

def findFrom (s part : List Int) (start : Int) : Int :=
  let found := find (drop s start) part
  if found < 0 ∨ len s < start then -1 else found + position s start

def rfind (s part : List Int) : Int :=
  let found := find s.reverse part.reverse
  if found < 0 then -1 else len s - len part - found

def partition (s separator : List Int) : List Int × List Int × List Int :=
  let found := find s separator
  if found < 0 then (s, [], []) else (take s found, separator, drop s (found + len separator))

def rpartition (s separator : List Int) : List Int × List Int × List Int :=
  let found := rfind s separator
  if found < 0 then ([], [], s) else (take s found, separator, drop s (found + len separator))

def ljust (s : List Int) (width : Int) (fill : List Int) : List Int := s ++ times fill (width - len s)
def rjust (s : List Int) (width : Int) (fill : List Int) : List Int := times fill (width - len s) ++ s

/-- As `format` centres. `str.center` puts an odd character on the left when the width is odd too. -/
def centred (s : List Int) (width : Int) (fill : List Int) : List Int :=
  ljust (times fill ((width - len s) / 2) ++ s) width fill

def center (s : List Int) (width : Int) (fill : List Int) : List Int :=
  ljust (times fill ((width - len s + width % 2) / 2) ++ s) width fill

def zfill (s : List Int) (width : Int) : List Int :=
  if take s 1 = [43] ∨ take s 1 = [45] then take s 1 ++ rjust (drop s 1) (width - 1) [48] else rjust s width [48]

def toUtf8 (s : List Int) : List Int :=
  (s.map fun c =>
    if c < 0x80 then [c]
    else if c < 0x800 then [0xc0 + c / 64, 0x80 + c % 64]
    else if c < 0x10000 then [0xe0 + c / 4096, 0x80 + c / 64 % 64, 0x80 + c % 64]
    else [0xf0 + c / 262144, 0x80 + c / 4096 % 64, 0x80 + c / 64 % 64, 0x80 + c % 64]).flatten

/-- It reads any bytes. They were valid if the text is, and encodes to them again. -/
def ofUtf8 (data : List Int) : List Int :=
  (data.foldl (init := []) fun
    | c :: text, byte => if byte / 64 = 2 then (c * 64 + byte % 64) :: text else lead byte :: c :: text
    | [], byte => [lead byte]).reverse
where lead (byte : Int) : Int := byte % if byte < 0x80 then 128 else if byte < 0xe0 then 32 else if byte < 0xf0 then 16 else 8

def encodable (s : List Int) : Bool := s.all fun c => c < 0xd800 ∨ 0xe000 ≤ c ∧ c < 0x110000
def decodable (data : List Int) : Bool := encodable (ofUtf8 data) && toUtf8 (ofUtf8 data) == data

end Py
