import Automation.Facts.Numerals
import Automation.Facts.Patterns

/-! What a pattern finds in text that was formatted, or put in upper case. -/

namespace Py.Fact

open Re

variable (s t : List Int) (c d k n width : Int)

fact upper_ascii on Given (upper s), Cost 1 : (∀ c ∈ s, c < 128) → upper s = s.map (fun c => if 97 ≤ c ∧ c ≤ 122 then c - 32 else c) ∧
    ((upper s).length : Int) = s.length := fun h => by
  suffices same : upper s = _ from ⟨same, by rw [same, List.length_map]⟩
  induction s with
  | nil => rfl
  | cons c s ih => have := ih fun d k => h d (by simp [k]); have := h c (by simp); simp_all [upper, upperOf]

fact upper_kept on Given (upper s), Cost 1 : (∀ c ∈ s, c < 97) → upper s = s := fun h => by
  rw [(upper_ascii s fun c k => by have := h c k; omega).1, List.map_congr_left (g := id) (by grind), List.map_id]

fact field_joined on upTo (s ++ d :: t) c, Cost 0 | past (s ++ d :: t) c, Cost 0 : c = d → ¬d ∈ s →
    upTo (s ++ d :: t) c = s ∧ past (s ++ d :: t) c = t := by rintro rfl; exact upTo_past

fact padded_decimals on Py.rjust (numeral 10 n) width [48], Matched k, Cost 0 : 0 ≤ n →
    (∀ c ∈ Py.rjust (numeral 10 n) width [48], 48 ≤ c ∧ c ≤ 57) := fun h c member => by
  have := (zero_padded n width 10 (by decide) (by decide) h).1.2 c member; omega

fact decimal_longer on (numeral 10 n).length, Cost 1 : 0 ≤ n → (n < 10 ^ 5 ↔ ((numeral 10 n).length : Int) ≤ 5) ∧
    (n < 10 ^ 6 ↔ ((numeral 10 n).length : Int) ≤ 6) ∧ (n < 10 ^ 7 ↔ ((numeral 10 n).length : Int) ≤ 7) ∧
    (n < 10 ^ 8 ↔ ((numeral 10 n).length : Int) ≤ 8) := fun h => by
  have step (n : Int) : n < 10 ∧ (numeral 10 n).length = 1 ∨ 10 ≤ n ∧ (numeral 10 n).length = (numeral 10 (n / 10)).length + 1 := by
    rw [numeral_step (by omega)]; split <;> simp <;> omega
  have short := decimal_length (n / 10 / 10 / 10 / 10) (by omega)
  have := step n; have := step (n / 10); have := step (n / 10 / 10); have := step (n / 10 / 10 / 10)
  omega

-- `[01]\d` leaves the second digit to any script.
fact two_decimals on toInt s 10, Matched k | isInt s 10, Matched k : (s.length : Int) = 2 → 48 ≤ get s 0 → get s 0 ≤ 57 → isDecimal (get s 1) = true →
    isInt s 10 = true ∧ 10 * (get s 0 - 48) ≤ toInt s 10 ∧ toInt s 10 < 10 * (get s 0 - 47) := fun size => by
  obtain ⟨c, d, rfl⟩ : ∃ c d, s = [c, d] := match s, (by omega : s.length = 2) with | [c, d], _ => ⟨c, d, rfl⟩
  show 48 ≤ c → c ≤ 57 → isDecimal d = true → _ ∧ 10 * (c - 48) ≤ _ ∧ _ < 10 * (c - 47)
  intro _ _ last
  have one := @Re.decimals [d] (by simpa using last)
  have small := one.2.2 1 (by simp)
  have whole := @Re.decimals_read [c, d] (by simp [last]; grind)
  rw [(@Re.decimals_read [d] (by simpa using last)).1] at one small
  have : digitValue c = c - 48 := by grind
  simp [whole, ofDigits] at *; omega

end Py.Fact
