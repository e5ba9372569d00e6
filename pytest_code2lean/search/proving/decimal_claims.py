"""Claims about each `Decimal` that a loop changes."""

from __future__ import annotations

from collections.abc import Iterator

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.types import BOOL, DECIMAL, INT_OR_DECIMAL
from pytest_code2lean.library import apply
from pytest_code2lean.library.decimals.arithmetic import IS_FINITE
from pytest_code2lean.library.decimals.operands import IS_AN_INT, as_decimal
from pytest_code2lean.library.decimals.values import constant, number
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving.sites import Site

_AMOUNTS = (DECIMAL, INT_OR_DECIMAL)
#: Adding an ordinary amount to this leaves it as it is, so a total that is within it stays so.
_SATURATED = 90


def decimal_claims(site: Site) -> Iterator[ir.Expr | None]:
    """It is finite, it cannot overflow, and it stays on one side of 0, of its first value, or of another amount."""
    for var in (var for var in site.state if var.type in _AMOUNTS):
        yield ir.Prim(IS_FINITE, (as_decimal(var),), BOOL)
        others = [each for each in site.variables if each.type in _AMOUNTS and each != var]
        for other in dict.fromkeys([b.ZERO, site.initial(var), *others]):
            yield from (b.make(op, var, other) for op in (ops.AT_LEAST, ops.AT_MOST))
        yield apply(ops.AT_MOST, var, constant(number(1, _SATURATED)))
        yield apply(ops.AT_LEAST, var, constant(number(-1, _SATURATED)))
        if var.type == INT_OR_DECIMAL and site.clock:
            yield apply(ops.EQUAL, ir.Prim(IS_AN_INT, (var,), BOOL), apply(ops.EQUAL, *site.clock[:2]))
