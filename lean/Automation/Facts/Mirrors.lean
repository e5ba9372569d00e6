import Automation.Facts.Lists
import Automation.Facts.Numerals
import Automation.Facts.Places

/-! Lists and numerals that are read backwards. -/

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

fact reversed_digit on toInt (numeral 10 n).reverse 10 : 0 ≤ n → Plain 10 (numeral 10 n).reverse ∧
    (n < 10 → toInt (numeral 10 n).reverse 10 = n) := fun h => ⟨(plain_reverse _ _).2 (plain_decimal n h), fun small => by
  have := (plain_numeral n 10 (by omega) (by omega) h).2
  rwa [Py.numeral_small ⟨by omega, small⟩] at this ⊢⟩
fact reversed_step on toInt (numeral 10 n).reverse 10, numeral 10 m : 10 ≤ n → m = n / 10 →
    toInt (numeral 10 n).reverse 10 = n % 10 * pow 10 (numeral 10 m).length + toInt (numeral 10 m).reverse 10 ∧
    pow 10 (numeral 10 n).length = 10 * pow 10 (numeral 10 m).length := by
  rintro large rfl
  rw [decimal_step n large, List.reverse_append, List.reverse_singleton, List.singleton_append,
    plain_cons _ _ _ ((plain_reverse _ _).2 (plain_decimal _ (by omega))) (by omega) (by omega)]
  constructor
  · rw [List.length_reverse]; congr 2; omega
  · rw [List.length_append, List.length_singleton, Int.natCast_succ, pow_succ (by omega), Int.mul_comm]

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
