"""Subscripts, and assignment to names, items and attributes."""

from __future__ import annotations

import ast

from pytest_code2lean import ir
from pytest_code2lean.ir import effects, types
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.operations import Operation
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.ir.types import (
    BytesType,
    Constantly,
    DefaultDictType,
    DictType,
    ObjectType,
    OptionalType,
    TypedDictType,
)
from pytest_code2lean.library import apply
from pytest_code2lean.library.dead_values import is_for_cost, matters
from pytest_code2lean.library.dicts import FACTORIES, GET_OR
from pytest_code2lean.library.matching import unchecked
from pytest_code2lean.library.optionals import required
from pytest_code2lean.library.patterns.values import MatchType
from pytest_code2lean.source.lowering import keyed, selections, special_methods
from pytest_code2lean.source.lowering.attributes import store_attribute
from pytest_code2lean.source.lowering.changes import (
    as_part,
    change,
    name_part,
    traced,
    whole_route,
    with_default,
    with_steady_keys,
)
from pytest_code2lean.source.lowering.conditions import branch_on, by_member
from pytest_code2lean.source.lowering.constants import constant, integer
from pytest_code2lean.source.lowering.expressions import field, item, slice_parts, sliced
from pytest_code2lean.source.lowering.frame import Frame, lower_expression, stored
from pytest_code2lean.source.lowering.routes import item_position, route_to, settled
from pytest_code2lean.source.lowering.scope import Route


@lower_expression.register
def _subscript(node: ast.Subscript, frame: Frame) -> ir.Expr:
    if isinstance(node.slice, ast.Slice):
        return sliced(frame, node.value, node.slice)
    return read_item(frame, *frame.operands([node.value, node.slice]))


@lower_expression.register
def _walrus(node: ast.NamedExpr, frame: Frame) -> ir.Expr:
    assign(frame, node.target, value := stored(frame.expr(node.value)))
    name = frame.variable(node.target.id)
    return ir.Var(name, frame.scope.variables[name] or value.type)


def read_item(frame: Frame, container: ir.Expr, index: ir.Expr) -> ir.Expr:
    if special_methods.defines(container.type, "__getitem__"):
        return special_methods.call(frame, "__getitem__", container, index)
    if isinstance(types.without_none(container.type), TypedDictType):
        return keyed.read(frame, container, index)
    if isinstance(match := types.without_none(container.type), MatchType):
        found = container if match == container.type else ir.Prim(required(TypeError), (container,), match)
        return frame.call_method("group", found, index)
    if isinstance(container.type, types.UnionType):
        return by_member(frame, container, lambda member: read_item(frame, member, index))
    if isinstance(type_ := types.without_none(container.type), DefaultDictType):
        default = _made_by(frame, type_)
        if frame.body.peeks:
            return apply(GET_OR, container, index, default)
        return with_default(frame, container, index, default)
    found = item(container, index)
    is_picked = index.type == types.INT and (not route_to(container) or frame.scope.is_selection(container))
    picked = selections.selection(frame, container) if is_picked and type(container.type) is types.ListType else None
    frame.note_part(found, picked.item(apply(ops.ITEM, apply(ops.LIST, picked.keys), index)) if picked else None)
    return found


def _made_by(frame: Frame, table: DefaultDictType) -> ir.Expr:
    """The model makes it whether or not the key is there."""
    if isinstance(table.factory, Constantly) or table.factory in FACTORIES:
        return constant(table.factory())
    start = len(frame.out)
    made = frame.call(frame.named(table.factory))
    if frame.out[start:] or matters(made):
        raise Refusal(f"the factory of this {table} may raise", "test with `in`, and assign")
    return made


