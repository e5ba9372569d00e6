import Automation.Lemmas.Search
import Automation.Lemmas.Sums

/-! Every comprehension is a `Gather`: what each index of a range contributes, joined. It is the form that `py_gather` makes. -/

namespace Py

variable {α β : Type} {xs : List α} {f g : Int → List β} {a b c d i k : Int}

def Gather (a b : Int) (f : Int → List β) : List β := ((range a b).map f).flatten

@[congr] theorem gather_congr (low : a = a') (high : b = b') (h : ∀ k, a' ≤ k → k < b' → f k = g k) :
    Gather a b f = Gather a' b' g := by
  subst low high
  exact congrArg List.flatten (List.map_congr_left fun k mem => h k (mem_range.1 mem).1 (mem_range.1 mem).2)

@[simp] theorem gather_empty (h : b ≤ a) : Gather a b f = [] := by simp [Gather, range_empty h]
theorem gather_succ (h : a ≤ b) : Gather a (b + 1) f = Gather a b f ++ f b := by simp [Gather, range_succ h]

theorem gather_split (h : a ≤ b) (h' : b ≤ c) : Gather a c f = Gather a b f ++ Gather b c f := by
  simp [Gather, range_append h h']

theorem gather_first (h : a < b) : Gather a b f = f a ++ Gather (a + 1) b f := by simp [Gather, range_cons h rfl]

@[simp] theorem gather_eq_nil : Gather a b f = [] ↔ AllIn a b fun k => f k = [] := by
  simp only [Gather, List.flatten_eq_nil_iff, List.forall_mem_map, all_range]

theorem gather_found (_ : Index i) (inside : a ≤ i ∧ i < b) (before : AllIn a i fun k => f k = []) :
    Gather a b f = f i ++ Gather (i + 1) b f := by
  rw [gather_split inside.1 (Int.le_of_lt inside.2), gather_eq_nil.2 before, gather_first inside.2, List.nil_append]

@[simp] theorem mem_gather : v ∈ Gather a b f ↔ AnyIn a b fun k => v ∈ f k := by
  simp only [Gather, ← List.flatMap_def, List.mem_flatMap, any_range]

theorem sum_gather {f : Int → List Int} : sum (Gather a b f) = SumIn a b fun k => sum (f k) := by
  simp [Gather, SumIn, Function.comp_def]

theorem length_gather : ((Gather a b f).length : Int) = SumIn a b fun k => (f k).length := by
  unfold Gather SumIn; induction range a b <;> simp_all

/-- A range may be widened, if the new indexes contribute nothing. -/
theorem gather_widen (low : c ≤ a) (high : b ≤ d) : Gather a b f = Gather c d fun k => if a ≤ k ∧ k < b then f k else [] := by
  by_cases h : b ≤ a
  · rw [gather_empty h, eq_comm, gather_eq_nil]; grind [AllIn]
  rw [gather_split low (show a ≤ d by omega), gather_split (show a ≤ b by omega) high,
    (gather_eq_nil (a := c)).2 (by grind [AllIn]), (gather_eq_nil (a := b)).2 (by grind [AllIn])]
  rw [List.nil_append, List.append_nil]; exact gather_congr rfl rfl (by grind)

/-! The items of a slice -/

@[simp] theorem take_eq_nil (h : 0 < i) : take xs i = [] ↔ xs = [] := by
  rw [take, position_of_nonneg (by omega), List.take_eq_nil_iff]; exact or_iff_right (by omega)

theorem mem_sliceBy [Inhabited α] (h : v ∈ sliceBy xs (some i) none k) (step : 0 < k) (low : 0 ≤ i) : v ∈ xs := by
  induction xs using snoc_induction with
  | nil => rwa [sliceBy_nil step low] at h
  | snoc xs x ih => rw [sliceBy_snoc step low] at h; grind
grind_pattern mem_sliceBy => v ∈ sliceBy xs (some i) none k

/-! `enumerate` -/

theorem enumerate_nil : enumerate ([] : List α) a = [] := by simp

theorem enumerate_snoc : enumerate (xs ++ [x]) a = enumerate xs a ++ [(a + xs.length, x)] := by
  simp only [enumerate, len, List.length_append, List.length_singleton, Int.natCast_succ, ← Int.add_assoc]
  rw [range_succ (by omega), List.zip_append (by rw [length_range]; omega)]; rfl

attribute [grind =] get_enumerate length_enumerate

/-! Into that form -/

theorem flatten_gather {f : Int → List (List β)} : (Gather a b f).flatten = Gather a b fun k => (f k).flatten := by
  unfold Gather; induction range a b <;> simp_all

theorem range_gather : range a b = Gather a b fun k => [k] := by simp [Gather]

theorem drop_gather [Inhabited α] (h : 0 ≤ i) : drop xs i = Gather i xs.length fun k => [get xs k] := by
  have := length_drop_any xs i
  rw [Gather, flatten_singletons]
  refine eq_iff.2 ⟨by simp only [List.length_map, length_range]; omega, fun k low _ => ?_⟩
  show get _ k = get _ k
  rw [get_drop low h, get_map low (by simp only [length_range]; omega), get_range low (by omega), Int.add_comm]

theorem list_gather [Inhabited α] (xs : List α) : xs = Gather 0 xs.length fun k => [get xs k] := by
  simpa using drop_gather (xs := xs) (Int.le_refl 0)

/-- What a comprehension goes through, marked so that no other list is taken apart. -/
def Source (xs : List α) : List α := xs

theorem map_source {h : α → β} : xs.map h = (Source xs).flatMap fun x => [h x] := List.map_eq_flatMap

theorem filter_source {p : α → Bool} : xs.filter p = (Source xs).flatMap fun x => if p x then [x] else [] := by
  unfold Source; induction xs <;> grind

theorem source_flatMap {h : α → List β} : Source (xs.flatMap h) = xs.flatMap h := rfl
theorem source_flatten {rows : List (List α)} : Source rows.flatten = rows.flatten := rfl
theorem source_append {ys : List α} : Source (xs ++ ys) = Source xs ++ Source ys := rfl
theorem source_cons : Source (x :: xs) = x :: xs := rfl
theorem source_range : Source (range a b) = Gather a b fun k => [k] := range_gather
theorem source_drop [Inhabited α] (h : 0 ≤ i) : Source (drop xs i) = Gather i xs.length fun k => [get xs k] := drop_gather h
theorem source_list [Inhabited α] : Source xs = Gather 0 xs.length fun k => [get xs k] := list_gather xs

theorem flatMap_gather {h : β → List α} : (Gather a b f).flatMap h = Gather a b fun k => (f k).flatMap h := by
  unfold Gather; induction range a b <;> simp_all

theorem drop_eq_gather [Inhabited β] {ys : List β} (h : 0 ≤ i) :
    drop ys i = Gather a b f ↔ (Gather i ys.length fun k => [get ys k]) = Gather a b f := by rw [drop_gather h]

theorem take_eq_gather [Inhabited β] {ys : List β} :
    take ys i = Gather a b f ↔ (Gather 0 (take ys i).length fun k => [get (take ys i) k]) = Gather a b f := by
  rw [← list_gather]

@[simp] theorem rangeLength_none (h : 0 < k) : rangeLength a a k = 0 := by
  have := (lt_rangeLength (a := a) (b := a) h (Int.le_refl 0)); have := (rangeLength_spec a a h).1; omega

/-! What `grind` knows of them. -/

namespace Gathers

theorem step (h : a ≤ b) (next : c = b + 1) : Gather a c f = Gather a b f ++ f b := next ▸ gather_succ h
scoped grind_pattern step => Gather a b f, Gather a c f

theorem first (next : c = a + 1) (h : a < b) : Gather a b f = f a ++ Gather c b f := next ▸ gather_first h
scoped grind_pattern first => Gather a b f, Gather c b f

theorem nothing (f : Int → List β) (a b : Int) : Gather a b f = [] ∨ ∃ k, a ≤ k ∧ k < b ∧ Point k ∧ f k ≠ [] := by
  rw [gather_eq_nil]; grind [AllIn, Point]
scoped grind_pattern nothing => Gather a b f

theorem same (f g : Int → List β) (a b c d : Int) : Gather a b f = Gather c d g ∨
    ∃ k, Point k ∧ (if a ≤ k ∧ k < b then f k else []) ≠ (if c ≤ k ∧ k < d then g k else []) := by
  refine Classical.or_iff_not_imp_right.2 fun h => ?_
  rw [gather_widen (f := f) (Int.min_le_left a c) (Int.le_max_left b d),
    gather_widen (f := g) (Int.min_le_right a c) (Int.le_max_right b d)]
  exact gather_congr rfl rfl fun k _ _ => Classical.not_not.1 fun differs => h ⟨k, trivial, differs⟩
scoped grind_pattern same => Gather a b f, Gather c d g where f =/= g
scoped grind_pattern Nonlinear.mul_sign => a * b where not_value a; not_value b

end Gathers

grind_pattern skipped_before => skipped p xs, Index i

/-! Sums over different ranges are equal if their terms are, with 0 outside each range. -/

namespace Gaps

theorem same (f g : Int → Int) (a b c d : Int) : SumIn a b f = SumIn c d g ∨
    ∃ k, Point k ∧ (if a ≤ k ∧ k < b then f k else 0) ≠ (if c ≤ k ∧ k < d then g k else 0) := by
  have widen (f : Int → Int) (a b c d : Int) (low : c ≤ a) (high : b ≤ d) :
      SumIn a b f = SumIn c d fun k => if a ≤ k ∧ k < b then f k else 0 := by
    simpa [sum_gather, apply_ite sum] using congrArg sum (gather_widen (f := fun k => [f k]) low high)
  refine Classical.or_iff_not_imp_right.2 fun h => ?_
  rw [widen f a b _ _ (Int.min_le_left a c) (Int.le_max_left b d), widen g c d _ _ (Int.min_le_right a c) (Int.le_max_right b d)]
  exact sumIn_congr rfl rfl fun k _ _ => Classical.not_not.1 fun differs => h ⟨k, trivial, differs⟩
scoped grind_pattern same => SumIn a b f, SumIn c d g where gen < 2

theorem ends (f : Int → Int) (h : a < b) :
    SumIn a b f = f a + SumIn (a + 1) b f ∧ SumIn a b f = SumIn a (b - 1) f + f (b - 1) :=
  ⟨sumIn_first h, by simpa using sumIn_succ (f := f) (show a ≤ b - 1 by omega)⟩
scoped grind_pattern ends => SumIn a b f where gen < 1

end Gaps

end Py
