import Automation.Facts.Bits

/-! Fields that are packed into one integer by shifts and masks. -/

namespace Py.Fact

open Lean

private theorem apart (width : Nat) (a b : Int) : a % 2 ^ width = 0 → 0 ≤ b → b < 2 ^ width → bitAnd a b = 0 := by
  induction width generalizing a b with
  | zero => intros; exact (and_plain a b).2.1 (by omega)
  | succ width ih =>
    intro multiple _ _
    obtain ⟨k, rfl⟩ := Int.dvd_of_emod_eq_zero multiple
    have double : (2 : Int) ^ (width + 1) * k = 2 * (2 ^ width * k) := by grind
    have := ih (2 ^ width * k) (b / 2) (by simp) (by omega) (by omega)
    rw [double, and_step, Int.mul_ediv_cancel_left _ (by omega), this]; omega

private theorem packed (width : Nat) (a b : Int) (multiple : a % 2 ^ width = 0) (low : 0 ≤ b) (high : b < 2 ^ width) :
    bitOr a b = a + b ∧ bitOr b a = bitOr a b ∧ bitOr a b / 2 ^ width = a / 2 ^ width ∧ bitOr a b % 2 ^ width = b := by
  rw [or_plain a b, or_plain b a, (and_plain b a).1, apart width a b multiple low high, Int.sub_zero]
  exact ⟨rfl, by omega,
    by rw [Int.add_ediv_of_dvd_left (Int.dvd_of_emod_eq_zero multiple), Int.ediv_eq_zero_of_lt low high, Int.add_zero],
    by rw [← Int.emod_add_emod, multiple, Int.zero_add, Int.emod_eq_of_lt low high]⟩

variable (a b c k : Int)

fact fields_apart on bitAnd a b, c * pow 2 k : a = c * pow 2 k → 0 ≤ b → b < pow 2 k → bitAnd a b = 0 := by
  rintro rfl; rw [pow_eq]; exact apart _ _ _ (by simp)

/-- The solver knows `%` only for a literal divisor, so each width has a fact of its own. -/
local macro "fields_up_to " most:num : command => do
  let facts ← (Array.range most.getNat).mapM fun below => do
    let (width, size) : Term × Term := (quote (below + 1), quote (2 ^ (below + 1)))
    let (a, b) := (mkIdent `a, mkIdent `b)
    `(fact $(mkIdent (.mkSimple s!"fields_{below + 1}")):ident
      on bitOr $a $b, Given ($size : Int), Cost 0 | bitOr $b $a, Given ($size : Int), Cost 2 : $a % $size = 0 → 0 ≤ $b → $b < $size →
        bitOr $a $b = $a + $b ∧ bitOr $b $a = bitOr $a $b ∧ bitOr $a $b / $size = $a / $size ∧ bitOr $a $b % $size = $b :=
      packed $width $a $b)
  return ⟨mkNullNode facts⟩

fields_up_to 64

end Py.Fact
