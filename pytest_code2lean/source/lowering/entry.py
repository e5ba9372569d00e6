"""What a model does with its parameters before the function's own first statement."""

from __future__ import annotations

import inspect
from collections.abc import Container
from dataclasses import replace
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.ir.types import NEVER, RecordType, Type
from pytest_code2lean.passes.initialisation import seen_unset
from pytest_code2lean.source.lowering.changes import held_as, name_part
from pytest_code2lean.source.lowering.conditions import branch_on, is_none, negation
from pytest_code2lean.source.lowering.constants import check_attribute, constant, shared
from pytest_code2lean.source.lowering.frame import Frame
from pytest_code2lean.source.lowering.routes import located
from pytest_code2lean.source.lowering.scope import as_passed


def begin(frame: Frame, let_go: Container[str]) -> frozenset[int]:
    """For a constructor, it gives the fields that have no value yet."""
    for var in frame.scope.listed():
        if var.name in frame.body.fixed:
            _fix(frame, var, frame.body.fixed[var.name])
        elif var.type.is_mutable and var.name in frame.body.parameters and not frame.body.keeps(var.name):
            # It gets a variable only where that is needed, since the prover would have to account for it.
            if var.name in let_go:
                frame.assign(as_passed(var.name).name, var)
            frame.reached = replace(frame.scope, parts=frame.scope.parts | {as_passed(var.name)})

    for part, type_ in frame.body.parts:
        frame.assign(part.name, located(frame.read(part.route.whole), part.route, type_))
        name_part(frame, part.name, part.route, type_)
    if not isinstance(frame.body.makes, RecordType):
        return frozenset()
    if not frame.body.receiver_name:
        raise Refusal("`__init__` assigns to its first parameter, or has none")
    instance, unset = blank(frame, frame.body.makes)
    frame.assign(frame.body.receiver_name, instance)
    return unset


def placeholder(type_: Type) -> ir.Expr:
    """A value that nothing will read."""
    return ir.Widen(ir.Const(None, NEVER), type_)


def blank(frame: Frame, type_: RecordType) -> tuple[ir.Expr, frozenset[int]]:
    """An instance before its `__init__` has run, and the fields for which its class has no value."""
    cls: Any = type_.cls
    held, unset = [], set()
    for at, (name, wanted) in enumerate(zip(type_.fields, type_.args, strict=True)):
        value = inspect.getattr_static(cls, name, cls)
        if value is cls or inspect.ismemberdescriptor(value):
            unset.add(at)
            held.append(placeholder(wanted))
        else:
            check_attribute(frame, cls, name, value, f"{type_}.{name}")
            held.append(held_as(shared(constant(value)), wanted, f"{type_}.{name}"))
    return ir.Display(tuple(held), type_), frozenset(unset)


def check_set(frame: Frame, body: ir.Block, instance: ir.Var, unset: frozenset[int]) -> None:
    assert isinstance(instance.type, RecordType)
    for _, at in sorted(seen_unset(body, instance, unset, frame.program.known)):
        what = f"`{instance.type}.{instance.type.fields[at]}` may be read, or the instance used, before it is set"
        raise Refusal(what, "set each field first, on every path")


def _fix(frame: Frame, parameter: ir.Var, value: bool | None) -> None:
    """The marked function keeps a parameter that `requires` fixes, and is modelled for that value alone."""
    holds = is_none(parameter) if value is None else parameter if value else negation(parameter)
    branch_on(frame, negation(holds), lambda: frame.leave(ir.Raise(NotModelled)), lambda: None)
    if not frame.body.keeps(parameter.name):
        frame.assign(parameter.name, constant(value))
