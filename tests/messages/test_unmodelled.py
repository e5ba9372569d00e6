"""A contract is tested where a type has no model."""

import re

import pytest

UUID = r"UUID\('[-0-9a-f]+'\)"
SHRUNK = {
    "wrong_parameter": r"wrong_parameter\(0j, scale=5\)",
    "wrong_result": r"wrong_result\(7041\)",
    "wrong_predicate": r"wrong_predicate\(''\)",
    "wrong_fixture": r"wrong_fixture\(1j\)",
    "wrong_law": rf"wrong_law\({UUID}\)",
    "wrong_method": rf"Job.wrong_method\(Job\(key={UUID}, tries=3\), 0j\)",
    "wrong_invariant": rf"Blob.wrong_invariant\(Blob\(key={UUID}, size=0\), 1\)",
}


@pytest.mark.parametrize("name", SHRUNK)
def test_a_counterexample_is_found_and_shrunk(run, name):
    assert run.functions[name]["state"] == "false"
    assert re.fullmatch(SHRUNK[name], run.functions[name]["counterexample"])


def test_pending_does_not_excuse_it(run):
    assert run.failures["wrong_parameter::contract"].startswith("[false] unmodelled.py:")
    assert "wrong_parameter::extract" not in run.failures


@pytest.mark.parametrize("name", ["take", "apply", "slow", "touch"])
def test_a_true_contract_passes_and_verifies_nothing(run, name):
    function = run.functions[name]
    assert function["gates"]["contract"]["status"] == "passed"
    assert re.fullmatch(r"tested on \d+ inputs, and not proved", function["gates"]["contract"]["notes"][0])
    assert function["state"] == ("pending" if name == "apply" else "not_supported")


def test_calls_that_do_not_end_are_set_aside(run):
    assert re.search(r"past a limit \(steps: \d+, time: \d+\)", run.functions["slow"]["gates"]["contract"]["notes"][1])


@pytest.mark.parametrize(("name", "why"), [("undrawable", "cannot draw `anything`"), ("uncopyable", "can be copied")])
def test_what_was_not_tested_does_not_pass(run, name, why):
    contract = run.functions[name]["gates"]["contract"]
    assert contract["status"] == "skipped"
    assert why in " ".join(contract["notes"])


def test_the_project_is_left_as_it_was(run):
    made = {path.name for path in run.root.iterdir()} - {"__pycache__", ".pytest_cache", "report.json"}
    assert made == {"calls.py", "unmodelled.py"}
