"""Searching for inputs that make each test of a model go the way that no input has yet.

From the input that came nearest, it tries the solution of the path's linear conditions, then the values that the test
compared, then a search along each integer, character and length, and then changes by chance. The budget counts steps of
the interpreter, so every machine finds the same inputs.
"""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass

from pytest_code2lean.ir.types import Type
from pytest_code2lean.passes.branch_numbers import Numbering
from pytest_code2lean.sampling.generation import Generator
from pytest_code2lean.sampling.solver import edits, linear
from pytest_code2lean.sampling.solver.tracing import Goal, Miss, Trace, Tracer, conditions
from pytest_code2lean.sampling.values import Args, frozen, wrapped

#: In steps: for one run; for each goal and for all, in the round that every test gets; and the same in each later
#: round, which is only for the tests that lead to a branch that has to be reached.
_RUN = 30_000
_BRIEF = 1_500, 6_000
_THOROUGH = (8_000, 60_000), (50_000, 200_000)
#: What making and starting a run counts for.
_OVERHEAD = 10
_SEEDS, _DIRECTED, _BY_CHANCE = 4, 60, 40
_MOST_NUMBERS, _MOST_CONDITIONS = 64, 200
#: The steps along a scale that are tried until one changes the distance.
_STRIDES = (1, 16, 1000, 10**6, 10**12)


class _Over(Exception):
    """The goal is met, or its budget is spent."""


@dataclass(frozen=True)
class _Near:
    args: Args
    miss: Miss


