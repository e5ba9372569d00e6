import Automation.Lemmas.Fold
import Automation.Lemmas.Int

/-! Every sum, count and length of a filter is a `SumIn`, a sum over a range of indexes: the form that `py_sums` makes. -/

namespace Py

variable {α β : Type} {xs : List α} {f g : Int → Int} {a b c m : Int}

def SumIn (a b : Int) (f : Int → Int) : Int := sum ((range a b).map f)

@[congr] theorem sumIn_congr (low : a = a') (high : b = b') (h : ∀ k, a' ≤ k → k < b' → f k = g k) :
    SumIn a b f = SumIn a' b' g := by
  subst low high
  exact congrArg sum (List.map_congr_left fun k mem => h k (mem_range.1 mem).1 (mem_range.1 mem).2)

@[simp] theorem sumIn_empty (h : b ≤ a) : SumIn a b f = 0 := by simp [SumIn, range_empty h]
grind_pattern sumIn_empty => SumIn a b f

theorem sumIn_succ (h : a ≤ b) : SumIn a (b + 1) f = SumIn a b f + f b := by simp [SumIn, range_succ h]

theorem sumIn_split (h : a ≤ b) (h' : b ≤ c) : SumIn a c f = SumIn a b f + SumIn b c f := by
  simp [SumIn, range_append h h']

private theorem induct {P : Int → Prop} (a : Int) (empty : ∀ b, b ≤ a → P b) (step : ∀ b, a ≤ b → P b → P (b + 1)) (b : Int) : P b := by
  by_cases h : b ≤ a
  · exact empty b h
  obtain ⟨n, rfl⟩ : ∃ n : Nat, b = a + n := ⟨(b - a).toNat, by omega⟩
  clear h
  induction n with
  | zero => exact empty _ (by omega)
  | succ n ih => simpa [Int.add_assoc] using step _ (by omega) ih

@[simp] theorem sumIn_const : SumIn a b (fun _ => c) = max 0 (b - a) * c := by
  simp [SumIn]; congr 1; omega

theorem sumIn_le (h : ∀ k, a ≤ k → k < b → f k ≤ g k) : SumIn a b f ≤ SumIn a b g := by
  induction b using induct a with
  | empty b low => simp [sumIn_empty low]
  | step b low ih => rw [sumIn_succ low, sumIn_succ low]; have := h b; have := ih (by grind); omega

theorem sumIn_add : SumIn a b f + SumIn a b g = SumIn a b fun k => f k + g k := by
  induction b using induct a with
  | empty b low => simp [sumIn_empty low]
  | step b low ih => simp only [sumIn_succ low]; omega

theorem sumIn_mul : c * SumIn a b f = SumIn a b fun k => c * f k := by
  induction b using induct a with
  | empty b low => simp [sumIn_empty low]
  | step b low ih => simp only [sumIn_succ low, Int.mul_add, ih]

theorem sumIn_shift : SumIn (a + c) (b + c) f = SumIn a b fun k => f (k + c) := by
  induction b using induct a with
  | empty b low => rw [sumIn_empty low, sumIn_empty (by omega)]
  | step b low ih => rw [sumIn_succ low, ← ih, ← sumIn_succ (by omega)]; congr 1; omega

theorem sumIn_first (h : a < b) : SumIn a b f = f a + SumIn (a + 1) b f := by
  rw [sumIn_split (b := a + 1) (by omega) h, sumIn_succ (Int.le_refl a), sumIn_empty (Int.le_refl a)]; omega

theorem sumIn_flip : SumIn a b f = SumIn a b fun k => f (a + b - 1 - k) := by
  induction b using induct a with
  | empty b low => simp [sumIn_empty low]
  | step b low ih =>
    rw [sumIn_succ low, sumIn_first (show a < b + 1 by omega), sumIn_shift, ih, Int.add_comm]
    congr 2 <;> first | omega | (funext k; congr 1; omega)

/-! Into that form -/

/-- Gauss's sum, doubled so that no division is left. -/
theorem sumIn_id (h : a ≤ b) : 2 * SumIn a b (fun k => k) = (b - a) * (a + b - 1) := by
  obtain ⟨n, rfl⟩ := Int.le.dest h
  induction n with
  | zero => simp
  | succ n ih => rw [Int.natCast_succ, ← Int.add_assoc, sumIn_succ (by omega)]; have := ih (by omega); grind
grind_pattern sumIn_id => SumIn a b (fun k => k)

theorem sumIn_plus : SumIn a b (fun k => c + f k) = max 0 (b - a) * c + SumIn a b f := by rw [← sumIn_const, sumIn_add]

theorem sumIn_below {x y : Int} (h : a ≤ b) :
    SumIn a b (fun k => if k < c then x else y) = (b - a) * y + (max a (min b c) - a) * (x - y) := by
  rw [sumIn_split (b := max a (min b c)) (by omega) (by omega),
    sumIn_congr (g := fun _ => x) rfl rfl fun k _ _ => if_pos (by omega),
    sumIn_congr (b := b) (g := fun _ => y) rfl rfl fun k _ _ => if_neg (by omega), sumIn_const, sumIn_const,
    Int.max_eq_right (a := 0) (by omega), Int.max_eq_right (a := 0) (by omega)]
  grind

theorem sum_range : sum ((range a b).map f) = SumIn a b f := rfl
theorem sum_range' : sum (range a b) = SumIn a b fun k => k := by simp [SumIn]

theorem sum_map [Inhabited α] {f : α → Int} : sum (xs.map f) = SumIn 0 xs.length fun k => f (get xs k) := by
  have := map_get_range (xs := xs) (i := xs.length) (by omega) (by omega)
  rw [take_all (Int.le_refl _)] at this
  conv => lhs; rw [← this, List.map_map]
  rfl

theorem sum_list {ns : List Int} : sum ns = SumIn 0 ns.length fun k => get ns k := by simpa using sum_map (xs := ns) (f := id)

theorem sum_map_filter {f : α → Int} {p : α → Bool} : sum ((xs.filter p).map f) = sum (xs.map fun x => if p x then f x else 0) := by
  induction xs <;> grind

theorem sum_filter {ns : List Int} {p : Int → Bool} : sum (ns.filter p) = sum (ns.map fun x => if p x then x else 0) := by
  induction ns <;> grind

theorem length_filter {p : α → Bool} : ((xs.filter p).length : Int) = sum (xs.map fun x => if p x then 1 else 0) := by
  induction xs <;> grind

theorem count_eq_sum [BEq α] : count xs v = sum (xs.map fun x => if x == v then 1 else 0) := by induction xs <;> grind

theorem eq_sumIn (inside : 0 ≤ m ∧ m ≤ b - a) (h : AllIn a b fun k => f k = if k < a + m then 1 else 0) : m = SumIn a b f := by
  rw [sumIn_split (b := a + m) (by omega) (by omega), sumIn_congr (g := fun _ => 1) rfl rfl (by grind [AllIn]),
    sumIn_congr (a := a + m) (g := fun _ => 0) rfl rfl (by grind [AllIn]), sumIn_const, sumIn_const]; omega

/-! What `grind` knows of two sums. Each says that they are related, or else that some index differs. -/

namespace Sums

theorem step (h : a ≤ b) (next : c = b + 1) : SumIn a c f = SumIn a b f + f b := next ▸ sumIn_succ h
scoped grind_pattern step => SumIn a b f, SumIn a c f

theorem first (next : c = a + 1) (h : a < b) : SumIn a b f = f a + SumIn c b f := next ▸ sumIn_first h
scoped grind_pattern first => SumIn a b f, SumIn c b f

theorem same (f g : Int → Int) (a b : Int) : SumIn a b f = SumIn a b g ∨ ∃ k, a ≤ k ∧ k < b ∧ f k ≠ g k :=
  Classical.or_iff_not_imp_right.2 fun h => sumIn_congr rfl rfl (by simpa using h)
scoped grind_pattern same => SumIn a b f, SumIn a b g where f =/= g

theorem sign (f : Int → Int) (a b : Int) :
    (0 ≤ SumIn a b f ∨ ∃ k, a ≤ k ∧ k < b ∧ f k < 0) ∧ (SumIn a b f ≤ 0 ∨ ∃ k, a ≤ k ∧ k < b ∧ 0 < f k) := by
  constructor <;> refine Classical.or_iff_not_imp_right.2 fun h => ?_
  · simpa using sumIn_le (a := a) (b := b) (f := fun _ => 0) (g := f) (by simpa using h)
  · simpa using sumIn_le (a := a) (b := b) (g := fun _ => 0) (f := f) (by simpa using h)

end Sums

/-! A longer sum is the shorter one, its next item, and a rest whose sign is that of its items. -/
namespace Rest

theorem rest (h : a ≤ b) (longer : b < c) :
    (SumIn a b f + f b ≤ SumIn a c f ∨ ∃ k, b < k ∧ k < c ∧ f k < 0) ∧
    (SumIn a c f ≤ SumIn a b f + f b ∨ ∃ k, b < k ∧ k < c ∧ 0 < f k) := by
  have := Sums.sign f (b + 1) c
  rw [sumIn_split (c := c) (b := b + 1) (by omega) longer, sumIn_succ h]; grind only
scoped grind_pattern rest => SumIn a b f, SumIn a c f
scoped grind_pattern Sums.sign => SumIn a b f

theorem constant (f : Int → Int) (h : a ≤ b) : SumIn a b f = (b - a) * f a ∨ ∃ k, a ≤ k ∧ k < b ∧ f k ≠ f a := by
  simpa [show max 0 (b - a) = b - a by omega] using Sums.same f (fun _ => f a) a b

end Rest

/-! A cursor may jump over indexes whose terms are 0. -/

namespace Skips

theorem zeros (f : Int → Int) (a b : Int) : SumIn a b f = 0 ∨ ∃ k, a ≤ k ∧ k < b ∧ f k ≠ 0 := by
  simpa using Sums.same f (fun _ => 0) a b

theorem ahead (f : Int → Int) (b : Int) (h : a < c) :
    SumIn a b f = (if a < b then f a else 0) + SumIn c b f ∨ ∃ k, a < k ∧ k < c ∧ k < b ∧ f k ≠ 0 := by
  by_cases inside : a < b
  · have := sumIn_first (f := f) inside
    by_cases far : c ≤ b
    · have := sumIn_split (f := f) (show a + 1 ≤ c by omega) far
      have := zeros f (a + 1) c
      grind
    · have := zeros f (a + 1) b
      grind
  · grind
scoped grind_pattern ahead => SumIn a b f, SumIn c b f where a =/= c

theorem behind (f : Int → Int) (h : a ≤ b) (h' : b < c) :
    SumIn a c f = SumIn a b f + f b ∨ ∃ k, b < k ∧ k < c ∧ f k ≠ 0 := by
  have := sumIn_split (f := f) h (Int.le_of_lt h')
  have := sumIn_first (f := f) h'
  have := zeros f (b + 1) c
  grind
scoped grind_pattern behind => SumIn a b f, SumIn a c f where b =/= c

end Skips

/-! Sums whose terms add up to those of a third, as when each weight grows by one. -/

namespace Parts

theorem add (f g h : Int → Int) (a b : Int) :
    SumIn a b f = SumIn a b g + SumIn a b h ∨ ∃ k, a ≤ k ∧ k < b ∧ f k ≠ g k + h k := by
  rw [sumIn_add]; exact Sums.same ..
scoped grind_pattern add => SumIn a b f, SumIn a b g, SumIn a b h where f =/= g; g =/= h; f =/= h

end Parts

/-- The number that has the digits `f a` to `f (b - 1)` in base `c`. -/
def Digits (c a b : Int) (f : Int → Int) : Int := SumIn a b fun k => f k * pow c (b - 1 - k)

@[congr] theorem digits_congr (low : a = a') (high : b = b') (h : ∀ k, a' ≤ k → k < b' → f k = g k) :
    Digits c a b f = Digits c a' b' g := sumIn_congr low high fun k _ _ => by rw [h k ‹_› ‹_›, high]

theorem digits_succ (h : a ≤ b) : Digits c a (b + 1) f = Digits c a b f * c + f b := by
  rw [Digits, Digits, sumIn_succ h, Int.mul_comm _ c, sumIn_mul, pow_of_nonpos (by omega), Int.mul_one]
  congr 1
  exact sumIn_congr rfl rfl fun k _ _ => by rw [pow_step (n := b - 1 - k) (by omega) (by omega)]; grind only

theorem digits_falling (h : ∀ k, g k = b - 1 - k) : SumIn a b (fun k => f k * pow c (g k)) = Digits c a b f := by
  simp only [h, Digits]

theorem digits_rising : SumIn 0 b (fun k => f k * pow c k) = Digits c 0 b fun k => f (b - 1 - k) := by
  rw [sumIn_flip]; simp only [Digits, Int.zero_add]

/-! Horner's rule, with the weights counted from either end. -/
namespace Horner

theorem falling (next : m = b + 1) (h : a ≤ b) :
    SumIn a m g = c * SumIn a b f + g b ∨ ∃ k, a ≤ k ∧ k < b ∧ g k ≠ c * f k := by
  rw [next, sumIn_succ h, sumIn_mul]; simpa using Sums.same g (fun k => c * f k) a b

theorem rising (next : m = b + 1) (h : a ≤ b) :
    SumIn a m g = c * SumIn a b f + g a ∨ ∃ k, a ≤ k ∧ k < b ∧ g (k + 1) ≠ c * f k := by
  have := Sums.same (fun k => g (k + 1)) (fun k => c * f k) a b
  rw [next, sumIn_first (by omega), sumIn_shift, sumIn_mul]; grind only

scoped grind_pattern falling => SumIn a m g, c * SumIn a b f
scoped grind_pattern rising => SumIn a m g, c * SumIn a b f

end Horner

end Py
