import Semantics.Numerals

/-! Arithmetic. `simp` removes what it can; `grind` learns how each operation changes when an argument moves by one. -/

namespace Py

variable {a b c m n q : Int}

attribute [simp, grind] ofBool abs

/-! Division -/

theorem div_spec (a b : Int) :
    div a b * b + mod a b = a ∧ (0 < b → 0 ≤ mod a b ∧ mod a b < b) :=
  ⟨Int.fdiv_mul_add_fmod a b, fun h => ⟨Int.fmod_nonneg_of_pos a h, Int.fmod_lt_of_pos a h⟩⟩
grind_pattern div_spec => div a b
grind_pattern div_spec => mod a b

theorem div_of_pos (h : 0 < b) : div a b = a / b := Int.fdiv_eq_ediv_of_nonneg a (by omega)
theorem mod_of_pos (h : 0 < b) : mod a b = a % b := Int.fmod_eq_emod_of_nonneg a (by omega)

theorem mod_of_neg (h : b < 0) : b < mod a b ∧ mod a b ≤ 0 := by
  have := Int.emod_nonneg a (show b ≠ 0 by omega)
  have := Int.emod_lt_of_neg a h
  rw [mod, Int.fmod_eq_emod]
  split <;> simp_all [Int.dvd_iff_emod_eq_zero] <;> omega
grind_pattern mod_of_neg => mod a b

theorem div_unique (low : q * b ≤ a) (high : a < q * b + b) : div a b = q := by
  have h : 0 < b := by omega
  have := (Int.le_ediv_iff_mul_le h).2 low
  have := (Int.ediv_lt_iff_lt_mul (b := q + 1) h).2 (by rwa [Int.add_mul, Int.one_mul])
  rw [div_of_pos h]; omega

theorem div_small (h : 0 < b) : (0 ≤ a ↔ 0 ≤ div a b) ∧ (a < b ↔ div a b < 1) ∧ (0 ≤ a → a < b → mod a b = a) := by
  rw [div_of_pos h, mod_of_pos h, Int.le_ediv_iff_mul_le h, Int.ediv_lt_iff_lt_mul h]
  exact ⟨by omega, by omega, Int.emod_eq_of_lt⟩
grind_pattern div_small => div a b
grind_pattern div_small => mod a b

theorem div_shrinks (h : 0 < a) (base : 1 < b) : div a b < a := by
  rw [div_of_pos (by omega), Int.ediv_lt_iff_lt_mul (by omega)]
  simpa using Int.mul_lt_mul_of_pos_left base h
grind_pattern div_shrinks => div a b

theorem div_step (h : b ≠ 0) (step : c = a + b) : div c b = div a b + 1 ∧ mod c b = mod a b := by
  subst step
  exact ⟨by simpa [div] using Int.add_mul_fdiv_right a 1 h, by simp [mod]⟩
grind_pattern div_step => div a b, div c b

theorem divmod_unique (whole : a = q * b + m) (low : 0 ≤ m) (high : m < b) : mod a b = m ∧ div a b = q := by
  have quotient : div a b = q := div_unique (by omega) (by omega)
  have := (div_spec a b).1
  rw [quotient] at this; omega

theorem mod_next (h : 0 < b) (step : c = a + 1) :
    mod c b = (if mod a b + 1 = b then 0 else mod a b + 1) ∧ div c b = if mod a b + 1 = b then div a b + 1 else div a b := by
  have := div_spec a b
  split <;> refine divmod_unique ?_ (by omega) (by omega) <;> (try rw [Int.add_mul]) <;> omega
grind_pattern mod_next => mod a b, mod c b where a =/= c
grind_pattern mod_next => div a b, div c b where a =/= c

theorem mod_negated (h : 0 < b) (negated : c = -a) :
    mod c b = (if mod a b = 0 then 0 else b - mod a b) ∧ div c b = if mod a b = 0 then -div a b else -div a b - 1 := by
  have := div_spec a b
  split <;> refine divmod_unique ?_ (by omega) (by omega) <;> simp only [Int.sub_mul, Int.neg_mul] <;> omega
