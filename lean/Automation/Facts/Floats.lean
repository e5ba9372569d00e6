import Automation.Facts.Form
import Automation.Floats.Units
import Semantics.FloatText

/-! Floats, for the solver. It sees a number as its `units`, and rounding as a monotone function on integers. -/

namespace Py.Fact

open Number

variable (x y a b : Number) (xs : List Number) (o : Option Int) (text : List Int) (p q r s n c : Int)

local macro "ONE" : term => `(two% 1076)
local macro "TOP" : term => `(two% 2100)
local macro "ENDLESS " p:term:max : term => `(($p = TOP ∨ $p = -TOP))
/-- The units of a number, once it is a float. -/
local macro "NEAR " x:term:max : term => `(nearest (units $x))
local macro "INTS " a:term:max b:term:max : term => `((isAnInt $a = true ∧ isAnInt $b = true))
/-- `t` is `p` times a factor `q`, which is compared with the integer `c`. -/
local macro "SCALES " t:term:max p:term:max q:term:max c:term:max : term => `(
  (0 ≤ $p → ($q ≤ $c * ONE → $t ≤ $c * $p) ∧ ($c * ONE ≤ $q → $c * $p ≤ $t)) ∧
  ($p ≤ 0 → ($q ≤ $c * ONE → $c * $p ≤ $t) ∧ ($c * ONE ≤ $q → $t ≤ $c * $p)))

/-! ## Numbers -/

fact number_kinds on units x | isNaN x | side x, Cost 0 :
    (isAnInt x = true → isNaN x = false ∧ side x = 0) ∧ (isNaN x = true → units x = 0) ∧
    (isAnInt x = false → -TOP ≤ units x ∧ units x ≤ TOP ∧
      (units x = TOP → side x = 1) ∧ (units x = -TOP → side x = -1) ∧ (-TOP < units x → units x < TOP → side x = 0)) := by
  have := @of_int x; have := @of_nan x; have := @of_float x; have := nearest_bounds x.units; have := top_eq
  unfold side; grind
fact number_exact on units x : isAnInt x = false ∨ (-two% 1129 ≤ units x ∧ units x ≤ two% 1129) → NEAR x = units x := by
  have := @of_small x; have := @of_float x; rw [one_eq] at *; grind
fact number_int on int n, Cost 0 : isAnInt (int n) = true ∧ units (int n) = n * ONE := ⟨rfl, one_eq ▸ rfl⟩
fact number_finite on isFinite x, Cost 0 : isFinite x = true ↔ isNaN x = false ∧ side x = 0 := by simp [isFinite]
fact number_lt on lt a b, Cost 0 : lt a b = true ↔
    isNaN a = false ∧ isNaN b = false ∧ (side a < side b ∨ (side a = side b ∧ units a < units b)) := by grind [lt]
fact number_le on le a b, Cost 0 : le a b = true ↔
    isNaN a = false ∧ isNaN b = false ∧ (side a < side b ∨ (side a = side b ∧ units a ≤ units b)) := by grind [le, lt, eq]
fact number_eq on eq a b, Cost 0 : eq a b = true ↔
    isNaN a = false ∧ isNaN b = false ∧ side a = side b ∧ units a = units b := by grind [eq]
fact number_lesser on lesser a b, Cost 0 : (lt b a = true → lesser a b = b) ∧ (lt b a = false → lesser a b = a) := by
  grind [lesser]
fact number_greater on greater a b, Cost 0 : (lt a b = true → greater a b = b) ∧ (lt a b = false → greater a b = a) := by
  grind [greater]
fact number_neg on neg x, Cost 0 : isAnInt (neg x) = isAnInt x ∧ isNaN (neg x) = isNaN x ∧ units (neg x) = -units x := neg_parts x
fact number_abs on Number.abs x, Cost 0 : isAnInt x.abs = isAnInt x ∧ isNaN x.abs = isNaN x ∧
    (0 ≤ units x → units x.abs = units x) ∧ (units x ≤ 0 → units x.abs = -units x) := by
  have := neg_parts x; have := minus_units x; unfold Number.abs; grind
fact number_float on toFloat x, Cost 0 : isAnInt (toFloat x) = false ∧ isNaN (toFloat x) = isNaN x ∧ units (toFloat x) = NEAR x := by
  have := @of_int x; have := @of_float x; unfold toFloat; grind [isInt_ofUnits, isNaN_ofUnits, units_ofUnits]
