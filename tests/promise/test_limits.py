"""The depth of the stack and the cap on digits, on calls of ordinary size."""

import pytest

STACK = ("the recursion stays within `sys.getrecursionlimit()`",)


@pytest.mark.parametrize(
    "call",
    ["total(list(range(0, 2000)))", "triangle(1", "quick(list(", "palindrome('1' * 2000)", "by_a_helper(", "cached("],
)
def test_an_overflow_is_shown_with_the_change_that_accepts_it(call, judge):
    breach = judge(call.partition("(")[0]).breach
    assert call in breach
    assert "raised RecursionError" in breach
    assert "add `may_raise=[RecursionError]`" in breach


@pytest.mark.parametrize("call", ["digits_of_power(1", "doubled(30000)", "parse('1' * 10000)"])
def test_too_many_digits_are_shown(call, judge):
    breach = judge(call.partition("(")[0]).breach
    assert call in breach
    assert "at most 4,300 digits" in breach


@pytest.mark.parametrize(
    "call", ["swallowed(list(range(0, 2000))) returned -1", "is_number('1' * 10000) returned False"]
)
def test_a_limit_that_a_handler_hides_is_shown(call, judge):
    assert call in judge(call.partition("(")[0]).breach


@pytest.mark.parametrize(
    ("name", "premises"),
    [
        ("shallow", STACK),
        ("euclid", STACK),
        ("accepted", ()),
        ("digit_sum", ()),
        ("label", ()),
        ("in_hexadecimal", ("what it builds fits in memory",)),
    ],
)
def test_a_limit_that_no_input_meets_is_a_premise_only_where_it_could_matter(name, premises, judge):
    judged = judge(name)
    assert (judged.refusal, judged.breach, judged.premises) == ("", "", premises)
