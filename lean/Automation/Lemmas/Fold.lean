import Semantics.Table
import Automation.Lemmas.Index

/-!
One iteration makes a prefix or a range one item longer, and every summary of a list distributes over `++`.
Together they turn the claim after an iteration into the claim before it.
-/

namespace Py

variable {α β κ : Type} {xs ys : List α} {ms ns : List Int} {a b i j : Int}

/-! Prefixes and suffixes -/

@[simp, grind =] theorem take_zero : take xs 0 = [] := by simp [take, position]
@[simp, grind =] theorem drop_zero : drop xs 0 = xs := by simp [drop, position]
@[simp] theorem take_nil : take ([] : List α) i = [] := by simp [take]
@[simp] theorem drop_nil : drop ([] : List α) i = [] := by simp [drop]

@[simp] theorem take_all (h : xs.length ≤ i) : take xs i = xs := List.take_of_length_le (by grind [position])
grind_pattern take_all => take xs i

@[simp] theorem drop_all (h : xs.length ≤ i) : drop xs i = [] := List.drop_of_length_le (by grind [position])
grind_pattern drop_all => drop xs i

@[simp] theorem take_drop : take xs i ++ drop xs i = xs := by simp [take, drop]
grind_pattern take_drop => take xs i, drop xs i

@[simp] theorem take_map {f : α → β} : take (xs.map f) i = (take xs i).map f := by simp [take, position]
@[simp] theorem drop_map {f : α → β} : drop (xs.map f) i = (drop xs i).map f := by simp [drop, position]

