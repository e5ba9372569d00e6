"""A function's statements, where the state in which it raises matters. An exception of the model carries none."""

from __future__ import annotations

import ast
import functools
from collections.abc import Sequence
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.library.dead_values import matters
from pytest_code2lean.source.lowering import eagerness
from pytest_code2lean.source.lowering.conditions import branch_on, negation, test
from pytest_code2lean.source.lowering.exceptions import guarded
from pytest_code2lean.source.lowering.frame import REFUSED, Frame
from pytest_code2lean.source.lowering.lexical import Errors
from pytest_code2lean.source.lowering.statements import return_value


def run(frame: Frame, kept: Sequence[Any], checked: Errors) -> None:
    """It returns in place of raising what it `reports`. It raises one of `checked` only if all of `kept` hold."""
    numbered = enumerate(frame.body.reports, 1)
    handlers = {error: functools.partial(return_value, frame, REFUSED, number) for number, error in numbered}
    handlers |= {error: functools.partial(_raise_if_kept, frame, error, kept) for error in checked}
    guarded(frame, frame.body.statements, handlers)


def _raise_if_kept(frame: Frame, error: type[BaseException], kept: Sequence[Any]) -> None:
    """A broken invariant is outside the model, so the theorem has to rule it out."""
    instance = frame.syntax(frame.read(frame.body.parameters[0]))
    for predicate in kept:
        holds = test(frame, ast.copy_location(ast.Call(frame.named(predicate), [instance], []), instance))
        holds = eagerness.unless_raising(frame, holds) if matters(holds) else holds
        branch_on(frame, negation(holds), lambda: frame.leave(ir.Raise(NotModelled)), lambda: None)
    if frame.reached:
        frame.leave(ir.Raise(error))
