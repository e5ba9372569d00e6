import Semantics.Order

/-!
Sets and dicts. A set is its members in ascending order, so equal sets are equal lists; the translator refuses
code that could see that order. A dict is its items in Python's order.
-/

namespace Py

def place [Less α] : List α → α → List α
  | [], x => [x]
  | y :: ys, x => if less x y then x :: y :: ys else y :: place ys x

def setAdd [Less α] [DecidableEq α] (s : List α) (x : α) : List α := if x ∈ s then s else place s x

def setOf [Less α] [DecidableEq α] (xs : List α) : List α := xs.foldl setAdd []

def union [Less α] [DecidableEq α] (s xs : List α) : List α := xs.foldl setAdd s
def common [DecidableEq α] (s xs : List α) : List α := s.filter (· ∈ xs)
def without [DecidableEq α] (s xs : List α) : List α := s.filter (· ∉ xs)

def keys (d : List (κ × α)) : List κ := d.map (·.1)
def values (d : List (κ × α)) : List α := d.map (·.2)

def lookup [DecidableEq κ] : List (κ × α) → κ → Option α
  | [], _ => none
  | (k, v) :: d, key => if k = key then some v else lookup d key

def store [DecidableEq κ] : List (κ × α) → κ → α → List (κ × α)
  | [], key, value => [(key, value)]
  | (k, v) :: d, key, value => if k = key then (k, value) :: d else (k, v) :: store d key value

def remove [DecidableEq κ] (d : List (κ × α)) (key : κ) : List (κ × α) := d.filter (·.1 ≠ key)

def update [DecidableEq κ] (d items : List (κ × α)) : List (κ × α) := items.foldl (fun d (k, v) => store d k v) d

def dictOf [DecidableEq κ] (items : List (κ × α)) : List (κ × α) := update [] items

def counter [DecidableEq κ] (xs : List κ) : List (κ × Int) := xs.foldl (fun d k => store d k ((lookup d k).getD 0 + 1)) []

end Py
