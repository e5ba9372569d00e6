"""Assigning to an attribute."""

from __future__ import annotations

import inspect

from pytest_code2lean import ir
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import NEVER, ObjectType, OptionalType, RecordType, UnionType
from pytest_code2lean.library.dead_values import matters
from pytest_code2lean.library.optionals import required
from pytest_code2lean.source import records
from pytest_code2lean.source.contract_wrappers import invariants_of
from pytest_code2lean.source.lowering import changes, checks
from pytest_code2lean.source.lowering.constants import class_member
from pytest_code2lean.source.lowering.context import Use
from pytest_code2lean.source.lowering.frame import Frame
from pytest_code2lean.source.stores import assigned_by
from pytest_code2lean.source.subclasses import own_bases


def present(value: ir.Expr) -> ir.Expr:
    """A value whose attribute is about to be used."""
    return (
        ir.Prim(required(AttributeError), (value,), value.type.item) if isinstance(value.type, OptionalType) else value
    )


def store_attribute(frame: Frame, owner: ir.Expr, name: str, value: ir.Expr, *, forced: bool = False) -> None:
    """`value` is evaluated first. `object.__setattr__` is `forced`."""
    owner = present(owner)
    type_, cls = owner.type, owner.type.cls
    if NEVER in (type_, value.type):
        frame.evaluate(value)
        frame.evaluate(owner)
        return
    is_allowed = cls and (forced or (records.can_be_assigned_to(cls) and not records.written(cls, "__setattr__")))
    if not (isinstance(type_, ObjectType) and cls and is_allowed):
        advice = "test its class first" if isinstance(type_, UnionType) else "return a new value instead"
        raise Refusal(f"assigning to `{name}` of {type_} has no model", advice)
    frame.uses += [Use(owner, each, frame.line) for each in (name, "__setattr__")]
    if invariants_of(cls, "setattr"):
        checks.keeping(frame, owner, "setattr")
    if name in type_.fields:
        changes.store_field(frame, owner, type_.fields.index(name), value, f"{type_}.{name}")
    elif isinstance(inspect.getattr_static(cls, name, None), property) and (setter := class_member(cls, name).fset):
        frame.evaluate(frame.call(frame.named(setter), owner, frame.spill(value) if matters(value) else value))
    elif is_unread(type_, name):
        frame.evaluate(value)
        frame.evaluate(owner)
    else:
        raise Refusal(f"`{name}` is not a field of `{type_}`", "annotate it in the class")
    checks.keeping(frame, owner, "setattr")


def is_unread(type_: RecordType, name: str) -> bool:
    """Whether methods set it, and it is no field. Reading it is refused, so it need not be kept."""
    bases = getattr(type_.cls, "__mro__", ())
    is_plain = not any(name in vars(base) or "__slots__" in vars(base) for base in own_bases(type_.cls or object))
    return name not in type_.fields and is_plain and any(name in assigned_by(base) for base in bases)
