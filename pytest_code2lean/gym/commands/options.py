"""Options that several commands share."""

import argparse
import math
from pathlib import Path

from pytest_code2lean.gym.grader import TIMEOUT
from pytest_code2lean.gym.tasks import TIERS

DEFAULT = " (default: %(default)s)"


def count(text: str) -> int:
    if not (text.isdecimal() and int(text) > 0):
        raise argparse.ArgumentTypeError(f"expected a whole number above 0, not {text!r}")
    return int(text)


def amount(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"expected a number above 0, not {text!r}")
    return float(text)


def add_tasks(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("tasks", type=Path, help="a file from `gym build`")
    parser.add_argument("--out", type=Path, required=True, metavar="FOLDER", help="where the results go")
    parser.add_argument("--tier", type=int, choices=TIERS, action="append", help="only this tier; may be repeated")
    parser.add_argument("--timeout", type=amount, default=TIMEOUT, help="seconds for Lean on one proof" + DEFAULT)
