import Automation.Decimals.Values
import Automation.Facts.Form

/-!
`Decimal`, through its value as a rational. The solver knows linear arithmetic on those.

The four operations on rationals have names of their own here, so that they can be triggers.
-/

namespace Py.Dec

def added (x y : Rat) : Rat := x + y
def subtracted (x y : Rat) : Rat := x - y
def multiplied (x y : Rat) : Rat := x * y
def divided (x y : Rat) : Rat := x / y

/-- All that is wanted of a constant. The search works out the numbers, and the kernel checks them. -/
theorem literal (a : Dec) (x unit : Rat) (e k j : Int)
    (h : a.kind = 0 ∧ a.exponent = e ∧ a.value = x ∧ ten e = unit ∧ -30 ≤ k ∧ -30 ≤ j ∧ (100 ≤ k ∨ (x * ten k).den = 1) ∧
      (100 ≤ j ∨ (1 / x * ten j).den = 1)) :
    a.kind = 0 ∧ a.exponent = e ∧ a.value = x ∧ ten e = unit ∧ places a.value ≤ k ∧ places (divided 1 a.value) ≤ j := by
  obtain ⟨finite, last, rfl, power, low, lower, own, inverse⟩ := h
  have known (y : Rat) (k : Int) (low : -30 ≤ k) (h : 100 ≤ k ∨ (y * ten k).den = 1) : places y ≤ k := places_le low fun _ =>
    ⟨(y * ten k).num, by
      rw [show (((y * ten k).num : Int) : Rat) = y * ten k from Rat.ext rfl (h.resolve_left (by omega)).symm, Rat.mul_assoc,
        Rat.mul_comm (ten k), ten_cancel, Rat.mul_one]⟩
  exact ⟨finite, last, rfl, power, known _ _ low own, known _ _ lower inverse⟩

/-- A product is linear in one factor where the other is compared with a constant. -/
theorem by_constant (c x y : Rat) : (y = c → multiplied x y = c * x) ∧
    (0 ≤ x → (y ≤ c → multiplied x y ≤ c * x) ∧ (c ≤ y → c * x ≤ multiplied x y)) ∧
    (x ≤ 0 → (y ≤ c → c * x ≤ multiplied x y) ∧ (c ≤ y → multiplied x y ≤ c * x)) := by
  have := @Rat.mul_nonneg x (c - y); have := @Rat.mul_nonneg x (y - c)
  have := @Rat.mul_nonneg (-x) (c - y); have := @Rat.mul_nonneg (-x) (y - c)
  unfold multiplied; exact ⟨by rintro rfl; exact Rat.mul_comm .., by grind, by grind⟩

theorem near (x : Rat) :
    (0 ≤ x → 0 ≤ nearest x ∧ 2 * 10 ^ 27 * (nearest x - x) ≤ x + 1 / 10 ^ 30 ∧ 2 * 10 ^ 27 * (x - nearest x) ≤ x + 1 / 10 ^ 30) ∧
    (x ≤ 0 → nearest x ≤ 0 ∧ 2 * 10 ^ 27 * (nearest x - x) ≤ 1 / 10 ^ 30 - x ∧ 2 * 10 ^ 27 * (x - nearest x) ≤ 1 / 10 ^ 30 - x) := by
  obtain ⟨unit, known⟩ := nearest_error x
  have plus := @nearest_mono 0 x; have minus := @nearest_mono x 0
  rw [nearest_zero] at plus minus
  rw [show ten (-60) = 1 / 10 ^ 60 by decide +kernel, show ten 27 = 10 ^ 27 by decide +kernel] at known
  grind

private theorem below_28 (x : Rat) (e : Int) : Below (28 + e) x ↔ -(10 ^ 28 * ten e) < x ∧ x < 10 ^ 28 * ten e := by
  rw [Below, ten_add, show ten 28 = 10 ^ 28 by decide +kernel]

private theorem ten_28 : ten 28 = 10 ^ 28 := by decide +kernel

end Py.Dec

namespace Py.Fact

open Dec (Rounding Rounds Exact nearest roundAt places room ten added subtracted multiplied divided)

variable (a b r u : Dec) (x y z w : Rat) (e k n : Int) (m : Rounding) (xs : List Dec)

/-! Tests and guards. -/

