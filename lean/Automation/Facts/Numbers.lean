import Automation.Facts.Form

/-! Quotients, remainders, powers and common divisors. -/

namespace Py.Fact

variable (a b c d k m n : Int) (flag : Bool)

fact ofBool on Py.ofBool flag, Cost 0 : Py.ofBool flag = if flag then 1 else 0 := rfl
fact abs on Py.abs a, Cost 0 : Py.abs a = if a < 0 then -a else a := rfl
fact divide on div a b | mod a b : div a b * b + mod a b = a ∧ (0 < b → 0 ≤ mod a b ∧ mod a b < b) ∧
    (b < 0 → b < mod a b ∧ mod a b ≤ 0) := ⟨(div_spec a b).1, (div_spec a b).2, mod_of_neg⟩
fact quotient on a / b : 0 < b → a / b = div a b := fun h => (div_of_pos h).symm
fact remainder on a % b : 0 < b → a % b = mod a b := fun h => (mod_of_pos h).symm
fact divide_small on div a b | mod a b : 0 < b → (0 ≤ a ↔ 0 ≤ div a b) ∧ (a < b ↔ div a b < 1) ∧ (0 ≤ a → a < b → mod a b = a) ∧
    (0 ≤ a → div a b ≤ a) ∧ (0 < a → 1 < b → div a b < a) := fun h =>
  ⟨(div_small h).1, (div_small h).2.1, (div_small h).2.2, by rw [div_of_pos h]; exact Int.ediv_le_self _, div_shrinks⟩
fact divide_next on mod a b, mod c b | div a b, div c b : 0 < b → c = a + 1 →
    mod c b = (if mod a b + 1 = b then 0 else mod a b + 1) ∧ div c b = if mod a b + 1 = b then div a b + 1 else div a b := mod_next
fact divide_step on mod a b, mod c b | div a b, div c b : ¬b = 0 → c = a + b → div c b = div a b + 1 ∧ mod c b = mod a b := div_step
fact mod_multiple on mod c b, a * b | mod c b, b * a : c = a * b → mod c b = 0 := by rintro rfl; simp
fact mod_self on mod a b : a = b → mod a b = 0 := by rintro rfl; simp
fact mod_times on mod (mod a m * b) m | mod (b * mod a m) m : mod (mod a m * b) m = mod (a * b) m := mod_mul_mod
fact mod_plus on Given (mod c m), Given (mod a m), Given (mod d m) : c - mod a m = d - a → mod c m = mod d m := by
  intro h; rw [show c = mod a m + (d - a) by omega, mod_add_mod]; congr 1; omega
fact mod_scaled on Given (mod c m), Given (mod d m), mod a m * b | Given (mod c m), Given (mod d m), b * mod a m :
    c - mod a m * b = d - a * b → mod c m = mod d m := by
  intro h; rw [show c = mod a m * b + (d - a * b) by omega, mod_mul_add_mod]; congr 1; omega
fact mod_factors on mod (a * b) m, mod (c * d) m : mod a m = mod c m → mod b m = mod d m → mod (a * b) m = mod (c * d) m := by
  intro h k; rw [← mod_mul_mod, h, mod_mul_mod, ← mul_mod_mod, k, mul_mod_mod]
fact mod_swapped on mod (a * b) m, mod (d * c) m : mod a m = mod c m → mod b m = mod d m → mod (a * b) m = mod (d * c) m :=
  Int.mul_comm c d ▸ mod_factors a b c d m
fact mod_wraps on mod a b : 0 < b → (-b ≤ a → a < 0 → mod a b = a + b) ∧ (b ≤ a → a < 2 * b → mod a b = a - b) := fun _ =>
  ⟨fun _ _ => (divmod_unique (q := -1) (by omega) (by omega) (by omega)).1, fun _ _ => (divmod_unique (q := 1) (by omega) (by omega) (by omega)).1⟩
fact mod_minus on mod (c - a) m, Given (mod a m) : mod (c - a) m = mod (c - mod a m) m := by
  rw [show c - a = c - mod a m + -(div a m) * m by have := (div_spec a m).1; rw [Int.neg_mul]; omega]; simp only [mod, Int.add_mul_fmod_self_right]
fact mod_twice on mod (mod a m) m : mod (mod a m) m = mod a m := mod_mod

private theorem pow_mod (a n m : Int) : mod (pow (mod a m) n) m = mod (pow a n) m := by
  simp only [pow_eq]
  induction n.toNat with
  | zero => simp
  | succ k ih => rw [Int.pow_succ, mul_mod_mod, ← mod_mul_mod, ih, mod_mul_mod, Int.pow_succ]

