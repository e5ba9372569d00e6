import Automation.Facts.Form

/-! Operations on bits, by their lowest bit and the rest. -/

namespace Py.Fact

variable (a b c n k : Int)

private theorem halves (a : Int) : ∃ m : Nat, (a = m ∧ a / 2 = (m / 2 : Nat) ∧ a % 2 = (m % 2 : Nat)) ∨
    (a = .negSucc m ∧ a / 2 = .negSucc (m / 2) ∧ a % 2 = 1 - (m % 2 : Nat)) := by
  cases a with
  | ofNat m => exact ⟨m, .inl (by simp)⟩
  | negSucc m => exact ⟨m, .inr ⟨rfl, by omega, by omega⟩⟩

private theorem nat_halves (m n : Nat) :
    (m &&& n) = 2 * (m / 2 &&& n / 2) + (if m % 2 = 1 ∧ n % 2 = 1 then 1 else 0) ∧
    (m ^^^ n) = 2 * (m / 2 ^^^ n / 2) + (m + n) % 2 ∧ (m ||| n) = 2 * (m / 2 ||| n / 2) + (if m % 2 = 1 ∨ n % 2 = 1 then 1 else 0) := by
  have := @Nat.and_div_two m n; have := @Nat.xor_div_two m n; have := @Nat.or_div_two m n
  have := @Nat.and_mod_two_eq_one m n; have := @Nat.xor_mod_two_eq_one m n; have := @Nat.or_mod_two_eq_one m n
  grind

private theorem and_halves : bitAnd a b = 2 * bitAnd (a / 2) (b / 2) + if a % 2 = 1 ∧ b % 2 = 1 then 1 else 0 := by
  obtain ⟨m, ⟨rfl, h, i⟩ | ⟨rfl, h, i⟩⟩ := halves a <;> obtain ⟨n, ⟨rfl, j, k⟩ | ⟨rfl, j, k⟩⟩ := halves b
  all_goals rw [h, i, j, k]
  all_goals have := nat_halves m n; have := nat_halves n m
  · show ((m &&& n : Nat) : Int) = 2 * (m / 2 &&& n / 2 : Nat) + _; grind only
  · show ((m ^^^ (m &&& n) : Nat) : Int) = 2 * (m / 2 ^^^ (m / 2 &&& n / 2) : Nat) + _
    have := (nat_halves m (m &&& n)).2.1; rw [Nat.and_div_two] at this; grind only
  · show ((n ^^^ (n &&& m) : Nat) : Int) = 2 * (n / 2 ^^^ (n / 2 &&& m / 2) : Nat) + _
    have := (nat_halves n (n &&& m)).2.1; rw [Nat.and_div_two] at this; grind only
  · show Int.negSucc (m ||| n) = 2 * Int.negSucc (m / 2 ||| n / 2) + _; simp only [Int.negSucc_eq]; grind only

private theorem xor_halves : bitXor a b = 2 * bitXor (a / 2) (b / 2) + (a + b) % 2 := by
  rw [Int.add_emod]
  obtain ⟨m, ⟨rfl, h, i⟩ | ⟨rfl, h, i⟩⟩ := halves a <;> obtain ⟨n, ⟨rfl, j, k⟩ | ⟨rfl, j, k⟩⟩ := halves b
  all_goals rw [h, i, j, k]
  all_goals have := (nat_halves m n).2.1
  · show ((m ^^^ n : Nat) : Int) = 2 * (m / 2 ^^^ n / 2 : Nat) + _; omega
  · show Int.negSucc (m ^^^ n) = 2 * Int.negSucc (m / 2 ^^^ n / 2) + _; omega
  · show Int.negSucc (m ^^^ n) = 2 * Int.negSucc (m / 2 ^^^ n / 2) + _; omega
  · show ((m ^^^ n : Nat) : Int) = 2 * (m / 2 ^^^ n / 2 : Nat) + _; omega

private theorem and_comm : bitAnd a b = bitAnd b a := by cases a <;> cases b <;> simp [bitAnd, Nat.and_comm, Nat.or_comm]
private theorem and_zero : bitAnd a 0 = 0 := by cases a <;> simp [bitAnd]
private theorem and_all : bitAnd a (-1) = a := by cases a <;> (rw [show (-1 : Int) = .negSucc 0 from rfl]; simp [bitAnd])
private theorem and_self : bitAnd a a = a := by cases a <;> simp [bitAnd]

