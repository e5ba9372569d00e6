"""Annotations in, types and bounds out."""

from __future__ import annotations

import dataclasses
import enum
import sys
import types as python_types
import typing
from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, Any, Literal, get_args, get_origin

from pytest_code2lean.ir import types
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import DictType, OptionalType, RecordType, SetType, Type
from pytest_code2lean.library.families import ANNOTATIONS
from pytest_code2lean.source import records
from pytest_code2lean.source.fields import Field, fields_of
from pytest_code2lean.source.formulas import formula
from pytest_code2lean.source.inference import outline
from pytest_code2lean.source.lapses import checks_lapse, is_bypassed, is_changed_in_place
from pytest_code2lean.source.lineages import is_inherited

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
UNIONS = (typing.Union, python_types.UnionType)


def resolved(annotation: Any) -> Any:
    """Without `NewType`, `Final` and the `type` statement, which change nothing at run time."""
    if isinstance(annotation, typing.NewType):
        return resolved(annotation.__supertype__)
    if type(annotation).__name__ == "TypeAliasType":
        return resolved(annotation.__value__)
    return resolved(get_args(annotation)[0]) if get_origin(annotation) is typing.Final else annotation


def read_outline(annotation: Any) -> Type:
    """With the user's classes as records of no fields."""
    return read_type(annotation, in_outline=True)


def read_fields(cls: type) -> Mapping[str, Field]:
    return fields_of(cls, read_outline)


def read_type(annotation: Any, inside: tuple[object, ...] = (), *, in_outline: bool = False) -> Type:
    if annotation in inside:
        raise Refusal(f"the type `{getattr(annotation, '__name__', annotation)}` holds itself, and has no model")

    def inner(part: Any) -> Type:
        return read_type(part, (*inside, annotation), in_outline=in_outline)

    plain = resolved(annotation)
    origin, args = get_origin(plain), get_args(plain)
    if origin is Annotated:
        return inner(args[0])
    if origin in (*UNIONS, Literal):
        options = [inner(type(arg) if origin is Literal else arg) for arg in args]
        if len(set(options) - {types.NONE}) <= 1 and (joined := types.join_all(options)):
            return joined
        if len({types.without_none(option) for option in options} - {types.NEVER}) == 1:
            return types.optional(next(option for option in options if option != types.NONE))
        raise Refusal(f"the union `{plain}` has no model", "only `X | None` has one")
    if origin is tuple and args[1:] == (...,):
        return types.vtuple_of(inner(args[0]))
    if origin is tuple and plain is not typing.Tuple:  # noqa: UP006
        return types.tuple_of(*map(inner, args))
    named = origin or plain
    if isinstance(named, type) and (named is tuple or named in ANNOTATIONS):
        if named is tuple or len(args) != ANNOTATIONS[named].arity:
            raise Refusal(f"`{named.__name__}` does not say what it holds", "write it as in `list[int]`")
        found = ANNOTATIONS[named].annotated(*map(inner, args))
        if isinstance(found, SetType | DictType):
            _hashable(found.item)
        return found
    if plain is None:
        return types.NONE
    if plain is float:
        raise Refusal("floats have no exact model", "use integers, such as cents or milliseconds")
    if not isinstance(plain, type) or origin or plain.__module__.partition(".")[0] in sys.stdlib_module_names:
        raise Refusal(f"the type `{getattr(plain, '__name__', plain)}` has no model", "annotate it with a narrower one")
    if issubclass(plain, enum.Enum):
        return records.enum_type(plain)
    if in_outline:
        return outline(plain)
    try:
        fields = read_fields(plain)
        args = tuple(_filled(field.type, inner) for field in fields.values())
        # A named tuple's fields are also read by position.
        if doubt := records.is_named_tuple(plain) and next((f.doubt for f in fields.values() if f.doubt), None):
            raise doubt
    except Refusal as refusal:
        if any(f"`{plain.__name__}{end}" in refusal.what for end in "`."):
            raise
        raise Refusal(f"in `{plain.__name__}`, {refusal.what}", refusal.advice) from None
    return records.record_type(plain, dict(zip(fields, args, strict=True)))


