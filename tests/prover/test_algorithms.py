"""What Z3's advice adds to the search: one algorithm for each mechanism, and what is said when none is enough."""

import re
from pathlib import Path

TEXTBOOK = Path(__file__).parents[2] / "benchmarks" / "textbook"
PROVED = {
    "sorting": ["bubble_sort_flag"],
    "searching": ["binary_search_wrapped"],
    "dynamic": ["climb_stairs_table"],
    "sequences": ["compress_round_trip"],
    "arithmetic": ["binomial", "factorial_accumulator", "reverse_number"],
    "bits": ["popcount_kernighan"],
    "mixed_1": ["pell_number"],
    "mixed_3": ["explode_number", "look_up_page", "mirror_word", "split_and_add"],
}

REVERSE = """
from pytest_code2lean import lean_verified


@lean_verified(equals=lambda xs: xs[::-1])
def reverse(xs: list[int]) -> list[int]:
    ys, left, right = list(xs), 0, len(xs) - 1
    while left < right:
        ys[left], ys[right] = ys[right], ys[left]
        left, right = left + 1, right - 1
    return ys
"""

MAJORITY = """
from pytest_code2lean import lean_verified


@lean_verified(
    requires=lambda votes: any(2 * votes.count(each) > len(votes) for each in votes),
    ensures=lambda votes, result: 2 * votes.count(result) > len(votes),
    fixtures=[[3, 2, 3]],
)
def majority(votes: list[int]) -> int:
    leader, lead = votes[0], 0
    for vote in votes:
        if lead == 0:
            leader = vote
        lead += 1 if vote == leader else -1
    return leader
"""

LATE = """
from pytest_code2lean import lean_verified


@lean_verified(requires=lambda n: n >= 0, equals=lambda n: n)
def count(n: int) -> int:
    total = 0
    for i in range(n):
        if i * i != 90_000_000_000:
            total += 1
    return total
"""

NO_SOLVER = "import sys\nsys.modules['z3'] = None\n"


def test_textbook_algorithms_need_no_hint(project):
    for module in PROVED:
        project.write(f"{module}.py", (TEXTBOOK / f"{module}.py").read_text("utf-8"))
    items = [f"{module}.py::{name}::compile" for module, names in PROVED.items() for name in names]
    run = project.run("--code2lean", "--code2lean-timeout=90", *items)
    assert run.outcomes == {item.partition("::")[2]: "passed" for item in items}, run.output


def test_a_certificate_is_checked_with_no_solver_and_needs_its_instances(project):
    project.write("lists.py", REVERSE)
    assert project.run("--code2lean").code == 0
    project.write("conftest.py", NO_SOLVER)
    assert project.run("--code2lean-frozen", "--cache-clear").code == 0
    proof = project.read("lean_proofs/lists/reverse.lean")
    assert "py_replay" in proof
    project.write("lean_proofs/lists/reverse.lean", re.sub(r"Py.Fact.get_set [^,\]\n]*", "trivial", proof))
    assert set(project.run("--code2lean-frozen").failures) == {"reverse::compile"}


def test_a_failure_shows_the_state_that_a_missing_fact_has_to_rule_out(project):
    project.write("votes.py", MAJORITY)
    run = project.run("--code2lean", "--code2lean-timeout=20")
    assert run.failures == {"majority::compile": "not_proved"}
    assert "A fact is missing at loop 1 (line 12)" in run.output
    assert re.search(r"leader = -?\d+, lead = -?\d+, index = \d+, in the call with votes=\[", run.output), run.output
    assert "Say what is known of `leader`, `lead`" in run.output


def test_a_fault_in_a_late_iteration_is_false_with_its_input(project):
    project.write("counting.py", LATE)
    run = project.run("--code2lean", "-k", "contract", lean=False)
    assert run.failures == {"count::contract": "false"}
    assert "count(300001)" in run.output
