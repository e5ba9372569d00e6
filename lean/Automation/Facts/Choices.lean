import Automation.Facts.Form

/-! Factorials and binomial coefficients. -/

namespace Py.Fact

variable (a b m n : Int)

fact factorial_small on factorial n : n ≤ 1 → factorial n = 1 := factorial_of_le_one
fact factorial_step on factorial n, factorial m : 0 ≤ n → m = n + 1 → factorial m = factorial n * m := Py.factorial_step
fact factorial_sign on factorial n : 0 < factorial n := by
  unfold factorial
  induction n.toNat with
  | zero => simp
  | succ k ih => rw [Nat.fold_succ]; exact Int.mul_pos ih (by omega)

private def choose : Nat → Nat → Int
  | _, 0 => 1
  | 0, _ + 1 => 0
  | n + 1, k + 1 => choose n k + choose n (k + 1)

private theorem choose_past {n k : Nat} (h : n < k) : choose n k = 0 := by fun_induction choose n k <;> grind

private theorem choose_whole (i j : Nat) : choose (i + j) j * factorial j * factorial i = factorial (i + j : Nat) := by
  have step (k : Nat) : factorial (k + 1 : Nat) = factorial k * (k + 1) := factorial_succ (Int.natCast_nonneg k)
  induction j generalizing i with
  | zero => simp [choose]
  | succ j outer =>
    induction i with
    | zero =>
      have := outer 0; simp only [Nat.zero_add] at *
      rw [choose, choose_past (Nat.lt_succ_self j), step]; grind only
    | succ i inner =>
      have := outer (i + 1); have := step (i + 1 + j); have := step i; have := step j
      rw [show i + (j + 1) = i + 1 + j by omega] at inner
      rw [← Nat.add_assoc, choose]; simp only [Int.natCast_add] at *; grind only

private theorem perm_whole (i j : Nat) : perm (i + j : Nat) j * factorial i = factorial (i + j : Nat) := by
  rw [perm, if_neg (by omega), Int.toNat_natCast]
  induction j generalizing i with
  | zero => simp
  | succ j ih =>
    rw [Nat.fold_succ, show i + (j + 1) = i + 1 + j by omega, ← ih (i + 1), Int.natCast_succ, factorial_succ (by omega)]; grind only

private theorem comb_eq (n k : Nat) : comb n k = choose n k := by
  unfold comb; split
  · rw [choose_past (by omega)]
  obtain ⟨i, rfl⟩ : ∃ i, n = i + k := ⟨n - k, by omega⟩
  have whole := choose_whole i k; have left := factorial_sign i; have right := factorial_sign k
  by_cases k ≤ i
  · rw [show min (k : Int) ((i + k : Nat) - k) = k by omega]
    rw [← perm_whole] at whole
    rw [← Int.eq_of_mul_eq_mul_right (Int.ne_of_gt left) whole, Int.mul_ediv_cancel _ (Int.ne_of_gt right)]
  · rw [show min (k : Int) ((i + k : Nat) - k) = i by omega]
    rw [Int.mul_right_comm, Nat.add_comm i k, ← perm_whole] at whole
    rw [Nat.add_comm i k, ← Int.eq_of_mul_eq_mul_right (Int.ne_of_gt right) whole, Int.mul_ediv_cancel _ (Int.ne_of_gt left)]

private theorem comb_whole (low : 0 ≤ a) (high : a ≤ n) : comb n a * factorial a * factorial (n - a) = factorial n := by
  obtain ⟨k, rfl⟩ := Int.eq_ofNat_of_zero_le low
  obtain ⟨i, rfl⟩ : ∃ i : Nat, n = (i + k : Nat) := ⟨(n - k).toNat, by omega⟩
  rw [comb_eq, show ((i + k : Nat) : Int) - k = i by omega, choose_whole]

fact comb_edges on comb n a : 0 ≤ n → (a = 0 ∨ a = n → comb n a = 1) ∧ (n < a → comb n a = 0) := fun h =>
  ⟨fun k => by rw [comb, if_neg (by omega), show min a (n - a) = 0 by omega]; simp [perm, Int.not_lt.2 h], fun k => if_pos k⟩
fact comb_mirror on comb n a, comb n b : 0 ≤ a → 0 ≤ b → a + b = n → comb n a = comb n b := by
  intros; unfold comb; rw [if_neg (by omega), if_neg (by omega), show min a (n - a) = min b (n - b) by omega]
fact comb_step on Given (comb n a), Cost 2 : 0 < n → 0 < a → comb n a = comb (n - 1) (a - 1) + comb (n - 1) a := by
  intro _ _
  obtain ⟨i, rfl⟩ : ∃ i : Nat, n = (i + 1 : Nat) := ⟨(n - 1).toNat, by omega⟩
  obtain ⟨k, rfl⟩ : ∃ k : Nat, a = (k + 1 : Nat) := ⟨(a - 1).toNat, by omega⟩
  rw [show ((i + 1 : Nat) : Int) - 1 = i by omega, show ((k + 1 : Nat) : Int) - 1 = k by omega, comb_eq, comb_eq, comb_eq, choose]
fact comb_factorials on Given (comb n a), factorial n : 0 ≤ a → a ≤ n → comb n a * factorial a * factorial (n - a) = factorial n ∧
    comb n a = div (factorial n) (factorial a * factorial (n - a)) := fun low high => by
  have whole := comb_whole a n low high; have := Int.mul_pos (factorial_sign a) (factorial_sign (n - a))
  exact ⟨whole, by rw [← whole, Int.mul_assoc, div, Int.mul_fdiv_cancel _ (by omega)]⟩
fact comb_next on comb n a, comb n b : 0 ≤ a → a < n → b = a + 1 → comb n b = div (comb n a * (n - a)) b := by
  rintro low high rfl
  have first := comb_whole a n low (by omega); have second := comb_whole (a + 1) n (by omega) (by omega)
  have := Int.mul_pos (factorial_sign a) (factorial_sign (n - (a + 1)))
  rw [Py.factorial_step (n := n - (a + 1)) (m := n - a) (by omega) (by omega)] at first; rw [factorial_succ low] at second
  rw [show comb n a * (n - a) = comb n (a + 1) * (a + 1) from
    Int.eq_of_mul_eq_mul_right (Int.ne_of_gt this) (by grind only), div, Int.mul_fdiv_cancel _ (by omega)]

end Py.Fact
