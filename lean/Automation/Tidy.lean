import Automation.Lemmas.Dicts
import Automation.Lemmas.Gather
import Automation.Lemmas.Text
import Automation.Lemmas.Windows

/-! `py_tidy`: the rewriting that every goal of `py_vc` gets, before any tactic is picked for it. -/

namespace Py

variable {α β : Type} {xs : List α}

/-! A helper of a contract may index inside `all` or a comprehension. If no item raises, it is a plain value. -/

theorem anyM_total {f : α → Res Bool} (h : ∀ x ∈ xs, Returns (f x)) :
    anyM xs f = .ok (decide (∃ x ∈ xs, value (f x) = true)) := by
  have := sat_anyM (P := (· = decide (∃ x ∈ xs, value (f x) = true))) h rfl
  generalize anyM xs f = r at this
  cases r <;> first | exact congrArg _ this | exact this.elim

theorem mapM_total [Inhabited β] {f : α → Res β} (h : ∀ x ∈ xs, Returns (f x)) :
    mapM xs f = .ok (xs.map fun x => value (f x)) := by
  have := sat_mapM (P := (· = xs.map fun x => value (f x))) h fun _ => rfl
  generalize mapM xs f = r at this
  cases r <;> first | exact congrArg _ this | exact this.elim

theorem scansIn_total (h : AllIn start stop ok) : ScansIn start stop settles ok ↔ True :=
  iff_true_intro fun i low high _ => h i low high

macro "py_total" : tactic => `(tactic| first
  | with_reducible assumption
  | (with_reducible show _ = range _ _); decide
  | (with_reducible show AllIn _ _ _); unfold AllIn; intro _ _ _; (try simp only [len] at *); omega
  | (with_reducible show ∀ _, _ ∈ _ → _)
    intro _ member
    try simp only [mem_range] at member
    simp only [↓returns_ok, ↓returns_raise, ↓returns_ite, ↓returns_bind, implies_true, and_true, imp_false]
    (first | done | (try simp only [len] at *); first | omega | grind)
  | fail)

theorem length_rest {n : Nat} : ((drop xs (no_index (OfNat.ofNat n))).length : Int) = max 0 ((xs.length : Int) - OfNat.ofNat n) :=
  (length_drop_any ..).trans (if_neg (Int.not_lt.2 (Int.natCast_nonneg n)))

/-- Every item is a code point. Few goals need that and it slows all, so it is kept only after `py_codes`. -/
def Codes (s : List Int) : Prop := ∀ c ∈ s, 0 ≤ c ∧ c < 1114112

theorem codes_of {s : List Int} : (∀ c ∈ s, 0 ≤ c ∧ c < 1114112) ↔ Codes s := .rfl
theorem codes_and {s t : List Int} : Codes s ∧ Codes t ↔ Codes (s ++ t) := List.forall_mem_append.symm
theorem codes_all {f : α → List Int} : (∀ x ∈ xs, Codes (f x)) ↔ Codes (xs.flatMap f) := List.forall_mem_flatMap.symm

macro "py_codes" : tactic => `(tactic| simp only [Codes, List.forall_mem_append, List.forall_mem_flatMap] at *)

/-- Membership in a literal such as `"0123456789"`. -/
theorem mem_run {a b c v : Int} {rest : List Int} (h : a :: b :: c :: rest = range a (a + (rest.length + 3 : Nat))) :
    v ∈ a :: b :: c :: rest ↔ a ≤ v ∧ v < a + (rest.length + 3 : Nat) := by rw [h, mem_range]

theorem lt_max_zero {i n : Int} (h : 0 ≤ i) : i < max 0 n ↔ i < n := by omega

/-- Unfolding a name in a test leaves it in the test's `Decidable` instance. Without the option no lemma then matches. -/
macro "py_rewrite" " [" functions:ident,* "]" place:Lean.Parser.Tactic.location : tactic => `(tactic|
  try set_option backward.isDefEq.respectTransparency false in simp (disch := py_total) only [↓anyM_total, ↓mapM_total, ↓scansIn_total,
    codes_of, codes_and, codes_all, mem_run, Int.reduceAdd,
    lt_rangeLength, lt_max_zero, Int.lt_min, ↓all_chars, ↓any_chars, eq_singleton, less_singleton, occurrences_singleton, find_singleton, prefix_one, suffix_one,
    ↓length_rest, List.length_map, List.length_reverse, List.length_cons, List.length_nil, Nat.reduceAdd, Int.cast_ofNat_Int,
    length_sorted, length_chars, length_enumerate, length_set, not_or, Int.not_lt, Int.not_le, div_eq_iff, implies_true, true_implies, iff_true, true_iff, iff_false, false_iff,
    len, ScansIn, fst_ite, snd_ite, ite_self, returns_ok, returns_raise, returns_ite, returns_bind,
    returns_handle, value_ok, value_ite, value_bind, value_handle, handle_ok, reduceCtorEq, ite_true, ite_false,
    decide_eq_true_eq, Classical.not_not, ge_iff_le,
    gt_iff_lt, Bool.not_eq_true, decide_eq_false_iff_not, $[$functions:ident],*] $place)

/-- Bring every goal into the form that the lemmas expect, with these loop-free functions unfolded. -/
macro "py_tidy" " [" functions:ident,* "]" : tactic => `(tactic| all_goals py_rewrite [$functions,*] at *)

/-- The same for the precondition, before every goal has a copy of it. -/
macro "py_given" " [" functions:ident,* "]" : tactic => `(tactic|
  try ((with_reducible show _ → Sat _ _ _); intro given; py_rewrite [$functions,*] at given; all_goals revert given))

/-- Close the goals that are a hypothesis, or follow by arithmetic with no cases. -/
macro "py_easy" : tactic => `(tactic| all_goals try first | with_reducible assumption | omega -splitDisjunctions | fail)

end Py
