"""Putting an accepted proof, and its theorem if that was proposed, into the store."""

from dataclasses import replace

from pytest_code2lean.gates.result import GateResult, Reason
from pytest_code2lean.gates.subject import Subject
from pytest_code2lean.stages.bench import Bench
from pytest_code2lean.store import Damaged, Entry, Proof, Record, Stored
from pytest_code2lean.translate import TRANSLATOR_VERSION


def save(
    bench: Bench, subject: Subject, proof: Proof | None, entry: Entry, stored: Stored, result: GateResult
) -> GateResult:
    """`result` is that of the gate which made the proof worth keeping. It fails if the proof cannot be kept."""
    if proof is None or bench.settings.frozen:
        return result
    assert subject.spec and subject.translation
    try:
        entry.write(Record(subject.spec.key, TRANSLATOR_VERSION, subject.theorem), proof, subject.translation, stored)
    except (OSError, Damaged) as error:
        problem = f"{subject.place}: `{subject.name}` is proved, but the proof could not be stored: {error}"
        advice = (
            "Run again once that is mended. --code2lean-dir moves the store, and --code2lean-frozen writes nothing."
        )
        return GateResult("failed", Reason.BAD_STORE, f"{problem}\n{advice}")
    old = stored.record and stored.record.theorem
    if old and subject.theorem and old != subject.theorem:
        return replace(result, notes=(*result.notes, f"old theorem: {old}", f"new theorem: {subject.theorem}"))
    return result