@[simp] theorem take_take (h : 0 ≤ i) (h' : i ≤ j) : take (take xs j) i = take xs i := by
  simp only [take, position_of_nonneg h, position_of_nonneg (Int.le_trans h h'), List.take_take]; congr 1; omega

@[simp] theorem drop_take_self (h : 0 ≤ j) (h' : j ≤ i) : drop (take xs j) i = [] := drop_all (by grind)

@[simp, grind =] theorem take_append (h : 0 ≤ i) (h' : i ≤ xs.length) : take (xs ++ ys) i = take xs i := by
  simp only [take, position_of_nonneg h]; exact List.take_append_of_le_length (by omega)

theorem take_beyond (h : xs.length ≤ i) : take (xs ++ ys) i = xs ++ take ys (i - xs.length) := by
  simp only [take, position_of_nonneg (show 0 ≤ i by omega), position_of_nonneg (show 0 ≤ i - xs.length by omega)]
  rw [List.take_append, List.take_of_length_le (by omega)]; congr 2; omega
grind_pattern take_beyond => take (xs ++ ys) i where gen < 1

@[simp, grind =] theorem drop_append (h : 0 ≤ i) (h' : i ≤ xs.length) : drop (xs ++ ys) i = drop xs i ++ ys := by
  simp only [drop, position_of_nonneg h]; exact List.drop_append_of_le_length (by omega)

section
variable [Inhabited α]

theorem take_succ (h : 0 ≤ i) (h' : i < xs.length) : take xs (i + 1) = take xs i ++ [get xs i] := by
  rw [take, take, position_of_nonneg h, position_of_nonneg (by omega), show (i + 1).toNat = i.toNat + 1 by omega,
    List.take_add_one, get_eq h, List.getElem?_eq_getElem (by omega)]
  rfl

theorem take_one (h : 0 < (xs.length : Int)) : take xs 1 = [get xs 0] := by simpa using take_succ (Int.le_refl 0) h

theorem take_step (h : 0 ≤ i) (h' : i < xs.length) (step : j = i + 1) : take xs j = take xs i ++ [get xs i] :=
  step ▸ take_succ h h'
grind_pattern take_step => take xs i, take xs j

theorem drop_step (h : 0 ≤ i) (h' : i < xs.length) : drop xs i = get xs i :: drop xs (i + 1) := by
  rw [drop, drop, position_of_nonneg h, position_of_nonneg (by omega), show (i + 1).toNat = i.toNat + 1 by omega,
    get_eq h, List.getElem?_eq_getElem (by omega)]
  simp
grind_pattern drop_step => drop xs i, get xs i

theorem drop_pred (h : 0 < i) (h' : i ≤ xs.length) : drop xs (i - 1) = get xs (i - 1) :: drop xs i := by
  simpa using drop_step (xs := xs) (i := i - 1) (by omega) (by omega)

theorem drop_first (h : 0 < (xs.length : Int)) : xs = get xs 0 :: drop xs 1 := by
  simpa using drop_step (Int.le_refl 0) h
grind_pattern drop_first => drop xs 1

theorem take_last (h : 0 ≤ i) (last : i + 1 = xs.length) : xs = take xs i ++ [get xs i] := by
  rw [← take_succ h (by omega), take_all (by omega)]
grind_pattern take_last => take xs i, get xs i

end

/-- When an iteration leaves the loop, the whole list is what was seen, the current item, and the rest. -/
theorem around [Inhabited α] (h : 0 ≤ i) (h' : i < xs.length) : xs = take xs i ++ get xs i :: drop xs (i + 1) := by
  rw [← drop_step h h', take_drop]

namespace Split
scoped grind_pattern around => take xs i, get xs i
scoped grind_pattern around => take xs i, Index i
end Split

/-! Ranges -/

@[simp, grind =] theorem range_empty (h : b ≤ a) : range a b = [] := by simp [range]; omega

theorem range_succ (h : a ≤ b) : range a (b + 1) = range a b ++ [b] := by
  simp [range, show (b + 1 - a).toNat = (b - a).toNat + 1 by omega, List.range_succ]; omega

theorem range_step (h : a ≤ i) (step : j = i + 1) : range a j = range a i ++ [i] := step ▸ range_succ h
grind_pattern range_step => range a i, range a j

theorem range_cons (h : i < b) (step : j = i + 1) : range i b = i :: range j b := by
  subst step
  simp [range, show (b - i).toNat = (b - (i + 1)).toNat + 1 by omega, List.range_succ_eq_map]; omega
grind_pattern range_cons => range i b, range j b

theorem range_append (h : a ≤ i) (h' : i ≤ b) : range a b = range a i ++ range i b := by
  refine eq_iff.2 ⟨by simp; omega, fun k low high => ?_⟩
  have : k < b - a := by simp at high; omega
  show get _ k = get _ k
  rw [get_range low this, get_append low]
  split <;> rw [get_range] <;> simp at * <;> omega

namespace Split
scoped grind_pattern range_append => range a i, range a b
end Split

theorem take_split (h : 0 ≤ i) (h' : i ≤ j) : take xs j = take xs i ++ drop (take xs j) i := by
  rw [← take_take (xs := xs) h h', take_drop]
grind_pattern take_split => drop (take xs j) i

theorem dropLast_eq : xs.dropLast = take xs (-1) := by
  rw [List.dropLast_eq_take, take]; congr 1; simp [position]; omega

@[simp] theorem get_last [Inhabited α] : get (xs ++ [x]) (-1) = x := by simp [get, position]; grind
@[simp] theorem take_before_last : take (xs ++ [x]) (-1) = xs := by simp [← dropLast_eq]

theorem last_split [Inhabited α] (h : xs ≠ []) : xs = xs.dropLast ++ [get xs (-1)] := by
  obtain rfl | ⟨ys, y, rfl⟩ := List.eq_nil_or_concat xs <;> simp at *
grind_pattern last_split => xs.dropLast

theorem get_from_end [Inhabited α] (h : 0 ≤ i) (h' : i < xs.length) : get xs (-1 - i) = get xs (xs.length - 1 - i) := by
  rw [get_negative (by omega) (by omega)]; congr 1; omega

theorem get_from_end' [Inhabited α] (h : 0 ≤ i) (h' : i < xs.length) : get xs (-i - 1) = get xs (xs.length - 1 - i) := by
  rw [get_negative (by omega) (by omega)]; congr 1; omega

theorem length_zip_int {zs : List β} : ((xs.zip zs).length : Int) = min (xs.length : Int) zs.length := by simp; omega

theorem eq_singleton {x y : α} : [x] = [y] ↔ x = y := by simp

@[simp] theorem take_range (h : 0 ≤ i) (h' : i ≤ b - a) : take (range a b) i = range a (a + i) := by
  simp only [take, position_of_nonneg h, range, ← List.map_take, List.take_range]; congr 2; omega

/-- Going through a list by index is going through the list. -/
@[simp] theorem map_get_range [Inhabited α] (h : 0 ≤ i) (h' : i ≤ xs.length) :
    ((range 0 i).map fun k => get xs k) = take xs i := by
  refine eq_iff.2 ⟨by grind, fun k _ high => ?_⟩
  have : k < i := by grind
  show get _ k = get _ k
  rw [get_map ‹_› (by grind), get_range ‹_› (by omega), get_take ‹_› this, Int.zero_add]

attribute [simp] rangeBy

/-! A literal step is divided out. Any other is known by the three lemmas after these. -/

theorem rangeLength_eq (a b j : Int) :
    rangeLength a b j = max 0 (if 0 < j then (b - a + j - 1) / j else (a - b - j - 1) / -j) := rfl
grind_pattern rangeLength_eq => rangeLength a b j where is_value j

@[simp] theorem rangeLength_up {n : Nat} : rangeLength a b (no_index (OfNat.ofNat n)) =
    max 0 (if 0 < (OfNat.ofNat n : Int) then (b - a + OfNat.ofNat n - 1) / OfNat.ofNat n else (a - b - OfNat.ofNat n - 1) / -OfNat.ofNat n) := rfl

@[simp] theorem rangeLength_down : rangeLength a b (-j) = max 0 (if 0 < -j then (b - a + -j - 1) / -j else (a - b - -j - 1) / - -j) := rfl

theorem rangeLength_spec (a b : Int) (h : 0 < j) : 0 ≤ rangeLength a b j ∧ b - a ≤ rangeLength a b j * j ∧
    (rangeLength a b j = 0 ∨ rangeLength a b j * j < b - a + j) := by
  have := Int.ediv_mul_le (b - a + j - 1) (show j ≠ 0 by omega)
  have := Int.lt_ediv_add_one_mul_self (b - a + j - 1) h
  have := @Int.mul_nonpos_of_nonpos_of_nonneg ((b - a + j - 1) / j) j
  simp only [rangeLength, if_pos h, Int.max_def]; split <;> grind
grind_pattern rangeLength_spec => rangeLength a b j

/-- The items of a range with a step are those below its end. -/
theorem lt_rangeLength (h : 0 < j) (low : 0 ≤ i) : i < rangeLength a b j ↔ a + i * j < b := by
  have := Int.le_ediv_iff_mul_le (a := i + 1) (b := b - a + j - 1) h
  simp only [rangeLength, if_pos h]; grind

theorem rangeLength_at (_ : Index i) (h : 0 < j) (low : 0 ≤ i) : 0 ≤ i * j ∧ (i < rangeLength a b j ↔ a + i * j < b) :=
  ⟨Int.mul_nonneg low (by omega), lt_rangeLength h low⟩
grind_pattern rangeLength_at => Index i, rangeLength a b j

/-! Sums, products and counts -/

@[simp, grind =] theorem sum_nil : sum [] = 0 := rfl
@[simp, grind =] theorem sum_cons : sum (a :: ns) = a + sum ns := rfl
@[simp, grind =] theorem sum_append : sum (ms ++ ns) = sum ms + sum ns := by simp [sum]
@[simp, grind =] theorem sum_reverse : sum ns.reverse = sum ns := by simp [sum]
@[simp] theorem sum_flatten {rows : List (List Int)} : sum rows.flatten = sum (rows.map sum) := by
  induction rows <;> simp [*]
@[simp] theorem sum_const : sum (xs.map fun _ => a) = xs.length * a := by
  induction xs <;> simp [*, Int.add_mul, Int.add_comm]

@[simp, grind =] theorem sum_set (h : 0 ≤ i) (h' : i < ns.length) : sum (set ns i a) = sum ns - get ns i + a := by
  have : set ns i a = take ns i ++ a :: drop ns (i + 1) := by
    rw [set, take, drop, position_of_nonneg h, position_of_nonneg (by omega), List.set_eq_take_append_cons_drop,
      if_pos (by omega), show (i + 1).toNat = i.toNat + 1 by omega]
  have whole := congrArg sum (around h h')
  simp only [this, sum_append, sum_cons] at whole ⊢
  omega

@[simp, grind =] theorem product_nil : product [] = 1 := rfl
@[simp, grind =] theorem product_cons : product (a :: ns) = a * product ns := rfl
@[simp, grind =] theorem product_append : product (ms ++ ns) = product ms * product ns := by
  induction ms <;> simp [*, Int.mul_assoc]

section
variable [BEq α] [LawfulBEq α] {x v : α}

omit [LawfulBEq α] in
@[simp, grind =] theorem count_nil : count [] v = 0 := rfl

omit [LawfulBEq α] in
@[simp, grind =] theorem count_cons : count (x :: xs) v = count xs v + if x == v then 1 else 0 := by
  simp only [count, List.count_cons]; split <;> simp

omit [LawfulBEq α] in
@[simp, grind =] theorem count_append : count (xs ++ ys) v = count xs v + count ys v := by simp [count]

theorem count_spec (xs : List α) (v : α) : 0 ≤ count xs v ∧ count xs v ≤ xs.length ∧ (0 < count xs v ↔ v ∈ xs) := by
  simp [count, List.count_le_length]
grind_pattern count_spec => count xs v

theorem index_spec [Inhabited α] (h : 0 ≤ i) (h' : i < xs.length) (here : get xs i = v) (first : v ∉ take xs i) :
    index xs v = i := by
  have := length_take h (Int.le_of_lt h')
  rw [around h h', here, index, List.idxOf_append, if_neg first]; simpa
grind_pattern index_spec => index xs v, take xs i

theorem index_append [DecidableEq α] : index (xs ++ ys) v = if v ∈ xs then index xs v else xs.length + index ys v := by
  simp only [index, List.idxOf_append]; split <;> simp [Int.add_comm]

@[simp] theorem index_head : index (v :: xs) v = 0 := by simp [index]

theorem index_found [Inhabited α] (h : v ∈ xs) : 0 ≤ index xs v ∧ index xs v < xs.length ∧ get xs (index xs v) = v := by
  have := List.idxOf_lt_length_iff.2 h
  simp [index, get_eq, this]
grind_pattern index_found => index xs v

@[simp] theorem occurrences_singleton : occurrences xs [v] = count xs v := by
  suffices ∀ found, occurrences.go [v] xs 0 found = found + count xs v by simpa [occurrences] using this 0
  induction xs with
  | nil => simp [occurrences.go]
  | cons x xs ih => intro found; simp [occurrences.go, ih, List.isPrefixOf]; grind

@[simp] theorem find_singleton : 0 ≤ find xs [v] ↔ v ∈ xs := by
  suffices ∀ i, 0 ≤ i → (0 ≤ find.go [v] xs i ↔ v ∈ xs) from this 0 (Int.le_refl 0)
  induction xs with
  | nil => simp [find.go]
  | cons x xs ih => intro i _; have := ih (i + 1); simp [find.go, List.isPrefixOf]; grind

end

@[simp] theorem join_empty {parts : List (List α)} : join [] parts = parts.flatten := by
  unfold join List.intercalate
  induction parts with
  | nil => rfl
  | cons p ps ih => cases ps <;> simp_all

@[simp] theorem flatten_singletons {f : α → β} : (xs.map fun x => [f x]).flatten = xs.map f := by
  induction xs <;> simp [*]

/-- Unlike `List.filter_cons`, this leaves the `if` where `++` and the summaries can get past it. -/
theorem filter_singleton {p : α → Bool} : [x].filter p = if p x then [x] else [] := by simp [List.filter_cons]

theorem snoc_induction {P : List α → Prop} (nil : P []) (snoc : ∀ xs x, P xs → P (xs ++ [x])) (xs : List α) : P xs := by
  rw [← List.reverse_reverse xs]
  induction xs.reverse <;> simp [*]

@[simp] theorem fold_nil {step : β × α → β} : fold step start [] = start := rfl
@[simp, grind =] theorem fold_cons {step : β × α → β} : fold step start (x :: xs) = fold step (step (start, x)) xs := rfl
@[simp, grind =] theorem fold_append {step : β × α → β} : fold step start (xs ++ ys) = fold step (fold step start xs) ys := by
  simp [fold]

attribute [simp] accumulate

/-! Slices with a step -/

theorem sliceBy_from [Inhabited α] (step : 0 < j) (h : 0 ≤ i) :
    sliceBy xs (some i) none j = (range 0 ((xs.length - i + j - 1) / j)).map fun k => get xs (i + k * j) := by
  have clip (n : Int) : range 0 (max 0 n) = range 0 n := by simp only [range]; congr 2; omega
  simp only [sliceBy, indexes, rangeBy, rangeLength, if_pos step, if_neg (show ¬j < 0 by omega), Option.elim,
    if_neg (show ¬i < 0 by omega), len, clip, List.map_map, Int.zero_add]
  by_cases inside : i ≤ xs.length
  · rw [show max 0 (min (xs.length : Int) i) = i by omega]; rfl
  · have small (n : Int) (h : n < j) : range 0 (n / j) = [] :=
      range_empty (by have := (Int.ediv_lt_iff_lt_mul (a := n) (b := 1) step).2 (by omega); omega)
    rw [small _ (by omega), small _ (by omega)]; rfl

theorem sliceBy_all [Inhabited α] (step : 0 < j) : sliceBy xs none none j = sliceBy xs (some 0) none j := by
  simp only [sliceBy, indexes, if_neg (show ¬j < 0 by omega), Option.elim, len]; congr 2; simp; omega

theorem sliceBy_nil [Inhabited α] (step : 0 < j) (h : 0 ≤ i) : sliceBy ([] : List α) (some i) none j = [] := by
  have := (Int.ediv_lt_iff_lt_mul (a := 0 - i + j - 1) (b := 1) step).2 (by omega)
  rw [sliceBy_from step h, range_empty (by rw [List.length_nil, Int.natCast_zero]; omega)]; rfl

theorem sliceBy_snoc [Inhabited α] (step : 0 < j) (h : 0 ≤ i) : sliceBy (xs ++ [x]) (some i) none j =
    sliceBy xs (some i) none j ++ if i ≤ xs.length ∧ (xs.length - i) % j = 0 then [x] else [] := by
  have kept (n : Int) : ((range 0 n).map fun k => get (xs ++ [x]) (i + k * j)) = (range 0 n).map (fun k => get xs (i + k * j)) ∨
      xs.length ≤ i + (n - 1) * j ∧ 0 < n := Classical.or_iff_not_imp_right.2 fun _ => List.map_congr_left fun k mem => by
    have ⟨low, high⟩ := mem_range.1 mem
    have := Int.mul_le_mul_of_nonneg_right (show k ≤ n - 1 by omega) (Int.le_of_lt step)
    have := Int.mul_nonneg low (Int.le_of_lt step)
    rw [get_append (by omega), if_pos (by omega)]
  have quotient (n q : Int) (low : q * j ≤ n) (high : n < q * j + j) : n / j = q := by
    have := (Int.le_ediv_iff_mul_le step).2 low
    have := (Int.ediv_lt_iff_lt_mul (b := q + 1) step).2 (by rwa [Int.add_mul, Int.one_mul]); omega
  have whole := Int.ediv_mul_add_emod (xs.length - i) j
  have := Int.emod_nonneg (xs.length - i) (show j ≠ 0 by omega)
  have := Int.emod_lt_of_pos (xs.length - i) step
  have sign := Int.le_ediv_iff_mul_le (a := 0) (b := xs.length - i) step
  generalize (xs.length - i) / j = q at *
  rw [sliceBy_from step h, sliceBy_from step h, quotient (_ - i + j - 1) (q + 1) (by grind) (by grind)]
  by_cases even : (xs.length - i) % j = 0
  · rw [quotient (_ - i + j - 1) q (by omega) (by omega)]
    split
    · rw [range_succ (by omega), List.map_append, (kept q).resolve_right (by grind), List.map_singleton,
        show i + q * j = xs.length by omega, get_append (by omega)]; simp
    · rw [range_empty (by omega), range_empty (by omega)]; rfl
  · rw [quotient (_ - i + j - 1) (q + 1) (by grind) (by grind), (kept _).resolve_right (by grind)]; simp [even]

/-! Literals, for `py_evaluate` -/

theorem range_literal {m n : Nat} (h : (OfNat.ofNat m : Int) < OfNat.ofNat n) :
    range (no_index (OfNat.ofNat m)) (no_index (OfNat.ofNat n)) = OfNat.ofNat m :: range (OfNat.ofNat m + 1) (OfNat.ofNat n) :=
  range_cons h rfl

theorem allIn_literal {m n : Nat} {p : Int → Prop} (h : (OfNat.ofNat m : Int) < OfNat.ofNat n) :
    AllIn (no_index (OfNat.ofNat m)) (no_index (OfNat.ofNat n)) p ↔ p (OfNat.ofNat m) ∧ AllIn (OfNat.ofNat m + 1) (OfNat.ofNat n) p := by
  rw [← all_range, range_literal h, List.forall_mem_cons, all_range]

theorem anyIn_literal {m n : Nat} {p : Int → Prop} (h : (OfNat.ofNat m : Int) < OfNat.ofNat n) :
    AnyIn (no_index (OfNat.ofNat m)) (no_index (OfNat.ofNat n)) p ↔ p (OfNat.ofNat m) ∨ AnyIn (OfNat.ofNat m + 1) (OfNat.ofNat n) p := by
  rw [← any_range, range_literal h, ← any_range]; simp only [List.mem_cons, exists_eq_or_imp]

theorem get_literal [Inhabited α] (h : 0 < i) : get (x :: xs) i = get xs (i - 1) := by rw [get_cons (by omega), if_neg (by omega)]

theorem take_literal (h : 0 < i) : take (x :: xs) i = x :: take xs (i - 1) := by
  rw [take, take, position_of_nonneg (by omega), position_of_nonneg (by omega), show i.toNat = (i - 1).toNat + 1 by omega]; rfl

theorem drop_literal (h : 0 < i) : drop (x :: xs) i = drop xs (i - 1) := by
  rw [drop, drop, position_of_nonneg (by omega), position_of_nonneg (by omega), show i.toNat = (i - 1).toNat + 1 by omega]; rfl

end Py
