/-! What people and language models really write. All of it must pass the sanitizer. -/
set_option maxRecDepth 2000
set_option linter.unusedVariables false
open Py
universe u

namespace Helpers
variable {α : Type u}

/-- A sum. -/
@[simp] def total : List Int → Int
  | [] => 0
  | x :: xs => x + total xs

@[grind =] theorem total_append (xs ys : List Int) : total (xs ++ ys) = total xs + total ys := by
  induction xs with
  | nil => simp
  | cons x xs ih => simp only [List.cons_append, total, ih]; ac_rfl

theorem total_one (x : Int) : total [x] = x := by simp_all
grind_pattern total_one => total [x]
attribute [local simp] total_one
attribute [grind] total

def halve (n : Nat) : Nat := if _h : n = 0 then 0 else halve (n / 2) + 1
termination_by n
decreasing_by all_goals (simp_wf; omega)

def down (n : Int) : Option Int := if n = 0 then some 0 else down (n - 1)
partial_fixpoint

@[reducible] private def count (xs : List α) : Nat := go xs 0
where go : List α → Nat → Nat
  | [], n => n
  | _ :: rest, n => go rest (n + 1)

def loop (xs : List Int) : Int := Id.run do
  let mut sum := 0
  for x in xs, i in [0:3] do
    if x < 0 then continue
    if let some y := xs[i]? then sum := sum + y else break
  return sum

mutual
def even : Nat → Bool | 0 => true | n + 1 => odd n
def odd : Nat → Bool | 0 => false | n + 1 => even n
end
end Helpers

section
open Helpers
theorem List.mine (xs : List Int) : xs <+: xs := List.prefix_refl xs
example (n : Nat) : 0 ≤ halve n := by fun_induction halve n <;> omega
example (a b : Nat) : a + b + 0 = b + a := by
  conv => lhs; rw [Nat.add_zero, Nat.add_comm]
example (a b : Nat) : (fun x => x + a) b = a + b := by
  conv in _ + a => rw [Nat.add_comm]
example (a b : Nat) (h : a < b) : a < b + 1 :=
  calc a < b := h
    _ < b + 1 := by simp +arith
example : (fun n : Nat => n + 0) = id := by ext n; rfl
example (a b : Nat) (h : (a : Int) = b) : a = b := by exact_mod_cast h
example (a b : Nat) (h : a ≤ b) : min a b = a := by simp (disch := omega) only [Nat.min_eq_left]
example : 3 < 5 := by simp (config := { decide := true }) (maxSteps := 1000) -zeta only
example (a b : Nat) (h : a = b) : a + a = b + a := by rw (occs := .pos [1]) [h]
example : ∀ n < 5, n * n < 25 := by decide +kernel
example (p q : Prop) (h : p ∧ q ∨ q) : ∃ n : Nat, q ∧ n = 0 := by
  rcases h with ⟨-, hq⟩ | hq
  · exact ⟨0, hq, rfl⟩
  next => refine ⟨0, ?_, ?_⟩ <;> first | assumption | trivial
example (n : Int) (h : ¬ n < 0) : (if n < 0 then -n else n) = ↑n.toNat := by
  split <;> rename_i hn
  case isTrue => contradiction
  have : 0 ≤ n := by omega
  obtain ⟨k, rfl⟩ := Int.eq_ofNat_of_zero_le this
  show (k : Int) = _
  simp
example (p : Prop) : p ∨ ¬p := by classical by_cases h : p <;> simp [*]
example (xs : List Int) (h : ∀ x ∈ xs, x > 0) (h0 : 0 < xs.length) : xs[0] > 0 := by
  simpa using h _ (List.getElem_mem h0)
example (a b : Int) (h : a = b) : total [a] = b := by grind (ematch := 2) only [= total_one, total]
example (a b : Int) (h : some a = some b) : b = a := by injection h with e; subst e; rfl
end

set_option maxHeartbeats 100000 in
open Classical in
theorem correct : Statement := by
  unfold Statement
  intro n _
  dsimp only [model, Sat, Post] at *
  lia
