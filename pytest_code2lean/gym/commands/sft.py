"""Fine-tune a LoRA adapter on the gold proofs."""

import argparse

from pytest_code2lean.checker import Checker
from pytest_code2lean.gym.commands import training


def configure(parser: argparse.ArgumentParser) -> None:
    training.configure(parser)
    parser.set_defaults(learning_rate=2e-4, eval_every=25)


def run(arguments: argparse.Namespace, checker: Checker) -> int:
    return training.run(arguments, checker, method="sft")
