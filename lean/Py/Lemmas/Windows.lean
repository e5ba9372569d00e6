import Py.Lemmas.Sums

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

end Py
