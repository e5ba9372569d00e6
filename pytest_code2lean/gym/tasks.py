"""A proof task, and the file that holds them."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

from pytest_code2lean.checker import MAX_CHUNK_CHARACTERS
from pytest_code2lean.gym.files import GymError, line_of, read_lines
from pytest_code2lean.store.files import write_atomically

SPLITS = ("train", "heldout", "ood")
TIERS = (1, 2, 3, 4)


@dataclass(frozen=True)
class Task:
    id: str
    #: Lean commands. They are trusted, as the statement is.
    definitions: str
    #: A proposition.
    statement: str
    #: A tactic block.
    gold_proof: str
    family: str
    tier: int
    split: str = "train"

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        texts = {name: data[name] for name in ("id", "definitions", "statement", "gold_proof", "family", "split")}
        for name, text in texts.items():
            if not isinstance(text, str):
                raise ValueError(f"`{name}` must be a string")
            if not text.strip() and name != "definitions":
                raise ValueError(f"`{name}` is empty")
            if len(text) > MAX_CHUNK_CHARACTERS:
                raise ValueError(f"`{name}` has {len(text):,} characters, and the limit is {MAX_CHUNK_CHARACTERS:,}")
        if type(data["tier"]) is not int or data["tier"] not in TIERS:
            raise ValueError(f"`tier` must be 1, 2, 3 or 4, not {data['tier']!r}")
        if data["split"] not in SPLITS:
            raise ValueError(f"`split` must be one of {', '.join(SPLITS)}, not {data['split']!r}")
        return cls(tier=data["tier"], **{name: text.replace("\r\n", "\n") for name, text in texts.items()})

    @property
    def digest(self) -> str:
        """Of what a model is shown."""
        return hashlib.sha256(ascii((self.definitions, self.statement)).encode()).hexdigest()[:16]


def read_tasks(path: str | Path) -> list[Task]:
    """Raises `GymError` or `OSError`."""
    tasks = list(read_lines(Path(path), Task.from_json))
    if not tasks:
        raise GymError(f"{path} holds no tasks. `code2lean gym build` makes some.")
    [(commonest, times)] = Counter(task.id for task in tasks).most_common(1)
    if times > 1:
        raise GymError(f"{path} has {times} tasks with the id {commonest!r}")
    return tasks


def write_tasks(path: Path, tasks: Iterable[Task]) -> None:
    write_atomically(path, "".join(line_of(asdict(task)) for task in tasks))


def select(tasks: Iterable[Task], splits: Sequence[str], tiers: Sequence[int], limit: int | None = None) -> list[Task]:
    """With a limit, splits, tiers and families take turns, so that a small sample is still a mixed one."""
    seen, turn = Counter[tuple[str, int, str]](), {}
    for task in tasks:
        if task.split in splits and task.tier in tiers:
            seen[cell := (task.split, task.tier, task.family)] += 1
            turn[task] = seen[cell]
    if not turn:
        raise GymError(f"No task is in the split {' or '.join(splits)} and of tier {' or '.join(map(str, tiers))}.")
    return sorted(turn, key=lambda task: (turn[task], task.digest))[:limit]
