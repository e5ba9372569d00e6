"""Which theorems rest on Python running without -O."""

import textwrap

import pytest

from pytest_code2lean.passes.premises.assertions import WITHOUT_OPTIMISATION, assertion_premises

HELPERS = """
from dataclasses import dataclass

def check(n):
    assert n > 0

@dataclass
class Size:
    n: int

    def __post_init__(self):
        assert self.n > 0
"""
NOTICED = {
    "declared": ("raises={AssertionError: lambda n: n < 0}", "assert n >= 0"),
    "allowed": ("may_raise=[AssertionError]", "assert n >= 0"),
    "allowed as a base class": ("may_raise=[Exception]", "assert n >= 0"),
    "in a helper": ("may_raise=[AssertionError]", "check(n)"),
    "in a constructor": ("may_raise=[AssertionError]", "Size(n)"),
    "always failing": ("may_raise=[AssertionError]", "if n == 3:\n    assert False"),
    "caught": ("", "try:\n    assert n\nexcept AssertionError:\n    n = 1"),
    "caught from a helper": ("", "try:\n    check(n)\nexcept Exception:\n    n = 1"),
    "its test raises": ("may_raise=[ZeroDivisionError]", "assert 0 // n == 0"),
    "its message raises": ("may_raise=[IndexError]", "assert n, [][n]"),
    "its test assigns": ("", "assert (n := n * n) >= 0"),
    "its test changes a list": ("", "xs = [1, 2]\nassert xs.pop()\nn = len(xs)"),
    "__debug__": ("", "if __debug__:\n    n = 1"),
}
UNNOTICED = {
    "never fails": ("", "assert n * n >= 0"),
    "another class is declared": ("may_raise=[ValueError]", "assert n * n >= 0\nif n < 0:\n    raise ValueError"),
    "another class is caught": ("", "try:\n    check(1)\nexcept KeyError:\n    n = 1"),
    "outside the try": ("", "check(1)\ntry:\n    n = 1 // n\nexcept Exception:\n    n = 1"),
    "raised by name": ("may_raise=[AssertionError]", "if n < 0:\n    raise AssertionError"),
}


def premises(read, contract, body, annotation="int"):
    function = f"@lean_verified({contract})\ndef f(n: {annotation}) -> int:\n{textwrap.indent(body, '    ')}\n"
    spec = read(f"{HELPERS}\n{function}    return 0\n").subject.spec
    return {*spec.premises, *assertion_premises(spec)}


@pytest.mark.parametrize("case", NOTICED)
def test_an_assert_that_can_be_noticed_is_a_premise(read, case):
    assert premises(read, *NOTICED[case]) == {WITHOUT_OPTIMISATION}


@pytest.mark.parametrize("case", UNNOTICED)
def test_an_assert_that_the_theorem_shows_to_hold_is_none(read, case):
    assert premises(read, *UNNOTICED[case]) == set()


def test_an_argument_whose_constructor_asserts_is_a_premise(read):
    assert WITHOUT_OPTIMISATION in premises(read, "equals=lambda n: 0", "pass", "Size")
