"""Annotations in, types out."""

from __future__ import annotations

import ast
import contextlib
import dataclasses
import enum
import functools
import sys
import typing
from collections import abc
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, Literal, get_args, get_origin

from pytest_code2lean.ir import types
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import (
    DictType,
    GenericType,
    ItselfType,
    RecordType,
    SetType,
    TupleType,
    Type,
    TypedDictType,
    UnionType,
)
from pytest_code2lean.library import typed_dicts, unions
from pytest_code2lean.library.families import ANNOTATIONS
from pytest_code2lean.library.functions import callable_of
from pytest_code2lean.source import records
from pytest_code2lean.source.fields import Field, fields_of
from pytest_code2lean.source.inference import FOREIGN, evaluated, outline
from pytest_code2lean.source.records import UNIONS
from pytest_code2lean.source.subclasses import is_protocol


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
        classes = [each for each in inside if isinstance(each, type)]
        if classes[-1:] == [annotation] and not typing.is_typeddict(annotation):
            return ItselfType((), annotation.__name__, annotation, functools.cache(lambda: read_type(annotation)))
        raise Refusal(
            f"the type `{getattr(annotation, '__name__', annotation)}` holds itself through another, and has no model"
        )

    def inner(part: Any) -> Type:
        return read_type(part, (*inside, annotation), in_outline=in_outline)

    plain = resolved(annotation)
    origin, args = get_origin(plain), get_args(plain)
    if origin is Annotated:
        return inner(args[0])
    if origin in (*UNIONS, Literal):
        return _union(plain, [inner(type(arg) if origin is Literal else arg) for arg in args])
    if isinstance(plain, typing.TypeVar):
        return _variable(plain, inner)
    if origin is abc.Callable and args and args[0] and isinstance(args[0], list):
        return _callable([*map(inner, args[0])], inner(args[1]))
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
    if not isinstance(named, type) or named.__module__.partition(".")[0] in sys.stdlib_module_names:
        raise Refusal(f"the type `{getattr(plain, '__name__', plain)}` has no model", "annotate it with a narrower one")
    if issubclass(named, enum.Enum):
        return records.enum_type(named)
    if typing.is_typeddict(named):
        return _given(_typed_dict(named, inner), named, [*map(inner, args)])
    if in_outline:
        return dataclasses.replace(outline(named), args=tuple(map(inner, args)))
    return _given(inner(named), named, [*map(inner, args)]) if origin else _record(named, inner)


def _record(cls: type, read: Callable[[Any], Type]) -> Type:
    held = {}
    try:
        fields = read_fields(cls)
        for name, field in fields.items():
            with contextlib.suppress(*[Refusal] * field.is_dispensable):
                held[name] = _filled(field.type if field.type != FOREIGN else read(field.annotation), read)
        # A named tuple's fields are also read by position.
        if doubt := records.is_named_tuple(cls) and next((f.doubt for f in fields.values() if f.doubt), None):
            raise doubt
    except Refusal as refusal:
        if any(f"`{cls.__name__}{end}" in refusal.what for end in "`."):
            raise
        raise Refusal(f"in `{cls.__name__}`, {refusal.what}", refusal.advice) from None
    if any(map(_is_endless, held.values())):
        raise Refusal(f"each `{cls.__name__}` holds another, so none can be made", "let the field be None")
    return records.record_type(cls, held)


def check_field(cls: type, name: str, has_model: Callable[[Any], bool]) -> None:
    """Raises `Refusal` if it is a field that cannot be read, or that was left out."""
    if field := read_fields(cls).get(name):
        if field.doubt and not (field.unless and all(map(has_model, field.unless))):
            raise Refusal(field.doubt.what, field.doubt.advice)
        if name not in getattr(read_type(cls), "fields", ()):
            _filled(field.type, lambda annotation: read_type(annotation, (cls,)))


def _is_endless(type_: Type) -> bool:
    if isinstance(type_, UnionType):
        return all(member.contains(ItselfType) for member in type_.members)
    return isinstance(type_, ItselfType) or (type(type_) is TupleType and any(map(_is_endless, type_.args)))


def _given(generic: Type, cls: type, arguments: Sequence[Type]) -> Type:
    """`Stack[int]`."""
    variables = (GenericType(name=each.__name__) for each in getattr(cls, "__parameters__", ()))
    return specialised(generic, dict(zip(variables, arguments, strict=False)))


