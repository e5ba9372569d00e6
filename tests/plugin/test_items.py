PROOF_GATES = ("sanitize", "compile", "axioms")
WRONG = """
from pytest_code2lean import lean_verified

@lean_verified(equals=lambda n: abs(n))
def wrong(n: int) -> int:
    return n
"""
RIGHT = WRONG.replace("wrong", "right").replace("return n", "return n if n > 0 else -n")
#: Makes it plain whether a search was started, and for which function.
SPY = """
def pytest_code2lean_propose_proofs(subject):
    with open("searches.txt", "a") as file:
        print(subject.name, file=file)
    return []
"""


def test_the_summary_shows_each_theorem_and_its_strength(proved):
    output = proved.read("first_run.txt")
    assert "verified prices.py::charge (complete)\n    result == min(price + fee, 100)\n" in output
    assert "verified prices.py::larger (complete, inferred)\n" in output
    assert "add to the decorator: equals=lambda a, b: max(a, b)" in output
    assert "2 of 2 verified (2 complete, 1 inferred)" in output


def test_each_kind_of_failure_lands_on_its_own_gate(project):
    project.write(
        "faults.py",
        WRONG
        + """
@lean_verified(ensures=lambda result: result % 2 == 0)
def weak(n: int) -> int:
    return 2 * n

@lean_verified(equals=lambda n: n)
def noisy(n: int) -> int:
    open
    return n

@lean_verified(ensures=lambda answer: answer > 0)
def misnamed(n: int) -> int:
    return 1

@lean_verified(fixtures=[(1, 2)], equals=lambda n: n)
def misfit(n: int) -> int:
    return n
""",
    )
    run = project.run("--code2lean")
    assert run.code == 1
    assert run.failures.items() >= {
        ("wrong::contract", "false"),
        ("weak::critic", "weak"),
        ("noisy::extract", "not_supported"),
        ("misnamed::extract", "bad_contract"),
        ("misfit::extract", "bad_fixture"),
    }
    assert {run.data[f"wrong::{gate}"]["blocked_by"] for gate in PROOF_GATES} == {"contract"}
    assert run.having("passed") >= {"wrong::difftest", "noisy::contract", "weak::axioms"}
    assert "wrong(-1)" in run.output
    assert "Traceback" not in run.output
    assert "0 of 5 verified" in run.output


def test_a_blocked_gate_fails_if_the_cause_is_not_in_the_run(project):
    project.write("faults.py", WRONG)
    run = project.run("--code2lean", "faults.py::wrong::axioms", lean=False)
    assert run.failures == {"wrong::axioms": "false"}
    assert "because `contract` failed" in run.output


def test_skipping_the_failing_gate_does_not_hide_it(project):
    project.write(
        "faults.py", "import pytest" + WRONG.replace("equals", "marks={'contract': pytest.mark.skip}, equals")
    )
    run = project.run("--code2lean", "-k", "contract or compile", lean=False)
    assert run.outcomes == {"wrong::contract": "skipped", "wrong::compile": "failed"}


def test_work_is_done_for_selected_items_alone(project):
    skipped = RIGHT.replace("right", "skipped").replace("equals", "marks=pytest.mark.skipif(True, reason='no'), equals")
    project.write("maths.py", "import pytest" + RIGHT + RIGHT.replace("right", "other") + skipped)
    project.write("conftest.py", SPY)
    run = project.run("--code2lean", "-k", "difftest or (other and compile) or skipped")
    assert run.having("passed") == {"right::difftest", "other::difftest", "other::compile"}
    assert project.read("searches.txt") == "other\n"
    assert "0 of 3 verified; 3 incomplete" in run.output


def test_stopping_at_the_first_failure_and_running_it_again(project):
    project.write("maths.py", WRONG + RIGHT)
    run = project.run("--code2lean", "-x")
    assert (run.code, run.outcomes) == (1, {"wrong::extract": "passed", "wrong::contract": "failed"})
    project.edit("maths.py", "return n\n", "return max(n, -n)\n")
    assert project.run("--code2lean", "--lf", lean=False).outcomes == {"wrong::contract": "passed"}


def test_a_missing_lean_fails(project):
    project.write("maths.py", RIGHT)
    run = project.run("--code2lean", lean=False)
    assert run.code == 1
    assert run.failures["right::compile"] == run.failures["right::difftest"] == "lean_unavailable"
    assert project.store() == {}


def test_xdist_gives_the_same_summary_and_store(proved):
    before = proved.store()
    for name in before:
        (proved.root / name).unlink()
    run = proved.run("--code2lean", "-n2")
    assert run.code == 0
    assert "2 of 2 verified" in run.output
    assert proved.store() == before


def test_what_callers_get_is_what_is_judged(project):
    project.write("settings.py", "LIMIT = 0\ndef set_limit(n):\n    global LIMIT\n    LIMIT = n")
    project.write(
        "maths.py",
        """
        from typing import Annotated
        from annotated_types import Ge
        from pytest_code2lean import lean_verified
        import settings

        @lean_verified(equals=lambda n: n - 1)
        def bounded(n: int) -> Annotated[int, Ge(0)]:
            return -1 + n

        @lean_verified(equals=lambda n: n)
        def limited(n: int) -> int:
            return n + settings.LIMIT

        @lean_verified(equals=lambda n: n)
        def shadowed(n: int) -> int:
            return n + 0

        def shadowed(n):
            return n + 1
        """,
    )
    run = project.run("--code2lean", "-k", "extract or contract", lean=False)
    refused = {"limited::extract": "not_supported", "shadowed::extract": "not_supported"}
    assert run.failures == {"bounded::contract": "false", **refused}
    assert "bounded(0) returned -1, so `result >= 0` is false" in run.output
    assert "nothing was verified" in project.run("--code2lean", "settings.py", lean=False).output