class Solver:
    def __init__(self, numbering: Numbering, type_: Type, generator: Generator, usable: Callable[[Args], bool]) -> None:
        """`type_` is that of the tuple of arguments, as plain data."""
        self._numbering, self._type, self._generator, self._usable = numbering, type_, generator, usable
        self._tracer = Tracer(numbering)
        self._met = self._tracer.settled
        self._missing = set(range(len(numbering.branches)))
        self._seeds: dict[Goal, list[_Near]] = {}
        self._found: list[Args] = []
        self._spent = self._limit = 0
        self._goal = Goal((), 0, False)
        self._tried: dict[Hashable, _Near | None] = {}

    def solve(self, given: Sequence[Args]) -> list[Args]:
        """New inputs. `given` were admitted by `requires`, and the simplest come first."""
        for args in given:
            self._note(args, self._tracer.run(args, _RUN, admitted=True))
            if not self._missing and (not self._open() or self._spent > _RUN):
                break
            if self._spent > 10 * _RUN:
                break
        self._round(self._open, *_BRIEF)
        for each, total in _THOROUGH:
            self._round(self._leading, each, total)
        return self._found

    def _open(self) -> list[Goal]:
        """Those that lead to a branch come first."""
        leading = self._leading(matter=False)
        return [*leading, *(goal for goal in self._seeds if goal not in self._met and goal not in leading)]

    def _leading(self, matter: bool = True) -> list[Goal]:
        branches, missing = self._numbering.branches, self._missing
        first = self._numbering.first_of(missing) if matter else [branches[number] for number in sorted(missing)]
        spans = [
            range(min(branch.parent, branch.statement), branch.number)
            for branch in first
            if branch.parent not in missing
        ]
        unmet = [goal for goal in self._seeds if goal not in self._met]
        return [goal for goal in unmet if any(at in span for at in goal.statements for span in spans)]

    def _round(self, goals: Callable[[], list[Goal]], each: int, total: int) -> None:
        done, end = set(), self._spent + total
        while self._spent < end and (goal := next((goal for goal in goals() if goal not in done), None)):
            done.add(goal)
            self._goal, self._limit, self._tried = goal, self._spent + each, {}
            with contextlib.suppress(_Over):
                for turn in itertools.count():
                    self._climb(self._seeds[goal][turn % len(self._seeds[goal])], again=turn > 0)
            # Progress earns its cost back, so that a function with many rare branches gets to all of them.
            end += each - (self._limit - self._spent) if goal in self._met else 0

    def _note(self, args: Args, trace: Trace) -> bool:
        """Whether the run did anything new."""
        self._spent += trace.work + _OVERHEAD
        news = bool(trace.branches & self._missing or trace.met - self._met)
        self._missing -= trace.branches
        self._met |= trace.met
        for goal, miss in trace.missed.items():
            seeds = self._seeds.setdefault(goal, [])
            if len(seeds) < _SEEDS or miss.gap < seeds[-1].miss.gap:
                seeds[:] = sorted([*seeds, _Near(args, miss)], key=lambda near: near.miss.gap)[:_SEEDS]
        return news

    def _try(self, args: Args | None, mend: bool = True) -> _Near | None:
        """None if the input is refused, or does not come to the goal's test. Raises `_Over`."""
        self._spent += 1
        if self._spent > self._limit:
            raise _Over
        if args is None:
            return None
        args = wrapped(args, self._type)
        self._spent += edits.weight(args) // 8
        if (key := frozen(args)) in self._tried or not self._usable(args):
            return self._tried.get(key)
        trace = self._tracer.run(args, _RUN)
        # A run that was cut short may not end in Python either, so it reaches nothing.
        if not trace.finished:
            trace = Trace([], refusal=trace.refusal, work=trace.work)
        if self._note(args, trace):
            self._found.append(args)
        if self._goal in self._met:
            raise _Over
        miss = trace.missed.get(self._goal)
        near = self._tried[key] = _Near(args, miss) if miss else None
        if trace.refusal and mend and len(self._tried) % 4 == 0:
            return self._try(next(self._solutions(args, lambda again: again.refusal), None), mend=False)
        return near

    def _climb(self, near: _Near, again: bool) -> None:
        scales = list(edits.scales(near.args, self._type))
        if again and scales:
            # A step away from where an earlier climb got stuck.
            pick = self._generator.random
            near = self._try(pick.choice(scales)(pick.choice((-1, 1)))) or near
        while True:
            start, near = near, self._directed(near) or near
            near = self._along_scales(near, again) or near
            if near is start and (near := self._by_chance(near) or near) is start:
                return

    def _directed(self, near: _Near) -> _Near | None:
        solutions = self._solutions(near.args, lambda trace: trace.missed.get(self._goal))
        for args in itertools.islice(
            itertools.chain(solutions, edits.towards(near.args, self._type, near.miss)), _DIRECTED
        ):
            if (found := self._try(args)) and found.miss.gap < near.miss.gap:
                return found
        return None

    def _solutions(self, args: Args, which: Callable[[Trace], Miss | None]) -> Iterator[Args]:
        """Inputs that take the same path as far as one comparison, and then the other way, if all is linear."""
        path: list[linear.Condition] = []
        numbers = itertools.count()

        def unknown(place: tuple[int, ...], value: int) -> int:
            return linear.Linear.of(value, {place: 1}, path) if next(numbers) < _MOST_NUMBERS else value

        symbolic = edits.with_numbers(args, self._type, unknown)
        if not next(numbers):
            return
        trace = self._tracer.run(symbolic, _RUN // 10, path=path)
        self._spent += 2 * trace.work + _OVERHEAD
        if not (miss := which(trace)):
            return
        before = path[: miss.position]
        before = list({(c.value, frozenset(c.slopes.items()), c.exact): c for c in before if c.slopes}.values())
        before = before[: _MOST_CONDITIONS // 2] + before[_MOST_CONDITIONS // 2 :][-_MOST_CONDITIONS // 2 :]
        for way in conditions(miss.op, miss.operands, not miss.outcome):
            # The path may be stricter than the goal needs.
            for kept in (before, []) if before else ([],):
                self._spent += _OVERHEAD + 4 * len(kept)
                if change := linear.solve([*kept, *way]):
                    yield edits.with_numbers(args, self._type, lambda place, value: value + change.get(place, 0))
                    break

    def _along_scales(self, near: _Near, shuffled: bool) -> _Near | None:
        scales = list(edits.scales(near.args, self._type))
        if shuffled:
            self._generator.random.shuffle(scales)
        for scale in scales:
            for sign in (1, -1):
                if found := self._along(near, lambda steps: scale(sign * steps)):  # noqa: B023
                    return found
        return None

    def _along(self, start: _Near, scale: Callable[[int], Args | None]) -> _Near | None:
        for stride in _STRIDES:
            best = self._try(scale(stride))
            if not best or best.miss.gap != start.miss.gap:
                break
        if not best or best.miss.gap >= start.miss.gap:
            return None
        before, after = start.miss.gap[1], best.miss.gap[1]
        # Where the distance would be nothing if it went on falling at this rate.
        steps = -(-before * stride // (before - after)) if after < before else 2 * stride
        while steps > stride:
            if (found := self._try(scale(steps))) and found.miss.gap < best.miss.gap:
                best, stride, steps = found, steps, 2 * steps
            else:
                steps = steps // 2 if steps < 64 * stride else steps // 16
        return best

    def _by_chance(self, near: _Near) -> _Near | None:
        """It also wanders among inputs that are as near, since two changes may be needed before anything shows."""
        here = near
        for _ in range(_BY_CHANCE):
            found = self._try(self._changed(here))
            if found and found.miss.gap < near.miss.gap:
                return found
            if (
                found
                and found.miss.gap == near.miss.gap
                and edits.weight(found.args) < 2 * edits.weight(near.args) + 20
            ):
                here = found
                self._try(next(self._solutions(here.args, lambda trace: trace.missed.get(self._goal)), None))
        return None

    def _changed(self, near: _Near) -> Args:
        """At times with an argument of an input that was solved for, as a test of several flags needs."""
        pick = self._generator.random
        if self._found and near.args and pick.random() < 0.25:
            at = pick.randrange(len(near.args))
            return (*near.args[:at], pick.choice(self._found)[at], *near.args[at + 1 :])
        return edits.mutated(near.args, self._type, self._generator)
