"""Names, literals, operators and subscripts."""

from __future__ import annotations

import ast
import functools
from collections.abc import Sequence

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import BytesType, DictType, EnumType, ListType, NeverType, StrType, VarTupleType
from pytest_code2lean.library import apply
from pytest_code2lean.library.dates.values import TIMEDELTA
from pytest_code2lean.library.dead_values import matters
from pytest_code2lean.library.fitting import after
from pytest_code2lean.library.int_or_false import as_number
from pytest_code2lean.library.key_views import as_sets
from pytest_code2lean.library.optionals import PRESENT
from pytest_code2lean.library.typed_dicts import of_entries
from pytest_code2lean.passes.premises.assertions import WITHOUT_OPTIMISATION
from pytest_code2lean.source.lowering import dates, iteration, special_methods
from pytest_code2lean.source.lowering.conditions import is_none, negation, test
from pytest_code2lean.source.lowering.constants import constant, integer, listed, shared, static, tupled
from pytest_code2lean.source.lowering.formatting import template
from pytest_code2lean.source.lowering.frame import Frame, lower_expression, stored
from pytest_code2lean.source.lowering.routes import read_field

#: By whether the slice has a start, and whether it has a stop.
_SLICES = {(False, False): ops.WHOLE, (False, True): ops.PREFIX, (True, False): ops.SUFFIX, (True, True): ops.SLICE}
_NONE = ir.Const(None, types.NONE)


@lower_expression.register
def _constant(node: ast.Constant, frame: Frame) -> ir.Expr:
    return constant(node.value)


@lower_expression.register
def _name(node: ast.Name, frame: Frame) -> ir.Expr:
    if node.id in frame.bound:
        held = frame.bound[node.id]
        return frame.read(held.name) if isinstance(held, ir.Var) and held.name in frame.scope.variables else held
    if node.id == "__debug__":
        if not __debug__:
            raise Refusal("`__debug__` is false under `python -O`", "run pytest without -O")
        frame.premises.add(WITHOUT_OPTIMISATION)
    if found := static(frame, node):
        return shared(constant(found.value))
    owner = frame.body.owner(node.id)
    assert owner is not None
    if node.id in owner.functions:
        raise Refusal("a function used as a value has no model", "call it directly")
    variable = frame.body.variable(owner, node.id)
    if owner is not frame.body and variable not in frame.scope.variables:
        raise Refusal(f"`{node.id}` may have no value when `{frame.body.name}` is called", "pass it as an argument")
    if items := dict(frame.scope.iterators).get(variable):
        if not iteration.can_be_read_again(items):
            frame.iterator_reads.add(node)
        frame.inner_reads += [variable] * frame.in_inner_scope
        return items
    return frame.read(frame.aliases.get(variable, variable))


@lower_expression.register
def _unary(node: ast.UnaryOp, frame: Frame) -> ir.Expr:
    if isinstance(node.op, ast.Not):
        return negation(test(frame, node.operand))
    operand = frame.expr(node.operand)
    if isinstance(node.op, ast.USub) and isinstance(operand, ir.Const) and isinstance(operand.value, float):
        return constant(-operand.value)
    return special_methods.unary(frame, node.op, operand) or apply(ops.UNARY[type(node.op)], operand)


@lower_expression.register
def _binary(node: ast.BinOp, frame: Frame) -> ir.Expr:
    if formatted := template(frame, node):
        return formatted.text()
    return binary(frame, node.op, *frame.operands([node.left, node.right]))


def binary(frame: Frame, operator: ast.operator, left: ir.Expr, right: ir.Expr) -> ir.Expr:
    if isinstance(operator, ast.Pow) and any(isinstance(side.type, types.FloatType) for side in (left, right)):
        raise Refusal(
            "`**` on a float has no exact model: C libraries round it differently", "multiply, or use `math.sqrt`"
        )
    if found := special_methods.binary(frame, operator, left, right):
        return found
    if isinstance(operator, ast.Div) and left.type == right.type == TIMEDELTA:
        return dates.ratio(left, right)
    if isinstance(operator, ast.Add) and left.type.is_tuple and right.type.is_tuple:
        fields = [field(side, index) for side in (left, right) for index in range(len(side.type.args))]
        return after([left, right], tupled(fields))
    return apply(ops.BINARY[type(operator)], *as_sets(left, right))


def _sequence(frame: Frame, nodes: Sequence[ast.expr]) -> ir.Expr:
    """The items of a display, as a list."""
    values = frame.operands([ast.copy_location(_collected(node), node) for node in nodes])
    if not any(isinstance(node, ast.Starred) for node in nodes):
        return listed(values)
    parts = [v if isinstance(node, ast.Starred) else listed([v]) for node, v in zip(nodes, values, strict=True)]
    return functools.reduce(functools.partial(apply, ops.ADD), parts)


def _collected(node: ast.expr) -> ast.expr:
    return _Unpacked(node.value) if isinstance(node, ast.Starred) else node


