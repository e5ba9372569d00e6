"""`test_primitives.py` tries each row of dates. This takes some rules through every gate."""

RULES = """
    import calendar
    from datetime import date, timedelta

    from pytest_code2lean import lean_verified


    @lean_verified(
        requires=lambda day: day.year < 9999,
        equals=lambda day: day.replace(day=calendar.monthrange(day.year, day.month)[1]),
    )
    def month_end(day: date) -> date:
        later = day.replace(day=28) + timedelta(days=4)
        return later - timedelta(days=later.day)


    @lean_verified(
        requires=lambda day, wanted: day.year < 9999 and 0 <= wanted < 7,
        equals=lambda day, wanted: day + timedelta(days=(wanted - day.weekday()) % 7),
    )
    def next_on(day: date, wanted: int) -> date:
        while day.weekday() != wanted:
            day += timedelta(days=1)
        return day
"""


def test_month_ends_and_loops_over_days_are_proved(project):
    project.write("rules.py", RULES)
    run = project.run("--code2lean", "rules.py")
    assert run.failures == {}
    assert "2 of 2 verified (2 complete)" in run.output
