import Automation.Facts.Form

/-! Divisors. One of each two that multiply to a number is at most its square root. -/

namespace Py.Fact

variable (a b d n : Int)

noncomputable def smallDivisor (n : Int) : Int := such fun d => 2 ≤ d ∧ d * d ≤ n ∧ mod n d = 0

fact small_divisor on mod n d, Cost 2 : mod n d = 0 → 2 ≤ d → d < n →
    2 ≤ smallDivisor n ∧ smallDivisor n * smallDivisor n ≤ n ∧ mod n (smallDivisor n) = 0 := by
  intro divides low high
  obtain ⟨e, rfl⟩ := Int.dvd_of_fmod_eq_zero divides
  have := times_sign (e - 1) d; have := times_sign (e - d) d; have := times_sign (d - e) e
  simp only [Int.sub_mul, Int.mul_comm e d] at *
  refine exists_by (fun k => 2 ≤ k ∧ k * k ≤ d * e ∧ mod (d * e) k = 0) ?_
  by_cases d ≤ e
  · exact ⟨d, low, by omega, divides⟩
  · exact ⟨e, by omega, by omega, by simp⟩
fact squares on a * a, b * b : 0 ≤ a → a ≤ b → a * a ≤ b * b := fun h k => Int.mul_le_mul k k h (by omega)
fact divisor_multiples on mod n d : mod n d = 0 → (d % 2 = 0 → n % 2 = 0) ∧ (d % 3 = 0 → n % 3 = 0) ∧ (0 < n → d = n ∨ 2 * d ≤ n) := by
  intro divides
  obtain ⟨e, rfl⟩ := Int.dvd_of_fmod_eq_zero divides
  have := times_sign (e - 2) d; have := times_sign e d
  simp only [Int.sub_mul, Int.mul_comm e d] at *
  refine ⟨fun h => by rw [Int.mul_emod, h]; simp, fun h => by rw [Int.mul_emod, h]; simp, fun _ => ?_⟩
  by_cases one : e = 1
  · simp [one]
  · omega
fact divisor_of_part on mod a d, div n b : mod n b = 0 → a = div n b → mod a d = 0 → mod n d = 0 := by
  rintro h rfl k
  have whole := (div_spec n b).1
  exact Int.fmod_eq_zero_of_dvd (Int.dvd_trans (Int.dvd_of_fmod_eq_zero k) ⟨b, by omega⟩)
fact divisor_chain on mod n a, mod a d, Cost 2 : mod n a = 0 → mod a d = 0 → mod n d = 0 := fun h k =>
  Int.fmod_eq_zero_of_dvd (Int.dvd_trans (Int.dvd_of_fmod_eq_zero k) (Int.dvd_of_fmod_eq_zero h))

end Py.Fact
