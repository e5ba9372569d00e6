"""`*` in a call: of a tuple whose length is known, or into a builtin that takes any number of arguments."""

from __future__ import annotations

import ast
import itertools
import math
from collections.abc import Sequence
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.library import apply
from pytest_code2lean.library.matching import iterate, raising
from pytest_code2lean.source import stand_ins
from pytest_code2lean.source.lowering import eagerness
from pytest_code2lean.source.lowering.comprehensions import flattened, item_of, mapped
from pytest_code2lean.source.lowering.constants import integer
from pytest_code2lean.source.lowering.expressions import field
from pytest_code2lean.source.lowering.frame import Frame
from pytest_code2lean.source.lowering.standard import as_list, stand_in

VARIADIC = (min, max, math.gcd, math.lcm, zip, itertools.chain, itertools.product)


def star_refusal() -> Refusal:
    return Refusal("`*` and `**` in this call have no model", "write each argument out")


def spread(nodes: Sequence[ast.expr], values: Sequence[ir.Expr]) -> list[ir.Expr]:
    """The arguments one by one, given the value of each node without its star."""
    found: list[ir.Expr] = []
    for node, value in zip(nodes, values, strict=True):
        if not isinstance(node, ast.Starred):
            found.append(value)
        elif value.type.is_tuple and value.type.args:
            found += [field(value, at) for at in range(len(value.type.args))]
        else:
            raise star_refusal()
    return found


def variadic(frame: Frame, function: Any, arguments: ir.Expr) -> ir.Expr:
    """One of `VARIADIC`, on the list of its arguments."""
    if arguments.type == types.NEVER:
        return arguments
    if function is min or function is max:
        # A lone argument would be taken for the iterable.
        return raising(apply(ops.find_call(function, 1), arguments), NotModelled, "2 ≤ Py.len {0}")
    var, source = item_of(frame, arguments)
    if function is math.gcd or function is math.lcm:
        pair = ir.Var(var.name, types.tuple_of(types.INT, var.type))
        if var.type != types.INT:
            raise star_refusal()
        step = apply(ops.find_call(function, 2), field(pair, 0), field(pair, 1))
        return ir.Fold(pair, source, integer(function()), step, types.INT)
    if isinstance(var.type, types.OptionalType) or var.type.contains(types.IterableType):
        raise star_refusal()
    if function is itertools.chain:
        return flattened(mapped(frame, var, source, None, iterate(var)))
    rows = apply(ops.LIST, mapped(frame, var, source, None, as_list(var)))
    if function is zip:
        return eagerness.reading(frame, stand_in(frame, "zip", stand_ins.columns, rows), [arguments])
    return eagerness.reading(frame, stand_in(frame, "product", stand_ins.product, rows, integer(1)), [])
