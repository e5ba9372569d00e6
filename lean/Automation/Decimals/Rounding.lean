import Semantics.Decimal

/-! Rounding a rational to a power of ten (`roundAt`), and to the context's 28 digits (`nearest`). -/

namespace Py.Dec

variable {e f k : Int} {p q x y : Rat} {m : Rounding}

theorem ten_pos (e : Int) : 0 < ten e := Rat.zpow_pos (by decide)
theorem ten_add (e f : Int) : ten (e + f) = ten e * ten f := Rat.zpow_add (by decide) e f
theorem ten_zero : ten 0 = 1 := Rat.zpow_zero _
theorem ten_succ (e : Int) : ten (e + 1) = ten e * 10 := Rat.zpow_add_one (by decide) e
theorem ten_nat (n : Nat) : ten n = ((10 ^ n : Nat) : Rat) := by simp [ten, Rat.zpow_natCast]
theorem ten_cancel (e : Int) : ten (-e) * ten e = 1 := by rw [← ten_add, Int.add_left_neg, ten_zero]

theorem scaled_lt (x y : Rat) (e : Int) : x * ten e < y * ten e ↔ x < y := Rat.mul_lt_mul_right (ten_pos e)
theorem scaled_le (x y : Rat) (e : Int) : x * ten e ≤ y * ten e ↔ x ≤ y := by
  rw [← Rat.not_lt, scaled_lt, Rat.not_lt]

theorem ten_le (h : e ≤ f) : ten e ≤ ten f := by
  obtain ⟨n, rfl⟩ := Int.le.dest h
  induction n with
  | zero => simp
  | succ n ih => have := ih (by omega); have := ten_pos (e + n); rw [Int.natCast_succ, ← Int.add_assoc, ten_succ]; grind

theorem unscaled (x : Rat) (e : Int) : ∃ y, x = y * ten e := ⟨x * ten (-e), by rw [Rat.mul_assoc, ten_cancel, Rat.mul_one]⟩

theorem cast_gap {a b : Int} (h : a < b) : (a : Rat) + 1 ≤ b := by
  simpa using Rat.intCast_le_intCast.2 (show a + 1 ≤ b from h)

/-! Multiples of a power of ten. -/

def Multiple (e : Int) (x : Rat) : Prop := ∃ n : Int, x = n * ten e

theorem Multiple.zero : Multiple e 0 := ⟨0, by simp⟩
theorem Multiple.int (n : Int) : Multiple 0 n := ⟨n, by simp [ten_zero]⟩
theorem Multiple.neg : Multiple e x → Multiple e (-x) := fun ⟨n, h⟩ => ⟨-n, by simp [h, Rat.neg_mul]⟩
theorem Multiple.add : Multiple e x → Multiple e y → Multiple e (x + y) :=
  fun ⟨a, h⟩ ⟨b, g⟩ => ⟨a + b, by simp [h, g, Rat.add_mul]⟩
theorem Multiple.sub (h : Multiple e x) (g : Multiple e y) : Multiple e (x - y) := Rat.sub_eq_add_neg x y ▸ h.add g.neg
theorem Multiple.mul : Multiple e x → Multiple f y → Multiple (e + f) (x * y) :=
  fun ⟨a, h⟩ ⟨b, g⟩ => ⟨a * b, by rw [ten_add, Rat.intCast_mul]; grind⟩

theorem Multiple.finer (h : Multiple f x) (order : e ≤ f) : Multiple e x := by
  obtain ⟨n, rfl⟩ := Int.le.dest order
  obtain ⟨a, rfl⟩ := h
  exact ⟨a * (10 ^ n : Nat), by rw [ten_add, ten_nat, Rat.intCast_mul, Rat.intCast_natCast]; grind⟩

theorem Multiple.power (order : e ≤ f) : Multiple e (ten f) := Multiple.finer ⟨1, by simp⟩ order