/-- Halving again and again ends at 0 or at -1. -/
private theorem by_halving {motive : Int → Prop} (ends : ∀ a, a = 0 ∨ a = -1 → motive a)
    (step : ∀ a, ¬(a = 0 ∨ a = -1) → motive (a / 2) → motive a) (a : Int) : motive a :=
  if h : a = 0 ∨ a = -1 then ends a h else step a h (by_halving ends step (a / 2))
termination_by a.natAbs
decreasing_by omega

private theorem and_bounds : 0 ≤ a → 0 ≤ bitAnd a b ∧ bitAnd a b ≤ a := by
  induction a using by_halving generalizing b with
  | ends a h => intro; rw [show a = 0 by omega, and_comm, and_zero]; omega
  | step a _ ih => intro; have := ih (b / 2) (by omega); have := and_halves a b; grind only

private theorem sums : bitXor a b + 2 * bitAnd a b = a + b := by
  induction a using by_halving generalizing b with
  | ends a h =>
    obtain rfl | rfl := h
    · simp [and_comm 0, and_zero]
    · rw [and_comm, and_all]; cases b <;> (rw [show (-1 : Int) = .negSucc 0 from rfl]; simp [bitXor]; omega)
  | step a _ ih => have := ih (b / 2); have := and_halves a b; have := xor_halves a b; grind only

private theorem or_sum : bitOr a b = a + b - bitAnd a b := by
  have same : bitXor (-1 - a) (-1 - b) = bitXor a b := by
    have flip (m : Nat) : -1 - Int.ofNat m = .negSucc m ∧ -1 - Int.negSucc m = .ofNat m := by simp; omega
    cases a <;> cases b <;> simp only [flip, bitXor]
  have := sums a b; have := sums (-1 - a) (-1 - b); rw [bitOr]; omega

fact and_plain on bitAnd a b : bitAnd a b = bitAnd b a ∧ (b = 0 → bitAnd a b = 0) ∧ (b = -1 ∨ b = a → bitAnd a b = a) ∧
    (b = 1 → bitAnd a b = a % 2) ∧ (0 ≤ a → 0 ≤ bitAnd a b ∧ bitAnd a b ≤ a) :=
  ⟨and_comm a b, by rintro rfl; exact and_zero a, by rintro (rfl | rfl) <;> simp only [and_all, and_self],
    by rintro rfl; rw [and_halves]; simp [and_zero]; omega, and_bounds a b⟩
fact and_step on Given (bitAnd a b), Cost 2 :
    bitAnd a b = 2 * bitAnd (a / 2) (b / 2) + if a % 2 = 1 ∧ b % 2 = 1 then 1 else 0 := and_halves a b
fact or_plain on bitOr a b, Cost 0 : bitOr a b = a + b - bitAnd a b := or_sum a b
fact xor_plain on bitXor a b : bitXor a b = bitXor b a ∧ (b = 0 → bitXor a b = a) ∧ (bitXor a b = 0 ↔ a = b) ∧
    (0 ≤ a → 0 ≤ b → 0 ≤ bitXor a b) :=
  ⟨bitXor_comm a b, by simp +contextual, by simp, fun h k => (bitXor_bounds a b h k).1⟩
fact xor_bits on bitXor a b : 0 ≤ a → a ≤ 1 → 0 ≤ b → b ≤ 1 → bitXor a b = (a + b) % 2 := by
  intros; obtain rfl | rfl : a = 0 ∨ a = 1 := by omega
  all_goals obtain rfl | rfl : b = 0 ∨ b = 1 := by omega
  all_goals rfl
fact xor_sum on Given (bitXor a b), Cost 2, Reshapes : bitXor a b + 2 * bitAnd a b = a + b := sums a b
fact xor_step on Given (bitXor a b), Cost 2, Reshapes : bitXor a b / 2 = bitXor (a / 2) (b / 2) ∧ bitXor a b % 2 = (a + b) % 2 := by
  have := xor_halves a b; omega
fact xor_cancel on bitXor (bitXor a b) c : c = b → bitXor (bitXor a b) c = a := by simp +contextual
fact xor_assoc on bitXor (bitXor a b) c, Cost 3, Reshapes : bitXor (bitXor a b) c = bitXor a (bitXor b c) := by
  cases a <;> cases b <;> cases c <;> simp [bitXor, Nat.xor_assoc]

