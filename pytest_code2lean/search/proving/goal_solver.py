"""Asking Lean which tactic closes each goal that a script leaves."""

from __future__ import annotations

import contextlib
import functools
import textwrap
import time
from collections.abc import Iterator, Sequence

from pytest_code2lean.checker import Checker, Chunk, Declaration, Failure, Goal, Plan, Tactic
from pytest_code2lean.search.proving.portfolio import PLAIN, Effort, is_parsing, tactics_for
from pytest_code2lean.search.solving.certificates import certificates
from pytest_code2lean.search.solving.literals import Declared, Literals
from pytest_code2lean.search.solving.solver import QUICK, THOROUGH, Budget, Solver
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
        self._fitting = functools.cache(tactics_for)

    @functools.cached_property
    def solver(self) -> Solver:
        if not _theories:
            found = self._checker.facts()
            self._stop_at(found.failure)
            _theories.append(Theory(found.goals))
        return Solver(_theories[0], Literals(self._declared))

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
        for at, (goal, group) in enumerate(zip(goals, groups, strict=True)):
            if goal in self._winners or group in lost:
                continue
            if not any(self._wins(claim, script, goals, at, tactics) for tactics in self._rounds(goal, effort)):
                self._resisted[goal] = effort
                lost.add(group)
        return self.open(goals)

    def proof(self, script: str, goals: Sequence[Goal]) -> str:
        """The script, then the tactic that won each goal, indented as the body of a theorem."""
        tactics = (self._winners.get(goal, "done" if goal in self._resisted else "py_close") for goal in goals)
        bullets = ("· " + tactic.replace("\n", "\n  ") for tactic in tactics)
        return textwrap.indent("".join(f"{part}\n" for part in (script, *bullets)), "  ")

    def _resists(self, goal: Goal, effort: Effort) -> bool:
        return goal not in self._winners and self._resisted.get(goal, 0) >= effort

    def _rounds(self, goal: Goal, effort: Effort) -> Iterator[Sequence[Tactic]]:
        """Z3 is asked only once the rounds before have failed, since it can take longer to give up than they do."""
        for cost in map(Effort, range(self._resisted.get(goal, 0) + 1, effort + 1)):
            if cost is Effort.CHEAP:
                yield [PLAIN]
            if budgets := self._budgets(goal).get(cost):
                self.remaining()
                yield from ([Tactic(each, _CERTIFIED)] for each in certificates(self.solver, goal, budgets))
            yield [tactic for needed, tactic in self._fitting(goal) if needed is cost]

    def _budgets(self, goal: Goal) -> dict[Effort, Sequence[Budget]]:
        if is_parsing(goal):
            return {Effort.MIDDLING: (*QUICK, *THOROUGH)}
        if self._is_writing:
            # The goal is known to be within Z3's reach.
            return {Effort.CHEAP: (*QUICK, *THOROUGH)}
        return {Effort.CHEAP: QUICK, Effort.MIDDLING: THOROUGH}

    def _wins(self, claim: str, script: str, goals: Sequence[Goal], at: int, tactics: Sequence[Tactic]) -> bool:
        if not tactics:
            return False
        plans = [Plan(tuple(range(len(tactics) * (other == at))), other) for other in range(len(goals))]
        is_found = tactics[0].heartbeats == _CERTIFIED
        with self.writing() if is_found and not self._is_writing else contextlib.nullcontext():
            found = self._checker.explore(self.chunks, claim, script, tactics, plans=plans, timeout=self.remaining())
        self._stop_at(found.failure)
        if (winner := found.winners[at]) is not None:
            self._winners[goals[at]] = tactics[winner].text
        return winner is not None

    def _stop_at(self, failure: Failure | None) -> None:
        if failure:
            self.remaining()
            raise Stopped(f"Lean could not follow the function's paths: {failure.message}")
