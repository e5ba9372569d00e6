"""Asking Lean which tactic closes each goal that a script leaves."""

from __future__ import annotations

import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

from pytest_code2lean.checker import Checker, Chunk, Exploration, Plan, Tactic


class Effort(IntEnum):
    CHEAP = 1
    MIDDLING = 2
    DEAR = 3


_PRODUCT = r"\D \* \D| \^ |Py\.(div|mod|pow) "
_LIST, _SUM = r"List|Py\.range", r"Py\.(sum|count|occurrences)\s|filter[^⊢]*\.length"
_COMPREHENSION = r"List\.filter|\.flatten|Py\.(join|enumerate)"
_STEP, _GOAL = r"Py\.Stage\.step", r"⊢[\s\S]*"
_TABLE = r"Py\.(get|take)\s+\[[^\]]*,"
#: Each is tried on the goals whose text matches its pattern. Budgets are heartbeats, so any machine finds the same.
_PORTFOLIO = (
    (Effort.CHEAP, Tactic("py_plain", 600), ""),
    (Effort.CHEAP, Tactic("py_members", 9000), _GOAL + r"(\.Perm|=\s+Py\.(setOf|sorted\s+\(Py\.(union|setOf)))"),
    (
        Effort.CHEAP,
        Tactic("py_first", 7000),
        r"Py\.Index[\s\S]*⊢[\s\S]*(\.headD|Py\.(get|minimum)\s+\(List\.(map|filter))",
    ),
    (Effort.CHEAP, Tactic("py_evaluate <;> py_finish", 7000), r"^(?![\s\S]*Py\.Index)[\s\S]*" + _TABLE),
    (Effort.CHEAP, Tactic("py_index <;> py_finish", 9000), _GOAL + r"Py\.set\s"),
    (Effort.CHEAP, Tactic("py_next <;> py_finish", 5500), _STEP),
    (Effort.CHEAP, Tactic("py_fold <;> py_finish", 4000), rf"^(?![\s\S]*{_STEP})"),
    (Effort.CHEAP, Tactic("py_start <;> py_finish", 2000), ""),
    (Effort.CHEAP, Tactic("py_expand <;> omega", 600), _PRODUCT),
    (Effort.CHEAP, Tactic("py_expand <;> py_nonlinear", 1500), _PRODUCT),
    (Effort.CHEAP, Tactic("py_next <;> py_index <;> py_finish", 6000), rf"{_STEP}[\s\S]*{_GOAL}filter"),
    (Effort.CHEAP, Tactic("py_index <;> py_finish", 7000), _LIST),
    (Effort.CHEAP, Tactic("py_sums <;> py_compare", 3500), _SUM),
    (Effort.CHEAP, Tactic("py_codes <;> py_fold <;> py_finish", 4000), rf"111411|{_GOAL}Codes"),
    (
        Effort.MIDDLING,
        Tactic("py_sums <;> py_threshold", 7000),
        rf"Stage\.post[\s\S]*⊢ \S+ =\s+\S*\s*({_SUM}|↑\(List\.filter)",
    ),
    (Effort.MIDDLING, Tactic("py_gather", 9000), _GOAL + f"({_COMPREHENSION})"),
    (Effort.MIDDLING, Tactic("py_ranges <;> py_points", 7000), _GOAL + r"(AllIn|AnyIn|∈)"),
    (Effort.MIDDLING, Tactic("py_sums <;> py_horner", 9000), r"Py\.sum[^⊢]*Py\.pow"),
    (Effort.MIDDLING, Tactic("py_fold <;> py_index <;> py_finish", 9000), _LIST),
    (Effort.MIDDLING, Tactic("py_sums <;> py_rest", 4000), _SUM),
    (Effort.MIDDLING, Tactic("py_sums <;> py_gaps", 5000), _GOAL + f"({_SUM})"),
    (Effort.MIDDLING, Tactic("py_members", 9000), _GOAL + r"Py\.(setOf|lookup|union)"),
    (Effort.MIDDLING, Tactic("py_evaluate <;> py_finish", 4000), r"\[.*, |(range|AllIn|AnyIn) \d+ \d+|pow"),
    (Effort.MIDDLING, Tactic("py_start <;> py_around", 4000), r"Py\.(take|range)"),
    (Effort.MIDDLING, Tactic("py_index <;> py_expand <;> py_nonlinear", 7000), _PRODUCT),
    (Effort.DEAR, Tactic("py_fold <;> grind (splits := 24)", 14000), ""),
    (Effort.DEAR, Tactic("py_index <;> grind (splits := 40) (gen := 12) (ematch := 7)", 25000), _LIST),
    (Effort.DEAR, Tactic("py_codes <;> py_fold <;> py_index <;> py_finish", 9000), r"Codes"),
    (Effort.DEAR, Tactic("py_gather", 20000), _COMPREHENSION),
    (Effort.DEAR, Tactic("py_sums <;> py_compare", 15000), _SUM),
    (Effort.DEAR, Tactic("py_sums <;> py_rest", 15000), _SUM),
)
_FEW = 32
#: Such as `month - 1 < 12` or `i < month - 1`.
_BOUND = re.compile(r"([\w']+)(?: - (\d+))? (≤|<) ([\w']+)(?: - (\d+))?")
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
        fitting = [(cost, tactic) for cost, tactic, pattern in _PORTFOLIO if re.search(pattern, goal.text)]
        for index in re.findall(r"(i\d+') \+ 1 \+ 1\)", goal.text)[:1]:
            fitting.insert(1, (Effort.CHEAP, Tactic(f"py_shift {index} <;> py_next <;> py_finish", 5500)))
        for index in re.findall(r"(i\d+') = 0 ∧[\s\S]*⊢[\s\S]*List\.filter", goal.text):
            fitting.insert(1, (Effort.CHEAP, Tactic(f"py_begun {index} <;> py_next <;> py_finish", 9000)))
        budgets: dict[str, int] = {}
        order = []
        for cost, tactic in sorted([*fitting[:1], *_by_cases(goal.text), *fitting[1:]], key=lambda each: each[0]):
            if tactic.heartbeats > budgets.get(tactic.text, 0):
                budgets[tactic.text] = tactic.heartbeats
                order += [tactic] if cost in untried else []
        return order

    def _whole(self, found: Exploration) -> Exploration:
        if found.failure:
            self.remaining()
            raise Stopped(f"Lean could not follow the function's paths: {found.failure.message}")
        return found