theorem Multiple.gap : Multiple e x → Multiple e y → x < y → x + ten e ≤ y := by
  rintro ⟨a, rfl⟩ ⟨b, rfl⟩ h
  have := (scaled_le _ _ e).2 (cast_gap (Rat.intCast_lt_intCast.1 ((scaled_lt ..).1 h)))
  grind

/-! Sizes. -/

def Below (k : Int) (x : Rat) : Prop := -ten k < x ∧ x < ten k

theorem Below.mono (h : Below e x) (order : e ≤ f) : Below f x := by have := ten_le order; grind [Below]

theorem below_scaled : Below (k + e) (q * ten e) ↔ Below k q := by
  simp only [Below, ten_add, ← Rat.neg_mul, scaled_lt]

theorem digits_le {n j : Nat} (h : 0 < j) : digits n ≤ j ↔ n < 10 ^ j := Nat.length_toDigits_le_iff (by decide) h

private theorem digits_bounds {n : Nat} (h : n ≠ 0) : ten (digits n - 1) ≤ n ∧ n < ten (digits n) := by
  have some : 0 < digits n := Nat.length_toDigits_pos
  rw [show (digits n : Int) - 1 = (digits n - 1 : Nat) by omega, ten_nat, ten_nat, Rat.natCast_le_natCast, Rat.natCast_lt_natCast]
  refine ⟨?_, (digits_le some).1 (Nat.le_refl _)⟩
  by_cases one : digits n = 1
  · simp [one]; omega
  · have := @digits_le n (digits n - 1) (by omega); omega

private theorem magnitude_bounds (h : q ≠ 0) : Below (magnitude q) q ∧ ¬Below (magnitude q - 1) q := by
  have top := @digits_bounds q.num.natAbs (by simpa using h)
  have bottom := digits_bounds q.den_nz
  have positive : (0 : Rat) < q.den := Rat.natCast_pos.2 q.den_pos
  have whole : q * q.den = q.num := by
    have := Rat.mkRat_eq_div q.num q.den; rw [Rat.mkRat_self] at this; grind
  have size : ((q.num.natAbs : Nat) : Rat) = q.num ∨ ((q.num.natAbs : Nat) : Rat) = -q.num := by
    rw [← Rat.intCast_natCast, ← Rat.intCast_neg, Rat.intCast_inj, Rat.intCast_inj]; omega
  have sign : (0 : Rat) ≤ (q.num.natAbs : Nat) := Rat.natCast_nonneg
  unfold magnitude
  generalize (digits q.num.natAbs : Int) = a, (digits q.den : Int) = b, ((q.num.natAbs : Nat) : Rat) = n, (q.num : Rat) = s, (q.den : Rat) = d at *
  have below (k : Int) : Below k q ↔ n < ten k * d := by
    rw [Below, ← Rat.mul_lt_mul_right positive, ← Rat.mul_lt_mul_right (a := q) positive, whole, Rat.neg_mul]; grind
  have upper : Below (a - b + 1) q := by
    have := Rat.mul_le_mul_of_nonneg_left bottom.1 (Rat.le_of_lt (ten_pos (a - b + 1)))
    rw [← ten_add, show a - b + 1 + (b - 1) = a by omega] at this; rw [below]; grind
  have lower : ¬Below (a - b - 1) q := by
    have := Rat.mul_lt_mul_of_pos_left bottom.2 (ten_pos (a - b - 1))
    rw [← ten_add, show a - b - 1 + b = a - 1 by omega] at this; rw [below]; grind
  dsimp only; split
  · exact ⟨‹_›, lower⟩
  · exact ⟨upper, by rwa [Int.add_sub_cancel]⟩

theorem magnitude_le (h : q ≠ 0) : magnitude q ≤ k ↔ Below k q :=
  ⟨(magnitude_bounds h).1.mono, fun below => Int.not_lt.1 fun _ => (magnitude_bounds h).2 (below.mono (by omega))⟩

theorem below_magnitude (q : Rat) : Below (magnitude q) q := by
  by_cases h : q = 0
  · have := ten_pos (magnitude q); grind [Below]
  · exact (magnitude_bounds h).1