fact number_fits on fits x, Cost 4 : fits x = true ↔ isAnInt x = false ∨ (-TOP < NEAR x ∧ NEAR x < TOP) := by simp [fits, top_eq]
fact number_beside on fitsBeside a b, Cost 0 : fitsBeside a b = true ↔ isAnInt b = true ∨ fits a = true := by simp [fitsBeside]
fact number_size on intSize x, Cost 6 : (isAnInt x = false → intSize x = 0) ∧
    (isAnInt x = true → (0 ≤ units x → units x = intSize x * ONE) ∧ (units x ≤ 0 → -units x = intSize x * ONE)) := by
  have := @of_int x; rw [one_eq] at this; unfold intSize; grind
fact number_small on intSize x, units x : intSize x ≤ two% 53 → isAnInt x = true → -two% 1129 ≤ units x ∧ units x ≤ two% 1129 := by
  have := number_size x; unfold On at this; intro _ whole; have := this.2 whole; omega
fact number_parsed on parse text : text.length = 0 → parse text = none := fun h =>
  List.length_eq_zero_iff.1 h ▸ by decide +kernel
fact number_extended on orElse o x, Cost 0 : (o = none → orElse o x = x) ∧ (o ≠ none → orElse o x = int (o.getD default)) := by
  cases o <;> simp [orElse]

/-! ## To an int -/

fact number_floor on floor x, Cost 0 : floor x * ONE ≤ units x ∧ units x < floor x * ONE + ONE := by rw [floor, one_eq]; omega
fact number_ceil on ceil x, Cost 0 : units x ≤ ceil x * ONE ∧ ceil x * ONE < units x + ONE := by rw [ceil, one_eq]; omega
fact number_trunc on trunc x, Cost 0 : (units x < 0 → trunc x = ceil x) ∧ (0 ≤ units x → trunc x = floor x) := by grind [trunc]
fact number_round on round x, Cost 0 : 2 * units x ≤ 2 * (round x * ONE) + ONE ∧ 2 * (round x * ONE) ≤ 2 * units x + ONE := by
  have := halfEven_near one_pos x.units; rw [← one_eq]; exact ⟨this.1, this.2.1⟩
fact number_rounds on round a, round b : units a ≤ units b → round a ≤ round b := halfEven_mono one_pos

/-! ## Rounding -/

fact nearest_range on nearest p : -TOP ≤ nearest p ∧ nearest p ≤ TOP ∧ (0 ≤ p → 0 ≤ nearest p) ∧ (p ≤ 0 → nearest p ≤ 0) ∧
    (ONE ≤ p → ONE ≤ nearest p) ∧ (p ≤ ONE → nearest p ≤ ONE) ∧
    (p ≤ two% 2099 → nearest p ≤ two% 2099) ∧ (-two% 2099 ≤ p → -two% 2099 ≤ nearest p) := by
  have fixed {c} (h : nearest c = c) : (c ≤ p → c ≤ nearest p) ∧ (p ≤ c → nearest p ≤ c) :=
    ⟨fun k => h ▸ nearest_mono k, fun k => h ▸ nearest_mono k⟩
  have := top_eq ▸ nearest_bounds p; have := fixed nearest_zero; have := @fixed ONE (by decide +kernel)
  have := @fixed (two% 2099) (by decide +kernel); have := @fixed (-two% 2099) (by decide +kernel)
  omega
fact nearest_order on nearest p, nearest q : p ≤ q → nearest p ≤ nearest q := nearest_mono
fact nearest_mirror on nearest p, nearest q, Cost 4 :
    (p + q ≤ 0 → nearest p + nearest q ≤ 0) ∧ (0 ≤ p + q → 0 ≤ nearest p + nearest q) := by
  have := @nearest_mono p (-q); have := @nearest_mono (-q) p; rw [nearest_neg] at *; omega
fact nearest_error on nearest p, Cost 3 :
    (0 ≤ p → two% 53 * (nearest p - p - 2) ≤ p ∧ (nearest p < TOP → two% 53 * (p - nearest p - 2) ≤ p)) ∧
    (p ≤ 0 → two% 53 * (p - nearest p - 2) ≤ -p ∧ (-TOP < nearest p → two% 53 * (nearest p - p - 2) ≤ -p)) := by
  have := @nearest_close p; have := @nearest_close (-p); rw [nearest_neg, top_eq] at *; omega
