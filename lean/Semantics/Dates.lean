import Semantics.Int

/-!
The Gregorian calendar, without end in either direction. A date is its ordinal, in which 1 January of year 1 is 1.
Durations and times are numbers of microseconds, so they need nothing here but one way to round.
-/

namespace Py.Date

def leapDay (y : Int) : Int := if y % 4 = 0 ∧ (y % 100 ≠ 0 ∨ y % 400 = 0) then 1 else 0

def monthLength (y m : Int) : Int :=
  if m = 2 then 28 + leapDay y else if m = 4 ∨ m = 6 ∨ m = 9 ∨ m = 11 then 30 else 31

/-- The ordinal of the last day before the year. -/
def beforeYear (y : Int) : Int := 365 * (y - 1) + (y - 1) / 4 - (y - 1) / 100 + (y - 1) / 400

/-- `date(y, m, d)` is `beforeMonth y m + d`. The quotient counts the earlier months as if February had 30 days. -/
def beforeMonth (y m : Int) : Int := beforeYear y + (367 * m - 362) / 12 + if m ≤ 2 then 0 else leapDay y - 2

/-! Each guess is right, or one too low. -/

def year (n : Int) : Int :=
  let guess := (n - 1) * 400 / 146097 + 1
  if beforeYear (guess + 1) < n then guess + 1 else guess

def month (n : Int) : Int :=
  let guess := (n - 1 - beforeYear (year n)) / 32 + 1
  if beforeMonth (year n) (guess + 1) < n then guess + 1 else guess

def day (n : Int) : Int := n - beforeMonth (year n) (month n)

/-- `a / b`, rounded to the nearest integer, and a half to the even one. -/
def nearest (a b : Int) : Int :=
  div (2 * a + b) (2 * b) - if mod (2 * a + b) (2 * b) = 0 then div (2 * a + b) (2 * b) % 2 else 0

end Py.Date
