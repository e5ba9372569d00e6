import Automation.Facts.Lists
import Automation.Facts.Text

/-! Where one string is found in another, by the slices that equal it. -/

namespace Py.Fact

variable (s t : List Int) (i j : Int)

private theorem window (low : 0 ≤ i) (high : i + t.length ≤ s.length) :
    Py.slice s i (i + t.length) = t ↔ AllIn 0 t.length fun k => get t k = get s (k + i) := by
  have size : ((Py.slice s i (i + t.length)).length : Int) = t.length := by
    rw [slice_eq low, (length_drop _ i low).1, (length_take s _ (by omega)).1]; omega
  have item (k : Int) (a : 0 ≤ k) (b : k < t.length) : get (Py.slice s i (i + t.length)) k = get s (k + i) := by
    rw [slice_eq low, Py.get_drop a low, Py.get_take (by omega) (by omega)]
  rw [eq_iff, size]; simp only [AllIn]; grind only

fact found_slice on Given (find s t) : 0 ≤ find s t → Py.slice s (find s t) (find s t + t.length) = t ∧ Index (find s t) := fun h =>
  have ⟨inside, items⟩ := (found_at s t).2 h
  ⟨(window s t _ h inside).2 items, trivial⟩
fact slice_found on find s t, Py.slice s i j : 0 ≤ i → j = i + t.length → j ≤ s.length → Py.slice s i j = t → 0 ≤ find s t ∧ find s t ≤ i := by
  rintro low rfl high same
  exact found_first s t i low high ((window s t i low high).1 same)

end Py.Fact