fact dec_kind on a.kind, Cost 0 : -1 ≤ a.kind ∧ a.kind ≤ 3 := a.kind_range
fact dec_valid on Dec.Valid a b r, Cost 0 : Dec.Valid a b r ↔ a.kind < 3 ∧ b.kind < 3 ∧ (2 ≤ r.kind → a.kind = 2 ∨ b.kind = 2) := .rfl
fact dec_divisible on Dec.Divisible a b, Cost 0 : Dec.Divisible a b ↔ (a.kind = 0 → ¬b.isZero = true) := by simp [Dec.Divisible]
fact dec_inRange on Dec.InRange a b r, Cost 0 : Dec.InRange a b r ↔ (a.kind = 0 → b.kind = 0 → r.kind = 0) := .rfl
fact dec_isZero on a.isZero, Cost 0 : a.isZero = true ↔ a.kind = 0 ∧ a.value = 0 := by simp [Dec.isZero, Dec.value_zero]
fact dec_lt on a.lt b, Cost 0 : a.lt b = true ↔ b.kind < 2 ∧ (a.kind < b.kind ∨ (a.kind = 0 ∧ b.kind = 0 ∧ a.value < b.value)) := a.lt_iff b
fact dec_le on a.le b, Cost 0 : a.le b = true ↔ b.kind < 2 ∧ a.kind ≤ b.kind ∧ (a.kind = 0 → b.kind = 0 → a.value ≤ b.value) := by
  have := b.lt_iff a; rw [Dec.le]; grind
fact dec_eq on a.eq b, Cost 0 : a.eq b = true ↔ b.kind < 2 ∧ a.kind = b.kind ∧ (a.kind = 0 → a.value = b.value) := by
  rw [Dec.eq, Bool.and_eq_true, show _ ↔ _ from dec_le a b, show _ ↔ _ from dec_le b a]; grind
fact dec_lesser on a.lesser b, Cost 0 : (b.lt a = true → a.lesser b = b) ∧ (¬b.lt a = true → a.lesser b = a) := ⟨(if_pos ·), (if_neg ·)⟩
fact dec_greater on a.greater b, Cost 0 : (a.lt b = true → a.greater b = b) ∧ (¬a.lt b = true → a.greater b = a) := ⟨(if_pos ·), (if_neg ·)⟩
fact dec_less on Py.less a b, Cost 0 : Py.less a b = true ↔ a.lt b = true := .rfl

fact dec_negative on a.negative, Cost 0 : (a.value < 0 ∨ a.kind = -1 → a.negative = true) ∧ (0 < a.value ∨ a.kind = 1 → ¬a.negative = true) := by
  have := fun (c : Nat) e => Rat.mul_nonneg (@Rat.natCast_nonneg c) (Rat.le_of_lt (Dec.ten_pos e))
  rcases a with ⟨_ | _⟩ | ⟨_ | _⟩ | ⟨_, _ | _⟩ <;>
    simp [Dec.negative, Dec.value, Dec.units, Dec.exponent, Dec.kind, Rat.neg_mul, Rat.intCast_natCast, Rat.not_lt, Rat.neg_le_iff, this]

/-! Each operation rounds the exact result. -/

fact dec_ofInt on Dec.ofInt n, Cost 0 : (Dec.ofInt n).kind = 0 ∧ (Dec.ofInt n).exponent = 0 ∧ (Dec.ofInt n).value = n ∧ places (Dec.ofInt n).value ≤ 0 :=
  have parts := Dec.ofInt_parts n
  ⟨parts.1, parts.2.1, parts.2.2, Dec.places_le (by decide) fun _ => parts.2.2 ▸ .int n⟩
fact dec_number on Dec.number n e, Cost 1 : (Dec.number n e).kind = 0 ∧ (-1000026 ≤ e → (Dec.number n e).exponent = e) :=
  ⟨rfl, fun h => (Dec.signed_parts _ _ h).2.1⟩

fact dec_rounds on Rounds r x, Cost 0 : Rounds r x → r.kind < 2 ∧ (r.kind = 0 → r.value = nearest x ∧ Exact r.value ∧ places r.value ≤ places x) ∧
    (-10 ^ 100 < nearest x → nearest x < 10 ^ 100 → r.kind = 0) := fun ⟨number, same, finite⟩ =>
  ⟨number, fun h => by rw [same h]; exact ⟨rfl, Dec.nearest_twice x, Dec.places_keeps Dec.roundAt_keeps⟩,
    fun low high => finite (by rw [Dec.Below, show ten 100 = 10 ^ 100 by decide +kernel]; exact ⟨low, high⟩)⟩

