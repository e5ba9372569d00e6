"""Sharing a time budget among the candidates. Each goes through these stages, and may leave at any:

surveyed ─► tested ─► searched briefly ─► searched for the project's whole time-out
"""

import asyncio
import contextlib
import functools
import heapq
import re
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import Any, TypeVar

from pytest_code2lean.autoprove import trying
from pytest_code2lean.autoprove.candidates import Candidate, Rest, marked_under, module_stem, survey
from pytest_code2lean.autoprove.crashes import Counterexample
from pytest_code2lean.autoprove.hosting import Project, host_project, host_surveys
from pytest_code2lean.autoprove.importing import identifier
from pytest_code2lean.autoprove.trying import Proved, Tested, Unproved
from pytest_code2lean.autoprove.workers import Lost, TooSlow, Unusable, Worker
from pytest_code2lean.autoprove.writing import Layout, Rehearsal, layout_of, rehearse, require_free

T = TypeVar("T")
Outcome = Proved | Counterexample | Unproved

_BRIEF_SECONDS = 6.0
#: Of the budget, what one file, import or test may take before it is given up; and the bounds of that, in seconds.
_PATIENCE, _LEAST_PATIENCE, _MOST_PATIENCE = 1 / 5, 10.0, 60.0
#: A function may be searched for a theorem, its corollaries, its dead branches, and "never crashes".
_SEARCHES = 5
_CLAIMING = re.compile(rb"\b(?:import|from) +(?:hypothesis|icontract|deal)\b")


class Stage(IntEnum):
    SURVEY = 0
    TEST = 1
    BRIEF = 2
    LONG = 3


#: After this share of the budget a stage gives way to the next, so that a large project ends with proofs too.
_SHARES = {Stage.SURVEY: 0.25, Stage.TEST: 0.55}
_AFTERWARDS = (Stage.BRIEF, Stage.TEST, Stage.SURVEY, Stage.LONG)


@dataclass
class Results:
    #: Each candidate that was found.
    outcomes: dict[Candidate, Outcome] = field(default_factory=dict)
    #: Functions that were no candidates.
    rest: Counter[Rest] = field(default_factory=Counter)
    #: Files that could not be read or imported, and why.
    problems: dict[Path, str] = field(default_factory=dict)
    unsurveyed: set[Path] = field(default_factory=set)

    def of_type(self, kind: type[T]) -> dict[Candidate, T]:
        """In the order of the source."""
        ordered = sorted(self.outcomes.items(), key=lambda pair: (pair[0].file, pair[0].line))
        return {candidate: outcome for candidate, outcome in ordered if isinstance(outcome, kind)}


class _Lane:
    """One core's worth of work. A survey loads made-up modules, which must not meet the real ones in a process."""

    def __init__(self, target: Path, files: Mapping[Path, bool], scratch: Path) -> None:
        self.surveyor = Worker(host_surveys, scratch)
        self.prover = Worker(functools.partial(host_project, target, files), scratch)

    def close(self) -> None:
        self.surveyor.close()
        self.prover.close()


