"""What evaluating an expression can do besides giving a value."""

from collections.abc import Iterable

from pytest_code2lean import ir
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import IteratorType


def may_fail(node: ir.Node) -> bool:
    """Whether it might raise, or not end."""
    return any(
        isinstance(part, ir.Loop | ir.Raise | ir.Try)
        or (isinstance(part, ir.Prim) and bool(part.row.raises))
        or (isinstance(part, ir.Call) and not part.total)
        for part in ir.walk(node)
    )


def fails_lazily(expr: ir.Expr) -> bool:
    """Whether it is an iterator that might fail only when an item is asked for. The model makes every item at once."""
    if not isinstance(expr.type, IteratorType):
        return False
    if isinstance(expr, ir.Map) and any(may_fail(part) for part in (expr.test, expr.element) if part):
        return True
    return any(fails_lazily(child) for child in ir.children(expr) if isinstance(child, ir.Expr))


def lazy_refusal() -> Refusal:
    return Refusal("a generator that may raise is read here one item at a time", "make a list of it first")


def raised(*nodes: ir.Node) -> list[type[BaseException]]:
    """The exception classes that these nodes can raise themselves, in order of appearance."""
    found: list[type[BaseException]] = []
    for node in ir.walk(*nodes):
        if isinstance(node, ir.Raise):
            found.append(node.exception)
        elif isinstance(node, ir.Prim):
            found += [error for error, _ in node.row.raises]
    return list(dict.fromkeys(found))


def subclasses_first(errors: Iterable[type[BaseException]]) -> tuple[type[BaseException], ...]:
    """The order in which handlers for them each get their own."""
    return tuple(sorted(errors, key=lambda cls: (-len(cls.__mro__), cls.__qualname__)))
