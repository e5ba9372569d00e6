import Automation.Decimals.Rounding

/-! Each operation on `Decimal`, by what it does to the value as a rational. -/

namespace Py.Dec

variable {a b r u : Dec} {e i k n : Int} {q x y : Rat} {m : Rounding} {s : Bool}

/-- 0, if it is not finite. -/
def value (a : Dec) : Rat := a.units * ten a.exponent

theorem kind_range (a : Dec) : -1 ≤ a.kind ∧ a.kind ≤ 3 := by cases a <;> simp only [kind] <;> grind
theorem exponent_range (a : Dec) : -1000026 ≤ a.exponent := by cases a <;> simp [exponent, *]
theorem value_multiple (a : Dec) : Multiple a.exponent a.value := ⟨_, rfl⟩
theorem value_zero : a.value = 0 ↔ a.units = 0 := by rw [value, scaled_zero, Rat.intCast_eq_zero_iff]
theorem units_special (h : a.kind ≠ 0) : a.units = 0 := by cases a <;> simp_all [kind, units]

theorem signed_parts (s : Bool) (n : Int) (h : -1000026 ≤ e) :
    (signed s n e).kind = 0 ∧ (signed s n e).exponent = e ∧ (signed s n e).value = n * ten e := by
  have : (signed s n e).units = n := by simp only [signed, units]; grind
  have last : (signed s n e).exponent = e := Int.max_eq_left h
  exact ⟨rfl, last, by rw [value, this, last]⟩

theorem signed_zero (s : Bool) (e : Int) : (signed s 0 e).value = 0 := by simp [value_zero, signed, units]

theorem ofInt_parts (n : Int) : (ofInt n).kind = 0 ∧ (ofInt n).exponent = 0 ∧ (ofInt n).value = n := by
  simpa [ten_zero, ofInt, number] using @signed_parts 0 false n (by decide)

theorem negated_parts (a : Dec) : a.copyNegate.value = -a.value ∧ a.copyNegate.kind = if a.kind < 2 then -a.kind else a.kind := by
  rcases a with ⟨_ | _⟩ | ⟨_ | _⟩ | ⟨_, _ | _⟩ <;> simp [copyNegate, withSign, negative, value, units, exponent, kind, Rat.neg_mul]

theorem unsigned_parts (a : Dec) : (0 ≤ a.copyAbs.value ∧ (a.copyAbs.value = a.value ∨ a.copyAbs.value = -a.value)) ∧
    a.copyAbs.kind = if a.kind = -1 then 1 else a.kind := by
  have := fun (c : Nat) e => Rat.mul_nonneg (@Rat.natCast_nonneg c) (Rat.le_of_lt (ten_pos e))
  rcases a with ⟨_ | _⟩ | ⟨_ | _⟩ | ⟨_, _ | _⟩ <;> simp [copyAbs, withSign, value, units, exponent, kind, Rat.neg_mul, Rat.intCast_natCast, this]

theorem unlessNaN_cases (a b r : Dec) : (a.kind < 2 → b.kind < 2 → unlessNaN a b r = r) ∧
    (2 ≤ a.kind ∨ 2 ≤ b.kind → (unlessNaN a b r).kind = 2) := by
  cases a <;> cases b <;> simp only [unlessNaN, kind] <;> grind

theorem kind_infinite (s : Bool) : (infinite s).kind = 1 ∨ (infinite s).kind = -1 := by cases s <;> simp [kind]
theorem kind_invalid : invalid.kind = 2 := rfl

theorem trim_parts (s : Bool) (n : Int) (most : Nat) (h : -1000026 ≤ e) :
    (trim s n e most).kind = 0 ∧ (trim s n e most).value = n * ten e := by
  induction most generalizing n e with
  | zero => exact ⟨rfl, (signed_parts s n h).2.2⟩
  | succ most ih =>
    rw [trim]; split
    · obtain ⟨k, rfl⟩ := Int.dvd_of_emod_eq_zero ‹_›
      have := @ih (e + 1) k (by omega)
      rw [Int.mul_ediv_cancel_left _ (by decide), this.2, ten_succ, Rat.intCast_mul, Rat.intCast_ofNat]
      exact ⟨this.1, by clear ih this; grind⟩
    · exact ⟨rfl, (signed_parts s n h).2.2⟩

/-- `r` is `x` rounded to the context, or an infinity if that overflows. -/
def Rounds (r : Dec) (x : Rat) : Prop :=
  r.kind < 2 ∧ (r.kind = 0 → r.value = nearest x) ∧ (Below 100 (nearest x) → r.kind = 0)

