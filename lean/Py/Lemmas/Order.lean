import Py.Lemmas.Fold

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

theorem sorted_perm (xs : List Int) : (sorted xs).Perm xs := List.mergeSort_perm ..

@[simp, grind =] theorem sorted_nil : sorted ([] : List Int) = [] := by simp [sorted]
@[simp, grind =] theorem length_sorted : (sorted xs).length = xs.length := (sorted_perm xs).length_eq
@[simp, grind =] theorem mem_sorted : x ∈ sorted xs ↔ x ∈ xs := (sorted_perm xs).mem_iff
@[simp, grind =] theorem count_sorted : count (sorted xs) v = count xs v := by simp [count, (sorted_perm xs).count_eq]

theorem eq_sorted : ys = sorted xs ↔ Ascending ys ∧ ∀ v, count ys v = count xs v := by
  refine ⟨by simp +contextual, fun ⟨h, same⟩ => ?_⟩
  have : ys.Perm xs := List.perm_iff_count.2 fun v => Int.ofNat_inj.1 (same v)
  exact (this.trans (sorted_perm xs).symm).eq_of_pairwise (le := (· ≤ ·)) (by omega) h ascending_sorted

theorem sorted_eq : sorted xs = ys ↔ Ascending ys ∧ ∀ v, count ys v = count xs v := by rw [eq_comm, eq_sorted]

@[simp] theorem eq_sorted_self : xs = sorted xs ↔ Ascending xs := by simp [eq_sorted]
@[simp] theorem sorted_eq_self : sorted xs = xs ↔ Ascending xs := by simp [sorted_eq]

end Py
