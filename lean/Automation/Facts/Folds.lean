import Automation.Facts.Form

/-! Sums, products, extremes and order. -/

/-- How many pairs of items are out of order. -/
def Py.inversions : List Int → Int
  | [] => 0
  | x :: xs => xs.countP (· < x) + inversions xs

namespace Py.Fact

variable {α β : Type} (xs ys : List Int) (x y i j : Int) 

fact sum_nil on sum xs, Cost 0 : xs = [] → sum xs = 0 := by rintro rfl; rfl
fact sum_cons on sum (x :: xs), Cost 0 : sum (x :: xs) = x + sum xs := rfl
fact sum_append on sum (xs ++ ys) : sum (xs ++ ys) = sum xs + sum ys := Py.sum_append
fact sum_reverse on sum xs.reverse : sum xs.reverse = sum xs := Py.sum_reverse
fact sum_set on sum (set xs i x) : 0 ≤ i → i < xs.length → sum (set xs i x) = sum xs - get xs i + x := Py.sum_set
fact sum_sorted on sum (sorted xs) : sum (sorted xs) = sum xs := Py.sum_sorted
fact sum_window on sum (Py.slice xs i j) : 0 ≤ i → i ≤ j → sum (Py.slice xs i j) = sum (take xs j) - sum (take xs i) :=
  Py.sum_window
fact sum_same on Given (sum xs), Given (sum ys), Cost 2 :
    (xs.length : Int) = ys.length → AllIn 0 xs.length (fun k => get xs k = get ys k) → xs = ys := fun a b => eq_iff.2 ⟨a, b⟩
fact sum_sign on Given (sum xs), Cost 2 | sum (drop xs i), Cost 2 : AllIn 0 xs.length (fun k => 0 ≤ get xs k) → 0 ≤ sum xs := by
  rw [← all_mem (p := (0 ≤ ·))]
  induction xs with
  | nil => exact fun _ => Int.le_refl 0
  | cons x xs ih => exact fun h => Int.add_nonneg (h x (by simp)) (ih fun y k => h y (by simp [k]))
fact sum_rest on sum (drop xs i), Cost 2 : AllIn 0 (drop xs i).length (fun k => 0 ≤ get (drop xs i) k) → 0 ≤ sum (drop xs i) :=
  sum_sign _ 0

fact sum_take on sum (take xs i), take xs j : 0 ≤ i → i < xs.length → j = i + 1 → sum (take xs j) = sum (take xs i) + get xs i :=
  fun a b c => by rw [Py.take_step a b c]; simp
fact sum_first on sum (take xs j) : j = 1 → 0 < (xs.length : Int) → sum (take xs j) = get xs 0 := by rintro rfl h; simp [take_one h]
fact sum_constant on sum (xs.map fun _ => x) : sum (xs.map fun _ => x) = x * xs.length := by
  induction xs <;> simp [*, Int.mul_add]; omega

fact product_nil on product xs, Cost 0 : xs = [] → product xs = 1 := by rintro rfl; rfl
fact product_cons on product (x :: xs), Cost 0 : product (x :: xs) = x * product xs := rfl
fact product_append on product (xs ++ ys) : product (xs ++ ys) = product xs * product ys := Py.product_append

section
variable (step : β × α → β) (start : β) (items more : List α) (item : α)

fact fold_nil on fold step start items, Cost 0 : items = [] → fold step start items = start := by rintro rfl; rfl
fact fold_cons on fold step start (item :: items) : fold step start (item :: items) = fold step (step (start, item)) items := rfl
fact fold_append on fold step start (items ++ more) : fold step start (items ++ more) = fold step (fold step start items) more :=
  Py.fold_append

end

fact less on Less.less x y, Cost 0 : Less.less x y = true ↔ x < y := by simp
fact maximum_mem on maximum xs : ¬xs = [] → maximum xs ∈ xs := Py.maximum_mem
fact minimum_mem on minimum xs : ¬xs = [] → minimum xs ∈ xs := Py.minimum_mem
fact le_maximum on maximum xs, x ∈ xs : x ∈ xs → x ≤ maximum xs := Py.le_maximum
fact minimum_le on minimum xs, x ∈ xs : x ∈ xs → minimum xs ≤ x := Py.minimum_le
fact maximum_last on maximum (xs ++ [x]) : maximum (xs ++ [x]) = if (xs.length : Int) = 0 then x else max (maximum xs) x := maximum_snoc
fact maximum_seeded on maximum (y :: (xs ++ [x])), Cost 0 : maximum (y :: (xs ++ [x])) = max (maximum (y :: xs)) x := maximum_cons_snoc
fact minimum_seeded on minimum (y :: (xs ++ [x])), Cost 0 : minimum (y :: (xs ++ [x])) = min (minimum (y :: xs)) x := minimum_cons_snoc
fact minimum_last on minimum (xs ++ [x]) : minimum (xs ++ [x]) = if (xs.length : Int) = 0 then x else min (minimum xs) x := minimum_snoc

