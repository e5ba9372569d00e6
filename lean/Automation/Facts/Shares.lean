import Automation.Facts.Decimals
import Automation.Facts.Floats

/-! Differences, means and shares of an amount. -/

namespace Py.Fact

section
open Number

variable (a b : Number) (xs : List Int) (c n : Int)

private theorem grain (p : Int) : nearest p % 4 = 0 := by
  obtain ⟨c, k, _, _, wide, same⟩ := nearest_form p
  obtain ⟨k, rfl⟩ := Nat.exists_eq_add_of_le' wide
  rw [same, Int.pow_add, ← Int.mul_assoc]; exact Int.mul_emod_left ..

-- No difference of two floats is too small to be one.
fact number_apart on sub a b, Cost 0 : (nearest b.units < nearest a.units → 0 < nearest (nearest a.units - nearest b.units)) ∧
    (nearest a.units < nearest b.units → nearest (nearest a.units - nearest b.units) < 0) := by
  have := grain a.units; have := grain b.units
  have := @nearest_mono 4 (nearest a.units - nearest b.units); have := @nearest_mono (nearest a.units - nearest b.units) (-4)
  have : nearest 4 = 4 ∧ nearest (-4) = -4 := by decide +kernel
  omega

fact mean_between on (int (sum xs)).div b, int c, Cost 0 | Py.div (sum xs) n, Given c, Cost 2 :
    ((∀ x ∈ xs, c ≤ x) → c * xs.length ≤ sum xs) ∧ ((∀ x ∈ xs, x ≤ c) → sum xs ≤ c * xs.length) := by
  induction xs <;> simp [Int.mul_add]; grind

end

open Dec (divided multiplied)

variable (a : Dec) (x y z : Rat)

fact dec_share on divided x y, multiplied a.value z, Cost 1 : 0 < y →
    (x ≤ multiplied a.value y ↔ divided x y ≤ a.value) ∧ (multiplied a.value y ≤ x ↔ a.value ≤ divided x y) ∧
    (0 ≤ a.value → z ≤ y → multiplied a.value z ≤ multiplied a.value y) := fun h => by
  refine ⟨?_, ?_, fun sign le => Rat.mul_le_mul_of_nonneg_left le sign⟩ <;>
    simp only [divided, multiplied, ← Rat.not_lt, Rat.div_lt_iff h, Rat.lt_div_iff h]

end Py.Fact
