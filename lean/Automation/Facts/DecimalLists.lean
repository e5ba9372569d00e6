import Automation.Facts.Decimals

/-! Sums, least items and greatest items of lists of `Decimal`. -/

namespace Py.Dec

variable {xs : List Dec} {a s : Dec}

/-- The sum with no rounding, the greatest size of an item, and the most places that an item or the start has. -/
def exactSum (xs : List Dec) : Rat := (xs.map value).sum
def largest : List Dec → Rat
  | [] => 0
  | a :: xs => if largest xs ≤ a.copyAbs.value then a.copyAbs.value else largest xs
noncomputable def finest (xs : List Dec) (s : Dec) : Int := xs.foldr (fun a most => max (places a.value) most) (places s.value)

theorem largest_spec (xs : List Dec) : 0 ≤ largest xs ∧ (∀ a ∈ xs, -largest xs ≤ a.value ∧ a.value ≤ largest xs) ∧
    ((∀ a ∈ xs, -largest xs < a.value ∧ a.value < largest xs) → largest xs = 0) := by
  induction xs with
  | nil => simp [largest]
  | cons a xs ih => have := a.unsigned_parts.1; simp only [largest, List.forall_mem_cons]; grind

theorem finest_spec (xs : List Dec) (s : Dec) : places s.value ≤ finest xs s ∧ (∀ a ∈ xs, places a.value ≤ finest xs s) ∧
    ((∀ a ∈ xs, places a.value < finest xs s) → finest xs s = places s.value) := by
  induction xs with
  | nil => simp [finest]
  | cons a xs ih => simp only [finest, List.foldr_cons, List.forall_mem_cons] at *; grind

theorem sum_cons : sum (a :: xs) s = sum xs (add s a) := rfl

theorem start_finite (h : (sum xs s).kind = 0) : s.kind = 0 := by
  induction xs generalizing s with
  | nil => exact h
  | cons a xs ih => exact (add_finite (ih h)).1

theorem first_step (h : (sum (a :: xs) s).kind = 0) : (add s a).value = nearest (s.value + a.value) :=
  have next := @start_finite xs _ h
  (add_rounds (add_finite next).1 (add_finite next).2).2.1 next

/-- What holds of the start, and is kept by each step, holds of a finite sum. -/
theorem sum_keeps (p : Rat → Prop) (h : (sum xs s).kind = 0) (start : p s.value) (step : ∀ a ∈ xs, ∀ x, p x → p (nearest (x + a.value))) :
    p (sum xs s).value := by
  induction xs generalizing s with
  | nil => exact start
  | cons a xs ih => exact ih h (first_step h ▸ step a (by simp) _ start) fun b member => step b (by simp [member])

/-- A total that is large enough no longer changes, so no number of items makes it overflow. -/
theorem saturated (x : Rat) : (x ≤ 10 ^ 90 + 10 ^ 60 → nearest x ≤ 10 ^ 90) ∧ (-10 ^ 90 - 10 ^ 60 ≤ x → -10 ^ 90 ≤ nearest x) :=
  ⟨fun h => Rat.le_trans (nearest_mono h) (by decide +kernel), fun h => Rat.le_trans (by decide +kernel) (nearest_mono h)⟩

theorem sum_finite (start : s.kind = 0) (size : -10 ^ 90 ≤ s.value ∧ s.value ≤ 10 ^ 90)
    (items : ∀ a ∈ xs, a.kind = 0 ∧ -10 ^ 60 ≤ a.value ∧ a.value ≤ 10 ^ 60) :
    (sum xs s).kind = 0 ∧ -10 ^ 90 ≤ (sum xs s).value ∧ (sum xs s).value ≤ 10 ^ 90 := by
  induction xs generalizing s with
  | nil => exact ⟨start, size⟩
  | cons a xs ih =>
    obtain ⟨⟨finite, own⟩, rest⟩ := List.forall_mem_cons.1 items
    obtain ⟨_, same, fits⟩ := add_rounds start finite
    have bounds : -10 ^ 90 ≤ nearest (s.value + a.value) ∧ nearest (s.value + a.value) ≤ 10 ^ 90 := by
      clear ih items rest same fits
      exact ⟨(saturated _).2 (by grind), (saturated _).1 (by grind)⟩
    have next := fits (by rw [Below, show ten 100 = 10 ^ 100 by decide +kernel]; clear ih items rest same fits; grind)
    exact ih next (same next ▸ bounds) rest

