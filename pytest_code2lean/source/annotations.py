"""Annotations in, types and bounds out."""

from __future__ import annotations

import collections
import dataclasses
import enum
import sys
import types as python_types
import typing
from collections.abc import Iterator
from typing import Annotated, Any, Literal, get_args, get_origin

from pytest_code2lean.source import records, types
from pytest_code2lean.source.containers import CONTAINERS
from pytest_code2lean.source.problems import Refusal
from pytest_code2lean.source.types import Type

_SCALARS: dict[object, Type] = {
    int: types.INT,
    bool: types.BOOL,
    str: types.STR,
    bytes: types.BYTES,
    bytearray: types.BYTEARRAY,
    None: types.NONE,
    type(None): types.NONE,
}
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
_UNIONS = (typing.Union, python_types.UnionType)


def _resolved(annotation: Any) -> Any:
    """Without `NewType`, `Final` and the `type` statement, which change nothing at run time."""
    if isinstance(annotation, typing.NewType):
        return _resolved(annotation.__supertype__)
    if type(annotation).__name__ == "TypeAliasType":
        return _resolved(annotation.__value__)
    return _resolved(get_args(annotation)[0]) if get_origin(annotation) is typing.Final else annotation


def read_type(annotation: Any, inside: tuple[object, ...] = ()) -> Type:
    if annotation in inside:
        raise Refusal(f"the type `{getattr(annotation, '__name__', annotation)}` holds itself, and has no model")

    def inner(part: Any) -> Type:
        return read_type(part, (*inside, annotation))

    plain = _resolved(annotation)
    origin, args = get_origin(plain), get_args(plain)
    if origin is Annotated:
        return inner(args[0])
    if origin in (*_UNIONS, Literal):
        options = [inner(type(arg) if origin is Literal else arg) for arg in args]
        if len(set(options) - {types.NONE}) <= 1 and (joined := types.join_all(options)):
            return joined
        if len({types.without("optional", option) for option in options} - {types.NEVER}) == 1:
            return types.optional(next(option for option in options if option != types.NONE))
        raise Refusal(f"the union `{plain}` has no model", "only `X | None` has one")
    if origin is tuple and args[1:] == (...,):
        return types.vtuple_of(inner(args[0]))
    if origin is tuple and plain is not typing.Tuple:  # noqa: UP006
        return types.tuple_of(*map(inner, args))
    if origin is collections.Counter and args:
        return types.counter_of(_hashable(inner(args[0])))
    if isinstance(origin or plain, type) and (origin or plain) in (*CONTAINERS, tuple, collections.Counter):
        kind, name = CONTAINERS.get(origin, ("list", ""))
        if len(args) != (2 if kind == "dict" else 1):
            raise Refusal(f"`{(origin or plain).__name__}` does not say what it holds", "write it as in `list[int]`")
        first, *rest = map(inner, args)
        return Type(kind, (first if kind == "list" else _hashable(first), *rest), name)
    if plain is float:
        raise Refusal("floats have no exact model", "use integers, such as cents or milliseconds")
    if isinstance(plain, type | None) and plain in _SCALARS:
        return _SCALARS[plain]
    if not isinstance(plain, type) or origin or plain.__module__.partition(".")[0] in sys.stdlib_module_names:
        raise Refusal(f"the type `{getattr(plain, '__name__', plain)}` has no model", "annotate it with a narrower one")
    if issubclass(plain, enum.Enum):
        return records.enum_type(plain)
    fields = records.field_annotations(plain)
    try:
        return Type("tuple", tuple(map(inner, fields.values())), plain.__name__, tuple(fields), plain)
    except Refusal as refusal:
        raise Refusal(f"in `{plain.__name__}`, {refusal.what}", refusal.advice) from None


def _hashable(type_: Type) -> Type:
    if type_.is_mutable or records.lacks(type_, "hash"):
        raise Refusal(f"a set or dict keyed by {type_} has no model")
    return type_


def read_bounds(annotation: Any, value: str, depth: int = 0) -> Iterator[str]:
    """What an annotation says of `value` beyond its type, as Python expressions. `is_valid` is from `records`."""
    plain = _resolved(annotation)
    origin, args = get_origin(plain), get_args(plain)
    if origin is Annotated:
        yield from read_bounds(args[0], value, depth)
        guard = f"{value} is None or " if read_type(args[0]).kind == "optional" else ""
        yield from (guard + bound for extra in args[1:] for bound in _constraint(extra, value))
    elif origin is Literal:
        named = any(isinstance(arg, enum.Enum) for arg in args)
        yield f"{value}.name in {tuple(arg.name for arg in args if arg)!r}" if named else f"{value} in {args!r}"
    elif origin in _UNIONS:
        options = [list(read_bounds(arg, value, depth)) for arg in args if arg is not type(None)]
        if len(options) > 1 and all(options):
            options = [[" or ".join(" and ".join(f"({bound})" for bound in option) for option in options)]]
        guard = f"{value} is None or " if type(None) in args else ""
        yield from (guard + bound for bound in options[0] if len(options) == 1)
    elif origin is tuple and args[1:] != (...,):
        for index, arg in enumerate(args):
            yield from read_bounds(arg, f"{value}[{index}]", depth)
    elif origin is not None:
        item = "item" + "_" * depth
        for arg, source in zip(args, (value, f"{value}.values()"), strict=False):
            if arg is not ...:
                yield from (f"all({bound} for {item} in {source})" for bound in read_bounds(arg, item, depth + 1))
    elif isinstance(plain, type) and read_type(plain).is_record:
        for name, field in records.field_annotations(plain).items():
            yield from read_bounds(field, f"{value}.{name}", depth)
        if dataclasses.is_dataclass(plain) and hasattr(plain, "__post_init__"):
            yield f"is_valid({value})"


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
        if type(bound) is not int:
            raise Refusal(f"the constraint `{extra!r}` has no model", "state it in `requires`")
        yield template.format(value, bound)
