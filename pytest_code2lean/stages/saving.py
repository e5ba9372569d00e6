"""Putting an accepted proof into the store, with the theorem, model and verdict that proposers and critics gave."""

from dataclasses import replace

from pytest_code2lean.gates.result import GateResult, Reason
from pytest_code2lean.gates.subject import Subject
from pytest_code2lean.store import Damaged, Entry, Proof, Record, Review, Stored, WrittenModel
from pytest_code2lean.translate import TRANSLATOR_VERSION


class Saver:
    def __init__(self, entry: Entry, stored: Stored, frozen: bool) -> None:
        self._entry, self.on_disk, self._frozen = entry, stored, frozen
        self._failed = False
        self._saved: object = None

    def save(self, subject: Subject, proof: Proof, review: Review | None, result: GateResult) -> GateResult:
        """`result` is that of the gate which made the proof worth keeping. It fails if the proof cannot be kept."""
        if self._frozen or self._failed:
            return result
        assert subject.spec and subject.translation
        spec, translation = subject.spec, subject.translation
        model = WrittenModel(spec.unmodelled, translation.model) if translation.sampled else None
        record = Record(spec.key, TRANSLATOR_VERSION, subject.theorem, model, review)
        if self._saved == (record, proof, translation):
            return result
        try:
            self._entry.write(record, proof, translation, self.on_disk)
        except (OSError, Damaged) as error:
            self._failed = True
            problem = f"{subject.place}: the proof of `{subject.name}` could not be stored: {error}"
            advice = "Run again once that is mended. --code2lean-dir moves the store."
            return (
                GateResult("failed", Reason.BAD_STORE, f"{problem}\n{advice}") if result.status == "passed" else result
            )
        old = self.on_disk.record and self.on_disk.record.theorem
        self.on_disk, self._saved = Stored(record, proof), (record, proof, translation)
        if old and subject.theorem and old != subject.theorem:
            return replace(result, notes=(*result.notes, f"old theorem: {old}", f"new theorem: {subject.theorem}"))
        return result