fact dec_add on a.add b, Cost 0 : (a.kind = 0 → b.kind = 0 → Rounds (a.add b) (added a.value b.value)) ∧
    ((a.add b).kind = 0 → a.kind = 0 ∧ b.kind = 0) := ⟨Dec.add_rounds, Dec.add_finite⟩
fact dec_sub on a.sub b, Cost 0 : (a.kind = 0 → b.kind = 0 → Rounds (a.sub b) (subtracted a.value b.value)) ∧
    ((a.sub b).kind = 0 → a.kind = 0 ∧ b.kind = 0) ∧ (nearest (subtracted a.value b.value) = 0 → a.value = b.value) :=
  ⟨Dec.sub_rounds, Dec.sub_finite, fun h => by have := Dec.nearest_eq_zero (a.value_fine.sub b.value_fine) h; grind⟩
fact dec_mul on a.mul b, Cost 0 : (a.kind = 0 → b.kind = 0 → Rounds (a.mul b) (multiplied a.value b.value)) ∧
    ((a.mul b).kind = 0 → a.kind = 0 ∧ b.kind = 0) := ⟨Dec.mul_rounds, Dec.mul_finite⟩
fact dec_div on a.div b, Cost 0 : a.kind = 0 → b.kind = 0 → ¬b.value = 0 → Rounds (a.div b) (divided a.value b.value) := Dec.div_rounds
fact dec_plus on a.plus, Cost 0 : a.kind = 0 → Rounds a.plus a.value := Dec.plus_rounds
fact dec_normalize on a.normalize, Cost 0 : a.kind = 0 → Rounds a.normalize a.value := Dec.normalize_rounds
fact dec_scaleb on a.scaleb n, Cost 0 : a.kind = 0 → -2000054 ≤ n → n ≤ 2000054 → Rounds (a.scaleb n) (multiplied a.value (Dec.number 1 n).value) ∨ n < -1000026 :=
  fun h _ _ => Classical.or_iff_not_imp_right.2 fun _ => by
    rw [Dec.number, (Dec.signed_parts _ _ (by omega)).2.2, Rat.intCast_one, Rat.one_mul]; exact Dec.scaleb_rounds h (by omega)

fact dec_shift on multiplied x (Dec.number 1 n).value, Cost 0 : let y := multiplied x (Dec.number 1 n).value
    (n = 0 → y = x) ∧ (n = 1 → y = 10 * x) ∧ (n = 2 → y = 100 * x) ∧ (n = 3 → y = 1000 * x) ∧ (n = 4 → y = 10000 * x) ∧
    (n = -1 → 10 * y = x) ∧ (n = -2 → 100 * y = x) ∧ (n = -3 → 1000 * y = x) ∧ (n = -4 → 10000 * y = x) := by
  have values : [0, 1, 2, 3, 4, -1, -2, -3, -4].map (fun n => (Dec.number 1 n).value) =
    [1, 10, 100, 1000, 10000, 1 / 10, 1 / 100, 1 / 1000, 1 / 10000] := by decide +kernel
  simp only [List.map, List.cons.injEq] at values
  intro y; simp only [y, multiplied]; and_intros <;> rintro rfl <;> simp only [values] <;> grind

fact dec_neg on a.neg, Cost 0 : (a.kind = 0 → Rounds a.neg a.copyNegate.value) ∧ (¬a.kind = 0 → a.kind < 2 → a.neg.kind = -a.kind) ∧
    (2 ≤ a.kind → a.neg.kind = 2) := ⟨Dec.neg_rounds, by have := @Dec.neg_kind a; omega⟩
fact dec_abs on a.abs, Cost 0 : (a.kind = 0 → Rounds a.abs a.copyAbs.value) ∧ (¬a.kind = 0 → a.kind < 2 → a.abs.kind = 1) ∧
    (2 ≤ a.kind → a.abs.kind = 2) := ⟨Dec.abs_rounds, by have := @Dec.abs_kind a; omega⟩

private theorem exact_neg (h : Exact x) : Exact (-x) := by
  have inside := (Dec.below_magnitude x).mono (show _ ≤ Dec.last x + 28 by unfold Dec.last; omega)
  have on' : Dec.Multiple (Dec.last x) (nearest x) := Dec.roundAt_multiple
  rw [h] at on'
  exact Dec.nearest_exact on'.neg (Int.le_max_right ..) (by grind [Dec.Below]) (by grind [Dec.Below])

