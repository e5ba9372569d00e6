"""The checks on a marked function, in the terms of its contract."""

from __future__ import annotations

import ast
import contextlib
import functools
from collections.abc import Iterator, Sequence
from typing import Any

from pytest_code2lean.ir.problems import Problem, Refusal, Unsupported
from pytest_code2lean.marking import Mark
from pytest_code2lean.source.checks.classes import class_invariants
from pytest_code2lean.source.checks.conditions import RESULT, Condition, attribute, value
from pytest_code2lean.source.checks.functions import Checks, Error, carries_contracts, checks_of
from pytest_code2lean.source.definitions import define
from pytest_code2lean.source.inference import evaluated
from pytest_code2lean.source.invariants import library_invariants, method_name
from pytest_code2lean.source.mentions import Mentions
from pytest_code2lean.source.signature import Signature


def has_any(mark: Mark) -> bool:
    return carries_contracts(mark.function) or bool(library_invariants(mark))


def assumptions(mark: Mark, signature: Signature) -> Iterator[Condition]:
    """The invariants of the arguments, and the preconditions. Those of `self` are claims too, and are added apart."""
    is_new = method_name(mark) == "__init__"
    has_own = (is_new and not mark.keeps) or (not is_new and bool(library_invariants(mark)))
    for parameter in signature.parameters[has_own:]:
        yield from (each.given({"self": value(parameter.name)}) for each in class_invariants(parameter.type.cls))
    made: Any = mark.keeps if is_new else None
    for each in checks.before if (checks := checks_of(made.__init__ if made else mark.function)) else ():
        if not set(each.names) <= set(signature.names):
            raise Unsupported([Problem(*each.place, "a precondition of a constructor may read only its arguments")])
        yield each


def on_exit(condition: Condition, checks: Checks, signature: Signature, result: str, after: str) -> Condition:
    """The libraries show it the arguments as the call leaves them. Only a snapshot has them as they were."""
    if RESULT in condition.names and signature.is_drained:
        what = "a postcondition that reads an iterator has no model"
        raise Unsupported([Problem(*condition.place, what, "collect the items in a list and return it")])
    finals = {each.name: attribute(after, each.name) for each in signature.parameters if each.type.is_mutable}
    condition = condition.given({**finals, RESULT: value(result)})
    return functools.reduce(lambda whole, snapshot: whole.taking(*snapshot), checks.snapshots.items(), condition)


def allowed_errors(mark: Mark, checks: Checks, signature: Signature, declared: Sequence[Error]) -> list[Error]:
    """Those that may be raised at any time, beside the ones that the mark has `declared`.

    Neither library minds an exception unless `deal.raises` is there. Yet one that no `raise` asked for is a crash.
    """
    if checks.raises is None:
        found = [*(cls for cls, _ in checks.reasons), *_raised_on_purpose(mark.function, signature)]
    else:
        found = list(checks.raises)
    related = (cls for cls in found for other in declared if issubclass(cls, other) or issubclass(other, cls))
    left_out = {*related, *(cls for cls in found if not issubclass(cls, Exception))}
    return [cls for cls in dict.fromkeys(found) if cls not in left_out]


def _raised_on_purpose(marked: Any, signature: Signature) -> Iterator[Error]:
    for function in Mentions([marked], (each.type for each in signature.parameters)).functions:
        with contextlib.suppress(Refusal):
            for node in ast.walk(define(function).node):
                match node:
                    case ast.Raise(ast.Call(named) | (ast.Name() | ast.Attribute() as named)):
                        cls = evaluated(named, function.__globals__)
                        if isinstance(cls, type) and issubclass(cls, Exception) and not issubclass(cls, AssertionError):
                            yield cls


def premises(checks: Checks | None) -> Iterator[str]:
    """The calls that deal cannot hand on to a validator."""
    if checks:
        yield from (f"`{name}` is passed by position" for name in sorted(checks.by_position))
        yield from (f"`{name}` is not left to its default" for name in sorted(checks.needed))
