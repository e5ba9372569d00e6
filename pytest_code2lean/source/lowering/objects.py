"""The user's classes: attributes, methods and constructors."""

from __future__ import annotations

import ast
import dataclasses
import functools
import inspect
from collections.abc import Sequence
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import EnumType, OptionalType, RecordType
from pytest_code2lean.library import apply, widen
from pytest_code2lean.library.enums import enum_attribute
from pytest_code2lean.library.matching import after, unchecked
from pytest_code2lean.library.optionals import required
from pytest_code2lean.source import records
from pytest_code2lean.source.annotations import read_fields, read_type
from pytest_code2lean.source.definitions import is_python
from pytest_code2lean.source.lowering.constants import class_member, constant, listed, plain_attribute, shared, static
from pytest_code2lean.source.lowering.context import Use
from pytest_code2lean.source.lowering.dispatch import COPY
from pytest_code2lean.source.lowering.expressions import field
from pytest_code2lean.source.lowering.frame import Frame, lower_expression, stored
from pytest_code2lean.source.lowering.helpers import Keywords, call_function
from pytest_code2lean.source.subclasses import is_protocol


@lower_expression.register
def _attribute(node: ast.Attribute, frame: Frame) -> ir.Expr:
    if found := static(frame, node):
        return shared(constant(found.value))
    return attribute(frame, frame.expr(node.value), node.attr)


def present(value: ir.Expr) -> ir.Expr:
    """A value whose attribute is about to be read."""
    return (
        ir.Prim(required(AttributeError), (value,), value.type.item) if isinstance(value.type, OptionalType) else value
    )


def attribute(frame: Frame, value: ir.Expr, name: str) -> ir.Expr:
    value = present(value)
    frame.uses.append(Use(value, name, frame.line))
    if isinstance(value.type, RecordType) and name in value.type.fields:
        if value.type.cls and (doubt := read_fields(value.type.cls)[name].doubt):
            raise Refusal(doubt.what, doubt.advice)
        return field(value, value.type.fields.index(name))
    if isinstance(value.type, EnumType) and name in ("name", "value"):
        return enum_attribute(value, name)
    if not value.type.cls:
        return apply(ops.find_attribute(name), value)
    member = _member(value.type.cls, name)
    if isinstance(member, property | functools.cached_property):
        return call_function(frame, member, [value], {})
    return after([value], shared(constant(plain_attribute(value.type.cls, name))))


def _member(cls: type, name: str) -> Any:
    if is_protocol(cls):
        what = f"`{cls.__name__}` is a Protocol, so its `{name}` could be anything"
        raise Refusal(what, "name a class that implements it in `types=`, or pass in the value itself")
    return class_member(cls, name)


def call_method(frame: Frame, name: str, args: Sequence[ir.Expr], keywords: Keywords) -> ir.Expr | None:
    """None if it is one that the class has from a builtin."""
    receiver, *rest = args
    cls: Any = receiver.type.cls
    if name == "_replace" and receiver.type.is_tuple and not rest:
        return replaced(frame, receiver, keywords)
    member = _member(cls, name)
    frame.uses.append(Use(receiver, name, frame.line))
    if not is_python(member) or isinstance(member, property | functools.cached_property):
        return None
    if isinstance(member, staticmethod | classmethod):
        return after([receiver], call_function(frame, getattr(cls, name), rest, keywords))
    return call_function(frame, member, args, keywords)


def construct(frame: Frame, cls: Any, args: Sequence[ir.Expr], keywords: Keywords) -> ir.Expr:
    type_ = read_type(cls)
    if isinstance(type_, EnumType) and len(args) == 1 and not keywords:
        table = listed([enum_attribute(ir.Const(at, type_), "value") for at in range(len(type_.fields))])
        members = listed([ir.Const(at, type_) for at in range(len(type_.fields))])
        return unchecked(apply(ops.ITEM, members, apply(ops.INDEX, table, args[0])))
    if not records.is_data(cls) or records.written(cls, "__init__", "__new__", "__setattr__"):
        raise Refusal(f"the constructor of `{cls.__name__}` has no model", "make it a dataclass or a NamedTuple")
    signature = inspect.signature(cls)
    try:
        given = signature.bind(*args, **keywords).arguments
    except TypeError as error:
        raise Refusal(f"this call of `{cls.__name__}` is wrong: {error}") from None
    assert isinstance(type_, RecordType)
    if set(signature.parameters) != set(type_.fields):
        raise Refusal(f"`{cls.__name__}` has an `InitVar`, or a field that it does not take", "use a property")
    values = [given.get(name) or _default(cls, signature.parameters[name]) for name in type_.fields]
    return _record(frame, type_, values, [*args, *keywords.values()])


def _default(cls: type, parameter: inspect.Parameter) -> ir.Expr:
    declared = getattr(cls, "__dataclass_fields__", {}).get(parameter.name)
    if declared is None or declared.default_factory is dataclasses.MISSING:
        return shared(constant(parameter.default))
    if declared.default_factory not in (list, dict, set, tuple):
        raise Refusal(f"the default of `{parameter.name}` is computed", "pass it")
    return constant(declared.default_factory())


def replaced(frame: Frame, record: ir.Expr, changes: Keywords) -> ir.Expr:
    """`dataclasses.replace` and `_replace`."""
    type_ = record.type
    if not (isinstance(type_, RecordType) and type_.cls and changes.keys() <= set(type_.fields)):
        raise Refusal(f"replacing `{', '.join(changes)}` in {type_} has no model")
    frame.uses.append(Use(record, COPY, frame.line))
    kept = {name: attribute(frame, record, name) for name in type_.fields if name not in changes}
    return after([record], construct(frame, type_.cls, [], {**changes, **kept}))


def _record(frame: Frame, type_: RecordType, values: Sequence[ir.Expr], written: Sequence[ir.Expr]) -> ir.Expr:
    for name, value, wanted in zip(type_.fields, values, type_.args, strict=True):
        if not types.fits(stored(value).type, wanted):
            raise Refusal(f"`{type_}.{name}` is annotated as {wanted}, and is given {value.type}", "make them agree")
    record = ir.Display(tuple(map(widen, values, type_.args)), type_)
    checks = dataclasses.is_dataclass(type_.cls) and hasattr(type_.cls, "__post_init__")
    before = len(frame.out)
    check = call_method(frame, "__post_init__", [record], {}) if checks else None
    if frame.out[before:]:
        raise Refusal(f"`{type_}.__post_init__` changes a field", "do that before making the record")
    in_order = list(written) == [value for value in values if value in written]
    return after([*([] if in_order else written), *filter(None, [check])], record)
