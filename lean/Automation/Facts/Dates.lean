import Automation.Facts.Form
import Semantics.Dates

/-! The calendar. Each date lies in one month, and months follow one another with no gap. -/

namespace Py.Date

variable (y z m k n : Int)

theorem leapDay_bounds : 0 ≤ leapDay y ∧ leapDay y ≤ 1 := by unfold leapDay; omega

theorem monthLength_bounds : 28 ≤ monthLength y m ∧ monthLength y m ≤ 31 := by
  have := leapDay_bounds y; unfold monthLength; omega

theorem next_year : beforeYear (y + 1) = beforeYear y + 365 + leapDay y := by
  unfold beforeYear leapDay; split <;> omega

theorem january : beforeMonth y 1 = beforeYear y := by simp [beforeMonth]

theorem past_december : beforeMonth y 13 = beforeYear (y + 1) := by rw [next_year]; unfold beforeMonth; omega

theorem next_month (low : 1 ≤ m) (high : m ≤ 12) : beforeMonth y (m + 1) = beforeMonth y m + monthLength y m := by
  have : m = 1 ∨ m = 2 ∨ m = 3 ∨ m = 4 ∨ m = 5 ∨ m = 6 ∨ m = 7 ∨ m = 8 ∨ m = 9 ∨ m = 10 ∨ m = 11 ∨ m = 12 := by omega
  rcases this with h | h | h | h | h | h | h | h | h | h | h | h <;> subst h <;> simp [beforeMonth, monthLength] <;> omega

private theorem steps (f : Int → Int) (least most : Int) (each : ∀ i, f i + least ≤ f (i + 1) ∧ f (i + 1) ≤ f i + most)
    {i j : Int} (order : i ≤ j) : f i + least * (j - i) ≤ f j ∧ f j ≤ f i + most * (j - i) := by
  obtain ⟨count, rfl⟩ := Int.le.dest order
  rw [show i + count - i = count by omega]
  induction count with
  | zero => simp
  | succ count ih =>
    have := ih (by omega); have := each (i + count)
    simp only [Int.natCast_succ, ← Int.add_assoc, Int.mul_add, Int.mul_one]; omega

theorem years_apart (order : y ≤ z) :
    beforeYear y + 365 * (z - y) ≤ beforeYear z ∧ beforeYear z ≤ beforeYear y + 366 * (z - y) :=
  steps beforeYear 365 366 (fun i => by have := next_year i; have := leapDay_bounds i; omega) order

/-- With the months of all years numbered in one run. -/
private def before (i : Int) : Int := beforeMonth (i / 12) (i % 12 + 1)

private theorem before_eq (low : 1 ≤ m) (high : m ≤ 13) : before (12 * y + m - 1) = beforeMonth y m := by
  unfold before
  by_cases last : m = 13
  · rw [last, past_december, ← january]; congr 1 <;> omega
  · congr 1 <;> omega

theorem months_apart (hm : 1 ≤ m ∧ m ≤ 13) (hk : 1 ≤ k ∧ k ≤ 13) (order : 12 * y + m ≤ 12 * z + k) :
    beforeMonth y m + 28 * (12 * (z - y) + k - m) ≤ beforeMonth z k ∧
    beforeMonth z k ≤ beforeMonth y m + 31 * (12 * (z - y) + k - m) := by
  have := @steps before 28 31 (fun i => by
    have next := before_eq (i / 12) (i % 12 + 1 + 1) (by omega) (by omega)
    rw [show 12 * (i / 12) + (i % 12 + 1 + 1) - 1 = i + 1 by omega, next_month _ _ (by omega) (by omega)] at next
    have := monthLength_bounds (i / 12) (i % 12 + 1)
    rw [next, before]; omega) (12 * y + m - 1) (12 * z + k - 1) (by omega)
  rw [before_eq y m hm.1 hm.2, before_eq z k hk.1 hk.2] at this
  omega

private theorem mean_year : 146097 * (y - 1) - 700 ≤ 400 * beforeYear y ∧ 400 * beforeYear y ≤ 146097 * (y - 1) + 399 := by
  unfold beforeYear; omega

theorem in_year : beforeYear (year n) < n ∧ n ≤ beforeYear (year n + 1) := by
  have := mean_year ((n - 1) * 400 / 146097 + 1); have := mean_year ((n - 1) * 400 / 146097 + 1 + 1 + 1)
  simp only [year]; split <;> omega

