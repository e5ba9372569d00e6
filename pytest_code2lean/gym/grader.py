"""The reward: whether the checker accepts a tactic block as the proof of a task's statement."""

import asyncio
import os
import textwrap
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Literal

from pytest_code2lean.checker import Checker, Chunk, Failure
from pytest_code2lean.gym.files import GymError
from pytest_code2lean.gym.tasks import Task

Reason = Literal["forbidden_token", "compile_error", "timeout", "bad_axioms", "no_axiom_report"]

TIMEOUT = 30.0
_CLAIM = "Gym.Claim"
#: Long enough for a group of samples to share one elaboration of their task, short enough to share out the work.
_RUN = 16


@dataclass(frozen=True)
class Grade:
    #: None for a proof.
    reason: Reason | None = None
    #: Lean's errors and open goals. Lines are those of the tactic block.
    message: str = ""

    @property
    def reward(self) -> int:
        return int(self.reason is None)


class BrokenTask(GymError):
    """A task's own text does not compile, which is no fault of the proof."""


def heading(task: Task) -> str:
    return f"theorem correct : {task.statement} := by"


def grade(checker: Checker, task: Task, tactics: str, timeout: float = TIMEOUT) -> Grade:
    """Raises `BrokenTask` or `LeanUnavailable`."""
    # The heading only gives the tactics their goal. What counts is the kernel's match against the trusted claim.
    ours = Chunk(f"{task.definitions}\n\ndef {_CLAIM} : Prop := {task.statement}", trusted=True)
    block = textwrap.indent(tactics.replace("\r\n", "\n"), "  ")
    theirs = Chunk(f"{heading(task)}\n{block}\n", trusted=False)
    failure = checker.check([ours, theirs], "correct", _CLAIM, timeout=timeout).failure
    return Grade(_reason(task, failure), _message(task, failure)) if failure else Grade()


def grade_batch(checker: Checker, samples: Sequence[tuple[Task, str]], timeout: float = TIMEOUT) -> list[Grade]:
    """In the order given, on all of the checker's processes. Equal samples are checked once."""
    by_task: dict[Task, list[str]] = {}
    for task, tactics in dict.fromkeys(samples):
        by_task.setdefault(task, []).append(tactics)
    runs = [(task, blocks[at : at + _RUN]) for task, blocks in by_task.items() for at in range(0, len(blocks), _RUN)]

    def grade_run(run: tuple[Task, list[str]]) -> dict[tuple[Task, str], Grade]:
        return {(run[0], tactics): grade(checker, run[0], tactics, timeout) for tactics in run[1]}

    with ThreadPoolExecutor(os.cpu_count()) as threads:
        grades = {sample: found for done in threads.map(grade_run, runs) for sample, found in done.items()}
    return [grades[sample] for sample in samples]


async def grade_async(checker: Checker, task: Task, tactics: str, timeout: float = TIMEOUT) -> Grade:
    return await asyncio.to_thread(grade, checker, task, tactics, timeout)


def _reason(task: Task, failure: Failure) -> Reason:
    if failure.lost == "died":
        return "no_axiom_report"
    if failure.stage == "context" and failure.reason != "timeout":
        raise BrokenTask(f"The definitions or the statement of the task {task.id} do not compile:\n{failure.message}")
    return "compile_error" if failure.reason == "wrong_statement" else failure.reason


def _message(task: Task, failure: Failure) -> str:
    above = heading(task).count("\n") + 1
    # Lean reports goals that are left open at the `by`, which is in the heading.
    errors = [(f"line {each.line - above}: " if each.line > above else "") + each.text for each in failure.diagnostics]
    return "\n".join(errors) or failure.message
