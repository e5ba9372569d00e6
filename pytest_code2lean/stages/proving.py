"""Getting a proof: the stored one if it holds, and otherwise a proposer's."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pytest_code2lean.gates.axioms import check_axioms
from pytest_code2lean.gates.compile import check_compile
from pytest_code2lean.gates.rejection import Rejection
from pytest_code2lean.gates.result import Gate, GateResult, Reason, blocked
from pytest_code2lean.gates.sanitize import check_sanitize
from pytest_code2lean.llm import ModelFailure
from pytest_code2lean.search.attempts import Attempt
from pytest_code2lean.search.hinted import hints_in, search_with_hints
from pytest_code2lean.source.proposed_hints import ProposedHints
from pytest_code2lean.stages.asking import in_turn
from pytest_code2lean.stages.job_context import JobContext
from pytest_code2lean.stages.steps import Step
from pytest_code2lean.store import Entry, Proof, Stored
from pytest_code2lean.store.proofs import generated_text
from pytest_code2lean.store.statements import difference, imitation
from pytest_code2lean.subject import Subject

PROOF_GATES = {Gate.SANITIZE: check_sanitize, Gate.COMPILE: check_compile, Gate.AXIOMS: check_axioms}
_RUN_UNFROZEN = "Run `pytest --code2lean`, and commit what it writes."
_UPGRADED = "Another version of pytest-code2lean wrote it: the upgrade changed how Python is modelled."
_HINTS_FAILED = "A proposer's hints did not lead to a proof."
_SEARCH = Step[Attempt](
    "proof", lambda data: Attempt(**data), succeeded=lambda attempt: not attempt.explanation, lasting=lambda _: True
)


@dataclass(frozen=True)
class Proving:
    #: Of each of `PROOF_GATES`.
    results: Mapping[Gate, GateResult]
    #: Only a proof that passed all three gates.
    proof: Proof | None = None
    #: As much of a proof as the built-in search found.
    draft: str = ""

    @property
    def problem(self) -> str | None:
        return next((result.message for result in self.results.values() if result.status == "failed"), None)


def no_candidate(reason: Reason, message: str) -> Proving:
    skipped = dict.fromkeys(PROOF_GATES, blocked(Gate.COMPILE))
    return Proving({**skipped, Gate.COMPILE: GateResult("failed", reason, message)})


def unanswered(subject: Subject, failure: ModelFailure) -> Proving:
    return no_candidate(Reason(failure.cause), f"{subject.place}: `{subject.name}` is not verified.\n{failure}")


def no_theorem(context: JobContext, subject: Subject, entry: Entry, last_problem: str = "") -> Proving:
    if context.settings.frozen:
        return _missing(subject, entry)
    problem = "no theorem was found that holds on the inputs tried and says enough"
    advice = "State one in the decorator, with `equals=` or `ensures=`."
    advice += f"\n\nThe last proposal was rejected: {last_problem}" if last_problem else ""
    return no_candidate(Reason.NOT_PROVED, f"{subject.place}: `{subject.name}` is not proved: {problem}.\n{advice}")


def _missing(subject: Subject, entry: Entry) -> Proving:
    message = f"{subject.place}: `{subject.name}` has no stored proof at {entry.proof_path}.\n{_RUN_UNFROZEN}"
    return no_candidate(Reason.MISSING_PROOF, message)


def prove(context: JobContext, subject: Subject, entry: Entry, stored: Stored, seconds: float) -> Proving:
    if stored.proof_damage:
        return no_candidate(Reason.BAD_STORE, f"{stored.proof_damage}\nRestore it, or delete it to search again.")
    assert subject.translation
    stale: list[Rejection] = []
    if stored.proof:
        proving = _judge(context, subject, stored.proof, _stale_heading(context, subject, entry, stored))
        generated, frozen = generated_text(subject.translation), context.settings.frozen
        outdated = bool(stored.record and stored.record.outdated)
        if proving.proof and (problem := misleading(entry.proof_path, stored.proof, generated, frozen, outdated)):
            proving = no_candidate(Reason.BAD_STORE, f"{subject.place}: {problem}")
        may_replace = stored.proof.replaceable or (stored.proof.proposed and context.settings.update)
        if proving.proof or frozen or not may_replace:
            return proving
        stale = [Rejection(stored.proof.text, proving.problem or "")]
    if context.settings.frozen:
        return _missing(subject, entry)

    proposers = context.proposers(context.hooks.pytest_code2lean_propose_proofs)
    key = context.key(subject, context.settings.timeout, proposers)
    attempt = context.remember(_SEARCH, key, lambda: _search(context, subject, seconds, stale))
    heading = (
        f"{subject.place}: `{subject.name}` is not proved. It may still be true.\n"
        f"The theorem: {subject.contract}\n"
        "To search again, pass --code2lean-retry, a longer --code2lean-timeout, or a --code2lean-proposer.\n"
        f"To finish the proof yourself, or with a coding agent, run `code2lean show {subject.name}`."
    )
    heading += f"\n\n{attempt.explanation}"
    if attempt.proof is None:
        return replace(no_candidate(Reason.NOT_PROVED, heading), draft=attempt.draft)
    proof = Proof.found(attempt.proof, proposed=not attempt.searched)
    return _with_hints_shown(replace(_judge(context, subject, proof, heading), draft=attempt.draft))


def _with_hints_shown(proving: Proving) -> Proving:
    if not (proving.proof and (hints := hints_in(proving.proof.text))):
        return proving
    note = f"proved from a proposer's hints:\n{textwrap.indent(hints, '    ')}"
    noted = replace(proving.results[Gate.COMPILE], notes=(note,))
    return replace(proving, results={**proving.results, Gate.COMPILE: noted})


def misleading(path: Path, stored: Proof, generated: str, frozen: bool, outdated: bool = False) -> str | None:
    """Why a reviewer of the file would not read what was checked. Unless frozen, the text above is written anew."""
    if what := imitation(generated, stored.text):
        return f"{path} has {what} below the marker, which a reader could take for what was checked. Remove it."
    if frozen and stored.above != generated:
        problem = f"the model and statement in {path} are not the ones that were checked."
        if outdated:
            return f"{problem}\n{_UPGRADED} The proof still holds.\n{_RUN_UNFROZEN}"
        return f"{problem}\n{_RUN_UNFROZEN}\n\n{difference(stored.above, generated)}"
    return None


def _search(context: JobContext, subject: Subject, seconds: float, rejections: list[Rejection]) -> Attempt:
    """The first text that Lean accepts, with no explanation; or else the last that it rejected, if there was one."""
    assert subject.translation
    inputs = [seen.args for seen in context.tools.sampler.observe(subject)]
    context.activity = f"searching for a proof, for up to {seconds:.0f} s"
    proposals = context.hooks.pytest_code2lean_propose_proofs(
        subject=subject,
        checker=context.tools.checker,
        inputs=inputs,
        timeout=seconds,
        rejections=rejections,
        llm_session=context.llm_session,
    )
    rejected, explanations, draft = None, [], ""
    for proposal in in_turn(proposals, context.llm_session):
        if isinstance(proposal, ProposedHints):
            attempt = _hinted(context, subject, proposal, inputs, seconds)
        else:
            attempt = Attempt(proposal) if isinstance(proposal, str) else proposal
        if attempt.proof is None and isinstance(proposal, ProposedHints):
            explanations += [_HINTS_FAILED] * (_HINTS_FAILED not in explanations)
            rejections.append(Rejection(attempt.draft, attempt.explanation))
        elif attempt.proof is None:
            explanations.append(attempt.explanation)
            draft = draft or attempt.draft
            rejections.append(Rejection(attempt.draft, attempt.explanation))
        elif failure := context.verdict(subject.translation, Proof.found(attempt.proof).text).failure:
            rejected = attempt.proof
            rejections.append(Rejection(rejected, f"{failure.message}\n\nThe text that was checked:\n{rejected}"))
        elif what := imitation(generated_text(subject.translation), attempt.proof):
            explanations.append(f"A proposer's text has {what}, which a reader could take for what was checked.")
            rejections.append(Rejection(attempt.proof, explanations[-1]))
        else:
            return Attempt(attempt.proof, searched=attempt.searched)
    if rejected is not None:
        explanations.append(f"A proposer offered this text:\n{rejected}")
    return Attempt(rejected, "\n\n".join(explanations) or "No proposer offered a proof.", draft)


def _hinted(
    context: JobContext, subject: Subject, hints: ProposedHints, inputs: Sequence[tuple[Any, ...]], seconds: float
) -> Attempt:
    if subject.is_sampled:
        return Attempt(None, "Hints are about Python, and a proposer wrote this function's model in Lean.")
    context.activity = f"searching with a proposer's hints, for up to {seconds:.0f} s"
    return search_with_hints(subject, hints, context.tools.checker, inputs, seconds)


def _judge(context: JobContext, subject: Subject, proof: Proof, heading: str) -> Proving:
    assert subject.translation
    verdict = context.verdict(subject.translation, proof.text)
    if verdict.failure:
        verdict = replace(verdict, failure=verdict.failure.shifted(proof.offset))
    results = {gate: check(verdict, heading) for gate, check in PROOF_GATES.items()}
    return Proving(results, None if verdict.failure else proof)


def _stale_heading(context: JobContext, subject: Subject, entry: Entry, stored: Stored) -> str:
    """Empty if the proof holds."""
    assert subject.spec and subject.translation and stored.proof
    if not (failure := context.verdict(subject.translation, stored.proof.text).failure):
        return ""
    if failure.lost:
        return f"{subject.place}: the stored proof of `{subject.name}`, {entry.proof_path}, could not be checked."
    lines = [f"{subject.place}: the stored proof of `{subject.name}`, {entry.proof_path}, does not hold."]
    if stored.record and stored.record.outdated:
        lines.append(_UPGRADED)
    elif stored.record and stored.record.key != subject.spec.key:
        lines.append("The function, something that it uses, or its contract has changed since it was proved.")
    if stored.proof.replaceable:
        return "\n".join([*lines, _RUN_UNFROZEN])
    if stored.proof.proposed:
        lines.append("A proposer wrote it, so it is kept. Mend it, or pass --code2lean-update to have it replaced.")
    else:
        lines.append("The proof was edited, so no search will replace it. Mend it, or delete the file to search again.")
    lines.append(
        f"`code2lean show {subject.name}` puts today's model in the file, and lists the open goals. The proof:"
    )
    return "\n".join([*lines, textwrap.indent(stored.proof.text.rstrip(), "    ")])
