"""The usual mistakes with dates are found, and what the model leaves out is a premise or a refusal."""

import pytest


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("next_year", "next_year(datetime.date(2000, 2, 29)) raised ValueError"),
        ("seconds_between", "returned 0, but `(end - start) // timedelta(seconds=1)` is 86400"),
        ("year_of_week", "year_of_week(datetime.date(2000, 1, 1)) returned 1999"),
        ("is_timed", "returned 1"),
        ("exists", "raised OverflowError"),
        ("is_late", "is_late(datetime.date(2077, 11, 17)) returned True"),
    ],
)
def test_a_mistake_comes_with_an_ordinary_input(judge, name, shown):
    breach = judge(name).breach
    assert shown in breach
    assert "unusual" not in breach


@pytest.mark.parametrize(
    ("name", "requires"),
    [
        ("tomorrow", "lambda day: day < date.max"),
        ("in_a_month", "lambda day: day.year < 9000"),
        ("shifted", "lambda day, span: day.year >= 1000 and day.year < 9000 and abs(span.days) <= 100_000"),
        ("reminders", "lambda bills: all(x.sent is None or x.sent < date.max for x in bills.values())"),
        ("is_recent", "lambda moment: moment.tzinfo is not None"),
    ],
)
def test_unusual_inputs_come_with_what_rules_them_out(judge, name, requires):
    assert f"`requires={requires}`" in judge(name).breach


@pytest.mark.parametrize(
    ("name", "premises"),
    [
        ("is_weekend", ()),
        ("apart", ("each `date` in `first` and `second` is no `datetime`",)),
        ("midnight", ()),
        ("is_live", ("each `datetime` in `token` and `now` has the same `tzinfo`, which may be None",)),
        ("not_before_noon", ("`moment` is naive",)),
        ("on_launch_day", ("`at` is naive",)),
        ("issued", ("`now` is naive, or has a `timezone` as its `tzinfo`",)),
    ],
)
def test_a_premise_is_printed_where_the_code_can_tell(judge, name, premises):
    found = judge(name)
    assert (found.refusal, found.breach, found.premises) == ("", "", premises)


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("reads_the_clock", "`date.today` reads the clock"),
        ("asks_for_the_class", "may be a `datetime`"),
        ("mixes_classes", "`<date> == <datetime>` has no model"),
        ("sorts_across_zones", "zoned datetime"),
        ("changes_offset", "a `datetime` with a `Summer` has no model"),
        ("folds", "`replace` with `fold=` has no model"),
        ("names_a_zone", "`str(<timezone>)` has no model"),
        ("opens_a_window", "read as naive"),
        ("remembers", "one moment in two time zones"),
    ],
)
def test_what_has_no_exact_model_is_refused(judge, name, why):
    assert why in judge(name).refusal
