import Automation.Facts.Text

/-! The value of a numeral, by the digits read so far from either end. -/

namespace Py.Fact

variable (s : List Int) (c i k base : Int)

fact plain_cons on toInt (c :: s) base, Cost 2 : Plain base s → 48 ≤ c → c < 48 + base →
    toInt (c :: s) base = (c - 48) * pow base s.length + toInt s base := by
  intro h _ _
  rw [(plain s base h).1, (plain (c :: s) base ⟨h.1, by have := h.2; grind⟩).1, List.map_cons, of_digits_first, List.length_map]
fact plain_none on toInt s base : s = [] → base ≤ 10 → toInt s base = 0 := by
  rintro rfl h; exact (plain [] base ⟨h, by simp⟩).1
private theorem plain_item : Plain base s → 0 ≤ k → k < s.length → 48 ≤ get s k ∧ get s k < 48 + base :=
  fun h _ high => h.2 _ (Py.get_mem (by omega) high)
fact plain_take on toInt (take s i) base, take s k : Plain base s → 0 ≤ i → i < s.length → k = i + 1 →
    toInt (take s k) base = toInt (take s i) base * base + (get s i - 48) := fun h a b c => by
  have := plain_item s i base h a b
  rw [Py.take_step a b c, plain_last _ _ _ (plain_part s i base h).1 this.1 this.2]
fact plain_drop on toInt (drop s k) base, drop s i : Plain base s → 0 ≤ i → i < s.length → k = i + 1 →
    toInt (drop s i) base = (get s i - 48) * pow base (s.length - k) + toInt (drop s k) base := by
  rintro h a b rfl
  have digit := plain_item s i base h a b
  rw [Py.drop_step a b, plain_cons _ _ _ (plain_part s _ base h).2 digit.1 digit.2]
  congr 3; have := @length_drop_any _ s (i + 1); omega

end Py.Fact