/-! Sorting by swaps of neighbours ends, since each leaves one pair fewer out of order. -/

private theorem inversions_swap (before after : List Int) (h : y < x) :
    inversions (before ++ y :: x :: after) + 1 = inversions (before ++ x :: y :: after) := by
  induction before <;> simp [inversions, List.countP_cons] at * <;> grind

private theorem swapped (h : 0 ≤ i) (k : i + 1 < xs.length) : ∃ before after, xs = before ++ get xs i :: get xs (i + 1) :: after ∧
    set (set xs i x) (i + 1) y = before ++ x :: y :: after ∧ set (set xs (i + 1) y) i x = before ++ x :: y :: after := by
  have whole := Py.around (xs := xs) h (by omega)
  rw [Py.drop_step (i := i + 1) (by omega) k] at whole
  refine ⟨_, _, whole, ?_⟩
  have size : (take xs i).length = i.toNat := by have := @length_take_any _ xs i; omega
  rw [whole]; simp only [set, position_of_nonneg h, position_of_nonneg (show 0 ≤ i + 1 by omega), show (i + 1).toNat = i.toNat + 1 by omega]
  rw [← whole]; generalize take xs i = before, drop xs (i + 1 + 1) = after, get xs i = a, get xs (i + 1) = b at *
  simp [whole, ← size]

fact inversions_sign on inversions xs : 0 ≤ inversions xs := by induction xs <;> simp [inversions]; omega
fact inversions_fall on inversions (set (set xs i x) j y) : 0 ≤ i → 0 ≤ j → i < xs.length → j < xs.length → x = get xs j → y = get xs i →
    (j = i + 1 ∧ x < y) ∨ (i = j + 1 ∧ y < x) → inversions (set (set xs i x) j y) + 1 = inversions xs := by
  rintro low high _ _ rfl rfl (⟨rfl, h⟩ | ⟨rfl, h⟩)
  · obtain ⟨before, after, whole, changed, _⟩ := swapped xs (get xs (i + 1)) (get xs i) i low ‹_›
    rw [changed, inversions_swap _ _ _ _ h, ← whole]
  · obtain ⟨before, after, whole, _, changed⟩ := swapped xs (get xs (j + 1)) (get xs j) j high ‹_›
    rw [changed, inversions_swap _ _ _ _ h, ← whole]

/-! A list is the sorted form of another if it ascends, and has each item as often. -/

fact sorted_ascends on sorted xs : Ascending (sorted xs) := ascending_sorted
fact ascending_get on Ascending xs, get xs i, get xs j : Ascending xs → 0 ≤ i → i ≤ j → j < xs.length → get xs i ≤ get xs j :=
  Py.ascending_get
fact ascending_by on Ascending xs : AllIn 0 (xs.length - 1) (fun k => get xs k ≤ get xs (k + 1)) → Ascending xs := ascending_iff.2
fact ascending_steps on Stepwise xs : AllIn 0 (xs.length - 1) (fun k => get xs k ≤ get xs (k + 1)) → Ascending xs := ascending_iff.2
fact rising_steps on Stepwise xs : AllIn 0 (xs.length - 1) (fun k => get xs k < get xs (k + 1)) → Rising xs := rising_of
fact rising_get on Rising xs, get xs i, get xs j : Rising xs → 0 ≤ i → i < j → j < xs.length → get xs i < get xs j := Py.rising_get
fact is_sorted on Compared ys (sorted xs), Cost 2 | Compared (sorted xs) ys, Cost 2 :
    Ascending ys → (∀ v, count ys v = count xs v) → ys = sorted xs := fun a b => eq_sorted.2 ⟨a, b⟩
fact same_counts on Compared (sorted xs) (sorted ys) : (∀ v, count xs v = count ys v) → sorted xs = sorted ys := fun h =>
  eq_sorted.2 ⟨ascending_sorted, fun v => Py.count_sorted.trans (h v)⟩