fact mod_power on mod (pow (mod a m) n) m : mod (pow (mod a m) n) m = mod (pow a n) m := pow_mod a n m
fact mod_times_power on mod (c * pow (mod a m) n) m | mod (pow (mod a m) n * c) m :
    mod (c * pow (mod a m) n) m = mod (c * pow a n) m := by rw [← mul_mod_mod, pow_mod, mul_mod_mod]

fact pow_small on pow b n : (n ≤ 0 → pow b n = 1) ∧ (n = 1 → pow b n = b) ∧ (0 < b → 0 < pow b n) :=
  ⟨pow_of_nonpos, by rintro rfl; simp, pow_pos⟩
fact pow_two on Given (pow b 2) : pow b 2 = b * b := Py.pow_two
fact pow_three on Given (pow b 3) : pow b 3 = b * b * b := Py.pow_three
fact pow_step on pow b n, pow b m : 0 ≤ n → m = n + 1 → pow b m = pow b n * b := Py.pow_step
fact pow_double on pow b n, pow b m, Cost 2 : 0 ≤ n → (m = 2 * n → pow b m = pow b n * pow b n) ∧
    (m = 2 * n + 1 → pow b m = pow b n * pow b n * b) := by
  intro h
  have double : pow b (2 * n) = pow b n * pow b n := by simp only [pow_eq, ← Int.pow_add]; congr 1; omega
  exact ⟨by rintro rfl; exact double, by rintro rfl; rw [pow_succ (by omega), double]⟩
fact pow_squared on pow (b * b) n, pow b m : 0 ≤ n → (m = 2 * n → pow b m = pow (b * b) n) ∧ (m = 2 * n + 1 → pow b m = pow (b * b) n * b) :=
  fun _ => ⟨by rintro rfl; simp, by rintro rfl; rw [pow_succ (by omega)]; simp⟩
fact squaring on Given (mod (c * pow b n) m), Given (mod (d * pow a k) m) : 0 ≤ n → k = n / 2 → mod a m = mod (b * b) m →
    (n % 2 = 0 ∧ mod d m = mod c m) ∨ (n % 2 = 1 ∧ mod d m = mod (c * b) m) → mod (d * pow a k) m = mod (c * pow b n) m := by
  rintro low rfl square factor
  rw [← mod_times_power a d m, square, mod_times_power (b * b) d m, ← mod_mul_mod]
  have both := pow_squared b n (n / 2) (by omega)
  rcases factor with ⟨even, same⟩ | ⟨odd, same⟩ <;> rw [same, mod_mul_mod]
  · rw [both.1 (by omega)]
  · rw [both.2 (by omega)]; congr 1; grind
fact divided_again on div a (pow b n), div a (pow b m) | div a (pow b n), pow b m : 0 < b → 0 ≤ n → m = n + 1 →
    div a (pow b m) = div (div a (pow b n)) b := fun base low next => by
  rw [Py.pow_step low next, div_of_pos base, div_of_pos (pow_pos base), div_of_pos (Int.mul_pos (pow_pos base) base),
    Int.ediv_ediv_of_nonneg (Int.le_of_lt (pow_pos base))]
fact divide_below on Given (div a b), Given c, Cost 2 : 0 < b → (div a b < c ↔ a < b * c) := fun h => by
  rw [div_of_pos h, Int.ediv_lt_iff_lt_mul h, Int.mul_comm]
fact share on div (a * c) b, Cost 1 : 0 < b → (0 ≤ a → 0 ≤ c → 0 ≤ div (a * c) b) ∧ (0 ≤ a → c ≤ b → div (a * c) b ≤ a) ∧
    (0 ≤ c → a ≤ b → div (a * c) b ≤ c) := fun h => by
  rw [div_of_pos h]
  exact ⟨fun x y => Int.ediv_nonneg (Int.mul_nonneg x y) (Int.le_of_lt h), fun x y => Int.ediv_le_of_le_mul h (Int.mul_le_mul_of_nonneg_left y x),
    fun x y => Int.ediv_le_of_le_mul h (Int.mul_comm a c ▸ Int.mul_le_mul_of_nonneg_left y x)⟩
fact divide_literal on div a b | mod a b : (b = 1 → div a b = a) ∧ (b = 2 → div a b = a / 2 ∧ mod a b = a % 2) ∧
    (b = 10 → div a b = a / 10 ∧ mod a b = a % 10) := by
  refine ⟨?_, ?_, ?_⟩ <;> rintro rfl <;> simp [div_of_pos, mod_of_pos]
