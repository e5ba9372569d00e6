import Automation.Lemmas.Order

/-! A set is known by its members, and a dict by its lookups. A set of integers is also a list that strictly ascends. -/

namespace Py

variable {α β κ : Type} {xs ys : List α}

section
variable [Less α] [DecidableEq α]

@[simp, grind =] theorem mem_setAdd : v ∈ setAdd xs x ↔ v = x ∨ v ∈ xs := by
  have : v ∈ place xs x ↔ v = x ∨ v ∈ xs := by induction xs <;> grind [place]
  grind [setAdd]

@[simp, grind =] theorem length_setAdd : (setAdd xs x).length = if x ∈ xs then xs.length else xs.length + 1 := by
  have : (place xs x).length = xs.length + 1 := by induction xs <;> grind [place]
  grind [setAdd]

@[simp] theorem setAdd_ne_nil : setAdd xs x ≠ [] := List.ne_nil_of_mem (mem_setAdd.2 (.inl rfl))
@[simp] theorem setAdd_again (h : x ∈ xs) : setAdd xs x = xs := by simp [setAdd, h]
grind_pattern setAdd_again => setAdd xs x

@[simp, grind =] theorem setOf_nil : setOf ([] : List α) = [] := rfl
@[simp, grind =] theorem setOf_snoc : setOf (xs ++ [x]) = setAdd (setOf xs) x := by simp [setOf]

@[simp, grind =] theorem mem_union : v ∈ union ys xs ↔ v ∈ ys ∨ v ∈ xs := by
  unfold union; induction xs generalizing ys <;> grind

@[simp, grind =] theorem mem_setOf : v ∈ setOf xs ↔ v ∈ xs := by simpa [union, setOf] using mem_union (ys := []) (xs := xs)

@[simp] theorem union_setOf : union (setOf xs) ys = setOf (xs ++ ys) := by simp [union, setOf]

theorem length_setOf (xs : List α) : (setOf xs).length ≤ xs.length ∧ ((setOf xs).length = xs.length ↔ xs.Nodup) := by
  induction xs using snoc_induction <;> grind
grind_pattern length_setOf => (setOf xs).length

attribute [simp] common without

end

section
variable {ms ns : List Int} {i j : Int}

def Rising (ns : List Int) : Prop := ns.Pairwise (· < ·)

theorem Rising.ascending (h : Rising ns) : Ascending ns := List.Pairwise.imp Int.le_of_lt h
grind_pattern Rising.ascending => Rising ns

theorem rising_get (h : Rising ns) (low : 0 ≤ i) (order : i < j) (high : j < ns.length) : get ns i < get ns j := by
  have := List.pairwise_iff_getElem.1 h i.toNat j.toNat
  grind [get_eq]
grind_pattern rising_get => Rising ns, get ns i, get ns j

@[simp] theorem rising_nil : Rising [] := .nil
@[simp] theorem rising_filter (h : Rising ns) : Rising (ns.filter p) := List.Pairwise.filter p h

theorem rising_append : Rising (ms ++ ns) ↔ Rising ms ∧ Rising ns ∧ ∀ x ∈ ms, ∀ y ∈ ns, x < y := List.pairwise_append
@[simp] theorem rising_one : Rising [x] := by simp [Rising]

@[simp] theorem rising_range : Rising (range a b) := by
  simpa [Rising, range, List.pairwise_map] using List.pairwise_lt_range

@[simp] theorem rising_setOf : Rising (setOf ns) := by
  have placed (ns : List Int) (x) : Rising ns → x ∉ ns → Rising (place ns x) ∧ ∀ v ∈ place ns x, v = x ∨ v ∈ ns := by
    have cons (y : Int) (ys) : Rising (y :: ys) ↔ (∀ z ∈ ys, y < z) ∧ Rising ys := List.pairwise_cons
    induction ns with
    | nil => simp [place]
    | cons y ys ih => rw [place]; split <;> simp only [cons, List.mem_cons] at * <;> grind
  induction ns using snoc_induction <;> grind [setAdd, rising_nil]

