"""The whole flow of one function: read it, settle its theorem, run the gates that are asked for, store the proof."""

from collections.abc import Collection
from dataclasses import replace

from pytest_code2lean.gates.extract import with_theorem
from pytest_code2lean.gates.result import COMMON_GATES, Gate, GateResult, Reason, blocked
from pytest_code2lean.llm import ModelFailure
from pytest_code2lean.stages.choosing import choose_theorem
from pytest_code2lean.stages.costing import check_cost
from pytest_code2lean.stages.dead_branches import check_model
from pytest_code2lean.stages.faults import watch
from pytest_code2lean.stages.job_context import Bench
from pytest_code2lean.stages.loading import Loaded, carry_over
from pytest_code2lean.stages.modelling import supply_model
from pytest_code2lean.stages.proving import PROOF_GATES, Proving, no_candidate, no_theorem, prove
from pytest_code2lean.stages.reviewing import criticise, review_of
from pytest_code2lean.stages.saving import Saver
from pytest_code2lean.store import Entry, Stored
from pytest_code2lean.subject import Subject


class Verification:
    """Each step is taken once, when a gate first needs it. Not for two threads at a time."""

    def __init__(self, bench: Bench, loaded: Loaded, entry: Entry, selected: Collection[Gate]) -> None:
        self.bench, self._read, self._entry = bench, loaded, entry
        watch(bench)
        self._saver = Saver(entry, loaded.stored, bench.settings.frozen, bench.settings.update)
        self._seeks_proof = any(gate in PROOF_GATES for gate in selected)
        self._passed: set[Gate] = set()
        #: Why there is no theorem, if a proposer failed to give one.
        self._no_theorem: Proving | None = None
        self._notes: tuple[str, ...] = ()
        #: With the theorem that the gates judge, once one of them has needed it.
        self.subject: Subject | None = None

    @property
    def _loaded(self) -> Loaded:
        bench = self.bench
        return bench.once("model", lambda: supply_model(bench, carry_over(self._read, self._entry, bench.settings)))

    @property
    def settled(self) -> Stored | None:
        """What the store should now hold, unless this run had something to say that the next would not."""
        news = self._notes or self._read.origin or self._read.stored.record_damage or self.bench.desk.failures
        return None if news else self._saver.on_disk

    def run(self, gate: Gate) -> GateResult:
        if gate is Gate.EXTRACT:
            result = self._loaded.result
        elif (plain := self._loaded.plain) is None:
            result = blocked(Gate.EXTRACT)
        else:
            self.subject = self.subject or self._settle_theorem(plain)
            try:
                result = self._check(gate, self.subject)
            except ModelFailure as failure:
                unanswered = self._unanswered(plain, failure).results
                return unanswered[Gate.COMPILE if gate is Gate.CRITIC else gate]
        if gate is Gate.COST:
            return result
        if result.status == "passed":
            self._passed.add(gate)
        return self._keep(gate, self.subject, result) if self.subject else result

    def _check(self, gate: Gate, subject: Subject) -> GateResult:
        if gate is Gate.CONTRACT:
            return self._contract(subject)
        if subject.translation is None:
            return blocked(Gate.EXTRACT)
        if gate is Gate.COST:
            return check_cost(self.bench, subject, self._entry)
        if gate is Gate.DIFFTEST:
            return check_model(self.bench, subject, self._entry)
        if gate is Gate.CRITIC and subject.has_claim:
            return criticise(self.bench, subject, self._read.stored)
        if self._contract(subject).reason is Reason.FALSE:
            return blocked(Gate.CONTRACT)
        if gate is Gate.CRITIC:
            return blocked(Gate.COMPILE)
        if subject.translation.sampled and self.bench.difftest(subject).status != "passed":
            return blocked(Gate.DIFFTEST)
        if self._is_new(subject) and self._check(Gate.CRITIC, subject).status != "passed":
            return blocked(Gate.CRITIC)
        return self.proving(subject).results[gate]

    def _settle_theorem(self, plain: Subject) -> Subject:
        """The user's contract; or the pinned theorem; or a proposer's. With none of these, the function as it is."""
        bench, pinned = self.bench, self._loaded.pinned
        if plain.has_claim:
            return replace(plain, weak_by_default=bench.settings.allow_weak)
        if plain.spec is None or bench.settings.frozen or (pinned and not bench.settings.update):
            return pinned or plain
        if plain.is_sampled and bench.difftest(plain).status != "passed":
            return pinned or plain
        prover = (lambda *args: self.proving(*args).problem) if self._seeks_proof else None
        try:
            choice = choose_theorem(bench, plain, self._read.stored, prover)
        except ModelFailure as failure:
            self._no_theorem = self._unanswered(plain, failure)
            return plain
        if pinned and not choice.proved and (choice.theorem is None or bench.contract(pinned).status == "passed"):
            return pinned
        if choice.broken:
            self._notes = (f"check for a bug: the code breaks the theorem that was proposed first, {choice.broken}",)
        self._no_theorem = no_theorem(bench, plain, self._entry, choice.problem)
        return with_theorem(plain, choice.theorem) if choice.theorem else plain

    def _keep(self, gate: Gate, subject: Subject, result: GateResult) -> GateResult:
        """A proof is kept as soon as it holds, but a proposed theorem is pinned only when every gate has passed."""
        if self._is_new(subject):
            due = result.status == "passed" and self._passed.issuperset(COMMON_GATES)
        else:
            due = gate in (Gate.COMPILE, Gate.CRITIC) and Gate.COMPILE in self._passed
        if not due or (proof := self.proving(subject).proof) is None:
            return result
        stored = self._read.stored
        review = stored.review
        if gate is not Gate.COMPILE and self.bench.critic(subject).status == "passed":
            review = review_of(self.bench, subject, stored)
        return self._saver.save(subject, proof, review, result)

    def _is_new(self, subject: Subject) -> bool:
        return subject.theorem is not None and subject is not self._loaded.pinned

    def _contract(self, subject: Subject) -> GateResult:
        result = self.bench.contract(subject)
        if result.reason is Reason.FALSE and subject is self._loaded.pinned:
            pin = f"An earlier version of `{subject.name}` met this theorem, pinned in {self._entry.record_path}."
            return replace(result, message=f"{result.message}\n{pin}")
        return replace(result, notes=result.notes + self._notes)

    def proving(self, subject: Subject, seconds: float | None = None) -> Proving:
        if not subject.has_claim:
            return self._no_theorem or no_theorem(self.bench, subject, self._entry)
        arguments = (self.bench, subject, self._entry, self._read.stored, seconds or self.bench.settings.timeout)
        return self.bench.once(("proof", subject.variant), lambda: prove(*arguments))

    @staticmethod
    def _unanswered(subject: Subject, failure: ModelFailure) -> Proving:
        return no_candidate(Reason(failure.cause), f"{subject.place}: `{subject.name}` is not verified.\n{failure}")
