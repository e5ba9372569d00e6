"""What a model does with its parameters before the function's own first statement."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import replace

from pytest_code2lean import ir
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.source.lowering.conditions import branch_on, is_none, negation
from pytest_code2lean.source.lowering.constants import constant
from pytest_code2lean.source.lowering.frame import Frame
from pytest_code2lean.source.lowering.scope import as_passed


def begin(frame: Frame, let_go: Container[str]) -> None:
    for var in frame.scope.listed():
        if var.name in frame.body.fixed:
            _fix(frame, var, frame.body.fixed[var.name])
        elif var.type.is_mutable and var.name in frame.body.parameters and not frame.body.keeps(var.name):
            # It gets a variable only where that is needed, since the prover would have to account for it.
            if var.name in let_go:
                frame.assign(as_passed(var.name).name, var)
            frame.reached = replace(frame.scope, parts=frame.scope.parts | {as_passed(var.name)})


def _fix(frame: Frame, parameter: ir.Var, value: bool | None) -> None:
    """The marked function keeps a parameter that `requires` fixes, and is modelled for that value alone."""
    holds = is_none(parameter) if value is None else parameter if value else negation(parameter)
    branch_on(frame, negation(holds), lambda: frame.leave(ir.Raise(NotModelled)), lambda: None)
    if not frame.body.keeps(parameter.name):
        frame.assign(parameter.name, constant(value))