fact dec_copyNegate on a.copyNegate, Cost 0 : a.copyNegate.value = -a.value ∧ (a.kind = 0 → a.copyNegate.kind = 0) ∧
    places a.copyNegate.value ≤ places a.value ∧ (Exact a.value → Exact a.copyNegate.value) := by
  have parts := a.negated_parts
  rw [parts.1]; exact ⟨rfl, by omega, Dec.places_keeps .neg, exact_neg _⟩
fact dec_copyAbs on a.copyAbs, Cost 0 : 0 ≤ a.copyAbs.value ∧ (a.copyAbs.value = a.value ∨ a.copyAbs.value = -a.value) ∧
    (a.kind = 0 ↔ a.copyAbs.kind = 0) ∧ places a.copyAbs.value ≤ places a.value ∧ (Exact a.value → Exact a.copyAbs.value) := by
  have parts := a.unsigned_parts
  refine ⟨parts.1.1, parts.1.2, by omega, ?_⟩
  obtain same | same := parts.1.2 <;> rw [same]
  · exact ⟨Int.le_refl _, id⟩
  · exact ⟨Dec.places_keeps .neg, exact_neg _⟩

fact dec_quantize on a.quantize u m, Cost 0 : u.kind = 0 → ((a.quantize u m).kind = 0 ∨ (a.quantize u m).kind = 2) ∧
    (a.kind = 0 → u.exponent ≤ 100 → -(10 ^ 28 * ten u.exponent) < roundAt m u.exponent a.value →
      roundAt m u.exponent a.value < 10 ^ 28 * ten u.exponent → (a.quantize u m).kind = 0) ∧
    ((a.quantize u m).kind = 0 → a.kind = 0 ∧ (a.quantize u m).value = roundAt m u.exponent a.value ∧ (a.quantize u m).exponent = u.exponent ∧
      -(10 ^ 28 * ten u.exponent) < (a.quantize u m).value ∧ (a.quantize u m).value < 10 ^ 28 * ten u.exponent ∧ Exact (a.quantize u m).value) := fun unit => by
  by_cases finite : a.kind = 0
  · obtain ⟨kinds, fits, known⟩ := Dec.quantize_value finite unit m
    refine ⟨kinds, fun _ h low high => fits h ((Dec.below_28 ..).2 ⟨low, high⟩), fun h => ?_⟩
    obtain ⟨same, last, size⟩ := known h
    have ⟨low, high⟩ := (Dec.below_28 ..).1 size
    rw [Int.add_comm] at size
    rw [same]
    exact ⟨finite, rfl, last, low, high, Dec.nearest_exact Dec.roundAt_multiple u.exponent_range (Rat.le_of_lt size.1) (Rat.le_of_lt size.2)⟩
  · have := Dec.quantize_special finite unit m; exact ⟨by omega, by omega, by omega⟩

fact dec_toInt on a.toInt m, Cost 0 : (a.toInt m : Rat) = roundAt m 0 a.value := a.toInt_value m
fact dec_toIntegral on a.toIntegral m, Cost 0 : a.kind = 0 → (a.toIntegral m).kind = 0 ∧ (a.toIntegral m).value = roundAt m 0 a.value :=
  (Dec.toIntegral_value · m)

fact dec_floorDiv on a.floorDiv b, Cost 0 : a.kind = 0 → b.kind = 0 → ¬b.value = 0 →
    (-10 ^ 28 < roundAt .down 0 (divided a.value b.value) ∧ roundAt .down 0 (divided a.value b.value) < 10 ^ 28 →
      (a.floorDiv b).kind = 0 ∧ (a.floorDiv b).value = roundAt .down 0 (divided a.value b.value)) ∧
    (¬(-10 ^ 28 < roundAt .down 0 (divided a.value b.value) ∧ roundAt .down 0 (divided a.value b.value) < 10 ^ 28) → (a.floorDiv b).kind = 2) := by
  rw [← Dec.ten_28]; exact Dec.floorDiv_value

/-- What `%` would give with no limit on digits. -/
def _root_.Py.Dec.rest (a b : Dec) : Rat := a.value - roundAt .down 0 (a.value / b.value) * b.value