def assign(frame: Frame, target: ast.expr, value: ir.Expr) -> None:
    match target:
        case ast.Name(name) if value.type.changes_in_place and _is_variable(value, frame.variable(name)):
            pass  # `xs = sort(xs)`, where `sort` gives its argument back: the name still means the same object.
        case ast.Name(name):
            if frame.body.changes_through(name) and value.type.contains(ObjectType, TypedDictType):
                value = with_steady_keys(frame, traced(frame, value), name)
            route = whole_route(frame, as_part(frame, value))
            frame.assign(frame.variable(name), stored(value))
            name_part(frame, name, route, value.type)
            selections.note(frame, name, value)
        case ast.Attribute(owner, name):
            value, whole = frame.operands([owner], [value])
            store_attribute(frame, whole, name, value)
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
            if store is ops.SET_ITEM and not is_builtin(operands[0]):
                store_item(frame, *operands, frame.spill(stored(value)) if matters(value) else value)
                return
            if isinstance(operands[0].type, OptionalType):
                # As in a table that began as `[None] * n`.
                operands[0] = ir.Prim(required(NotModelled), (operands[0],), operands[0].type.item)
            failing = any(map(effects.may_fail, [value, *operands]))
            if failing and matters(value) and any(map(matters, operands)):
                # Python evaluates the value before the target.
                value = frame.spill(stored(value))
            is_kept = (
                store is ops.SET_ITEM and isinstance(operands[0].type, DictType) and _stays(frame, operands[0], value)
            )
            if is_kept and (matters(operands[1]) or any(var.type.is_mutable for var in ir.free(operands[1]))):
                frame.evaluate(operands[0])
                operands[1] = frame.spill(operands[1])
            change(frame, store, *operands, value)
            if is_kept:
                _note_stored(frame, value, *operands)
        case _:
            raise Refusal(f"assigning to `{ast.unparse(target)}` has no model", "return a new value instead")


def append(frame: Frame, items: ir.Expr, value: ir.Expr) -> ir.Expr:
    """`items.append(value)`."""
    is_kept = type(items.type) is types.ListType and not matters(items) and _stays(frame, items, value)
    at = frame.spill(apply(ops.LEN, items)) if is_kept else None
    result = change(frame, ops.APPEND, items, value)
    if at:
        _note_stored(frame, value, items, at)
    return result


def _stays(frame: Frame, container: ir.Expr, value: ir.Expr) -> bool:
    """Whether it is a variable that is read again once its object is in the container, and can then name that item."""
    if not (isinstance(value, ir.Var) and isinstance(value.type, ObjectType) and route_to(container)) or is_for_cost():
        return False
    taken = {*frame.body.parameters, *(name for part in frame.scope.parts for name in (part.name, part.route.whole))}
    later = (node.id for node in frame.body.nodes if isinstance(node, ast.Name) and node.lineno > frame.line)
    return value.name not in taken and value.name in later


def _note_stored(frame: Frame, value: ir.Expr, container: ir.Expr, key: ir.Expr) -> None:
    route = whole_route(frame, settled(container))
    assert isinstance(value, ir.Var) and route
    name_part(frame, value.name, Route("", (key,), (item_position(container.type),)).within(route), value.type)


def is_builtin(container: ir.Expr) -> bool:
    """Whether the library's rows say what storing into it does."""
    held = types.without_none(container.type)
    return not (isinstance(held, TypedDictType) or special_methods.defines(held, "__setitem__", "__delitem__"))


def store_item(frame: Frame, container: ir.Expr, *operands: ir.Expr) -> None:
    """Given a key and a value. With no value, the item is deleted."""
    if is_builtin(container):
        change(frame, ops.SET_ITEM if operands[1:] else ops.DELETE_ITEM, container, *operands)
    elif isinstance(types.without_none(container.type), TypedDictType):
        keyed.store(frame, container, *operands)
    else:
        frame.evaluate(
            special_methods.call(frame, "__setitem__" if operands[1:] else "__delitem__", container, *operands)
        )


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
    value = special_methods.iterable(frame, value)
    if value.type.is_tuple and star is None and len(value.type.args) == len(parts):
        nodes = [node for part in parts for node in ast.walk(part)]
        written = {frame.variable(node.id) for node in nodes if isinstance(node, ast.Name)}
        is_apart = all(isinstance(part, ast.Name) for part in parts) and not written & {v.name for v in ir.free(value)}
        if isinstance(value, ir.Display) and value.type.contains(ObjectType) and is_apart and not frame.tries:
            return list(value.items)  # Each stays a part of what holds it.
        direct = isinstance(value, ir.Display | ir.Var) and not matters(value)
        # A store may reach a container under a name that the targets do not show, and a call any variable.
        stores, calls = (
            any(isinstance(node, kind) for node in nodes) for kind in (ast.Subscript | ast.Attribute, ast.Call)
        )
        if not direct or any(v.name in written or calls or (stores and v.type.is_mutable) for v in ir.free(value)):
            value = frame.spill(value)
        return [field(value, index) for index in range(len(parts))]
    # Python stops at one item too many, and raises ValueError. An item that would raise the same changes nothing.
    calls = any(isinstance(node, ir.Call) and not node.total for node in ir.walk(value))
    source = ir.bare(value.source) if isinstance(value, ir.Map) else None
    is_short = isinstance(source, ir.Display) and len(source.items) <= len(parts) + 1
    if effects.fails_lazily(value) and not is_short and (calls or effects.raised(value) != [ValueError]):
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
