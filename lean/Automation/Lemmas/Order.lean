import Automation.Lemmas.Fold

/-! `min`, `max` and `sorted`, of integers. -/

namespace Py

variable {xs ys : List Int} {x v i j : Int}

@[simp, grind =] theorem less_int : less x v = decide (x < v) := rfl

@[simp, grind =] theorem maximum_singleton : maximum [x] = x := rfl
@[simp, grind =] theorem minimum_singleton : minimum [x] = x := rfl

@[simp, grind =] theorem maximum_snoc : maximum (xs ++ [x]) = if (xs.length : Int) = 0 then x else max (maximum xs) x := by
  cases xs <;> simp [maximum] <;> omega

@[simp, grind =] theorem minimum_snoc : minimum (xs ++ [x]) = if (xs.length : Int) = 0 then x else min (minimum xs) x := by
  cases xs <;> simp [minimum] <;> omega

@[simp] theorem maximum_cons_snoc : maximum (v :: (xs ++ [x])) = max (maximum (v :: xs)) x := by
  simp [maximum]; omega

@[simp] theorem minimum_cons_snoc : minimum (v :: (xs ++ [x])) = min (minimum (v :: xs)) x := by
  simp [minimum]; omega

@[simp] theorem maximum_cons_cons : maximum (x :: v :: xs) = maximum (max x v :: xs) := by
  simp only [maximum, List.foldl]; congr 1; grind

@[simp] theorem minimum_cons_cons : minimum (x :: v :: xs) = minimum (min x v :: xs) := by
  simp only [minimum, List.foldl]; congr 1; grind

theorem maximum_spec (h : 0 < (xs.length : Int)) : maximum xs ∈ xs ∧ ∀ x ∈ xs, x ≤ maximum xs := by
  obtain _ | ⟨x, xs⟩ := xs
  · simp at h
  clear h
  induction xs generalizing x with
  | nil => simp
  | cons y ys ih =>
    have := ih (max x y)
    simp only [maximum_cons_cons, List.mem_cons, forall_eq_or_imp] at *; grind

theorem minimum_spec (h : 0 < (xs.length : Int)) : minimum xs ∈ xs ∧ ∀ x ∈ xs, minimum xs ≤ x := by
  obtain _ | ⟨x, xs⟩ := xs
  · simp at h
  clear h
  induction xs generalizing x with
  | nil => simp
  | cons y ys ih =>
    have := ih (min x y)
    simp only [minimum_cons_cons, List.mem_cons, forall_eq_or_imp] at *; grind

theorem eq_minimum_cons : x = minimum (x :: xs) ↔ ∀ y ∈ xs, x ≤ y := by
  have ⟨member, least⟩ := minimum_spec (xs := x :: xs) (by simp)
  have := least x (by simp); grind

@[simp] theorem head_le_maximum : x ≤ maximum (x :: xs) := (maximum_spec (by simp)).2 x (by simp)
@[simp] theorem minimum_le_head : minimum (x :: xs) ≤ x := (minimum_spec (by simp)).2 x (by simp)

theorem maximum_at (h : 0 < (xs.length : Int)) : (∃ k : Int, 0 ≤ k ∧ k < xs.length ∧ get xs k = maximum xs) ∧
    ∀ k : Int, 0 ≤ k → k < xs.length → get xs k ≤ maximum xs :=
  ⟨mem_iff.1 (maximum_spec h).1, all_mem.1 (maximum_spec h).2⟩
grind_pattern maximum_at => maximum xs

theorem minimum_at (h : 0 < (xs.length : Int)) : (∃ k : Int, 0 ≤ k ∧ k < xs.length ∧ get xs k = minimum xs) ∧
    ∀ k : Int, 0 ≤ k → k < xs.length → minimum xs ≤ get xs k :=
  ⟨mem_iff.1 (minimum_spec h).1, all_mem.1 (minimum_spec h).2⟩
grind_pattern minimum_at => minimum xs

/-! `sorted xs` is the one list that ascends and has each item as often as `xs` has. -/

def Ascending (xs : List Int) : Prop := xs.Pairwise (· ≤ ·)

@[simp, grind .] theorem ascending_nil : Ascending [] := .nil

theorem ascending_cons : Ascending (x :: xs) ↔ (∀ y ∈ xs, x ≤ y) ∧ Ascending xs := List.pairwise_cons

theorem ascending_append :
    Ascending (xs ++ ys) ↔ Ascending xs ∧ Ascending ys ∧ ∀ x ∈ xs, ∀ y ∈ ys, x ≤ y := List.pairwise_append

@[grind ←] theorem ascending_take (h : Ascending xs) : Ascending (take xs i) := List.Pairwise.take h
@[grind ←] theorem ascending_drop (h : Ascending xs) : Ascending (drop xs i) := List.Pairwise.drop h

theorem ascending_get (h : Ascending xs) (low : 0 ≤ i) (order : i ≤ j) (high : j < xs.length) :
    get xs i ≤ get xs j := by
  have := List.pairwise_iff_getElem.1 h i.toNat j.toNat
  grind [get_eq]