private theorem div_twice (h : 0 ≤ k) : div a (pow 2 (k + 1)) = div (a / 2) (pow 2 k) ∧ div a (pow 2 (k + 1)) = div a (pow 2 k) / 2 := by
  have big := @pow_pos 2 k (by omega)
  rw [pow_succ h, div_of_pos (by omega), div_of_pos big, div_of_pos big, Int.ediv_ediv_of_nonneg (by omega),
    Int.ediv_ediv_of_nonneg (by omega), Int.mul_comm]
  exact ⟨rfl, rfl⟩

private theorem by_position {motive : Int → Prop} (zero : motive 0) (step : ∀ k, 0 ≤ k → motive k → motive (k + 1))
    (k : Int) (h : 0 ≤ k) : motive k := by
  obtain ⟨n, rfl⟩ := Int.eq_ofNat_of_zero_le h
  induction n with
  | zero => exact zero
  | succ n ih => exact step n (by omega) (ih (by omega))

private theorem and_bit (h : 0 ≤ k) : ∀ a, bitAnd a (pow 2 k) = if div a (pow 2 k) % 2 = 1 then pow 2 k else 0 := by
  refine by_position (motive := fun k => ∀ a, bitAnd a (pow 2 k) = if div a (pow 2 k) % 2 = 1 then pow 2 k else 0) ?_ ?_ k h
  · intro a; rw [and_halves]; simp [and_zero]
  · intro k h ih a
    rw [(div_twice a k h).1, and_halves, pow_succ h, Int.mul_ediv_cancel _ (by omega), ih]; grind only

private theorem and_not : bitAnd a (-1 - b) = a - bitAnd a b := by
  induction b using by_halving generalizing a with
  | ends b h => obtain rfl | rfl := h <;> simp [and_zero, and_all]
  | step b _ ih =>
    have := ih (a / 2); have := and_halves a b; have step := and_halves a (-1 - b)
    rw [show (-1 - b) / 2 = -1 - b / 2 by omega] at step; grind only

fact and_power on bitAnd a b, pow 2 k : 0 ≤ k → (b = pow 2 k → bitAnd a b = if div a (pow 2 k) % 2 = 1 then pow 2 k else 0) ∧
    (b = -1 - pow 2 k → bitAnd a b = if div a (pow 2 k) % 2 = 1 then a - pow 2 k else a) := fun h =>
  ⟨by rintro rfl; exact and_bit k h a, by rintro rfl; rw [and_not, and_bit k h]; split <;> omega⟩
fact and_mask on bitAnd a b, pow 2 k : 0 ≤ k → b = pow 2 k - 1 → bitAnd a b = mod a (pow 2 k) := by
  rintro h rfl
  refine by_position (motive := fun k => ∀ a, bitAnd a (pow 2 k - 1) = mod a (pow 2 k)) (by simp [and_zero]) ?_ k h a
  intro k h ih a
  have := div_spec (a / 2) (pow 2 k); have whole := (div_spec a (pow 2 (k + 1))).1
  rw [(div_twice a k h).1] at whole
  rw [and_halves, show (pow 2 (k + 1) - 1) / 2 = pow 2 k - 1 by rw [pow_succ h]; omega, ih]
  rw [pow_succ h, ← Int.mul_assoc] at *; grind only
fact shift_left on shiftLeft a n, Cost 0 : shiftLeft a n = a * pow 2 n := shiftLeft_eq
fact halve_power on div a (pow 2 n), pow 2 k : 0 ≤ k → n = k + 1 →
    div a (pow 2 n) = div (a / 2) (pow 2 k) ∧ div a (pow 2 n) = div a (pow 2 k) / 2 := by rintro h rfl; exact div_twice a k h

private theorem length_bounds (h : 0 ≤ a) : 0 ≤ bitLength a ∧ a < pow 2 (bitLength a) ∧ (0 < a → pow 2 (bitLength a) ≤ 2 * a) := by
  induction a using by_halving with
  | ends a _ => simp [show a = 0 by omega, bitLength]
  | step a _ ih =>
    have ih := ih (by omega)
    rw [bitLength_step h, if_neg (by omega), pow_succ ih.1]
    by_cases one : a = 1
    · simp [one, bitLength]
    · omega

fact shift_right on shiftRight a n, Cost 0 : 0 ≤ n → shiftRight a n = div a (pow 2 n) := by
  intro h
  have big := @pow_pos 2 n (by omega)
  unfold shiftRight; split
  · have small : (a.natAbs : Int) < pow 2 n := by
      have := length_bounds a.natAbs (by omega)
      rw [show bitLength a.natAbs = bitLength a by simp [bitLength]] at this
      have : pow 2 (bitLength a) ≤ pow 2 n := by
        simp only [pow_eq]; exact_mod_cast Nat.pow_le_pow_right (n := 2) (by omega) (by omega)
      omega
    split <;> exact (div_unique (by omega) (by omega)).symm
  · rw [div_of_pos big, Int.shiftRight_eq_div_pow, pow_eq]; simp