grind_pattern mod_negated => mod a b, mod c b where a =/= c

theorem mod_rounded (h : 0 < b) (near : a + mod c b = c ∨ a + mod c b = c + b) : mod a b = 0 := by
  have := (div_spec c b).1
  rcases near with _ | _
  · exact (divmod_unique (q := div c b) (m := 0) (by omega) (by omega) h).1
  · exact (divmod_unique (q := div c b + 1) (m := 0) (by rw [Int.add_mul]; omega) (by omega) h).1
grind_pattern mod_rounded => mod a b, mod c b where a =/= c

theorem div_eq_iff (h : 0 < b) : div a b = q ↔ q * b ≤ a ∧ a < q * b + b :=
  ⟨fun e => by have := div_spec a b; rw [e] at this; omega, fun ⟨low, high⟩ => div_unique low high⟩

theorem eq_div_iff (h : 0 < b) : q = div a b ↔ q * b ≤ a ∧ a < q * b + b := by rw [eq_comm, div_eq_iff h]
theorem le_div_iff (h : 0 < b) : q ≤ div a b ↔ q * b ≤ a := by rw [div_of_pos h, Int.le_ediv_iff_mul_le h]
theorem div_lt_iff (h : 0 < b) : div a b < q ↔ a < q * b := by rw [← Int.not_le, le_div_iff h, Int.not_le]
theorem lt_div_iff (h : 0 < b) : q < div a b ↔ q * b + b ≤ a := by
  rw [← Int.add_one_le_iff, le_div_iff h, Int.add_mul, Int.one_mul]
theorem div_le_iff (h : 0 < b) : div a b ≤ q ↔ a < q * b + b := by rw [← Int.not_lt, lt_div_iff h, Int.not_le]

theorem ite_mul {p : Prop} [Decidable p] : (if p then a else b) * c = if p then a * c else b * c := apply_ite (· * c) ..
theorem mul_ite {p : Prop} [Decidable p] : c * (if p then a else b) = if p then c * a else c * b := apply_ite (c * ·) ..

@[simp] theorem mod_self : mod b b = 0 := by simp [mod]
@[simp] theorem mod_one : mod a 1 = 0 := by simp [mod]
@[simp] theorem div_one : div a 1 = a := by simp [div]
@[simp] theorem emod_mul_emod : (a % b * c) % b = a * c % b := by rw [Int.mul_emod, Int.emod_emod, ← Int.mul_emod]
@[simp] theorem mul_emod_emod : (c * (a % b)) % b = c * a % b := by simp [Int.mul_comm c]

@[simp] theorem zero_mod : mod 0 b = 0 := by simp [mod]
@[simp] theorem zero_div : div 0 b = 0 := by simp [div]
@[simp] theorem mod_sub_self : mod (a - b) b = mod a b := by simp [mod]
@[simp] theorem mod_add_self : mod (a + b) b = mod a b := by simp [mod]
@[simp] theorem mul_mod_self : mod (a * b) b = 0 := by simp [mod]
@[simp] theorem mod_mod : mod (mod a b) b = mod a b := by simp [mod]
@[simp] theorem mod_add_mod : mod (mod a b + c) b = mod (a + c) b := by simp [mod]
@[simp] theorem mod_sub_mod : mod (mod a b - c) b = mod (a - c) b := mod_add_mod
@[simp] theorem add_mod_mod : mod (c + mod a b) b = mod (c + a) b := by simp [mod]
@[simp] theorem mod_mul_mod : mod (mod a b * c) b = mod (a * c) b := by
  simp only [mod]; rw [Int.mul_fmod, Int.fmod_fmod, ← Int.mul_fmod]
@[simp] theorem mul_mod_mod : mod (c * mod a b) b = mod (c * a) b := by simp [Int.mul_comm c]
@[simp] theorem mod_mul_add_mod : mod (mod a b * c + m) b = mod (a * c + m) b := by rw [← mod_add_mod, mod_mul_mod, mod_add_mod]

