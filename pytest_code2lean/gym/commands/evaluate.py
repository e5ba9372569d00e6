"""Measure how often models prove the tasks. Run it again with the same folder to go on."""

import argparse
from dataclasses import asdict

from filelock import FileLock, Timeout

from pytest_code2lean.checker import Checker
from pytest_code2lean.gym.commands.options import DEFAULT, add_tasks, amount, count
from pytest_code2lean.gym.evaluation import Evaluation, Plan
from pytest_code2lean.gym.files import GymError, write_json
from pytest_code2lean.gym.grader import grade_batch
from pytest_code2lean.gym.report import Report
from pytest_code2lean.gym.splits import read_without_leaks
from pytest_code2lean.gym.tasks import SPLITS, TIERS, select
from pytest_code2lean.llm import Endpoint, Limits, read_endpoint

MAX_EPISODES = 1_000_000


def configure(parser: argparse.ArgumentParser) -> None:
    add, limits = parser.add_argument, Limits()
    add_tasks(parser)
    add("--model", type=_endpoint, action="append", required=True, help="as for --code2lean-proposer; may be repeated")
    add("--split", choices=SPLITS, action="append", help="may be repeated (default: heldout and ood)")
    add("--limit", type=count, help="at most this many tasks, spread over splits, tiers and families")
    add("--samples", type=count, default=4, help="episodes for each model and task" + DEFAULT)
    add("--turns", type=int, choices=(1, 2, 3), default=3, help="replies in an episode, at most" + DEFAULT)
    add("--concurrency", type=count, default=limits.concurrency, help="calls at one time" + DEFAULT)
    add("--max-cost", type=amount, metavar="DOLLARS", help="no call starts once this command has spent so much")
    add("--max-tokens", type=count, default=limits.max_tokens, help="the length of a reply" + DEFAULT)
    add("--model-timeout", type=amount, default=limits.seconds, help="seconds for one call" + DEFAULT)


def run(arguments: argparse.Namespace, checker: Checker) -> int:
    plan, folder = _plan(arguments), arguments.out
    # A missing key, a missing Lean or a broken task is found before anything is paid for.
    for model in plan.models:
        model.key()
    grade_batch(checker, [(task, "skip") for task in plan.tasks], plan.timeout)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(folder / ".lock", blocking=False):
            reports = [Report.of(result, plan) for result in Evaluation(checker, plan, folder).run()]
            write_json(folder / "report.json", {"models": [asdict(report) for report in reports]})
    except Timeout:
        raise GymError(f"Another evaluation is writing to {folder}.") from None
    print("\n\n".join("\n".join(report.lines()) for report in reports))
    return int(any(report.unfinished_tasks for report in reports))


def _plan(arguments: argparse.Namespace) -> Plan:
    models, splits = arguments.model, arguments.split or ("heldout", "ood")
    if len(set(map(str, models))) < len(models):
        raise GymError("Two models have the same name, so their results could not be told apart.")
    tasks = select(read_without_leaks(arguments.tasks), splits, arguments.tier or TIERS, arguments.limit)
    if (episodes := len(models) * len(tasks) * arguments.samples) > MAX_EPISODES:
        raise GymError(f"That would be {episodes:,} episodes, and the limit is {MAX_EPISODES:,}.")
    limits = Limits(arguments.max_tokens, arguments.model_timeout, arguments.concurrency, arguments.max_cost)
    return Plan(models, tasks, arguments.samples, arguments.turns, limits, arguments.timeout)


def _endpoint(text: str) -> Endpoint:
    try:
        return read_endpoint(text)
    except ValueError as error:  # argparse would quote the text, which may hold a key.
        raise argparse.ArgumentTypeError(str(error).replace("`builtin`, ", "")) from None
