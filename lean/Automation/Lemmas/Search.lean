import Automation.Lemmas.Fold

/-! Whatever looks for a first item is `skipped`: how many items pass a test before one fails it. -/

namespace Py

variable {α β : Type} {xs ys : List α} {p : α → Bool} {i : Int}

def skipped (p : α → Bool) (xs : List α) : Int := (xs.takeWhile p).length

@[simp] theorem skipped_nil : skipped p [] = 0 := rfl

theorem skipped_cons : skipped p (x :: xs) = if p x then skipped p xs + 1 else 0 := by
  unfold skipped; rw [List.takeWhile_cons]; split <;> simp

theorem skipped_spec [Inhabited α] (p : α → Bool) (xs : List α) :
    0 ≤ skipped p xs ∧ skipped p xs ≤ xs.length ∧ (skipped p xs < xs.length → p (get xs (skipped p xs)) = false) ∧
    ∀ k : Int, 0 ≤ k → k < skipped p xs → p (get xs k) = true := by
  induction xs with
  | nil => simp; omega
  | cons x xs ih =>
    obtain ⟨_, _, _, before⟩ := ih
    rw [skipped_cons]
    refine ⟨by grind, by grind, by grind, fun k _ _ => ?_⟩
    have := before (k - 1); grind

theorem skipped_bounds [Inhabited α] (p : α → Bool) (xs : List α) :
    0 ≤ skipped p xs ∧ skipped p xs ≤ xs.length ∧ (skipped p xs < xs.length → p (get xs (skipped p xs)) = false) :=
  have ⟨a, b, c, _⟩ := skipped_spec p xs; ⟨a, b, c⟩
grind_pattern skipped_bounds => skipped p xs

theorem skipped_before [Inhabited α] (low : 0 ≤ i) (high : i < skipped p xs) : p (get xs i) = true :=
  (skipped_spec p xs).2.2.2 i low high
grind_pattern skipped_before => skipped p xs, get xs i

theorem dropWhile_eq : xs.dropWhile p = drop xs (skipped p xs) := by
  rw [drop, position_of_nonneg (by simp [skipped]), skipped, Int.toNat_natCast]
  conv => rhs; arg 2; rw [← List.takeWhile_append_dropWhile (p := p) (l := xs)]
  simp [-List.takeWhile_append_dropWhile]

theorem index_eq [BEq α] [LawfulBEq α] : index xs v = skipped (fun x => !(x == v)) xs := by
  induction xs with
  | nil => rfl
  | cons x xs ih => rw [skipped_cons, ← ih]; grind [index]

theorem find_one [BEq α] [LawfulBEq α] : find xs [v] = if v ∈ xs then index xs v else -1 := by
  suffices ∀ i, find.go [v] xs i = if v ∈ xs then i + index xs v else -1 by simpa [find] using this 0
  induction xs with
  | nil => simp [find.go]
  | cons x xs ih => intro i; simp [find.go, List.isPrefixOf, ih]; grind [index]

theorem headD_filter [Inhabited α] {f : α → β} : ((xs.filter p).map f).headD d =
    if skipped (!p ·) xs < xs.length then f (get xs (skipped (!p ·) xs)) else d := by
  induction xs with
  | nil => simp
  | cons x xs ih =>
    have := skipped_bounds (!p ·) xs
    rw [skipped_cons, List.filter_cons]
    cases h : p x
    · simp only [Bool.false_eq_true, if_false, ih, Bool.not_false, if_true]; grind
    · simp

theorem headD_filter' [Inhabited α] : (xs.filter p).headD d =
    if skipped (!p ·) xs < xs.length then get xs (skipped (!p ·) xs) else d := by
  simpa using headD_filter (f := id) (xs := xs) (p := p) (d := d)

theorem first_map_filter [Inhabited β] {f : α → β} : get ((xs.filter p).map f) 0 = ((xs.filter p).map f).headD default := by
  cases (xs.filter p).map f <;> simp [get_eq]