class Campaign:
    """`files` says of each whether it is a test module. `results` is whole whenever the work is cut short."""

    def __init__(self, files: Mapping[Path, bool], target: Path, budget: float, jobs: int, scratch: Path) -> None:
        self._files, self._target, self._budget, self._jobs = files, target, budget, jobs
        self._new_lane = functools.partial(_Lane, target, files, scratch)
        self._patience = min(max(budget * _PATIENCE, _LEAST_PATIENCE), _MOST_PATIENCE)
        self._started = time.monotonic()
        self._queues: dict[Stage, list[tuple[Any, Callable[[_Lane], Awaitable[None]]]]] = {each: [] for each in Stage}
        self._marked: set[str] = set()
        self._names: dict[Candidate, str] = {}
        self._busy = 0
        self.layout: Layout | None = None
        self.results = Results(unsurveyed=set(files))

    @property
    def seconds_left(self) -> float:
        return max(self._started + self._budget - time.monotonic(), 0)

    async def run(self, is_writing: bool) -> None:
        """Raises `Unusable` or `LeanUnavailable`."""
        with contextlib.ExitStack() as stack, contextlib.suppress(TimeoutError):
            lanes = [stack.enter_context(contextlib.closing(self._new_lane())) for _ in range(self._jobs)]
            async with asyncio.timeout(self.seconds_left):
                await self._prepare(lanes[0], is_writing)
                changed = asyncio.Condition()
                try:
                    async with asyncio.TaskGroup() as group:
                        for lane in lanes:
                            group.create_task(self._work(lane, changed))
                except ExceptionGroup as errors:
                    raise errors.exceptions[0] from None

    async def rehearse(self) -> Rehearsal:
        """Raises `Lost`."""
        with contextlib.closing(self._new_lane()) as lane:
            proved = self.results.of_type(Proved)
            return await lane.prover.ask(_MOST_PATIENCE + len(proved), rehearse, proved)

    async def _prepare(self, lane: _Lane, is_writing: bool) -> None:
        try:
            self.layout = await lane.prover.ask(_MOST_PATIENCE, layout_of)
        except Lost as error:
            raise Unusable(f"pytest could not start in this project: it {error}") from None
        if is_writing:
            require_free(self._target, self.layout)
        with contextlib.suppress(TooSlow):  # At worst, something is marked twice.
            self._marked = await lane.prover.ask(self._patience, _marked_in)
        for file in self._files:
            self._queue(Stage.SURVEY, (*_promise(file), file), self._survey, file, Stage.SURVEY)

    def _queue(self, stage: Stage, rank: object, work: Callable[..., Awaitable[None]], *args: object) -> None:
        heapq.heappush(self._queues[stage], (rank, lambda lane: work(lane, *args)))

    async def _work(self, lane: _Lane, changed: asyncio.Condition) -> None:
        while True:
            async with changed:
                await changed.wait_for(lambda: any(self._queues.values()) or not self._busy)
            spent = 1 - self.seconds_left / self._budget
            order = (*(stage for stage, share in _SHARES.items() if spent < share), *_AFTERWARDS)
            if (stage := next((each for each in order if self._queues[each]), None)) is None:
                return
            self._busy += 1
            await heapq.heappop(self._queues[stage])[1](lane)
            self._busy -= 1
            async with changed:
                changed.notify_all()

    def _limit(self, stage: Stage) -> float:
        """What is slow is put off until last, and then gets longer."""
        return self._patience * (_SEARCHES if stage is Stage.LONG else 1)

    async def _survey(self, lane: _Lane, file: Path, stage: Stage) -> None:
        results = self.results
        try:
            found = await lane.surveyor.ask(self._limit(stage), survey, file, self._files[file])
        except Lost as error:
            if isinstance(error, TooSlow) and stage is Stage.SURVEY:
                return self._queue(Stage.LONG, (stage, file), self._survey, file, Stage.LONG)
            results.problems[file] = f"cannot be read: that {error}"
        else:
            results.rest += found.rest
            if found.problem:
                results.problems[file] = f"cannot be read: {found.problem}"
            for candidate in found.candidates:
                if self._marked.isdisjoint(candidate.endings):
                    results.outcomes[candidate] = Unproved(Rest.UNTRIED)
                    self._queue(Stage.TEST, candidate.rank, self._test, candidate, Stage.TEST)
                else:
                    results.rest[Rest.MARKED] += 1
        results.unsurveyed.remove(file)

    async def _test(self, lane: _Lane, candidate: Candidate, stage: Stage) -> None:
        outcome = await self._ask(lane, self._limit(stage), trying.test, candidate)
        if isinstance(outcome, Unproved) and outcome.is_open and stage is Stage.TEST:
            self._queue(Stage.LONG, (stage, candidate.rank), self._test, candidate, Stage.LONG)
        if isinstance(outcome, Tested):
            self.results.outcomes[candidate] = Unproved(Rest.UNSEARCHED)
            self._queue(
                Stage.BRIEF, (outcome.hardly_returns, candidate.rank), self._prove, candidate, outcome, Stage.BRIEF
            )
        else:
            self.results.outcomes[candidate] = outcome

    async def _prove(self, lane: _Lane, candidate: Candidate, tested: Tested, stage: Stage) -> None:
        assert self.layout
        seconds = self.layout.timeout if stage is Stage.LONG else min(self.layout.timeout, _BRIEF_SECONDS)
        limit = max(seconds, _BRIEF_SECONDS) * _SEARCHES
        outcome = await self._ask(lane, limit, trying.prove, candidate, tested, self._name(candidate), seconds)
        if isinstance(outcome, Proved) or not isinstance(self.results.outcomes[candidate], Proved):
            self.results.outcomes[candidate] = outcome
        if outcome.is_open and seconds < self.layout.timeout:
            rank = stage, isinstance(outcome, Proved), candidate.rank
            self._queue(Stage.LONG, rank, self._prove, candidate, tested, Stage.LONG)

    async def _ask(
        self, lane: _Lane, seconds: float, work: Callable[..., T], candidate: Candidate, *args: object
    ) -> T | Unproved:
        file, problems = candidate.file, self.results.problems
        try:
            if not lane.prover.is_running:
                await lane.prover.ask(_MOST_PATIENCE, layout_of)
            if file not in problems:
                await lane.prover.ask(self._patience, trying.load_module, file)
        except Lost as error:
            problems[file] = f"cannot be imported: it {error}"
        if file in problems:
            return Unproved(Rest.NOT_IMPORTED)
        try:
            return await lane.prover.ask(seconds, work, candidate, *args)
        except TooSlow as error:
            return Unproved(Rest.NOT_PROVED, f"it {error}", is_open=True)
        except Lost as error:
            return Unproved(Rest.FAILED, f"it {error}")

    def _name(self, candidate: Candidate) -> str:
        """Names that differ only in case are one file of the store on macOS."""
        if candidate not in self._names:
            taken = {name.casefold() for name in self._names.values()}
            rivals = (each for each, outcome in self.results.outcomes.items() if _is_alive(outcome))
            if any(each != candidate and each.name.casefold() == candidate.name.casefold() for each in rivals):
                taken.add(candidate.name.casefold())
            self._names[candidate] = next(name for name in _names_for(candidate) if name.casefold() not in taken)
        return self._names[candidate]


def _marked_in(project: Project) -> set[str]:
    return marked_under(project.tools.settings.root)


def _is_alive(outcome: Outcome) -> bool:
    return isinstance(outcome, Proved) or (isinstance(outcome, Unproved) and outcome.why is Rest.UNSEARCHED)


def _names_for(candidate: Candidate) -> Iterator[str]:
    yield candidate.name
    parts = module_stem(candidate.file).parts
    for start in reversed(range(1, len(parts))):
        yield identifier("_".join((*parts[start:], ""))) + candidate.name
    yield f"{candidate.name}_{candidate.line}"


def _promise(file: Path) -> tuple[bool, int]:
    """Files that may have claims come first, and then the short ones."""
    with contextlib.suppress(OSError):
        return not _CLAIMING.search(text := file.read_bytes()), len(text)
    return False, 0
