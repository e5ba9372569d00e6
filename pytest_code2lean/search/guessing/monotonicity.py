"""The arguments with which a result only rises, or only falls."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from fractions import Fraction

from pytest_code2lean.ir.types import INT
from pytest_code2lean.search.guessing.evaluation import attempt, function_of
from pytest_code2lean.search.guessing.runs import Runs
from pytest_code2lean.search.guessing.syntax import free_names, integer

_MAX_ROWS = 40
_MAX_CONSTANTS = 20


def directions(runs: Runs, form: ast.expr) -> Iterator[tuple[str, bool]]:
    """Each such argument, and whether the result rises. One that chooses between no cases is too plain to mention."""
    function = function_of(ast.unparse(form), runs.names)
    constants = dict.fromkeys(map(integer, ast.walk(form)))
    edges = [each + side for each in list(constants)[:_MAX_CONSTANTS] if each is not None for side in (-1, 0)]
    for at, parameter in enumerate(runs.signature.parameters):
        if parameter.type != INT or not any(parameter.name in free_names(test) for test in _choices(form)):
            continue
        rows = runs.rows + [(*row[:at], edge, *row[at + 1 :]) for row in runs.rows[:_MAX_ROWS] for edge in edges]
        pairs = [[attempt(function, (*row[:at], row[at] + more, *row[at + 1 :])) for more in (0, 1)] for row in rows]
        if all(type(value) in (int, Fraction) for pair in pairs for value in pair):
            signs = {after > before for before, after in pairs if after != before}
            if len(signs) == 1:
                yield parameter.name, signs.pop()


def _choices(form: ast.expr) -> Iterator[ast.expr]:
    for part in ast.walk(form):
        match part:
            case ast.IfExp(test):
                yield test
            case ast.Call(ast.Name("min" | "max")):
                yield part
