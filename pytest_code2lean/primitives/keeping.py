"""A plain model drops what can neither fail nor change the result. One that is read for its cost must keep more."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from pytest_code2lean.primitives.reveals import NOTHING, is_next_item, reveals
from pytest_code2lean.primitives.table import Primitive
from pytest_code2lean.source import effects, ir
from pytest_code2lean.source.types import NONE

_FOR_COST = ContextVar("for_cost", default=False)


@contextmanager
def keeping_costs() -> Iterator[None]:
    token = _FOR_COST.set(True)
    try:
        yield
    finally:
        _FOR_COST.reset(token)


def matters(expr: ir.Expr) -> bool:
    """Whether it has to be evaluated even if its value is not used."""
    return effects.may_fail(expr) or (_FOR_COST.get() and _costs(expr))


def cache_lookups(args: Sequence[ir.Expr]) -> list[ir.Expr]:
    """What `functools.cache` does before a call. It has no cost entry."""
    lookup = Primitive("functools.cache", tuple(arg.type for arg in args), NONE, "()")
    return [ir.Prim(lookup, tuple(args), NONE)] if _FOR_COST.get() else []


def _costs(node: ir.Node) -> bool:
    if isinstance(node, ir.Prim):
        if is_next_item(node):
            return _costs(node.args[1])
        if reveals(node) != NOTHING:
            return True
    return isinstance(node, ir.Cond | ir.Logic | ir.Binder | ir.Call) or any(map(_costs, ir.children(node)))
