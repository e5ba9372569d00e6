"""Putting an accepted proof into the store, with the theorem, model and verdict that proposers and critics gave."""

from collections.abc import Iterator
from dataclasses import replace

from pytest_code2lean.emit import TRANSLATOR_VERSION
from pytest_code2lean.gates.result import GateResult, Reason, failed
from pytest_code2lean.stages.loading import states_the_pin
from pytest_code2lean.store import Damaged, Entry, Proof, Record, Review, Stored, WrittenModel
from pytest_code2lean.subject import Subject


class Saver:
    def __init__(self, entry: Entry, stored: Stored, frozen: bool, update: bool = False) -> None:
        self._entry, self.on_disk, self._frozen, self._update = entry, stored, frozen, update
        self._failed = False
        self._saved: object = None

    def save(self, subject: Subject, proof: Proof, review: Review | None, result: GateResult) -> GateResult:
        """`result` is that of the gate which made the proof worth keeping. It fails if the proof cannot be kept."""
        if self._frozen or self._failed:
            return result
        assert subject.spec and subject.translation
        spec, translation = subject.spec, subject.translation
        model = WrittenModel(spec.unmodelled, translation.model) if translation.sampled else None
        theorem, old = subject.theorem, self.on_disk
        if old.record and not self._update:
            model = model or old.record.model
            theorem = theorem or (None if states_the_pin(subject, old.record) else old.record.theorem)
        record = Record(spec.key, TRANSLATOR_VERSION, theorem, model, review)
        if self._saved == (record, proof, translation):
            return result
        try:
            self._entry.write(record, proof, translation, self.on_disk)
        except (OSError, Damaged) as error:
            self._failed = True
            problem = f"{subject.place}: the proof of `{subject.name}` could not be stored: {error}"
            advice = "Run again once that is mended. --code2lean-dir moves the store."
            return failed(Reason.BAD_STORE, problem, advice) if result.status == "passed" else result
        self.on_disk, self._saved = Stored(record, proof), (record, proof, translation)
        return replace(result, notes=(*result.notes, *_losses(old, record, proof))) if self._update else result


def _losses(old: Stored, record: Record, proof: Proof) -> Iterator[str]:
    if old.record and old.record.theorem and old.record.theorem != record.theorem:
        yield f"old theorem: {old.record.theorem}"
        yield f"new theorem: {record.theorem or 'the contract in the decorator'}"
    if old.record and old.record.model and old.record.model.text != (record.model and record.model.text):
        yield f"old model:\n{old.record.model.text.rstrip()}"
    if old.proof and not old.proof.replaceable and old.proof.text != proof.text:
        yield f"old proof:\n{old.proof.text.rstrip()}"