theorem no_trap (h : (sum xs s).kind = 0) : sumTrap xs s = 0 := by
  induction xs generalizing s with
  | nil => rfl
  | cons a xs ih => have next := @start_finite xs _ h; simp [sumTrap, Valid, InRange, next, add_finite next, ih h]

private theorem one_more (n : Nat) : (((n + 1 : Nat) : Int) : Rat) = (n : Int) + 1 ∧ (0 : Rat) ≤ (n : Int) :=
  ⟨by simp, Rat.intCast_nonneg.2 (by omega)⟩

theorem sum_close {most : Rat} (h : (sum xs s).kind = 0) (sign : 0 ≤ most) (items : ∀ a ∈ xs, -most ≤ a.value ∧ a.value ≤ most)
    (low : (xs.length : Int) * (most + 1) - 10 ^ 27 ≤ s.value) (high : s.value + (xs.length : Int) * (most + 1) ≤ 10 ^ 27) :
    s.value - (xs.length : Int) * (most + 1) ≤ (sum xs s).value ∧ (sum xs s).value ≤ s.value + (xs.length : Int) * (most + 1) := by
  induction xs generalizing s with
  | nil => simp [sum]; grind
  | cons a xs ih =>
    obtain ⟨own, rest⟩ := List.forall_mem_cons.1 items
    have later := ih h rest; have error := near (s.value + a.value)
    have := @Rat.mul_nonneg _ (most + 1) (one_more xs.length).2 (by clear ih items rest later error; grind)
    rw [first_step h] at later
    simp only [List.length_cons, (one_more _).1, Rat.add_mul _ 1, sum_cons] at low high ⊢
    generalize ((xs.length : Int) : Rat) * (most + 1) = spread at *
    clear ih items rest h; grind

theorem sum_exact {most : Rat} {k : Int} (h : (sum xs s).kind = 0) (few : k < 100) (sign : 0 ≤ most) (start : places s.value ≤ k)
    (items : ∀ a ∈ xs, (-most ≤ a.value ∧ a.value ≤ most) ∧ places a.value ≤ k)
    (low : (xs.length : Int) * most - room k ≤ s.value) (high : s.value + (xs.length : Int) * most ≤ room k) :
    (sum xs s).value = s.value + exactSum xs := by
  induction xs generalizing s with
  | nil => simp [sum, exactSum, Rat.add_zero]
  | cons a xs ih =>
    obtain ⟨⟨own, fine⟩, rest⟩ := List.forall_mem_cons.1 items
    have later := fun a => ih h a rest
    have := Rat.mul_nonneg (one_more xs.length).2 sign
    have kept : places (s.value + a.value) ≤ k := by have := @places_either s.value a.value _ .add; omega
    simp only [List.length_cons, (one_more _).1, Rat.add_mul _ 1] at low high
    generalize ((xs.length : Int) : Rat) * most = spread at *
    clear ih items rest
    rw [first_step h, show nearest _ = _ from exact_within kept few (by clear later; grind) (by clear later; grind)] at later
    rw [sum_cons, later kept (by clear later; grind) (by clear later; grind), Rat.add_assoc]; rfl

