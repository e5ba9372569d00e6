import Automation.Facts.Dates

/-! Tactics for dates. `grind` gets the calendar's facts only in `py_calendar`, so no other proof pays for them. -/

namespace Py.Date

variable (n : Int)

theorem whole_days : n * 86400000000 / 86400000000 = n := by omega
theorem no_rest : n * 86400000000 % 86400000000 = 0 := by omega

namespace Calendar

variable (y z m k : Int)

theorem parts : beforeMonth (year n) (month n) + day n = n ∧ 1 ≤ month n ∧ month n ≤ 12 ∧ 1 ≤ day n ∧
    day n ≤ monthLength (year n) (month n) ∧ (1 ≤ n ↔ 1 ≤ year n) ∧ (n ≤ 3652059 ↔ year n ≤ 9999) := Fact.date_parts n

theorem length : 28 ≤ monthLength y m ∧ monthLength y m ≤ 31 ∧ monthLength y m =
    if m = 2 then (if y % 4 = 0 ∧ (y % 100 ≠ 0 ∨ y % 400 = 0) then 29 else 28)
    else if m = 4 ∨ m = 6 ∨ m = 9 ∨ m = 11 then 30 else 31 := by
  unfold monthLength leapDay; omega

theorem order : 1 ≤ m → m ≤ 12 → 1 ≤ k → k ≤ 12 → y < z ∨ y = z ∧ m < k →
    beforeMonth y m + monthLength y m + 28 * (12 * (z - y) + k - m - 1) ≤ beforeMonth z k ∧
    beforeMonth z k ≤ beforeMonth y m + monthLength y m + 31 * (12 * (z - y) + k - m - 1) := Fact.month_order y z m k

theorem range : 1 ≤ m → m ≤ 12 → (1 ≤ y → 365 * (y - 1) + 28 * (m - 1) ≤ beforeMonth y m) ∧
    (y ≤ 9999 → beforeMonth y m + monthLength y m + 365 * (9999 - y) + 28 * (12 - m) ≤ 3652059) := Fact.month_range y m

scoped grind_pattern parts => year n
scoped grind_pattern parts => month n
scoped grind_pattern parts => day n
scoped grind_pattern length => monthLength y m
scoped grind_pattern order => beforeMonth y m, beforeMonth z k
scoped grind_pattern range => beforeMonth y m

end Calendar

end Py.Date

namespace Py

/-- Count whole days as days, and not as microseconds. -/
macro "py_days" : tactic => `(tactic|
  all_goals try simp only [Date.whole_days, Date.no_rest, Int.reduceDiv, Int.reduceNeg] at *)

/-- `grind`, knowing the lengths of months and the order of dates. -/
macro "py_calendar" : tactic => `(tactic| open Py.Date.Calendar in grind -linarith -ac -inj (splits := 40))

end Py