/-! Powers and factorials -/

theorem pow_eq (b n : Int) : pow b n = b ^ n.toNat := by
  unfold pow
  split
  next h =>
    obtain ⟨k, e⟩ : ∃ k, n.toNat = 2 * k + (2 - n.toNat % 2) := ⟨(n.toNat - 1) / 2, by omega⟩
    have : 2 - n.toNat % 2 ≠ 0 := by omega
    conv => rhs; rw [e, Int.pow_add, Int.pow_mul]
    obtain rfl | rfl | rfl : b = 0 ∨ b = 1 ∨ b = -1 := by omega
    all_goals simp [Int.zero_pow this, Int.one_pow]
  next => rfl

@[simp, grind =] theorem pow_of_nonpos (h : n ≤ 0) : pow b n = 1 := by simp [pow_eq, Int.toNat_of_nonpos h]

theorem pow_succ (h : 0 ≤ n) : pow b (n + 1) = pow b n * b := by
  simp [pow_eq, show (n + 1).toNat = n.toNat + 1 by omega, Int.pow_succ]

theorem pow_step (h : 0 ≤ n) (step : m = n + 1) : pow b m = pow b n * b := step ▸ pow_succ h
grind_pattern pow_step => pow b n, pow b m

@[simp, grind =] theorem pow_one : pow b 1 = b := by simp [pow_eq, Int.pow_succ]
@[simp, grind =] theorem pow_two : pow b 2 = b * b := by simp [pow_eq, Int.pow_succ]
@[simp, grind =] theorem pow_three : pow b 3 = b * b * b := by simp [pow_eq, Int.pow_succ]

@[simp] theorem pow_square : pow (b * b) n = pow b (2 * n) := by
  simp [pow_eq, show (2 * n).toNat = 2 * n.toNat by omega, Int.pow_mul, Int.pow_succ]

theorem pow_pos (h : 0 < b) : 0 < pow b n := by rw [pow_eq]; exact Int.pow_pos h
grind_pattern pow_pos => pow b n

@[simp, grind =] theorem factorial_of_le_one (h : n ≤ 1) : factorial n = 1 := by
  obtain e | e : n.toNat = 0 ∨ n.toNat = 1 := by omega
  all_goals rw [factorial, e]; rfl

theorem factorial_succ (h : 0 ≤ n) : factorial (n + 1) = factorial n * (n + 1) := by
  rw [factorial, show (n + 1).toNat = n.toNat + 1 by omega, Nat.fold_succ, factorial, Int.toNat_of_nonneg h]

theorem factorial_step (h : 0 ≤ n) (step : m = n + 1) : factorial m = factorial n * m := step ▸ factorial_succ h
grind_pattern factorial_step => factorial n, factorial m

/-! Greatest common divisors -/

@[simp, grind =] theorem gcd_zero : gcd a 0 = abs a := by simp [gcd]; omega
@[simp, grind =] theorem zero_gcd : gcd 0 a = abs a := by simp [gcd]; omega
@[simp, grind =] theorem gcd_self : gcd a a = abs a := by simp [gcd]; omega
@[simp, grind =] theorem gcd_mod : gcd b (mod a b) = gcd a b := by simp [gcd, mod, Int.fmod_def, Int.gcd_comm]
@[simp] theorem gcd_sub_left : gcd (a - b) b = gcd a b := by simp [gcd]
@[simp] theorem gcd_sub_right : gcd a (b - a) = gcd a b := by simp [gcd]

theorem gcd_comm (a b : Int) : gcd a b = gcd b a := by simp [gcd, Int.gcd_comm]
grind_pattern gcd_comm => gcd a b

/-! Bits -/

@[simp, grind =] theorem bitXor_eq_zero : bitXor a b = 0 ↔ a = b := by
  have same (m n : Nat) : m ^^^ n = 0 ↔ m = n :=
    ⟨fun h => by simpa [Nat.xor_assoc] using congrArg (· ^^^ n) h, by simp +contextual⟩
  cases a <;> cases b <;> simp [bitXor, same] <;> omega

