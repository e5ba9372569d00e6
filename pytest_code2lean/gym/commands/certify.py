"""Check that every gold proof passes, and that no statement is in two splits."""

import argparse
from pathlib import Path

from pytest_code2lean.checker import Checker
from pytest_code2lean.gym.building import certify
from pytest_code2lean.gym.tasks import read_tasks


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("tasks", type=Path, help="a file of tasks")


def run(arguments: argparse.Namespace, checker: Checker) -> int:
    tasks = read_tasks(arguments.tasks)
    if problems := certify(checker, tasks):
        print(*problems, f"{arguments.tasks} is not certified. Problems: {len(problems)}.", sep="\n\n")
        return 1
    print(f"All {len(tasks)} gold proofs pass, and no statement is in two splits.")
    return 0
