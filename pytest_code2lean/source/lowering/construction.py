"""Calling one of the user's classes."""

from __future__ import annotations

import dataclasses
import inspect
from collections.abc import Sequence
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import EnumType, ObjectType, RecordType, Type, TypedDictType
from pytest_code2lean.library import apply
from pytest_code2lean.library.dead_values import is_for_cost, matters
from pytest_code2lean.library.enums import enum_attribute
from pytest_code2lean.library.fitting import after
from pytest_code2lean.library.matching import unchecked
from pytest_code2lean.library.typed_dicts import of_entries
from pytest_code2lean.source import records
from pytest_code2lean.source.annotations import read_type
from pytest_code2lean.source.definitions import unwrap
from pytest_code2lean.source.formulas import stores_fields
from pytest_code2lean.source.lowering import changes, checks, entry, instantiation
from pytest_code2lean.source.lowering.constants import check_field_defaults, class_member, constant, listed, shared
from pytest_code2lean.source.lowering.context import COPY, Keywords, Use
from pytest_code2lean.source.lowering.frame import Frame, stored
from pytest_code2lean.source.lowering.helpers import call_function
from pytest_code2lean.source.lowering.objects import attribute, call_method


def construct(frame: Frame, annotation: Any, args: Sequence[ir.Expr], keywords: Keywords) -> ir.Expr:
    """`annotation` is the class, or a generic one with its arguments."""
    type_ = read_type(annotation)
    if isinstance(type_, EnumType) and len(args) == 1 and not keywords:
        table = listed([enum_attribute(ir.Const(at, type_), "value") for at in range(len(type_.fields))])
        members = listed([ir.Const(at, type_) for at in range(len(type_.fields))])
        return unchecked(apply(ops.ITEM, members, apply(ops.INDEX, table, args[0])))
    if isinstance(type_, types.FlagType) and list(args) == [constant(0)] and not keywords:
        return constant(annotation(0))
    if isinstance(type_, TypedDictType) and not args:
        return changes.held_as(of_entries({key: stored(value) for key, value in keywords.items()}), type_, type_.name)
    cls: Any = type_.cls
    is_usual = (
        cls and not records.written(cls, "__new__", "__setattr__", "__del__") and type(cls).__call__ is type.__call__
    )
    if not (isinstance(type_, RecordType) and is_usual) or inspect.isabstract(cls):
        raise Refusal(
            f"the constructor of `{type_}` has no model", "give it a plain `__init__`, or make it a dataclass"
        )
    type_ = instantiation.made_of(frame, type_, args, keywords, is_open=annotation is cls)
    init = unwrap(cls.__init__)
    if inspect.isfunction(init) and init.__code__.co_filename != "<string>" and not is_for_cost():
        return call_function(frame, class_member(cls, "__init__"), args, keywords, makes=type_)
    if not records.is_data(cls) or records.written(cls, "__init__"):
        return _bare(frame, type_, [*args, *keywords.values()])
    check_field_defaults(frame, cls, len(args), keywords)
    return _from_fields(frame, type_, args, keywords)


def _bare(frame: Frame, type_: RecordType, given: Sequence[ir.Expr]) -> ir.Expr:
    instance, unset = entry.blank(frame, type_)
    if given or unset or getattr(type_.cls, "__init__", None) is not object.__init__:
        raise Refusal(f"the constructor of `{type_}` has no model", "give it an `__init__` that sets each field")
    return instance


def _from_fields(frame: Frame, type_: RecordType, args: Sequence[ir.Expr], keywords: Keywords) -> ir.Expr:
    """A dataclass or a named tuple."""
    cls: Any = type_.cls
    signature = inspect.signature(cls)
    try:
        given = signature.bind(*args, **keywords).arguments
    except TypeError as error:
        raise Refusal(f"this call of `{type_}` is wrong: {error}") from None
    if not set(signature.parameters) <= set(type_.fields):
        raise Refusal(f"`{type_}` has an `InitVar`", "use a class method that computes the fields")
    start = len(frame.out)
    values = [given.get(name) or _default(frame, cls, name) for name in type_.fields]
    if frame.out[start:]:
        raise Refusal(f"a default of `{type_}` changes something", "pass it")
    held = [
        changes.held_as(stored(value), wanted, f"{type_}.{name}") if value else entry.placeholder(wanted)
        for name, value, wanted in zip(type_.fields, values, type_.args, strict=True)
    ]
    written = [*args, *keywords.values()]
    in_order = written == [value for value in values if value in written] and not any(
        value and value not in written and matters(value) for value in values
    )
    record = after([] if in_order else written, ir.Display(tuple(held), type_))
    unset = frozenset(at for at, value in enumerate(values) if value is None)
    return checks.of_generated(frame, _checked(frame, record, unset))


def _default(frame: Frame, cls: Any, name: str) -> ir.Expr | None:
    if records.is_named_tuple(cls):
        return shared(constant(cls._field_defaults[name]))
    declared = cls.__dataclass_fields__[name]
    if declared.default is not dataclasses.MISSING:
        return shared(constant(declared.default))
    return (
        None if declared.default_factory is dataclasses.MISSING else frame.call(frame.named(declared.default_factory))
    )


def _checked(frame: Frame, record: ir.Expr, unset: frozenset[int]) -> ir.Expr:
    """After its `__post_init__`, which has to give a value to the fields that have none."""
    has_checks = dataclasses.is_dataclass(record.type.cls) and hasattr(record.type.cls, "__post_init__")
    if has_checks and not record.type.changes_in_place and stores_fields(record.type.cls):
        # It is not yet frozen.
        thawed = ObjectType(**{each.name: getattr(record.type, each.name) for each in dataclasses.fields(record.type)})
        return _copied(_checked(frame, _copied(record, thawed), unset), record.type)
    restore, start = frame.checkpoint(), len(frame.out)
    check = call_method(frame, "__post_init__", [record], {}) if has_checks else None
    if not (unset or frame.out[start:]):
        return after([check], record) if check else record
    restore()
    instance = frame.spill(record)
    start = len(frame.out)
    if has_checks:
        frame.evaluate(frame.call_method("__post_init__", instance))
    entry.check_set(frame, tuple(frame.out[start:]), instance, unset)
    return frame.read(instance.name)


def _copied(record: ir.Expr, type_: Type) -> ir.Expr:
    return ir.Display(
        record.items
        if isinstance(record, ir.Display)
        else tuple(ir.Field(record, *each) for each in enumerate(type_.args)),
        type_,
    )


def replaced(frame: Frame, record: ir.Expr, given: Keywords) -> ir.Expr:
    """`dataclasses.replace` and `_replace`."""
    type_ = record.type
    if not (isinstance(type_, RecordType) and type_.cls and records.is_data(type_.cls)) or records.written(
        type_.cls, "__init__", "__new__", "__setattr__"
    ):
        raise Refusal(f"replacing `{', '.join(given)}` in {type_} has no model")
    frame.uses.append(Use(record, COPY, frame.line))
    taken = inspect.signature(type_.cls).parameters
    kept = {name: attribute(frame, record, name) for name in type_.fields if name in taken and name not in given}
    return after([record], _from_fields(frame, type_, [], {**given, **kept}))