theorem scaled_zero : q * ten e = 0 ↔ q = 0 := by have := ten_pos e; rw [Rat.mul_eq_zero]; grind

theorem magnitude_scaled (h : q ≠ 0) : magnitude (q * ten e) = magnitude q + e := by
  have same (k) : magnitude (q * ten e) ≤ k + e ↔ magnitude q ≤ k := by
    rw [magnitude_le h, magnitude_le (mt scaled_zero.1 h), below_scaled]
  have := same (magnitude q); have := same (magnitude q - 1); omega

/-! To an integer. -/

private theorem floor_bounds (q : Rat) : q.floor ≤ q ∧ q < q.floor + 1 := ⟨q.floor_le, by simpa using q.lt_floor_add_one⟩

theorem whole_int (n : Int) : whole m n = n := by simp [whole, Rat.floor_intCast]

theorem whole_mono (h : p ≤ q) : whole m p ≤ whole m q := by
  have := Rat.floor_monotone h
  by_cases same : p.floor = q.floor
  · have := p.floor_le
    unfold whole; rw [same] at *
    generalize q.floor = n at *
    cases m <;> simp only [Rounding.goesUp] <;> grind
  · unfold whole; omega

/-- The two lie alike among the halves. -/
theorem whole_alike (h : ∀ j : Int, (j ≤ 2 * p ↔ j ≤ 2 * q) ∧ (j < 2 * p ↔ j < 2 * q)) : whole m p = whole m q := by
  have low := h (2 * p.floor); have half := h (2 * p.floor + 1); have high := h (2 * p.floor + 2)
  simp only [Rat.intCast_add, Rat.intCast_mul, Rat.intCast_ofNat] at low half high
  clear h
  have := floor_bounds p
  have same : q.floor = p.floor := by
    have := (@Rat.le_floor_iff p.floor q).2 (by grind)
    have := (@Rat.floor_lt_iff q (p.floor + 1)).2 (by simp; grind)
    omega
  have exact : p = p.floor ↔ q = p.floor := by grind
  have above : 1 < 2 * (p - p.floor) ↔ 1 < 2 * (q - p.floor) := by grind
  have tie : 2 * (p - p.floor) = 1 ↔ 2 * (q - p.floor) = 1 := by grind
  simp only [whole, Rounding.goesUp, same, ne_eq, exact, above, tie]

/-! To a multiple of a power of ten. -/

def roundAt (mode : Rounding) (e : Int) (x : Rat) : Rat := whole mode (x * ten (-e)) * ten e

theorem roundAt_scaled : roundAt m e (y * ten e) = whole m y * ten e := by
  rw [roundAt, Rat.mul_assoc, Rat.mul_comm (ten e), ten_cancel, Rat.mul_one]

theorem roundAt_multiple : Multiple e (roundAt m e x) := ⟨_, rfl⟩
theorem roundAt_fixed : Multiple e x → roundAt m e x = x := by rintro ⟨n, rfl⟩; rw [roundAt_scaled, whole_int]

theorem roundAt_mono (h : x ≤ y) : roundAt m e x ≤ roundAt m e y :=
  (scaled_le ..).2 (Rat.intCast_le_intCast.2 (whole_mono ((scaled_le ..).2 h)))

theorem roundAt_le (on : Multiple e y) (h : x ≤ y) : roundAt m e x ≤ y := roundAt_fixed (m := m) on ▸ roundAt_mono h
theorem le_roundAt (on : Multiple e y) (h : y ≤ x) : y ≤ roundAt m e x := roundAt_fixed (m := m) on ▸ roundAt_mono h

theorem roundAt_keeps (h : Multiple f x) : Multiple f (roundAt m e x) := by
  by_cases order : e ≤ f
  · rwa [roundAt_fixed (h.finer order)]
  · exact roundAt_multiple.finer (by omega)