theorem bitXor_comm (a b : Int) : bitXor a b = bitXor b a := by cases a <;> cases b <;> simp [bitXor, Nat.xor_comm]
grind_pattern bitXor_comm => bitXor a b

@[simp, grind =] theorem bitXor_zero : bitXor a 0 = a := by cases a <;> simp [bitXor]
@[simp, grind =] theorem zero_bitXor : bitXor 0 a = a := by rw [bitXor_comm, bitXor_zero]
@[simp] theorem bitXor_self : bitXor a a = 0 := by simp

@[simp, grind =] theorem bitXor_cancel : bitXor (bitXor a b) b = a := by cases a <;> cases b <;> simp [bitXor, Nat.xor_assoc]

theorem bitXor_bounds (a b : Int) (left : 0 ≤ a) (right : 0 ≤ b) :
    0 ≤ bitXor a b ∧ (a < 2 → b < 2 → bitXor a b = (a + b) % 2) ∧ (a < 256 → b < 256 → bitXor a b < 256) ∧
    (a < 65536 → b < 65536 → bitXor a b < 65536) ∧ (a < 4294967296 → b < 4294967296 → bitXor a b < 4294967296) := by
  obtain ⟨a, rfl⟩ := Int.eq_ofNat_of_zero_le left
  obtain ⟨b, rfl⟩ := Int.eq_ofNat_of_zero_le right
  have := @Nat.xor_lt_two_pow a b 1; have := @Nat.xor_lt_two_pow a b 8
  have := @Nat.xor_lt_two_pow a b 16; have := @Nat.xor_lt_two_pow a b 32
  have := @Nat.xor_mod_two_eq_one a b
  rw [show bitXor a b = (a ^^^ b : Nat) from rfl]; grind only
grind_pattern bitXor_bounds => bitXor a b

@[simp, grind =] theorem bitOr_eq_zero : bitOr a b = 0 ↔ a = 0 ∧ b = 0 := by
  have flip (n : Int) : -1 - n = ~~~n := by cases n <;> simp [Complement.complement, Int.not] <;> omega
  rw [bitOr, flip a, flip b]
  cases a <;> cases b <;> simp [Complement.complement, Int.not, bitAnd] <;> try omega
  next m n => have := @Nat.or_eq_zero_iff m n; omega

private theorem bitOr_nat (a b : Nat) : bitOr a b = (a ||| b : Nat) := by
  have flip (n : Nat) : -1 - (n : Int) = .negSucc n := by omega
  rw [bitOr, flip, flip, bitAnd]; omega