grind_pattern ascending_get => Ascending xs, get xs i, get xs j

theorem ascending_iff : Ascending xs ↔ AllIn 0 (xs.length - 1) fun k => get xs k ≤ get xs (k + 1) := by
  refine ⟨fun h k _ _ => ascending_get h ‹_› (by omega) (by omega), fun h => ?_⟩
  have far (i n : Nat) : i + n < xs.length → get xs i ≤ get xs (i + n : Nat) := by
    induction n with
    | zero => simp
    | succ n ih => exact fun _ => Int.le_trans (ih (by omega)) (h _ (by omega) (by omega))
  refine List.pairwise_iff_getElem.2 fun i j left right _ => ?_
  simpa [show i + (j - i) = j by omega, get_eq, left, right] using far i (j - i) (by omega)

@[simp, grind .] theorem ascending_sorted : Ascending (sorted xs) :=
  (List.pairwise_mergeSort (by grind) (by grind) xs).imp (by grind)

section
variable {α : Type} [Less α] {xs : List α} {x v : α}

theorem sorted_perm (xs : List α) : (sorted xs).Perm xs := List.mergeSort_perm ..

@[simp, grind =] theorem sorted_nil : sorted ([] : List α) = [] := by simp [sorted]
@[simp, grind =] theorem length_sorted : (sorted xs).length = xs.length := (sorted_perm xs).length_eq
@[simp, grind =] theorem mem_sorted : x ∈ sorted xs ↔ x ∈ xs := (sorted_perm xs).mem_iff
@[simp] theorem sorted_eq_nil : sorted xs = [] ↔ xs = [] := by simp [← List.length_eq_zero_iff]
@[simp, grind =] theorem count_sorted [BEq α] : count (sorted xs) v = count xs v := by simp [count, (sorted_perm xs).count_eq]

theorem sorted_source [Inhabited α] (h : i < xs.length) (low : 0 ≤ i) : ∃ k : Int, 0 ≤ k ∧ k < xs.length ∧ get xs k = get (sorted xs) i :=
  mem_iff.1 (mem_sorted.1 (get_mem (by omega) (by simpa)))
grind_pattern sorted_source => get (sorted xs) i where gen < 2

theorem sorted_target [Inhabited α] (h : i < xs.length) (low : 0 ≤ i) : ∃ k : Int, 0 ≤ k ∧ k < xs.length ∧ get (sorted xs) k = get xs i := by
  simpa [AnyIn] using mem_iff.1 (mem_sorted.2 (get_mem (xs := xs) (i := i) (by omega) h))
grind_pattern sorted_target => sorted xs, get xs i where gen < 2

end

@[simp] theorem sum_sorted : sum (sorted xs) = sum xs := by
  have : ∀ {ms ns : List Int}, ms.Perm ns → sum ms = sum ns := fun h => by induction h <;> grind
  exact this (sorted_perm xs)

@[simp, grind =] theorem less_pair {β : Type} [Less β] {p q : Int × β} :
    less p q = (decide (p.1 < q.1) || (decide (p.1 = q.1) && less p.2 q.2)) := by
  simp only [less]; grind

/-- Spans, and other pairs, come in the order of their first parts. -/
theorem sorted_pairs {ps : List (Int × Int)} (low : 0 ≤ i) (order : i ≤ j) (high : j < ps.length) :
    (get (sorted ps) i).1 ≤ (get (sorted ps) j).1 := by
  have pairs : (sorted ps).Pairwise (·.1 ≤ ·.1) := (List.pairwise_mergeSort (by grind) (by grind) ps).imp (by grind)
  have := ascending_get (xs := (sorted ps).map (·.1)) (List.pairwise_map.2 pairs) low order (by simpa)
  rwa [get_map low (by simp; omega), get_map (by omega) (by simpa)] at this
grind_pattern sorted_pairs => get (sorted ps) i, get (sorted ps) j

theorem eq_sorted : ys = sorted xs ↔ Ascending ys ∧ ∀ v, count ys v = count xs v := by
  refine ⟨by simp +contextual, fun ⟨h, same⟩ => ?_⟩
  have : ys.Perm xs := List.perm_iff_count.2 fun v => Int.ofNat_inj.1 (same v)
  exact (this.trans (sorted_perm xs).symm).eq_of_pairwise (le := (· ≤ ·)) (by omega) h ascending_sorted

theorem sorted_eq : sorted xs = ys ↔ Ascending ys ∧ ∀ v, count ys v = count xs v := by rw [eq_comm, eq_sorted]

@[simp] theorem eq_sorted_self : xs = sorted xs ↔ Ascending xs := by simp [eq_sorted]
@[simp] theorem sorted_eq_self : sorted xs = xs ↔ Ascending xs := by simp [sorted_eq]

theorem eq_sorted_down : xs = (sorted xs).reverse ↔ AllIn 0 (xs.length - 1) fun k => get xs (k + 1) ≤ get xs k := by
  have turned : xs = (sorted xs).reverse ↔ Ascending xs.reverse := by
    rw [eq_comm, List.reverse_eq_iff, sorted_eq]; simp [count]
  rw [turned, ascending_iff]
  constructor <;> intro h k low high <;> have := h (xs.length - 2 - k) (by grind) (by grind) <;> grind

