"""Finding, among the guesses, some that together prove a function. Z3 says which ones each goal needs.

Lean gives the goals once, with `Py.Unknown` for each invariant. The contract's goals are put to Z3 with guesses in its
place. A guess that was needed has to be shown wherever that invariant is due, and is dropped if it cannot be.
"""

from __future__ import annotations

import itertools
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from pytest_code2lean import ir
from pytest_code2lean.checker import Goal
from pytest_code2lean.search.proving.guesses import Guess
from pytest_code2lean.search.proving.places import Place
from pytest_code2lean.search.proving.readings import Readings
from pytest_code2lean.search.solving import terms as t
from pytest_code2lean.search.solving.problems import Problem, Reading
from pytest_code2lean.search.solving.solver import QUICK, THOROUGH, Budget, Solver
from pytest_code2lean.search.solving.terms import Term

_ONE_BY_ONE = 12
_UNLIKELY, _HOPELESS = 2.0, 2.9


class Unknown(Protocol):
    """An invariant, or what a recursive helper takes or gives."""

    number: int
    chosen: list[Guess]
    measures: list[ir.Expr]

    @property
    def place(self) -> Place: ...
    @property
    def pool(self) -> Sequence[Guess]: ...
    def confirms(self, guess: Guess) -> bool: ...


#: A goal, by its position, and if its target is unknown, the guess that is to be shown there.
_Task = tuple[int, Guess | None]
_Use = tuple[Unknown, Guess]


@dataclass(frozen=True)
class _Clause:
    goal: Goal
    facts: tuple[Term, ...]
    assumed: tuple[Term, ...]
    target: Term

    @classmethod
    def of(cls, goal: Goal) -> _Clause:
        problem = Reading(goal).problem
        facts = tuple(each for each in problem.hypotheses if each.head != "Py.Unknown")
        return cls(goal, facts, tuple(each for each in problem.hypotheses if each not in facts), problem.target)


