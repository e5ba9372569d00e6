"""The whole flow of one function: read it, settle its theorem, run the gates that are asked for, store the proof.

Loaded (loading, modelling) ─► Settled (settling) ─► a GateResult for each gate ─► Stored (saving)
"""

from collections.abc import Collection, Hashable
from dataclasses import replace
from typing import assert_never

from pytest_code2lean.gates.graph import Situation, blockage
from pytest_code2lean.gates.result import COMMON_GATES, Gate, GateResult, Reason
from pytest_code2lean.gates.unmodelled import check_generated
from pytest_code2lean.llm import ModelFailure
from pytest_code2lean.stages.costing import check_cost
from pytest_code2lean.stages.dead_branches import check_model
from pytest_code2lean.stages.job_context import JobContext
from pytest_code2lean.stages.loading import Loaded, carry_over
from pytest_code2lean.stages.modelling import supply_model
from pytest_code2lean.stages.proving import PROOF_GATES, Proving, no_theorem, prove, unanswered
from pytest_code2lean.stages.reviewing import criticise, review_of
from pytest_code2lean.stages.saving import Saver
from pytest_code2lean.stages.settling import Origin, Settled, settle_theorem
from pytest_code2lean.stages.steps import Memo
from pytest_code2lean.store import Entry, Stored
from pytest_code2lean.store.costs import Checked
from pytest_code2lean.subject import Subject


class Verification:
    """Each stage is run once, when a gate first needs it. Not for two threads at a time."""

    def __init__(self, context: JobContext, loaded: Loaded, entry: Entry, selected: Collection[Gate]) -> None:
        self.context, self._read, self._entry, self._selected = context, loaded, entry, selected
        self._saver = Saver(entry, loaded.stored, context.settings.frozen, context.settings.update)
        self._seeks_proof = any(gate in PROOF_GATES for gate in selected)
        self._modelled: Loaded | None = None
        self._settled: Settled | None = None
        self._results = Memo[Gate, GateResult]()
        #: By `Subject.variant`.
        self._provings = Memo[Hashable, Proving]()
        #: Of the gates that were asked for. One that ran only because another needs it is not among them.
        self._passed: set[Gate] = set()

    @property
    def subject(self) -> Subject | None:
        """With the theorem that the gates judge, once one of them has needed it."""
        return self._settled.subject if self._settled else None

    @property
    def stored(self) -> Stored:
        """As it was read, before this run wrote anything."""
        return self._read.stored

    @property
    def at_rest(self) -> Checked | None:
        """What the store should now hold, unless this run had something to say that the next would not."""
        notes = self._settled and self._settled.notes
        news = notes or self._read.origin or self._read.stored.record_damage or self.context.llm_session.failures
        # Such a cost model was read while tests ran, and one of them may have patched what it uses.
        late = self.subject and Gate.COST in self._selected and self.subject.variant not in self._read.cost_models
        return None if news or late else Checked(self._saver.on_disk, self.context.sidecars)

    def run(self, gate: Gate) -> GateResult:
        try:
            result = self._result(gate)
        except ModelFailure as failure:
            assert self.subject
            return unanswered(self.subject, failure).results[Gate.COMPILE if gate is Gate.CRITIC else gate]
        if gate not in COMMON_GATES:
            return result
        if result.status == "passed":
            self._passed.add(gate)
        return self._keep(gate, self._settled, result) if self._settled else result

    def proving(self, subject: Subject, seconds: float | None = None) -> Proving:
        """Raises `ModelFailure`."""
        context, entry = self.context, self._entry
        if not subject.has_claim:
            return (self._settled and self._settled.without_theorem) or no_theorem(context, subject, entry)
        limit = seconds or context.settings.timeout
        return self._provings.get(subject.variant, lambda: prove(context, subject, entry, self._read.stored, limit))

    def _loaded(self) -> Loaded:
        if self._modelled is None:
            self._modelled = supply_model(self.context, carry_over(self._read, self._entry, self.context.settings))
        return self._modelled

    def _settle(self) -> Settled:
        if self._settled is None:
            prover = (lambda *args: self.proving(*args).problem) if self._seeks_proof else None
            self._settled = settle_theorem(self.context, self._loaded(), self._entry, prover)
        return self._settled

    def _situations(self) -> set[Situation]:
        if self._loaded().plain is None:
            return set() if self._loaded().loose else {Situation.UNREADABLE}
        settled = self._settle()
        holding = {
            Situation.WRITTEN_MODEL: settled.subject.is_sampled,
            Situation.NEW_THEOREM: settled.subject.has_claim and settled.origin is Origin.PROPOSER,
            Situation.NO_THEOREM: not settled.subject.has_claim,
        }
        return {situation for situation, holds in holding.items() if holds}

    def _result(self, gate: Gate) -> GateResult:
        """Raises `ModelFailure`."""
        # Settling the theorem may take a search, which `extract` does not wait for.
        situations = () if gate is Gate.EXTRACT else self._situations()
        return self._results.get(gate, lambda: blockage(gate, situations, self._result) or self._check(gate))

    def _check(self, gate: Gate) -> GateResult:
        match gate:
            case Gate.EXTRACT:
                return self._loaded().result
            case Gate.CONTRACT:
                loose = self._loaded().loose
                return self._generated(loose) if loose else self._contract(self._settle())
            case Gate.SANITIZE | Gate.COMPILE | Gate.AXIOMS:
                return self.proving(self._settle().subject).results[gate]
            case Gate.DIFFTEST:
                return check_model(self.context, self._settle().subject, self._entry)
            case Gate.CRITIC:
                return criticise(self.context, self._settle().subject, self._read.stored)
            case Gate.COST:
                subject = self._settle().subject
                return check_cost(self.context, subject, self._entry, self._read.cost_models.get(subject.variant))
            case _:
                assert_never(gate)

    def _contract(self, settled: Settled) -> GateResult:
        result, name = self.context.contract(settled.subject), settled.subject.name
        if result.blocked_by and not settled.subject.theorem:
            # Instances that are made from plain data do not do for this function.
            return self._generated(settled.subject)
        if result.reason is Reason.FALSE and settled.origin is Origin.PIN:
            pin = f"An earlier version of `{name}` met this theorem, pinned in {self._entry.record_path}."
            return replace(result, message=f"{result.message}\n{pin}")
        return replace(result, notes=result.notes + settled.notes)

    def _generated(self, subject: Subject) -> GateResult:
        context = self.context
        context.activity, context.cached = "testing the contract", False
        return check_generated(subject, context.tools.sampler.generate(subject, context.settings.examples))

    def _keep(self, gate: Gate, settled: Settled, result: GateResult) -> GateResult:
        """A proof is kept as soon as it holds, but a proposed theorem is pinned only when every gate has passed."""
        subject, stored = settled.subject, self._read.stored
        if settled.origin is Origin.PROPOSER:
            due = result.status == "passed" and self._passed.issuperset(COMMON_GATES)
        else:
            due = gate in (Gate.COMPILE, Gate.CRITIC) and Gate.COMPILE in self._passed
        if not due or (proof := self.proving(subject).proof) is None:
            return result
        review = stored.review
        if gate is not Gate.COMPILE and self.context.critic(subject).status == "passed":
            review = review_of(self.context, subject, stored)
        return self._saver.save(subject, proof, review, result)
