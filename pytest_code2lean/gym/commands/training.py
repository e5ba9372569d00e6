"""What `sft` and `train` share."""

import argparse
import importlib
from collections.abc import Callable
from dataclasses import fields
from typing import Any

from pytest_code2lean.checker import Checker
from pytest_code2lean.gym.commands.options import DEFAULT, add_tasks, amount, count
from pytest_code2lean.gym.files import GymError
from pytest_code2lean.gym.grader import grade_batch
from pytest_code2lean.gym.splits import read_without_leaks
from pytest_code2lean.gym.tasks import TIERS, select
from pytest_code2lean.gym.training.run import Run
from pytest_code2lean.gym.training.settings import Settings

_OPTIONS: dict[str, tuple[Callable[[str], object], str]] = {
    "steps": (count, "updates of the weights"),
    "problems_per_step": (count, "tasks in each"),
    "lora_rank": (count, "of a new adapter"),
    "learning_rate": (amount, "Adam's"),
    "temperature": (amount, "for sampling"),
    "max_tokens": (count, "the length of a reply"),
    "eval_every": (count, "steps between held-out evaluations"),
    "eval_samples": (count, "episodes for each held-out task"),
    "micro_batch": (count, "TRL: sequences in one forward pass"),
    "seed": (int, "for the order of tasks, and for TRL's sampling"),
}


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_tasks(parser)
    add("--model", required=True, help="a name on Hugging Face or Tinker, or a folder")
    add("--backend", choices=("trl", "tinker"), default=Settings.backend, help="here, or on Tinker's service" + DEFAULT)
    add("--adapter", help="go on from this adapter's folder, or this tinker:// checkpoint")
    for name, (kind, meaning) in _OPTIONS.items():
        add(f"--{name.replace('_', '-')}", type=kind, default=getattr(Settings, name), help=meaning + DEFAULT)
    add("--eval-limit", type=count, help="at most this many held-out tasks")
    add("--bf16", action="store_true", help="TRL: compute in bfloat16")
    add("--renderer", help="Tinker: the chat format (default: the cookbook's choice for the model)")


def run(arguments: argparse.Namespace, checker: Checker, **fixed: Any) -> int:
    given = {field.name: getattr(arguments, field.name) for field in fields(Settings) if field.name in arguments}
    settings, tiers = Settings(**given | fixed), arguments.tier or TIERS
    tasks = read_without_leaks(arguments.tasks)
    train, heldout = select(tasks, ["train"], tiers), select(tasks, ["heldout"], tiers, arguments.eval_limit)
    started = Run.start(settings, arguments.out, checker, train, heldout)
    try:
        backend = importlib.import_module(f"pytest_code2lean.gym.training.with_{settings.backend}")
        from pytest_code2lean.gym.training.curve import plot
    except ModuleNotFoundError as error:
        advice = f'Install the extra, as in `pip install "path/to/pytest-code2lean[{settings.backend}]"`.'
        raise GymError(f"The back end {settings.backend} needs {error.name}. {advice}") from error
    # A broken task would otherwise end the run when its turn came.
    grade_batch(checker, [(task, "skip") for task in (*train, *heldout)], settings.timeout)
    try:
        print(f"The adapter is at {backend.train(started)}")
    finally:
        if (started.folder / "metrics.jsonl").exists():
            plot(started.folder, f"{settings.method.upper()} of {settings.model}")
    return 0
