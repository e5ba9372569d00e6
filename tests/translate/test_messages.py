"""The model drops an exception's message, and notes where writing it could pass the cap on an integer's digits."""

import pytest

from pytest_code2lean import ir

MODULE = """
class TooLarge(Exception):
    def __init__(self, n):
        super().__init__(f"{{n}} is too large")

@lean_verified
def f(n: int) -> int:
    {}
"""
WRITING = ['raise KeyError(f"{2**n}")', 'raise KeyError("%s" % [n])', "raise TooLarge(n)", "assert False, str(n)"]
NOT_WRITING = ["raise KeyError(n)", 'raise KeyError(f"{n:x} {n > 0}")', "assert False"]


@pytest.mark.parametrize("statement", WRITING + NOT_WRITING)
def test_a_message_that_writes_an_integer_is_noted(read, statement):
    model = read(MODULE.format(statement)).subject.spec.model
    assert [node.writes_digits for node in ir.walk(model) if isinstance(node, ir.Raise)] == [statement in WRITING]


def test_a_power_in_a_message_is_a_premise(read):
    premises = [read(MODULE.format(statement)).subject.spec.premises for statement in WRITING[:2]]
    assert ["get_int_max_str_digits" in " ".join(each) for each in premises] == [True, False]
