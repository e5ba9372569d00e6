"""What the steps of one function work with: the run's settings and tools, and a memory of what was found out."""

import ast
import functools
import hashlib
import inspect
import pickle
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import pluggy

from pytest_code2lean.checker import Checker, Chunk, Failure, Verdict
from pytest_code2lean.emit import Translation
from pytest_code2lean.gates.contract import check_contract
from pytest_code2lean.gates.difftest import Comparison, compare_branches
from pytest_code2lean.gates.result import GateResult
from pytest_code2lean.llm import Client
from pytest_code2lean.llm.session import Session
from pytest_code2lean.sampling import Sampler, Samples
from pytest_code2lean.sampling.fixtures import read_fixtures
from pytest_code2lean.sampling.reading import reached
from pytest_code2lean.stages.settings import Settings
from pytest_code2lean.stages.steps import Memo, Step
from pytest_code2lean.store import Proof, Review, TermCache, VerdictCache
from pytest_code2lean.store.costs import Sidecar
from pytest_code2lean.subject import Subject

T = TypeVar("T")

_SHORTEST_HANG = 2.0


def _passed(result: GateResult) -> bool:
    return result.status == "passed"


def _verdict(data: Any) -> Verdict:
    failure = None if data["failure"] is None else Failure.from_json(data["failure"])
    return Verdict(failure, tuple(data["axioms"]), data["statement"])


def _has_errors(verdict: Verdict) -> bool:
    """Lean's errors will be the same tomorrow. A time-out or the death of the process has none, and may not be."""
    return bool(verdict.failure and verdict.failure.diagnostics)


# A failure of these three quotes line numbers, which are not in the key, and may be due to a busy machine.
_CONTRACT = Step("testing the contract", GateResult.from_json, _passed, lasting=lambda _: False)
_STRENGTH = Step("judging the theorem's strength", GateResult.from_json, _passed, lasting=lambda _: False)
_COMPARISON = Step[Comparison](
    "comparing the model with Python",
    Comparison.from_json,
    lambda found: _passed(found.result),
    lasting=lambda _: False,
)
_CHECK = Step("checking", _verdict, lambda verdict: not verdict.failure, lasting=_has_errors)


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


@dataclass
class Losses:
    """How many processes of each kind were lost during one function's work, by a stage, a gate or a hook."""

    checkers: int = 0
    workers: int = 0

    def count_checker(self) -> None:
        self.checkers += 1

    def count_worker(self) -> None:
        self.workers += 1