/-- What each mode promises of the result `r` for `x`, beyond that it is less than a `unit` away. -/
def Rounding.Gives (x r unit : Rat) : Rounding → Prop
  | .floor => r ≤ x
  | .ceiling => x ≤ r
  | .down => (0 ≤ x → r ≤ x) ∧ (x ≤ 0 → x ≤ r)
  | .up => (0 ≤ x → x ≤ r) ∧ (x ≤ 0 → r ≤ x)
  | .halfEven => 2 * (r - x) ≤ unit ∧ 2 * (x - r) ≤ unit
  | .halfUp => 2 * (r - x) ≤ unit ∧ 2 * (x - r) ≤ unit ∧ (0 ≤ x → 2 * (x - r) < unit) ∧ (x ≤ 0 → 2 * (r - x) < unit)
  | .halfDown => 2 * (r - x) ≤ unit ∧ 2 * (x - r) ≤ unit ∧ (0 ≤ x → 2 * (r - x) < unit) ∧ (x ≤ 0 → 2 * (x - r) < unit)
  | .up05 => True

private theorem whole_gives (m : Rounding) (y : Rat) : (y - 1 < whole m y ∧ whole m y < y + 1) ∧ m.Gives y (whole m y) 1 := by
  have := floor_bounds y
  have plus : 0 ≤ y.floor → (0 : Rat) ≤ y.floor := Rat.intCast_nonneg.2
  have minus : y.floor < 0 → (y.floor : Rat) + 1 ≤ 0 := fun h => by simpa using cast_gap h
  simp only [whole, apply_ite (Int.cast (R := Rat)), Rat.intCast_add, Rat.intCast_ofNat]
  generalize (y.floor : Rat) = low, y.floor = n at *
  split <;> rename_i test <;> cases m <;> simp only [Rounding.goesUp, Rounding.Gives] at * <;> grind

theorem roundAt_gives (m : Rounding) (e : Int) (x : Rat) :
    (x - ten e < roundAt m e x ∧ roundAt m e x < x + ten e) ∧ m.Gives x (roundAt m e x) (ten e) := by
  obtain ⟨y, rfl⟩ := unscaled x e
  have known := whole_gives m y
  have sub (a b : Rat) : a * ten e - b * ten e = (a - b) * ten e := by grind
  have lt (a : Rat) := scaled_lt a 1 e; have le (a : Rat) := scaled_le a 1 e
  have plus := scaled_le 0 y e; have minus := scaled_le y 0 e
  have below := scaled_lt (y - 1) (whole m y) e; have above := scaled_lt (whole m y) (y + 1) e
  simp only [← sub, Rat.add_mul, Rat.one_mul, Rat.zero_mul] at lt le plus minus below above
  rw [roundAt_scaled, below, above]
  cases m <;> simpa only [Rounding.Gives, sub, ← Rat.mul_assoc, lt, le, plus, minus, scaled_le] using known

/-! To 28 digits. -/

/-- The exponent of the last digit that the context keeps. -/
def last (x : Rat) : Int := max (magnitude x - 28) (-1000026)
def nearest (x : Rat) : Rat := roundAt .halfEven (last x) x

theorem nearest_zero : nearest 0 = 0 := roundAt_fixed .zero

theorem nearest_mono (h : x ≤ y) : nearest x ≤ nearest y := by
  have between (s : Rat) (a : Multiple (last x) s) (b : Multiple (last y) s) (low : x ≤ s) (high : s ≤ y) : nearest x ≤ nearest y :=
    Rat.le_trans (roundAt_le a low) (le_roundAt b high)
  by_cases across : x ≤ 0 ∧ 0 ≤ y
  · exact between 0 .zero .zero across.1 across.2
  have left k := @magnitude_le k x (by grind); have right k := @magnitude_le k y (by grind)
  obtain order | same | order := Int.lt_trichotomy (last x) (last y)
  · have inside := (left (magnitude y - 1)).1 (by unfold last at order; omega)
    have outside := mt (right (magnitude y - 1)).2 (by omega)
    exact between (ten (magnitude y - 1)) (.power (by unfold last at *; omega)) (.power (by unfold last at *; omega))
      (Rat.le_of_lt inside.2) (by clear left right between; grind [Below])
  · rw [nearest, same]; exact roundAt_mono h
  · have inside := (right (magnitude x - 1)).1 (by unfold last at order; omega)
    have outside := mt (left (magnitude x - 1)).2 (by omega)
    exact between (-ten (magnitude x - 1)) (.neg (.power (by unfold last at *; omega))) (.neg (.power (by unfold last at *; omega)))
      (by clear left right between; grind [Below]) (Rat.le_of_lt inside.1)