fact kept_between on AllIn 0 i (fun k => get xs k = get ys k), AllIn j y (fun k => get xs k = get ys k), get xs x, Cost 2 :
    sorted xs = sorted ys → AllIn 0 i (fun k => get xs k = get ys k) → AllIn j y (fun k => get xs k = get ys k) →
    xs.length ≤ y → 0 ≤ i → i ≤ x → x < j → j ≤ xs.length → AnyIn i j fun k => get ys k = get xs x := by
  intro same front back _ low _ _ _
  have size : (xs.length : Int) = ys.length := by simpa using congrArg (fun zs => (zs.length : Int)) same
  have parts (zs : List Int) : count zs (get xs x) =
      count (take zs i) (get xs x) + count (drop (take zs j) i) (get xs x) + count (drop zs j) (get xs x) := by
    rw [← Py.count_append, ← take_split low (by omega), ← Py.count_append]; simp
  have first : take xs i = take ys i := eq_iff.2 ⟨by simp only [length_take_any]; omega, fun k a b => by
    have := @length_take_any _ xs i; simp only [Py.get_take a (show k < i by omega)]; exact front k a (by omega)⟩
  have last : drop xs j = drop ys j := eq_iff.2 ⟨by simp only [length_drop_any]; omega, fun k a b => by
    have := @length_drop_any _ xs j; simp only [Py.get_drop a (show 0 ≤ j by omega)]; exact back _ (by omega) (by omega)⟩
  have counts := congrArg (count · (get xs x)) same
  simp only [Py.count_sorted] at counts; rw [parts xs, parts ys, first, last] at counts
  have here : get xs x ∈ drop (take xs j) i :=
    (mem_drop low).2 ⟨x, ‹_›, by have := @length_take_any _ xs j; omega, Py.get_take (by omega) ‹_›⟩
  obtain ⟨k, a, b, c⟩ := (mem_drop low).1 <| (count_spec (drop (take ys j) i) (get xs x)).2.2.1 <| by
    have := (count_spec _ _).2.2.2 here; omega
  have := @length_take_any _ ys j
  exact ⟨k, a, by omega, (Py.get_take (by omega) (by omega)).symm.trans c⟩
fact bisect_left on bisectLeft xs x : 0 ≤ bisectLeft xs x ∧ bisectLeft xs x ≤ xs.length ∧
    (0 < bisectLeft xs x → get xs (bisectLeft xs x - 1) < x) ∧ (bisectLeft xs x < xs.length → x ≤ get xs (bisectLeft xs x)) :=
  bisectLeft_spec xs x
fact bisect_right on bisectRight xs x : 0 ≤ bisectRight xs x ∧ bisectRight xs x ≤ xs.length ∧
    (0 < bisectRight xs x → get xs (bisectRight xs x - 1) ≤ x) ∧ (bisectRight xs x < xs.length → x < get xs (bisectRight xs x)) :=
  bisectRight_spec xs x

section
variable [Inhabited β] (ps : List (Int × β))

fact firsts_by on Stepwise ps : AllIn 0 (ps.length - 1) (fun k => (get ps k).1 ≤ (get ps (k + 1)).1) → ByFirst ps := id
fact firsts_get on ByFirst ps, get ps i, get ps j : ByFirst ps → 0 ≤ i → i < j → j < ps.length → (get ps i).1 ≤ (get ps j).1 :=
  byFirst_get

end

section
variable (ps : List (Int × Int))

fact sorted_pairs on get (sorted ps) i, get (sorted ps) j : 0 ≤ i → i ≤ j → j < ps.length → (get (sorted ps) i).1 ≤ (get (sorted ps) j).1 :=
  Py.sorted_pairs

end

variable [Less α] (items : List α) (item : α)

fact length_sorted on sorted items, Cost 0 : ((sorted items).length : Int) = items.length := by simp
fact mem_sorted on item ∈ sorted items | sorted items, item ∈ items : item ∈ sorted items ↔ item ∈ items := Py.mem_sorted
fact searched_sorted on sorted items, Searched items : Searched (sorted items) := trivial
fact sorted_searched on Searched (sorted items) : Searched items := trivial

variable [BEq α]

fact count_sorted on count (sorted items) item | sorted items, count items item : count (sorted items) item = count items item :=
  Py.count_sorted

end Py.Fact
