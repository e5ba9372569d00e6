import pytest

from pytest_code2lean.gates.extract import read_subject
from pytest_code2lean.marking import MARKS

LIMITS = """
from unittest import mock
from unittest.mock import patch
LIMIT, OTHER, TABLE = 3, 4, {"a": 1}
class Plan:
    RATE = 2
def helper(): return 1
def f(n: int) -> int:
    return n + LIMIT + TABLE["a"] + Plan.RATE + helper()
"""


@pytest.mark.parametrize(
    ("call", "status"),
    [
        ("mock.patch('HOME.LIMIT', 0)", "failed"),
        ("patch('HOME.helper')", "failed"),
        ("patch('HOME.Plan.RATE', 0)", "failed"),
        ("patch.object(HOME.Plan, 'RATE', 0)", "failed"),
        ("patch.multiple('HOME', LIMIT=0)", "failed"),
        ("patch.dict(HOME.TABLE, a=0)", "failed"),
        ("patch.dict('HOME.TABLE', a=0)", "failed"),
        ("patch('HOME.OTHER', 0)", "passed"),
        ("client.patch('HOME.LIMIT')", "passed"),
    ],
)
def test_a_patch_outside_tests_is_a_change(load, read, tmp_path, call, status):
    module = load(LIMITS)
    text = f"import HOME\nfrom unittest import mock\nfrom unittest.mock import patch\ndef dry_run(client):\n    {call}"
    (tmp_path / "tools.py").write_text(text.replace("HOME", module.__name__), encoding="utf-8")
    assert read(module.f).result.status == status


@pytest.mark.parametrize(("bound", "status"), [("LOW", "failed"), ("1", "passed")])
def test_a_bound_in_types_may_not_come_from_the_environment(load, bound, status):
    load(
        f"""
        import os
        from pytest_code2lean import lean_verified
        n = LOW = int(os.environ.get("LOWEST_N", 1))
        @lean_verified(
            types={{"n": Annotated[int, Ge({bound})]}},
        )
        def f(n) -> int:
            return 1 // n
        """
    )
    assert read_subject(MARKS.pop(), "f").result.status == status


@pytest.mark.parametrize(
    ("cache", "other", "status"),
    [
        ("cache", "area(1.0, 2)", "failed"),
        ("cache", "area(2, h=x)", "failed"),
        ("cache", "area(int(x), 2)", "passed"),
        ("lru_cache(typed=True)", "area(1.0, 2)", "passed"),
    ],
)
def test_a_cache_that_is_given_equal_values_of_another_type(load, read, cache, other, status):
    module = load(
        f"import functools\n@functools.{cache}\ndef area(w, h):\n    return w * h",
        f"def f(n: int) -> int:\n    return area(n, 2)\ndef other(x: float):\n    return {other}",
    )
    assert read(module.f).result.status == status


def test_a_cached_helper_that_is_annotated_is_taken_at_its_word(load, read):
    module = load(
        "import functools\n@functools.cache\ndef area(w: int, h: int):\n    return w * h",
        "def f(n: int) -> int:\n    return area(n, 2)\ndef other(x: float):\n    return area(x, 2)",
    )
    assert read(module.f).result.status == "passed"
