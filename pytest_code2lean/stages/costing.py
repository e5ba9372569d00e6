"""The `cost` item."""

from pytest_code2lean.gates.result import GateResult, Reason
from pytest_code2lean.gates.subject import Subject
from pytest_code2lean.stages.bench import Bench
from pytest_code2lean.store import Entry


def check_cost(bench: Bench, subject: Subject, entry: Entry) -> GateResult:
    return GateResult("failed", Reason.NOT_SUPPORTED, f"{subject.place}: `{subject.name}` has no cost model")