class Inference:
    def __init__(self, goals: Sequence[Goal], unknowns: Sequence[Unknown], readings: Readings, solver: Solver) -> None:
        self._clauses = [_Clause.of(goal) for goal in goals]
        self._unknowns = {unknown.number: unknown for unknown in unknowns}
        self._readings, self._solver = readings, solver
        self._deadline = 0.0
        self._dropped: set[Guess] = set()
        self._uses: dict[_Task, list[_Use]] = {}
        #: The goal of the claim itself that Z3 could not prove.
        self.open: Goal | None = None

    def succeeds(self, deadline: float) -> bool:
        """If so, it sets each unknown's clauses."""
        self._deadline = deadline
        while True:
            needed, pending = self._needed()
            if pending is None:
                break
            at, guess = pending
            if (uses := self._prove(self._clauses[at], guess, needed)) is not None:
                self._uses[pending] = uses
            elif time.monotonic() > deadline:
                return False
            elif guess:
                self._drop(guess)
            elif not self._next_measure(self._clauses[at]):
                self.open = self._clauses[at].goal
                return False
        for unknown in self._unknowns.values():
            unknown.chosen = [guess for guess in unknown.pool if guess in needed]
        return True

    def _needed(self) -> tuple[set[Guess], _Task | None]:
        """The guesses that the proofs so far rest on, and the next thing to prove: about a guess, if there is one."""
        needed: set[Guess] = set()
        tasks: list[_Task] = [(at, None) for at, each in enumerate(self._clauses) if each.target.head != "Py.Unknown"]
        # A hint that is only arithmetic costs little, so it is kept even if no goal needs it.
        hints = ((each, g) for each in self._unknowns.values() for g in each.pool if g.is_hint and g.is_linear)
        for unknown, guess in itertools.chain(hints, (use for task in tasks for use in self._uses.get(task, ()))):
            if guess not in needed and guess not in self._dropped:
                needed.add(guess)
                tasks += [(at, guess) for at, each in enumerate(self._clauses) if self._unknown(each.target) is unknown]
        waiting = [task for task in tasks if task not in self._uses]
        return needed, max(waiting, key=lambda task: task[1].cost if task[1] else -1, default=None)

    def _unknown(self, term: Term) -> Unknown | None:
        return self._unknowns[int(term.args[0].head)] if term.head in ("Py.Unknown", "Py.Measure") else None

    def _drop(self, guess: Guess) -> None:
        self._dropped.add(guess)
        self._uses = {task: uses for task, uses in self._uses.items() if all(used is not guess for _, used in uses)}

    def _next_measure(self, clause: _Clause) -> bool:
        unknown = next(filter(None, map(self._unknown, t.subterms(clause.target))), None)
        if not unknown or len(unknown.measures) < 2:
            return False
        del unknown.measures[0]
        label = clause.goal.label
        self._uses = {task: uses for task, uses in self._uses.items() if self._clauses[task[0]].goal.label != label}
        return True

    def _target(self, clause: _Clause, guess: Guess | None) -> Term | None:
        if guess:
            return self._at(clause.target, [guess.claim]).get(guess.claim)
        values = {}
        for part in (part for part in t.subterms(clause.target) if part.head == "Py.Measure"):
            measures = self._unknowns[int(part.args[0].head)].measures[:1]
            values[part] = next(iter(self._at(part, measures).values()), t.number(0))
        return t.replaced(clause.target, values)

    def _at(self, applied: Term, exprs: Sequence[ir.Expr]) -> dict[ir.Expr, Term]:
        place = self._unknowns[int(applied.args[0].head)].place
        return self._readings.at(place.variables, exprs, applied.args[1])

    def _prove(self, clause: _Clause, wanted: Guess | None, needed: set[Guess]) -> list[_Use] | None:
        target = self._target(clause, wanted)
        for among, budget in self._ways(clause, wanted, needed) if target else ():
            while target and time.monotonic() < self._deadline:
                offered = self._offered(clause, among, needed)
                if (core := self._core(Problem((*clause.facts, *offered), target), offered, needed, budget)) is None:
                    break
                uses = [offered[each] for each in core if each in offered]
                if not (false := [guess for unknown, guess in uses if not unknown.confirms(guess)]):
                    return uses
                for guess in false:
                    self._drop(guess)
        return None

    def _core(
        self, problem: Problem, offered: Mapping[Term, _Use], needed: set[Guess], budget: Budget
    ) -> Sequence[Term] | None:
        """With as few new guesses as will do, since each has to be proved in its turn."""
        if not (solved := self._solver.needed(problem, budget)):
            return None
        core = solved.problem.hypotheses
        fresh = [each for each in core if each in offered and offered[each][1] not in needed]
        kept = [each for each in problem.hypotheses if each not in offered or offered[each][1] in needed]
        for spared in sorted(fresh, key=lambda each: -offered[each][1].cost) if len(fresh) > 1 else ():
            fewer = Problem((*kept, *(each for each in fresh if each in core and each is not spared)), problem.target)
            if spared in core and (leaner := self._solver.needed(fewer, solved.budget)):
                core = leaner.problem.hypotheses
        return core

    def _ways(self, clause: _Clause, wanted: Guess | None, needed: set[Guess]) -> Iterator[tuple[set[Guess], Budget]]:
        """The guesses to offer: ever more, and then, since many can drown Z3, few at a time."""
        unknowns = list(filter(None, map(self._unknown, clause.assumed)))
        chosen = {guess for each in unknowns for guess in each.chosen}
        usable = [
            g
            for each in unknowns
            for g in each.pool
            if not g.is_last and (g.cost < _HOPELESS or g in chosen or g.is_hint)
        ]
        plain = {guess for guess in usable if guess.is_linear or guess is wanted}
        known = needed | plain | {guess for guess in usable if guess.is_hint}
        wider = [known | chosen.intersection(usable), known.union(usable)]
        yield needed, QUICK[1]
        yield from itertools.product([known, *wider], QUICK)
        if not wanted or wanted.cost < _UNLIKELY or wanted.is_hint:
            yield from itertools.product(wider, THOROUGH)
            others = sorted(
                (g for g in usable if g not in plain and g not in self._dropped), key=lambda g: (g not in known, g.cost)
            )
            yield from ((plain | {other}, THOROUGH[-2]) for other in others[:_ONE_BY_ONE])

    def _offered(self, clause: _Clause, among: set[Guess], needed: set[Guess]) -> dict[Term, _Use]:
        found: dict[Term, _Use] = {}
        for applied in clause.assumed:
            unknown = self._unknowns[int(applied.args[0].head)]
            guesses = [guess for guess in unknown.pool if guess in among and guess not in self._dropped]
            terms = self._at(applied, [guess.claim for guess in guesses])
            for guess in sorted(guesses, key=lambda each: each not in needed):
                if guess.claim in terms and terms[guess.claim] not in clause.facts:
                    found.setdefault(terms[guess.claim], (unknown, guess))
        return found