fact dec_mod on a.mod b, Cost 0 : (¬a.kind = 0 → (a.mod b).kind = 2) ∧ (a.kind = 0 → b.kind = 0 → ¬b.value = 0 →
    (-10 ^ 28 < roundAt .down 0 (divided a.value b.value) ∧ roundAt .down 0 (divided a.value b.value) < 10 ^ 28 → Rounds (a.mod b) (a.rest b)) ∧
    (¬(-10 ^ 28 < roundAt .down 0 (divided a.value b.value) ∧ roundAt .down 0 (divided a.value b.value) < 10 ^ 28) → (a.mod b).kind = 2)) := by
  rw [← Dec.ten_28]; exact ⟨Dec.mod_special, Dec.mod_rounds⟩

fact dec_rest on a.rest b, Cost 0 : a.rest b = a.value - multiplied (roundAt .down 0 (divided a.value b.value)) b.value ∧
    (places (a.rest b) ≤ places a.value ∨ places (a.rest b) ≤ places b.value) ∧
    (nearest (a.rest b) = 0 → a.rest b = 0 ∧ places a.value ≤ places b.value) ∧
    (b.value = ten b.exponent → -100 < b.exponent → places a.value ≤ -b.exponent → a.rest b = 0) := by
  have part {e} (h : Dec.Multiple e b.value) : Dec.Multiple e (roundAt .down 0 (a.value / b.value) * b.value) := by
    simpa using (@Dec.roundAt_multiple 0 _ _).mul h
  refine ⟨rfl, Dec.places_either fun h g => h.sub (part g), fun h => ?_, fun unit _ few => ?_⟩
  · have zero := Dec.nearest_eq_zero (a.value_fine.sub (part b.value_fine)) h
    refine ⟨zero, Dec.places_keeps fun g => ?_⟩
    rw [show a.value = roundAt .down 0 (a.value / b.value) * b.value by clear part h g; grind]; exact part g
  · obtain ⟨n, same⟩ := Dec.of_places few (by omega)
    rw [Dec.rest, unit, same, Int.neg_neg, Rat.mul_div_cancel (Rat.ne_of_gt (Dec.ten_pos _)), Dec.roundAt_fixed (.int n), Rat.sub_self]

/-! The exact results. -/

fact dec_added on added x y, Cost 0 : added x y = x + y ∧ (places (added x y) ≤ places x ∨ places (added x y) ≤ places y) :=
  ⟨rfl, Dec.places_either .add⟩
fact dec_subtracted on subtracted x y, Cost 0 : subtracted x y = x - y ∧
    (places (subtracted x y) ≤ places x ∨ places (subtracted x y) ≤ places y) := ⟨rfl, Dec.places_either .sub⟩
fact dec_multiplied on multiplied x y, Cost 0 : multiplied x y = multiplied y x ∧ (0 < x → 0 < y → 0 < multiplied x y) ∧
    (places x < 100 → places y < 100 → places (multiplied x y) ≤ -30 ∨ places (multiplied x y) ≤ places x + places y) :=
  ⟨Rat.mul_comm .., Rat.mul_pos, Dec.places_mul⟩
fact dec_divided on divided x y, nearest (divided x y), Cost 0 | divided x y, roundAt m e (divided x y), Cost 0 :
    (¬y = 0 → multiplied (divided x y) y = x) ∧ (0 < y → (0 ≤ x ↔ 0 ≤ divided x y) ∧ (x ≤ y ↔ divided x y ≤ 1)) ∧
    (places x < 100 → places (divided 1 y) < 100 → places (divided x y) ≤ -30 ∨ places (divided x y) ≤ places x + places (divided 1 y)) := by
  refine ⟨Rat.div_mul_cancel, fun h => ?_, ?_⟩
  · simp only [divided, ← Rat.not_lt, Rat.div_lt_iff h, Rat.lt_div_iff h, Rat.zero_mul, Rat.one_mul, and_self]
  · simpa only [divided, Rat.div_def, Rat.one_mul] using @Dec.places_mul x y⁻¹

fact dec_factors on multiplied x y, multiplied x z, Cost 1 : (0 ≤ x → y ≤ z → multiplied x y ≤ multiplied x z) ∧
    (0 < x → y < z → multiplied x y < multiplied x z) :=
  ⟨fun h g => Rat.mul_le_mul_of_nonneg_left g h, fun h g => Rat.mul_lt_mul_of_pos_left g h⟩
