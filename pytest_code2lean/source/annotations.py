"""Annotations in, types and bounds out."""

from __future__ import annotations

import types as python_types
import typing
from collections.abc import Iterator
from typing import Annotated, Any, get_args, get_origin

from pytest_code2lean.source import types
from pytest_code2lean.source.problems import Refusal
from pytest_code2lean.source.types import Type

_SCALARS: dict[object, Type] = {
    int: types.INT,
    bool: types.BOOL,
    str: types.STR,
    bytes: types.BYTES,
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


def read_type(annotation: Any) -> Type:
    origin, args = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return read_type(args[0])
    if origin in (typing.Union, python_types.UnionType):
        if joined := types.join_all([read_type(arg) for arg in args]):
            return joined
        raise Refusal(f"the union `{annotation}` has no model", "only `X | None` has one")
    if origin is tuple and args[1:] == (...,):
        return types.vtuple_of(read_type(args[0]))
    if origin is tuple and annotation is not typing.Tuple:  # noqa: UP006
        return types.tuple_of(*map(read_type, args))
    if origin in (list, set, dict) and len(args) == (2 if origin is dict else 1):
        return Type(origin.__name__, tuple(map(read_type, args)))
    if (origin or annotation) in (list, set, dict, tuple):
        raise Refusal(f"`{(origin or annotation).__name__}` does not say what it holds", "write it as in `list[int]`")
    if annotation is float:
        raise Refusal("floats have no exact model", "use integers, such as cents or milliseconds")
    if isinstance(annotation, type | None) and annotation in _SCALARS:
        return _SCALARS[annotation]
    raise Refusal(f"the type `{getattr(annotation, '__name__', annotation)}` has no model")


def read_bounds(annotation: Any, value: str, depth: int = 0) -> Iterator[str]:
    """What the annotated-types constraints anywhere in an annotation say of `value`, as Python expressions."""
    origin, args = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        yield from read_bounds(args[0], value, depth)
        guard = f"{value} is None or " if read_type(args[0]).kind == "optional" else ""
        yield from (guard + bound for extra in args[1:] for bound in _constraint(extra, value))
    elif origin in (typing.Union, python_types.UnionType):
        yield from (f"{value} is None or {bound}" for arg in args for bound in read_bounds(arg, value, depth))
    elif origin is tuple and args[1:] != (...,):
        for index, arg in enumerate(args):
            yield from read_bounds(arg, f"{value}[{index}]", depth)
    elif origin is not None:
        item = "item" + "_" * depth
        for arg, source in zip(args, (value, f"{value}.values()"), strict=False):
            yield from (f"all({bound} for {item} in {source})" for bound in read_bounds(arg, item, depth + 1))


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