def _by_cases(goal: str) -> Iterator[tuple[Effort, Tactic]]:
    """A variable with few values, such as a month or an index into a table, can be given each in turn."""
    known = [part for line in re.findall(r"(?m)^\S+ : ([^∨→↔¬∀∃\n]*)$", goal) for part in line.split(" ∧ ")]
    facts = [found.groups() for part in known if (found := _BOUND.fullmatch(part))]
    low: dict[str, int] = {}
    high: dict[str, int] = {}
    for left, minus, sign, right, less in facts * 2:
        gap = (sign == "<") + int(less or 0) - int(minus or 0)
        most = int(right) if right.isdigit() else high.get(right)
        least = int(left) if left.isdigit() else low.get(left)
        if most is not None and not left.isdigit():
            high[left] = min(high.get(left, most - gap), most - gap)
        if least is not None and not right.isdigit():
            low[right] = max(low.get(right, 0), least + gap)
    few = [name for name in sorted(low.keys() & high.keys()) if 0 <= high[name] - low[name] < _FEW]
    words = set(re.findall(r"[\w']+", conclusion := goal.rpartition("⊢")[2]))
    few.sort(key=lambda name: (name not in words, high[name] - low[name]))
    soon = Effort.CHEAP if re.search(_TABLE, conclusion) else Effort.MIDDLING
    for effort, budget, taken in (
        (soon, 16_000 if soon is Effort.CHEAP else 9000, few[:1]),
        (Effort.DEAR, 60_000, few[:2]),
    ):
        if taken:
            splits = "".join(f"py_cases {name} {low[name]} {high[name]} <;> " for name in taken)
            yield effort, Tactic(f"{splits}py_evaluate <;> py_finish", budget)
