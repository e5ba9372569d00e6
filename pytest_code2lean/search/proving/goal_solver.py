"""Asking Lean which tactic closes each goal that a script leaves."""

from __future__ import annotations

import re
import time
from collections.abc import Sequence
from dataclasses import dataclass

from pytest_code2lean.checker import Checker, Chunk, Exploration, Plan, Tactic
from pytest_code2lean.search.proving.portfolio import Effort, tactics_for

_LABEL = re.compile(r'Py\.Proving\s+Py\.Stage\.(\w+)\s+\("([^"]*)",\s+(\d+)\)\s+(\d+)')


class Stopped(Exception):
    """The time is up, or Lean could not run a script. The message says which."""


@dataclass(frozen=True)
class Label:
    """What a goal is for. Clauses count from 1."""

    stage: str
    loop: tuple[str, int]
    clause: int


@dataclass(frozen=True)
class Goal:
    text: str
    label: Label | None


class Closer:
    """Remembers what became of each goal, since many come up again under other invariants."""

    def __init__(self, checker: Checker, chunks: Sequence[Chunk], timeout: float) -> None:
        self._checker, self._timeout = checker, timeout
        self._deadline = time.monotonic() + timeout
        self.chunks = list(chunks)
        self._winners: dict[str, str] = {}
        self._resisted: dict[str, Effort] = {}

    def remaining(self) -> float:
        if (left := self._deadline - time.monotonic()) <= 0:
            raise Stopped(f"The search ran out of its {self._timeout:g} seconds.")
        return left

    def admits(self, text: str) -> bool:
        failure = self._checker.check([*self.chunks, Chunk(text, False)], timeout=self.remaining()).failure
        return not failure or failure.stage == "compile"

    def goals(self, claim: str, script: str) -> list[Goal]:
        found = self._checker.explore(self.chunks, claim, script, [], timeout=self.remaining())
        labelled = [(goal.text, [None, *_LABEL.finditer(goal.text)][-1]) for goal in self._whole(found).goals]
        return [Goal(text, at and Label(at[1], (at[2], int(at[3])), int(at[4]))) for text, at in labelled]

    def open(self, goals: Sequence[Goal]) -> list[Goal]:
        """Those that resisted the most come first."""
        left = [goal for goal in goals if goal.text not in self._winners]
        return sorted(left, key=lambda goal: -self._resisted.get(goal.text, 0))

    def resisting(
        self, claim: str, script: str, goals: Sequence[Goal], effort: Effort, *, stop: bool = False
    ) -> list[Goal]:
        """Of the goals with one label, none is tried after one has resisted; with `stop`, none at all is."""
        groups = [None if stop else goal.label for goal in goals]
        lost = {group for goal, group in zip(goals, groups, strict=True) if self._resists(goal, effort)}
        fresh = [
            goal.text not in self._winners and group not in lost for goal, group in zip(goals, groups, strict=True)
        ]
        orders = [self._order(goal, effort) for goal in goals]
        tactics = list(dict.fromkeys(tactic for order in orders for tactic in order))
        plans = [
            Plan(tuple(map(tactics.index, order)), groups.index(group)) if wanted else Plan((), len(goals))
            for order, group, wanted in zip(orders, groups, fresh, strict=True)
        ]
        if any(fresh):
            found = self._checker.explore(self.chunks, claim, script, tactics, plans=plans, timeout=self.remaining())
            for goal, group, wanted, report in zip(goals, groups, fresh, found.goals, strict=False):
                if wanted and report.winner is not None:
                    self._winners[goal.text] = tactics[report.winner].text
                elif wanted and group not in lost:
                    self._resisted[goal.text] = effort
                    lost.add(group)
            self._whole(found)
        return self.open(goals)

    def proof(self, script: str, goals: Sequence[Goal]) -> str:
        """The script, then the tactic that won each goal, indented as the body of a theorem."""
        tactics = (
            self._winners.get(goal.text, "done" if goal.text in self._resisted else "py_close") for goal in goals
        )
        return "".join(f"  {line}\n" for line in (*script.splitlines(), *(f"· {tactic}" for tactic in tactics)))

    def _resists(self, goal: Goal, effort: Effort) -> bool:
        return goal.text not in self._winners and self._resisted.get(goal.text, 0) >= effort

    def _order(self, goal: Goal, effort: Effort) -> list[Tactic]:
        untried = range(self._resisted.get(goal.text, 0) + 1, effort + 1)
        return [tactic for cost, tactic in tactics_for(goal.text) if cost in untried]

    def _whole(self, found: Exploration) -> Exploration:
        if found.failure:
            self.remaining()
            raise Stopped(f"Lean could not follow the function's paths: {found.failure.message}")
        return found
