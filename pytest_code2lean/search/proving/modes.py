"""Variables that only go from one constant to another, as the state of a machine does."""

from __future__ import annotations

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.types import INT, STR, DictType, EnumType
from pytest_code2lean.search.proving import building as b


def modes(function: ir.Function) -> list[ir.Var]:
    """Those of them that a loop sets."""
    loops = [node for node in ir.walk(function) if isinstance(node, ir.Loop)]
    changed = dict.fromkeys(node.var for node in ir.walk(*loops) if isinstance(node, ir.Assign))
    assignments = [node for node in ir.walk(function) if isinstance(node, ir.Assign)]

    def is_chosen(value: ir.Expr, seen: frozenset[str]) -> bool:
        if isinstance(value, ir.Var):
            given = [node.value for node in assignments if node.var.name == value.name]
            return value.name in seen or (bool(given) and all(is_chosen(each, seen | {value.name}) for each in given))
        if isinstance(value, ir.Cond):
            return is_chosen(value.then, seen) and is_chosen(value.otherwise, seen)
        if isinstance(value, ir.Call):
            return value.type == STR
        if isinstance(value, ir.Prim) and ir.free(value):
            is_read = b.applies(value, ops.ITEM) or isinstance(value.args[0].type, DictType)
            return is_read and value.op is not ops.LEN and is_chosen(value.args[0], seen)
        return not ir.free(value)

    return [
        var
        for var in changed
        if isinstance(var.type, EnumType) or (var.type in (INT, STR) and is_chosen(var, frozenset()))
    ]
