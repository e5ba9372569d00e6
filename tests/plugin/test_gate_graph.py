import itertools

import pytest

from pytest_code2lean.gates.graph import Situation, blockage
from pytest_code2lean.gates.result import Gate, GateResult, Reason


def run(gate, situations, failing):
    """The gate's result, and the gates that were worked on for it, in order."""
    worked = []

    def result_of(each):
        if skip := blockage(each, situations, result_of):
            return skip
        worked.append(each)
        return GateResult("failed", failing[each]) if each in failing else GateResult("passed")

    return result_of(gate), list(dict.fromkeys(worked))


@pytest.mark.parametrize(
    ("gate", "situations", "failing", "blamed"),
    [
        (Gate.CONTRACT, [], {Gate.EXTRACT: Reason.NOT_SUPPORTED}, None),
        (Gate.CONTRACT, [Situation.UNREADABLE], {Gate.EXTRACT: Reason.BAD_CONTRACT}, Gate.EXTRACT),
        (Gate.COMPILE, [], {Gate.CONTRACT: Reason.FALSE}, Gate.CONTRACT),
        (Gate.COMPILE, [], {Gate.CONTRACT: Reason.TOO_FEW_INPUTS}, None),
        (Gate.COMPILE, [], {Gate.DIFFTEST: Reason.MODEL_DIFFERS, Gate.CRITIC: Reason.WEAK}, None),
        (Gate.AXIOMS, [Situation.WRITTEN_MODEL], {Gate.DIFFTEST: Reason.MODEL_DIFFERS}, Gate.DIFFTEST),
        (Gate.SANITIZE, [Situation.NEW_THEOREM], {Gate.CRITIC: Reason.WEAK}, Gate.CRITIC),
        (Gate.CRITIC, [Situation.NO_THEOREM], {Gate.COMPILE: Reason.NOT_PROVED}, Gate.COMPILE),
        (Gate.CRITIC, [Situation.NO_THEOREM], {Gate.CONTRACT: Reason.FALSE}, Gate.CONTRACT),
    ],
)
def test_a_skipped_gate_names_the_one_that_failed(gate, situations, failing, blamed):
    assert run(gate, situations, failing)[0].blocked_by == blamed


def test_a_new_theorem_about_a_written_model_is_proved_last():
    worked = run(Gate.COMPILE, [Situation.WRITTEN_MODEL, Situation.NEW_THEOREM], {})[1]
    assert worked == [Gate.EXTRACT, Gate.CONTRACT, Gate.DIFFTEST, Gate.CRITIC, Gate.COMPILE]


def test_no_gate_waits_for_itself():
    for gate, theorem in itertools.product(Gate, [Situation.NEW_THEOREM, Situation.NO_THEOREM]):
        assert run(gate, [Situation.UNREADABLE, Situation.WRITTEN_MODEL, theorem], {})[1][-1] is gate
