import Semantics.Float

/-! Rounding is monotone, odd, close to its argument, and leaves a float as it is. -/

namespace Py.Number

open Lean in
/-- `2 ^ n` as a numeral, which linear arithmetic can use. -/
scoped macro "two%" n:num : term => `(($(Syntax.mkNumLit (toString (2 ^ n.getNat))) : Int))

theorem one_eq : one = two% 1076 := by decide +kernel
theorem top_eq : top = two% 2100 := by decide +kernel
theorem one_pos : 0 < one := by rw [one_eq]; decide
theorem top_pos : 0 < top := by rw [top_eq]; decide

variable {n m d e c h k p q : Int}

theorem scaled (pos : 0 < d) (a b : Int) : (a < b → a * d + d ≤ b * d) ∧ (a = b → a * d = b * d) := by
  refine ⟨fun less => ?_, fun same => by rw [same]⟩
  have := Int.mul_le_mul_of_nonneg_right (show a + 1 ≤ b from less) (Int.le_of_lt pos)
  rwa [Int.add_mul, Int.one_mul] at this

/-! ## To the nearest integer -/

def Near (n d h : Int) : Prop :=
  2 * n ≤ 2 * (h * d) + d ∧ 2 * (h * d) ≤ 2 * n + d ∧ (2 * n = 2 * (h * d) + d ∨ 2 * (h * d) = 2 * n + d → h % 2 = 0)

theorem halfEven_near (pos : 0 < d) (n : Int) : Near n d (halfEven n d) := by
  have := Int.ediv_mul_add_emod n d; have := Int.emod_lt_of_pos n pos; have := Int.emod_nonneg n (Int.ne_of_gt pos)
  unfold halfEven Near; split
  · omega
  · rw [Int.add_mul]; omega

theorem Near.mono (pos : 0 < d) (a : Near n d h) (b : Near m d k) (le : n ≤ m) : h ≤ k := by
  have := scaled pos (k + 1) h
  rw [Int.add_mul] at this; unfold Near at a b; omega

theorem Near.eq (pos : 0 < d) (a : Near n d h) : halfEven n d = h :=
  Int.le_antisymm ((halfEven_near pos n).mono pos a (Int.le_refl _)) (a.mono pos (halfEven_near pos n) (Int.le_refl _))

theorem halfEven_mono (pos : 0 < d) (le : n ≤ m) : halfEven n d ≤ halfEven m d :=
  (halfEven_near pos n).mono pos (halfEven_near pos m) le
theorem halfEven_mul (pos : 0 < d) (c : Int) : halfEven (c * d) d = c := Near.eq pos (by unfold Near; omega)
theorem halfEven_neg (pos : 0 < d) : halfEven (-n) d = -halfEven n d :=
  Near.eq pos (by have := halfEven_near pos n; unfold Near at *; rw [Int.neg_mul]; omega)
theorem halfEven_le (pos : 0 < d) (le : n ≤ c * d) : halfEven n d ≤ c := by
  simpa only [halfEven_mul pos] using halfEven_mono pos le
theorem le_halfEven (pos : 0 < d) (le : c * d ≤ n) : c ≤ halfEven n d := by
  simpa only [halfEven_mul pos] using halfEven_mono pos le

/-! ## To odd -/

theorem toOdd_spec (pos : 0 < d) (n : Int) :
    toOdd n d * d - d < n ∧ n < toOdd n d * d + d ∧ (toOdd n d % 2 = 0 → n = toOdd n d * d) := by
  have whole := Int.ediv_mul_add_emod n (2 * d)
  have := Int.emod_lt_of_pos n (show 0 < 2 * d by omega); have := Int.emod_nonneg n (show 2 * d ≠ 0 by omega)
  rw [Int.mul_left_comm] at whole
  unfold toOdd; rw [Int.add_mul, Int.mul_assoc]; split <;> omega

theorem toOdd_le (pos : 0 < d) (le : n ≤ c * d) : toOdd n d ≤ c := by
  have := toOdd_spec pos n; have := scaled pos c (toOdd n d); omega
theorem le_toOdd (pos : 0 < d) (le : c * d ≤ n) : c ≤ toOdd n d := by
  have := toOdd_spec pos n; have := scaled pos (toOdd n d) c; omega
theorem toOdd_mul (pos : 0 < d) (c : Int) : toOdd (c * d) d = c :=
  Int.le_antisymm (toOdd_le pos (Int.le_refl _)) (le_toOdd pos (Int.le_refl _))

theorem toOdd_mono (pos : 0 < d) (pos' : 0 < e) (le : n * e ≤ m * d) : toOdd n d ≤ toOdd m e := by
  have a := toOdd_spec pos n; have b := toOdd_spec pos' m
  generalize toOdd n d = h at *; generalize toOdd m e = k at *
  apply Int.not_lt.1; intro less
  -- An even number lies between the two quotients.
  have ⟨c, _⟩ : ∃ c, (c * d ≤ n ∧ m < c * e) ∨ (c * d < n ∧ m ≤ c * e) := by
    by_cases k % 2 = 0
    · exact ⟨k, by have := scaled pos k h; omega⟩
    · exact ⟨k + 1, by have := scaled pos (k + 1) h; simp only [Int.add_mul] at *; omega⟩
  have := scaled pos' (c * d) n; have := scaled pos m (c * e); have := Int.mul_right_comm c d e
  omega

/-! ## To a float -/

private theorem power_pos (k : Nat) : (0 : Int) < 2 ^ k := Int.pow_pos (by decide)

private theorem power_le {j k : Nat} (le : j ≤ k) : (2 : Int) ^ j ≤ 2 ^ k := by
  exact_mod_cast Nat.pow_le_pow_right (n := 2) (by decide) le

theorem spacing_spec (nonneg : 0 ≤ p) :
    2 ≤ spacing p ∧ p < 2 ^ 53 * 2 ^ spacing p ∧ (spacing p = 2 ∨ 2 ^ 52 * 2 ^ spacing p ≤ p) := by
  obtain ⟨n, rfl⟩ := Int.eq_ofNat_of_zero_le nonneg
  have spaced : spacing n = max 2 (n.log2 - 52) := rfl
  have above : (n : Int) < 2 ^ (n.log2 + 1) := by exact_mod_cast Nat.lt_log2_self
  rw [← Int.pow_add, ← Int.pow_add]
  refine ⟨by omega, Int.lt_of_lt_of_le above (power_le (by omega)), ?_⟩
  by_cases zero : n = 0
  · subst zero; exact .inl (by decide)
  have below : (2 : Int) ^ n.log2 ≤ n := by exact_mod_cast Nat.log2_self_le zero
  by_cases least : spacing n = 2
  · exact .inl least
  · exact .inr (Int.le_trans (power_le (by omega)) below)

/-- With no largest float. -/
def unbounded (p : Int) : Int := halfEven p (2 ^ spacing p) * 2 ^ spacing p

theorem nearest_eq (p : Int) : nearest p = max (-top) (min top (unbounded p)) := rfl

theorem unbounded_neg (p : Int) : unbounded (-p) = -unbounded p := by
  rw [unbounded, show spacing (-p) = spacing p by simp [spacing], halfEven_neg (power_pos _), Int.neg_mul, unbounded]

private theorem unbounded_le (le : p ≤ c * 2 ^ spacing p) : unbounded p ≤ c * 2 ^ spacing p :=
  Int.mul_le_mul_of_nonneg_right (halfEven_le (power_pos _) le) (Int.le_of_lt (power_pos _))
private theorem le_unbounded (le : c * 2 ^ spacing p ≤ p) : c * 2 ^ spacing p ≤ unbounded p :=
  Int.mul_le_mul_of_nonneg_right (le_halfEven (power_pos _) le) (Int.le_of_lt (power_pos _))
private theorem unbounded_nonneg (nonneg : 0 ≤ p) : 0 ≤ unbounded p := by
  simpa using le_unbounded (c := 0) (p := p) (by simpa)

private theorem power_lt {j k : Nat} (less : j < k) : (2 : Int) ^ j * 2 ≤ 2 ^ k := Int.pow_succ 2 j ▸ power_le less

private theorem unbounded_mono (nonneg : 0 ≤ p) (le : p ≤ q) : unbounded p ≤ unbounded q := by
  have a := spacing_spec nonneg; have b := spacing_spec (Int.le_trans nonneg le)
  rcases Nat.lt_trichotomy (spacing p) (spacing q) with less | same | more
  · have := power_lt less; have := @unbounded_le (2 ^ 53) p; have := @le_unbounded (2 ^ 52) q; omega
  · unfold unbounded; rw [same]
    exact Int.mul_le_mul_of_nonneg_right (halfEven_mono (power_pos _) le) (Int.le_of_lt (power_pos _))
  · have := power_lt more; omega

theorem nearest_neg (p : Int) : nearest (-p) = -nearest p := by
  have := top_pos; simp only [nearest_eq, unbounded_neg]; omega

theorem nearest_mono (le : p ≤ q) : nearest p ≤ nearest q := by
  suffices unbounded p ≤ unbounded q by simp only [nearest_eq]; omega
  have := @unbounded_mono p q; have := @unbounded_mono (-q) (-p); have := @unbounded_nonneg q; have := @unbounded_nonneg (-p)
  simp only [unbounded_neg] at *; omega

theorem nearest_bounds (p : Int) : -top ≤ nearest p ∧ nearest p ≤ top := by have := top_pos; rw [nearest_eq]; omega

private theorem unbounded_exact {k : Nat} (nonneg : 0 ≤ c) (small : c ≤ 2 ^ 53) (wide : 2 ≤ k) :
    unbounded (c * 2 ^ k) = c * 2 ^ k := by
  have spec := spacing_spec (Int.mul_nonneg nonneg (Int.le_of_lt (power_pos k)))
  suffices (2 : Int) ^ spacing (c * 2 ^ k) ∣ c * 2 ^ k by
    generalize c * 2 ^ k = p at *
    obtain ⟨m, same⟩ := this
    unfold unbounded; generalize spacing p = j at *
    rw [same, Int.mul_comm _ m, halfEven_mul (power_pos _)]
  generalize spacing (c * 2 ^ k) = j at *
  by_cases le : j ≤ k
  · exact ⟨c * 2 ^ (k - j), by rw [Int.mul_left_comm, ← Int.pow_add, Nat.add_sub_cancel' le]⟩
  · have := power_lt (Nat.lt_of_not_le le); have := scaled (power_pos k) c (2 ^ 53)
    exact ⟨2 ^ 52, by omega⟩

theorem nearest_exact {k : Nat} (low : -2 ^ 53 ≤ c) (high : c ≤ 2 ^ 53) (wide : 2 ≤ k) :
    nearest (c * 2 ^ k) = max (-top) (min top (c * 2 ^ k)) := by
  have := @unbounded_exact c k; have := @unbounded_exact (-c) k
  rw [Int.neg_mul, unbounded_neg] at this; rw [nearest_eq]; omega

theorem nearest_form (p : Int) : ∃ (c : Int) (k : Nat), -2 ^ 53 ≤ c ∧ c ≤ 2 ^ 53 ∧ 2 ≤ k ∧ nearest p = c * 2 ^ k := by
  have ⟨k, wide, same⟩ : ∃ k : Nat, 2 ≤ k ∧ top = 2 ^ k := ⟨2100, by decide +kernel⟩
  have spec := spacing_spec (Int.natCast_nonneg p.natAbs)
  rw [show spacing p.natAbs = spacing p from rfl] at spec
  rcases show nearest p = top ∨ nearest p = -top ∨ nearest p = unbounded p by rw [nearest_eq]; omega with h | h | h
  · exact ⟨1, k, by omega⟩
  · exact ⟨-1, k, by omega⟩
  · exact ⟨_, _, le_halfEven (power_pos _) (by omega), halfEven_le (power_pos _) (by omega), spec.1, h⟩

theorem nearest_idem (p : Int) : nearest (nearest p) = nearest p := by
  have ⟨c, k, low, high, wide, same⟩ := nearest_form p
  have := nearest_exact low high wide; rw [← same] at this; have := nearest_bounds p; omega

theorem nearest_twice (p : Int) : nearest (2 * nearest p) = max (-top) (min top (2 * nearest p)) := by
  have ⟨c, k, low, high, wide, same⟩ := nearest_form p
  rw [show 2 * nearest p = c * 2 ^ (k + 1) by rw [same, Int.pow_succ, ← Int.mul_assoc c]; omega]
  exact nearest_exact low high (by omega)

theorem nearest_whole (low : -2 ^ 53 ≤ c) (high : c ≤ 2 ^ 53) : nearest (c * one) = c * one := by
  have ⟨k, wide, same⟩ : ∃ k : Nat, 2 ≤ k ∧ one = 2 ^ k := ⟨1076, by decide +kernel⟩
  have := nearest_exact low high wide
  rw [← same] at this; rw [this, one_eq, top_eq]; omega

theorem nearest_zero : nearest 0 = 0 := by simpa using @nearest_whole 0
theorem nearest_top : nearest top = top := by decide +kernel

/-- Half a unit in the last place, or half the least float. -/
theorem nearest_close (nonneg : 0 ≤ p) :
    2 ^ 53 * (nearest p - p - 2) ≤ p ∧ (nearest p < top → 2 ^ 53 * (p - nearest p - 2) ≤ p) := by
  have near := halfEven_near (power_pos (spacing p)) p
  have := top_pos; have := unbounded_nonneg nonneg
  rw [nearest_eq]; unfold Near unbounded at *
  rcases (spacing_spec nonneg).2.2 with least | _
  · simp only [least, Int.reducePow] at *; omega
  · omega

/-! ## Products and quotients -/

theorem times_comm (p q : Int) : timesUnits p q = timesUnits q p := by rw [timesUnits, Int.mul_comm, timesUnits]

theorem times_scales (p q c : Int) :
    (0 ≤ p → (q ≤ c * one → timesUnits p q ≤ c * p) ∧ (c * one ≤ q → c * p ≤ timesUnits p q)) ∧
    (p ≤ 0 → (q ≤ c * one → c * p ≤ timesUnits p q) ∧ (c * one ≤ q → timesUnits p q ≤ c * p)) := by
  have same : c * p * one = p * (c * one) := by ac_rfl
  refine ⟨fun h => ⟨fun k => toOdd_le one_pos ?_, fun k => le_toOdd one_pos ?_⟩,
    fun h => ⟨fun k => le_toOdd one_pos ?_, fun k => toOdd_le one_pos ?_⟩⟩ <;> rw [same]
  · exact Int.mul_le_mul_of_nonneg_left k h
  · exact Int.mul_le_mul_of_nonneg_left k h
  · exact Int.mul_le_mul_of_nonpos_left h k
  · exact Int.mul_le_mul_of_nonpos_left h k

theorem times_mono (le : p * q ≤ m * n) : timesUnits p q ≤ timesUnits m n :=
  toOdd_mono one_pos one_pos (Int.mul_le_mul_of_nonneg_right le (Int.le_of_lt one_pos))

theorem over_pos (pos : 0 < q) : over p q = toOdd (p * one) q := if_neg (by omega)
theorem over_neg (neg : q < 0) : over p q = over (-p) (-q) := by rw [over_pos (q := -q) (by omega), over, if_pos neg]

theorem over_mono (pos : 0 < q) (pos' : 0 < n) (le : p * n ≤ m * q) : over p q ≤ over m n := by
  rw [over_pos pos, over_pos pos']; apply toOdd_mono pos pos'
  rw [Int.mul_right_comm p, Int.mul_right_comm m]; exact Int.mul_le_mul_of_nonneg_right le (Int.le_of_lt one_pos)

theorem over_scales (pos : 0 < q) (p c : Int) : (p ≤ c * q → over p q ≤ c * one) ∧ (c * q ≤ p → c * one ≤ over p q) := by
  rw [over_pos pos]
  refine ⟨fun h => toOdd_le pos ?_, fun h => le_toOdd pos ?_⟩ <;> rw [Int.mul_right_comm] <;>
    exact Int.mul_le_mul_of_nonneg_right h (Int.le_of_lt one_pos)

theorem over_one (pos : 0 < q) (p : Int) :
    (0 ≤ p → (one ≤ q → over p q ≤ p) ∧ (q ≤ one → p ≤ over p q)) ∧
    (p ≤ 0 → (one ≤ q → p ≤ over p q) ∧ (q ≤ one → over p q ≤ p)) := by
  rw [over_pos pos]
  exact ⟨fun h => ⟨fun k => toOdd_le pos (Int.mul_le_mul_of_nonneg_left k h), fun k => le_toOdd pos (Int.mul_le_mul_of_nonneg_left k h)⟩,
    fun h => ⟨fun k => le_toOdd pos (Int.mul_le_mul_of_nonpos_left h k), fun k => toOdd_le pos (Int.mul_le_mul_of_nonpos_left h k)⟩⟩

theorem over_whole (pos : 0 < c) (p : Int) : c * over p (c * one) - c < p ∧ p < c * over p (c * one) + c := by
  have wide := Int.mul_pos pos one_pos
  have := toOdd_spec wide (p * one)
  rw [over_pos wide]; generalize toOdd (p * one) (c * one) = t at *
  rw [← Int.mul_assoc, Int.mul_comm t, ← Int.sub_mul, ← Int.add_mul] at this
  exact ⟨Int.lt_of_mul_lt_mul_right this.1 (Int.le_of_lt one_pos), Int.lt_of_mul_lt_mul_right this.2.1 (Int.le_of_lt one_pos)⟩

/-! ## To decimal places -/

theorem toMultiple_mono (pos : 0 < d) (le : p ≤ q) : toMultiple p d ≤ toMultiple q d :=
  have by_d {a b : Int} (h : a ≤ b) := Int.mul_le_mul_of_nonneg_right h (Int.le_of_lt pos)
  toOdd_mono pos pos (by_d (Int.mul_le_mul_of_nonneg_right (halfEven_mono one_pos (by_d le)) (Int.le_of_lt one_pos)))

theorem toMultiple_whole (pos : 0 < d) (c : Int) : toMultiple (c * one) d = c * one := by
  rw [toMultiple, Int.mul_right_comm c, halfEven_mul one_pos, Int.mul_right_comm c, toOdd_mul pos]

theorem toMultiple_close (pos : 0 < d) (p : Int) :
    2 * (toMultiple p d * d) ≤ 2 * (p * d) + one + 2 * d ∧ 2 * (p * d) ≤ 2 * (toMultiple p d * d) + one + 2 * d := by
  have := halfEven_near one_pos (p * d); have := toOdd_spec pos (halfEven (p * d) one * one)
  unfold Near toMultiple at *; omega

end Py.Number
