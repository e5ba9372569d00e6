"""Linear equations between integer terms, found by elimination on their traced values."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.interpreter import FAILED
from pytest_code2lean.library import apply
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving.places import Place

_PRIME = 2**61 - 1
_ROWS = 150
_MAX_COEFFICIENT = 10**6
_MAX_TERMS = 6


def equations(site: Place, terms: Sequence[ir.Expr]) -> Iterator[tuple[ir.Expr, ir.Expr]]:
    """Each term that earlier ones determine, with the equation that does so."""
    heads = site.heads[: _ROWS * 2 // 3] + site.heads[-_ROWS // 3 :]
    # Each row of the basis ends in the combination of terms that gave it.
    basis: list[tuple[int, list[int]]] = []
    for position, term in enumerate(terms):
        values = list(map(site.machine.value(term), heads))
        if any(value is FAILED for value in values):
            continue
        row = [value % _PRIME for value in values] + [int(position == other) for other in range(len(terms))]
        for pivot, known in basis:
            if factor := row[pivot]:
                row = [(x - factor * y) % _PRIME for x, y in zip(row, known, strict=True)]
        first = next(index for index, value in enumerate(row) if value)
        if first < len(heads):
            inverse = pow(row[first], -1, _PRIME)
            basis.append((first, [value * inverse % _PRIME for value in row]))
        elif (equation := _equation(terms, row[len(heads) :])) and site.holds(equation):
            yield term, equation


def _equation(terms: Sequence[ir.Expr], residues: list[int]) -> ir.Expr | None:
    used = [(term, _fraction(residue)) for term, residue in zip(terms, residues, strict=True) if residue]
    scale = math.lcm(*(weight.denominator for _, weight in used))
    weighted = [(term, int(weight * scale)) for term, weight in reversed(used)]
    if len(used) > _MAX_TERMS or any(abs(weight) > _MAX_COEFFICIENT for _, weight in weighted):
        return None
    left, right = ([(term, sign * weight) for term, weight in weighted if sign * weight > 0] for sign in (1, -1))
    return apply(ops.EQUAL, _sum(left), _sum(right))


def _fraction(residue: int) -> Fraction:
    """The fraction with a small numerator that has this residue."""
    (high, x), (low, y) = (_PRIME, 0), (residue, 1)
    while low * low * 2 > _PRIME:
        (high, x), (low, y) = (low, y), (high % low, x - high // low * y)
    return Fraction(low, y)


def _sum(weighted: list[tuple[ir.Expr, int]]) -> ir.Expr:
    total: ir.Expr | None = None
    for term, weight in weighted:
        if weight != 1:
            term = b.number(weight) if term == b.ONE else apply(ops.MULTIPLY, b.number(weight), term)
        total = apply(ops.ADD, total, term) if total else term
    return total or b.ZERO
