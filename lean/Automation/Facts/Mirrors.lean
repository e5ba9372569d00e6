import Automation.Facts.Lists
import Automation.Facts.Numerals
import Automation.Facts.Places

/-! Lists and numerals that are read backwards. -/

/-- `taken`, followed by the decimal digits of `left` from the last to the first. -/
def Py.reversedOnto (left taken : Int) : Int := if 0 < left then reversedOnto (left / 10) (taken * 10 + left % 10) else taken
termination_by left.toNat
decreasing_by omega

namespace Py.Fact

section
variable {α : Type} [Inhabited α] (xs : List α) (j : Int)

omit [Inhabited α] in
private theorem ends (h : 2 ≤ (xs.length : Int)) : ∃ a middle b, xs = a :: (middle ++ [b]) := by
  rcases xs with _ | ⟨a, rest⟩
  · simp at h
  · exact ⟨a, _, _, congrArg _ (List.dropLast_concat_getLast (by rintro rfl; simp at h)).symm⟩

fact peeled on Given (Py.slice xs 1 j), Given xs.reverse : 2 ≤ (xs.length : Int) → j = -1 ∨ j = xs.length - 1 →
    (xs = xs.reverse ↔ get xs 0 = get xs (xs.length - 1) ∧ Py.slice xs 1 j = (Py.slice xs 1 j).reverse) := by
  intro long last
  obtain ⟨a, middle, b, rfl⟩ := ends xs long
  have place : position (a :: (middle ++ [b])) j = middle.length + 1 := by grind [position]
  have inside : Py.slice (a :: (middle ++ [b])) 1 j = middle := by rw [Py.slice, place]; simp [position]
  have final : get (a :: (middle ++ [b])) ((a :: (middle ++ [b])).length - 1) = b := by
    rw [get, show position (a :: (middle ++ [b])) _ = middle.length + 1 by grind [position]]; simp
  rw [inside, final]; simp; grind

end

variable (s t : List Int) (n m base : Int)

private theorem plain_decimal (h : 0 ≤ n) : Plain 10 (numeral 10 n) := (plain_numeral n 10 (by omega) (by omega) h).1

private theorem onto (taken : Int) (h : 0 < n) :
    reversedOnto n taken = taken * pow 10 (numeral 10 n).length + toInt (numeral 10 n).reverse 10 := by
  fun_induction reversedOnto n taken with
  | case2 => omega
  | case1 n taken _ ih =>
    by_cases small : n < 10
    · have := (plain_numeral n 10 (by omega) (by omega) (by omega)).2
      rw [Py.numeral_small ⟨by omega, small⟩] at this ⊢
      rw [reversedOnto, if_neg (by omega), List.reverse_singleton, this]; simp; omega
    · rw [ih (by omega), decimal_step n (by omega), List.reverse_append, List.reverse_singleton, List.singleton_append,
        plain_cons _ _ _ ((plain_reverse _ _).2 (plain_decimal _ (by omega))) (by omega) (by omega),
        List.length_append, List.length_singleton, List.length_reverse, Int.natCast_succ, pow_succ (by omega)]
      generalize pow 10 _ = power, n % 10 = digit; grind only

fact onto_step on Given (reversedOnto n m) : reversedOnto n m = if 0 < n then reversedOnto (n / 10) (m * 10 + n % 10) else m := by
  rw [reversedOnto]
fact onto_nothing on reversedOnto n 0 : 0 ≤ n → reversedOnto n 0 = toInt (numeral 10 n).reverse 10 ∧ isInt (numeral 10 n).reverse 10 = true :=
  fun h => ⟨by
    by_cases zero : n = 0
    · have := (plain_numeral n 10 (by omega) (by omega) h).2
      rw [Py.numeral_small ⟨by omega, by omega⟩] at this ⊢
      rw [reversedOnto, if_neg (by omega), List.reverse_singleton, this, zero]
    · rw [onto n 0 (by omega)]; omega,
    (plain _ _ ((plain_reverse _ _).2 (plain_decimal n h))).2.2 (by simp)⟩

private theorem read_once : ∀ s t : List Int, s.length = t.length → Plain 10 s.reverse → Plain 10 t.reverse →
    toInt s.reverse 10 = toInt t.reverse 10 → s = t
  | [], [], _, _, _, _ => rfl
  | c :: s, d :: t, size, these, those, same => by
    simp only [List.reverse_cons] at *
    replace these := (plain_parts _ _ _).1 these; replace those := (plain_parts _ _ _).1 those
    have first := these.2.2 c (by simp); have second := those.2.2 d (by simp)
    rw [plain_last _ _ _ these.1 first.1 first.2, plain_last _ _ _ those.1 second.1 second.2] at same
    rw [read_once s t (by simpa using size) these.1 those.1 (by omega), show c = d by omega]

fact reads_both_ways on toInt (numeral 10 n).reverse 10 : 0 ≤ n →
    (toInt (numeral 10 n).reverse 10 = n ↔ numeral 10 n = (numeral 10 n).reverse) := fun h => by
  have ⟨plain, value⟩ := plain_numeral n 10 (by omega) (by omega) h
  refine ⟨fun same => read_once _ _ (by simp) ((plain_reverse _ _).2 plain) (by simpa) (by simpa [value]), fun same => by rw [← same, value]⟩

end Py.Fact
