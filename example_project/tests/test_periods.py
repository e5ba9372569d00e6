import calendar

from billing.periods import days_in_year

from pytest_code2lean import lean_verified

lean_verified(equals=lambda year: 365 + calendar.isleap(year))(days_in_year)


def test_a_century_is_not_always_a_leap_year():
    assert (days_in_year(1900), days_in_year(2000)) == (365, 366)
