"""The whole flow of one function: read it, settle its theorem, run the gates that are asked for, store the proof."""

from collections.abc import Collection
from dataclasses import replace

from pytest_code2lean.gates.result import Gate, GateResult, Reason, blocked
from pytest_code2lean.gates.subject import Subject
from pytest_code2lean.stages.bench import Bench
from pytest_code2lean.stages.choosing import choose_theorem
from pytest_code2lean.stages.loading import Loaded
from pytest_code2lean.stages.proving import PROOF_GATES, Proving, no_theorem, prove
from pytest_code2lean.stages.saving import save
from pytest_code2lean.store import Entry


class Verification:
    """Each step is taken once, when a gate first needs it. Not for two threads at a time."""

    def __init__(self, bench: Bench, loaded: Loaded, entry: Entry, selected: Collection[Gate]) -> None:
        self.bench, self._loaded, self._entry = bench, loaded, entry
        self._seeks_proof = any(gate in PROOF_GATES for gate in selected)
        self._passed: set[Gate] = set()
        #: With the theorem that the gates judge, once one of them has needed it.
        self.subject: Subject | None = None

    def run(self, gate: Gate) -> GateResult:
        if gate is Gate.EXTRACT:
            result = self._loaded.result
        elif (plain := self._loaded.plain) is None:
            result = blocked(Gate.EXTRACT)
        else:
            self.subject = self.subject or self._settle_theorem(plain)
            result = self._check(gate, self.subject)
        if result.status == "passed":
            self._passed.add(gate)
            # A proof is kept as soon as it holds, but a proposed theorem is pinned only when every gate has passed.
            if self.subject and (self._passed == set(Gate) if self._is_new(self.subject) else gate is Gate.COMPILE):
                proof = self._prove(self.subject).proof
                result = save(self.bench, self.subject, proof, self._entry, self._loaded.stored, result)
        return result

    def _check(self, gate: Gate, subject: Subject) -> GateResult:
        if gate is Gate.CONTRACT:
            return self._contract(subject)
        if subject.translation is None:
            return blocked(Gate.EXTRACT)
        if gate is Gate.DIFFTEST:
            return self.bench.difftest(subject)
        if gate is Gate.CRITIC and subject.has_claim:
            return self.bench.critic(subject)
        if self._contract(subject).reason is Reason.FALSE:
            return blocked(Gate.CONTRACT)
        return blocked(Gate.COMPILE) if gate is Gate.CRITIC else self._prove(subject).results[gate]

    def _settle_theorem(self, plain: Subject) -> Subject:
        """The user's contract; or the pinned theorem; or a proposer's. With none of these, the function as it is."""
        settings, pinned = self.bench.settings, self._loaded.pinned
        if plain.has_claim or plain.spec is None or settings.frozen or (pinned and not settings.update):
            return pinned or plain
        provable = (lambda *args: self._prove(*args).proof is not None) if self._seeks_proof else None
        chosen, proved = choose_theorem(self.bench, plain, provable)
        if pinned and not proved and (chosen is None or self.bench.contract(pinned).status == "passed"):
            return pinned
        return chosen or plain

    def _is_new(self, subject: Subject) -> bool:
        return subject.theorem is not None and subject is not self._loaded.pinned

    def _contract(self, subject: Subject) -> GateResult:
        result = self.bench.contract(subject)
        if result.reason is Reason.FALSE and subject is self._loaded.pinned:
            pin = f"An earlier version of `{subject.name}` met this theorem, pinned in {self._entry.record_path}."
            return replace(result, message=f"{result.message}\n{pin}")
        return result

    def _prove(self, subject: Subject, seconds: float | None = None) -> Proving:
        if not subject.has_claim:
            return no_theorem(self.bench, subject, self._entry)
        arguments = (self.bench, subject, self._entry, self._loaded.stored, seconds or self.bench.settings.timeout)
        return self.bench.once(("proof", subject.theorem), lambda: prove(*arguments))
