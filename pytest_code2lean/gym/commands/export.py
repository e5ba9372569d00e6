"""Write the episodes of an evaluation or a training run in Docent's form."""

import argparse
import sys
from pathlib import Path

from pytest_code2lean.checker import Checker
from pytest_code2lean.gym.exporting import gym_runs
from pytest_code2lean.gym.files import GymError
from pytest_code2lean.gym.tasks import read_tasks
from pytest_code2lean.llm.docent import write_runs


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("tasks", type=Path, help="the file of tasks that the run used")
    parser.add_argument("folder", type=Path, help="what `eval`, `sft` or `train` had for --out")
    parser.add_argument("--out", type=Path, required=True, metavar="FILE", help="a new JSONL file")


def run(arguments: argparse.Namespace, checker: Checker) -> int:
    if arguments.out.exists():
        raise GymError(f"{arguments.out} exists. Delete it, or name another file.")
    runs, unknown = gym_runs(arguments.folder, read_tasks(arguments.tasks))
    for task in unknown:
        print(f"Left out: {task}, which {arguments.tasks} lacks or states differently", file=sys.stderr)
    if not runs:
        raise GymError(f"{arguments.folder} has no episode on a task of {arguments.tasks}.")
    write_runs(arguments.out, runs)
    print(f"Episodes written to {arguments.out}: {len(runs)}.")
    return 0
