import Automation.Floats.Rounding

/-! What the constructors of a number say of its units. -/

namespace Py.Number

variable {x a b : Number} {p n : Int} {minus : Bool}

theorem units_int : (int n).units = n * one := rfl
theorem isInt_int : (int n).isAnInt = true := rfl
theorem isNaN_int : (int n).isNaN = false := rfl
theorem floor_int : (int n).floor = n := Int.mul_ediv_cancel n (Int.ne_of_gt one_pos)
theorem isInt_nan : nan.isAnInt = false := rfl
theorem isNaN_nan : nan.isNaN = true := rfl
theorem isInt_ofUnits : (ofUnits p minus).isAnInt = false := rfl
theorem isNaN_ofUnits : (ofUnits p minus).isNaN = false := rfl

theorem units_ofUnits : (ofUnits p minus).units = nearest p := by
  simp only [ofUnits, units]; congr 1; split <;> simp at * <;> omega

theorem of_int (whole : x.isAnInt = true) : x.isNaN = false ∧ x.units = x.floor * one := by
  cases x <;> first | exact ⟨rfl, by rw [floor_int]; rfl⟩ | cases whole

theorem of_nan (h : x.isNaN = true) : x.isAnInt = false ∧ x.units = 0 := by
  cases x <;> first | exact ⟨rfl, rfl⟩ | cases h

theorem of_float (h : x.isAnInt = false) : nearest x.units = x.units := by
  cases x
  · cases h
  · exact nearest_zero
  · exact nearest_idem _

theorem of_small (whole : x.isAnInt = true) (low : -2 ^ 53 * one ≤ x.units) (high : x.units ≤ 2 ^ 53 * one) :
    nearest x.units = x.units := by
  rw [(of_int whole).2] at *
  exact nearest_whole (Int.le_of_mul_le_mul_right low one_pos) (Int.le_of_mul_le_mul_right high one_pos)

theorem neg_parts (x : Number) : x.neg.isAnInt = x.isAnInt ∧ x.neg.isNaN = x.isNaN ∧ x.neg.units = -x.units := by
  rcases x with n | _ | ⟨_ | _, size⟩ <;> simp [neg, isAnInt, isNaN, units, Int.neg_mul, nearest_neg]

theorem minus_units (x : Number) : (x.isMinus = true → x.units ≤ 0) ∧ (x.isMinus = false → 0 ≤ x.units) := by
  rcases x with n | _ | ⟨_ | _, size⟩
  · simp [isMinus, units, one_eq]; omega
  · simp [units]
  · simpa [isMinus, units, nearest_zero] using @nearest_mono 0 size
  · simpa [isMinus, units, nearest_zero] using @nearest_mono (-size) 0

theorem times_ints (ha : a.isAnInt = true) (hb : b.isAnInt = true) : timesUnits a.units b.units = a.floor * b.floor * one := by
  rw [(of_int ha).2, (of_int hb).2, timesUnits, ← Int.mul_assoc, toOdd_mul one_pos, Int.mul_right_comm]

theorem lt_trans {c : Number} (h : lt a b = true) (k : lt b c = true) : lt a c = true := by grind [lt]

theorem best_of (better : Number → Number → Bool) (trans : ∀ {a b c}, better a b = true → better b c = true → better a c = true)
    (strict : ∀ a, better a a = false) (xs : List Number) (x : Number) :
    let best := xs.foldl (fun best y => if better y best then y else best) x
    best ∈ x :: xs ∧ (best = x ∨ better best x = true) ∧ ∀ y ∈ xs, better y best = false := by
  induction xs generalizing x with
  | nil => simp
  | cons y ys ih =>
    have := ih (if better y x then y else x)
    simp only [List.foldl_cons] at *
    generalize List.foldl _ _ ys = best at *
    have := @trans best y x; have := @trans y best x; have := @trans y best y; have := strict y
    clear ih trans strict; grind

theorem minimum_spec {xs : List Number} (some : xs ≠ []) : minimum xs ∈ xs ∧ ∀ y ∈ xs, lt y (minimum xs) = false := by
  have strict (a) : lt a a = false := by simp [lt]
  obtain ⟨x, xs, rfl⟩ := List.exists_cons_of_ne_nil some
  have : minimum (x :: xs) ∈ _ ∧ (minimum (x :: xs) = _ ∨ lt (minimum (x :: xs)) _ = _) ∧ ∀ y ∈ xs, lt y (minimum (x :: xs)) = false :=
    best_of lt lt_trans strict xs x
  have := @lt_trans x (minimum (x :: xs)) x; grind

theorem maximum_spec {xs : List Number} (some : xs ≠ []) : maximum xs ∈ xs ∧ ∀ y ∈ xs, lt (maximum xs) y = false := by
  have strict (a) : lt a a = false := by simp [lt]
  obtain ⟨x, xs, rfl⟩ := List.exists_cons_of_ne_nil some
  have : maximum (x :: xs) ∈ _ ∧ (maximum (x :: xs) = _ ∨ lt _ (maximum (x :: xs)) = _) ∧ ∀ y ∈ xs, lt (maximum (x :: xs)) y = false :=
    best_of (fun a b => lt b a) (fun h k => lt_trans k h) strict xs x
  have := @lt_trans x (maximum (x :: xs)) x; grind

end Py.Number