fact dec_products on multiplied x y, multiplied z w, Cost 7 : 0 ≤ x → 0 ≤ y → x ≤ z → y ≤ w → multiplied x y ≤ multiplied z w :=
  fun a b c d => Rat.le_trans (Rat.mul_le_mul_of_nonneg_right c b) (Rat.mul_le_mul_of_nonneg_left d (Rat.le_trans a c))
fact dec_complement on multiplied x y, multiplied x z, Cost 4 : (y + z = 1 → multiplied x y + multiplied x z = x) ∧
    (y + z = 100 → multiplied x y + multiplied x z = 100 * x) ∧ (y = z + 1 → multiplied x y = multiplied x z + x) ∧
    (y = z + 100 → multiplied x y = multiplied x z + 100 * x) := by unfold multiplied; grind

/-! Rounding to the context is close, monotone, and exact while the coefficient fits. -/

fact dec_nearest on nearest x, Cost 0 :
    (0 ≤ x → 0 ≤ nearest x ∧ 2 * 10 ^ 27 * (nearest x - x) ≤ x + 1 / 10 ^ 30 ∧ 2 * 10 ^ 27 * (x - nearest x) ≤ x + 1 / 10 ^ 30) ∧
    (x ≤ 0 → nearest x ≤ 0 ∧ 2 * 10 ^ 27 * (nearest x - x) ≤ 1 / 10 ^ 30 - x ∧ 2 * 10 ^ 27 * (x - nearest x) ≤ 1 / 10 ^ 30 - x) := Dec.near x
fact dec_fits on nearest x, Cost 0 : Exact x → nearest x = x := id
fact dec_exact on Exact x, Cost 0 : places x < 100 → -room (places x) ≤ x → x ≤ room (places x) → Exact x := Dec.exact_within (Int.le_refl _)
fact dec_nearer on nearest x, nearest y, Cost 4 : x ≤ y → nearest x ≤ nearest y := Dec.nearest_mono
fact dec_between on nearest x, Given a, Cost 1 : Exact a.value → (x ≤ a.value → nearest x ≤ a.value) ∧ (a.value ≤ x → a.value ≤ nearest x) :=
  fun h => by have := @Dec.nearest_mono x a.value; have := @Dec.nearest_mono a.value x; rw [h] at *; exact ⟨‹_›, ‹_›⟩

fact dec_mirrored on nearest x, Given a, Cost 4 : Exact a.value → (x ≤ -a.value → nearest x ≤ -a.value) ∧ (-a.value ≤ x → -a.value ≤ nearest x) :=
  fun h => by have := @Dec.nearest_mono x (-a.value); have := @Dec.nearest_mono (-a.value) x; rw [exact_neg _ h] at *; exact ⟨‹_›, ‹_›⟩

fact dec_room on room k, Cost 0 : (k ≤ 0 → 10 ^ 28 ≤ room k) ∧ (k ≤ 2 → 10 ^ 26 ≤ room k) ∧ (k ≤ 4 → 10 ^ 24 ≤ room k) ∧ (k ≤ 6 → 10 ^ 22 ≤ room k) ∧
    (k ≤ 8 → 10 ^ 20 ≤ room k) ∧ (k ≤ 12 → 10 ^ 16 ≤ room k) ∧ (k ≤ 18 → 10 ^ 10 ≤ room k) := by
  have step (n : Nat) (h : k ≤ 28 - n) : 10 ^ n ≤ room k := Rat.zpow_natCast 10 n ▸ Dec.ten_le (by omega)
  exact ⟨step 28, step 26, step 24, step 22, step 20, step 16, step 10⟩

/-! Rounding to a unit. -/

fact dec_ten on ten e, Cost 0 : 0 < ten e ∧ (e ≤ 0 → ten e ≤ 1) ∧ (0 ≤ e → 1 ≤ ten e) ∧ (e = -2 → ten e = 1 / 100) ∧ (-10 ≤ e → 1 / 10 ^ 10 ≤ ten e) :=
  ⟨Dec.ten_pos e, (Dec.ten_zero ▸ Dec.ten_le ·), (Dec.ten_zero ▸ Dec.ten_le ·), by rintro rfl; decide +kernel,
    fun h => Rat.le_trans (by decide +kernel) (Dec.ten_le h)⟩
fact dec_exponent on a.exponent, Cost 1 : a.exponent ≤ 30 → places a.value ≤ -a.exponent :=
  fun _ => Dec.places_le (by omega) fun _ => by simpa using a.value_multiple

