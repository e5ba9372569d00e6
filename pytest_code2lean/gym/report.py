"""What an evaluation found, as data and as text."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from pytest_code2lean.gym.episodes import Episode
from pytest_code2lean.gym.evaluation import Plan, Result
from pytest_code2lean.gym.scores import Rate
from pytest_code2lean.gym.tasks import SPLITS, TIERS
from pytest_code2lean.llm import Spending

_SUSPECTS_SHOWN = 10


@dataclass(frozen=True)
class Row:
    split: str
    #: None for all of them.
    tier: int | None
    tasks: int
    #: Each by k. The first two are of first replies.
    raw: dict[int, Rate]
    normalised: dict[int, Rate]
    with_feedback: dict[int, Rate]
    #: How many episodes ended in a proof at the first turn, at the second, and so on.
    solved_at_turn: list[int]

    @classmethod
    def of(cls, split: str, tier: int | None, groups: Sequence[Sequence[Episode]], plan: Plan) -> Self:
        ks = [k for k in range(1, plan.samples + 1) if k.bit_count() == 1 or k == plan.samples]
        outcomes = (
            [[episode.turns[0].raw.reward for episode in group] for group in groups],
            [[episode.turns[0].normalised.reward for episode in group] for group in groups],
            [[int(episode.solved) for episode in group] for group in groups],
        )
        raw, normalised, with_feedback = ({k: Rate.at_k(each, k) for k in ks} for each in outcomes)
        solved = Counter(len(episode.turns) for group in groups for episode in group if episode.solved)
        return cls(split, tier, len(groups), raw, normalised, with_feedback, [solved[n + 1] for n in range(plan.turns)])


@dataclass(frozen=True)
class Suspect:
    task: str
    sample: int
    suspicions: tuple[str, ...]


@dataclass(frozen=True)
class Report:
    model: str
    samples: int
    rows: list[Row]
    #: Rejected replies, by reason.
    failures: dict[str, int]
    suspects: list[Suspect]
    unfinished_tasks: int
    problem: str
    spending: Spending

    @classmethod
    def of(cls, result: Result, plan: Plan) -> Self:
        rows = [
            Row.of(split, tier, groups, plan)
            for split in SPLITS
            for tier in (None, *TIERS)
            if (groups := [g for g in result.groups if g[0].task.split == split and tier in (None, g[0].task.tier)])
        ]
        turns = [(e.task.id, n, turn) for group in result.groups for n, e in enumerate(group) for turn in e.turns]
        failures = Counter(str(turn.normalised.reason) for *_, turn in turns if turn.normalised.reason)
        suspects = [Suspect(task, sample, turn.suspicions) for task, sample, turn in turns if turn.suspicions]
        return cls(
            result.model,
            plan.samples,
            rows,
            dict(failures),
            suspects,
            result.unfinished,
            result.problem,
            result.spending,
        )

    def lines(self) -> Iterator[str]:
        yield f"{self.model}: {self.spending}"
        if self.rows:
            yield from self._table()
        if self.failures:
            yield "  Rejected: " + ", ".join(f"{count} {reason}" for reason, count in sorted(self.failures.items()))
        for suspect in self.suspects[:_SUSPECTS_SHOWN]:
            yield f"  Worth reading: {suspect.task}, sample {suspect.sample}: {', '.join(suspect.suspicions)}"
        if (more := len(self.suspects) - _SUSPECTS_SHOWN) > 0:
            yield f"  report.json lists {more} more."
        if self.unfinished_tasks:
            yield f"  Unfinished tasks, left out of these figures: {self.unfinished_tasks}. {self.problem}"
            yield "  The same command goes on from here."

    def _table(self) -> Iterator[str]:
        ks = sorted({1, self.samples})
        table = [
            ["split", "tier", "tasks", "raw pass@1", *(f"pass@{k}" for k in ks), "with feedback", "solved at turn"]
        ]
        for row in self.rows:
            rates = [row.raw[1], *(row.normalised[k] for k in ks), row.with_feedback[1]]
            solved = " / ".join(map(str, row.solved_at_turn))
            table.append([row.split, str(row.tier or "all"), str(row.tasks), *map(str, rates), solved])
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        for cells in table:
            yield "  " + "  ".join(map(str.ljust, cells, widths)).rstrip()
