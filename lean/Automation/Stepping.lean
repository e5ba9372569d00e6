import Automation.Paths
import Automation.Objects
import Automation.Tactics
import Semantics.Heap

/-!
`py_stepping` runs a model on symbolic arguments, one test at a time. It suits a law that builds its own objects: their
lists and dicts are spelt out, so each loop ends by itself and needs no invariant.
-/

namespace Py.Stepping

variable {α β γ σ κ : Type}

/-! Each rule hands one test or one value to `simp`, which never sees the code that follows. -/

/-- `found` is to be `value`, once that is worked out. -/
structure Is (value found : α) : Prop where
  eq : value = found

theorem Is.holds {test : Prop} (h : Is test True) : test := of_eq_true h.eq
theorem by_test {test goal : Prop} (h : Is test True → goal) : test → goal := fun holds => h ⟨eq_true holds⟩

section
variable {P : β → Prop} {E : Err → Prop} {loop : Loop γ} {s : σ}

theorem sat_value {v : β} (h : ∀ found, Is v found → P found) : Sat (.ok v) P E := h v ⟨rfl⟩

theorem sat_again {again : σ → Prop} (h : ∀ found, Is s found → again found) : Sat (next s) (After again P) E := h s ⟨rfl⟩

theorem sat_round {start stop : Int} {body : Int → σ → Res (Step σ β)} {done : σ → Res β}
    (more : start < stop → Sat (body start s) (After (fun u => Sat (forRange loop (start + 1) stop u body done) P E) P) E)
    (over : ¬start < stop → Sat (done s) P E) : Sat (forRange loop start stop s body done) P E :=
  if h : start < stop then sat_unroll h (more h) else sat_finished (by omega) (over h)

theorem sat_turn {body : σ → Res (Step σ β)} (h : Sat (body s) (After (fun u => Sat (whileLoop loop u body) P E) P) E) :
    Sat (whileLoop loop s body) P E := by
  rw [whileLoop, iterate]
  split <;> rename_i outcome <;> rw [outcome] at h <;> exact h

theorem sat_items [Inhabited α] {xs : List α} {f : α → Res β} {P : List β → Prop} (none : xs = [] → P [])
    (some : ¬xs = [] → Sat (f (xs.headD default)) (fun y => Sat (mapM xs.tail f) (fun ys => P (y :: ys)) E) E) : Sat (mapM xs f) P E := by
  cases xs with
  | nil => exact none rfl
  | cons x xs =>
    have h := some (by simp)
    rw [mapM]; simp only [List.headD_cons, List.tail_cons] at h
    cases first : f x <;> rw [first] at h <;> first | exact h | exact sat_bind (sat_bind h)

theorem sat_search [Inhabited α] {xs : List α} {f : α → Res Bool} {P : Bool → Prop} (none : xs = [] → P false)
    (some : ¬xs = [] → Sat (bind (f (xs.headD default)) fun found => if found then .ok true else anyM xs.tail f) P E) :
    Sat (anyM xs f) P E := by
  cases xs with
  | nil => exact none rfl
  | cons x xs => exact some (by simp)

end

/-! Operations are unfolded only on a list that is spelt out. -/

section
variable {x : α} {xs : List α} {i j : Int} {p : κ × α} {d : List (κ × α)}

theorem get_spelt [Inhabited α] : get (x :: xs) i = (x :: xs)[position (x :: xs) i]?.getD default := rfl
theorem set_spelt {y : α} : set (x :: xs) i y = (x :: xs).set (position (x :: xs) i) y := rfl
theorem delete_spelt : delete (x :: xs) i = (x :: xs).eraseIdx (position (x :: xs) i) := rfl
theorem take_spelt : take (x :: xs) i = (x :: xs).take (position (x :: xs) i) := rfl
theorem drop_spelt : drop (x :: xs) i = (x :: xs).drop (position (x :: xs) i) := rfl
theorem slice_spelt : slice (x :: xs) i j = ((x :: xs).take (position (x :: xs) j)).drop (position (x :: xs) i) := rfl
theorem keys_spelt : keys (p :: d) = p.1 :: keys d := rfl
theorem values_spelt : values (p :: d) = p.2 :: values d := rfl
theorem keys_none : keys ([] : List (κ × α)) = [] := rfl
theorem values_none : values ([] : List (κ × α)) = [] := rfl
theorem lookup_spelt [DecidableEq κ] {k : κ} : lookup (p :: d) k = if p.1 = k then some p.2 else lookup d k := rfl
theorem store_none [DecidableEq κ] {k : κ} : store [] k x = [(k, x)] := rfl
theorem store_spelt [DecidableEq κ] {k : κ} : store (p :: d) k x = if p.1 = k then (p.1, x) :: d else p :: store d k x := rfl
theorem remove_none [DecidableEq κ] {k : κ} : remove ([] : List (κ × α)) k = [] := rfl
theorem remove_spelt [DecidableEq κ] {k : κ} : remove (p :: d) k = if p.1 = k then remove d k else p :: remove d k := by
  by_cases h : p.1 = k <;> simp [remove, h]
theorem update_none [DecidableEq κ] : update d [] = d := rfl
theorem update_spelt [DecidableEq κ] {more : List (κ × α)} : update d (p :: more) = update (store d p.1 p.2) more := rfl
theorem dictOf_none [DecidableEq κ] : dictOf ([] : List (κ × α)) = [] := rfl
theorem dictOf_spelt [DecidableEq κ] : dictOf (p :: d) = update [p] d := rfl

