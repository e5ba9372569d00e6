"""Expressions that name an object inside a variable, and the routes that they take."""

from __future__ import annotations

from collections.abc import Container

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.types import DictType, ListType, OptionalType, ProductType, Type
from pytest_code2lean.library import apply
from pytest_code2lean.library.dicts import GET
from pytest_code2lean.library.matching import unchecked
from pytest_code2lean.library.optionals import PRESENT
from pytest_code2lean.library.table import KEY, T, unlisted
from pytest_code2lean.source.lowering.scope import Route

_ITEM_IF_FOUND = unlisted(
    GET,
    [types.list_of(T), types.optional(types.INT)],
    types.optional(T),
    "if {1} = none then none else some (Py.get {0} (Option.getD {1} 0))",
    meaning=lambda items, at: None if at is None else items[at],
)
_VALUE_IF_FOUND = unlisted(
    GET,
    [types.dict_of(KEY, T), types.optional(KEY)],
    types.optional(T),
    "if {1} = none then none else Py.lookup {0} (Option.getD {1} default)",
    meaning=lambda table, key: table.get(key),
)


def outer(value: ir.Expr) -> ir.Expr | None:
    """What a value is a part of, or another view of."""
    match value:
        case ir.Field(whole):
            return whole
        case ir.Widen(whole) if whole.type != value.type == types.unrolled(whole.type):
            return whole
        case ir.Prim(op, args) if op is ops.UNWRAP:
            return args[0]
        case ir.Prim(op, args) if op in (ops.ITEM, GET) and isinstance(args[0].type, ListType | DictType):
            return args[0]
    return None


def root(value: ir.Expr, among: Container[ir.Expr] = ()) -> ir.Expr:
    """The outermost whole, or the first on the way to it that is `among` these."""
    return value if value in among or (whole := outer(value)) is None else root(whole, among)


def item_position(container: Type) -> int:
    """Among its `args`."""
    return max(len(container.args) - 1, 0)


def route_to(value: ir.Expr) -> Route | None:
    if (whole := outer(value)) is None:
        return Route(value.name) if isinstance(value, ir.Var) else None
    if not (above := route_to(whole)):
        return None
    if isinstance(value, ir.Field):
        return Route("", (value.index,), (value.index,)).within(above)
    if isinstance(value, ir.Prim) and value.args[1:]:
        return Route("", value.args[1:], (item_position(whole.type),)).within(above)
    return above


def located(whole: ir.Expr, route: Route, type_: Type) -> ir.Expr:
    """The object at the end of a route, which is known to lead somewhere. It may be missing if `type_` is optional."""
    for count, step in enumerate(route.steps, 1):
        whole = _there(whole)
        if isinstance(step, int):
            whole = read_field(whole, step)
        elif count == len(route.steps) and isinstance(type_, OptionalType) and is_sought(whole, step):
            row = _VALUE_IF_FOUND if isinstance(whole.type, DictType) else _ITEM_IF_FOUND
            whole = ir.Prim(row, (whole, step), types.optional(whole.type.args[-1]))
        elif count == len(route.steps) and isinstance(type_, OptionalType) and isinstance(whole.type, DictType):
            whole = apply(GET, whole, step)
        else:
            whole = unchecked(apply(ops.ITEM, whole, position_in(whole, step)))
    return whole if isinstance(type_, OptionalType) else _there(whole)


def item_at(container: ir.Expr, key: ir.Expr, type_: Type) -> ir.Expr:
    """The same, for one step into a list or a dict."""
    return located(container, Route("", (key,), (item_position(container.type),)), type_)


def is_sought(container: ir.Expr, step: ir.Expr) -> bool:
    """Whether it is the index or key of an item, or None if a search found none."""
    takes_none = isinstance(container.type, DictType) and isinstance(container.type.item, OptionalType)
    return isinstance(step.type, OptionalType) and not takes_none


def position_in(container: ir.Expr, step: ir.Expr) -> ir.Expr:
    return _there(step) if is_sought(container, step) else step


def _there(value: ir.Expr) -> ir.Expr:
    return ir.Prim(PRESENT, (value,), value.type.item) if isinstance(value.type, OptionalType) else value


def read_field(whole: ir.Expr, index: int) -> ir.Expr:
    assert isinstance(whole.type, ProductType)
    found = ir.Field(whole, index, whole.type.args[index])
    return found if (type_ := types.unrolled(found.type)) == found.type else ir.Widen(found, type_)


def settled(place: ir.Expr) -> ir.Expr:
    """Without the guards on the way to it, for once it has been evaluated."""
    whole = outer(place)
    return (
        place if whole is None else unchecked(ir.rebuild(place, lambda part: settled(part) if part is whole else part))
    )