def specialised(generic: Type, replacements: Mapping[Type, Type]) -> Type:
    found = types.substituted(generic, replacements)
    for part in found.parts if found != generic else ():
        if isinstance(part, SetType | DictType):
            _hashable(part.item)
        if isinstance(part, ItselfType) and types.substituted(part.whole(), replacements) != part.whole():
            raise Refusal(f"`{part}` holds itself, and has a model only for its own type variables")
        if isinstance(part, UnionType) and not unions.can_be_told_apart(part.members):
            raise Refusal(f"the union `{part}` has no model")
    return found


def _union(annotation: Any, options: Sequence[Type]) -> Type:
    held = [types.without_none(option) for option in options]
    members = list(dict.fromkeys(m for each in held if each != types.NEVER for m in unions.members_of(each)))
    if types.FLOAT in members:
        # It takes in the ints. Beside other members, `isinstance` has to tell the two apart.
        others = [each for each in members if each not in (types.FLOAT, types.INT)]
        members = [*others, types.INT, types.EXACT_FLOAT] if others else [types.FLOAT]
    if len(members) > 1 and ({*members} >= {types.INT, types.BOOL} or not unions.can_be_told_apart(members)):
        raise Refusal(f"the union `{annotation}` has no model", "give it members that `isinstance` tells apart")
    whole = types.union_of(members) if members[1:] else next(iter(members), types.NEVER)
    return whole if held == list(options) else types.optional(whole)


def _variable(variable: typing.TypeVar, read: Callable[[Any], Type]) -> Type:
    """A bound that only promises methods leaves it unknown. With any other, it is that type."""
    bound = variable.__bound__
    if variable.__constraints__:
        raise Refusal(f"the type `{variable.__name__}` is one of several, and has no model", "name one in `types=`")
    if isinstance(bound, typing.ForwardRef):
        home = vars(sys.modules.get(variable.__module__, typing))
        bound = evaluated(ast.parse(bound.__forward_arg__, mode="eval").body, home)
    is_open = bound in (None, abc.Hashable, typing.Hashable) or (isinstance(bound, type) and is_protocol(bound))
    return GenericType(name=variable.__name__) if is_open else read(bound)


def _callable(parameters: Sequence[Type], result: Type) -> Type:
    if result == types.NONE or result.is_mutable or any(each.is_mutable or each.lacks("hash") for each in parameters):
        what = "a `Callable` has a model only if it gives a value, and neither takes nor gives one that can change"
        raise Refusal(what, "pass in what it returns")
    return callable_of(parameters, result)


def typed_dict_keys(cls: Any) -> dict[str, tuple[Any, bool]]:
    """Each with its annotation, and whether it is required. The class cannot tell that of annotations that are text."""
    marks = {typing.Required: True, typing.NotRequired: False}
    return {
        key: (get_args(hint)[0], marks[get_origin(hint)])
        if get_origin(hint) in marks
        else (hint, key in cls.__required_keys__)
        for key, hint in records.hints_of(cls).items()
    }


def _typed_dict(cls: type, read: Callable[[Any], Type]) -> Type:
    keys = {key: (read(hint), required) for key, (hint, required) in typed_dict_keys(cls).items()}
    may_lack = tuple(key for key, (_, required) in keys.items() if not required)
    if both := [key for key in may_lack if types.optional(keys[key][0]) == keys[key][0]]:
        raise Refusal(f"in `{cls.__name__}`, {both[0]!r} may be missing and may be None", "allow only one of the two")
    held = tuple(type_ if required else types.optional(type_) for type_, required in keys.values())
    return TypedDictType(held, cls.__name__, tuple(keys), None, typed_dicts.LACKING, may_lack)


def _filled(type_: Type, read: Callable[[Any], Type]) -> Type:
    args = tuple(_filled(arg, read) for arg in type_.args)
    if isinstance(type_, RecordType) and type_.cls:
        return _given(read(type_.cls), type_.cls, args)
    filled = dataclasses.replace(type_, args=args)
    if isinstance(filled, SetType | DictType):
        _hashable(filled.item)
    return filled


def _hashable(type_: Type) -> Type:
    if type_.is_mutable or type_.lacks("hash"):
        raise Refusal(f"a set or dict keyed by {type_} has no model")
    return type_
