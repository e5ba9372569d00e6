import Automation.Facts.Bits

/-! `int.to_bytes`, and `int.from_bytes` of that. -/

namespace Py.Fact

variable (n k : Int)

private theorem read_back (size : Nat) : ∀ n, ofDigits 256 ((List.range size).map fun (k : Nat) => n / 256 ^ k % 256).reverse = n % 256 ^ size := by
  induction size with
  | zero => simp
  | succ size ih =>
    intro n
    have := ih (n / 256)
    simp only [List.range_succ_eq_map, List.map_cons, List.map_map, List.reverse_cons, ofDigits_snoc, Function.comp_def, Nat.succ_eq_add_one,
      Int.pow_succ', Int.pow_zero, Int.ediv_one, ← Int.ediv_ediv_of_nonneg (show (0 : Int) ≤ 256 by decide), this]
    simp only [Int.emod_def, ← Int.ediv_ediv_of_nonneg (show (0 : Int) ≤ 256 by decide)]; grind

fact bytes_read on toBytes n k, Cost 0 : 0 ≤ k → ((toBytes n k).length : Int) = k ∧
    (0 ≤ n → n < pow 256 k → ofDigits 256 (toBytes n k).reverse = n) := fun h => by
  refine ⟨by simp [toBytes]; omega, fun low high => ?_⟩
  have := read_back k.toNat n
  rw [pow_eq] at high
  rw [Int.emod_eq_of_lt low high] at this
  simpa [toBytes, range, pow_eq, Function.comp_def] using this

fact bytes_enough on pow 256 k, bitLength n : 0 ≤ n → bitLength n ≤ 8 * k → n < pow 256 k := fun low wide => by
  have below := (bit_length_power n low).1
  have : pow 2 (bitLength n) ≤ pow 256 k := by
    rw [pow_eq, pow_eq, show (256 : Int) = 2 ^ 8 by decide, ← Int.pow_mul]
    exact_mod_cast Nat.pow_le_pow_right (n := 2) (by decide) (by omega)
  omega

fact bytes_widths on pow 256 k, Cost 2 : 0 < pow 256 k ∧ (1 ≤ k → 256 ≤ pow 256 k) ∧ (2 ≤ k → 65536 ≤ pow 256 k) ∧
    (4 ≤ k → 4294967296 ≤ pow 256 k) ∧ (8 ≤ k → 18446744073709551616 ≤ pow 256 k) := by
  have step (size : Nat) (h : size ≤ k) : ((256 ^ size : Nat) : Int) ≤ pow 256 k := by
    rw [pow_eq, show (256 : Int) = (256 : Nat) from rfl, ← Int.natCast_pow]
    exact Int.ofNat_le.2 (Nat.pow_le_pow_right (by decide) (by omega))
  exact ⟨pow_pos (by decide), step 1, step 2, step 4, step 8⟩

end Py.Fact