theorem fit_rounds (s : Bool) (q : Rat) (e i : Int) : Rounds (fit s q e i) (q * ten e) := by
  unfold fit; split
  · subst q; exact ⟨show (0 : Int) < 2 by decide, by simp [signed_zero, nearest_zero], fun _ => rfl⟩
  rename_i some
  extract_lets last exact units carry
  have : carry ≤ 1 := by simp only [carry]; split <;> omega
  split
  · have := kind_infinite (q < 0)
    refine ⟨by omega, by omega, fun below => (nearest_outside (by decide) ?_ below).elim⟩
    rw [← magnitude_le (mt scaled_zero.1 some), magnitude_scaled some]; omega
  · have parts := fun most => @trim_parts last (q < 0) units most (Int.le_max_right ..)
    simp only [Rounds, parts, implies_true, and_true, nearest_scaled some]
    exact ⟨by decide, fun _ => by simp only [units, exact, whole_shift, last]⟩

theorem aligned_value (a b : Dec) : nearest ((aligned a b).1 * ten (aligned a b).2) = nearest (a.value + b.value) ∧
    ((aligned a b).1 < 0 ↔ a.value + b.value < 0) := by
  have ordered (a b : Dec) (p : Rat × Int) (h : p = if a.units = 0 then ((b.units : Rat), b.exponent) else
      (a.units + shift b.units (b.exponent - a.exponent), a.exponent)) :
      nearest (p.1 * ten p.2) = nearest (a.value + b.value) ∧ (p.1 < 0 ↔ a.value + b.value < 0) := by
    have sign (x e) : x * ten e < 0 ↔ x < 0 := by simpa using scaled_lt x 0 e
    subst h; split
    · rw [value_zero.2 ‹_›, Rat.zero_add]; exact ⟨rfl, (sign ..).symm⟩
    · have whole : a.value + b.value = (a.units + b.units * ten (b.exponent - a.exponent)) * ten a.exponent := by
        rw [Rat.add_mul, Rat.mul_assoc, ← ten_add, Int.sub_add_cancel]; rfl
      rw [whole, sign, ← Rat.not_le, ← Rat.not_le]
      exact ⟨nearest_shift ‹_› .., not_congr ((shift_alike _ _).moved _ 0 .zero).1⟩
  by_cases h : a.exponent < b.exponent
  · rw [Rat.add_comm]; exact ordered b a _ (by simp only [aligned, h, if_true])
  · exact ordered a b _ (by simp only [aligned, h, if_false])

theorem add_rounds (ha : a.kind = 0) (hb : b.kind = 0) : Rounds (add a b) (a.value + b.value) := by
  rw [add, if_pos ⟨ha, hb⟩, Rounds, ← (aligned_value a b).1]; exact fit_rounds ..

theorem sub_rounds (ha : a.kind = 0) (hb : b.kind = 0) : Rounds (sub a b) (a.value - b.value) := by
  have := negated_parts b
  rw [sub, (unlessNaN_cases ..).1 (by omega) (by omega), Rat.sub_eq_add_neg, ← this.1]; exact add_rounds ha (by omega)

theorem mul_rounds (ha : a.kind = 0) (hb : b.kind = 0) : Rounds (mul a b) (a.value * b.value) := by
  rw [mul, if_pos ⟨ha, hb⟩, show a.value * b.value = a.units * b.units * ten (a.exponent + b.exponent) by rw [ten_add]; grind [value]]
  exact fit_rounds ..

theorem ratio (h : b.units ≠ 0) : a.value / b.value = a.units / b.units * ten (a.exponent - b.exponent) := by
  have some : (b.units : Rat) ≠ 0 := mt Rat.intCast_eq_zero_iff.1 h
  have power := Rat.ne_of_gt (ten_pos b.exponent)
  have parts := ten_add (a.exponent - b.exponent) b.exponent
  rw [Int.sub_add_cancel] at parts; rw [value, value, parts]; grind

theorem div_rounds (ha : a.kind = 0) (hb : b.kind = 0) (h : b.value ≠ 0) : Rounds (div a b) (a.value / b.value) := by
  rw [div, if_pos ⟨ha, hb, mt value_zero.2 h⟩, ratio (mt value_zero.2 h)]; exact fit_rounds ..

theorem plus_rounds (ha : a.kind = 0) : Rounds (plus a) a.value := by rw [plus, if_pos ha]; exact fit_rounds ..

theorem neg_rounds (ha : a.kind = 0) : Rounds (neg a) a.copyNegate.value := by
  rw [neg, (unlessNaN_cases ..).1 (by omega) (by omega)]; exact plus_rounds (by have := (negated_parts a).2; omega)

