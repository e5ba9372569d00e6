import Semantics.Order
import Semantics.Wire

/-! `fractions.Fraction` is Lean's `Rat`. Both are kept in lowest terms, with a positive denominator. -/

namespace Py

instance : Less Rat := ⟨fun a b => a < b⟩
instance : Encode Rat := ⟨fun q => encode (q.num, (q.den : Int))⟩
instance : Decode Rat := ⟨fun v => (decode v).map fun ((top, bottom) : Int × Int) => Rat.divInt top bottom⟩

/-- `int(q)`, which rounds towards zero. -/
@[grind] def truncate (q : Rat) : Int := if q < 0 then q.ceil else q.floor

/-- `round(q)`, which takes the even neighbour of a half. -/
@[grind] def roundToEven (q : Rat) : Int :=
  if 2 * (q - q.floor) < 1 ∨ (2 * (q - q.floor) = 1 ∧ q.floor % 2 = 0) then q.floor else q.floor + 1

theorem floor_bounds (q : Rat) : q.floor ≤ q ∧ q < q.floor + 1 :=
  ⟨q.floor_le, by simpa using q.lt_floor_add_one⟩

theorem ceil_bounds (q : Rat) : q ≤ q.ceil ∧ q.ceil < q + 1 := ⟨Rat.le_ceil, Rat.ceil_lt⟩

theorem div_int (q : Rat) (n : Int) (h : n ≠ 0) : q / n * n = q := Rat.div_mul_cancel (by simpa using h)

grind_pattern div_int => q / (Int.cast n : Rat)
grind_pattern floor_bounds => q.floor
grind_pattern ceil_bounds => q.ceil

end Py
