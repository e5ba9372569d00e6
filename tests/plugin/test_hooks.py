IDENTITY = """
from pytest_code2lean import lean_verified

@lean_verified(equals=lambda n: n)
def same(n: int) -> int:
    m = n + 1
    return m - 1
"""
#: The built-in search gives up at once, so that the conftest's proposer is asked.
GIVE_UP = """
import pytest

@pytest.hookimpl(wrapper=True)
def pytest_code2lean_propose_proofs():
    yield
    with open("searches.txt", "a") as file:
        file.write("x")
    return [open("offers.txt").read().split("|")]
"""


def test_a_proposer_is_not_trusted_and_is_asked_again_only_on_a_retry(proved):
    honest = proved.read("lean_proofs/prices/charge.lean").partition("-- Found by search")[2].partition("\n")[2]
    (proved.root / "lean_proofs/prices/charge.lean").unlink()
    proved.write("conftest.py", GIVE_UP)
    proved.write("offers.txt", "theorem correct : Statement := by intro x; rfl")
    run = proved.run("--code2lean", "prices.py::charge")
    assert run.failures == {"charge::compile": "not_proved"}
    assert run.having("passed") >= {"charge::difftest", "charge::critic"}
    assert "lean_proofs/prices/charge.lean" not in proved.store()

    proved.write("offers.txt", f"theorem correct : True := trivial|{honest}")
    assert proved.run("--code2lean", "prices.py::charge", lean=False).failures == run.failures
    assert proved.read("searches.txt") == "x"
    assert proved.run("--code2lean-retry", "prices.py::charge").code == 0
    assert honest in proved.read("lean_proofs/prices/charge.lean")


def test_false_weak_and_open_theorems_are_passed_over(project):
    project.write("maths.py", IDENTITY.replace("(equals=lambda n: n)", ""))
    project.write(
        "conftest.py",
        """
        from pytest_code2lean.source.theorem import Theorem

        def pytest_code2lean_propose_theorems(subject, observations):
            yield Theorem(equals="lambda n: n + 1")
            yield Theorem(ensures=("lambda n, result: result >= n",))
            yield Theorem(equals="lambda n: same(n)")
            yield Theorem(equals="lambda n: 2 * n - n")
        """,
    )
    assert project.run("--code2lean", "--code2lean-dir=kept").code == 0
    assert "lambda n: 2 * n - n" in project.read("kept/maths/same.json")


def test_a_new_critic_is_asked_despite_the_cache_and_prevents_a_pin(proved):
    for suffix in ("json", "lean"):
        (proved.root / f"lean_proofs/prices/larger.{suffix}").unlink()
    proved.write(
        "conftest.py",
        """
        from pytest_code2lean.gates.result import GateResult, Reason

        def pytest_code2lean_criticise(subject):
            return GateResult("failed", Reason.WEAK, "not good enough for us")
        """,
    )
    run = proved.run("--code2lean")
    assert run.failures == {"charge::critic": "weak", "larger::compile": "not_proved"}
    assert "not good enough for us" in run.output
    assert not any("larger" in name for name in proved.store())


def test_a_slow_hook_shows_progress_and_its_crash_spares_other_functions(proved):
    proved.write(
        "conftest.py",
        """
        import pathlib, time

        def pytest_code2lean_criticise(subject):
            if subject.name == "charge":
                while "code2lean: charge: judging" not in pathlib.Path("stdout").read_text():
                    time.sleep(0.1)
                raise SystemExit("a bug in the hook")
        """,
    )
    run = proved.run("--code2lean")
    assert run.failures == {"charge::critic": "internal_error"}
    assert "a bug in the hook" in run.output
    assert "verified prices.py::larger" in run.output
