import Semantics.Characters
import Semantics.List

/-! `re`: a pattern is data, and one matcher tries its ways to match in CPython's order. -/

namespace Py

/-- A class of characters. Flags are gone by now: under `ASCII` or `IGNORECASE` its members are spelt out. -/
inductive Chars
  | any | digit | space | word
  | span (first last : Int)
  | or (a b : Chars)
  | not (a : Chars)

def Chars.has : Chars → Int → Bool
  | .any, _ => true
  | .digit, c => isDecimal c
  | .space, c => isSpace c
  | .word, c => isAlnum c || c = 95
  | .span first last, c => first ≤ c ∧ c ≤ last
  | .or a b, c => a.has c || b.has c
  | .not a, c => !a.has c

inductive Re
  | text (t : List Int)
  /-- Characters of one class. With `none`, any number of them. -/
  | run (class_ : Chars) (least : Nat) (most : Option Nat) (greedy : Bool)
  | seq (a b : Re)
  | alt (a b : Re)
  /-- `least` iterations, and then up to `more`. -/
  | loop (a : Re) (least : Nat) (more : Option Nat) (greedy : Bool)
  | capture (number : Nat) (a : Re)
  /-- `a` has no groups. One that looks behind is written backwards, and reads the text backwards. -/
  | look (ahead wanted : Bool) (a : Re)
  deriving Inhabited

namespace Re

/-- `\A`, `\Z`, and `$`, which also holds before a final newline. -/
def atStart : Re := look false false (run .any 1 (some 1) true)
def atEnd : Re := look true false (run .any 1 (some 1) true)
def dollar : Re := alt atEnd (look true true (seq (text [10]) atEnd))

/-- Each group's number, start and text, the latest first. Group 0 is the whole match. -/
abbrev Match := List (Nat × Int × List Int)

def groupIfAny (m : Match) (n : Nat) : Option (List Int) := (m.lookup n).map (·.2)
def group (m : Match) (n : Nat) : List Int := (groupIfAny m n).getD []
def start (m : Match) (n : Nat) : Int := ((m.lookup n).map (·.1)).getD (-1)
def stop (m : Match) (n : Nat) : Int := start m n + len (group m n)

/-- What is left to match. It takes the text before (nearest first), the text after, and the groups so far. -/
abbrev Next := List Int → List Int → Match → Option Match

def exactly (body : Next → Next) (next : Next) : Nat → Next
  | 0, before, s, m => next before s m
  | n + 1, before, s, m => body (exactly body next n) before s m

/-- An iteration that takes no character counts, and is the last. -/
def atMost (body : Next → Next) (greedy : Bool) (next : Next) : Nat → Next
  | 0, before, s, m => next before s m
  | n + 1, before, s, m =>
    let again : Next := fun before rest m =>
      if rest.length < s.length then atMost body greedy next n before rest m else next before rest m
    if greedy then body again before s m <|> next before s m else next before s m <|> body again before s m

/-- The first way to match the pattern and then `next`. -/
def andThen : Re → Next → Next
  | text t, next, before, s, m => if t.isPrefixOf s then next (t.reverse ++ before) (s.drop t.length) m else none
  | run class_ least most greedy, next, before, s, m =>
    let counts := List.range' least (((s.take (most.getD s.length)).takeWhile class_.has).length + 1 - least)
    (if greedy then counts.reverse else counts).findSome? fun n => next ((s.take n).reverse ++ before) (s.drop n) m
  | seq a b, next, before, s, m => a.andThen (b.andThen next) before s m
  | alt a b, next, before, s, m => a.andThen next before s m <|> b.andThen next before s m
  | loop a least more greedy, next, before, s, m =>
    exactly a.andThen (atMost a.andThen greedy next (more.getD (s.length + 1))) least before s m
  | capture n a, next, before, s, m =>
    a.andThen (fun passed rest m => next passed rest ((n, len before, s.take (s.length - rest.length)) :: m)) before s m
  | look ahead wanted a, next, before, s, m =>
    let seen := a.andThen (fun _ _ => some) (if ahead then before else s) (if ahead then s else before) []
    if seen.isSome = wanted then next before s m else none

/-- The first match that starts here, and leaves a rest that passes the test. -/
def attempt (p : Re) (test : List Int → Bool) (before s : List Int) : Option Match :=
  (capture 0 p).andThen (fun _ rest m => if test rest then some m else none) before s []

def fullmatch (p : Re) (s : List Int) : Option Match := attempt p List.isEmpty [] s
def prefixmatch (p : Re) (s : List Int) : Option Match := attempt p (fun _ => true) [] s

def searchFrom (p : Re) (before : List Int) : List Int → Option Match
  | [] => attempt p (fun _ => true) before []
  | c :: s => attempt p (fun _ => true) before (c :: s) <|> searchFrom p (c :: before) s

def search (p : Re) (s : List Int) : Option Match := searchFrom p [] s

/-- The matches that start here. After an empty one comes the first that is not empty. -/
def matchesAt (p : Re) (before s : List Int) : List Match :=
  match attempt p (fun _ => true) before s with
  | none => []
  | some m => if group m 0 = [] then m :: (attempt p (·.length < s.length) before s).toList else [m]

inductive Piece
  | kept (c : Int)
  | found (m : Match)

/-- The text as its matches and the characters between them. The number says how much a match has yet to cover. -/
def scan (p : Re) (before : List Int) : List Int → Nat → List Piece
  | [], _ => (matchesAt p before []).map .found
  | c :: s, covered + 1 => scan p (c :: before) s covered
  | c :: s, 0 =>
    let here := matchesAt p before (c :: s)
    let size := (here.flatMap (group · 0)).length
    here.map .found ++ (if size = 0 then [.kept c] else []) ++ scan p (c :: before) s (size - 1)

/-- With all but the first so many matches put back. -/
def limited : List Piece → Nat → List Piece
  | [], _ => []
  | .kept c :: rest, n => .kept c :: limited rest n
  | .found m :: rest, 0 => (group m 0).map .kept ++ limited rest 0
  | .found m :: rest, n + 1 => .found m :: limited rest n

/-- A `count` of 0 is no limit, and a negative one allows no match. -/
def pieces (p : Re) (s : List Int) (count : Int) : List Piece :=
  if count = 0 then scan p [] s 0 else limited (scan p [] s 0) count.toNat

def gaps : List Piece → List (List Int)
  | [] => [[]]
  | .kept c :: rest => (gaps rest).modifyHead (c :: ·)
  | .found _ :: rest => [] :: gaps rest

def finditer (p : Re) (s : List Int) (count : Int) : List Match :=
  (pieces p s count).filterMap fun | .found m => some m | .kept _ => none

/-- These three take no notice of groups. -/
def findall (p : Re) (s : List Int) : List (List Int) := (finditer p s 0).map (group · 0)
def split (p : Re) (s : List Int) (count : Int) : List (List Int) := gaps (pieces p s count)
def sub (p : Re) (new s : List Int) (count : Int) : List Int := join new (split p s count)

/-- One of each in turn. It makes the others of `split` and `finditer`. -/
def weave : List (List α) → List (List α) → List α
  | gap :: gaps, new :: news => gap ++ new ++ weave gaps news
  | gaps, _ => gaps.flatten

end Py.Re
