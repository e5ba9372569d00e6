"""The linear equations that tie the parts and totals of an outcome to those of the arguments.

`sum(result) == cents`, and `3600 * result[0] + 60 * result[1] + result[2] == seconds`.
"""

from __future__ import annotations

import ast
import functools
import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from pytest_code2lean.search.guessing.quantities import Quantity
from pytest_code2lean.search.guessing.syntax import build
from pytest_code2lean.search.guessing.tidying import tidy

Column = tuple[Quantity, Sequence[Any]]

_MAX_TERMS = 8
_MAX_FACTOR = 10**6
#: Any numbers fit an equation, unless there are more rows than quantities.
_SPARE_ROWS = 10


def equations(inputs: Sequence[Column], outputs: Sequence[Column]) -> Iterator[ast.expr]:
    if not outputs or len(outputs[0][1]) < len(inputs) + len(outputs) + _SPARE_ROWS:
        return
    columns = [(Quantity(ast.Constant(1)), [1] * len(outputs[0][1])), *inputs, *outputs]
    first_output = len(inputs) + 1
    for factors in _dependencies([values for _, values in columns]):
        ours = {at: factor for at, factor in factors.items() if at >= first_output}
        # An equation for one part alone is what `equals` already says.
        has_input = any(0 < at < first_output for at in factors)
        relates = len(ours) > 1 or (has_input and any(columns[at][0].is_aggregate for at in ours))
        if relates and len(factors) <= _MAX_TERMS and max(map(abs, factors.values())) <= _MAX_FACTOR:
            sign = 1 if ours[min(ours)] > 0 else -1
            left = [(sign * factor, columns[at][0].term) for at, factor in sorted(ours.items())]
            theirs = sorted((at for at in factors if at not in ours), key=lambda at: at == 0)
            right = [(-sign * factors[at], columns[at][0].term) for at in theirs]
            if not right:
                left, right = [pair for pair in left if pair[0] > 0], [(-n, term) for n, term in left if n < 0]
            yield build("_0 == _1", _sum(left), _sum(right))


def _dependencies(columns: Sequence[Sequence[Any]]) -> Iterator[dict[int, int]]:
    """For each column that the earlier ones determine, whole factors by position whose products add up to zero."""
    basis: list[tuple[int, list[Fraction], dict[int, Fraction]]] = []
    for at, column in enumerate(columns):
        rest, factors = list(map(Fraction, column)), {at: Fraction(1)}
        for pivot, vector, made_of in basis:
            if times := rest[pivot] / vector[pivot]:
                rest = [ours - times * theirs for ours, theirs in zip(rest, vector, strict=True)]
                factors = {each: factors.get(each, 0) - times * made_of.get(each, 0) for each in factors | made_of}
        if any(rest):
            basis.append((next(row for row, value in enumerate(rest) if value), rest, factors))
        else:
            scale = math.lcm(*(factor.denominator for factor in factors.values()))
            yield {each: int(factor * scale) for each, factor in factors.items() if factor}


def _sum(terms: Sequence[tuple[int, ast.expr]]) -> ast.expr:
    def add(total: ast.expr, pair: tuple[int, ast.expr]) -> ast.expr:
        return build(f"_0 {'+' if pair[0] > 0 else '-'} {abs(pair[0])} * _1", total, pair[1])

    return tidy(functools.reduce(add, sorted(terms, key=lambda pair: pair[0] < 0), build("0")))
