"""Assignment, and change in place, which becomes an assignment of the changed container."""

from __future__ import annotations

import ast
from dataclasses import replace

from pytest_code2lean import ir
from pytest_code2lean.ir import effects, types
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.operations import Operation
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.ir.types import BytesType, DefaultDictType, DictType, ListType, OptionalType
from pytest_code2lean.library import apply
from pytest_code2lean.library.dead_values import is_for_cost, matters
from pytest_code2lean.library.matching import unchecked, updated
from pytest_code2lean.library.optionals import required
from pytest_code2lean.source.lowering.conditions import branch_on
from pytest_code2lean.source.lowering.constants import constant, integer
from pytest_code2lean.source.lowering.expressions import field, item, slice_parts, sliced
from pytest_code2lean.source.lowering.frame import Frame, lower_expression, stored
from pytest_code2lean.source.lowering.scope import Part


@lower_expression.register
def _subscript(node: ast.Subscript, frame: Frame) -> ir.Expr:
    if isinstance(node.slice, ast.Slice):
        return sliced(frame, node.value, node.slice)
    return read_item(frame, *frame.operands([node.value, node.slice]))


def read_item(frame: Frame, container: ir.Expr, index: ir.Expr) -> ir.Expr:
    if isinstance(type_ := types.without_none(container.type), DefaultDictType):
        return with_default(frame, container, index, constant(type_.factory()))
    return item(container, index)


def with_default(frame: Frame, table: ir.Expr, key: ir.Expr, default: ir.Expr) -> ir.Expr:
    """`setdefault`. Its value is the item in its place, so that changing the one changes the other."""
    call = apply(ops.SET_DEFAULT, table, key, default)
    if not isinstance(call, ir.Prim) or call.type == types.NEVER:
        return call
    if not isinstance(table, ir.Var):
        raise Refusal("adding a default has a model only for a dict that is a variable", "test with `in`, and assign")
    if table in ir.free(key):
        return with_default(frame, table, frame.spill(key), default)
    write(frame, table, updated(call))
    return unchecked(apply(ops.ITEM, frame.read(table.name), key))


def assign(frame: Frame, target: ast.expr, value: ir.Expr) -> None:
    match target:
        case ast.Name(name) if value.type.changes_in_place and _is_variable(value, frame.variable(name)):
            pass  # `xs = sort(xs)`, where `sort` gives its argument back: the name still means the same object.
        case ast.Name(name):
            same = _as_part(frame, name, value)
            frame.assign(frame.variable(name), stored(value))
            if same:
                frame.reached = replace(frame.scope, parts=frame.scope.parts | {same})
        case ast.Tuple(parts) | ast.List(parts):
            for part, each in zip(parts, _unpack(frame, parts, value), strict=True):
                assign(frame, part.value if isinstance(part, ast.Starred) else part, each)
        case ast.Subscript(container, ast.Slice(None, None, None)) if not isinstance(value.type, BytesType):
            value, whole = frame.operands([container], [value])
            if _order_shows(value, whole):
                value = frame.spill(stored(value))
            change(frame, ops.SET_WHOLE, whole, value)
        case ast.Subscript(container, index):
            store, _, parts = subscripted(container, index)
            value, *operands = frame.operands(parts, [value])
            if isinstance(operands[0].type, OptionalType):
                # As in a table that began as `[None] * n`.
                operands[0] = ir.Prim(required(NotModelled), (operands[0],), operands[0].type.item)
            failing = any(map(effects.may_fail, [value, *operands]))
            if failing and matters(value) and any(map(matters, operands)):
                # Python evaluates the value before the target.
                value = frame.spill(stored(value))
            change(frame, store, *operands, value)
        case _:
            raise Refusal(f"assigning to `{ast.unparse(target)}` has no model", "return a new value instead")


def _as_part(frame: Frame, name: str, value: ir.Expr) -> Part | None:
    """For `name = value`, if the value is a container inside a variable, or is an argument."""
    if not value.type.is_unhashable or value.type.is_abstract or name in frame.body.nonlocals or is_for_cost():
        return None
    indexes: tuple[ir.Expr, ...] = ()
    while isinstance(value, ir.Prim) and value.op is ops.ITEM and _outer(value):
        indexes, value = (value.args[1], *indexes), value.args[0]
    if not isinstance(value, ir.Var) or not (indexes or value.name in frame.body.parameters):
        return None
    outer = frame.scope.part(value.name) or Part(value.name, value.name, ())
    part = Part(name, outer.whole, (*outer.indexes, *indexes))
    read = {var.name for index in part.indexes for var in ir.free(index)}
    return None if name == part.whole or read & {name, part.whole} or any(map(matters, indexes)) else part


def _is_variable(value: ir.Expr, name: str) -> bool:
    return isinstance(value, ir.Var) and value.name == name


def _order_shows(first: ir.Expr, second: ir.Expr) -> bool:
    calls = any(isinstance(node, ir.Call) for node in ir.walk(first, second))
    alike = not (calls or is_for_cost()) and len(effects.raised(first, second)) == 1
    return matters(first) and matters(second) and not alike


def subscripted(container: ast.expr, index: ast.expr) -> tuple[Operation, Operation, list[ast.expr]]:
    """The operations that assign to a subscript and delete it, and its operands."""
    if not isinstance(index, ast.Slice):
        return ops.SET_ITEM, ops.DELETE_ITEM, [container, index]
    parts = slice_parts(container, index)
    if index.step:
        return ops.SET_STEPPED_SLICE, ops.DELETE_STEPPED_SLICE, parts
    return ops.SET_SLICE, ops.DELETE_SLICE, parts[:3]