theorem in_month : 1 ≤ month n ∧ month n ≤ 12 ∧ beforeMonth (year n) (month n) < n ∧ n ≤ beforeMonth (year n) (month n + 1) := by
  have within := in_year n
  have := leapDay_bounds (year n)
  rw [next_year] at within
  simp only [month]
  split <;> simp only [beforeMonth] at * <;> omega

end Py.Date

namespace Py.Fact

open Date

variable (y z m k n a b : Int)

fact date_parts on year n | month n | day n : beforeMonth (year n) (month n) + day n = n ∧ 1 ≤ month n ∧ month n ≤ 12 ∧
    1 ≤ day n ∧ day n ≤ monthLength (year n) (month n) ∧ (1 ≤ n ↔ 1 ≤ year n) ∧ (n ≤ 3652059 ↔ year n ≤ 9999) := by
  have ⟨low, high, inside⟩ := in_month n
  rw [next_month _ _ low high] at inside
  have := in_year n
  have := years_apart 1 (year n); have := years_apart (year n + 1) 1
  have := years_apart 10000 (year n); have := years_apart (year n + 1) 10000
  have : beforeYear 1 = 0 ∧ beforeYear 10000 = 3652059 := by decide
  unfold day; omega

fact month_bounds on monthLength y m, Cost 0 : 28 ≤ monthLength y m ∧ monthLength y m ≤ 31 := monthLength_bounds y m
fact month_length on monthLength y m : (m = 2 → monthLength y m = 28 + leapDay y) ∧
    (m = 4 ∨ m = 6 ∨ m = 9 ∨ m = 11 → monthLength y m = 30) ∧
    (m = 2 ∨ m = 4 ∨ m = 6 ∨ m = 9 ∨ m = 11 ∨ monthLength y m = 31) := by unfold monthLength; omega
fact leap_bounds on leapDay y, Cost 0 : 0 ≤ leapDay y ∧ leapDay y ≤ 1 := leapDay_bounds y
fact leap_rule on leapDay y : leapDay y = 1 ↔ y % 4 = 0 ∧ (¬y % 100 = 0 ∨ y % 400 = 0) := by unfold leapDay; omega

fact month_order on beforeMonth y m, beforeMonth z k : 1 ≤ m → m ≤ 12 → 1 ≤ k → k ≤ 12 → y < z ∨ y = z ∧ m < k →
    beforeMonth y m + monthLength y m + 28 * (12 * (z - y) + k - m - 1) ≤ beforeMonth z k ∧
    beforeMonth z k ≤ beforeMonth y m + monthLength y m + 31 * (12 * (z - y) + k - m - 1) := by
  intro low high _ _ _
  have := months_apart y z (m + 1) k (by omega) (by omega) (by omega)
  rw [next_month y m low high] at this; omega

fact month_range on beforeMonth y m : 1 ≤ m → m ≤ 12 → (1 ≤ y → 365 * (y - 1) + 28 * (m - 1) ≤ beforeMonth y m) ∧
    (y ≤ 9999 → beforeMonth y m + monthLength y m + 365 * (9999 - y) + 28 * (12 - m) ≤ 3652059) := by
  intro low high
  have first := months_apart y y 1 m (by omega) (by omega) (by omega)
  have last := months_apart y y (m + 1) 13 (by omega) (by omega) (by omega)
  rw [january] at first; rw [past_december, next_month y m low high] at last
  have := years_apart 1 y; have := years_apart (y + 1) 10000
  have : beforeYear 1 = 0 ∧ beforeYear 10000 = 3652059 := by decide
  omega

fact month_in_year on beforeMonth y m, Reshapes : (m ≤ 2 → beforeMonth y m = beforeYear y + (367 * m - 362) / 12) ∧
    (2 < m → beforeMonth y m = beforeYear y + (367 * m - 362) / 12 + leapDay y - 2) := by unfold beforeMonth; omega
fact year_order on beforeYear y, beforeYear z : y < z → beforeYear y + leapDay y + 365 * (z - y) ≤ beforeYear z ∧
    beforeYear z ≤ beforeYear y + leapDay y + 366 * (z - y) - 1 := by
  have := years_apart (y + 1) z; have := next_year y; omega
fact year_start on beforeYear y, Cost 2 : beforeYear y = 365 * (y - 1) + (y - 1) / 4 - (y - 1) / 100 + (y - 1) / 400 := rfl

fact nearest_quotient on nearest a b : nearest a b =
    div (2 * a + b) (2 * b) - if mod (2 * a + b) (2 * b) = 0 then div (2 * a + b) (2 * b) % 2 else 0 := rfl

end Py.Fact