def _filled(type_: Type, read: Callable[[Any], Type]) -> Type:
    if isinstance(type_, RecordType):
        return read(type_.cls)
    filled = dataclasses.replace(type_, args=tuple(_filled(arg, read) for arg in type_.args))
    if isinstance(filled, SetType | DictType):
        _hashable(filled.item)
    return filled


def _hashable(type_: Type) -> Type:
    if type_.is_mutable or type_.lacks("hash"):
        raise Refusal(f"a set or dict keyed by {type_} has no model")
    return type_


def read_bounds(annotation: Any, value: str, depth: int = 0, *, written: bool = True) -> Iterator[str]:
    """What an annotation says of `value` beyond its type, as Python expressions. `is_valid` is from `records`.

    Without `written`, only what the classes in it say of their own fields.
    """

    def inner(part: Any, value: str = value, depth: int = depth) -> list[str]:
        return list(read_bounds(part, value, depth, written=written))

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
        options = [inner(arg) for arg in args if read_outline(arg) != types.NONE]
        if len(options) > 1 and all(options):
            options = [[" or ".join(" and ".join(f"({bound})" for bound in option) for option in options)]]
        yield from (guard + bound for option in options if len(options) == 1 for bound in option)
    elif origin is tuple and args[1:] != (...,):
        for index, arg in enumerate(args):
            yield from inner(arg, f"{value}[{index}]")
    elif origin is not None:
        item = "item" + "_" * depth
        for arg, source in zip(args, (value, f"{value}.values()"), strict=False):
            if arg is not ...:
                yield from (f"all({bound} for {item} in {source})" for bound in inner(arg, item, depth + 1))
    elif isinstance(plain, type) and isinstance(read_type(plain), RecordType):
        yield from _record_bounds(plain, value, depth)


def _record_bounds(cls: type, value: str, depth: int) -> Iterator[str]:
    fields = read_fields(cls)
    for name, field in fields.items():
        declared = read_outline(field.annotation)
        if not field.doubt and field.type in (declared, types.optional(declared)):
            holds = not field.unbounded and all(c is None or within(field.annotation, c) for c in field.constants)
            if holds and not field.own and any(read_bounds(field.annotation, name)):
                holds = not is_changed_in_place(cls, name, field.type)
                holds = holds and not is_bypassed(cls, name, field.annotation, within)
            if holds and field.inferred and is_inherited(cls, name):
                yield from _only_constants(f"{value}.{name}", field)
            elif field.inferred and (computed := formula(cls, name, fields, value)):
                yield f"{value}.{name} == {computed}"
            guard = "" if field.type == declared else f"{value}.{name} is None or "
            yield from (guard + b for b in read_bounds(field.annotation, f"{value}.{name}", depth, written=holds))
    if dataclasses.is_dataclass(cls) and hasattr(cls, "__post_init__") and not checks_lapse(cls, read_outline):
        yield f"is_valid({value})"


def _only_constants(value: str, field: Field) -> Iterator[str]:
    """No caller can hold a value that the field is never given."""
    given = tuple(dict.fromkeys(each for each in field.constants if each is not None))
    if given and not (field.type.args or field.type.cls) and all(type(each) is field.annotation for each in given):
        yield f"{value} in {given!r}" if given[1:] else f"{value} == {given[0]!r}"


def within(annotation: Any, value: object) -> bool:
    """Whether a value meets the bounds. One that exists has been through its class's own checks."""
    tests = [f"({bound})" for bound in read_bounds(annotation, "value")]
    try:
        return bool(eval(" and ".join(tests) or "True", {"value": value, "is_valid": lambda _: True}))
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
        if type(bound) is not int:
            raise Refusal(f"the constraint `{extra!r}` has no model", "state it in `requires`")
        yield template.format(value, bound)