fact pow_grows on pow b n, pow b m : 1 ≤ b → 0 ≤ n → n < m → pow b n * b ≤ pow b m := by
  intro base low order
  obtain ⟨k, rfl⟩ : ∃ k : Nat, m = n + 1 + k := ⟨(m - n - 1).toNat, by omega⟩
  induction k with
  | zero => simp [pow_succ low]
  | succ k ih =>
    have := ih (by omega); have := @pow_pos b (n + 1 + k) (by omega); have := times_sign b (pow b (n + 1 + k))
    rw [show n + 1 + (k + 1 : Nat) = n + 1 + k + 1 by omega, pow_succ (by omega), Int.mul_comm (pow b (n + 1 + k))]; omega
fact pow_exceeds on pow b n, Given (pow b n) : 2 ≤ b → n < pow b n := by
  intro base
  suffices ∀ k : Nat, k < pow b k by
    by_cases n ≤ 0
    · rw [pow_of_nonpos ‹_›]; omega
    · have := this n.toNat; rwa [show (n.toNat : Int) = n by omega] at this
  intro k
  induction k with
  | zero => simp
  | succ k ih =>
    have := times_sign (b - 1) (pow b k)
    rw [Int.natCast_succ, pow_succ (by omega), Int.mul_comm]; rw [Int.sub_mul] at this; omega

private theorem powMod_eq (b m : Int) (k : Nat) : powMod b k m = mod (pow b k) m := by
  fun_induction powMod b k m with
  | case1 => simp
  | case2 b k _ ih =>
    rw [ih, mod_mul_mod, ← mod_mul_mod, pow_mod, mod_mul_mod, pow_square]; congr 1
    split
    · rw [← pow_succ (by omega)]; congr 1; omega
    · rw [Int.mul_one]; congr 1; omega

fact powMod on Py.powMod b n.toNat m : Py.powMod b n.toNat m = mod (pow b n) m := by
  rw [powMod_eq]; simp only [pow_eq, Int.toNat_natCast]

fact isqrt on Py.isqrt n : 0 ≤ n → 0 ≤ Py.isqrt n ∧ Py.isqrt n * Py.isqrt n ≤ n ∧ n < (Py.isqrt n + 1) * (Py.isqrt n + 1) := isqrt_spec

fact gcd_small on gcd a b : gcd a b = gcd b a ∧ 0 ≤ gcd a b ∧ (b = 0 ∨ b = a → gcd a b = Py.abs a) ∧ (gcd a b = 0 → a = 0 ∧ b = 0) :=
  ⟨gcd_comm a b, by simp [gcd], by rintro (rfl | rfl) <;> simp, by simp [gcd]⟩
fact gcd_mod on gcd b (mod a b) : gcd b (mod a b) = gcd a b := Py.gcd_mod
fact gcd_less on gcd b c, div a b : c = a - div a b * b → gcd b c = gcd a b := fun h => by
  rw [← gcd_mod a b]; congr 1; have := (div_spec a b).1; omega
fact gcd_moved on gcd a b, gcd c b : c = a - b ∨ c = -a → gcd c b = gcd a b := by
  rintro (rfl | rfl)
  · simp
  · simp [gcd]
fact gcd_abs on gcd (Py.abs a) b : gcd (Py.abs a) b = gcd a b := by unfold Py.abs; split <;> simp [gcd]
fact gcd_divides on Given (gcd a b), Cost 2 : mod a (gcd a b) = 0 ∧ mod b (gcd a b) = 0 ∧ (0 < a → gcd a b ≤ a) :=
  ⟨Int.fmod_eq_zero_of_dvd (Int.gcd_dvd_left ..), Int.fmod_eq_zero_of_dvd (Int.gcd_dvd_right ..),
    fun h => Int.le_of_dvd h (Int.gcd_dvd_left ..)⟩
fact gcd_greatest on gcd a b, mod a d : mod a d = 0 → mod b d = 0 → mod (gcd a b) d = 0 ∧ (0 < gcd a b → d ≤ gcd a b) := by
  intro left right
  have := Int.dvd_coe_gcd (Int.dvd_of_fmod_eq_zero left) (Int.dvd_of_fmod_eq_zero right)
  exact ⟨Int.fmod_eq_zero_of_dvd this, (Int.le_of_dvd · this)⟩
fact lcm on Py.lcm a b : Py.lcm a b = div (Py.abs (a * b)) (gcd a b) ∧ Py.lcm a b * gcd a b = Py.abs (a * b) ∧ 0 ≤ Py.lcm a b := by
  have whole : Py.lcm a b * gcd a b = Py.abs (a * b) := by
    simp only [Py.lcm, gcd, ← Int.natCast_mul, Int.lcm_mul_gcd, ← Int.natAbs_mul, Py.abs]; omega
  refine ⟨?_, whole, by simp [Py.lcm]⟩
  by_cases zero : gcd a b = 0
  · simp_all [gcd, Py.lcm, Py.abs]
  · rw [← whole, div, Int.mul_fdiv_cancel _ zero]

end Py.Fact