theorem sum_above (h : (sum xs s).kind = 0) (start : 0 ≤ s.value) (items : ∀ a ∈ xs, 0 ≤ a.value) :
    0 ≤ (sum xs s).value ∧ ∀ a ∈ s :: xs, Exact a.value → a.value ≤ (sum xs s).value := by
  have keeps {xs s} (y) (h : (sum xs s).kind = 0) (items : ∀ a ∈ xs, 0 ≤ a.value) (exact : nearest y = y) (start : y ≤ s.value) :
      y ≤ (sum xs s).value :=
    sum_keeps (y ≤ ·) h start fun a member x _ => exact ▸ nearest_mono (by have := items a member; grind only)
  refine ⟨keeps 0 h items nearest_zero start, List.forall_mem_cons.2 ⟨(keeps _ h items · Rat.le_refl), ?_⟩⟩
  induction xs generalizing s with
  | nil => simp
  | cons a xs ih =>
    obtain ⟨own, rest⟩ := List.forall_mem_cons.1 items
    have next (y) (exact : nearest y = y) (below : y ≤ s.value + a.value) : y ≤ (add s a).value :=
      first_step h ▸ Rat.le_trans (by rw [exact]; exact Rat.le_refl) (nearest_mono below)
    exact List.forall_mem_cons.2 ⟨fun exact => @keeps xs _ _ h rest exact (next _ exact (by clear ih keeps next; grind only)),
      ih h (next 0 nearest_zero (Rat.add_nonneg start own)) rest⟩

/-- Both `minimum` and `maximum`, with `before` for the order and `size` for what grows along it. -/
private theorem best (before : Dec → Dec → Bool) (size : Dec → Rat) (xs : List Dec) (s : Dec)
    (order : ∀ a b, a.kind = 0 → b.kind = 0 → (before a b = true ↔ size a < size b)) :
    xs.foldl (fun best y => if before y best then y else best) s ∈ s :: xs ∧
    ((∀ a ∈ s :: xs, a.kind = 0) → ∀ a ∈ s :: xs, size (xs.foldl (fun best y => if before y best then y else best) s) ≤ size a) := by
  induction xs generalizing s with
  | nil => simp
  | cons a xs ih =>
    have one := ih a; have other := ih s; have step := order a s
    clear ih order
    simp only [List.foldl_cons, List.forall_mem_cons] at *
    split <;> grind

theorem minimum_spec (some : ¬xs = []) : minimum xs ∈ xs ∧ ((∀ a ∈ xs, a.kind = 0) → ∀ a ∈ xs, (minimum xs).value ≤ a.value) := by
  obtain _ | ⟨s, xs⟩ := xs; contradiction
  exact best lt value xs s fun a b h g => by simp [lt_iff, h, g]

theorem maximum_spec (some : ¬xs = []) : maximum xs ∈ xs ∧ ((∀ a ∈ xs, a.kind = 0) → ∀ a ∈ xs, -(maximum xs).value ≤ -a.value) := by
  obtain _ | ⟨s, xs⟩ := xs; contradiction
  exact best (fun a b => lt b a) (-·.value) xs s fun a b h g => by simp [lt_iff, h, g, Rat.neg_lt_neg_iff]

end Py.Dec

namespace Py.Fact

open Dec (Exact places room multiplied largest finest exactSum)

variable (a s : Dec) (xs ys : List Dec) (i j n : Int) (x : Rat)

fact dec_total on Dec.total xs n, Cost 0 : (Dec.total xs n).toDec = Dec.sum xs (Dec.ofInt n) ∧ ((Dec.total xs n).isInt = true ↔ xs = []) ∧
    (xs = [] → (Dec.total xs n).toInt = n) := by
  cases xs <;> simp [Dec.total, Dec.Mixed.toDec, Dec.Mixed.isInt, Dec.Mixed.toInt, Dec.sum]

