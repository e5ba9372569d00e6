"""Asking Lean which tactic closes each goal that a script leaves."""

from __future__ import annotations

import re
import time
from collections.abc import Container, Hashable, Sequence
from dataclasses import dataclass

from pytest_code2lean.checker import Checker, Chunk, Exploration, Plan, Tactic

_PRODUCT = r" \* | \^ |Py\.(div|mod) "
#: Each is tried on the goals whose text matches its pattern. Most wins are quick, so small budgets come first.
_PORTFOLIO = (
    (Tactic("with_reducible assumption", 100), ""),
    (Tactic("omega", 1000), ""),
    (Tactic("py_fold <;> grind", 1500), ""),
    (Tactic("py_expand <;> omega", 1000), _PRODUCT),
    (Tactic("py_expand <;> py_nonlinear", 1500), _PRODUCT),
    (Tactic("py_index <;> grind", 6000), "List"),
    (Tactic("grind", 3000), ""),
    (Tactic("py_around", 2500), r"Py\.take"),
    (Tactic("py_fold <;> grind", 10000), ""),
    (Tactic("py_expand <;> py_nonlinear", 5000), _PRODUCT),
    (Tactic("py_index <;> grind (splits := 20)", 30000), "List"),
)
#: How many of those a minor guess is worth.
_QUICK = 5
_LABEL = re.compile(r'Py\.Proving\s+Py\.Stage\.(\w+)\s+\("([^"]*)",\s+(\d+)\)\s+(\d+)')


class Stopped(Exception):
    """The time is up, or Lean could not run a script. The message says which."""


@dataclass(frozen=True)
class Label:
    """What a goal that comes from a loop is for. Clauses count from 1, and 0 is the measure."""

    stage: str
    loop: tuple[str, int]
    clause: int


@dataclass(frozen=True)
class Goal:
    text: str
    label: Label | None

    @property
    def group(self) -> Hashable:
        """One goal that resists settles the matter for all of its group."""
        return self.label and (self.label.loop, self.label.clause)


class Closer:
    """Remembers what became of each goal, since most come up again after a guess is dropped."""

    def __init__(self, checker: Checker, chunks: Sequence[Chunk], timeout: float) -> None:
        self._checker, self._timeout = checker, timeout
        self._deadline = time.monotonic() + timeout
        self.chunks = list(chunks)
        self._winners: dict[str, str | None] = {}

    def remaining(self) -> float:
        if (left := self._deadline - time.monotonic()) <= 0:
            raise Stopped(f"The search ran out of its {self._timeout:g} seconds.")
        return left

    def goals(self, claim: str, script: str) -> list[Goal]:
        found = [(goal.text, _LABEL.search(goal.text)) for goal in self._explore(claim, script, [], []).goals]
        return [Goal(text, at and Label(at[1], (at[2], int(at[3])), int(at[4]))) for text, at in found]

    def resisting(
        self, claim: str, script: str, goals: Sequence[Goal], wanted: Sequence[Goal], minor: Container[Hashable] = ()
    ) -> list[Goal]:
        """In each group of `wanted`, the first goal that no tactic closes. `goals` is all that the script leaves."""
        lost = {goal.group for goal in wanted if self._winners.get(goal.text, "") is None}
        fresh = {goal for goal in wanted if goal.text not in self._winners and goal.group not in lost}
        if fresh:
            groups = list(dict.fromkeys(goal.group for goal in goals))
            plans = [
                Plan(_order(goal, goal.group in minor), groups.index(goal.group))
                if goal in fresh
                else Plan((), len(groups))
                for goal in goals
            ]
            reports = self._explore(claim, script, [tactic for tactic, _ in _PORTFOLIO], plans).goals
            for goal, report in zip(goals, reports, strict=True):
                if goal in fresh and goal.group not in lost:
                    self._winners[goal.text] = None if report.winner is None else _PORTFOLIO[report.winner][0].text
                    lost |= {goal.group} if report.winner is None else set()
        failed = [goal for goal in wanted if self._winners.get(goal.text, "") is None]
        return list({goal.group: goal for goal in reversed(failed)}.values())[::-1]

    def proof(self, script: str, goals: Sequence[Goal]) -> str:
        """The script, then the tactic that won each goal, indented as the body of a theorem."""
        lines = [*script.splitlines(), *(f"· {self._winners.get(goal.text, 'py_close') or 'done'}" for goal in goals)]
        return "".join(f"  {line}\n" for line in lines)

    def _explore(self, claim: str, script: str, tactics: Sequence[Tactic], plans: Sequence[Plan]) -> Exploration:
        found = self._checker.explore(self.chunks, claim, script, tactics, plans=plans, timeout=self.remaining())
        if found.failure:
            self.remaining()
            raise Stopped(f"Lean could not follow the function's paths: {found.failure.message}")
        return found


def _order(goal: Goal, minor: bool) -> tuple[int, ...]:
    worthwhile = _PORTFOLIO[:_QUICK] if minor else _PORTFOLIO
    return tuple(index for index, (_, pattern) in enumerate(worthwhile) if re.search(pattern, goal.text))
