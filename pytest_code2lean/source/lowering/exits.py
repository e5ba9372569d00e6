"""A function's statements, where the state in which it raises matters. An exception of the model carries none."""

from __future__ import annotations

import ast
import functools
from collections.abc import Sequence
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.library.dead_values import matters
from pytest_code2lean.source.lowering import checks, eagerness
from pytest_code2lean.source.lowering.conditions import branch_on, negation, test
from pytest_code2lean.source.lowering.exceptions import guarded
from pytest_code2lean.source.lowering.frame import REFUSED, Frame, Performed
from pytest_code2lean.source.lowering.lexical import Errors
from pytest_code2lean.source.lowering.statements import return_value


def run(frame: Frame, kept: Sequence[Any], checked: Errors, minded: Errors) -> None:
    """It returns in place of raising what it `reports`. It raises one of `checked` only if all of `kept` hold.

    It raises one of `minded` only if its contracts of deal allow that.
    """
    numbered = enumerate(frame.body.reports, 1)
    handlers = {error: functools.partial(return_value, frame, REFUSED, number) for number, error in numbered}
    handlers |= {error: functools.partial(_raise_if_kept, frame, error, kept) for error in checked}
    statements = frame.body.statements
    if minded:
        inner = functools.partial(guarded, frame, statements, checks.handlers(frame, minded))
        statements = [Performed(frame.body.node, inner)]
    guarded(frame, _from_first_change(frame, statements) if checked else statements, handlers)


def _from_first_change(frame: Frame, statements: Sequence[ast.stmt]) -> Sequence[ast.stmt]:
    """Those before it are lowered here. If one of them raises, the instance is as it was."""
    for at, statement in enumerate(statements):
        restore, start = frame.checkpoint(), len(frame.out)
        frame.run([statement])
        if frame.body.parameters[0] in ir.assigned(*frame.out[start:]):
            restore()
            return statements[at:]
    return []


def _raise_if_kept(frame: Frame, error: type[BaseException], kept: Sequence[Any]) -> None:
    """A broken invariant is outside the model, so the theorem has to rule it out."""
    instance = frame.syntax(frame.read(frame.body.parameters[0]))
    for predicate in kept:
        holds = test(frame, ast.copy_location(ast.Call(frame.named(predicate), [instance], []), instance))
        holds = eagerness.unless_raising(frame, holds) if matters(holds) else holds
        branch_on(frame, negation(holds), lambda: frame.leave(ir.Raise(NotModelled)), lambda: None)
    if frame.reached:
        frame.leave(ir.Raise(error))
