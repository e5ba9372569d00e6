"""Reading and changing a `TypedDict`, under keys that are literals."""

from __future__ import annotations

from collections.abc import Sequence

from pytest_code2lean import ir
from pytest_code2lean.ir import types
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import NONE, OptionalType, TypedDictType
from pytest_code2lean.library.fitting import after
from pytest_code2lean.library.optionals import PRESENT, required
from pytest_code2lean.library.typed_dicts import position_of
from pytest_code2lean.source.lowering import changes
from pytest_code2lean.source.lowering.conditions import choose, is_none
from pytest_code2lean.source.lowering.frame import Frame

_NONE = ir.Const(None, NONE)


def _entry(table: ir.Expr, key: ir.Expr) -> tuple[ir.Field, bool]:
    """The field, and whether its key may be missing."""
    if isinstance(table.type, OptionalType):
        table = ir.Prim(required(TypeError), (table,), table.type.item)
    assert isinstance(table.type, TypedDictType)
    at = position_of(key, table.type)
    return ir.Field(table, at, table.type.args[at]), table.type.fields[at] in table.type.may_lack


def read(frame: Frame, table: ir.Expr, key: ir.Expr) -> ir.Expr:
    held, may_lack = _entry(table, key)
    row = PRESENT if held in frame.scope.present else required(KeyError)
    return ir.Prim(row, (held,), held.type.item) if may_lack else held


def store(frame: Frame, table: ir.Expr, key: ir.Expr, *value: ir.Expr) -> None:
    """With no value, the key is deleted."""
    held, may_lack = _entry(table, key)
    shown = f"{types.without_none(table.type)}[{getattr(key, 'value', '')!r}]"
    if not (value or may_lack):
        raise Refusal(f"`{shown}` is required, and is deleted", "make it `NotRequired`")
    if not value:
        frame.evaluate(read(frame, table, key))
    given = changes.held_as(value[0], held.type.item, shown) if value and may_lack else next(iter(value), _NONE)
    changes.store_field(frame, held.value, held.index, given, shown)


def method(frame: Frame, name: str, args: Sequence[ir.Expr]) -> ir.Expr:
    match name, args:
        case "get", [table, key, *default] if len(default) <= 1:
            held, may_lack = _entry(table, key)
            if may_lack and default:
                chosen = choose(frame, is_none(held), lambda: default[0], lambda: frame.narrowed(held))
                return after(args, chosen)
            return after(args if default else [], held)
        case "copy", [table]:
            return ir.Display(tuple(ir.Field(table, at, held) for at, held in enumerate(table.type.args)), table.type)
    raise Refusal(f"`{name}` of the TypedDict `{args[0].type}` has no model", "read and assign its keys one by one")
