"""`*` and `**` in a call: where the types give the arguments, or into a builtin that takes any number of them."""

from __future__ import annotations

import ast
import itertools
import math
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.ir.types import ProductType
from pytest_code2lean.library import apply
from pytest_code2lean.library.dead_values import matters
from pytest_code2lean.library.matching import iterate, raising
from pytest_code2lean.library.typed_dicts import entries_of
from pytest_code2lean.source import stand_ins
from pytest_code2lean.source.lowering import eagerness
from pytest_code2lean.source.lowering.comprehensions import flattened, item_of, mapped
from pytest_code2lean.source.lowering.constants import integer, static
from pytest_code2lean.source.lowering.expressions import field
from pytest_code2lean.source.lowering.frame import Frame
from pytest_code2lean.source.lowering.standard import as_list, stand_in

VARIADIC = (min, max, math.gcd, math.lcm, zip, itertools.chain, itertools.product)


def star_refusal() -> Refusal:
    return Refusal("`*` and `**` in this call have no model", "write each argument out")


def spread(frame: Frame, call: ast.Call) -> ast.Call:
    """The same call, with its arguments one by one. They have been evaluated."""
    receiver = call.func.value if isinstance(call.func, ast.Attribute) else call.func
    if not (isinstance(receiver, ast.Name) or static(frame, receiver) or ast.unparse(receiver) == "super()"):
        raise star_refusal()
    nodes = [
        *(arg.value if isinstance(arg, ast.Starred) else arg for arg in call.args),
        *(k.value for k in call.keywords),
    ]
    start, values = len(frame.out), frame.operands(nodes)
    if frame.out[start:] and isinstance(call.func, ast.Attribute) and not static(frame, receiver):
        raise star_refusal()
    args, keywords = list[ir.Expr](), list[tuple[str, ir.Expr]]()
    for node, value in zip((*call.args, *call.keywords), values, strict=True):
        fields = [field(value, at) for at in range(len(value.type.args))] if isinstance(value.type, ProductType) else []
        if isinstance(node, ast.keyword) and node.arg:
            keywords.append((node.arg, value))
        elif isinstance(node, ast.keyword) and (entries := entries_of(value)) is not None:
            keywords += entries.items()
        elif isinstance(node, ast.Starred) and value.type.is_tuple and (fields or not matters(value)):
            args += fields
        elif isinstance(node, ast.Starred | ast.keyword):
            raise star_refusal()
        else:
            args.append(value)
    if len(dict(keywords)) < len(keywords):
        raise star_refusal()
    named = [ast.keyword(name, frame.syntax(value)) for name, value in keywords]
    return ast.copy_location(ast.Call(call.func, [*map(frame.syntax, args)], named), call)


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
