"""Claims about the floats that a loop changes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.types import BOOL, FLOAT, INT, FloatType
from pytest_code2lean.library import apply
from pytest_code2lean.library.float_arithmetic import INT_SIZE, IS_AN_INT, as_float
from pytest_code2lean.library.floats import EXACT
from pytest_code2lean.library.table import unlisted
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving.sites import Site

#: What one iteration may add to an int that stands for a float: a product of three words.
_GROWTH = 2**200


def float_claims(site: Site) -> Iterator[ir.Expr]:
    """How each stands to the other numbers, and that it stays small enough to convert while it is an int."""
    moving = [var for var in site.state if isinstance(var.type, FloatType)]
    numbers = [term for term in (*site.variables, *site.terms) if isinstance(term.type, FloatType)] if moving else []
    for var in moving:
        size = ir.Prim(INT_SIZE, (as_float(var),), INT)
        yield apply(ops.NOT, ir.Prim(IS_AN_INT, (as_float(var),), BOOL))
        if var.type == FLOAT:
            yield apply(ops.AT_MOST, size, b.number(EXACT))
        if var.type == FLOAT and site.counter:
            done = apply(ops.ADD, apply(ops.SUBTRACT, site.counter.index, site.counter.start), b.ONE)
            yield apply(ops.AT_MOST, size, apply(ops.MULTIPLY, b.number(_GROWTH), b.simplified(done)))
        yield apply(ops.EQUAL, var, var)
        for other in (b.ZERO, site.initial(var), *(each for each in numbers if isinstance(each, ir.Var | ir.Field))):
            if other != var:
                yield from filter(None, (b.make(op, var, other) for op in (ops.AT_LEAST, ops.AT_MOST)))


def identical(claim: ir.Expr) -> ir.Expr | None:
    """For an equation with floats: that its sides are the very same value. Unlike `==`, arithmetic keeps that up."""
    if not (b.applies(claim, ops.EQUAL) and claim.args[0].type.contains(FloatType)) or claim.args[0] == claim.args[1]:
        return None
    return replace(claim, row=unlisted(ops.EQUAL, claim.row.params, BOOL, "{0} = {1}", meaning=_are_identical))


def _are_identical(left: object, right: object) -> bool:
    return repr(left) == repr(right)