def _unpack(frame: Frame, parts: list[ast.expr], value: ir.Expr) -> list[ir.Expr]:
    star = next((k for k, part in enumerate(parts) if isinstance(part, ast.Starred)), None)
    if isinstance(value.type, OptionalType):
        value = ir.Prim(required(TypeError), (value,), value.type.item)
    if value.type == types.NEVER:
        frame.evaluate(value)
        return [ir.Const(None, types.NEVER)] * len(parts)
    if value.type.is_tuple and star is None and len(value.type.args) == len(parts):
        nodes = [node for part in parts for node in ast.walk(part)]
        written = {frame.variable(node.id) for node in nodes if isinstance(node, ast.Name)}
        direct = isinstance(value, ir.Display | ir.Var) and not matters(value)
        # A store may reach a container under a name that the targets do not show, and a call any variable.
        stores, calls = (any(isinstance(node, kind) for node in nodes) for kind in (ast.Subscript, ast.Call))
        if not direct or any(v.name in written or calls or (stores and v.type.is_mutable) for v in ir.free(value)):
            value = frame.spill(value)
        return [field(value, index) for index in range(len(parts))]
    # Python stops at one item too many, and raises ValueError. An item that would raise the same changes nothing.
    calls = any(isinstance(node, ir.Call) and not node.total for node in ir.walk(value))
    if effects.fails_lazily(value) and (calls or effects.raised(value) != [ValueError]):
        raise effects.lazy_refusal()
    items = frame.spill(stored(apply(ops.LIST, value)))
    test, needed = (ops.UNEQUAL, len(parts)) if star is None else (ops.LESS, len(parts) - 1)
    wrong = apply(test, apply(ops.LEN, items), integer(needed))
    branch_on(frame, wrong, lambda: frame.leave(ir.Raise(ValueError)), lambda: None)
    positions = [k if star is None or k < star else k - len(parts) for k in range(len(parts))]
    found = [unchecked(apply(ops.ITEM, items, integer(position))) for position in positions]
    if star is not None:
        stop = apply(ops.SUBTRACT, apply(ops.LEN, items), integer(needed - star))
        found[star] = apply(ops.SLICE, items, integer(star), stop)
    return found


def change(frame: Frame, op: Operation, *args: ir.Expr) -> ir.Expr:
    """Apply an operation which may change its first argument in place. Gives the operation's own value."""
    result = apply(op, *args)
    if not isinstance(result, ir.Prim) or result.row.update is None or result.op is not op:
        if op.is_statement and op not in ops.IN_PLACE.values():
            frame.evaluate(result)
        return result
    receiver = place(frame, args[0])
    if receiver is not args[0]:
        return change(frame, op, receiver, *args[1:])
    if result.row.result == types.NONE:
        write(frame, receiver, updated(result))
        return ir.Const(None, types.NONE)
    value = frame.spill(result)
    write(frame, receiver, unchecked(updated(result)))
    return value


def place(frame: Frame, value: ir.Expr) -> ir.Expr:
    """The value itself if it is a variable or a part of one, or else a new variable that holds it."""
    root = value
    while (outer := _outer(root)) is not None:
        root = outer
    return value if isinstance(root, ir.Var) else frame.spill(value)


def _outer(value: ir.Expr) -> ir.Expr | None:
    """What a value is a part of, or another view of."""
    match value:
        case ir.Field(whole):
            return whole
        case ir.Prim(op, args) if op is ops.UNWRAP:
            return args[0]
        case ir.Prim(op, args) if op is ops.ITEM and isinstance(args[0].type, ListType | DictType):
            return args[0]
    return None


def write(frame: Frame, target: ir.Expr, value: ir.Expr) -> None:
    """The object at a `place` now has this value."""
    _write(frame, target, value, (), isinstance(value, ir.Prim) and value.op is ops.SET_ITEM)


def _write(frame: Frame, target: ir.Expr, value: ir.Expr, path: tuple[int, ...], stores_item: bool) -> None:
    whole = _outer(target)
    if whole is None:
        assert isinstance(target, ir.Var)
        if part := frame.scope.part(target.name):
            _write(frame, _located(frame, part), value, path, stores_item)
            return
        frame.assign(target.name, value, path)
        _follow(frame, target.name, path, stores_item)
    elif isinstance(target, ir.Field):
        parts = [value if k == target.index else field(whole, k) for k in range(len(whole.type.args))]
        changed = replace(whole.type, args=tuple(part.type for part in parts))
        _write(frame, whole, ir.Display(tuple(parts), changed), (target.index, *path), stores_item)
    elif isinstance(target, ir.Prim) and len(target.args) == 2:
        store = apply(ops.SET_ITEM, *target.args, value)
        assert isinstance(store, ir.Prim)
        _write(frame, whole, unchecked(updated(store)), (len(whole.type.args) - 1, *path), stores_item)
    else:
        _write(frame, whole, value, path, stores_item)


def _located(frame: Frame, part: Part) -> ir.Expr:
    found = frame.read(part.whole)
    for index in part.indexes:
        found = unchecked(apply(ops.ITEM, found, index))
    return found


def _follow(frame: Frame, whole: str, path: tuple[int, ...], stores_item: bool) -> None:
    """The variables that name parts of a container see the change that was just made to it."""
    for part in sorted((part for part in frame.scope.parts if part.whole == whole), key=lambda part: part.name):
        if part.name not in frame.scope.variables:
            frame.changed_arguments.add(whole)
            continue
        value = _located(frame, part)
        keeps_length = stores_item or len(path) > len(part.indexes)
        frame.emit(ir.Assign(ir.Var(part.name, value.type), value, keeps_length=keeps_length))
        frame.declare(part.name, value.type)
        frame.reached = replace(frame.scope, parts=frame.scope.parts | {part})
