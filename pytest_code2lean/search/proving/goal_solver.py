"""Asking Lean which tactic closes each goal that a script leaves."""

from __future__ import annotations

import contextlib
import functools
import textwrap
import time
from collections.abc import Iterator, Sequence

from pytest_code2lean.checker import Checker, Chunk, Declaration, Failure, Goal, Plan, Tactic
from pytest_code2lean.search.proving.portfolio import Effort, solver_effort, tactics_for
from pytest_code2lean.search.solving.certificates import certificates
from pytest_code2lean.search.solving.literals import Declared, Literals
from pytest_code2lean.search.solving.solver import Solver
from pytest_code2lean.search.solving.theory import Theory

_SECONDS_TO_PRINT = 30
_CERTIFIED = 40_000
#: The library's facts are the same for every checker, so they are read once.
_theories: list[Theory] = []


class Stopped(Exception):
    """The time is up, or Lean could not run a script. The message says which."""


class Closer:
    """Remembers what became of each goal, since many come up again under other invariants."""

    def __init__(
        self, checker: Checker, chunks: Sequence[Chunk], timeout: float, declared: Declared | None = None
    ) -> None:
        self._checker, self._timeout, self._declared = checker, timeout, declared or Declared({}, {}, {})
        self._deadline, self._spare = time.monotonic() + timeout, timeout
        self._is_writing = False
        self.chunks = list(chunks)
        self._winners: dict[Goal, str] = {}
        self._resisted: dict[Goal, Effort] = {}
        self._fitting, self._portfolio = functools.cache(tactics_for), functools.cache(self._tactics)

    @functools.cached_property
    def solver(self) -> Solver:
        if not _theories:
            found = self._checker.facts()
            self._stop_at(found.failure)
            _theories.append(Theory(found.goals))
        return Solver(_theories[0], Literals(self._declared))

    def _tactics(self, goal: Goal, effort: Effort) -> list[Tactic]:
        self.remaining()
        found = [tactic for cost, tactic in self._fitting(goal) if cost is effort]
        if effort is solver_effort(goal):
            first = int(effort is Effort.CHEAP)
            found[first:first] = (Tactic(each, _CERTIFIED) for each in certificates(self.solver, goal))
        return found

    def remaining(self) -> float:
        if (left := self._deadline - time.monotonic()) <= 0:
            raise Stopped(f"The search ran out of its {self._timeout:g} seconds.")
        return left

    @contextlib.contextmanager
    def writing(self) -> Iterator[None]:
        """Writing out what Z3 has found takes its time from a second time-out first."""
        started, spare = time.monotonic(), self._spare
        self._deadline, self._is_writing = self._deadline + spare, True
        try:
            yield
        finally:
            self._spare = max(0, spare - (time.monotonic() - started))
            self._deadline, self._is_writing = self._deadline - self._spare, False

    def outline(self, text: str) -> Sequence[Declaration]:
        """None of them, unless all of it gets past the sanitizer."""
        found = self._checker.outline([*self.chunks, Chunk(text, False)], timeout=self.remaining())
        return () if found.failure else found.declarations

    def goals(self, claim: str, script: str) -> list[Goal]:
        found = self._checker.goals(self.chunks, claim, script, timeout=self.remaining())
        self._stop_at(found.failure)
        return list(found.goals)

    def goals_or_none(self, claim: str, script: str) -> Sequence[Goal] | None:
        """None, if the script fails."""
        found = self._checker.goals(self.chunks, claim, script, timeout=self.remaining())
        return None if found.failure else found.goals

    def closes(self, claim: str, script: str, tactic: Tactic) -> bool:
        """Whether it closes the script's only goal."""
        return list(self._checker.explore(self.chunks, claim, script, [tactic], timeout=self.remaining()).winners) == [
            0
        ]

    def printed(self, claim: str, script: str, goal: Goal) -> str:
        """One of the script's goals, for a reader. It is wanted once the search is over, so it has time of its own."""
        found = self._checker.goals(self.chunks, claim, script, printed=True, timeout=_SECONDS_TO_PRINT)
        return next((each.text for each in found.goals if each == goal), "")

    def open(self, goals: Sequence[Goal]) -> list[Goal]:
        """Those that resisted the most come first."""
        left = [goal for goal in goals if goal not in self._winners]
        return sorted(left, key=lambda goal: -self._resisted.get(goal, 0))

    def resisting(
        self, claim: str, script: str, goals: Sequence[Goal], effort: Effort, *, stop: bool = False
    ) -> list[Goal]:
        """Of the goals with one label, none is tried after one has resisted; with `stop`, none at all is."""
        groups = [None if stop else goal.label for goal in goals]
        lost = {group for goal, group in zip(goals, groups, strict=True) if self._resists(goal, effort)}
        fresh = [goal not in self._winners and group not in lost for goal, group in zip(goals, groups, strict=True)]
        orders = [self._order(goal, effort) if wanted else [] for goal, wanted in zip(goals, fresh, strict=True)]
        tactics = list(dict.fromkeys(tactic for order in orders for tactic in order))
        plans = [
            Plan(tuple(map(tactics.index, order)), groups.index(group)) if wanted else Plan((), len(goals))
            for order, group, wanted in zip(orders, groups, fresh, strict=True)
        ]
        if any(fresh):
            is_found = all(any(each.heartbeats == _CERTIFIED for each in order) for order in orders if order)
            with self.writing() if is_found and not self._is_writing else contextlib.nullcontext():
                limit = self.remaining()
                found = self._checker.explore(self.chunks, claim, script, tactics, plans=plans, timeout=limit)
            for goal, group, wanted, winner in zip(goals, groups, fresh, found.winners, strict=False):
                if wanted and winner is not None:
                    self._winners[goal] = tactics[winner].text
                elif wanted and group not in lost:
                    self._resisted[goal] = effort
                    lost.add(group)
            self._stop_at(found.failure)
        return self.open(goals)

    def proof(self, script: str, goals: Sequence[Goal]) -> str:
        """The script, then the tactic that won each goal, indented as the body of a theorem."""
        tactics = (self._winners.get(goal, "done" if goal in self._resisted else "py_close") for goal in goals)
        bullets = ("· " + tactic.replace("\n", "\n  ") for tactic in tactics)
        return textwrap.indent("".join(f"{part}\n" for part in (script, *bullets)), "  ")

    def _resists(self, goal: Goal, effort: Effort) -> bool:
        return goal not in self._winners and self._resisted.get(goal, 0) >= effort

    def _order(self, goal: Goal, effort: Effort) -> list[Tactic]:
        untried = range(self._resisted.get(goal, 0) + 1, effort + 1)
        return [tactic for cost in untried for tactic in self._portfolio(goal, Effort(cost))]

    def _stop_at(self, failure: Failure | None) -> None:
        if failure:
            self.remaining()
            raise Stopped(f"Lean could not follow the function's paths: {failure.message}")
