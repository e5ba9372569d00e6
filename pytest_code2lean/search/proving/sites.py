"""One loop: what its invariant may mention, what an iteration does, and which claims its traces bear out."""

from __future__ import annotations

import itertools
import random
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import effects, types
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.interpreter import FAILED, on_entry
from pytest_code2lean.ir.spec import OUTCOME, FunctionSpec
from pytest_code2lean.ir.types import INT
from pytest_code2lean.library import apply, widen
from pytest_code2lean.passes.liveness import loop_layouts
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving import paths, promises
from pytest_code2lean.search.proving.places import Place
from pytest_code2lean.search.proving.traces import Traces, in_contract, unhidden
from pytest_code2lean.source.hints import argument

_HEADS_PER_RUN = 14
_HEADS, _FIRST_HEADS = 500, 250
_PROBES, _SCREENED = 16, 60


class Site(Place):
    def __init__(
        self,
        spec: FunctionSpec,
        function: ir.Function,
        loop: ir.Loop,
        traces: Traces,
        carried: Sequence[ir.Expr] = (),
        *,
        is_walked: bool = False,
    ) -> None:
        """If it `is_walked` in the marked function's own proof, a helper's invariant can name that one's arguments."""
        outer = unhidden(spec) if is_walked and spec.root not in spec.reached(spec.model) else {}
        own = ir.assigned(*function.body).union(var.name for var in function.parameters)
        self._outer = {name: var for name, var in outer.items() if name not in own}
        #: What the contract says of this function's value, if it is a helper.
        self._carried = carried
        self.spec, self.function, self.loop, self.machine = spec, function, loop, traces.machine
        self.traces = traces
        layout = loop_layouts(function)[loop.number]
        self.fixed = layout.fixed
        self.state = layout.state
        self.counter = loop.control if isinstance(loop.control, ir.Counter) else None
        self.runs = [run for run in traces.runs[function.name, loop.number] if run]
        self.body = paths.follow(loop.body)
        # Not by a stride, which would see only one of the runs that each call makes.
        picked = sorted(random.Random(0).sample(range(len(self.runs)), min(len(self.runs), _FIRST_HEADS)))
        self._first = [self.runs[at][0] for at in picked]
        self._later = [head for run in self.runs for head in [*run[1:-1][:_HEADS_PER_RUN], *run[1:][-1:]]]
        random.Random(0).shuffle(self._later)
        del self._later[_HEADS:]
        self.heads = self._later + self._first
        self._probes = self._later[:_PROBES] or self._first[:_PROBES]
        hints = spec.hints_for(function.name, loop.number)
        self.hinted_invariants = [
            part for hint in hints if hint.invariant for part in b.conjuncts(b.unguarded(hint.invariant))
        ]
        self.hinted_measure = next((hint.measure for hint in hints if hint.measure), None)
        index = [self.counter.index] if self.counter else []
        visible = (*self.state, *index, *self.fixed, *self.arguments.values(), *map(self.entry, self.state))
        self.variables = tuple({var.name: var for var in visible}.values())
        self.ends = [self.machine.value(end) for end in (self.counter.start, self.counter.stop)] if self.counter else []

    def entry(self, var: ir.Var) -> ir.Var:
        return ir.Var(on_entry(var.name), var.type)

    def initial(self, var: ir.Var) -> ir.Expr:
        """The value before the loop, as a literal if the code sets it to one."""
        seen = {repr(head.get(var.name)) for head in self._first}
        given = (
            node.value
            for node in ir.walk(self.function)
            if isinstance(node, ir.Assign) and node.var.name == var.name and types.fits(node.var.type, var.type)
        )
        literals = [widen(value, var.type) for value in given if not ir.free(value) and not effects.may_fail(value)]
        return next((each for each in literals if seen == {repr(self.machine.value(each)({}))}), self.entry(var))

    def keeps_length(self, var: ir.Var) -> bool:
        return self.holds(apply(ops.EQUAL, apply(ops.LEN, var), apply(ops.LEN, self.entry(var))), self.sample)

    def reorders(self, items: ir.Expr, other: ir.Expr) -> bool:
        """Whether it has the items of the other list, and the loop leaves it as it is."""
        if items.type != other.type or not isinstance(items.type, types.ListType) or self.moves(items):
            return False
        these, those = self.probe(items), self.probe(other)
        pairs = zip(these or (), those or (), strict=False)
        return bool(these and those) and all(sorted(map(repr, one)) == sorted(map(repr, two)) for one, two in pairs)

    def next_value(self, var: ir.Var) -> ir.Expr | None:
        return paths.merge(self.body, lambda end: end.values.get(var.name, var) if end.goes_on else None)

    @cached_property
    def can_leave(self) -> bool:
        """Whether it may stop before it has gone through everything."""
        return not self.counter or any(isinstance(node, ir.Return | ir.Break) for node in ir.walk(*self.loop.body))

    @cached_property
    def moving(self) -> frozenset[str]:
        """The variables that differ from one iteration to the next."""
        return frozenset(var.name for var in (*self.state, *([self.counter.index] if self.counter else [])))

    @cached_property
    def jumping(self) -> frozenset[str]:
        """The integers that some iteration sets by halving."""
        given = ((name, value) for _, end in paths.ends(self.body) for name, value in end.values.items())
        halves = (ops.FLOOR_DIVIDE, ops.SHIFT_RIGHT)
        return frozenset(name for name, value in given if any(b.applies(term, *halves) for term in ir.walk(value)))

    @cached_property
    def reduced(self) -> frozenset[str]:
        """The integers that each iteration sets to a remainder."""
        return frozenset(var.name for var in self.state if b.applies(self.next_value(var), ops.MODULO, ops.BIT_AND))

    @cached_property
    def still(self) -> frozenset[str]:
        """The other variables that an invariant may mention."""
        visible = (*self.fixed, *map(self.entry, self.state), *self.arguments.values())
        return frozenset(var.name for var in visible)

    @cached_property
    def arguments(self) -> dict[str, ir.Var]:
        """For each argument of the marked function, a variable that holds it here, if there is one."""
        parameters = self.spec.model.parameters
        if self.function.name == self.spec.root:
            return {var.name: argument(self.function, var) for var in parameters}
        pairs = itertools.product(parameters, (*map(self.entry, self.state), *self.fixed))
        return {**self._outer, **{given.name: var for given, var in pairs if self.copies(var, given)}}

    @cached_property
    def foreign(self) -> frozenset[str]:
        """The marked function's arguments that an invariant of this helper may name, though a hint cannot."""
        return frozenset(var.name for var in self._outer.values() if self.function.name != self.spec.root)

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
    def claims(self) -> list[ir.Expr]:
        """The conjuncts of the contract, in this loop's names."""
        return [b.bind(part, self.arguments) for part in (*promises.conjuncts(self.spec), *self._carried)]

    @cached_property
    def around(self) -> list[ir.Loop]:
        loops = [node for node in ir.walk(self.function) if isinstance(node, ir.Loop)]
        return [loop for loop in loops if any(node is self.loop for node in ir.walk(*loop.body))]

    @cached_property
    def pieces(self) -> list[ir.Expr]:
        targets = [var for var in self.fixed if any(var.name in ir.assigned(*loop.body) for loop in self.around)]
        found = promises.pieces(self.claims, targets, is_search=self.can_leave)
        # An argument may have been changed before the loop, as by `abs`.
        given = {self.arguments.get(var.name): self.entry(var) for var in self.state if var.name in self.steering}
        changed = {old.name: new for old, new in given.items() if old and old.type == new.type}
        changed = {
            name: new for name, new in changed.items() if any(head[name] != head[new.name] for head in self._first)
        }
        found += [b.bind(term, changed) for term in found if b.names(term) & changed.keys()]
        found += promises.references(
            self.spec, [*(self.entry(var) for var in self.state if var.name in self.steering), *self.fixed]
        )
        return [term for term in found if b.names(term) and b.names(term) <= self.still | {OUTCOME}]

    @cached_property
    def limits(self) -> list[ir.Expr]:
        ends = [b.unguarded(end) for end in (self.counter.start, self.counter.stop)] if self.counter else []
        target = [b.unguarded(node.value) for node in self.loop.body[:1] if isinstance(node, ir.Assign)]
        found = [*super().limits, *ends, *(each for each in target if self.counter and b.is_linear(each))]
        return [each for each in found if b.names(each) <= self.moving | self.still]

    @cached_property
    def steering(self) -> frozenset[str]:
        """The variables that the loop's own test, an index, a divisor or an exponent depends on."""
        risky = [node for node in ir.walk(self.function) if isinstance(node, ir.Call | ir.Prim)]
        positions = [node.args[1] for node in risky if b.applies(node, ops.ITEM, ops.PREFIX, ops.SUFFIX, ops.POWER)]
        own = [] if self.counter else self.tests[:1]
        return frozenset[str]().union(*map(b.names, [*own, *positions]))

    @cached_property
    def bounding(self) -> frozenset[str]:
        """What those may be bounded by."""
        read = [term.args[0] for term in self.terms if b.applies(term, ops.ITEM)]
        return self.steering.union(*map(b.names, read), [self.counter.index.name] if self.counter else [])

    @cached_property
    def moduli(self) -> list[ir.Expr]:
        """What the code or the contract takes remainders by."""
        terms = b.subterms(self.function, *(clause.expr for clause in self.spec.ensures))
        found = [term.args[1] for term in terms if b.applies(term, ops.MODULO) and term.type == INT]
        masks = [term.args[1] for term in terms if b.applies(term, ops.BIT_AND) and term.row.literals]
        found += [b.offset(mask, 1) for mask in masks]
        return [modulus for modulus in dict.fromkeys(found) if b.names(modulus) <= self.still][:4]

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
        return list(dict.fromkeys([*(ir.bare(term) for term in usable), *usable, *self.state]))

    def probe(self, expr: ir.Expr) -> tuple[Any, ...] | None:
        """Its values at a few heads, or None if it has none at one of them."""
        run, values = self.machine.value(expr), []
        for head in self._probes:
            values.append(run(head))
            if values[-1] is FAILED:
                return None
        return tuple(values)

    def screened(self, claim: ir.Expr) -> ir.Expr | None:
        """The claim, if a sample of heads bears it out. If the first iteration makes it true, it gets an exception."""
        if not self.holds(claim, self._later[:_SCREENED]):
            return None
        if self.holds(claim, self._first):
            return claim
        same = [b.make(ops.EQUAL, var, self.initial(var)) for var in self.state if var.name in b.names(claim)]
        if self.clock:
            same.insert(0, at_start := apply(ops.EQUAL, self.clock[0], self.clock[1]))
            claim = ir.Logic(True, b.negation(at_start), claim)
        return b.either(b.conjunction(filter(None, same)), claim) if self._later else None