fact nearest_integer on nearest p, Given c, Cost 4 : p = c * ONE → -two% 53 ≤ c → c ≤ two% 53 → nearest p = p :=
  fun same low high => same ▸ one_eq ▸ nearest_whole low high
fact nearest_again on nearest (units x), Cost 2 : nearest (NEAR x) = NEAR x := nearest_idem _

/-! ## Arithmetic -/

local macro "by_kinds " a:ident b:ident : tactic => `(tactic| (
  have := @of_int $a; have := @of_int $b; have := nearest_idem (units $a); have := nearest_idem (units $b)
  have := nearest_neg (NEAR $b); have := nearest_neg top; have := nearest_top; have := nearest_zero; have := top_pos
  simp only [← top_eq, add, sub, mul, Number.div, arithmetic, plus, Endless]
  repeat' split
  all_goals simp only [isInt_int, isNaN_int, units_int, isInt_nan, isNaN_nan, isInt_ofUnits, isNaN_ofUnits, units_ofUnits]
  all_goals grind (splits := 40) only))

fact number_add on add a b, Cost 0 : (isAnInt (add a b) = true ↔ INTS a b) ∧ (INTS a b → units (add a b) = units a + units b) ∧
    (¬INTS a b → (isNaN (add a b) = true ↔ isNaN a = true ∨ isNaN b = true ∨ (ENDLESS (NEAR a) ∧ NEAR b = -NEAR a)) ∧
      (isNaN (add a b) = false → (ENDLESS (NEAR a) → units (add a b) = NEAR a) ∧ (ENDLESS (NEAR b) → units (add a b) = NEAR b) ∧
        (¬ENDLESS (NEAR a) → ¬ENDLESS (NEAR b) → units (add a b) = nearest (NEAR a + NEAR b)))) := by by_kinds a b
fact number_sub on sub a b, Cost 0 : (isAnInt (sub a b) = true ↔ INTS a b) ∧ (INTS a b → units (sub a b) = units a - units b) ∧
    (¬INTS a b → (isNaN (sub a b) = true ↔ isNaN a = true ∨ isNaN b = true ∨ (ENDLESS (NEAR a) ∧ NEAR b = NEAR a)) ∧
      (isNaN (sub a b) = false → (ENDLESS (NEAR a) → units (sub a b) = NEAR a) ∧ (ENDLESS (NEAR b) → units (sub a b) = -NEAR b) ∧
        (¬ENDLESS (NEAR a) → ¬ENDLESS (NEAR b) → units (sub a b) = nearest (NEAR a - NEAR b)))) := by
  rw [Int.sub_eq_add_neg (a := NEAR a)]; by_kinds a b
fact number_mul on mul a b, Cost 0 : (isAnInt (mul a b) = true ↔ INTS a b) ∧ (INTS a b → units (mul a b) = timesUnits (units a) (units b)) ∧
    (¬INTS a b → (isNaN (mul a b) = true ↔
        isNaN a = true ∨ isNaN b = true ∨ (ENDLESS (NEAR a) ∧ NEAR b = 0) ∨ (NEAR a = 0 ∧ ENDLESS (NEAR b))) ∧
      (isNaN (mul a b) = false →
        (ENDLESS (NEAR a) ∨ ENDLESS (NEAR b) →
          ((NEAR a < 0 ↔ NEAR b < 0) → units (mul a b) = TOP) ∧ (¬(NEAR a < 0 ↔ NEAR b < 0) → units (mul a b) = -TOP)) ∧
        (¬ENDLESS (NEAR a) → ¬ENDLESS (NEAR b) → units (mul a b) = nearest (timesUnits (NEAR a) (NEAR b))))) := by
  have := @times_ints a b; by_kinds a b
fact number_div on Number.div a b, Cost 0 : isAnInt (a.div b) = false ∧
    (INTS a b → isNaN (a.div b) = false ∧ units (a.div b) = nearest (over (units a) (units b))) ∧
    (¬INTS a b → (isNaN (a.div b) = true ↔ isNaN a = true ∨ isNaN b = true ∨ (ENDLESS (NEAR a) ∧ ENDLESS (NEAR b))) ∧
      (isNaN (a.div b) = false →
        (ENDLESS (NEAR a) → (0 ≤ NEAR b → units (a.div b) = NEAR a) ∧ (NEAR b < 0 → units (a.div b) = -NEAR a)) ∧
        (ENDLESS (NEAR b) → units (a.div b) = 0) ∧
        (¬ENDLESS (NEAR a) → ¬ENDLESS (NEAR b) → units (a.div b) = nearest (over (NEAR a) (NEAR b))))) := by
  have := nearest_neg (NEAR a); by_kinds a b
fact number_twice on add a b, Cost 4 :
    (-TOP ≤ 2 * NEAR a → 2 * NEAR a ≤ TOP → nearest (2 * NEAR a) = 2 * NEAR a) ∧
    (-TOP ≤ 2 * NEAR b → 2 * NEAR b ≤ TOP → nearest (2 * NEAR b) = 2 * NEAR b) := by
  simp only [nearest_twice, top_eq]; omega
fact number_mod on Number.mod a b : isFinite a = true → isFinite b = true → fits a = true → fits b = true → NEAR b = units b → 0 < units b →
    isNaN (a.mod b) = false ∧ 0 ≤ units (a.mod b) ∧ units (a.mod b) ≤ units b ∧ (isAnInt (a.mod b) = true ↔ INTS a b) := by
  intro ha hb fit fit' exact pos
  have := @of_float a; have := @of_int b
  simp only [isFinite, side, fits] at ha hb fit fit'
  simp only [Number.mod, arithmetic, Endless, exact]
  split
  · have whole : 0 < b.floor := by rw [one_eq] at *; grind
    have := Int.fmod_nonneg_of_pos a.floor whole; have := Int.fmod_lt_of_pos a.floor whole
    simp only [isNaN_int, units_int, isInt_int, one_eq] at *; grind
  · have := Int.fmod_nonneg_of_pos (NEAR a) pos; have := Int.fmod_lt_of_pos (NEAR a) pos
    have := @nearest_mono 0 ((NEAR a).fmod b.units); have := @nearest_mono ((NEAR a).fmod b.units) b.units; have := nearest_zero
    have := top_pos
    rw [if_neg (by grind only), if_neg (by grind only), if_neg (by grind only)]
    simp only [isNaN_ofUnits, units_ofUnits, isInt_ofUnits]; grind only
fact number_sqrt on sqrt x : isAnInt (sqrt x) = false ∧ isNaN (sqrt x) = isNaN x ∧ (0 ≤ units x → 0 ≤ units (sqrt x)) := by
  have := @nearest_mono 0 (root (NEAR x)) (by simp only [root]; omega); have := nearest_zero; have := @of_int x
  unfold sqrt; split
  · simp_all [isInt_ofUnits, isNaN_ofUnits, units_ofUnits, isFinite]
  · grind [isFinite, side]
fact number_close on isClose a b x y : isClose a b x y = true ↔ eq a b = true ∨ (side a = 0 ∧ side b = 0 ∧
    (le (sub b a).abs (mul x b).abs = true ∨ le (sub b a).abs (mul x a).abs = true ∨ le (sub b a).abs y = true)) := by
  simp [isClose, and_assoc, or_assoc]

fact times_unit on timesUnits p q : SCALES (timesUnits p q) p q 0 ∧ SCALES (timesUnits p q) p q 1 ∧ SCALES (timesUnits p q) q p 0 ∧ SCALES (timesUnits p q) q p 1 :=
  one_eq ▸ ⟨times_scales p q 0, times_scales p q 1, times_comm q p ▸ times_scales q p 0, times_comm q p ▸ times_scales q p 1⟩
fact times_word on timesUnits p q, Cost 2 : SCALES (timesUnits p q) p q (two% 64) ∧ SCALES (timesUnits p q) p q (-two% 64) ∧
    SCALES (timesUnits p q) q p (two% 64) ∧ SCALES (timesUnits p q) q p (-two% 64) :=
  one_eq ▸ ⟨times_scales p q _, times_scales p q _, times_comm q p ▸ times_scales q p _, times_comm q p ▸ times_scales q p _⟩
fact times_whole on timesUnits p q, int c, Cost 2 : SCALES (timesUnits p q) p q c ∧ SCALES (timesUnits p q) q p c :=
  one_eq ▸ ⟨times_scales p q c, times_comm q p ▸ times_scales q p c⟩
fact times_order on timesUnits p q, timesUnits r s, Cost 2 :
    (0 ≤ p → p ≤ r → 0 ≤ q → q ≤ s → timesUnits p q ≤ timesUnits r s) ∧ (p ≤ r → 0 ≤ q → q = s → timesUnits p q ≤ timesUnits r s) ∧
    (0 ≤ p → p = r → q ≤ s → timesUnits p q ≤ timesUnits r s) ∧ (p = s → q = r → timesUnits p q = timesUnits r s) :=
  ⟨fun _ h k l => times_mono (Int.mul_le_mul h l k (by omega)), fun h k l => l ▸ times_mono (Int.mul_le_mul_of_nonneg_right h k),
    fun h k l => k ▸ times_mono (Int.mul_le_mul_of_nonneg_left l h), fun h k => h ▸ k ▸ times_comm _ _⟩
fact times_error on timesUnits p q, Cost 5 : timesUnits p q * ONE - ONE < p * q ∧ p * q < timesUnits p q * ONE + ONE :=
  one_eq ▸ ⟨(toOdd_spec one_pos _).1, (toOdd_spec one_pos _).2.1⟩

fact over_unit on over p q : 0 < q → (p ≤ q → over p q ≤ ONE) ∧ (q ≤ p → ONE ≤ over p q) ∧ (-q ≤ p → -ONE ≤ over p q) ∧
    (0 ≤ p → 0 ≤ over p q ∧ (ONE ≤ q → over p q ≤ p) ∧ (q ≤ ONE → p ≤ over p q)) ∧
    (p ≤ 0 → over p q ≤ 0 ∧ (ONE ≤ q → p ≤ over p q) ∧ (q ≤ ONE → over p q ≤ p)) := by
  intro pos
  have := over_scales pos p 0; have := over_scales pos p 1; have := over_scales pos p (-1); have := over_one pos p
  rw [one_eq] at *; grind
fact over_negative on over p q, Cost 2 : q < 0 → (0 ≤ p → over p q ≤ 0 ∧ (q ≤ -ONE → -p ≤ over p q)) ∧
    (p ≤ 0 → 0 ≤ over p q ∧ (q ≤ -ONE → over p q ≤ -p)) := by
  intro neg
  have := @over_scales (-q) (by omega) (-p) 0; have := @over_one (-q) (by omega) (-p)
  rw [over_neg neg, one_eq] at *; grind
fact over_int on over p q, int c, Cost 2 : 0 < q → (p ≤ c * q → over p q ≤ c * ONE) ∧ (c * q ≤ p → c * ONE ≤ over p q) ∧
    (q = c * ONE → c * over p q - c < p ∧ p < c * over p q + c) := fun pos =>
  have both := one_eq ▸ over_scales pos p c
  ⟨both.1, both.2, fun same => same ▸ one_eq ▸ over_whole (by omega) p⟩
fact over_order on over p q, over r s, Cost 2 : 0 < s → p ≤ r → q = s ∨ (0 ≤ p ∧ s ≤ q) → over p q ≤ over r s := by
  rintro pos le (rfl | ⟨nonneg, wider⟩)
  · exact over_mono pos pos (Int.mul_le_mul_of_nonneg_right le (by omega))
  · exact over_mono (by omega) pos (Int.mul_le_mul le wider (by omega) (by omega))
fact over_error on over p q, Cost 5 : 0 < q → over p q * q - q < p * ONE ∧ p * ONE < over p q * q + q := fun pos =>
  over_pos pos ▸ one_eq ▸ ⟨(toOdd_spec pos _).1, (toOdd_spec pos _).2.1⟩

/-! ## Ints stay small enough to convert. These need none of the long numerals, and so give short certificates. -/

fact size_fits on fits x, Cost 0 : intSize x ≤ two% 320 → fits x = true := by
  have size := number_size x; have fit := number_fits x; have range := nearest_range (units x); unfold On at size fit range
  intro small; rw [fit]
  cases whole : isAnInt x
  · exact .inl rfl
  · have := size.2 whole; omega
fact size_float on intSize x, Cost 0 : 0 ≤ intSize x ∧ (isAnInt x = false → intSize x = 0) := by unfold intSize; grind only
fact size_int on intSize (int n), Cost 0 : intSize (int n) = n ∨ intSize (int n) = -n := by
  simp only [intSize, isInt_int, floor_int, if_true]; omega
fact size_neg on intSize x.neg, Cost 0 : intSize x.neg = intSize x := by cases x <;> simp [neg, intSize, isAnInt, floor_int]
fact size_abs on intSize x.abs, Cost 0 : intSize x.abs = intSize x := by
  unfold Number.abs; split
  · exact size_neg x
  · rfl
fact size_places on intSize (roundTo x n), Cost 0 : intSize (roundTo x n) = intSize x := by
  unfold roundTo; split
  · rfl
  · simp_all [intSize, isInt_ofUnits]
fact size_sum on intSize (add a b), Cost 0 : intSize (add a b) ≤ intSize a + intSize b := by
  unfold add arithmetic plus intSize; repeat' split
  all_goals simp_all [isInt_int, isInt_nan, isInt_ofUnits, floor_int] <;> omega
fact size_difference on intSize (sub a b), Cost 0 : intSize (sub a b) ≤ intSize a + intSize b := by
  unfold sub arithmetic plus intSize; dsimp only; repeat' split
  all_goals simp_all [isInt_int, isInt_nan, isInt_ofUnits, floor_int] <;> omega
fact size_product on intSize (mul a b), Cost 0 :
    (intSize a ≤ two% 65 → intSize (mul a b) ≤ two% 65 * intSize b) ∧ (intSize b ≤ two% 65 → intSize (mul a b) ≤ two% 65 * intSize a) := by
  have ha := (size_float a : _ ∧ _).1; have hb := (size_float b : _ ∧ _).1
  have same : intSize (mul a b) = intSize a * intSize b := by
    by_cases both : INTS a b
    · simp [mul, arithmetic, intSize, both.1, both.2, isInt_int, floor_int, Int.natAbs_mul]
    · have := (number_mul a b : _ ∧ _).1
      cases h : isAnInt a <;> cases k : isAnInt b <;> cases l : isAnInt (mul a b) <;> simp [intSize, h, k, l] at this both ⊢
  rw [same]
  exact ⟨fun h => Int.mul_le_mul_of_nonneg_right h hb, fun h => Int.mul_comm .. ▸ Int.mul_le_mul_of_nonneg_right h ha⟩

/-! ## `round(x, n)` -/

def places (p n : Int) : Int := toMultiple p (10 ^ min n.toNat 400)

private theorem scale_pos : (0 : Int) < 10 ^ min n.toNat 400 := Int.pow_pos (by decide)

fact number_places on roundTo x n, Cost 0 : isAnInt (roundTo x n) = isAnInt x ∧ isNaN (roundTo x n) = isNaN x ∧
    (isAnInt x = true ∨ isFinite x = false → roundTo x n = x) ∧
    (isAnInt x = false → isFinite x = true → units (roundTo x n) = nearest (places (units x) n)) := by
  unfold roundTo places; split
  · grind
  · simp_all [isInt_ofUnits, isNaN_ofUnits, units_ofUnits, isFinite]
fact places_order on places p n, places q n : p ≤ q → places p n ≤ places q n := toMultiple_mono (scale_pos n)
fact places_whole on places p n, int c : (p ≤ c * ONE → places p n ≤ c * ONE) ∧ (c * ONE ≤ p → c * ONE ≤ places p n) := by
  have := @toMultiple_mono _ p (c * one) (scale_pos n); have := @toMultiple_mono _ (c * one) p (scale_pos n)
  rw [toMultiple_whole (scale_pos n), one_eq] at *; unfold places; omega
fact places_error on places p n, Cost 2 : (2 ≤ n → 200 * (places p n - p - 1) ≤ ONE ∧ 200 * (p - places p n - 1) ≤ ONE) ∧
    2 * (places p n - p - 1) ≤ ONE ∧ 2 * (p - places p n - 1) ≤ ONE := by
  have close := toMultiple_close (scale_pos n) p
  have wide (h : 2 ≤ n) : (100 : Int) ≤ 10 ^ min n.toNat 400 := by
    exact_mod_cast Nat.pow_le_pow_right (n := 10) (i := 2) (by decide) (by omega)
  have pos := scale_pos n
  unfold places; generalize (10 : Int) ^ min n.toNat 400 = d at *; generalize toMultiple p d = t at *
  have := @Int.mul_nonneg (t - p - 1) (d - 1); have := @Int.mul_nonneg (p - t - 1) (d - 1)
  have := @Int.mul_nonneg (t - p - 1) (d - 100); have := @Int.mul_nonneg (p - t - 1) (d - 100)
  simp only [Int.sub_mul, Int.mul_sub, one_eq] at *; omega

/-! ## Lists -/

fact number_minimum on minimum xs : xs ≠ [] → minimum xs ∈ xs := fun h => (Number.minimum_spec h).1
fact number_maximum on maximum xs : xs ≠ [] → maximum xs ∈ xs := fun h => (Number.maximum_spec h).1
fact number_least on minimum xs, x ∈ xs : x ∈ xs → lt x (minimum xs) = false := fun h =>
  (Number.minimum_spec (List.ne_nil_of_mem h)).2 x h
fact number_greatest on maximum xs, x ∈ xs : x ∈ xs → lt (maximum xs) x = false := fun h =>
  (Number.maximum_spec (List.ne_nil_of_mem h)).2 x h

theorem add_nonneg (ha : le (int 0) a = true) (hb : le (int 0) b = true) : le (int 0) (add a b) = true := by
  have sign (x) : le (int 0) x = true ↔ isNaN x = false ∧ 0 ≤ units x := by
    have := top_pos; simp only [le, lt, eq, side, isInt_int, isNaN_int, units_int]; grind
  have up {p} (h : 0 ≤ p) := nearest_zero ▸ nearest_mono h
  rw [sign] at *
  have := up ha.2; have := up hb.2; have := @up (NEAR a + NEAR b); have := @of_int (add a b)
  have spec := number_add a b; unfold On at spec
  clear sign up; grind (splits := 30) only

fact number_add_sign on le (int 0) (add a b), Cost 0 : le (int 0) a = true → le (int 0) b = true → le (int 0) (add a b) = true :=
  add_nonneg a b

/-- An item that is negative or NaN, if there is one. -/
noncomputable def negativeIn (xs : List Number) : Number := such fun x => x ∈ xs ∧ le (int 0) x = false

fact number_total_sign on total a xs : le (int 0) a = true →
    le (int 0) (total a xs) = true ∨ (negativeIn xs ∈ xs ∧ le (int 0) (negativeIn xs) = false) := by
  intro start
  by_cases all : ∀ x ∈ xs, le (int 0) x = true
  · left; unfold total
    induction xs generalizing a with
    | nil => exact start
    | cons x xs ih => exact ih _ (add_nonneg _ _ start (all x (by simp))) fun y h => all y (by simp [h])
  · exact .inr (exists_by (fun x => x ∈ xs ∧ le (int 0) x = false) (by simpa using all))

/-- An int that is past `2 ^ 250`, if there is one. -/
noncomputable def hugeIn (xs : List Number) : Number := such fun x => x ∈ xs ∧ two% 250 < intSize x

fact number_total_size on total a xs, Cost 2 :
    intSize (total a xs) ≤ intSize a + two% 250 * xs.length ∨ (hugeIn xs ∈ xs ∧ two% 250 < intSize (hugeIn xs)) := by
  have step (a b) : intSize (add a b) ≤ intSize a + intSize b := size_sum a b
  by_cases all : ∀ x ∈ xs, intSize x ≤ two% 250
  · left; unfold total
    induction xs generalizing a with
    | nil => simp
    | cons x xs ih =>
      have := ih (add a x) fun y h => all y (by simp [h]); have := all x (by simp); have := step a x
      simp only [List.foldl_cons, List.length_cons]; omega
  · exact .inr (exists_by (fun x => x ∈ xs ∧ two% 250 < intSize x) (by simpa using all))

fact number_total_empty on total a xs : xs.length = 0 → total a xs = a := fun h => List.length_eq_zero_iff.1 h ▸ rfl
fact number_total_last on total a (xs ++ [x]) : total a (xs ++ [x]) = add (total a xs) x := by simp [total]
fact number_total_take on total a (take xs n), take xs c : 0 ≤ n → n < xs.length → c = n + 1 →
    total a (take xs c) = add (total a (take xs n)) (get xs n) := fun h k l => by rw [Py.take_step h k l]; simp [total]

end Py.Fact
