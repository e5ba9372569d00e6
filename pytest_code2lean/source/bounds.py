"""What an annotation or a constructor says of a value beyond its type, as Python expressions."""

from __future__ import annotations

import dataclasses
import enum
import functools
import inspect
import math
import typing
from collections import abc
from collections.abc import Iterator
from typing import Annotated, Any, Literal, get_args, get_origin

from pytest_code2lean.ir import types
from pytest_code2lean.ir.printing import operand
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import INT, OptionalType, RecordType, Type, UnionType, without_none
from pytest_code2lean.library.unions import class_of, members_of
from pytest_code2lean.source import records
from pytest_code2lean.source.annotations import read_fields, read_outline, read_type, resolved, typed_dict_keys
from pytest_code2lean.source.fields import Field
from pytest_code2lean.source.formulas import formula, guards, limits, stores_fields
from pytest_code2lean.source.lapses import checks_lapse, is_bypassed, is_changed_in_place
from pytest_code2lean.source.lineages import heirs_of, is_inherited
from pytest_code2lean.source.records import UNIONS

#: The constraints of annotated-types: the attribute that holds the bound, and what it says of a value.
_BOUNDS = {
    "Ge": ("ge", "{} >= {}"),
    "Gt": ("gt", "{} > {}"),
    "Le": ("le", "{} <= {}"),
    "Lt": ("lt", "{} < {}"),
    "MultipleOf": ("multiple_of", "{} % {} == 0"),
    "MinLen": ("min_length", "len({}) >= {}"),
    "MaxLen": ("max_length", "len({}) <= {}"),
}


def read_bounds(
    annotation: Any, value: str, depth: int = 0, *, written: bool = True, inside: tuple[type, ...] = ()
) -> Iterator[str]:
    """What an annotation says of `value` beyond its type, as Python expressions. `is_valid` is from `records`.

    Without `written`, only what the classes in it say of their own fields.
    """

    def inner(part: Any, value: str = value, depth: int = depth) -> list[str]:
        return list(read_bounds(part, value, depth, written=written, inside=inside))

    plain = resolved(annotation)
    origin, args = get_origin(plain), get_args(plain)
    guard = f"{value} is None or " if origin and isinstance(read_outline(plain), OptionalType) else ""
    if origin is Annotated:
        yield from inner(args[0])
        yield from (guard + bound for extra in args[1:] if written for bound in _constraint(extra, value))
    elif origin is Literal:
        if members := [arg for arg in args if arg is not None and written]:
            named = isinstance(members[0], enum.Enum)
            yield f"{guard}{value}.name in {tuple(m.name for m in members)!r}" if named else f"{value} in {args!r}"
    elif origin in UNIONS:
        held = members_of(without_none(read_outline(plain)))
        for member in held:
            options = [inner(arg) for arg in args if member in members_of(without_none(read_outline(arg)))]
            if len(options) > 1 and all(options):
                options = [[" or ".join(" and ".join(f"({bound})" for bound in option) for option in options)]]
            guard = f"not isinstance({value}, {class_of(member).__name__}) or " if held[1:] else guard
            yield from (guard + bound for option in options if len(options) == 1 for bound in option)
    elif typing.is_typeddict(plain):
        for key, (hint, required) in typed_dict_keys(plain).items():
            guard = "" if required else f"{key!r} not in {value} or "
            yield from (guard + bound for bound in inner(hint, f"{value}[{key!r}]"))
    elif isinstance(cls := origin or plain, type) and isinstance(read_outline(plain), RecordType):
        yield from () if cls in inside else _record_bounds(cls, value, depth, (*inside, cls))
    elif origin is tuple and args[1:] != (...,):
        for index, arg in enumerate(args):
            yield from inner(arg, f"{value}[{index}]")
    elif origin is not None and origin is not abc.Callable:
        item = "item" + "_" * depth
        for arg, source in zip(args, (value, f"{value}.values()"), strict=False):
            if arg is not ...:
                yield from (f"all({bound} for {item} in {source})" for bound in inner(arg, item, depth + 1))