grind_pattern rising_setOf => setOf ns

/-! Order between neighbours gives order between all. -/

theorem climbs {f : Int → Int} {d b : Int} (h : AllIn 0 b fun k => f k + d ≤ f (k + 1)) (gap : 0 ≤ d) (low : 0 ≤ i) (order : i < j)
    (high : j ≤ b) : f i + d ≤ f j := by
  obtain ⟨n, rfl⟩ := Int.le.dest (show i + 1 ≤ j from order)
  induction n with
  | zero => simpa using h i low (by omega)
  | succ n ih =>
    have : f (i + 1 + n) + d ≤ f (i + 1 + n + 1) := h (i + 1 + n) (by omega) (by omega)
    have := ih (by omega) (by omega)
    rw [Int.natCast_succ, ← Int.add_assoc]; omega

theorem rising_of (h : AllIn 0 (ns.length - 1) fun k => get ns k < get ns (k + 1)) : Rising ns :=
  List.pairwise_iff_getElem.2 fun i j left right _ => by
    have := climbs (f := get ns) (d := 1) (i := i) (j := j) h (by omega) (by omega) (by omega) (by omega)
    simpa [get_eq, left, right, Int.add_one_le_iff] using this

/-- Pairs, such as intervals, in order of their first parts. -/
def ByFirst [Inhabited β] (ps : List (Int × β)) : Prop := AllIn 0 (ps.length - 1) fun k => (get ps k).1 ≤ (get ps (k + 1)).1

theorem byFirst_of [Inhabited β] {ps : List (Int × β)}
    (h : AllIn 0 (ps.length - 1) fun k => (get ps k).1 ≤ (get ps (k + 1)).1) : ByFirst ps := h

theorem byFirst_get [Inhabited β] {ps : List (Int × β)} (h : ByFirst ps) (low : 0 ≤ i) (order : i < j) (high : j < ps.length) :
    (get ps i).1 ≤ (get ps j).1 := by
  simpa using climbs (f := fun k => (get ps k).1) (d := 0) (b := ps.length - 1) (by simpa [ByFirst] using h) (by omega) low order (by omega)
grind_pattern byFirst_get => ByFirst ps, get ps i, get ps j

theorem rising_ext (left : Rising ms) (right : Rising ns) : ms = ns ↔ ∀ v, v ∈ ms ↔ v ∈ ns := by
  refine ⟨by simp +contextual, fun h => ?_⟩
  have := (List.perm_ext_iff_of_nodup (List.Pairwise.imp Int.ne_of_lt left) (List.Pairwise.imp Int.ne_of_lt right)).2 h
  exact this.eq_of_pairwise (le := (· < ·)) (by omega) left right

theorem setOf_rising (h : Rising ns) : setOf ns = ns := (rising_ext rising_setOf h).2 (by simp)
theorem sorted_rising (h : Rising ns) : sorted ns = ns := sorted_eq_self.2 h.ascending

@[simp] theorem setOf_range : setOf (range a b) = range a b := setOf_rising rising_range
@[simp] theorem sorted_setOf : sorted (setOf ns) = setOf ns := sorted_rising rising_setOf
@[simp] theorem sorted_range : sorted (range a b) = range a b := sorted_rising rising_range
@[simp] theorem sorted_setAdd : sorted (setAdd (setOf ns) x) = setAdd (setOf ns) x := by rw [← setOf_snoc, sorted_setOf]
@[simp] theorem sorted_filter : sorted (ns.filter p) = (sorted ns).filter p :=
  sorted_eq.2 ⟨List.Pairwise.filter p ascending_sorted, fun v => by simp [count, ((sorted_perm ns).filter p).count_eq]⟩

@[simp] theorem setOf_filter : setOf (ns.filter p) = (setOf ns).filter p :=
  (rising_ext rising_setOf (rising_filter rising_setOf)).2 (by simp)

