"""Contracts that a function's source has, and that the object which callers get does not show."""

from __future__ import annotations

import ast
import contextlib
import inspect
from collections.abc import Iterator, Sequence
from typing import Any

from pytest_code2lean.ir.problems import Problem, Refusal
from pytest_code2lean.source.contract_wrappers import (
    Wrapper,
    as_written,
    invariants_of,
    is_of_library,
    kind_of,
    place_of,
)
from pytest_code2lean.source.definitions import define, layers
from pytest_code2lean.source.inference import evaluated
from pytest_code2lean.source.state import judge_for_class
from pytest_code2lean.source.stores import home_of

_SWITCH_ON = "switch it on for this run, or state the contract in the mark"


def hidden(function: Any) -> Iterator[Problem]:
    """Under a decorator of another kind, which `functools.wraps` has given their attributes."""
    inner = layers(function)[-1]
    if type(inner).__module__ in ("deal._runtime._inherit", "deal._runtime._dispatch"):
        what, advice = f"`deal.{type(inner).__name__.lower()}` has no model", "put the contracts on the function itself"
    elif kind_of(inner) is None and {"__preconditions__", "__deal_contract"} & set(getattr(inner, "__dict__", ())):
        what, advice = "another decorator stands above the contract", "put the contract above it"
    else:
        return
    if code := getattr(inspect.unwrap(inner), "__code__", None):
        yield Problem(code.co_filename, code.co_firstlineno, what, advice)


def switched_off(function: Any) -> Iterator[Problem]:
    """`enabled=False`, `python -O` and `deal.disable(permament=True)` leave nothing of them."""
    with contextlib.suppress(Refusal):
        definition, wrappers = define(inspect.unwrap(layers(function)[-1])), layers(function)
        live = [
            each
            for wrapper in wrappers
            if kind_of(wrapper) is Wrapper.CONDITIONS
            for group in (*wrapper.__preconditions__, wrapper.__postconditions__, wrapper.__postcondition_snapshots__)
            for each in group
        ]
        has_deal = Wrapper.DEAL in map(kind_of, wrappers)
        for node in getattr(definition.node, "decorator_list", ()):
            library = _library(node, definition.function.__globals__)
            if (library == "deal" and not has_deal) or (library == "icontract" and not _is_among(node, live)):
                yield Problem(definition.file, node.lineno, "this contract is switched off", _SWITCH_ON)


def switched_off_invariants(cls: type) -> Iterator[Problem]:
    if not is_of_library("icontract"):
        return
    place, home = judge_for_class(cls).place_of(as_written(cls)), home_of(cls)
    for node in place.node.decorator_list if place else ():
        if _library(node, home) == "icontract" and not _is_among(node, invariants_of(cls)):
            yield Problem(home["__file__"], node.lineno, "this invariant is switched off", "switch it on for this run")


def _library(decorator: ast.expr, home: dict[str, Any]) -> str | None:
    named = decorator.func if isinstance(decorator, ast.Call) else decorator
    if not all(isinstance(node, ast.Name | ast.Attribute | ast.Load) for node in ast.walk(named)):
        return None
    found = evaluated(named, home)
    module = getattr(found, "__module__", None)
    # One that was made elsewhere, and kept in a variable, says itself whether it is on.
    return str(module).partition(".")[0] if is_of_library(module) and not getattr(found, "enabled", False) else None


def _is_among(decorator: ast.expr, contracts: Sequence[Any]) -> bool:
    lines = range(decorator.lineno, (decorator.end_lineno or 0) + 1)
    return any(place_of(each)[1] in lines for each in contracts)
