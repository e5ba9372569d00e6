import Automation.Lemmas.Sums

/-! The sum of a slice is the difference of two running totals: the form that `py_windows` makes. -/

namespace Py

variable {ns : List Int} {i j : Int}

def Upto (ns : List Int) (i : Int) : Int := sum (take ns i)

theorem sum_upto : sum (take ns i) = Upto ns i := rfl

theorem sum_window (low : 0 ≤ i) (order : i ≤ j) : sum (slice ns i j) = Upto ns j - Upto ns i := by
  have := congrArg sum (take_split (xs := ns) low order)
  simp only [slice_eq low, Upto, sum_append] at *; omega

@[grind =] theorem upto_zero : Upto ns 0 = 0 := by simp [Upto]

theorem upto_succ (low : 0 ≤ i) (high : i < ns.length) : Upto ns (i + 1) = Upto ns i + get ns i := by
  simp [Upto, take_succ low high]

namespace Windows

scoped grind_pattern upto_succ => get ns i

end Windows

namespace Growing

scoped grind_pattern upto_succ => get ns i

theorem grows (low : 0 ≤ i) (order : i ≤ j) : Upto ns i ≤ Upto ns j ∨ ∃ x ∈ ns, x < 0 := by
  refine Classical.or_iff_not_imp_right.2 fun h => ?_
  have positive (ms : List Int) (part : ∀ x ∈ ms, x ∈ ns) : 0 ≤ sum ms := by
    induction ms with
    | nil => simp
    | cons x rest ih => have := part x (by simp); have := ih fun y h => part y (by simp [h]); grind
  have := positive (slice ns i j) fun x member =>
    List.mem_of_mem_take (List.mem_of_mem_drop (slice_eq low ▸ member : x ∈ drop (take ns j) i))
  rw [sum_window low order] at this; omega
scoped grind_pattern grows => Upto ns i, Upto ns j where i =/= j

end Growing

end Py
