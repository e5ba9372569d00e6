"""A plain model drops what can neither fail nor change the result. One that is read for its cost must keep more."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from pytest_code2lean import ir
from pytest_code2lean.ir import effects
from pytest_code2lean.ir.operations import Operation, declare
from pytest_code2lean.ir.types import NONE
from pytest_code2lean.library.reveals import NOTHING, is_next_item, reveals
from pytest_code2lean.library.table import unlisted

SHOWING, CACHE_LOOKUP = declare("showing", "str({0})"), declare("cache lookup", "functools.cache")
_FOR_COST = ContextVar("for_cost", default=False)


@contextmanager
def keeping_costs() -> Iterator[None]:
    token = _FOR_COST.set(True)
    try:
        yield
    finally:
        _FOR_COST.reset(token)


def is_for_cost() -> bool:
    return _FOR_COST.get()


def matters(expr: ir.Expr) -> bool:
    """Whether it has to be evaluated even if its value is not used."""
    return effects.may_fail(expr) or (_FOR_COST.get() and _costs(expr))


def hidden_work(op: Operation, args: Sequence[ir.Expr]) -> list[ir.Expr]:
    """Something that Python does with these values, and that a plain model leaves out. It has no cost entry."""
    work = unlisted(op, [arg.type for arg in args], NONE, "()")
    return [ir.Prim(work, tuple(args), NONE)] if args and _FOR_COST.get() else []


def _costs(node: ir.Node) -> bool:
    if isinstance(node, ir.Prim):
        if is_next_item(node):
            return _costs(node.args[1])
        if reveals(node) != NOTHING:
            return True
    return isinstance(node, ir.Cond | ir.Logic | ir.Binder | ir.Call) or any(map(_costs, ir.children(node)))