/-- Fields that do not overlap are added. -/
theorem bitOr_fields (left : 0 ≤ a) (right : 0 ≤ b) : bitOr b a = bitOr a b ∧
    (b < 2 ∧ a % 2 = 0 ∨ b < 16 ∧ a % 16 = 0 ∨ b < 128 ∧ a % 128 = 0 ∨ b < 256 ∧ a % 256 = 0 ∨ b < 65536 ∧ a % 65536 = 0 ∨
      b < 16777216 ∧ a % 16777216 = 0 → bitOr a b = a + b) := by
  obtain ⟨a, rfl⟩ := Int.eq_ofNat_of_zero_le left
  obtain ⟨b, rfl⟩ := Int.eq_ofNat_of_zero_le right
  have add (n : Nat) (h : b < 2 ^ n ∧ a % 2 ^ n = 0) : ((a ||| b : Nat) : Int) = a + b := by
    rw [← Nat.mul_div_cancel' (Nat.dvd_of_mod_eq_zero h.2), ← Nat.two_pow_add_eq_or_of_lt h.1, Int.natCast_add]
  rw [bitOr_nat, bitOr_nat]
  refine ⟨by rw [Nat.or_comm], ?_⟩
  rintro (_ | _ | _ | _ | _ | _)
  exact add 1 (by omega); exact add 4 (by omega); exact add 7 (by omega)
  exact add 8 (by omega); exact add 16 (by omega); exact add 24 (by omega)
grind_pattern bitOr_fields => bitOr a b where gen < 2

theorem bitLength_step (h : 0 ≤ n) : bitLength n = if n = 0 then 0 else bitLength (n / 2) + 1 := by
  obtain ⟨n, rfl⟩ := Int.eq_ofNat_of_zero_le h
  have := Nat.log2_def n
  simp only [bitLength, show (n : Int) / 2 = (n / 2 : Nat) by omega, Int.natAbs_natCast]; grind
grind_pattern bitLength_step => bitLength n where gen < 2

theorem bitCount_step (h : 0 ≤ n) : bitCount n = if n = 0 then 0 else bitCount (n / 2) + n % 2 := by
  obtain ⟨n, rfl⟩ := Int.eq_ofNat_of_zero_le h
  simp only [bitCount, show (n : Int) / 2 = (n / 2 : Nat) by omega, Int.natAbs_natCast]
  conv => lhs; rw [ones]
  grind
grind_pattern bitCount_step => bitCount n where gen < 2

theorem isqrt_spec (h : 0 ≤ n) : 0 ≤ isqrt n ∧ isqrt n * isqrt n ≤ n ∧ n < (isqrt n + 1) * (isqrt n + 1) := by
  obtain ⟨n, rfl⟩ := Int.eq_ofNat_of_zero_le h
  simp only [isqrt, Int.toNat_natCast]
  exact ⟨by omega, mod_cast Nat.sqrt_le n, mod_cast Nat.lt_succ_sqrt n⟩
grind_pattern isqrt_spec => isqrt n

@[simp] theorem shiftLeft_eq : shiftLeft a n = a * pow 2 n := by
  rw [shiftLeft, pow_eq]; split <;> simp [*]

/-! Products of two unknowns. These are costly, so only `py_nonlinear` uses them. -/

namespace Nonlinear

theorem mul_sign (a b : Int) : (0 ≤ a → 0 ≤ b → 0 ≤ a * b) ∧ (0 < a → 0 ≤ b → b ≤ a * b) ∧
    (0 ≤ a → 0 < b → a ≤ a * b) ∧ (a ≤ 0 → 0 ≤ b → a * b ≤ 0) ∧ (0 ≤ a → b ≤ 0 → a * b ≤ 0) :=
  ⟨Int.mul_nonneg, fun h k => by simpa using Int.mul_le_mul_of_nonneg_right (show 1 ≤ a from h) k,
    fun h k => by simpa using Int.mul_le_mul_of_nonneg_left (show 1 ≤ b from k) h,
    Int.mul_nonpos_of_nonpos_of_nonneg, Int.mul_nonpos_of_nonneg_of_nonpos⟩

theorem mul_right (h : 0 ≤ c) (less : a < b) : a * c + c ≤ b * c := by
  simpa [Int.add_mul] using Int.mul_le_mul_of_nonneg_right (show a + 1 ≤ b from less) h

theorem mul_left (h : 0 ≤ c) (less : a < b) : c * a + c ≤ c * b := by
  simpa [Int.mul_comm] using mul_right h less

theorem mul_swap (a b : Int) : a * b = b * a := Int.mul_comm a b

theorem square_le (h : 0 ≤ a) (less : a < b) : a * a + a + a + 1 ≤ b * b := by
  have := Int.mul_le_mul (show a + 1 ≤ b from less) (show a + 1 ≤ b from less) (by omega) (by omega); grind

scoped grind_pattern div_unique => q * b, div a b

scoped grind_pattern square_le => a * a, b * b
scoped grind_pattern mul_sign => a * b where not_value a; not_value b
scoped grind_pattern mul_swap => a * b where not_value a; not_value b
scoped grind_pattern mul_right => a * c, b * c where not_value a; not_value b; not_value c

end Nonlinear

end Py
