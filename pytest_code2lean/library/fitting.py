"""The same Python value at another type. `widen` changes no field of it, and `fitted` may."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.types import (
    NONE,
    IteratorType,
    ListType,
    OptionalType,
    ProductType,
    TupleType,
    Type,
    TypedDictType,
    UnionType,
    VarTupleType,
)
from pytest_code2lean.library import unions
from pytest_code2lean.library.dates.zones import AS_NAIVE
from pytest_code2lean.library.dead_values import matters
from pytest_code2lean.library.optionals import PRESENT
from pytest_code2lean.library.table import ROWS
from pytest_code2lean.library.typed_dicts import entries_of

_NONE = ir.Const(None, NONE)


def widen(value: ir.Expr, type_: Type) -> ir.Expr:
    if value.type == type_:
        return value
    if isinstance(value, ir.Display) and isinstance(type_, ListType | VarTupleType | IteratorType | ProductType):
        wanted = type_.args if isinstance(type_, ProductType) else type_.args * len(value.items)
        return ir.Display(tuple(map(widen, value.items, wanted)), type_)
    return ir.Widen(value, type_)


def after(evaluated: Sequence[ir.Expr], value: ir.Expr) -> ir.Expr:
    """`value`, once the others have had their chance to raise."""
    items = (*filter(matters, evaluated), value)
    if len(items) == 1:
        return value
    return ir.Field(ir.Display(items, types.tuple_of(*(item.type for item in items))), len(items) - 1, value.type)


def fitted(value: ir.Expr, wanted: Type) -> ir.Expr | None:
    """It also makes a member into its union, and a display into a `TypedDict`."""
    if types.fits(value.type, wanted):
        return widen(value, wanted)
    if (whole := types.unrolled(wanted)) != wanted:
        return (found := fitted(value, whole)) and ir.Widen(found, wanted)
    if (value.type, types.without_none(wanted)) == (*AS_NAIVE.params, AS_NAIVE.result):
        return widen(ir.Prim(AS_NAIVE, (value,), AS_NAIVE.result), wanted)
    if not wanted.contains(UnionType, TypedDictType):
        return None
    if isinstance(wanted, OptionalType):
        return _optional(value, wanted)
    if isinstance(wanted, UnionType):
        return _united(value, wanted)
    if isinstance(wanted, TypedDictType):
        return _keyed(value, wanted)
    if isinstance(value, ir.Display) and type(value.type) is type(wanted) in (ListType, TupleType):
        slots = wanted.args if wanted.is_tuple else wanted.args * len(value.items)
        return _display([*map(fitted, value.items, slots)], wanted) if len(slots) == len(value.items) else None
    is_list = type(value.type) is type(wanted) is ListType
    return _collected(value, wanted.item) if is_list else None


def _collected(items: ir.Expr, item: Type) -> ir.Expr | None:
    """A comprehension, whose items are made to fit."""
    type_ = replace(items.type, args=(item,))
    match items:
        case ir.Map(element=element) if found := fitted(element, item):
            return replace(items, element=found, type=type_)
        case ir.Prim(ops.LIST, (inner,)) if found := _collected(inner, item):
            return replace(items, args=(found,), type=type_)
        case ir.Prim(ops.FLATTEN, (ir.Map(element=row) as rows,)) if found := _collected(row, item):
            whole = replace(rows, element=found, type=replace(rows.type, args=(found.type,)))
            return replace(items, args=(whole,), type=type_)
    return None


def _display(items: Sequence[ir.Expr | None], type_: Type) -> ir.Expr | None:
    found = tuple(item for item in items if item)
    return ir.Display(found, type_) if len(found) == len(items) else None


def _optional(value: ir.Expr, wanted: Type) -> ir.Expr | None:
    if not isinstance(value.type, OptionalType):
        return (found := fitted(value, wanted.item)) and widen(found, wanted)
    found = _optional(ir.Prim(PRESENT, (value,), value.type.item), wanted)
    return found and ir.Cond(ir.Prim(ROWS[ops.IS_NONE][0], (value,), types.BOOL), widen(_NONE, wanted), found, wanted)


def _united(value: ir.Expr, wanted: UnionType) -> ir.Expr | None:
    if isinstance(value.type, UnionType):
        slots = {member: unions.slot(value, at) for at, member in enumerate(value.type.members)}
    else:
        fitting = ((member, fitted(value, member)) for member in wanted.members)
        slots = dict([(member, found) for member, found in fitting if found][:1])
    if not slots or not slots.keys() <= set(wanted.members):
        return None
    return _display([widen(slots.get(arg.item, _NONE), arg) for arg in wanted.args], wanted)


def _keyed(value: ir.Expr, wanted: TypedDictType) -> ir.Expr | None:
    entries = entries_of(value)
    if entries is None or not {*wanted.fields} - {*wanted.may_lack} <= entries.keys() <= {*wanted.fields}:
        return None
    items = []
    for key, type_ in zip(wanted.fields, wanted.args, strict=True):
        found = fitted(entries[key], type_.item if key in wanted.may_lack else type_) if key in entries else _NONE
        items.append(found and widen(found, type_))
    whole = _display(items, wanted)
    in_order = list(entries) == [key for key in wanted.fields if key in entries]
    return whole and after([] if in_order else list(entries.values()), whole)
