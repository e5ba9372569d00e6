"""What the steps of one function work with: the run's settings and tools, and a memory of what was found out."""

import ast
import functools
import hashlib
import inspect
import pickle
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

import pluggy

from pytest_code2lean.checker import Checker, Chunk, Failure, Verdict
from pytest_code2lean.checker.protocol import DEFAULT_HEARTBEATS
from pytest_code2lean.emit import Translation
from pytest_code2lean.gates.contract import check_contract
from pytest_code2lean.gates.difftest import Comparison, compare_branches
from pytest_code2lean.gates.result import GateResult
from pytest_code2lean.llm import Client, ModelFailure
from pytest_code2lean.llm.session import Desk
from pytest_code2lean.sampling import Sampler, Samples
from pytest_code2lean.sampling.fixtures import read_fixtures
from pytest_code2lean.sampling.reading import reached
from pytest_code2lean.stages.settings import Settings
from pytest_code2lean.store import TermCache, VerdictCache
from pytest_code2lean.subject import Subject

T = TypeVar("T")


@dataclass(frozen=True)
class Tools:
    """Shared by every function of a run."""

    settings: Settings
    checker: Checker
    sampler: Sampler
    cache: VerdictCache
    terms: TermCache
    client: Client
    #: A function holds one while it is worked on, and not while it waits for a language model.
    cores: threading.Semaphore