fact dec_sum_nil on Dec.sum xs s, Cost 0 : xs = [] → Dec.sum xs s = s := by rintro rfl; rfl
fact dec_sum_cons on Dec.sum (a :: xs) s, Cost 0 : Dec.sum (a :: xs) s = Dec.sum xs (s.add a) := rfl
fact dec_sum_last on Dec.sum (xs ++ [a]) s, Cost 0 : Dec.sum (xs ++ [a]) s = (Dec.sum xs s).add a := by simp [Dec.sum]
fact dec_sum_take on Dec.sum (take xs j) s, take xs i : 0 ≤ i → i < xs.length → j = i + 1 → take xs j = take xs i ++ [get xs i] := by
  rintro low high rfl; exact take_succ low high
fact dec_sumTrap on Dec.sumTrap xs s, Cost 0 : (Dec.sum xs s).kind = 0 → Dec.sumTrap xs s = 0 := Dec.no_trap

fact dec_sum_finite on Dec.sum xs s : s.kind = 0 → -10 ^ 90 ≤ s.value → s.value ≤ 10 ^ 90 →
    AllIn 0 xs.length (fun k => (get xs k).kind = 0 ∧ -10 ^ 60 ≤ (get xs k).value ∧ (get xs k).value ≤ 10 ^ 60) →
    (Dec.sum xs s).kind = 0 ∧ -10 ^ 90 ≤ (Dec.sum xs s).value ∧ (Dec.sum xs s).value ≤ 10 ^ 90 :=
  fun h low high items => Dec.sum_finite h ⟨low, high⟩ (all_mem.2 items)

fact dec_saturated on Dec.nearest x, Cost 4 : (x ≤ 10 ^ 90 + 10 ^ 60 → Dec.nearest x ≤ 10 ^ 90) ∧ (-10 ^ 90 - 10 ^ 60 ≤ x → -10 ^ 90 ≤ Dec.nearest x) :=
  Dec.saturated x

fact dec_sum_sign on Dec.sum xs s : (Dec.sum xs s).kind = 0 → 0 ≤ s.value → AllIn 0 xs.length (fun k => 0 ≤ (get xs k).value) →
    0 ≤ (Dec.sum xs s).value ∧ (Exact s.value → s.value ≤ (Dec.sum xs s).value) := fun h start items =>
  (Dec.sum_above h start (all_mem.2 items)).imp_right (· s (by simp))
fact dec_sum_item on Dec.sum xs s, get xs i, Cost 3 : (Dec.sum xs s).kind = 0 → 0 ≤ s.value → AllIn 0 xs.length (fun k => 0 ≤ (get xs k).value) →
    0 ≤ i → i < xs.length → Exact (get xs i).value → (get xs i).value ≤ (Dec.sum xs s).value := fun h start items _ high =>
  (Dec.sum_above h start (all_mem.2 items)).2 _ (.tail _ (get_mem (by omega) high))

fact dec_sum_places on Dec.sum xs s, Cost 2 : (Dec.sum xs s).kind = 0 → places (Dec.sum xs s).value ≤ finest xs s := fun h =>
  Dec.sum_keeps (places · ≤ finest xs s) h (Dec.finest_spec xs s).1 fun a member x _ => by
    have := (Dec.finest_spec xs s).2.1 a member; have := @Dec.places_either x a.value _ .add
    have := @Dec.places_keeps (x + a.value) (Dec.nearest (x + a.value)) Dec.roundAt_keeps; omega
fact dec_finest on finest xs s, Cost 0 : AllIn 0 xs.length (fun k => places (get xs k).value < finest xs s) → finest xs s = places s.value :=
  fun items => (Dec.finest_spec xs s).2.2 (all_mem.2 items)

fact dec_sum_size on Dec.sum xs s, Cost 2 : (Dec.sum xs s).kind = 0 → -10 ^ 26 ≤ s.value → s.value ≤ 10 ^ 26 →
    multiplied (xs.length : Int) (largest xs) + (xs.length : Int) ≤ 10 ^ 26 →
    s.value - multiplied (xs.length : Int) (largest xs) - (xs.length : Int) ≤ (Dec.sum xs s).value ∧
    (Dec.sum xs s).value ≤ s.value + multiplied (xs.length : Int) (largest xs) + (xs.length : Int) := fun h => by
  have := Dec.sum_close h (Dec.largest_spec xs).1 (Dec.largest_spec xs).2.1
  unfold multiplied; generalize ((xs.length : Int) : Rat) = count at *; grind only