@[simp] theorem setOf_eq_self : setOf ns = ns ↔ Rising ns := ⟨(· ▸ rising_setOf), setOf_rising⟩
@[simp] theorem eq_setOf_self : ns = setOf ns ↔ Rising ns := by rw [eq_comm, setOf_eq_self]

theorem eq_setOf : ms = setOf ns ↔ Rising ms ∧ ∀ v, v ∈ ms ↔ v ∈ ns :=
  ⟨by simp +contextual, fun ⟨h, same⟩ => (rising_ext h rising_setOf).2 (by simpa using same)⟩

theorem eq_filter_range : ms = (range a b).filter p ↔ Rising ms ∧ ∀ v, v ∈ ms ↔ (a ≤ v ∧ v < b) ∧ p v := by
  have rising : Rising ((range a b).filter p) := by simp
  constructor
  · rintro rfl; simp
  · exact fun h => (rising_ext h.1 rising).2 (by simpa using h.2)

theorem rising_cons : Rising (x :: ns) ↔ (∀ y ∈ ns, x < y) ∧ Rising ns := List.pairwise_cons

@[simp] theorem filter_between : (range a b).filter (fun k => decide (c ≤ k) && decide (k < d)) = range (max a c) (min b d) :=
  (rising_ext (rising_filter rising_range) rising_range).2 (by simp; omega)

end

section
variable [DecidableEq κ] {d : List (κ × β)} {ks : List κ}

@[simp, grind =] theorem lookup_nil : lookup ([] : List (κ × β)) key = none := rfl

@[simp, grind =] theorem lookup_cons : lookup ((k, v) :: d) key = if k = key then some v else lookup d key := rfl

@[simp, grind =] theorem lookup_store : lookup (store d k v) key = if k = key then some v else lookup d key := by
  induction d <;> grind [store]

@[simp, grind =] theorem lookup_remove : lookup (remove d k) key = if k = key then none else lookup d key := by
  induction d <;> grind [remove]

@[simp, grind =] theorem mem_keys : key ∈ keys d ↔ (lookup d key).isSome := by
  induction d <;> grind [keys]

@[simp, grind =] theorem length_store : (store d k v).length = if (lookup d k).isSome then d.length else d.length + 1 := by
  induction d <;> grind [store]

@[simp] theorem keys_store : keys (store d k v) = if (lookup d k).isSome then keys d else keys d ++ [k] := by
  induction d <;> grind [store, keys]

@[simp] theorem sum_values_store {d : List (κ × Int)} : sum (values (store d k v)) = sum (values d) - (lookup d k).getD 0 + v := by
  induction d <;> grind [store, values]

@[simp] theorem dictOf_nil : dictOf ([] : List (κ × β)) = [] := rfl
@[simp] theorem dictOf_snoc : dictOf (d ++ [(k, v)]) = store (dictOf d) k v := by simp [dictOf, update]
@[simp] theorem dictOf_cons : dictOf ((k, v) :: d) = update [(k, v)] d := rfl
@[simp] theorem update_nil : update d [] = d := rfl
@[simp] theorem update_cons {e : List (κ × β)} : update d ((k, v) :: e) = update (store d k v) e := rfl
@[simp] theorem store_nil : store ([] : List (κ × β)) k v = [(k, v)] := rfl
@[simp] theorem store_cons : store ((k, v) :: d) key w = if k = key then (k, w) :: d else (k, v) :: store d key w := rfl

@[simp] theorem counter_nil : counter ([] : List κ) = [] := rfl

theorem counter_step : counter (ks ++ [k]) = store (counter ks) k ((lookup (counter ks) k).getD 0 + 1) := by simp [counter]

@[simp, grind =] theorem lookup_counter [BEq κ] [LawfulBEq κ] :
    lookup (counter ks) k = if k ∈ ks then some (count ks k) else none := by
  induction ks using snoc_induction generalizing k with
  | nil => rfl
  | snoc ks x ih => have := count_spec ks x; simp [counter_step, ih]; grind

attribute [simp] counter_step

end

end Py
