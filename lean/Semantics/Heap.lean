import Semantics.Order

/-! `heapq`. The items end up where CPython's do. `key` gives the part of an item that is compared. -/

namespace Py

variable [Less κ] [Inhabited α] (key : α → κ)

def heapBelow (xs : List α) (i j : Nat) : Bool := less (key (xs[i]?.getD default)) (key (xs[j]?.getD default))

def heapSwap (xs : List α) (i j : Nat) : List α :=
  if i < xs.length ∧ j < xs.length then (xs.set i (xs[j]?.getD default)).set j (xs[i]?.getD default) else xs

/-- The item at `i` goes up as far as `top`. The first number bounds the steps, here and below. -/
def heapRise : Nat → List α → Nat → Nat → List α
  | 0, xs, _, _ => xs
  | steps + 1, xs, top, i =>
    if top < i ∧ heapBelow key xs i ((i - 1) / 2) then heapRise steps (heapSwap xs i ((i - 1) / 2)) top ((i - 1) / 2) else xs

/-- Down to a leaf and up again. Stopping on the way down would leave another heap than CPython's, given ties. -/
def heapSink : Nat → List α → Nat → Nat → List α
  | 0, xs, _, _ => xs
  | steps + 1, xs, top, i =>
    if xs.length ≤ 2 * i + 1 then heapRise key i xs top i
    else if xs.length ≤ 2 * i + 2 ∨ heapBelow key xs (2 * i + 1) (2 * i + 2) then heapSink steps (heapSwap xs i (2 * i + 1)) top (2 * i + 1)
    else heapSink steps (heapSwap xs i (2 * i + 2)) top (2 * i + 2)

def heapPush (xs : List α) (x : α) : List α := heapRise key xs.length (xs ++ [x]) 0 xs.length

/-- What `heappop` leaves. -/
def heapRest (xs : List α) : List α := heapSink key xs.length (xs.tail.getLast?.toList ++ xs.tail.dropLast) 0 0

def heapify (xs : List α) : List α := (List.range (xs.length / 2)).foldr (fun top xs => heapSink key xs.length xs top top) xs

end Py