fact dec_largest on largest xs, Cost 0 : 0 ≤ largest xs ∧ multiplied (xs.length : Int) (largest xs) = multiplied (largest xs) (xs.length : Int) ∧
    (AllIn 0 xs.length (fun k => -largest xs < (get xs k).value ∧ (get xs k).value < largest xs) → largest xs = 0) :=
  ⟨(Dec.largest_spec xs).1, Rat.mul_comm .., fun items => (Dec.largest_spec xs).2.2 (all_mem.2 items)⟩

fact dec_sum_exact on Dec.sum xs s, Cost 3, Reshapes : (Dec.sum xs s).kind = 0 → finest xs s < 100 →
    multiplied (xs.length : Int) (largest xs) - room (finest xs s) ≤ s.value → s.value + multiplied (xs.length : Int) (largest xs) ≤ room (finest xs s) →
    (Dec.sum xs s).value = s.value + exactSum xs := fun h few =>
  Dec.sum_exact h few (Dec.largest_spec xs).1 (Dec.finest_spec xs s).1 fun a member =>
    ⟨(Dec.largest_spec xs).2.1 a member, (Dec.finest_spec xs s).2.1 a member⟩
fact dec_exactSum_nil on exactSum xs, Cost 0 : xs = [] → exactSum xs = 0 := by rintro rfl; rfl
fact dec_exactSum_cons on exactSum (a :: xs), Cost 0 : exactSum (a :: xs) = a.value + exactSum xs := rfl
fact dec_exactSum_append on exactSum (xs ++ ys), Cost 0 : exactSum (xs ++ ys) = exactSum xs + exactSum ys := by
  induction xs <;> simp_all [exactSum, Rat.zero_add, Rat.add_assoc]
fact dec_exactSum_times on exactSum (times [a] n), Cost 0 : 0 ≤ n → exactSum (times [a] n) = multiplied a.value n := fun h => by
  have each (ns : List Int) : exactSum (ns.map fun _ => a) = a.value * (ns.length : Int) := by
    induction ns <;> simp_all [exactSum, Rat.mul_add, Rat.add_comm]
  rw [times_singleton, each, show ((range 0 n).length : Int) = n by grind]; rfl

fact dec_sortable on Dec.Sortable xs, Cost 0 : AllIn 0 xs.length (fun k => (get xs k).kind < 2) → Dec.Sortable xs :=
  fun items => .inr (all_mem.2 items)
fact dec_minimum on minimum xs, Cost 0 : ¬xs = [] → AnyIn 0 xs.length fun k => get xs k = minimum xs := fun h => mem_iff.1 (Dec.minimum_spec h).1
fact dec_maximum on maximum xs, Cost 0 : ¬xs = [] → AnyIn 0 xs.length fun k => get xs k = maximum xs := fun h => mem_iff.1 (Dec.maximum_spec h).1
fact dec_minimum_le on minimum xs, get xs i : AllIn 0 xs.length (fun k => (get xs k).kind = 0) → 0 ≤ i → i < xs.length →
    (minimum xs).value ≤ (get xs i).value := fun items _ high =>
  (Dec.minimum_spec (by rintro rfl; simp at high; omega)).2 (all_mem.2 items) _ (get_mem (by omega) high)
fact dec_maximum_ge on maximum xs, get xs i : AllIn 0 xs.length (fun k => (get xs k).kind = 0) → 0 ≤ i → i < xs.length →
    (get xs i).value ≤ (maximum xs).value := fun items _ high =>
  Rat.neg_le_neg_iff.1 ((Dec.maximum_spec (by rintro rfl; simp at high; omega)).2 (all_mem.2 items) _ (get_mem (by omega) high))

end Py.Fact
