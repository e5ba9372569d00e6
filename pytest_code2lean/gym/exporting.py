"""The episodes in the folder of an evaluation or a training run, as Docent's runs."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from pytest_code2lean.gym.episodes import Episode, Turn
from pytest_code2lean.gym.evaluation import Slot
from pytest_code2lean.gym.files import GymError, read_lines
from pytest_code2lean.gym.tasks import Task
from pytest_code2lean.llm.docent import AgentRun, Transcript

#: What was asked, by whom and when; and the turns.
_Played = tuple[dict[str, Any], Sequence[Turn]]


def gym_runs(folder: Path, tasks: Sequence[Task]) -> tuple[list[AgentRun], list[str]]:
    """One for each episode; and the ids of those tasks that were played, but are not among these or have changed."""
    if (folder / "turns.jsonl").is_file():
        played = list(_evaluated(folder / "turns.jsonl"))
    elif (folder / "rollouts.jsonl").is_file():
        played = list(read_lines(folder / "rollouts.jsonl", _rolled_out))
    else:
        raise GymError(
            f"{folder} has neither the turns.jsonl of an evaluation nor the rollouts.jsonl of a training run."
        )
    by_id, runs, unknown = {task.id: task for task in tasks}, [], []
    for about, turns in played:
        if (task := by_id.get(about["task"])) and about.pop("digest", task.digest) == task.digest:
            runs.append(_run(Episode(task, tuple(turns)), about))
        else:
            unknown.append(about["task"])
    return runs, list(dict.fromkeys(unknown))


def _evaluated(log: Path) -> Iterator[_Played]:
    turns: dict[Slot, list[Turn]] = defaultdict(list)
    for slot, turn in read_lines(log, lambda line: (Slot.from_json(line), Turn.from_json(line))):
        turns[slot].append(turn)
    return ((slot._asdict(), turns[slot]) for slot in sorted(turns))


def _rolled_out(line: dict[str, Any]) -> _Played:
    return {name: line[name] for name in ("task", "step", "group")}, [Turn.from_json(turn) for turn in line["turns"]]


def _run(episode: Episode, about: Mapping[str, object]) -> AgentRun:
    task = episode.task
    grades = [
        {"raw": asdict(turn.raw), "normalised": asdict(turn.normalised), "suspicions": turn.suspicions}
        for turn in episode.turns
    ]
    scores = {"reward": int(episode.solved), "turns": len(episode.turns)}
    metadata = {**about, "family": task.family, "tier": task.tier, "split": task.split, "scores": scores}
    # The feedback on the last turn was never sent.
    return AgentRun(task.id, [Transcript("proof", episode.messages()[:-1], {"grades": grades})], metadata)
