"""The model turns `True` into `1` where the two meet. This refuses code that could then tell them apart."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.problems import Problem
from pytest_code2lean.ir.types import BoolType, BytesType, IntType, StrType, Type

#: Of two bools they make a bool, and of a bool and an int they make an int.
_BITWISE = (ops.BIT_AND, ops.BIT_OR, ops.BIT_XOR)


def check_blurring(functions: Sequence[ir.Function], claims: Sequence[ir.Expr]) -> Iterator[Problem]:
    if any(isinstance(node, ir.Prim) and node.row.tells_bools for node in ir.walk(*functions, *claims)):
        for function in functions:
            for line in _mixed(function):
                what = "a bool is kept as an int here, and code elsewhere can tell `True` from `1`"
                yield Problem(function.file, line, what, "convert it with `int(…)`")
        if any(map(_blurs, claims)):
            yield Problem(functions[0].file, functions[0].line, "the contract mixes `True` with `1`", "use `int(…)`")


def _mixed(function: ir.Function) -> Iterator[int]:
    shapes: defaultdict[str, set[int]] = defaultdict(set)
    for var in function.parameters:
        shapes[var.name].add(_bools(var.type))
    for node in ir.walk(*function.body):
        if isinstance(node, ir.Statement):
            parts = [part for child in ir.children(node) for part in ([child] if isinstance(child, ir.Expr) else ())]
            if any(map(_blurs, parts)):
                yield node.line
        if isinstance(node, ir.Assign) and node.var.type.contains(BoolType, IntType):
            shapes[node.var.name].add(_bools(node.var.type))
            if len(shapes[node.var.name]) > 1 and any(shapes[node.var.name]) and _is_int(function, node.var.name):
                yield node.line


def _is_int(function: ir.Function, name: str) -> bool:
    read = (node for node in ir.walk(function) if isinstance(node, ir.Var) and node.name == name)
    return any(var.type.contains(IntType) for var in read)


def _bools(type_: Type) -> int:
    return sum(isinstance(part, BoolType) for part in type_.parts)


def _blurs(expr: ir.Expr, consumed: bool = False) -> bool:
    """Arithmetic and tests make a new value of a bool. `min`, `max` and containers pass it on."""
    if isinstance(expr, ir.Widen) and not consumed and _bools(expr.value.type) > _bools(expr.type):
        return True
    if isinstance(expr, ir.Prim) and isinstance(expr.type, IntType) and not consumed and _may_be_bool(expr):
        return True
    uses_up = (
        isinstance(expr, ir.Prim)
        and isinstance(expr.row.result, IntType | BoolType | StrType | BytesType)
        and not (expr.row.tells_bools or expr.op.passes_on)
    )
    passes_on = consumed and isinstance(expr, ir.Widen | ir.Display | ir.Cond)
    return any(_blurs(child, uses_up or passes_on) for child in ir.children(expr) if isinstance(child, ir.Expr))


def _may_be_bool(expr: ir.Expr) -> bool:
    if isinstance(expr, ir.Cond):
        return _may_be_bool(expr.then) or _may_be_bool(expr.otherwise)
    if isinstance(expr, ir.Prim) and expr.op in _BITWISE:
        return all(map(_may_be_bool, expr.args))
    return _may_be_bool(expr.value) if isinstance(expr, ir.Widen) else isinstance(expr.type, BoolType)