theorem place_none [Less α] : place [] x = [x] := rfl
theorem place_spelt [Less α] {y : α} : place (x :: xs) y = if less y x then y :: x :: xs else x :: place xs y := rfl
theorem minimum_spelt [Less α] [Inhabited α] : minimum (x :: xs) = xs.foldl (fun best y => if less y best then y else best) x := rfl
theorem maximum_spelt [Less α] [Inhabited α] : maximum (x :: xs) = xs.foldl (fun best y => if less best y then y else best) x := rfl
theorem least_spelt [Less κ] [Inhabited α] : minimumBy (p :: d) = (d.foldl (fun best q => if less q.1 best.1 then q else best) p).2 := rfl
theorem most_spelt [Less κ] [Inhabited α] : maximumBy (p :: d) = (d.foldl (fun best q => if less best.1 q.1 then q else best) p).2 := rfl

theorem push_none [Less κ] [Inhabited α] {key : α → κ} : heapPush key [] x = [x] := rfl
theorem push_spelt [Less κ] [Inhabited α] {key : α → κ} {y : α} :
    heapPush key (x :: xs) y = heapRise key (xs.length + 1) (x :: xs ++ [y]) 0 (xs.length + 1) := rfl
theorem rest_spelt [Less κ] [Inhabited α] {key : α → κ} :
    heapRest key (x :: xs) = heapSink key (xs.length + 1) (xs.getLast?.toList ++ xs.dropLast) 0 0 := rfl

variable [Less α] [DecidableEq α]

theorem setAdd_none : setAdd [] x = [x] := rfl
theorem setAdd_spelt {y : α} : setAdd (x :: xs) y = if y ∈ x :: xs then x :: xs else place (x :: xs) y := rfl
theorem union_none {s : List α} : union s [] = s := rfl
theorem union_spelt {s : List α} : union s (x :: xs) = union (setAdd s x) xs := rfl
theorem setOf_spelt : setOf (x :: xs) = union [x] xs := rfl

end

theorem less_both [Less α] [Less β] {a b : α} {x y : β} : less (a, x) (b, y) = (less a b || (!less b a && less x y)) := rfl

end Py.Stepping

namespace Py

open Stepping

macro "py_spelt" " [" functions:ident,* "]" " at " h:ident : tactic => `(tactic|
  simp +decide [*, len, position, get_spelt, set_spelt, delete_spelt, take_spelt, drop_spelt, slice_spelt, insert, keys_spelt,
    values_spelt, keys_none, values_none, remove_none, remove_spelt, update_none, update_spelt, dictOf_none, dictOf_spelt,
    lookup_nil, lookup_spelt, store_none, store_spelt, setAdd_none, setAdd_spelt, union_none, union_spelt, setOf_spelt,
    place_none, place_spelt, common, without, less_both, less_key, Keyed.key, range_literal, List.filter_cons, sorted_cons, insertion,
    minimum_spelt, maximum_spelt, least_spelt, most_spelt, sortedBy, List.erase_cons, index, List.idxOf_cons, div_of_pos, mod_of_pos,
    push_none, push_spelt, rest_spelt, heapRise, heapSink, heapSwap, heapBelow,
    $[$functions:ident],*] at $h:ident)

/-- Work the value out, with a case for each `if` in it. -/
macro "py_settled" " [" functions:ident,* "]" : tactic => `(tactic| (
  try ((with_reducible rename Is _ _ => worked); py_spelt [$functions,*] at worked)
  repeat' (
    (with_reducible rename Is _ _ => worked)
    split at worked
    all_goals first | (exfalso; omega) | (subst_vars; try ((with_reducible rename ¬_ = _ => found); have := Ne.symm found))
    all_goals try ((with_reducible rename Is _ _ => worked); py_spelt [$functions,*] at worked))))

macro "py_tested" " [" functions:ident,* "]" : tactic => `(tactic| all_goals (
  refine by_test ?_
  intro _
  py_settled [$functions,*]
  all_goals ((with_reducible rename Is _ _ => worked); replace worked := Is.holds worked; first
    | with_reducible exact False.elim worked
    | ((with_reducible rename True => unused); clear unused)
    | (exfalso; omega)
    | have := Ne.symm worked
    | subst_vars)))

macro "py_valued" " [" functions:ident,* "]" : tactic => `(tactic| (
  intro _ _
  py_settled [$functions,*]
  all_goals ((with_reducible rename Is _ _ => worked); replace worked := Is.eq worked; subst worked)))

/--
`py_stepping [model, fn.f] [fn.g]` leaves a goal for the end of each path. The first functions can raise or loop, and the second
cannot. It does not end if some loop's length is open.
-/
macro "py_stepping" " [" calls:ident,* "]" " [" plain:ident,* "]" : tactic => do
  let entries ← calls.getElems.mapM fun (f : Lean.Ident) => `(tactic| ((with_reducible show Sat ($f ..) _ _); conv => arg 1; unfold $f))
  `(tactic| (
    repeat py_intro
    repeat ((with_reducible rename Codes _ => unused); clear unused)
    repeat ((with_reducible rename True => unused); clear unused)
    all_goals subst_vars
    repeat' first
      | with_reducible refine sat_bind ?_
      | ((with_reducible first | refine sat_ite ?_ ?_ | refine sat_round ?_ ?_ | refine sat_items ?_ ?_ | refine sat_search ?_ ?_); py_tested [$plain,*])
      | ((with_reducible first | refine sat_value ?_ | refine sat_again ?_); py_valued [$plain,*])
      | with_reducible first | (refine sat_raise ?_; intro _) | refine sat_leave ?_ | refine sat_handle ?_ | refine sat_turn ?_
      $[| $entries:tactic]*
      | fail))

end Py