theorem abs_rounds (ha : a.kind = 0) : Rounds (abs a) a.copyAbs.value := by
  rw [abs, (unlessNaN_cases ..).1 (by omega) (by omega)]; exact plus_rounds (by have := (unsigned_parts a).2; omega)

theorem scaleb_rounds (ha : a.kind = 0) (h : n.natAbs ≤ 2000054) : Rounds (scaleb a n) (a.value * ten n) := by
  rw [scaleb, (unlessNaN_cases ..).1 (by omega) (by omega), if_neg (by omega), if_pos ha, value, Rat.mul_assoc, ← ten_add]
  exact fit_rounds ..

theorem normalize_rounds (ha : a.kind = 0) : Rounds (normalize a) a.value := by
  have known := plus_rounds ha
  have zero (h : nearest a.value = 0) : Rounds (signed a.negative 0 0) a.value :=
    ⟨show (0 : Int) < 2 by decide, fun _ => by rw [signed_zero, h], fun _ => rfl⟩
  simp only [normalize, isZero, decide_eq_true_eq, ← value_zero]
  split
  · exact zero (by simp [*, nearest_zero])
  split
  · exact known
  split
  · exact zero (by rw [← known.2.1 (by omega)]; simp [*])
  · have parts := trim_parts a.negative (plus a).units 28 (exponent_range (plus a))
    exact ⟨by omega, fun _ => parts.2.trans (known.2.1 (by omega)), fun _ => parts.1⟩

/-! A finite result comes from finite operands. -/

private theorem special (h : (unlessNaN a b r).kind = 0) : r.kind = 0 := by
  have cases := unlessNaN_cases a b r; rwa [cases.1 (by omega) (by omega)] at h

private theorem neither {p : Prop} [Decidable p] : (if p then invalid else infinite s).kind ≠ 0 := by
  have := kind_infinite s; have := kind_invalid; split <;> omega

theorem add_finite (h : (add a b).kind = 0) : a.kind = 0 ∧ b.kind = 0 := by
  unfold add at h; split at h; assumption; exact (neither (special h)).elim

theorem sub_finite (h : (sub a b).kind = 0) : a.kind = 0 ∧ b.kind = 0 := by
  have := add_finite (special h); have := (negated_parts b).2; omega

theorem mul_finite (h : (mul a b).kind = 0) : a.kind = 0 ∧ b.kind = 0 := by
  unfold mul at h; split at h; assumption; exact (neither (special h)).elim

theorem plus_kind (h : a.kind ≠ 0) : (plus a).kind = min a.kind 2 := by
  have cases := unlessNaN_cases a a a
  rw [plus, if_neg h]; by_cases low : a.kind < 2
  · rw [cases.1 low low]; omega
  · omega

theorem neg_kind (h : a.kind ≠ 0) : (neg a).kind = if a.kind < 2 then -a.kind else 2 := by
  have cases := unlessNaN_cases a a (plus a.copyNegate); have := (negated_parts a).2; have := kind_range a
  rw [neg]; split
  · rw [cases.1 ‹_› ‹_›, plus_kind] <;> omega
  · omega

theorem abs_kind (h : a.kind ≠ 0) : (abs a).kind = if a.kind < 2 then 1 else 2 := by
  have cases := unlessNaN_cases a a (plus a.copyAbs); have := (unsigned_parts a).2; have := kind_range a
  rw [abs]; split
  · rw [cases.1 ‹_› ‹_›, plus_kind] <;> omega
  · omega

/-! Results that are whole numbers of some unit. -/

theorem toInt_value (a : Dec) (m : Rounding) : (toInt a m : Rat) = roundAt m 0 a.value := by
  simp [toInt, whole_shift, roundAt, ten_zero, value]

theorem toIntegral_value (ha : a.kind = 0) (m : Rounding) : (toIntegral a m).kind = 0 ∧ (toIntegral a m).value = roundAt m 0 a.value := by
  unfold toIntegral; split
  · exact ⟨rfl, by rw [(signed_parts _ _ (by decide)).2.2, ten_zero, Rat.mul_one, toInt_value]⟩
  · rw [(unlessNaN_cases ..).1 (by omega) (by omega), roundAt_fixed ((value_multiple a).finer (by omega))]; exact ⟨ha, rfl⟩

theorem below_int : Below 28 (n : Rat) ↔ n.natAbs < 10 ^ 28 := by
  rw [Below, show ten 28 = ((10 ^ 28 : Int) : Rat) by decide +kernel, ← Rat.intCast_neg, Rat.intCast_lt_intCast, Rat.intCast_lt_intCast]; omega