def insertion (x : Int) : List Int → List Int
  | [] => [x]
  | y :: ys => if x ≤ y then x :: y :: ys else y :: insertion x ys

theorem sorted_cons : sorted (x :: xs) = insertion x (sorted xs) := by
  have (ys : List Int) : Ascending ys → Ascending (insertion x ys) ∧ (∀ v, count (insertion x ys) v = count (x :: ys) v) ∧
      ∀ v ∈ insertion x ys, v = x ∨ v ∈ ys := by
    induction ys <;> grind [insertion, ascending_cons]
  exact sorted_eq.2 ⟨(this _ ascending_sorted).1, by simp [(this _ ascending_sorted).2.1]⟩

/-! The extremes of other types, and by a key: the best so far meets the last item. -/

section
variable {α κ : Type} [Less κ] [Inhabited α] [Inhabited κ] {ps : List (κ × α)} {ks : List κ}

@[simp low] theorem maximum_last : maximum (ks ++ [k]) = if ks = [] then k else if less (maximum ks) k then k else maximum ks := by
  cases ks <;> simp [maximum] <;> rfl

@[simp low] theorem minimum_last : minimum (ks ++ [k]) = if ks = [] then k else if less k (minimum ks) then k else minimum ks := by
  cases ks <;> simp [minimum] <;> rfl

@[simp low] theorem maximum_one : maximum [(k : κ)] = k := rfl
@[simp low] theorem minimum_one : minimum [(k : κ)] = k := rfl

omit [Less κ] [Inhabited α] [Inhabited κ] in
private theorem best_key {f : α → κ} {better : κ → κ → Bool} (xs : List α) (x : α) :
    ∃ y, (xs.map fun x => (f x, x)).foldl (fun best q => if better best.1 q.1 then q else best) (f x, x) = (f y, y) := by
  induction xs generalizing x with
  | nil => exact ⟨x, rfl⟩
  | cons z xs ih => simp only [List.map_cons, List.foldl_cons]; split <;> exact ih _

omit [Inhabited κ] in
@[simp] theorem maximumBy_last {f : α → κ} {xs : List α} {x : α} : maximumBy (xs.map (fun x => (f x, x)) ++ [(k, x)]) =
    if xs = [] then x else if less (f (maximumBy (xs.map fun x => (f x, x)))) k then x else maximumBy (xs.map fun x => (f x, x)) := by
  obtain _ | ⟨z, xs⟩ := xs
  · rfl
  obtain ⟨y, h⟩ := best_key (f := f) (better := less) xs z
  simp only [List.map_cons, List.cons_append, maximumBy, List.foldl_append, h]; simp; split <;> rfl

omit [Inhabited κ] in
@[simp] theorem minimumBy_last {f : α → κ} {xs : List α} {x : α} : minimumBy (xs.map (fun x => (f x, x)) ++ [(k, x)]) =
    if xs = [] then x else if less k (f (minimumBy (xs.map fun x => (f x, x)))) then x else minimumBy (xs.map fun x => (f x, x)) := by
  obtain _ | ⟨z, xs⟩ := xs
  · rfl
  obtain ⟨y, h⟩ := best_key (f := f) (better := fun a b => less b a) xs z
  simp only [List.map_cons, List.cons_append, minimumBy, List.foldl_append, h]; simp; split <;> rfl

omit [Inhabited κ] in
@[simp] theorem maximumBy_one {x : α} : maximumBy [((k : κ), x)] = x := rfl

omit [Inhabited κ] in
@[simp] theorem minimumBy_one {x : α} : minimumBy [((k : κ), x)] = x := rfl

end

theorem le_maximum (h : x ∈ xs) : x ≤ maximum xs := (maximum_spec (by cases xs <;> simp at *)).2 x h
theorem minimum_le (h : x ∈ xs) : minimum xs ≤ x := (minimum_spec (by cases xs <;> simp at *)).2 x h
grind_pattern le_maximum => x ∈ xs, maximum xs
grind_pattern minimum_le => x ∈ xs, minimum xs

theorem eq_maximum (member : x ∈ xs) (bound : ∀ y ∈ xs, y ≤ x) : x = maximum xs :=
  Int.le_antisymm (le_maximum member) (bound _ (maximum_spec (by cases xs <;> simp at *)).1)
theorem eq_minimum (member : x ∈ xs) (bound : ∀ y ∈ xs, x ≤ y) : x = minimum xs :=
  Int.le_antisymm (bound _ (minimum_spec (by cases xs <;> simp at *)).1) (minimum_le member)

theorem maximum_mem (h : xs ≠ []) : maximum xs ∈ xs := (maximum_spec (by cases xs <;> simp at *)).1
theorem minimum_mem (h : xs ≠ []) : minimum xs ∈ xs := (minimum_spec (by cases xs <;> simp at *)).1
grind_pattern maximum_mem => maximum xs
grind_pattern minimum_mem => minimum xs

end Py
