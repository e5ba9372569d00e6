import Automation.Facts.Members
import Automation.Facts.Numerals
import Automation.Facts.Strides

/-! A helper that is walked where it is called has the caller's literals and displays for arguments. -/

namespace Py

variable {α β : Type} {P : β → Prop} {E : Err → Prop} {c : Prop} {test : Decidable c} {a b : Res β}

theorem sat_then (h : decide c = true) (k : Sat a P E) : Sat (@ite _ c test a b) P E := by rwa [if_pos (of_decide_eq_true h)]
theorem sat_else (h : decide c = false) (k : Sat b P E) : Sat (@ite _ c test a b) P E := by rwa [if_neg (of_decide_eq_false h)]

/-- Take the only branch that a test on literals allows. -/
macro "py_branch" : tactic => `(tactic| first
  | ((with_reducible refine sat_then ?_ ?_); decide)
  | ((with_reducible refine sat_else ?_ ?_); decide)
  | fail)

section
variable [Inhabited α] {xs : List α} {x : α}

theorem evens_cons : sliceBy (x :: xs) none none 2 = x :: sliceBy xs (some 1) none 2 :=
  (sliceBy_all (by omega)).trans ((Fact.alternate_first xs x 0).1 rfl)
theorem odds_cons : sliceBy (x :: xs) (some 1) none 2 = sliceBy xs none none 2 :=
  ((Fact.alternate_first xs x 1).2 rfl).trans (sliceBy_all (by omega)).symm

end

theorem backwards_last {s : List Int} {c : Int} : (chars (s ++ [c])).reverse = [c] :: (chars s).reverse := Fact.chars_backwards s c
theorem all_reversed {xs : List α} {p : α → Prop} : (∀ x ∈ xs.reverse, p x) ↔ ∀ x ∈ xs, p x := by simp
theorem find_head {s : List Int} {c : Int} : find (c :: s) [c] = 0 := by simp [find, find.go]

/-- In an alphabet, each character is found where it was read. -/
theorem find_read {s : List Int} {i : Int} (once : s.Nodup) (inside : -(s.length : Int) ≤ i ∧ i < s.length) :
    find s [get s i] = if i < 0 then s.length + i else i := by
  have member := get_mem inside.1 inside.2
  have found := Fact.index_found s _ member
  have back := @get_negative _ s i
  have (a b : Int) := Fact.repeats s a b once
  rw [(Fact.find_one s _).1 member]
  have := this (index s (get s i)) (if i < 0 then s.length + i else i); have := ‹∀ _ _ : Int, _› (if i < 0 then s.length + i else i) (index s (get s i))
  grind only

theorem read_member [Inhabited α] {xs : List α} {i : Int} (inside : -(xs.length : Int) ≤ i ∧ i < xs.length) : get xs i ∈ xs ↔ True :=
  iff_true_intro (get_mem inside.1 inside.2)
theorem all_but_last {xs : List α} {v : α} {p : α → Prop} : (∀ x ∈ xs ++ [v], p x) ↔ (∀ x ∈ xs, p x) ∧ p v := by
  simp only [List.forall_mem_append, List.forall_mem_singleton]

theorem respelt_of {s : List Int} {base : Int} : join [] ((chars s).map fun x => str (toInt x base)) = Fact.respelt base s := rfl
theorem abs_plain {a : Int} (h : 0 ≤ a) : abs a = a := if_neg (by omega)
theorem if_above {a b : Int} {x y : α} {_ : Decidable (a < b)} (h : b ≤ a) : (if a < b then x else y) = y := if_neg (by omega)
theorem decided {_ : Decidable c} : decide c = true ↔ c := decide_eq_true_iff

macro "py_literal" : tactic => `(tactic| first
  | decide
  | omega -splitDisjunctions
  | (constructor <;> (simp only [List.length_cons, List.length_nil]; omega -splitDisjunctions))
  | fail)

/-- Work out what the form of the arguments settles: tuples by their parts, lists by their first item, and literal divisors. -/
macro "py_inlined" : tactic => `(tactic| all_goals try
  simp (disch := py_literal) only [↓all_reversed, ↓all_chars, ↓all_but_last, ↓read_member, ↓respelt_of,
    ↓find_singleton, mem_run, backwards_last, List.map_cons, evens_cons, odds_cons,
    find_head, find_read, abs_plain, if_above, List.nil_append, Int.sub_zero, Int.zero_add,
    sum_cons, sum_nil, get_cons_zero, Int.reducePow, mod_of_pos, div_of_pos, ↓decided, Prod.mk.injEq, and_true, true_and, ne_eq, not_false_eq_true,
    implies_true, List.length_cons, List.length_nil, Nat.reduceAdd, Int.cast_ofNat_Int, Int.reduceAdd, Int.reduceEq, Int.add_zero] at *)

end Py
