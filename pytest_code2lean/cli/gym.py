"""Build proof tasks, and grade, evaluate and train the models that propose proofs."""

import argparse
import sys

from pytest_code2lean.checker import Checker
from pytest_code2lean.gym import GymError
from pytest_code2lean.gym.commands import build, certify, evaluate, export, options, sft, train
from pytest_code2lean.llm import ModelFailure

_COMMANDS = {"build": build, "certify": certify, "eval": evaluate, "sft": sft, "train": train, "export": export}


def configure(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(title="commands", dest="gym_command", required=True)
    for name, module in _COMMANDS.items():
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.configure(command)
        command.add_argument("--jobs", type=options.count, help="Lean processes (default: one for each core, up to 8)")


def run(arguments: argparse.Namespace) -> int:
    try:
        with Checker(jobs=arguments.jobs) as checker:
            status: int = _COMMANDS[arguments.gym_command].run(arguments, checker)
    except (GymError, ModelFailure, OSError) as error:
        print(f"code2lean: {error}", file=sys.stderr)
        return 1
    return status