class _Unpacked(ast.expr):
    """`*value` in a display."""

    _fields = ("value",)
    value: ast.expr

    def __init__(self, value: ast.expr) -> None:
        self.value = value


@lower_expression.register
def _unpacked(node: _Unpacked, frame: Frame) -> ir.Expr:
    return stored(apply(ops.LIST, special_methods.collected(frame, frame.expr(node.value))))


class _Merged(_Unpacked):
    """`**value` in a display. It is copied at once, so it does not see what a later entry does to it."""


@lower_expression.register
def _merged(node: _Merged, frame: Frame) -> ir.Expr:
    value = frame.expr(node.value)
    if not isinstance(value.type, DictType | NeverType):
        raise Refusal("`**` takes a dict")
    return apply(ops.DICT, value)


@lower_expression.register
def _list(node: ast.List, frame: Frame) -> ir.Expr:
    return _sequence(frame, node.elts)


@lower_expression.register
def _set(node: ast.Set, frame: Frame) -> ir.Expr:
    return apply(ops.SET, _sequence(frame, node.elts))


@lower_expression.register
def _tuple(node: ast.Tuple, frame: Frame) -> ir.Expr:
    if any(isinstance(item, ast.Starred) for item in node.elts):
        return apply(ops.TUPLE, _sequence(frame, node.elts))
    return tupled(frame.operands(node.elts))


@lower_expression.register
def _dict(node: ast.Dict, frame: Frame) -> ir.Expr:
    if None in node.keys:
        entries = [
            ast.copy_location(ast.Dict([key], [value]), node) if key else value
            for key, value in zip(node.keys, node.values, strict=True)
        ]
        dicts = frame.operands([ast.copy_location(_Merged(entry), entry) for entry in entries])
        return functools.reduce(functools.partial(apply, ops.BIT_OR), dicts)
    parts = frame.operands([part for pair in zip(node.keys, node.values, strict=True) for part in pair if part])
    keys, values = [key.value for key in parts[::2] if isinstance(key, ir.Const) and key.type == types.STR], parts[1::2]
    if len(set(keys)) == len(values) and not types.join_all(stored(value).type for value in values):
        return of_entries(dict(zip(keys, values, strict=True)))
    return apply(ops.DICT, listed([tupled(parts[k : k + 2]) for k in range(0, len(parts), 2)]))


def sliced(frame: Frame, sequence: ast.expr, part: ast.Slice) -> ir.Expr:
    value, start, stop, step = frame.operands(slice_parts(sequence, part))
    start, stop = as_number(start), as_number(stop)
    ends = [
        end.value for end in (start, stop, step) if isinstance(end, ir.Const) and end.type in (types.INT, types.NONE)
    ]
    if value.type.is_tuple and len(ends) == 3 and ends[2] != 0 and not types.join_all(value.type.args):
        return after([value], tupled([field(value, at) for at in range(len(value.type.args))[slice(*ends)]]))
    if step == integer(-1) and start == stop == _NONE:
        return apply(ops.REVERSED if isinstance(value, ir.Prim) and value.op.target is range else ops.BACKWARDS, value)
    if (
        step in (_NONE, integer(1))
        and isinstance(value.type, ListType | VarTupleType | StrType | BytesType)
        and not matters(value)
    ):
        start, stop = _end(start, integer(0)), _end(stop, apply(ops.LEN, value))
    if step in (_NONE, integer(1)) and all(end == _NONE or end.type == types.INT for end in (start, stop)):
        return apply(_SLICES[start != _NONE, stop != _NONE], value, *(end for end in (start, stop) if end != _NONE))
    return apply(ops.STEPPED_SLICE, value, start, stop, integer(1) if step == _NONE else step)


def _end(given: ir.Expr, missing: ir.Expr) -> ir.Expr:
    """An end of a slice that may be None, as an integer: the prover knows far more about such slices."""
    if given.type != types.optional(types.INT) or matters(given):
        return given
    return ir.Cond(is_none(given), missing, ir.Prim(PRESENT, (given,), types.INT), types.INT)


def slice_parts(value: ast.expr, part: ast.Slice) -> list[ast.expr]:
    """The sequence, start, stop and step, with None for what is left out."""
    missing = ast.copy_location(ast.Constant(None), value)
    return [value, part.lower or missing, part.upper or missing, part.step or missing]


def item(container: ir.Expr, index: ir.Expr) -> ir.Expr:
    size = len(container.type.args)
    if (
        container.type.is_tuple
        and isinstance(index, ir.Const)
        and not isinstance(index.type, EnumType | types.FloatType | types.DecimalType)
        and index.value in range(-size, size)
    ):
        return field(container, index.value % size)
    return apply(ops.ITEM, container, index)


def field(whole: ir.Expr, index: int) -> ir.Expr:
    if isinstance(whole.type, NeverType):
        return whole
    if isinstance(whole, ir.Display) and not any(map(matters, whole.items)):
        item = whole.items[index]
        return item if (type_ := types.unrolled(item.type)) == item.type else ir.Widen(item, type_)
    return read_field(whole, index)
