"""The one way in which the gates and proposers run the user's code."""

from __future__ import annotations

import contextlib
import copy
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Self

from pytest_code2lean import ir
from pytest_code2lean.library.dates.values import is_counted
from pytest_code2lean.library.patterns.values import patterns_in
from pytest_code2lean.marking import MARKS, Mark
from pytest_code2lean.sampling import reading
from pytest_code2lean.sampling.budget import FIXTURE
from pytest_code2lean.sampling.campaign import Campaign, Event
from pytest_code2lean.sampling.extremes import least_extreme
from pytest_code2lean.sampling.fixtures import read_fixtures
from pytest_code2lean.sampling.generated import Generated, generate
from pytest_code2lean.sampling.inputs import Inputs, arguments_type
from pytest_code2lean.sampling.observation import Observation
from pytest_code2lean.sampling.pools import Pools
from pytest_code2lean.sampling.probes import probe
from pytest_code2lean.sampling.processes import Worker, Zygote
from pytest_code2lean.sampling.rare_calls import rare_calls
from pytest_code2lean.sampling.reaching import Reacher
from pytest_code2lean.sampling.runner import Request
from pytest_code2lean.sampling.samples import Samples
from pytest_code2lean.sampling.shrinking import find_counterexample
from pytest_code2lean.sampling.trial import Trial
from pytest_code2lean.sampling.values import erased
from pytest_code2lean.source.callers import as_called
from pytest_code2lean.source.state.verdicts import ONE_AT_A_TIME
from pytest_code2lean.subject import Subject

_SAMPLED_SCALES = (2, 5, 10, 3, 20, 100, 300)
_OBSERVED_SCALES = (2, 5, 10, 3, 20, 40)
_OBSERVATIONS = 120
#: Once a made-up instance breaks the contract: how many real ones to try.
_SOUGHT = 1000


