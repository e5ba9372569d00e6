"""Which tasks may be trained on."""

import random
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from pytest_code2lean.gym.files import GymError
from pytest_code2lean.gym.identity import fingerprint
from pytest_code2lean.gym.tasks import TIERS, Task, read_tasks

HELD_OUT_ONE_IN = 5
_LEAKS_SHOWN = 10


def assign(tasks: Sequence[Task], ood: Collection[str], seed: int) -> list[Task]:
    """Holds out a fifth of each tier, spread evenly over its families. No two of the tasks may be the same."""
    order, held = random.Random(seed), set[Task]()
    for tier in TIERS:
        inside = [task for task in tasks if task.tier == tier and task.family not in ood]
        order.shuffle(inside)
        held.update(sorted(inside, key=lambda task: task.family)[HELD_OUT_ONE_IN - 1 :: HELD_OUT_ONE_IN])
    return [replace(t, split="ood" if t.family in ood else "heldout" if t in held else "train") for t in tasks]


def read_without_leaks(path: Path) -> list[Task]:
    """The whole file is checked, whatever a command then selects: other runs may train or be scored on the rest."""
    tasks = read_tasks(path)
    if problems := list(leaks(tasks)):
        more = [f"and {len(problems) - _LEAKS_SHOWN} more"] * (len(problems) > _LEAKS_SHOWN)
        heading, advice = f"The splits of {path} leak, so a score on them would mislead:", "Keep each in one split."
        raise GymError("\n".join([heading, *problems[:_LEAKS_SHOWN], *more, advice]))
    return tasks


def leaks(tasks: Sequence[Task]) -> Iterator[str]:
    """The ways in which a score on these splits would mislead."""
    same: dict[str, dict[str, Task]] = defaultdict(dict)
    for task in tasks:
        same[fingerprint(task)].setdefault(task.split, task)
    for by_split in same.values():
        if len(by_split) > 1:
            yield " and ".join(f"{task.id} ({split})" for split, task in by_split.items()) + " state the same thing"
    ood = {task.family for task in tasks if task.split == "ood"}
    for family in sorted(ood & {task.family for task in tasks if task.split != "ood"}):
        yield f"the family {family} is both in the split ood and outside it"