fact bit_length on bitLength a : 0 ≤ a → 0 ≤ bitLength a ∧ (a = 0 ↔ bitLength a = 0) := fun h =>
  ⟨(length_bounds a h).1, by simp [bitLength]; omega⟩
fact bit_length_power on Given (bitLength a), Cost 2 : 0 ≤ a → a < pow 2 (bitLength a) ∧ (0 < a → pow 2 (bitLength a) ≤ 2 * a) :=
  fun h => (length_bounds a h).2
fact bit_length_step on Given (bitLength a) : 0 < a → bitLength a = bitLength (a / 2) + 1 := fun h => by
  rw [bitLength_step (by omega), if_neg (by omega)]
fact bit_length_sign on Given (bitLength a), Cost 2 : bitLength (Py.abs a) = bitLength a := by
  unfold Py.abs; split <;> simp [bitLength]

private theorem count_zero (h : 0 ≤ a) : 0 ≤ bitCount a ∧ (bitCount a = 0 ↔ a = 0) ∧ bitCount a ≤ a := by
  induction a using by_halving with
  | ends a _ => rw [bitCount_step h]; omega
  | step a _ ih => have := ih (by omega); rw [bitCount_step h]; omega

private theorem count_step (h : 0 ≤ a) : bitCount a = bitCount (a / 2) + a % 2 := by
  have := bitCount_step h; grind only

fact bit_count on bitCount a : 0 ≤ a → 0 ≤ bitCount a ∧ (bitCount a = 0 ↔ a = 0) ∧ bitCount a ≤ a := count_zero a
fact bit_count_step on Given (bitCount a) : 0 ≤ a → bitCount a = bitCount (a / 2) + a % 2 := count_step a
fact bit_count_sign on Given (bitCount a), Cost 2 : bitCount (Py.abs a) = bitCount a := by unfold Py.abs; split <;> simp [bitCount]
fact lowest_bit on bitAnd a b : 0 < a → b = a - 1 → bitCount (bitAnd a b) = bitCount a - 1 := by
  rintro h rfl
  induction a using by_halving with
  | ends a _ => omega
  | step a _ ih =>
    have := count_step a (by omega); have := count_step _ (and_bounds a (a - 1) (by omega)).1; have step := and_halves a (a - 1)
    by_cases a % 2 = 1
    · rw [show (a - 1) / 2 = a / 2 by omega, and_self] at step
      rw [show bitAnd a (a - 1) / 2 = a / 2 by omega] at this; omega
    · rw [show (a - 1) / 2 = a / 2 - 1 by omega] at step
      rw [show bitAnd a (a - 1) / 2 = bitAnd (a / 2) (a / 2 - 1) by omega] at this
      have := ih (by omega); omega
fact one_bit on bitCount a, pow 2 k : 0 ≤ k → a = pow 2 k → bitCount a = 1 := by
  rintro h rfl
  refine by_position (motive := fun k => bitCount (pow 2 k) = 1) ?_ (fun k h ih => ?_) k h
  · have := count_zero 1 (by omega); simp; omega
  · have := @pow_pos 2 k (by omega)
    rw [pow_succ h, count_step _ (by omega), Int.mul_ediv_cancel _ (by omega), ih]; omega
fact only_bit on Given (bitCount a), Cost 2, Reshapes : 0 ≤ a → bitCount a = 1 → a = pow 2 (bitLength a - 1) := by
  induction a using by_halving with
  | ends a _ => intro h; have := count_zero a h; omega
  | step a _ ih =>
    intro h one
    have := count_step a h; have := count_zero (a / 2) (by omega)
    by_cases last : a = 1
    · rw [last]; decide
    have ih := ih (by omega) (by omega); have := (bit_length (a / 2) (by omega))
    rw [bitLength_step h, if_neg (by omega), show bitLength (a / 2) + 1 - 1 = bitLength (a / 2) - 1 + 1 by omega, pow_succ (by omega)]
    omega

fact xor_halved on bitXor a b, bitXor c n : c = a / 2 → n = b / 2 → bitXor a b / 2 = bitXor c n ∧ bitXor a b % 2 = (a + b) % 2 := by
  rintro rfl rfl; exact xor_step a b

end Py.Fact
