import Semantics.List
import Automation.Rules

/-!
A list is known by its length and its items. Lengths are written `(xs.length : Int)`, which `omega` knows is not
negative. Side conditions are linear, so that `omega` can discharge them.
-/

namespace Py

variable {α β : Type} {xs ys : List α} {a b i j k : Int}

attribute [simp, grind] len

theorem position_of_nonneg (h : 0 ≤ i) : position xs i = i.toNat := by simp [position]; omega

/-! Lengths -/

@[simp ↓] theorem length_take (h : 0 ≤ i) (h' : i ≤ xs.length) : ((take xs i).length : Int) = i := by
  grind [take, position]

@[simp ↓] theorem length_drop (h : 0 ≤ i) (h' : i ≤ xs.length) : ((drop xs i).length : Int) = xs.length - i := by
  grind [drop, position]

theorem length_take_any (xs : List α) (i : Int) :
    ((take xs i).length : Int) = if i < 0 then max 0 (i + xs.length) else min i xs.length := by
  grind [take, position]
grind_pattern length_take_any => (take xs i).length

theorem length_drop_any (xs : List α) (i : Int) :
    ((drop xs i).length : Int) = if i < 0 then min (-i) xs.length else max 0 (xs.length - i) := by
  grind [drop, position]
grind_pattern length_drop_any => (drop xs i).length

@[simp, grind =] theorem length_set : (set xs i x).length = xs.length := by simp [set]
@[simp, grind =] theorem length_range : (range a b).length = (b - a).toNat := by simp [range]

/-! Operations that are others in disguise -/

attribute [simp] insert chars enumerate

@[simp] theorem slice_eq (h : 0 ≤ i) : slice xs i j = drop (take xs j) i := by
  simp [slice, drop, take, position_of_nonneg h]

@[simp] theorem times_singleton {x : α} : times [x] k = (range 0 k).map fun _ => x := by
  simp [times, List.map_const']

@[simp] theorem take_neg (h : 0 < i) (h' : i ≤ xs.length) : take xs (-i) = take xs (xs.length - i) := by
  simp only [take]; congr 1; grind [position]

@[simp] theorem drop_neg (h : 0 < i) (h' : i ≤ xs.length) : drop xs (-i) = drop xs (xs.length - i) := by
  simp only [drop]; congr 1; grind [position]

theorem take_back (h : 0 < i) : take xs (-i) = take xs (max 0 (xs.length - i)) := by
  simp only [take]; congr 1; grind [position]

theorem drop_back (h : 0 < i) : drop xs (-i) = drop xs (max 0 (xs.length - i)) := by
  simp only [drop]; congr 1; grind [position]

theorem length_chars {s : List Int} : (chars s).length = s.length := by simp
theorem length_enumerate : (enumerate xs a).length = xs.length := by simp; omega

/-! Items -/

section
variable [Inhabited α] [Inhabited β]

theorem get_eq (h : 0 ≤ k) : get xs k = xs[k.toNat]?.getD default := by rw [get, position_of_nonneg h]

@[simp] theorem get_neg (h : 0 < i) (h' : i ≤ xs.length) : get xs (-i) = get xs (xs.length - i) := by
  simp only [get]; congr 2; grind [position]

theorem get_negative (h : i < 0) (h' : -xs.length ≤ i) : get xs i = get xs (xs.length + i) := by
  simp only [get]; congr 2; grind [position]
grind_pattern get_negative => get xs i where is_value i; guard i < 0

@[simp, grind =] theorem get_cons_zero : get (x :: xs) 0 = x := by simp [get_eq]

@[grind =] theorem get_cons (h : 0 ≤ k) : get (x :: xs) k = if k = 0 then x else get xs (k - 1) := by
  split
  · simp [*]
  · rw [get_eq h, get_eq (by omega), show k.toNat = (k - 1).toNat + 1 by omega, List.getElem?_cons_succ]

@[grind =] theorem get_append (h : 0 ≤ k) :
    get (xs ++ ys) k = if k < xs.length then get xs k else get ys (k - xs.length) := by
  grind [get_eq]

@[simp, grind =] theorem get_take (h : 0 ≤ k) (h' : k < i) : get (take xs i) k = get xs k := by
  grind [get_eq, take, position]

@[simp, grind =] theorem get_drop (h : 0 ≤ k) (h' : 0 ≤ i) : get (drop xs i) k = get xs (k + i) := by
  rw [get_eq h, get_eq (by omega), drop, position_of_nonneg h', List.getElem?_drop]; congr 2; omega

@[simp, grind =] theorem get_set (h : 0 ≤ k) (low : 0 ≤ i) (high : i < xs.length) :
    get (set xs i x) k = if k = i then x else get xs k := by
  grind [get_eq, set, position]

@[simp, grind =] theorem get_map {f : α → β} (h : 0 ≤ k) (h' : k < xs.length) : get (xs.map f) k = f (get xs k) := by
  grind [get_eq]

@[simp, grind =] theorem get_reverse (h : 0 ≤ k) (h' : k < xs.length) :
    get xs.reverse k = get xs (xs.length - 1 - k) := by
  rw [get_eq h, get_eq (by omega), List.getElem?_reverse (by omega)]; congr 2; omega

@[simp, grind =] theorem get_zip {zs : List β} (h : 0 ≤ k) (left : k < xs.length) (right : k < zs.length) :
    get (xs.zip zs) k = (get xs k, get zs k) := by
  simp [get_eq h, show k.toNat < xs.length by omega, show k.toNat < zs.length by omega, Nat.lt_min]

@[simp, grind =] theorem get_range (h : 0 ≤ k) (h' : k < b - a) : get (range a b) k = a + k := by
  grind [get_eq, range]

theorem get_chars {s : List Int} (h : 0 ≤ k) (h' : k < s.length) : get (chars s) k = [get s k] := get_map h h'

theorem get_enumerate (h : 0 ≤ k) (h' : k < xs.length) : get (enumerate xs a) k = (a + k, get xs k) := by
  rw [enumerate, len, get_zip h (by rw [length_range]; omega) h', get_range h (by omega)]

theorem get_mem (h : -xs.length ≤ i) (h' : i < xs.length) : get xs i ∈ xs := by grind [get, position]
grind_pattern get_mem => get xs i

end

/-! Claims about a range -/

section
variable {p q : Int → Prop}

@[congr] theorem allIn_congr (low : a = a') (high : b = b') (h : ∀ k, a' ≤ k → k < b' → (p k ↔ q k)) :
    AllIn a b p ↔ AllIn a' b' q := by
  grind [AllIn]

@[congr] theorem anyIn_congr (low : a = a') (high : b = b') (h : ∀ k, a' ≤ k → k < b' → (p k ↔ q k)) :
    AnyIn a b p ↔ AnyIn a' b' q := by
  grind [AnyIn]

@[simp] theorem allIn_true : AllIn a b fun _ => True := fun _ _ _ => trivial
@[simp] theorem anyIn_false : ¬AnyIn a b fun _ => False := by simp [AnyIn]
@[simp] theorem allIn_empty (h : b ≤ a) : AllIn a b p := by intro; omega
@[simp] theorem anyIn_empty (h : b ≤ a) : ¬AnyIn a b p := by rintro ⟨_, _⟩; omega

theorem allIn_succ (h : a ≤ b) : AllIn a (b + 1) p ↔ AllIn a b p ∧ p b := by grind [AllIn]
theorem anyIn_succ (h : a ≤ b) : AnyIn a (b + 1) p ↔ AnyIn a b p ∨ p b := by grind [AnyIn]

theorem allIn_at (h : AllIn a b p) (_ : Index i) : a ≤ i → i < b → p i := h i
grind_pattern allIn_at => AllIn a b p, Index i

theorem anyIn_at (_ : Index i) (low : a ≤ i) (high : i < b) (h : p i) : AnyIn a b p := ⟨i, low, high, h⟩
grind_pattern anyIn_at => AnyIn a b p, Index i

/-- An index at which `py_points` tries each claim about a range. -/
def Point (_i : Int) : Prop := True

namespace Points

theorem near (_ : Index i) : Point i ∧ Point (i + 1) ∧ Point (i - 1) := ⟨trivial, trivial, trivial⟩
scoped grind_pattern near => Index i

set_option linter.unusedVariables false in
theorem read [Inhabited α] (xs : List α) (i : Int) : Point i := trivial
scoped grind_pattern read => get xs i where gen < 2

theorem ends (_ : AllIn a b p) : Point a ∧ Point (b - 1) := ⟨trivial, trivial⟩
scoped grind_pattern ends => AllIn a b p where gen < 1

theorem each (h : AllIn a b p) (_ : Point i) : a ≤ i → i < b → p i := h i
scoped grind_pattern each => AllIn a b p, Point i

theorem witness (h : ¬AllIn a b p) : ∃ k, a ≤ k ∧ k < b ∧ Point k ∧ ¬p k := by grind [AllIn, Point]
scoped grind_pattern witness => AllIn a b p

end Points

theorem anyIn_iff : AnyIn a b p ↔ ¬AllIn a b fun k => ¬p k := by grind [AllIn, AnyIn]

@[simp, grind =] theorem mem_range : k ∈ range a b ↔ a ≤ k ∧ k < b := by
  simp only [range, List.mem_map, List.mem_range]
  exact ⟨by omega, fun _ => ⟨(k - a).toNat, by omega⟩⟩

@[simp ↓] theorem all_range : (∀ k ∈ range a b, p k) ↔ AllIn a b p := by simp [AllIn]
@[simp ↓] theorem any_range : (∃ k ∈ range a b, p k) ↔ AnyIn a b p := by simp [AnyIn, and_assoc]

end

/-! Membership and equality as claims about a range: the rewriting that `py_index` does. -/

section
variable [Inhabited α] {p : α → Prop}

theorem mem_iff : v ∈ xs ↔ AnyIn 0 xs.length fun k => get xs k = v := by
  refine ⟨fun h => ?_, fun ⟨k, _, _, e⟩ => e ▸ get_mem (by omega) ‹_›⟩
  obtain ⟨k, _, _⟩ := List.getElem_of_mem h
  exact ⟨k, by omega, by omega, by simp [get_eq, *]⟩

theorem mem_take (h : 0 ≤ i) : v ∈ take xs i ↔ AnyIn 0 (min i xs.length) fun k => get xs k = v := by
  rw [mem_iff]
  exact anyIn_congr rfl (by grind) fun k low _ => by rw [get_take low (by omega)]

theorem mem_drop (h : 0 ≤ i) : v ∈ drop xs i ↔ AnyIn i xs.length fun k => get xs k = v := by
  have := length_drop_any xs i
  rw [mem_iff]
  constructor <;> rintro ⟨k, low, _, rfl⟩
  · exact ⟨k + i, by omega, by omega, (get_drop low h).symm⟩
  · exact ⟨k - i, by omega, by omega, by simp [get_drop (show 0 ≤ k - i by omega) h]⟩

omit [Inhabited α] in
private theorem all_of {f : Int → α} (h : ∀ v, v ∈ ys ↔ AnyIn a b fun k => f k = v) :
    (∀ v ∈ ys, p v) ↔ AllIn a b fun k => p (f k) := by
  simp only [h, AllIn, AnyIn]; grind only

theorem all_mem : (∀ v ∈ xs, p v) ↔ AllIn 0 xs.length fun k => p (get xs k) := all_of fun _ => mem_iff

theorem all_take (h : 0 ≤ i) : (∀ v ∈ take xs i, p v) ↔ AllIn 0 (min i xs.length) fun k => p (get xs k) :=
  all_of fun _ => mem_take h

theorem all_drop (h : 0 ≤ i) : (∀ v ∈ drop xs i, p v) ↔ AllIn i xs.length fun k => p (get xs k) :=
  all_of fun _ => mem_drop h

omit [Inhabited α] in
theorem any_mem : (∃ v ∈ xs, p v) ↔ ¬∀ v ∈ xs, ¬p v := by simp

theorem eq_iff : xs = ys ↔ (xs.length : Int) = ys.length ∧ AllIn 0 xs.length fun k => get xs k = get ys k := by
  refine ⟨by simp +contextual, fun ⟨_, h⟩ => List.ext_getElem (by omega) fun k left right => ?_⟩
  simpa [get_eq, left, right] using h k (by omega) (by omega)

theorem eq_reverse_self :
    xs = xs.reverse ↔ AllIn 0 (xs.length / 2) fun k => get xs k = get xs (xs.length - 1 - k) := by
  rw [eq_iff]
  refine ⟨fun ⟨_, h⟩ k low _ => (h k low (by omega)).trans (get_reverse low (by omega)), fun h => ⟨by simp, ?_⟩⟩
  intro k low high
  have := h k
  have := h (xs.length - 1 - k)
  grind

theorem reverse_eq_self :
    xs.reverse = xs ↔ AllIn 0 (xs.length / 2) fun k => get xs k = get xs (xs.length - 1 - k) := by
  rw [eq_comm, eq_reverse_self]

end

end Py