theorem short_eq (m : Rounding) (q : Rat) (k : Int) :
    short m q k = if (whole m (q * ten k)).natAbs < 10 ^ 28 then some (whole m (q * ten k)) else none := by
  rw [short, whole_shift]; split
  · rename_i large
    have outside := mt (@magnitude_le 28 _ (mt (@scaled_zero k q).1 large.1)).2 (by rw [magnitude_scaled large.1]; omega)
    have same : (whole m (q * ten k) : Rat) = roundAt m 0 (q * ten k) := by simp [roundAt, ten_zero]
    have := @le_roundAt 0 (q * ten k) _ m (.power (show 0 ≤ 28 by decide))
    have := @roundAt_le 0 (q * ten k) _ m (.neg (.power (show 0 ≤ 28 by decide)))
    rw [if_neg]; rw [← below_int, same]; clear same; grind [Below]
  · rfl

theorem quantize_value (ha : a.kind = 0) (hu : u.kind = 0) (m : Rounding) :
    ((quantize a u m).kind = 0 ∨ (quantize a u m).kind = 2) ∧
    (u.exponent ≤ 100 → Below (28 + u.exponent) (roundAt m u.exponent a.value) → (quantize a u m).kind = 0) ∧
    ((quantize a u m).kind = 0 → (quantize a u m).value = roundAt m u.exponent a.value ∧ (quantize a u m).exponent = u.exponent ∧
      Below (28 + u.exponent) (roundAt m u.exponent a.value)) := by
  have same : roundAt m u.exponent a.value = whole m (a.units * ten (a.exponent - u.exponent)) * ten u.exponent := by
    rw [roundAt, value, Rat.mul_assoc, ← ten_add]; rfl
  rw [quantize, if_pos ⟨ha, hu⟩, short_eq, same, below_scaled, below_int]
  generalize whole m _ = n
  have := @digits_le n.natAbs 28 (by decide)
  have parts := signed_parts a.negative n (exponent_range u)
  split <;> simp only [Option.elim]
  · split
    · simp [kind_invalid]; omega
    · simp [parts]; omega
  · simp [kind_invalid]; omega

theorem quantize_special (ha : a.kind ≠ 0) (hu : u.kind = 0) (m : Rounding) : (quantize a u m).kind = 2 := by
  have cases := unlessNaN_cases a u invalid
  rw [quantize, if_neg (by omega), if_pos (.inr hu)]
  by_cases low : a.kind < 2
  · rw [cases.1 low (by omega)]; rfl
  · omega

theorem quotient_eq (h : b.value ≠ 0) : ∃ n : Int, n = roundAt .down 0 (a.value / b.value) ∧
    quotient a b = if n.natAbs < 10 ^ 28 then some n else none :=
  ⟨_, by simp [roundAt, ten_zero, ratio (mt value_zero.2 h)], short_eq ..⟩

theorem floorDiv_value (ha : a.kind = 0) (hb : b.kind = 0) (h : b.value ≠ 0) :
    (Below 28 (roundAt .down 0 (a.value / b.value)) → (floorDiv a b).kind = 0 ∧ (floorDiv a b).value = roundAt .down 0 (a.value / b.value)) ∧
    (¬Below 28 (roundAt .down 0 (a.value / b.value)) → (floorDiv a b).kind = 2) := by
  obtain ⟨n, same, found⟩ := @quotient_eq a b h
  rw [floorDiv, if_pos ⟨ha, hb, mt value_zero.2 h⟩, found, ← same, below_int]
  constructor <;> intro size
  · rw [if_pos size]; exact ⟨rfl, by simp only [Option.elim]; rw [(signed_parts _ _ (by decide)).2.2, ten_zero, Rat.mul_one]⟩
  · rw [if_neg size]; rfl

theorem mod_rounds (ha : a.kind = 0) (hb : b.kind = 0) (h : b.value ≠ 0) :
    (Below 28 (roundAt .down 0 (a.value / b.value)) → Rounds (mod a b) (a.value - roundAt .down 0 (a.value / b.value) * b.value)) ∧
    (¬Below 28 (roundAt .down 0 (a.value / b.value)) → (mod a b).kind = 2) := by
  obtain ⟨n, same, found⟩ := @quotient_eq a b h
  rw [mod, if_pos ⟨ha, hb, mt value_zero.2 h⟩, found, ← same, below_int]
  constructor <;> intro size
  · have parts := ten_add (b.exponent - a.exponent) a.exponent
    rw [Int.sub_add_cancel] at parts
    rw [if_pos size, show a.value - n * b.value = (a.units - scale (n * b.units) (b.exponent - a.exponent)) * ten a.exponent by
      rw [scale_eq, value, value, parts]; clear same found; grind]
    exact fit_rounds ..
  · rw [if_neg size]; rfl