def _record_bounds(cls: type, value: str, depth: int, inside: tuple[type, ...]) -> Iterator[str]:
    fields = {name: field for name, field in read_fields(cls).items() if name in getattr(read_type(cls), "fields", ())}
    for name, field in fields.items():
        declared = read_outline(field.annotation)
        if not field.doubt and field.type in (declared, types.optional(declared)):
            holds = not field.unbounded and all(
                c is None or within(field.annotation, c, inside) for c in field.constants
            )
            if holds and not field.own and any(read_bounds(field.annotation, name, inside=inside)):
                holds = not is_changed_in_place(cls, name, field.type)
                holds = holds and not is_bypassed(cls, name, field.annotation, functools.partial(within, inside=inside))
            if holds and field.inferred and is_inherited(cls, name):
                yield from _only_constants(f"{value}.{name}", field)
            elif field.inferred and (computed := formula(cls, name, fields, value)):
                yield f"{value}.{name} == {operand(computed)}"
            if field.type == INT and field.changes and math.isfinite(field.least) and _is_own(cls, name):
                yield f"{value}.{name} >= {int(field.least)}"
            guard = "" if field.type == declared else f"{value}.{name} is None or "
            own = read_bounds(field.annotation, f"{value}.{name}", depth, written=holds, inside=inside)
            yield from (guard + bound for bound in own)
    yield from limits(cls, fields, value)
    checks = dataclasses.is_dataclass(cls) and hasattr(cls, "__post_init__")
    if checks and not stores_fields(cls) and not checks_lapse(cls, read_outline):
        yield f"is_valid({value})"
    else:
        yield from guards(cls, fields, value)


def _is_own(cls: type, name: str) -> bool:
    """Whether only assignments give the field a value, and no constructor that `dataclass` wrote."""
    heirs = [heir.loaded.get(heir.places[0]) for heir in heirs_of(cls)]
    is_taken = any(
        each is None or (records.is_data(each) and name in inspect.signature(each).parameters) for each in (cls, *heirs)
    )
    return not is_taken and is_inherited(cls, name)


def scope_for(type_: Type) -> dict[str, Any]:
    """The names that the bounds on a value of this type use."""
    members = (member for part in type_.parts if isinstance(part, UnionType) for member in part.members)
    return {cls.__name__: cls for cls in map(class_of, members)} | {"is_valid": records.is_valid}


def _only_constants(value: str, field: Field) -> Iterator[str]:
    """No caller can hold a value that the field is never given."""
    given = tuple(dict.fromkeys(each for each in field.constants if each is not None))
    if any(isinstance(each, float) and not math.isfinite(each) for each in given):
        return
    if given and not (field.type.args or field.type.cls) and all(type(each) is field.annotation for each in given):
        yield f"{value} in {given!r}" if given[1:] else f"{value} == {given[0]!r}"


def within(annotation: Any, value: object, inside: tuple[type, ...] = ()) -> bool:
    """Whether a value meets the bounds. One that exists has been through its class's own checks."""
    tests = [f"({bound})" for bound in read_bounds(annotation, "value", inside=inside)]
    try:
        scope = scope_for(read_type(annotation)) if tests else {}
        return bool(eval(" and ".join(tests) or "True", {**scope, "value": value, "is_valid": lambda _: True}))
    except (TypeError, AttributeError):
        return False


def _constraint(extra: Any, value: str) -> Iterator[str]:
    if getattr(extra, "__is_annotated_types_grouped_metadata__", False):
        parts = list(extra)
    else:
        # pydantic's `Field(ge=…)` keeps annotated-types constraints in `metadata`.
        parts = getattr(extra, "metadata", None) if type(extra).__name__ == "FieldInfo" else None  # type: ignore[assignment]
    if parts is not None:
        yield from (bound for part in parts for bound in _constraint(part, value))
    elif type(extra).__module__ == "annotated_types" and type(extra).__name__ not in ("DocInfo", "Unit"):
        attribute, template = _BOUNDS.get(type(extra).__name__, ("", ""))
        bound = getattr(extra, attribute, None)
        if type(bound) is not int and not (type(bound) is float and math.isfinite(bound)):
            raise Refusal(f"the constraint `{extra!r}` has no model", "state it in `requires`")
        yield template.format(value, bound)
