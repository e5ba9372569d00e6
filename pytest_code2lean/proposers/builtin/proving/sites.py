"""One loop: what its invariant may mention, what an iteration does, and which claims its traces bear out."""

from __future__ import annotations

import itertools
import random
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from pytest_code2lean.primitives import apply
from pytest_code2lean.proposers.builtin.proving import building as b
from pytest_code2lean.proposers.builtin.proving import paths
from pytest_code2lean.proposers.builtin.proving.running import FAILED, Machine, Values, on_entry, original
from pytest_code2lean.source import ir
from pytest_code2lean.source.spec import MODEL, FunctionSpec
from pytest_code2lean.source.types import INT
from pytest_code2lean.translate.layout import loop_layouts

_HEADS_PER_RUN = 14
_HEADS = 500
_PROBES = 16


def argument(function: ir.Function, parameter: ir.Var) -> ir.Var:
    """What a proof calls the value that a parameter had at the call."""
    changed = parameter.name in ir.assigned(*function.body)
    return ir.Var(original(parameter.name), parameter.type) if changed else parameter


def in_contract(name: str) -> str:
    """Where a trace keeps an argument of the marked function, even in a helper's loop."""
    return f"{name}'model"


class Site:
    def __init__(self, spec: FunctionSpec, function: ir.Function, loop: ir.Loop, machine: Machine) -> None:
        self.spec, self.function, self.loop, self.machine = spec, function, loop, machine
        layout = loop_layouts(function)[loop.number]
        self.fixed = layout.fixed
        self.state = layout.state
        self.counter = loop.control if isinstance(loop.control, ir.Counter) else None
        self.runs = [run for run in machine.runs[function.name, loop.number] if run]
        self.body = paths.follow(loop.body)
        self._first = [run[0] for run in self.runs]
        self._later = [head for run in self.runs for head in [*run[1:-1][:_HEADS_PER_RUN], *run[1:][-1:]]]
        random.Random(0).shuffle(self._later)
        del self._later[_HEADS:]
        self.heads = self._later + self._first
        self._probes = self._later[:_PROBES] or self._first[:_PROBES]

    def entry(self, var: ir.Var) -> ir.Var:
        return ir.Var(on_entry(var.name), var.type)

    def initial(self, var: ir.Var) -> ir.Expr:
        """The value before the loop, as a literal if the code sets it to one."""
        seen = {repr(head.get(var.name)) for head in self._first}
        given = (node.value for node in ir.walk(self.function) if isinstance(node, ir.Assign) and node.var == var)
        literals = (value for value in given if isinstance(value, ir.Const) and value.type == var.type)
        return next((literal for literal in literals if seen == {repr(literal.value)}), self.entry(var))

    def next_value(self, var: ir.Var) -> ir.Expr | None:
        return paths.merge(self.body, lambda end: end.values.get(var.name, var) if end.goes_on else None)

    @cached_property
    def moving(self) -> frozenset[str]:
        """The variables that differ from one iteration to the next."""
        return frozenset(var.name for var in (*self.state, *([self.counter.index] if self.counter else [])))

    @cached_property
    def still(self) -> frozenset[str]:
        """The other variables that an invariant may mention."""
        visible = (*self.fixed, *map(self.entry, self.state), *self.arguments.values())
        return frozenset(var.name for var in visible)

    @cached_property
    def arguments(self) -> dict[str, ir.Var]:
        """For each argument of the marked function, a variable that holds it here, if there is one."""
        parameters = self.spec.model.parameters
        if self.function.name == MODEL:
            return {var.name: argument(self.function, var) for var in parameters}
        pairs = itertools.product(parameters, (*self.fixed, *map(self.entry, self.state)))
        return {given.name: var for given, var in pairs if self.copies(var, given)}

    def copies(self, var: ir.Var, parameter: ir.Var) -> bool:
        key = in_contract(parameter.name)
        return var.type == parameter.type and all(head.get(var.name) == head[key] for head in self._first)

    @cached_property
    def tests(self) -> list[ir.Expr]:
        """The conditions that an iteration looks at, its own first."""
        own = [] if isinstance(self.loop.control, ir.Counter) else [b.unguarded(self.loop.control)]
        return list(dict.fromkeys([*own, *(test for path, _ in paths.ends(self.body) for test in path)]))

    @cached_property
    def terms(self) -> list[ir.Expr]:
        """What an iteration computes from the variables at its head."""
        ends = [end for _, end in paths.ends(self.body)]
        computed = [value for end in ends for value in (*end.values.values(), end.result) if value]
        return [term for term in b.subterms(*self.tests, *computed) if b.names(term) <= self.moving | self.still]

    @cached_property
    def clock(self) -> tuple[ir.Var, ir.Expr, int] | None:
        """A variable that moves by one in each iteration, where it starts, and which way it goes."""
        if self.counter:
            return self.counter.index, b.unguarded(self.counter.start), 1
        for var, step in itertools.product(self.state, (1, -1)):
            if var.type == INT and self.next_value(var) == b.offset(var, step):
                return var, self.initial(var), step
        return None

    @cached_property
    def results(self) -> list[ir.Expr]:
        """What the function would return if the loop ended now, and then each variable that it changes."""
        rest = paths.follow(paths.after(self.function.body, self.loop) or ())
        returned = [end.result for _, end in paths.ends(rest) if end.result]
        usable = [
            term for term in returned if b.names(term) & self.moving and b.names(term) <= self.moving | self.still
        ]
        return list(dict.fromkeys([*usable, *self.state]))

    def probe(self, expr: ir.Expr) -> tuple[Any, ...] | None:
        """Its values at a few heads, or None if it has none at one of them."""
        run, values = self.machine.value(expr), []
        for head in self._probes:
            values.append(run(head))
            if values[-1] is FAILED:
                return None
        return tuple(values)

    def holds(self, claim: ir.Expr) -> bool:
        return self._holds(claim, self.heads)

    def _holds(self, claim: ir.Expr, heads: Iterable[Values]) -> bool:
        run = self.machine.value(claim)
        return all(run(head) is True for head in heads)

    def once_started(self, claim: ir.Expr) -> ir.Expr | None:
        """A claim that only the first iteration makes true, with an exception for the state before it."""
        if not self._later or self.holds(claim) or not self._holds(claim, self._later):
            return None
        same = [b.make("{0} == {1}", var, self.initial(var)) for var in self.state if var.name in b.names(claim)]
        if self.counter:
            same.insert(0, apply("{0} == {1}", self.counter.index, self.counter.start))
        return b.either(b.conjunction(filter(None, same)), claim)
