"""Recursion over a class that holds instances of itself. It ends since a part is smaller than the whole."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.interpreter import Machine
from pytest_code2lean.ir.types import INT, ItselfType
from pytest_code2lean.library.table import T, unlisted

_SIZE = unlisted(ops.declare("ghost size", "size({0})"), [T], INT, "Py.size {0}", meaning=lambda tree: len(repr(tree)))


def tree_sizes(variables: Iterable[ir.Var]) -> Iterator[ir.Expr]:
    return (ir.Prim(_SIZE, (var,), INT) for var in variables if var.type.contains(ItselfType))


def is_structural(function: ir.Function) -> bool:
    return any(tree_sizes(function.parameters)) and function.name in _callees(function)


def recurses_per_item(function: ir.Function) -> bool:
    """It calls itself in a comprehension, where no call is walked."""
    binders = (node for node in ir.walk(function) if isinstance(node, ir.Binder))
    return any(function.name in _callees(part) for binder in binders for part in ir.children(binder)[1:])


def least(function: ir.Function, machine: Machine) -> int | None:
    """1 or 0, if none of its results was below that, as with a size or a height."""
    results = [result for _, result in machine.returned[function.name]] if function.returns == INT else []
    return min(1, *results) if results and min(results) >= 0 else None


def _callees(node: ir.Node) -> set[str]:
    return {each.callee for each in ir.walk(node) if isinstance(each, ir.Call)}
