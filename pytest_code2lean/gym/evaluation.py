"""Asking models for proofs. Each turn is on disk as soon as it is judged, so a run can stop anywhere and go on."""

import threading
from collections import Counter, defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

from tqdm import tqdm

from pytest_code2lean.checker import Checker
from pytest_code2lean.gym import files
from pytest_code2lean.gym.episodes import Episode, Turn, judge
from pytest_code2lean.gym.grader import TIMEOUT
from pytest_code2lean.gym.tasks import Task
from pytest_code2lean.llm import Client, Endpoint, Limits, ModelFailure, Spending

#: A model is given up after so many calls in a row that brought no reply.
_PATIENCE = 5


@dataclass(frozen=True)
class Plan:
    models: Sequence[Endpoint]
    tasks: Sequence[Task]
    samples: int
    turns: int
    limits: Limits
    timeout: float = TIMEOUT


class Slot(NamedTuple):
    model: str
    task: str
    digest: str
    sample: int

    @classmethod
    def from_json(cls, line: dict[str, Any]) -> "Slot":
        return cls(*(line[name] for name in cls._fields))


@dataclass(frozen=True)
class Result:
    model: str
    #: A group for each task whose samples are all finished.
    groups: list[list[Episode]]
    unfinished: int
    problem: str
    #: Of all runs in the folder.
    spending: Spending


class Evaluation:
    def __init__(self, checker: Checker, plan: Plan, folder: Path) -> None:
        self._checker, self._plan, self._log = checker, plan, folder / "turns.jsonl"
        calls = folder / "calls.jsonl"
        self._client, self._lock = Client(plan.limits, calls), threading.Lock()
        self._turns: dict[Slot, list[Turn]] = defaultdict(list)
        self._spending: dict[str, Spending] = defaultdict(Spending)
        self._misses, self._problems = Counter[str](), dict[str, str]()
        for log in (self._log, calls):
            files.mend_end(log)
        for slot, turn in files.read_lines(self._log, self._earlier):
            self._turns[slot].append(turn)
        for model, spending in files.read_lines(calls, lambda call: (call["model"], Spending(**call["spending"]))):
            self._spending[model] += spending

    def run(self) -> list[Result]:
        plan = self._plan
        work = [(model, task, n) for task in plan.tasks for model in plan.models for n in range(plan.samples)]
        # Twice as many as may call a model, so that calls go on while Lean works.
        threads = ThreadPoolExecutor(2 * plan.limits.concurrency)
        try:
            futures = [threads.submit(self._play, *each) for each in work]
            with tqdm(as_completed(futures), "Episodes", len(futures), leave=False, disable=None) as progress:
                for future in progress:
                    future.result()
                    with self._lock:
                        progress.set_postfix_str(str(sum(self._spending.values(), Spending())), refresh=False)
        finally:
            self._client.close()
            threads.shutdown(cancel_futures=True)
        if self._client.write_error:
            raise self._client.write_error
        return [self._result(model) for model in plan.models]

    def _earlier(self, line: dict[str, Any]) -> tuple[Slot, Turn]:
        if line["max_tokens"] != self._plan.limits.max_tokens:
            raise ValueError(f"it was made with --max-tokens={line['max_tokens']}. Pass that, or use another folder")
        return Slot.from_json(line), Turn.from_json(line)

    def _episode(self, model: Endpoint, task: Task, sample: int) -> Episode:
        return Episode(task, tuple(self._turns[Slot(str(model), task.id, task.digest, sample)][: self._plan.turns]))

    def _play(self, model: Endpoint, task: Task, sample: int) -> None:
        plan, slot = self._plan, Slot(str(model), task.id, task.digest, sample)
        while not (episode := self._episode(model, task, sample)).over(plan.turns):
            if self._misses[slot.model] >= _PATIENCE:
                return
            about = {**slot._asdict(), "turn": len(episode.turns) + 1}
            try:
                answer, spending = self._client.ask(model, episode.messages(), about)
            except ModelFailure as failure:
                self._problems[slot.model] = str(failure)
                return
            with self._lock:
                self._spending[slot.model] += spending
                self._misses[slot.model] = 0 if answer.delivered else self._misses[slot.model] + 1
            # An outage says nothing of the model, so it is not scored.
            if not answer.delivered:
                self._problems[slot.model] = f"{model} {answer.problem}"
                return
            [turn] = judge(self._checker, [(task, answer)], plan.timeout)
            files.append(self._log, {**about, "max_tokens": plan.limits.max_tokens, **asdict(turn)})
            self._turns[slot].append(turn)

    def _result(self, model: Endpoint) -> Result:
        plan, name = self._plan, str(model)
        groups = [[self._episode(model, task, n) for n in range(plan.samples)] for task in plan.tasks]
        whole = [group for group in groups if all(episode.over(plan.turns) for episode in group)]
        return Result(name, whole, len(groups) - len(whole), self._problems.get(name, ""), self._spending[name])
