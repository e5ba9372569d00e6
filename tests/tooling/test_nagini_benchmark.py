"""The restatement of Nagini's contracts in `benchmarks/` keeps their meaning."""

import ast
import itertools

import pytest
from against_nagini import without_invariants
from nagini_formulas import Restate, Unfaithful
from nagini_programs import programs, restate

from pytest_code2lean import marking

#: Nagini's operators by brute force, over more integers than any of the formulas' bounds admit.
_MEANING = {
    "Implies": lambda premise, conclusion: not premise or conclusion,
    "Forall": lambda _, body: all(map(body, range(-6, 9))),
    "Exists": lambda _, body: any(map(body, range(-6, 9))),
}

_PROGRAM = """\
from typing import List
from nagini_contracts.contracts import *

def bump(xs: List[int]) -> int:
    Requires(Acc(list_pred(xs)) and len(xs) > 0)
    Ensures(Acc(list_pred(xs)))
    Ensures(xs[0] == Old(xs[0]) + Result())
    i = 0
    while i < 2:
        Invariant(Acc(list_pred(xs)) and
            0 <= i)
        Invariant(xs[0] == Old(xs[0]) + i)
        xs[0] += 1
        i += 1
    Assert(i == 2)
    return i
"""


def restated(formula):
    return ast.unparse(Restate({}).visit(ast.parse(formula, mode="eval")))


@pytest.mark.parametrize(
    "formula",
    [
        "Forall(int, lambda i: Implies(0 <= i and i < n, i != k))",
        "Forall(int, lambda i: not (i > -2 and n >= i + 1) or i != k)",
        "Forall(int, lambda i: Forall(int, lambda j: Implies(0 <= i and i < j and j <= n, i + j != k)))",
        "Forall(int, lambda i: Implies((0 <= i and i < 1) or (2 < i and i <= n), i != k))",
        "Exists(int, lambda i: i - 1 >= 0 and i <= n and i == k)",
        "Exists(int, lambda i: Exists(int, lambda j: 0 <= i and i < j and j < n and i + j == k))",
        "Exists(int, lambda i: Implies(0 <= i and i < n, i == k))",
    ],
)
def test_a_quantifier_keeps_its_meaning(formula):
    text = restated(formula)
    for n, k in itertools.product(range(-3, 6), repeat=2):
        assert eval(text, {"n": n, "k": k}) == eval(formula, {"n": n, "k": k, **_MEANING})


def test_a_quantifier_with_no_bound_is_refused():
    with pytest.raises(Unfaithful, match="no upper bound"):
        restated("Forall(int, lambda i: Implies(0 <= i, i != k))")


@pytest.mark.parametrize("hints", [False, True])
def test_a_program_keeps_its_code_and_contract(hints, monkeypatch):
    monkeypatch.setattr(marking, "MARKS", [])
    text = restate(_PROGRAM, hints).text
    exec(text, {})
    [mark] = marking.MARKS
    assert mark.function(xs := [5]) == 2 and xs == [7]
    assert "lambda xs: len(xs) > 0," in text
    assert "lambda xs, result, after: after.xs[0] == xs[0] + result," in text
    assert ("lambda xs, i, old: xs[0] == old.xs[0] + i," in text) == hints


def test_stripping_keeps_permissions_and_line_numbers():
    stripped = without_invariants(_PROGRAM)
    assert [line.strip() for line in stripped.split("\n")[9:13]] == [
        "Invariant(Acc(list_pred(xs)))",
        "",
        "",
        "xs[0] += 1",
    ]


def test_a_sample_is_evenly_spaced(tmp_path):
    (tmp_path / "Bench").mkdir()
    for number in range(9):
        (tmp_path / "Bench" / f"{number}.py").touch()
    assert [program.stem for program in programs(tmp_path, 3)] == ["1", "4", "7"]
    with pytest.raises(SystemExit, match="from 1 to 9"):
        programs(tmp_path, 10)
