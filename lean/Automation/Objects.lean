import Automation.Keyed
import Automation.Lemmas.Entries
import Automation.Tidy

/-! `py_objects`: what goals about records get in place of `py_tidy`. -/

namespace Py

variable {α β : Type} {c p : Prop} {test : Decidable c} {o : Option α} {q : α → Prop} {a b : Bool}

/-! A class's invariant, and the check in its constructor, come as `if`s between truth values. -/

theorem refusal_true : (@ite _ c test false a) = true ↔ ¬c ∧ a = true := by split <;> simp [*]
theorem refusal_false : (@ite _ c test false a) = false ↔ c ∨ a = false := by split <;> simp [*]
theorem unless_false : (@ite _ c test False p) ↔ ¬c ∧ p := by split <;> simp [*]

theorem all_present [Inhabited α] : (∀ x ∈ o, q x) ↔ (¬o = none → q (o.getD default)) := by cases o <;> simp

/-- A comprehension returns only if each item passes its checks, and then none of them is left as `default`. -/
theorem map_checked [Inhabited β] {xs : List α} {f : α → β} {tests : ∀ x, Decidable (q x)} (h : ∀ x ∈ xs, q x) :
    (xs.map fun x => @ite _ (q x) (tests x) (f x) default) = xs.map f := List.map_congr_left fun x member => if_pos (h x member)
theorem map_unrefused [Inhabited β] {xs : List α} {f : α → β} {tests : ∀ x, Decidable (q x)} (h : ∀ x ∈ xs, ¬q x) :
    (xs.map fun x => @ite _ (q x) (tests x) default (f x)) = xs.map f := List.map_congr_left fun x member => if_neg (h x member)

theorem map_twice {γ : Type} {xs : List α} {f : α → β} {g : β → γ} : (xs.map f).map g = xs.map fun x => g (f x) := List.map_map

theorem bind_pure {r : Res α} : bind r (fun v => .ok v) = r := by cases r <;> rfl

macro "py_settle" " [" functions:ident,* "]" place:Lean.Parser.Tactic.location : tactic => do
  let more := #[``refusal_true, ``refusal_false, ``unless_false, ``all_present, ``map_twice, ``bind_pure, ``less_key, ``Keyed.key, ``less_int,
    ``store_twice, ``remove_stored, ``lookup_stored, ``lookup_removed, ``lookup_nil, ``List.take_zero, ``Option.getD_some, ``Option.getD_none,
    ``ne_eq, ``and_true, ``true_and, ``and_false, ``false_and, ``or_false, ``false_or, ``or_true, ``true_or, ``false_implies, ``imp_false,
    ``not_true_eq_false, ``not_false_eq_true, ``Int.le_refl]
  `(tactic| py_rewrite [$(more.map Lean.mkCIdent ++ functions.getElems),*] $place)

macro "py_objects" " [" functions:ident,* "]" : tactic => `(tactic|
  all_goals (py_settle [$functions,*] at *; all_goals try with_reducible contradiction))

/-- The same for the precondition, before every goal has a copy of it. -/
macro "py_valid" " [" functions:ident,* "]" : tactic => `(tactic|
  try ((with_reducible show _ → Sat _ _ _); intro given; py_settle [$functions,*] at given; all_goals revert given))

macro "py_passed" : tactic => `(tactic| first | with_reducible assumption | grind -linarith -ac -inj | fail)

/-- Drop the checks from the value of a comprehension that is known to have returned. -/
macro "py_checked" : tactic => `(tactic| all_goals try simp (disch := py_passed) only [map_checked, map_unrefused, map_twice] at *)

/-- Most clauses that say that a check returns hold whatever is known. -/
macro "py_returns" " [" functions:ident,* "]" : tactic => `(tactic| all_goals try
  ((with_reducible show Returns _); (set_option backward.isDefEq.respectTransparency false in
    simp only [↓returns_ok, ↓returns_handle, ↓handle_ok, ↓returns_ite, reduceCtorEq, not_true_eq_false, ite_true, ite_false, false_implies,
      implies_true, and_true, $[$functions:ident],*]); done))

end Py
