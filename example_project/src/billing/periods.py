"""Billing periods. This module does not import the plugin: `tests/test_periods.py` marks its function."""


def days_in_year(year: int) -> int:
    if year % 400 == 0:
        return 366
    if year % 100 == 0 or year % 4 != 0:
        return 365
    return 366
