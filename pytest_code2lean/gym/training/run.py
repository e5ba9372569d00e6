"""A training run's tasks and its folder, which is the same whichever back end trains."""

import itertools
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import fmean
from typing import Self

from pytest_code2lean.checker import Checker
from pytest_code2lean.gym import files
from pytest_code2lean.gym.episodes import Episode
from pytest_code2lean.gym.files import GymError
from pytest_code2lean.gym.scores import Rate
from pytest_code2lean.gym.tasks import Task
from pytest_code2lean.gym.training.settings import Settings


@dataclass(frozen=True)
class Run:
    settings: Settings
    folder: Path
    checker: Checker
    train: Sequence[Task]
    heldout: Sequence[Task]

    @classmethod
    def start(
        cls, settings: Settings, folder: Path, checker: Checker, train: Sequence[Task], heldout: Sequence[Task]
    ) -> Self:
        if folder.exists() and any(folder.iterdir()) and not _never_began(folder):
            raise GymError(f"{folder} is not empty. Name another folder; --adapter goes on from a run's weights.")
        tasks = {"train": [task.id for task in train], "heldout": [task.id for task in heldout]}
        files.write_json(folder / "config.json", {**asdict(settings), **tasks})
        return cls(settings, folder, checker, train, heldout)

    def schedule(self) -> list[list[Task]]:
        """The problems of each step. Every task has its turn before any has another."""
        order, size = random.Random(self.settings.seed), self.settings.problems_per_step
        tasks = (task for _ in itertools.count() for task in order.sample(self.train, len(self.train)))
        return [list(itertools.islice(tasks, size)) for _ in range(self.settings.steps)]

    def record(self, step: int, split: str, groups: Sequence[Sequence[Episode]]) -> None:
        """`step` is the number of steps taken before these were sampled."""
        for number, group in enumerate(groups):
            for episode in group:
                about = {"step": step, "split": split, "group": number, "task": episode.task.id}
                turns = [asdict(turn) for turn in episode.turns]
                files.append(self.folder / "rollouts.jsonl", {**about, "reward": int(episode.solved), "turns": turns})
        rewards = [[int(episode.solved) for episode in group] for group in groups]
        episodes, rate = [episode for group in groups for episode in group], Rate.at_k(rewards, 1)
        self.log(
            step,
            split,
            pass_rate=rate.mean,
            interval=[rate.low, rate.high],
            raw_pass_rate=fmean(episode.turns[0].raw.reward for episode in episodes),
            episodes=len(episodes),
            groups_without_variance=sum(len(set(group)) == 1 for group in rewards),
            failures=Counter(episode.turns[-1].normalised.reason for episode in episodes if not episode.solved),
        )
        print(f"Step {step}, {split}: {rate} of {len(episodes)} episodes pass", flush=True)

    def log(self, step: int, split: str, **metrics: object) -> None:
        files.append(self.folder / "metrics.jsonl", {"step": step, "split": split, **metrics})


def _never_began(folder: Path) -> bool:
    """A run that failed before its first result leaves only its settings, which are no loss."""
    names = {path.name for path in folder.iterdir()} - {"conversations.jsonl", "tinker"}
    return names == {"config.json"} and b'"problems_per_step"' in (folder / "config.json").read_bytes()


def prompt(episode: Episode) -> list[dict[str, str]]:
    return [asdict(message) for message in episode.messages()]


def gold_reply(task: Task) -> dict[str, str]:
    return {"role": "assistant", "content": task.gold_proof}