theorem nearest_exact (on : Multiple e x) (range : -1000026 ≤ e) (low : -ten (e + 28) ≤ x) (high : x ≤ ten (e + 28)) : nearest x = x := by
  by_cases zero : x = 0
  · rw [zero, nearest_zero]
  apply roundAt_fixed
  by_cases inside : Below (e + 28) x
  · have := (magnitude_le zero).2 inside
    exact on.finer (by unfold last; omega)
  · have := ten_pos (e + 28)
    have := (@magnitude_le (e + 28 + 1) x zero).2 (by rw [Below, ten_succ]; grind)
    have edge : Multiple (last x) (ten (e + 28)) := .power (by unfold last; omega)
    obtain h | h : x = ten (e + 28) ∨ x = -ten (e + 28) := by grind [Below]
    · rwa [← h] at edge
    · have := edge.neg; rwa [← h] at this

theorem nearest_twice (x : Rat) : nearest (nearest x) = nearest x := by
  have inside := (below_magnitude x).mono (show _ ≤ last x + 28 by unfold last; omega)
  have edge : Multiple (last x) (ten (last x + 28)) := .power (by omega)
  exact nearest_exact roundAt_multiple (Int.le_max_right ..) (le_roundAt edge.neg (Rat.le_of_lt inside.1)) (roundAt_le edge (Rat.le_of_lt inside.2))

theorem nearest_outside (range : -1000026 ≤ k) (h : ¬Below k x) : ¬Below k (nearest x) := by
  have := ten_pos k; have := ten_le (show k ≤ k + 28 by omega)
  have plus := nearest_exact (.power (Int.le_refl k)) range (by grind) (by grind)
  have minus := nearest_exact (.neg (.power (Int.le_refl k))) range (by grind) (by grind)
  have := @nearest_mono (ten k) x; have := @nearest_mono x (-ten k)
  grind [Below]

theorem nearest_error (x : Rat) : ∃ unit, 2 * (nearest x - x) ≤ unit ∧ 2 * (x - nearest x) ≤ unit ∧
    (unit ≤ ten (-60) ∨ unit * ten 27 ≤ x ∨ unit * ten 27 ≤ -x) := by
  by_cases zero : x = 0
  · exact ⟨0, by rw [zero, nearest_zero]; grind⟩
  have near := (roundAt_gives .halfEven (last x) x).2
  refine ⟨_, near.1, near.2, ?_⟩
  by_cases small : last x ≤ -60
  · exact .inl (ten_le small)
  · have := mt (@magnitude_le (last x + 27) x zero).2 (by unfold last at *; omega)
    rw [Below, ten_add] at this; grind

/-! `shift` changes no rounding. -/

theorem scale_eq (q : Rat) (k : Int) : scale q k = q * ten k := by unfold scale; split <;> simp [*]

/-- The two lie alike among the multiples of `10 ^ -30`. -/
def Alike (x y : Rat) : Prop := ∀ w, Multiple (-30) w → (w ≤ x ↔ w ≤ y) ∧ (w < x ↔ w < y)

theorem shift_alike (q : Rat) (k : Int) : Alike (shift q k) (q * ten k) := by
  rw [shift, scale_eq]
  by_cases h : -30 - magnitude q ≤ k
  · rw [Int.max_eq_left h]; exact fun _ _ => ⟨.rfl, .rfl⟩
  have tiny (j : Int) (h : j ≤ -30 - magnitude q) : Below (-30) (q * ten j) ∧ (0 < q * ten j ↔ 0 < q) ∧ (q * ten j < 0 ↔ q < 0) :=
    ⟨(below_scaled.2 (below_magnitude q)).mono (by omega), by simpa using scaled_lt 0 q j, by simpa using scaled_lt q 0 j⟩
  have one := tiny k (by omega); have other := tiny (max k (-30 - magnitude q)) (by omega)
  intro w on
  have := on.gap .zero; have := Multiple.zero.gap on
  generalize q * ten k = x, q * ten (max k (-30 - magnitude q)) = y at *
  clear tiny; unfold Below at *; grind

