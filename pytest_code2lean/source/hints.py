"""`invariant=` and `decreases=`. They only steer the search: what they say is proved, and never assumed."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.problems import BadContract
from pytest_code2lean.ir.spec import Hint, original
from pytest_code2lean.ir.types import INT, RecordType, UnboundType
from pytest_code2lean.library import apply
from pytest_code2lean.source.contract import Predicate, listed, predicate
from pytest_code2lean.source.definitions import is_python, name_in_python, unwrap

#: Gives a predicate's expression, for these values of its names, and as a test or not.
Lower = Callable[[Predicate, Mapping[str, ir.Expr], bool], ir.Expr]


@dataclass(frozen=True)
class Helper:
    """A function that the code or the contract reaches, at one choice of types."""

    function: ir.Function
    name: str
    #: None for a nested function.
    origin: Any


def argument(function: ir.Function, parameter: ir.Var) -> ir.Var:
    """What a proof calls the value that a parameter had at the call."""
    changed = parameter.name in ir.assigned(*function.body)
    return ir.Var(original(parameter.name), parameter.type) if changed else parameter


def read_hints(invariant: Any, decreases: Any, function: ir.Function, lower: Lower) -> Iterator[Hint]:
    """Those for the function itself. Raises `BadContract`."""
    return _read(_own(invariant), _own(decreases), function, lower)


def read_helper_hints(invariant: Any, decreases: Any, helpers: Sequence[Helper], lower: Lower) -> Iterator[Hint]:
    """Those under a key such as `helper` or `(helper, 2)`. A helper that is read at several types gets them at each."""
    for role, hints in (("invariant", invariant), ("decreases", decreases)):
        for key, given in hints.items() if isinstance(hints, Mapping) else ():
            if _is_own(key):
                continue
            named, number = key if type(key) is tuple and len(key) == 2 and _is_own(key[1]) else (key, None)
            placed = given if number is None else {number: given}
            first, second = (placed, None) if role == "invariant" else (None, placed)
            for helper in _matching(role, named, helpers):
                try:
                    found = _read(first, second, helper.function, lower)
                    yield from (replace(hint, helper=helper.function.name) for hint in found)
                except BadContract as error:
                    raise BadContract(f"in the hint for `{helper.name}`: {error}") from None


def _is_own(key: object) -> bool:
    """A loop's number; or None, under which hints that have none can stand beside those that do."""
    return key is None or isinstance(key, int)


def _own(hints: Any) -> Any:
    if not isinstance(hints, Mapping):
        return hints
    return {key: each for key, each in hints.items() if _is_own(key)} or None


def _matching(role: str, named: object, helpers: Sequence[Helper]) -> list[Helper]:
    if not (isinstance(named, str) or is_python(named)):
        raise BadContract(f"a key of `{role}` is a loop's number, a helper, or `(helper, number)`, not {named!r}")
    shown = named if isinstance(named, str) else name_in_python(named)
    found = [each for each in helpers if each.name == named or each.origin is unwrap(named)]
    if not found:
        known = ", ".join(dict.fromkeys(f"`{each.name}`" for each in helpers if each.name != "lambda"))
        calls = f"its helpers are {known}" if known else "it has none"
        raise BadContract(f"`{role}` names `{shown}`, which is no helper of the function: {calls}")
    if len({(each.function.file, each.function.line) for each in found}) > 1:
        raise BadContract(f"`{role}` names `{shown}`, and several helpers have that name: give the function itself")
    return found


def _read(invariant: Any, decreases: Any, function: ir.Function, lower: Lower) -> Iterator[Hint]:
    """Number 0 stands for the recursion."""
    loops = {node.number: node for node in ir.walk(function) if isinstance(node, ir.Loop)}
    scopes = {number: visible(function, loop) for number, loop in sorted(loops.items())}
    endless = {n: scope for n, scope in scopes.items() if not isinstance(loops[n].control, ir.Counter)}
    for number, given in _placed("invariant", invariant, scopes):
        yield Hint(number, lower(predicate("invariant", given, tuple(scopes[number])), scopes[number], True), None)
    if not endless or any(isinstance(node, ir.Call) and node.callee == function.name for node in ir.walk(function)):
        endless[0] = {_written(var.name): var for var in function.parameters}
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


def visible(function: ir.Function, loop: ir.Loop) -> dict[str, ir.Expr]:
    """The variables at a loop's head, `old`, and in a `for` loop `index` and a target that counts."""
    olds = tuple(argument(function, var) for var in function.parameters)
    record = RecordType(
        tuple(var.type for var in olds), "old", tuple(_written(var.name) for var in function.parameters)
    )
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
    named = {_written(var.name): var for var in loop.head if not isinstance(var.type, UnboundType)}
    held = {name: var for name, var in named.items() if "'" not in name}
    return {**found, **held, **counted}


def _written(variable: str) -> str:
    """A nested function's copy of an outer variable, by the name in the source."""
    return re.sub(r"'c\d+$", "", variable)
