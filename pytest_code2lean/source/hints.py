"""`invariant=` and `decreases=`. They only steer the search: what they say is proved, and never assumed."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.problems import BadContract
from pytest_code2lean.ir.spec import Hint, original
from pytest_code2lean.ir.types import INT, RecordType, UnboundType
from pytest_code2lean.library import apply
from pytest_code2lean.source.contract import Predicate, listed, predicate

#: Gives a predicate's expression, for these values of its names, and as a test or not.
Lower = Callable[[Predicate, Mapping[str, ir.Expr], bool], ir.Expr]


def argument(function: ir.Function, parameter: ir.Var) -> ir.Var:
    """What a proof calls the value that a parameter had at the call."""
    changed = parameter.name in ir.assigned(*function.body)
    return ir.Var(original(parameter.name), parameter.type) if changed else parameter


def read_hints(invariant: Any, decreases: Any, function: ir.Function, lower: Lower) -> Iterator[Hint]:
    """Number 0 stands for the recursion. Raises `BadContract`."""
    loops = {node.number: node for node in ir.walk(function) if isinstance(node, ir.Loop)}
    scopes = {number: _visible(function, loop) for number, loop in sorted(loops.items())}
    endless = {n: scope for n, scope in scopes.items() if not isinstance(loops[n].control, ir.Counter)}
    for number, given in _placed("invariant", invariant, scopes):
        yield Hint(number, lower(predicate("invariant", given, tuple(scopes[number])), scopes[number], True), None)
    endless = endless or {0: {var.name: var for var in function.parameters}}
    for number, given in _placed("decreases", decreases, endless):
        measure = lower(predicate("decreases", given, tuple(endless[number])), endless[number], False)
        if measure.type != INT:
            raise BadContract(f"`decreases` must give an int, and gives {measure.type}")
        yield Hint(number, None, measure)


def _placed(role: str, hints: Any, scopes: Mapping[int, Mapping[str, ir.Expr]]) -> Iterator[tuple[int, Any]]:
    """A hint with no number goes to the first loop that has all of its names."""
    if hints is not None and not scopes:
        raise BadContract(f"`{role}` is for a loop, and the function has none")
    for number, given in hints.items() if isinstance(hints, Mapping) else [(None, hints)]:
        if number is not None and number not in scopes:
            raise BadContract(f"`{role}` names loop {number!r}, but can be given for {', '.join(map(str, scopes))}")
        for hint in listed(given):
            names = set((getattr(inspect.unwrap(hint), "__code__", None) and inspect.signature(hint).parameters) or ())
            fitting = [each for each, scope in scopes.items() if names <= scope.keys()] or [max(scopes)]
            yield fitting[0] if number is None else number, hint


def _visible(function: ir.Function, loop: ir.Loop) -> dict[str, ir.Expr]:
    """The variables at a loop's head, `old`, and in a `for` loop `index` and a target that counts."""
    olds = tuple(argument(function, var) for var in function.parameters)
    record = RecordType(tuple(var.type for var in olds), "old", tuple(var.name for var in function.parameters))
    found: dict[str, ir.Expr] = {"old": ir.Display(olds, record)}
    counted: dict[str, ir.Expr] = {}
    if isinstance(counter := loop.control, ir.Counter):
        from_zero = counter.start == ir.Const(0, INT)
        found["index"] = counter.index if from_zero else apply(ops.SUBTRACT, counter.index, counter.start)
        for target in loop.body[:2]:
            arithmetic = isinstance(target, ir.Assign) and all(
                getattr(n, "type", None) == INT for n in ir.walk(target.value)
            )
            if isinstance(target, ir.Assign) and arithmetic and counter.index in ir.free(target.value):
                counted[target.var.name] = target.value
    held = {var.name: var for var in loop.head if "'" not in var.name and not isinstance(var.type, UnboundType)}
    return {**found, **held, **counted}
