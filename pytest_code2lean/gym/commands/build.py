"""Write a file of tasks whose gold proofs all pass."""

import argparse
import sys
import tempfile
from collections import Counter
from pathlib import Path

from pytest_code2lean.checker import Checker
from pytest_code2lean.gym.building import build, grow
from pytest_code2lean.gym.commands.options import DEFAULT, count
from pytest_code2lean.gym.families import DEFAULT_DRAWS, DEFAULT_OOD, FAMILIES, generate
from pytest_code2lean.gym.files import GymError
from pytest_code2lean.gym.stored import FAMILY, stored_tasks
from pytest_code2lean.gym.tasks import SPLITS, TIERS, read_tasks, write_tasks

MAX_DRAWS = 1000


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, default=0, help="the same seed gives the same file" + DEFAULT)
    parser.add_argument("--out", type=Path, required=True, metavar="FILE")
    parser.add_argument("--draws", type=count, default=DEFAULT_DRAWS, help="tasks of each shape" + DEFAULT)
    parser.add_argument("--store", type=Path, metavar="FOLDER", help="also take tasks from this proof store")
    splits = parser.add_mutually_exclusive_group()
    splits.add_argument("--freeze", type=Path, metavar="OLD", help="keep the tasks of OLD, and add only training tasks")
    splits.add_argument(
        "--ood",
        action="append",
        choices=[*FAMILIES, FAMILY],
        help=f"keep this family out of training; may be repeated (default: {' and '.join(DEFAULT_OOD)})",
    )


def run(arguments: argparse.Namespace, checker: Checker) -> int:
    def left_out(why: str) -> None:
        print(f"Left out: {why}", file=sys.stderr)

    out, old = arguments.out, arguments.freeze and read_tasks(arguments.freeze)
    if arguments.draws > MAX_DRAWS:
        raise GymError(f"--draws is {arguments.draws:,}, and the limit is {MAX_DRAWS:,}.")
    if out.exists() and not (old and out.samefile(arguments.freeze)):
        raise GymError(f"{out} exists. Add to it with `--freeze {out}`, or name another file.")
    candidates = list(generate(arguments.seed, arguments.draws))
    if arguments.store:
        candidates += stored_tasks(arguments.store, left_out)
    # Checking takes minutes, so a place that cannot be written to is found first.
    out.parent.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=out.parent).close()
    if old:
        tasks = grow(checker, candidates, old, left_out)
    else:
        tasks = build(checker, candidates, arguments.ood or DEFAULT_OOD, arguments.seed, left_out)
    write_tasks(out, tasks)
    print(f"Wrote {len(tasks)} tasks of {len({task.family for task in tasks})} families to {out}. By tier:")
    counts = Counter((task.split, task.tier) for task in tasks)
    for split in SPLITS:
        print(f"  {split:8}" + "".join(f"{counts[split, tier]:6}" for tier in TIERS))
    return 0