class JobContext:
    def __init__(self, tools: Tools, hooks: pluggy.HookRelay, function_id: str) -> None:
        self.settings, self.hooks, self._function_id = tools.settings, hooks, function_id
        self.losses = Losses()
        checker = tools.checker.watched(self.losses.count_checker, max(self.settings.timeout / 2, _SHORTEST_HANG))
        self.tools = replace(tools, checker=checker, sampler=tools.sampler.watched(self.losses.count_worker))
        self.llm_session = Session(tools.client, tools.cache, self.settings.retry, function_id, self._waiting)
        #: For the progress display.
        self.activity = "waiting"
        #: True until something has to be worked out that the cache did not have.
        self.cached = True
        #: The proofs of further theorems that a gate accepted.
        self.sidecars: dict[Sidecar, Proof] = {}
        #: By what they are about.
        self.reviews = Memo[str, Review]()
        # By `id`. The subject is kept beside its digest, so that no other can get that.
        self._digests = Memo[int, tuple[Subject, str]]()
        self._verdicts = Memo[tuple[tuple[Chunk, ...], tuple[str, ...]], Verdict]()
        # By `Subject.variant`.
        self._samples = Memo[Hashable, Samples]()
        self._contracts = Memo[Hashable, GateResult]()
        self._comparisons = Memo[Hashable, Comparison]()
        self._strengths = Memo[Hashable, GateResult]()

    @contextmanager
    def _waiting(self, activity: str) -> Iterator[None]:
        self.activity, self.cached = activity, False
        self.tools.cores.release()
        try:
            yield
        finally:
            self.tools.cores.acquire()

    def remember(self, step: Step[T], key: object | None, compute: Callable[[], T]) -> T:
        """Take the outcome from the cache, or compute it. None is kept if a process was lost on the way to it."""
        value = None if key is None else self.tools.cache.get((step.name, key), step.decode)
        if value is None or (self.settings.retry and not step.succeeded(value)):
            self.cached, before = False, replace(self.losses)
            value = compute()
            if key is not None and self.losses == before and (step.succeeded(value) or step.lasting(value)):
                self.tools.cache.put((step.name, key), value)
        return value

    def key(self, subject: Subject, *more: object) -> object | None:
        """All that a step's outcome depends on. Only a model tells what a function reaches: with none, no key."""
        # A frozen run keeps no verdict.
        if subject.spec is None or self.settings.frozen:
            return None
        _, digest = self._digests.get(id(subject), lambda: (subject, self._digest(subject)))
        return digest, more

    def _digest(self, subject: Subject) -> str:
        assert subject.spec
        code = (subject.spec.key, subject.translation, [ast.dump(d.node) for d in reached(subject)])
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
        return self._samples.get(subject.variant, lambda: self.tools.sampler.sample(subject, self.settings.examples))

    def forget_samples(self) -> None:
        """They take more memory than all else that is known of a function. A later gate would make them again."""
        self._samples = Memo()

    def contract(self, subject: Subject) -> GateResult:
        def check() -> GateResult:
            # With no proof behind it, this test is all that guards a pending function, so it is never cached.
            key = None if subject.mark.pending else self.key(subject)
            return self._on_samples(_CONTRACT, key, subject, functools.partial(check_contract, subject))

        return self._contracts.get(subject.variant, check)

    def difftest(self, subject: Subject) -> GateResult:
        """All of the gate for a model that a proposer wrote. Any other may have branches left to prove dead."""
        return self.comparison(subject).result

    def comparison(self, subject: Subject) -> Comparison:
        def compare(samples: Samples) -> Comparison:
            return compare_branches(subject, samples, self.tools.sampler, self.tools.checker)

        def recall() -> Comparison:
            # The notes on a proposer's model name lines, so they are good only while the code stays where it is.
            definitions = reached(subject) if subject.is_sampled else []
            lines = [node.lineno for each in definitions for node in ast.walk(each.node) if isinstance(node, ast.stmt)]
            return self._on_samples(_COMPARISON, self.key(subject, lines), subject, compare)

        return self._comparisons.get(subject.variant, recall)

    def critic(self, subject: Subject) -> GateResult:
        hook = self.hooks.pytest_code2lean_criticise

        def ask(samples: Samples) -> GateResult:
            opinions = hook(subject=subject, samples=samples, sampler=self.tools.sampler, checker=self.tools.checker)
            if rejections := [opinion for opinion in opinions if opinion.status != "passed"]:
                message = "\n\n".join(each.message for each in rejections)
                first, in_full = rejections[0], tuple(line for each in rejections for line in each.in_full)
                return GateResult("failed", first.reason, message, advice=first.advice, in_full=in_full)
            notes = tuple(note for opinion in opinions for note in opinion.notes)
            return GateResult("passed", strength=opinions[0].strength, notes=notes)

        return self._strengths.get(
            subject.variant, lambda: self._on_samples(_STRENGTH, self.key(subject, implementations(hook)), subject, ask)
        )

    def verdict(self, translation: Translation, proof: str) -> Verdict:
        return self.check("checking the proof", (*translation.chunks, Chunk(proof, False)))

    def check(self, activity: str, chunks: tuple[Chunk, ...], *claim: str, heartbeats: int | None = None) -> Verdict:
        """`claim` names the theorem and its statement, if they are not the usual ones. A fixed tactic has a budget."""

        def ask() -> Verdict:
            self.activity = activity
            if heartbeats:
                return self.tools.checker.attempt(chunks, *claim, heartbeats=heartbeats)
            return self.tools.terms.check(self.tools.checker, self._function_id, chunks, *claim)

        key = chunks, claim
        return self._verdicts.get(key, lambda: self.remember(_CHECK, key, ask))

    def _on_samples(self, step: Step[T], key: object | None, subject: Subject, judge: Callable[[Samples], T]) -> T:
        def compute() -> T:
            self.activity = step.name
            return judge(self.samples(subject))

        return self.remember(step, key, compute)


def implementations(hook: pluggy.HookCaller) -> tuple[str, ...]:
    """Part of a key: adding or editing a proposer or a critic has it asked."""
    return tuple(_file_digest(each) for each in hook.get_hookimpls())


@functools.lru_cache(maxsize=256)
def _file_digest(implementation: pluggy.HookImpl) -> str:
    lines, _ = inspect.findsource(inspect.unwrap(implementation.function))
    return hashlib.sha256(ascii(lines).encode()).hexdigest()