theorem mod_special (ha : a.kind ≠ 0) : (mod a b).kind = 2 := by
  have cases := unlessNaN_cases a b invalid
  rw [mod, if_neg (by omega), if_neg (by omega)]
  by_cases low : a.kind < 2 ∧ b.kind < 2
  · rw [cases.1 low.1 low.2]; rfl
  · omega

/-- Nothing that is made of the digits of two numbers is small enough to be rounded to 0. -/
theorem nearest_eq_zero (on : Multiple (-1000026) x) (h : nearest x = 0) : x = 0 := by
  generalize least : (-1000026 : Int) = e at on
  have := mt (@nearest_outside e x (by omega)); have := ten_pos e
  have := on.gap .zero; have := Multiple.zero.gap on
  clear least; grind [Below]

theorem value_fine (a : Dec) : Multiple (-1000026) a.value := (value_multiple a).finer (exponent_range a)

theorem lt_iff (a b : Dec) : lt a b = true ↔ b.kind < 2 ∧ (a.kind < b.kind ∨ (a.kind = 0 ∧ b.kind = 0 ∧ a.value < b.value)) := by
  rw [lt, decide_eq_true_eq, (aligned_value ..).2, (negated_parts b).1, show a.value + -b.value < 0 ↔ a.value < b.value by grind]

/-! Decimal places. -/

private theorem places_exist (x : Rat) (n : Nat) : ∃ p : Int, -30 ≤ p ∧ p ≤ n - 30 ∧ ∀ k, -30 ≤ k → k < (n : Int) - 30 → (p ≤ k ↔ Multiple (-k) x) := by
  induction n with
  | zero => exact ⟨-30, by omega, by omega, by omega⟩
  | succ n ih =>
    obtain ⟨p, low, high, known⟩ := ih
    by_cases on : Multiple (-(n - 30)) x
    · refine ⟨p, low, by omega, fun k a b => ?_⟩
      by_cases same : k = n - 30
      · exact same ▸ iff_of_true high on
      · exact known k a (by omega)
    · exact ⟨n - 29, by omega, by omega, fun k a b => iff_of_false (by omega) fun h => on (h.finer (by omega))⟩

/-- How many digits it needs after the point: -2 for 300. It stops at -30, and 100 stands for any more than 99. -/
noncomputable def places (x : Rat) : Int := (places_exist x 130).choose

theorem places_range (x : Rat) : -30 ≤ places x ∧ places x ≤ 100 := ⟨(places_exist x 130).choose_spec.1, (places_exist x 130).choose_spec.2.1⟩

theorem places_le (low : -30 ≤ k) (h : k < 100 → Multiple (-k) x) : places x ≤ k := by
  by_cases high : k < 100
  · exact ((places_exist x 130).choose_spec.2.2 k low high).2 (h high)
  · have := places_range x; omega

theorem of_places (h : places x ≤ k) (high : k < 100) : Multiple (-k) x :=
  ((places_exist x 130).choose_spec.2.2 k (Int.le_trans (places_range x).1 h) high).1 h

theorem places_keeps (h : ∀ {e}, Multiple e x → Multiple e y) : places y ≤ places x :=
  places_le (places_range x).1 fun high => h (of_places (Int.le_refl _) high)

theorem places_either {z : Rat} (h : ∀ {e}, Multiple e x → Multiple e y → Multiple e z) : places z ≤ places x ∨ places z ≤ places y := by
  have := places_range x
  have := @places_le (max (places x) (places y)) z (by omega) fun high => h (of_places (by omega) high) (of_places (by omega) high)
  omega

theorem places_mul (hx : places x < 100) (hy : places y < 100) : places (x * y) ≤ -30 ∨ places (x * y) ≤ places x + places y := by
  have := @places_le (max (-30) (places x + places y)) (x * y) (by omega) fun _ =>
    ((of_places (Int.le_refl _) hx).mul (of_places (Int.le_refl _) hy)).finer (by omega)
  omega

/-- The context holds it with no rounding. -/
def Exact (x : Rat) : Prop := nearest x = x

/-- How large a number with so many places may be, and be sure to be exact. -/
def room (places : Int) : Rat := ten (-places + 28)

theorem exact_within (h : places x ≤ k) (high : k < 100) (below : -room k ≤ x) (above : x ≤ room k) : Exact x :=
  nearest_exact (of_places h high) (by omega) below above

end Py.Dec