class Bench:
    def __init__(self, tools: Tools, hooks: pluggy.HookRelay, function_id: str) -> None:
        self.tools, self.settings, self.hooks = tools, tools.settings, hooks
        self._function_id = function_id
        self.desk = Desk(tools.client, tools.cache, tools.settings.retry, function_id, self._waiting)
        #: For the progress display.
        self.activity = "waiting"
        #: True until something has to be worked out that the cache did not have.
        self.cached = True
        self._known: dict[object, Any] = {}

    @contextmanager
    def _waiting(self, activity: str) -> Iterator[None]:
        self.activity, self.cached = activity, False
        self.tools.cores.release()
        try:
            yield
        finally:
            self.tools.cores.acquire()

    def once(self, key: object, compute: Callable[[], T]) -> T:
        """A model that did not answer is not asked again for the next gate."""
        if key not in self._known:
            try:
                self._known[key] = compute()
            except ModelFailure as failure:
                self._known[key] = failure
        value: T = self._known[key]
        if isinstance(value, ModelFailure):
            raise value
        return value

    def remember(
        self,
        key: object | None,
        compute: Callable[[], T],
        decode: Callable[[Any], T],
        *,
        succeeded: Callable[[T], bool],
        lasting: Callable[[T], bool],
    ) -> T:
        """Take a value from the cache, or compute it. A failure is kept if it is `lasting`, until a retry."""
        value = None if key is None else self.tools.cache.get(key, decode)
        if value is None or (self.settings.retry and not succeeded(value)):
            self.cached = False
            value = compute()
            if key is not None and (succeeded(value) or lasting(value)):
                self.tools.cache.put(key, value)
        return value

    def key(self, step: str, subject: Subject, *more: object) -> object | None:
        """All that a step's outcome depends on. Only a model tells what a function reaches: with none, no key."""
        if subject.spec is None:
            return None
        # The subject is kept beside its digest, so that no other can get its `id`.
        _, digest = self.once(("digest", id(subject)), lambda: (subject, self._digest(subject)))
        return step, digest, more

    def _digest(self, subject: Subject) -> str:
        assert subject.spec
        code = (subject.spec.key, subject.translation, [ast.dump(d.node) for d in reached(subject.mark.function)])
        claims = (
            str(subject.contract),
            subject.theorem,
            subject.allow_weak,
            subject.mark.law,
            str(subject.signature.returns),
        )
        # Pickled, because a long enough `int` has no `repr`.
        fixtures = [
            (pickle.dumps((f.args, f.returns)), f.raises) for f in read_fixtures(subject.mark, subject.signature)
        ]
        parts = (subject.name, code, claims, fixtures, self.settings.examples)
        return hashlib.sha256(ascii(parts).encode()).hexdigest()

    def proposers(self, *hooks: pluggy.HookCaller) -> object:
        """Part of a key: who is asked, and how often."""
        return [implementations(hook) for hook in hooks], self.settings.proposers, self.settings.rounds

    def samples(self, subject: Subject) -> Samples:
        return self.once(
            ("samples", subject.variant), lambda: self.tools.sampler.sample(subject, self.settings.examples)
        )

    def contract(self, subject: Subject) -> GateResult:
        if subject.mark.pending:
            # With no proof behind it, this test is all that guards the function, so it is never taken from the cache.
            self.cached = False
            return self.once(("pending", subject.variant), lambda: check_contract(subject, self.samples(subject)))
        return self._gate("testing the contract", subject, lambda samples: check_contract(subject, samples))

    def difftest(self, subject: Subject) -> GateResult:
        """All of the gate for a model that a proposer wrote. Any other may have branches left to prove dead."""
        return self.comparison(subject).result

    def comparison(self, subject: Subject) -> Comparison:
        what = "comparing the model with Python"

        def compare() -> Comparison:
            self.activity = what
            return compare_branches(subject, self.samples(subject), self.tools.sampler, self.tools.checker)

        def recall() -> Comparison:
            # The notes on a proposer's model name lines, so they are good only while the code stays where it is.
            definitions = reached(subject.mark.function) if subject.is_sampled else []
            lines = [node.lineno for each in definitions for node in ast.walk(each.node) if isinstance(node, ast.stmt)]
            return self.remember(
                self.key(what, subject, lines),
                compare,
                Comparison.from_json,
                succeeded=lambda found: found.result.status == "passed",
                lasting=lambda found: False,
            )

        return self.once((what, subject.variant), recall)

    def critic(self, subject: Subject) -> GateResult:
        hook = self.hooks.pytest_code2lean_criticise

        def ask(samples: Samples) -> GateResult:
            opinions = hook(subject=subject, samples=samples, sampler=self.tools.sampler, checker=self.tools.checker)
            if rejections := [opinion for opinion in opinions if opinion.status != "passed"]:
                return GateResult("failed", rejections[0].reason, "\n\n".join(each.message for each in rejections))
            notes = tuple(note for opinion in opinions for note in opinion.notes)
            return GateResult("passed", strength=opinions[0].strength, notes=notes)

        return self._gate("judging the theorem's strength", subject, ask, implementations(hook))

    def verdict(self, translation: Translation, proof: str) -> Verdict:
        return self.check("checking the proof", (*translation.chunks, Chunk(proof, False)))

    def check(
        self, activity: str, chunks: tuple[Chunk, ...], *claim: str, heartbeats: int = DEFAULT_HEARTBEATS
    ) -> Verdict:
        """`claim` names the theorem and its statement, if they are not the usual ones."""

        def ask() -> Verdict:
            self.activity = activity
            if heartbeats != DEFAULT_HEARTBEATS:
                return self.tools.checker.check(chunks, *claim, heartbeats=heartbeats)
            return self.tools.terms.check(self.tools.checker, self._function_id, chunks, *claim)

        key = chunks, claim
        return self.once(
            key, lambda: self.remember(key, ask, _verdict, succeeded=lambda v: not v.failure, lasting=_lasting)
        )

    def _gate(self, what: str, subject: Subject, check: Callable[[Samples], GateResult], *more: object) -> GateResult:
        def compute() -> GateResult:
            self.activity = what
            return check(self.samples(subject))

        def recall() -> GateResult:
            # A failure quotes line numbers, which are not in the key, and may be due to a busy machine.
            return self.remember(
                self.key(what, subject, *more),
                compute,
                GateResult.from_json,
                succeeded=lambda result: result.status == "passed",
                lasting=lambda result: False,
            )

        return self.once((what, subject.variant, more), recall)


def implementations(hook: pluggy.HookCaller) -> tuple[str, ...]:
    """Part of a key: adding or editing a proposer or a critic has it asked."""
    return tuple(_file_digest(each) for each in hook.get_hookimpls())


@functools.lru_cache(maxsize=256)
def _file_digest(implementation: pluggy.HookImpl) -> str:
    lines, _ = inspect.findsource(inspect.unwrap(implementation.function))
    return hashlib.sha256(ascii(lines).encode()).hexdigest()


def _verdict(data: Any) -> Verdict:
    failure = None if data["failure"] is None else Failure.from_json(data["failure"])
    return Verdict(failure, tuple(data["axioms"]), data["statement"])


def _lasting(verdict: Verdict) -> bool:
    """Lean's errors will be the same tomorrow. A time-out or the death of the process has none, and may not be."""
    return bool(verdict.failure and verdict.failure.diagnostics)
