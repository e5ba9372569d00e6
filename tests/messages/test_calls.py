"""The call that a failure shows can be pasted, and then fails in the same way."""

import ast
import collections
import math
import subprocess
import sys

import pytest

from pytest_code2lean.sampling.writing import shortened, source

RAISED = {
    **dict.fromkeys(["floats", "infinite", "mixed", "small", "long"], "AssertionError"),
    "lazy": "ZeroDivisionError",
    "load": "ValueError",
}
PASTE = """
import sys
from collections import deque
from calls import *

for call in sys.argv[1:]:
    try:
        exec(call)
    except Exception as error:
        print(type(error).__name__)
"""


def test_each_call_raises_again(run):
    calls = [run.functions[name]["counterexample"] for name in RAISED]
    pasted = subprocess.run([sys.executable, "-c", PASTE, *calls], cwd=run.root, capture_output=True, text=True)
    assert pasted.stdout.split() == list(RAISED.values())


def test_a_history_has_no_call_that_another_can_stand_for(run):
    assert run.functions["load"]["counterexample"] == "self = Van()\nVan.load(self, 9001)"


def test_a_state_that_no_constructor_takes_is_not_written_as_a_call(run):
    assert "left `self` as <Van with grams=9001>" in run.failures["Van.load::contract"]


def test_a_long_argument_is_cut_on_the_screen_and_whole_in_the_report(run):
    assert "… 885 more], 0) raised AssertionError" in run.failures["long::contract"]
    (line,) = run.functions["long"]["gates"]["contract"]["in_full"]
    assert line.startswith(run.functions["long"]["counterexample"])


def test_all_that_blocks_a_function_is_listed(run):
    lines = run.failures["blocked::extract"].splitlines()
    assert [line.split("`")[1] for line in lines[1:-1]] == ["hash", "z", "with", "id", "eval"]


@pytest.mark.parametrize(
    "value",
    [
        [math.inf, -math.inf, -0.0, "nan", b"inf", {"it's inf": math.inf}],
        complex(math.inf, 1),
        collections.deque([math.inf], 3),
        [7] * 5000,
        "ab" * 5000,
        pytest.param(7**9000, id="past the cap on digits"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_value_is_read_back_as_itself(value):
    assert eval(source(value), {"deque": collections.deque}) == value


LONG = [
    [*range(0, 9000, 7), 1],
    str(7**900),
    7**900,
    "\\" * 301 + str(7**900),
    {n: [n] for n in range(999)},
]


@pytest.mark.parametrize("value", LONG, ids=range(len(LONG)))
def test_a_value_that_is_cut_cannot_be_pasted(value):
    line = shortened(f"f({value!r}, 'last')")
    assert len(line) < 150
    assert line.endswith(", 'last')")
    with pytest.raises(SyntaxError):
        ast.parse(line)
