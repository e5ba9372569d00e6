"""Whether the iterations of a loop can run in any order."""

from __future__ import annotations

import ast
from collections.abc import Callable, Hashable, Iterator, Sequence

from pytest_code2lean import ir
from pytest_code2lean.ir import effects
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.ir.types import BOOL, INT, ExtendedIntType, SetType

#: Updates of one kind commute with each other. The variable may be either operand, except of a subtraction.
_ON_NUMBERS: dict[ops.Operation, Hashable] = {
    **{op: op for op in (ops.ADD, ops.MULTIPLY, ops.BIT_AND, ops.BIT_OR, ops.BIT_XOR, ops.MIN, ops.MAX)},
    ops.SUBTRACT: ops.ADD,
}
_ON_SETS: dict[ops.Operation, Hashable] = {
    **dict.fromkeys((ops.method("add", 1), ops.method("update", 1), ops.IN_PLACE[ast.BitOr], ops.BIT_OR), "grows"),
    **dict.fromkeys((ops.method("discard", 1), ops.IN_PLACE[ast.Sub], ops.SUBTRACT), "shrinks"),
}


def accumulators(body: ir.Block) -> set[str]:
    """The variables that it only updates, all in one way that commutes, and otherwise never reads."""
    kinds: dict[str, set[Hashable]] = {name: set() for name in ir.assigned(*body)}
    for name, kind in _uses(body):
        kinds.get(name, set()).add(kind)
    return {name for name, found in kinds.items() if len(found) == 1 and None not in found}


def _uses(nodes: Sequence[ir.Node]) -> Iterator[tuple[str, Hashable]]:
    """With None for a read, and for any other assignment."""
    for node in nodes:
        if update := _update(node):
            name, kind, operand = update
            yield from ((name, kind), *_uses([operand]))
        elif isinstance(node, ir.Var):
            yield node.name, None
        else:
            yield from [(node.var.name, None)] if isinstance(node, ir.Assign) else ()
            yield from _uses(ir.children(node))


def _update(node: ir.Node) -> tuple[str, Hashable, ir.Expr] | None:
    match node:
        case ir.Assign(var, ir.Const() as value):
            return var.name, value, value
        case ir.Assign(var, ir.Prim(op, (left, right))) if not node.value.row.raises:  # type: ignore[union-attr]
            is_number = var.type in (INT, BOOL) or (isinstance(var.type, ExtendedIntType) and op in (ops.MIN, ops.MAX))
            kind = (_ON_NUMBERS if is_number else _ON_SETS if type(var.type) is SetType else {}).get(op)
            if kind and _is(left, var):
                return var.name, kind, right
            if kind and is_number and op is not ops.SUBTRACT and _is(right, var):
                return var.name, kind, left
        case ir.If(ir.Prim(op, (left, right)), (ir.Assign(var, value, None),), ()) if op in ops.ORDERINGS:
            # `if best < x: best = x`
            sides = [ir.bare(left), ir.bare(right)]
            if var.type == INT and value in sides and _is(sides[1 - sides.index(value)], var):
                is_larger = (op in (ops.LESS, ops.AT_MOST)) == (sides[1] == value)
                return var.name, ops.MAX if is_larger else ops.MIN, value
    return None


def _is(value: ir.Expr, var: ir.Var) -> bool:
    return isinstance(held := ir.bare(value), ir.Var) and held.name == var.name


def ends_alike(each: Sequence[ir.Node], reached: Callable[..., list[ir.Function] | None]) -> bool:
    """Whether it makes no difference for which item this is the first to return, to raise or never to end.

    `reached` gives the functions that some nodes call, or None if that is not known yet.
    """
    if (callees := reached(*each)) is None or _breaks(each):
        return False
    results = [_result(node) for node in ir.walk(*each) if isinstance(node, ir.Return)]
    endings: set[object] = {*effects.raised(*each, *callees), *results}
    loops = (node for node in ir.walk(*each, *callees) if isinstance(node, ir.Loop))
    recurses = any(callee is other for callee in callees for other in reached(callee) or ())
    if recurses or any(not isinstance(loop.control, ir.Counter) for loop in loops):
        # No theorem holds of either.
        endings.add(NotModelled)
    assigned = {node.var.name for node in ir.walk(*each) if isinstance(node, ir.Assign)}
    return len(endings) <= 1 and not any(var.name in assigned for result in results for var in ir.free(result))


def _result(statement: ir.Return) -> ir.Expr:
    """Lowering has yet to drop the variables that follow it."""
    assert isinstance(statement.value, ir.Display)
    return statement.value.items[0]


def _breaks(nodes: Sequence[ir.Node]) -> bool:
    inside = (node.otherwise if isinstance(node, ir.Loop) else ir.children(node) for node in nodes)
    return any(isinstance(node, ir.Break) for node in nodes) or any(map(_breaks, inside))
