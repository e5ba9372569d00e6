"""Noticing that a process was lost during a function's work, so that what came of it is not taken for a verdict."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from pytest_code2lean.checker import Checker, Chunk
from pytest_code2lean.checker.losses import is_lost
from pytest_code2lean.checker.session import Reply
from pytest_code2lean.sampling import Sampler
from pytest_code2lean.sampling.processes import DIED, Worker
from pytest_code2lean.sampling.runner import Request
from pytest_code2lean.sampling.trial import Attempt, SetAside
from pytest_code2lean.stages.job_context import Bench
from pytest_code2lean.store import VerdictCache
from pytest_code2lean.subject import Subject

T = TypeVar("T")

_SHORTEST_HANG = 2.0


@dataclass
class Faults:
    """How many of each were lost so far."""

    checkers: int = 0
    workers: int = 0


def watch(bench: Bench) -> Faults:
    """From the first call on, the bench's tools are watched, whoever uses them: a stage, a gate or a hook."""
    tools = bench.tools
    if isinstance(tools.checker, _WatchedChecker):
        return tools.checker.faults
    faults = Faults()
    checker = _WatchedChecker(tools.checker, faults, max(bench.settings.timeout / 2, _SHORTEST_HANG))
    sampler, cache = _WatchedSampler(tools.sampler, faults), _WatchedCache(tools.cache, faults)
    bench.tools = replace(tools, checker=checker, sampler=sampler, cache=cache)
    return faults


def remember_search(
    bench: Bench, key: object, search: Callable[[], T], decode: Callable[[Any], T], succeeded: Callable[[T], bool]
) -> T:
    """As `Bench.remember`. A failure is kept too, unless a process was lost on the way to it."""
    watch(bench)
    return bench.remember(key, search, decode, succeeded=succeeded, lasting=lambda _: True)


class _WatchedCache(VerdictCache):
    """Keeps no value if a process was lost between looking it up and working it out."""

    def __init__(self, shared: VerdictCache, faults: Faults) -> None:
        self._shared, self._faults = shared, faults
        self._at_lookup: dict[int, Faults] = {}

    def get(self, key: object, decode: Callable[[Any], T]) -> T | None:
        self._at_lookup[id(key)] = replace(self._faults)
        return self._shared.get(key, decode)

    def put(self, key: object, value: Any) -> None:
        if self._at_lookup.pop(id(key), None) == self._faults:
            self._shared.put(key, value)


class _WatchedChecker(Checker):
    """Shares the processes of the run's checker."""

    def __init__(self, shared: Checker, faults: Faults, hang: float) -> None:
        vars(self).update(vars(shared))
        self.faults, self._hang = faults, hang

    def _send(
        self, kind: str, task: Mapping[str, object], chunks: Sequence[Chunk], heartbeats: int, timeout: float
    ) -> Reply:
        reply = super()._send(kind, task, chunks, heartbeats, timeout)
        if reply.failure and is_lost(reply.failure):
            # A search gives each request all the time that it has left, and so may end by cutting one short.
            cut_short = timeout < self._hang and reply.failure.message.startswith("Lean did not finish")
            self.faults.checkers += kind == "evaluate" or not cut_short
        return reply


class _WatchedSampler(Sampler):
    def __init__(self, shared: Sampler, faults: Faults) -> None:
        vars(self).update(vars(shared))
        self._shared, self._faults = shared, faults

    @contextmanager
    def worker(self, subject: Subject) -> Iterator[Worker]:
        with self._shared.worker(subject) as unstarted, closing(_WatchedWorker(unstarted, self._faults)) as worker:
            yield worker


class _WatchedWorker(Worker):
    def __init__(self, unstarted: Worker, faults: Faults) -> None:
        vars(self).update(vars(unstarted))
        self._faults = faults

    def until_set_aside(self, requests: Sequence[Request]) -> list[Attempt]:
        attempts = super().until_set_aside(requests)
        self._faults.workers += any(isinstance(each, SetAside) and each.limit == DIED for each in attempts[-1:])
        return attempts