theorem Alike.moved (h : Alike x y) (n : Int) : Alike (n + x) (n + y) := fun w on => by
  have := h _ (on.sub ((Multiple.int n).finer (by decide))); clear h; grind

theorem Alike.whole (h : Alike x y) (small : k ≤ 29) : whole m (x * ten k) = whole m (y * ten k) := whole_alike fun j => by
  have same : (j : Rat) = 2 * ((5 * j : Int) * ten (-k - 1) * ten k) := by
    have := ten_succ (-k - 1 + k); rw [ten_add (-k - 1) k, show -k - 1 + k + 1 = 0 by omega, ten_zero] at this
    simp only [Rat.intCast_mul, Rat.intCast_ofNat]; clear h; grind
  have double (a b : Rat) : (2 * a ≤ 2 * b ↔ a ≤ b) ∧ (2 * a < 2 * b ↔ a < b) := by clear h same; grind
  rw [same]; simp only [double, scaled_le, scaled_lt]
  exact h _ (Multiple.finer ⟨_, rfl⟩ (by omega))

theorem whole_shift : whole m (shift q k) = whole m (q * ten k) := by
  simpa [ten_zero] using (shift_alike q k).whole (k := 0) (m := m) (by decide)

theorem Alike.below (h : Alike x y) (large : -30 ≤ k) : Below k x ↔ Below k y := by
  have := h _ (.power large); have := h _ (.neg (.power large)); clear h; grind [Below]

theorem nearest_scaled (h : q ≠ 0) (e : Int) : nearest (q * ten e) =
    whole .halfEven (q * ten (e - max (magnitude q + e - 28) (-1000026))) * ten (max (magnitude q + e - 28) (-1000026)) := by
  rw [nearest, roundAt, last, magnitude_scaled h, Rat.mul_assoc, ← ten_add]; rfl

theorem nearest_shift {n : Int} (h : n ≠ 0) (q : Rat) (k e : Int) :
    nearest ((n + shift q k) * ten e) = nearest ((n + q * ten k) * ten e) := by
  by_cases same : -30 - magnitude q ≤ k
  · rw [shift, scale_eq, Int.max_eq_left same]
  have alike := (shift_alike q k).moved n
  have outside : ¬Below (-1) (n + q * ten k) := by
    have tiny : Below (-1) (q * ten k) := (below_scaled.2 (below_magnitude q)).mono (by omega)
    have tenth := ten_succ (-1); simp only [Int.reduceAdd, ten_zero] at tenth
    have : (n : Rat) + 1 ≤ (0 : Int) ∨ ((0 : Int) : Rat) + 1 ≤ n := (Int.lt_or_gt_of_ne h).imp cast_gap cast_gap
    simp only [Below, Rat.intCast_ofNat] at *; clear alike; grind
  generalize (n : Rat) + shift q k = x, (n : Rat) + q * ten k = y at *
  have large (z : Rat) (h : ¬Below (-1) z) : z ≠ 0 ∧ ¬magnitude z ≤ -1 :=
    have some : z ≠ 0 := by have := ten_pos (-1); grind [Below]
    ⟨some, mt (magnitude_le some).1 h⟩
  have ⟨xs, _⟩ := large x (mt (alike.below (by decide)).1 outside); have ⟨ys, _⟩ := large y outside
  have := (magnitude_le ys).2 ((alike.below (by omega)).1 (below_magnitude x))
  have := (magnitude_le xs).2 ((alike.below (by omega)).2 (below_magnitude y))
  rw [nearest_scaled xs, nearest_scaled ys, show magnitude x = magnitude y by omega, alike.whole (by omega)]

end Py.Dec
