"""The `cost` item: check the stored proof; or else look for a leak, and then for a proof."""

import contextlib
from dataclasses import dataclass, replace

from pytest_code2lean.checker import Chunk, Failure, Verdict
from pytest_code2lean.emit.cost_statement import COUNTED, LEAKS, STEADY, Claim, CostModel
from pytest_code2lean.gates import cost, wording
from pytest_code2lean.gates.cost_model import cost_model
from pytest_code2lean.gates.result import GateResult, Reason
from pytest_code2lean.ir.problems import BadContract, Refusal, Unsupported
from pytest_code2lean.sampling import leaks
from pytest_code2lean.search.cost import proofs
from pytest_code2lean.search.cost.flow import Flow
from pytest_code2lean.stages.job_context import JobContext
from pytest_code2lean.stages.loading import Loaded
from pytest_code2lean.stages.proving import misleading
from pytest_code2lean.stages.steps import Step
from pytest_code2lean.store import Entry, Proof
from pytest_code2lean.store.costs import CostFile
from pytest_code2lean.store.proofs import with_header
from pytest_code2lean.subject import Subject

_RUN_UNFROZEN = "Run `pytest --code2lean`, and commit what it writes."


@dataclass(frozen=True)
class _Search:
    leak: cost.Leak | None


_LEAK_SEARCH = Step[_Search](
    "looking for a leak",
    lambda data: _Search(data["leak"] and cost.Leak(**data["leak"])),
    succeeded=lambda _: False,
    lasting=lambda _: True,
)


def with_cost_model(loaded: Loaded) -> Loaded:
    """Whatever goes wrong here goes wrong again in `check_cost`, and so fails that item alone."""
    with contextlib.suppress(Exception):
        if (subject := loaded.pinned or loaded.plain) and subject.spec:
            return replace(loaded, cost_models={subject.variant: cost_model(subject, cost.read_secret(subject))})
    return loaded


def check_cost(context: JobContext, subject: Subject, entry: Entry, model: CostModel | None) -> GateResult:
    """`model` is the subject's, if that has been read."""

    def fail(reason: Reason, problem: str) -> GateResult:
        return GateResult("failed", reason, f"{subject.place}: {problem}")

    try:
        model = model or cost_model(subject, cost.read_secret(subject))
        return _Costing(context, subject, model, CostFile.beside(entry)).result()
    except BadContract as error:
        return fail(Reason.BAD_CONTRACT, f"the contract of `{subject.name}` is wrong: {error}")
    except (Refusal, Unsupported) as error:
        return fail(Reason.NOT_SUPPORTED, f"the cost of `{subject.name}` is not supported: {error}")
    except leaks.ModelFault as error:
        return fail(Reason.MODEL_DIFFERS, f"the traced model of `{subject.name}` is faulty. Please report it.\n{error}")


@dataclass(frozen=True)
class _Costing:
    context: JobContext
    subject: Subject
    model: CostModel
    file: CostFile

    def result(self) -> GateResult:
        subject, path, frozen = self.subject, self.file.path, self.context.settings.frozen
        stored, damage = self.file.read()
        if damage:
            message = f"{subject.place}: {damage}\nRestore it, or delete it to search again."
            return GateResult("failed", Reason.BAD_STORE, message)
        failure = self._failure(stored) if stored else None
        if stored and not failure:
            if problem := misleading(path, stored, with_header(self._generated), frozen):
                return GateResult("failed", Reason.BAD_STORE, f"{subject.place}: {problem}")
            return self._keep(stored)
        if leak := self._leak():
            return cost.leaking(subject, self.model, leak)
        if stored and failure and (frozen or not stored.replaceable):
            edited = "It was edited, so no search will replace it. Mend it, or delete the file to search again."
            heading = f"{subject.place}: the stored cost proof of `{subject.name}`, {path}, does not hold."
            advice = _RUN_UNFROZEN if stored.replaceable else edited
            result = cost.rejected(failure.shifted(self._refreshed(stored).offset), f"{heading}\n{advice}")
            return replace(result, advice=advice)
        if frozen:
            message = f"{subject.place}: `{subject.name}` has no stored cost proof at {path}.\n{_RUN_UNFROZEN}"
            return GateResult("failed", Reason.MISSING_PROOF, message)
        return self._prove()

    @property
    def _generated(self) -> str:
        return "\n".join(chunk.text for chunk in self.model.chunks)

    def _prove(self) -> GateResult:
        flow = Flow(self.model.traced, self.model.secret)
        steady = Proof.found(proofs.steady_proof(self.model, flow))
        if self.model.count:
            both = Proof.found(f"{steady.text}\n{proofs.counted_proof(self.model)}")
            if not (failure := self._failure(both)):
                return self._keep(both)
            if failure.lost:
                # The lesser proof would be stored, and the count never tried again.
                heading = f"{self.subject.place}: the cost theorem of `{self.subject.name}` could not be checked."
                return replace(cost.rejected(failure, heading), advice="Run again, on a machine that is less busy.")
        if failure := self._failure(steady):
            return cost.unproved(self.subject, self.model, sorted(flow.suspects), failure)
        return self._keep(steady)

    def _refreshed(self, stored: Proof) -> Proof:
        """Whoever mends a proof needs today's traced model above it."""
        if not self.context.settings.frozen:
            with contextlib.suppress(OSError):
                self.file.write(self._generated, stored)
        return self.file.read()[0] or stored

    def _keep(self, proof: Proof) -> GateResult:
        try:
            if not self.context.settings.frozen:
                self.file.write(self._generated, proof)
        except OSError as error:
            message = f"{self.subject.place}: the cost proof of `{self.subject.name}` could not be stored: {error}"
            return GateResult("failed", Reason.BAD_STORE, message)
        self.context.sidecars[self.file] = proof
        return cost.proved(self.model, COUNTED in self._claims(proof))

    def _claims(self, proof: Proof) -> list[Claim]:
        counts = self.model.count and f"theorem {COUNTED.theorem} " in proof.text
        return [STEADY, COUNTED] if counts else [STEADY]

    def _failure(self, proof: Proof) -> Failure | None:
        verdicts = (self._verdict(claim, Chunk(proof.text, trusted=False)) for claim in self._claims(proof))
        return next((verdict.failure for verdict in verdicts if verdict.failure), None)

    def _verdict(self, claim: Claim, *more: Chunk) -> Verdict:
        return self.context.check(
            "checking the cost theorem", (*self.model.chunks, *more), claim.theorem, claim.statement
        )

    def _leak(self) -> cost.Leak | None:
        def search() -> _Search:
            self.context.activity = _LEAK_SEARCH.name
            inputs = self.context.samples(self.subject).inputs
            if not (pair := leaks.find_leak(self.model, inputs, self.context.tools.checker)):
                return _Search(None)
            statement = self.model.leak(pair[0].args, pair[1].args)
            failure = self._verdict(LEAKS, statement, Chunk(proofs.leak_proof(), trusted=False)).failure
            calls = [wording.call(self.subject, each.args) for each in pair]
            unchecked = failure.message[:500] if failure else ""
            return _Search(cost.Leak(calls, [each.steps for each in pair], leaks.parting(*pair), unchecked))

        return self.context.remember(_LEAK_SEARCH, self.context.key(self.subject, self.model.chunks), search).leak
