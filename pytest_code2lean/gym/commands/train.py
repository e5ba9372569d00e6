"""Train a LoRA adapter by GRPO, with the grader as its reward."""

import argparse

from pytest_code2lean.checker import Checker
from pytest_code2lean.gym.commands import training
from pytest_code2lean.gym.commands.options import DEFAULT, count
from pytest_code2lean.gym.files import GymError
from pytest_code2lean.gym.training.settings import Settings


def configure(parser: argparse.ArgumentParser) -> None:
    training.configure(parser)
    parser.add_argument("--group-size", type=count, default=Settings.group_size, help="samples of a task" + DEFAULT)
    parser.add_argument(
        "--turns", type=int, choices=(1, 2), help="replies in an episode (default: 2 on Tinker, else 1)"
    )


def run(arguments: argparse.Namespace, checker: Checker) -> int:
    most = 2 if arguments.backend == "tinker" else 1
    if (turns := arguments.turns or most) > most:
        raise GymError("Episodes of two turns need `--backend tinker`.")
    if arguments.group_size < 2:
        raise GymError("--group-size must be at least 2: GRPO learns by comparing the samples of a group.")
    return training.run(arguments, checker, method="grpo", turns=turns)