theorem first_filter [Inhabited α] : get (xs.filter p) 0 = (xs.filter p).headD default := by
  cases xs.filter p <;> simp [get_eq]

/-! `startswith` and `endswith` -/

theorem prefix_iff : ys <+: xs ↔ take xs ys.length = ys := by
  rw [take, position_of_nonneg (by omega), List.prefix_iff_eq_take, eq_comm]; simp

theorem suffix_iff : ys <:+ xs ↔ (ys.length : Int) ≤ xs.length ∧ drop xs (xs.length - ys.length) = ys := by
  refine ⟨fun h => ?_, fun ⟨_, h⟩ => h ▸ List.drop_suffix ..⟩
  have := h.length_le
  refine ⟨by omega, ?_⟩
  rw [drop, position_of_nonneg (by omega)]
  exact Eq.trans (by congr 1; omega) (List.suffix_iff_eq_drop.1 h).symm

theorem prefix_one [Inhabited α] : [x] <+: xs ↔ 0 < (xs.length : Int) ∧ get xs 0 = x := by
  cases xs <;> simp [eq_comm]

theorem suffix_one [Inhabited α] : [x] <:+ xs ↔ 0 < (xs.length : Int) ∧ get xs (xs.length - 1) = x := by
  rw [← List.reverse_prefix, List.reverse_singleton, prefix_one, List.length_reverse]
  exact and_congr_right fun h => by rw [get_reverse (Int.le_refl 0) h, Int.sub_zero]

theorem prefix_split (h : ys <+: xs) (n : i = ys.length) : xs = ys ++ drop xs i := by
  conv => lhs; rw [← take_drop (xs := xs) (i := i)]
  rw [n, prefix_iff.1 h]
grind_pattern prefix_split => ys <+: xs, drop xs i

/-! `bisect`, on integers -/

theorem bisect_spec {xs : List Int} {before : Int → Bool} (low high : Nat) (order : low ≤ high) (size : high ≤ xs.length) :
    low ≤ bisect before xs low high ∧ bisect before xs low high ≤ high ∧
    (low < bisect before xs low high → before (get xs (bisect before xs low high - 1)) = true) ∧
    (bisect before xs low high < high → before (get xs (bisect before xs low high)) = false) := by
  fun_induction bisect before xs low high with
  | case1 low high _ _ ih =>
    have := ih (by omega) size
    have := get_eq (xs := xs) (k := ((low + high) / 2 : Nat)) (by omega)
    grind
  | case2 low high _ _ ih =>
    have := ih (by omega) (by omega)
    have := get_eq (xs := xs) (k := ((low + high) / 2 : Nat)) (by omega)
    grind
  | case3 => omega

theorem bisectLeft_spec (xs : List Int) (x : Int) : 0 ≤ bisectLeft xs x ∧ bisectLeft xs x ≤ xs.length ∧
    (0 < bisectLeft xs x → get xs (bisectLeft xs x - 1) < x) ∧ (bisectLeft xs x < xs.length → x ≤ get xs (bisectLeft xs x)) := by
  simpa [bisectLeft, less] using bisect_spec (xs := xs) (before := (less · x)) 0 xs.length (by omega) (by omega)
grind_pattern bisectLeft_spec => bisectLeft xs x

theorem bisectRight_spec (xs : List Int) (x : Int) : 0 ≤ bisectRight xs x ∧ bisectRight xs x ≤ xs.length ∧
    (0 < bisectRight xs x → get xs (bisectRight xs x - 1) ≤ x) ∧ (bisectRight xs x < xs.length → x < get xs (bisectRight xs x)) := by
  simpa [bisectRight, less] using bisect_spec (xs := xs) (before := (!less x ·)) 0 xs.length (by omega) (by omega)
grind_pattern bisectRight_spec => bisectRight xs x

end Py
