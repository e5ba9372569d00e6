"""A parameter's default is a value that it takes, whatever its annotation says."""

from __future__ import annotations

import ast
import enum
import inspect
import typing
from collections import abc
from collections.abc import Collection, Mapping
from typing import Annotated, Any, Literal, get_args, get_origin

from pytest_code2lean.ir import types
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import OptionalType, Type
from pytest_code2lean.library.families import ANNOTATIONS
from pytest_code2lean.source.annotations import read_fields, resolved, typed_dict_keys
from pytest_code2lean.source.bounds import within
from pytest_code2lean.source.definitions import Definition
from pytest_code2lean.source.records import UNIONS

#: Builtins that make no difference between True or an enum's member and its plain value.
_BLIND = ("abs", "all", "any", "bool", "divmod", "enumerate", "int", "len", "max", "min", "range", "sorted", "sum")


def with_default(
    definition: Definition, parameter: inspect.Parameter, annotation: Any, type_: Type, bounds: tuple[str, ...]
) -> tuple[Type, tuple[str, ...]]:
    """The type and the bounds, made to take in the default."""
    name, default = parameter.name, parameter.default
    if default is None:
        if types.optional(type_) == type_:
            return type_, bounds
        return types.optional(type_), tuple(f"{name} is None or {bound}" for bound in bounds)
    shown = f"the default of `{name}`, of type `{type(default).__name__}`,"
    plain = {types.INT: int, types.STR: str}.get(types.without_none(type_))
    if plain and isinstance(default, plain) and isinstance(default, bool | enum.Enum) and not _may_show(definition):
        default = default.value if isinstance(default, enum.Enum) else int(default)
    if not is_of(default, annotation):
        raise Refusal(f"{shown} is not of its type, {type_}", "make the two agree, or use None for a missing value")
    if within(annotation, default):
        return type_, bounds
    if not isinstance(default, enum.Enum) and type(default) not in (int, bool, str, bytes):
        raise Refusal(f"{shown} is outside the bounds of its annotation", "make the two agree")
    guard = f"{name} is None or " if isinstance(type_, OptionalType) else ""
    test = f"{name}.name == {default.name!r}" if isinstance(default, enum.Enum) else f"{name} == {default!r}"
    return type_, tuple(f"{guard}{test} or {bound}" for bound in bounds)


def _may_show(definition: Definition) -> bool:
    """Whether the function may turn a value into text, test its class, or hand it to code that does."""
    body = definition.node.body
    for node in (node for line in (body if isinstance(body, list) else [body]) for node in ast.walk(line)):
        match node:
            case ast.Compare(_, [ast.Is() | ast.IsNot()], [ast.Constant(None)]):
                pass
            case ast.Compare(_, operators) if any(isinstance(each, ast.Is | ast.IsNot) for each in operators):
                return True
            case ast.Call(function) if ast.unparse(function) not in _BLIND:
                return True
            case ast.JoinedStr() | ast.Match() | ast.BinOp(ast.Constant(str() | bytes()), ast.Mod()):
                return True
    return False


def is_of(value: Any, annotation: Any) -> bool:
    """Whether a value is of an annotation's type, bounds aside. A builtin type means that very type."""
    plain = resolved(annotation)
    origin, args = get_origin(plain), get_args(plain)
    if origin is Annotated:
        return is_of(value, args[0])
    if origin in UNIONS or origin is Literal:
        return any(is_of(value, type(arg) if origin is Literal else arg) for arg in args)
    if isinstance(plain, typing.TypeVar) or origin is abc.Callable:
        return origin is None or callable(value)
    if typing.is_typeddict(plain):
        keys = typed_dict_keys(plain).items()
        return type(value) is dict and all(is_of(value[k], h) if k in value else not must for k, (h, must) in keys)
    if origin is tuple and args[1:] != (...,):
        return isinstance(value, tuple) and len(value) == len(args) and all(map(is_of, value, args))
    if origin is not None:
        fitting = isinstance(value, origin) if inspect.isabstract(origin) else type(value) is origin
        # A Counter or a defaultdict has a value for a key that it lacks.
        if (
            not fitting
            or not isinstance(value, Collection)
            or (type(value) is not origin and hasattr(value, "__missing__"))
        ):
            return False
        values = value.values() if isinstance(value, Mapping) and len(args) == 2 else ()
        return all(is_of(item, args[0]) for item in value) and all(is_of(item, args[1]) for item in values)
    if plain is float:
        return type(value) in (float, int)
    if plain is None or plain.__module__ == "builtins" or plain in ANNOTATIONS or issubclass(plain, enum.Enum):
        return type(value) is (plain or type(None))
    if plain not in type(value).__mro__:
        return False
    held = ((getattr(value, name, ...), field) for name, field in read_fields(plain).items() if not field.doubt)
    return all(is_of(part, f.annotation) or (part is None and isinstance(f.type, OptionalType)) for part, f in held)
