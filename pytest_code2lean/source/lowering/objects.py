"""The user's classes: attributes and methods."""

from __future__ import annotations

import ast
import functools
import inspect
from collections.abc import Callable, Sequence
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.ir.types import NEVER, EnumType, FlagType, OptionalType, RecordType, UnionType
from pytest_code2lean.library import apply
from pytest_code2lean.library.bounded_deques import BoundedDequeType
from pytest_code2lean.library.dicts import GET_OR
from pytest_code2lean.library.enums import enum_attribute
from pytest_code2lean.library.fitting import after, fitted
from pytest_code2lean.library.functions import CallableType
from pytest_code2lean.library.optionals import required
from pytest_code2lean.library.table import T, unlisted
from pytest_code2lean.library.unions import class_of
from pytest_code2lean.source.annotations import check_field
from pytest_code2lean.source.contract_wrappers import validators_of
from pytest_code2lean.source.definitions import is_python, owner_of
from pytest_code2lean.source.lowering import checks, dates, special_methods
from pytest_code2lean.source.lowering.attributes import present
from pytest_code2lean.source.lowering.conditions import by_member
from pytest_code2lean.source.lowering.constants import (
    class_member,
    constant,
    plain_attribute,
    shared,
    static,
    tupled,
)
from pytest_code2lean.source.lowering.context import Keywords, Use
from pytest_code2lean.source.lowering.expressions import field
from pytest_code2lean.source.lowering.frame import Frame, lower_expression
from pytest_code2lean.source.lowering.helpers import call_function
from pytest_code2lean.source.subclasses import descendants, is_protocol

_LACKING = unlisted(ops.declare("lacking", "{0}.lacking"), [T], NEVER, "()", {NotModelled: "False"})


@lower_expression.register
def _attribute(node: ast.Attribute, frame: Frame) -> ir.Expr:
    if found := static(frame, node):
        return shared(constant(found.value))
    return attribute(frame, frame.expr(node.value), node.attr)


def attribute(frame: Frame, value: ir.Expr, name: str) -> ir.Expr:
    value = present(value)
    if isinstance(value.type, UnionType):
        return by_member(frame, value, lambda member: _of_member(member, name, lambda: attribute(frame, member, name)))
    if isinstance(value.type, BoundedDequeType) and name == "maxlen":
        return field(value, 1)
    if isinstance(value.type, FlagType) and name in ("name", "value"):
        return apply(ops.find_attribute(name), value)
    frame.uses.append(Use(value, name, frame.line))
    if isinstance(value.type, RecordType) and value.type.cls:
        check_field(value.type.cls, name, frame.program.is_exact)
    if isinstance(value.type, RecordType) and name in value.type.fields:
        return field(value, value.type.fields.index(name))
    if isinstance(value.type, EnumType) and name in ("name", "value"):
        return enum_attribute(value, name)
    if not value.type.cls:
        return dates.attribute(value, name) or apply(ops.find_attribute(name), value)
    member = _member(value.type.cls, name)
    if isinstance(member, property | functools.cached_property):
        outer, frame.calling = frame.calling, None
        try:
            return call_function(frame, member, [value], {})
        finally:
            frame.calling = outer
    return after([value], shared(constant(plain_attribute(value.type.cls, name))))


def _of_member(member: ir.Expr, name: str, read: Callable[[], ir.Expr]) -> ir.Expr:
    """A member of a union that lacks the attribute is outside the model, so the theorem has to rule it out."""
    if name in getattr(member.type, "fields", ()) or hasattr(class_of(member.type), name):
        return read()
    return ir.Prim(_LACKING, (member,), NEVER)


def method_of_union(frame: Frame, name: str, union: ir.Expr, call: Callable[[ir.Expr], ir.Expr]) -> ir.Expr:
    return by_member(frame, union, lambda member: _of_member(member, name, lambda: call(member)))


def _member(cls: type, name: str) -> Any:
    if is_protocol(cls):
        what = f"`{cls.__name__}` is a Protocol, so its `{name}` could be anything"
        raise Refusal(what, "name a class that implements it in `types=`, or pass in the value itself")
    return class_member(cls, name)


def call_method(frame: Frame, name: str, args: Sequence[ir.Expr], keywords: Keywords) -> ir.Expr | None:
    """None if it is one that the class has from a builtin."""
    receiver, *rest = args
    cls: Any = receiver.type.cls
    if name in getattr(receiver.type, "fields", ()) and isinstance(receiver.type, RecordType):
        return call_value(frame, attribute(frame, receiver, name), rest, keywords)
    if isinstance(receiver.type, RecordType):
        check_field(cls, name, frame.program.is_exact)
    member = _member(cls, name)
    frame.uses.append(Use(receiver, name, frame.line))
    if not is_python(member) or isinstance(member, property | functools.cached_property):
        return None
    if isinstance(member, classmethod) and validators_of(cls):
        checks.keeping(frame, receiver, "call")
    if isinstance(member, staticmethod | classmethod):
        return after([receiver], call_function(frame, getattr(cls, name), rest, keywords))
    return call_function(frame, member, args, keywords)


def call_value(frame: Frame, callee: ir.Expr, args: Sequence[ir.Expr], keywords: Keywords) -> ir.Expr:
    """An unknown function, or an instance with `__call__`."""
    if isinstance(callee.type, OptionalType):
        callee = ir.Prim(required(TypeError), (callee,), callee.type.item)
    if special_methods.defines(callee.type, "__call__"):
        return call_method(frame, "__call__", [callee, *args], keywords) or callee
    if not isinstance(callee.type, CallableType) or keywords:
        raise Refusal(f"calling a value of type {callee.type} has no model", "call a function by its name")
    if not (key := fitted(tupled(args), types.tuple_of(*callee.type.parameters))):
        raise Refusal(f"a {callee.type} is given other arguments than it takes", "make them agree")
    return apply(GET_OR, field(callee, 0), key, field(callee, 1))


def call_inherited(frame: Frame, name: str, args: Sequence[ir.Expr], keywords: Keywords) -> ir.Expr:
    """`super().name(…)`."""
    body = frame.body
    owner = None if body.parent or body.receiver or frame.in_inner_scope else owner_of(body.definition.function)
    receiver = frame.read(body.parameters[0]) if owner and body.receiver_name else None
    if not (owner and receiver and (cls := receiver.type.cls) and owner in cls.__mro__):
        raise Refusal("`super()` has a model only in a plain method", "name the base class")
    holder, *others = (_next_with(name, owner, each) for each in (cls, *descendants(cls)))
    if any(each is not holder for each in others):
        raise Refusal(f"in a subclass of `{cls.__name__}`, `super().{name}` is another method")
    if holder is object and name == "__init__" and not (args or keywords):
        return constant(None)
    if holder is None or not inspect.isfunction(member := class_member(holder, name)):
        raise Refusal(f"`super().{name}` has no model", "write this step in plain Python")
    return call_function(frame, member, [receiver, *args], keywords)


def _next_with(name: str, owner: type, cls: type) -> type | None:
    return next((base for base in cls.__mro__[cls.__mro__.index(owner) + 1 :] if name in vars(base)), None)