fact dec_roundAt on roundAt m e x, Cost 0 : x - ten e < roundAt m e x ∧ roundAt m e x < x + ten e ∧ (0 ≤ x → 0 ≤ roundAt m e x) ∧ (x ≤ 0 → roundAt m e x ≤ 0) ∧
    (e ≤ 30 → places (roundAt m e x) ≤ -e) ∧ (-100 < e → places x ≤ -e → roundAt m e x = x) :=
  ⟨(Dec.roundAt_gives m e x).1.1, (Dec.roundAt_gives m e x).1.2, Dec.le_roundAt .zero, Dec.roundAt_le .zero,
    fun _ => Dec.places_le (by omega) fun _ => by simpa using Dec.roundAt_multiple,
    fun _ h => Dec.roundAt_fixed (by simpa using Dec.of_places h (by omega))⟩
fact dec_roundAt_order on roundAt m e x, roundAt m k y, Cost 2 : e = k → x ≤ y → roundAt m e x ≤ roundAt m k y := by
  rintro rfl; exact Dec.roundAt_mono
fact dec_roundAt_between on roundAt m e x, Given a, Cost 1 : -100 < e → places a.value ≤ -e →
    (x ≤ a.value → roundAt m e x ≤ a.value) ∧ (a.value ≤ x → a.value ≤ roundAt m e x) := fun _ h =>
  have on' : Dec.Multiple e a.value := by simpa using Dec.of_places h (by omega)
  ⟨Dec.roundAt_le on', Dec.le_roundAt on'⟩
fact dec_gap on ten e, Given a, Given b, Cost 7 : -100 < e → places a.value ≤ -e → places b.value ≤ -e → a.value < b.value → a.value + ten e ≤ b.value :=
  fun _ h g => by simpa using (Dec.of_places h (by omega)).gap (Dec.of_places g (by omega))

fact dec_floor on roundAt .floor e x, Cost 0 : roundAt .floor e x ≤ x := (Dec.roundAt_gives .floor e x).2
fact dec_ceiling on roundAt .ceiling e x, Cost 0 : x ≤ roundAt .ceiling e x := (Dec.roundAt_gives .ceiling e x).2
fact dec_down on roundAt .down e x, Cost 0 : (0 ≤ x → roundAt .down e x ≤ x) ∧ (x ≤ 0 → x ≤ roundAt .down e x) := (Dec.roundAt_gives .down e x).2
fact dec_up on roundAt .up e x, Cost 0 : (0 ≤ x → x ≤ roundAt .up e x) ∧ (x ≤ 0 → roundAt .up e x ≤ x) := (Dec.roundAt_gives .up e x).2
fact dec_halfEven on roundAt .halfEven e x, Cost 0 : 2 * (roundAt .halfEven e x - x) ≤ ten e ∧ 2 * (x - roundAt .halfEven e x) ≤ ten e :=
  (Dec.roundAt_gives .halfEven e x).2
fact dec_halfUp on roundAt .halfUp e x, Cost 0 : 2 * (roundAt .halfUp e x - x) ≤ ten e ∧ 2 * (x - roundAt .halfUp e x) ≤ ten e ∧
    (0 ≤ x → 2 * (x - roundAt .halfUp e x) < ten e) ∧ (x ≤ 0 → 2 * (roundAt .halfUp e x - x) < ten e) := (Dec.roundAt_gives .halfUp e x).2
fact dec_halfDown on roundAt .halfDown e x, Cost 0 : 2 * (roundAt .halfDown e x - x) ≤ ten e ∧ 2 * (x - roundAt .halfDown e x) ≤ ten e ∧
    (0 ≤ x → 2 * (roundAt .halfDown e x - x) < ten e) ∧ (x ≤ 0 → 2 * (x - roundAt .halfDown e x) < ten e) := (Dec.roundAt_gives .halfDown e x).2

/-! A value that may be an `int`. -/

fact dec_mixed_int on Dec.Mixed.int n, Cost 0 : (Dec.Mixed.int n).toDec = Dec.ofInt n ∧ (Dec.Mixed.int n).isInt = true ∧ (Dec.Mixed.int n).toInt = n :=
  ⟨rfl, rfl, rfl⟩
fact dec_mixed_dec on Dec.Mixed.dec a, Cost 0 : (Dec.Mixed.dec a).toDec = a ∧ ¬(Dec.Mixed.dec a).isInt = true := ⟨rfl, nofun⟩

end Py.Fact
