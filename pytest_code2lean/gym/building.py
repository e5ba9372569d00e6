"""Making a set of tasks, and checking one."""

from collections.abc import Callable, Collection, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from tqdm import tqdm

from pytest_code2lean.checker import Checker
from pytest_code2lean.gym.files import GymError
from pytest_code2lean.gym.grader import BrokenTask, grade
from pytest_code2lean.gym.identity import fingerprint
from pytest_code2lean.gym.splits import assign, leaks
from pytest_code2lean.gym.tasks import Task


def build(
    checker: Checker, candidates: Iterable[Task], ood: Collection[str], seed: int, left_out: Callable[[str], None]
) -> list[Task]:
    return assign(_proved(checker, _new(candidates, ()), left_out), ood, seed)


def grow(
    checker: Checker, candidates: Iterable[Task], old: Sequence[Task], left_out: Callable[[str], None]
) -> list[Task]:
    """Only the training split changes, so that scores on the others stay comparable."""
    held = [task for task in old if task.split != "train"]
    if problems := [*leaks(old), *_failures(checker, held).values()]:
        raise GymError("\n".join(["The held-out tasks cannot be kept as they are:", *problems]))
    ood = {task.family for task in old if task.split == "ood"}
    new = [replace(task, split="train") for task in _new(candidates, old) if task.family not in ood]
    return held + _proved(checker, [task for task in old if task.split == "train"] + new, left_out)


def certify(checker: Checker, tasks: Sequence[Task]) -> list[str]:
    """What is wrong, if anything."""
    return [*_failures(checker, tasks).values(), *leaks(tasks)]


def _new(candidates: Iterable[Task], old: Sequence[Task]) -> list[Task]:
    known, new = set(map(fingerprint, old)), []
    for task in candidates:
        if (mark := fingerprint(task)) not in known:
            known.add(mark)
            new.append(replace(task, id=f"{task.id}-{mark[:10]}"))
    return new


def _proved(checker: Checker, tasks: Sequence[Task], left_out: Callable[[str], None]) -> list[Task]:
    failures = _failures(checker, tasks)
    for problem in failures.values():
        left_out(problem)
    return [task for task in tasks if task not in failures]


def _failures(checker: Checker, tasks: Sequence[Task]) -> dict[Task, str]:
    def problem(task: Task) -> str | None:
        try:
            found = grade(checker, task, task.gold_proof)
        except BrokenTask as error:
            return str(error)
        return found.reason and f"{task.id}: its gold proof fails with {found.reason}:\n{found.message}"

    with ThreadPoolExecutor() as threads:
        problems = tqdm(threads.map(problem, tasks), "Gold proofs", len(tasks), leave=False, disable=None)
        return {task: text for text, task in zip(problems, tasks, strict=True) if text}