class Sampler:
    """Thread-safe. Enter it before starting threads: the code runs as it was then, whatever tests patch later.

    Entering costs one fork. Everything else waits until it is needed.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._zygotes: list[Zygote] = []
        self._pools = Pools()
        self._closed = threading.Event()
        self._on_loss: Callable[[], None] = lambda: None
        #: While `keeping_worker` lasts: the one that the last `sample` ran in, and its subject.
        self._kept: list[tuple[Subject, Worker]] | None = None

    def watched(self, on_loss: Callable[[], None]) -> Self:
        """A sampler on the same processes, which calls `on_loss` whenever one of its own workers dies."""
        view = copy.copy(self)
        view._on_loss, view._kept = on_loss, None
        return view

    @contextlib.contextmanager
    def keeping_worker(self) -> Iterator[None]:
        """Meanwhile, `sample` leaves its process to `contract_worker`. For a view that only one thread uses."""
        self._kept = []
        try:
            yield
        finally:
            self._end_kept()
            self._kept = None

    def __enter__(self) -> Self:
        self.start()
        return self

    def start(self) -> None:
        """Workers inherit whatever has been parsed by now."""
        with self._lock:
            self._zygotes.append(Zygote(map(as_called, MARKS)))

    def __exit__(self, *exc_info: object) -> None:
        self.close()

    def rest(self) -> None:
        """End the copies of this process. Later work takes a new one, and the values that were drawn are kept."""
        with self._lock:
            while self._zygotes:
                self._zygotes.pop().close()

    def close(self) -> None:
        """End every process. Work under way, and later work, raises `RuntimeError`."""
        self._closed.set()
        self.rest()
        self._pools.close()

    def sample(self, subject: Subject, examples: int) -> Samples:
        """Run the function and its contract on the fixtures and on `examples` generated inputs. Raises `BadFixture`."""
        contract, signature = subject.contract, subject.signature
        fixtures = read_fixtures(subject.mark, signature)
        own = reading.reached(subject)
        constants = (
            reading.lean_constants(subject.translation.model) if subject.translation and subject.is_sampled else []
        )
        constants += reading.constants(own + reading.reached(subject, *(p.function for p in contract.predicates)))
        modelled = ir.walk(*subject.spec.functions) if subject.spec else ()
        constants += [n.value for n in modelled if isinstance(n, ir.Const) and type(n.value) in (int, str, bytes)]
        constants += [
            n.value
            for n in (subject.spec.nodes if subject.spec else ())
            if isinstance(n, ir.Const) and is_counted(n.value)
        ]
        constants += patterns_in(subject.spec.nodes if subject.spec else ())
        with self._sampling_worker(subject) as worker:
            pools = [self._pools.of(erased(parameter.type)) for parameter in signature.parameters]
            given = worker.run([Request(fixture.args, FIXTURE) for fixture in fixtures], patience=1)
            inputs = Inputs(subject, constants, [fixture.args for fixture in fixtures], _SAMPLED_SCALES, pools)
            generated = inputs.attempt(worker, examples, "call")
            reacher = Reacher(worker, subject, constants)
            generated += (reached := reacher.attempt(examples // 2, "call"))
            solved = rare_calls(worker, subject, given + generated, constants)
            # Until a theorem is proposed, it is open which exceptions that theorem will declare.
            undecided = not subject.has_claim
            counterexample = reacher.counterexample(reached, undecided)
            if not counterexample and (
                made_up := find_counterexample(worker, given + generated + solved, arguments_type(signature), undecided)
            ):
                made_up = least_extreme(worker, made_up, given + generated + solved, signature, undecided)
                counterexample = reacher.counterexample(reacher.attempt(_SOUGHT, "call"), undecided)
                if (
                    not counterexample
                    and (maker := Reacher(worker, subject, constants, to_show=True)).built != reacher.built
                ):
                    counterexample = maker.counterexample(maker.attempt(_SOUGHT, "call"), undecided)
                counterexample = counterexample or made_up
            counterexample = counterexample or probe(worker, subject, given + generated + solved, constants)
        lines = {line for attempt in given + generated if isinstance(attempt, Trial) for line in attempt.lines}
        untranslated = own if subject.is_sampled or not subject.spec else []
        unreached = tuple(line for definition in untranslated for line in reading.unreached(definition, lines))
        pairs = tuple(zip(fixtures, given, strict=False))
        return Samples(subject.theorem, examples, pairs, tuple(generated), counterexample, unreached, tuple(solved))

    def observe(self, subject: Subject) -> Sequence[Observation]:
        """Calls on the fixtures and on small inputs. Hypothesis takes no part, so that its version changes nothing."""
        fixtures = [fixture.args for fixture in read_fixtures(subject.mark, subject.signature)]
        functions = [subject.mark.function, *(predicate.function for predicate in subject.contract.requires)]
        constants = reading.constants(reading.reached(subject, *functions))
        constants += patterns_in(subject.spec.nodes if subject.spec else ())
        inputs = Inputs(subject, constants, fixtures, _OBSERVED_SCALES)
        with self.worker(subject) as worker:
            attempts = worker.run([Request(args, FIXTURE, "observe") for args in fixtures], patience=1)
            attempts += inputs.attempt(worker, _OBSERVATIONS, "observe")
            attempts += Reacher(worker, subject, constants).attempt(_OBSERVATIONS // 3, "observe")
        return [a.seen for a in attempts if isinstance(a, Trial) and not (a.breach and a.breach.kind == "type")]

    def generate(self, subject: Subject, examples: int) -> Generated:
        """For a function whose types have no model: run it and its contract on whatever Hypothesis can draw."""

        def conducted(campaign: Campaign) -> list[Event]:
            greeting = id(subject.mark), campaign
            with contextlib.closing(Worker(self._zygote(subject.mark), greeting, self._on_loss)) as worker:
                return list(worker.events())

        return generate(conducted, examples, may_raise_anything=not subject.has_claim)

    @contextlib.contextmanager
    def worker(self, subject: Subject) -> Iterator[Worker]:
        with contextlib.closing(self._new_worker(subject)) as worker:
            yield worker

    def contract_worker(self, subject: Subject) -> contextlib.AbstractContextManager[Worker]:
        """For requests that only ask the contract. A mutant needs a process in which no helper has cached anything."""
        if self._kept and self._kept[0][0] is subject:
            return contextlib.closing(self._kept.pop()[1])
        return self.worker(subject)

    def _sampling_worker(self, subject: Subject) -> contextlib.AbstractContextManager[Worker]:
        # Only of the translator's models is it known that a call leaves nothing behind for the contract to see.
        if self._kept is None or subject.spec is None or subject.is_sampled:
            return self.worker(subject)
        self._end_kept()
        self._kept.append((subject, worker := self._new_worker(subject)))
        return contextlib.nullcontext(worker)

    def _end_kept(self) -> None:
        while self._kept:
            self._kept.pop()[1].close()

    def _new_worker(self, subject: Subject) -> Worker:
        return Worker(self._zygote(subject.mark), (id(subject.mark), subject.theorem), self._on_loss)

    def _zygote(self, mark: Mark) -> Zygote:
        with self._lock:
            if self._closed.is_set():
                raise RuntimeError("the sampler is closed")
            if not any(id(mark) in zygote.marks for zygote in self._zygotes):
                # Other threads are at work by now, and a lock that one held at the fork would never be released.
                with ONE_AT_A_TIME:
                    self._zygotes.append(Zygote([*map(as_called, MARKS), mark]))
            return next(zygote for zygote in self._zygotes if id(mark) in zygote.marks)
