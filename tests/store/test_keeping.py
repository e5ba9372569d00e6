"""Pinned theorems, and proofs that no search brings back, outlast what people do to their code."""

import os
import pty
import subprocess
import sys

from pytest_code2lean.source.theorem import Theorem
from pytest_code2lean.store import Record
from pytest_code2lean.store.proofs import MARKER

IMPORT = "from pytest_code2lean import lean_verified\n"
PIN = Record("0", 2, Theorem("lambda n: 2 * n + 1")).to_text()
QUICK = ("--code2lean", "--code2lean-jobs=1", "--code2lean-examples=30")
SHOP = f"""{IMPORT}
import os
from dataclasses import dataclass


@dataclass
class Cart:
    a: int

    @lean_verified(equals=lambda self: 2 * self.a + 1)
    def top(self) -> int:
        return old_helper(self.a) + 1


def old_helper(n):
    return n + n


@lean_verified(equals=lambda n: 3 * n, secret=["n"])
def Fee(n: int) -> int:
    return n + n + n


if os.environ.get("EXTRA"):

    @lean_verified
    def fee(n: int) -> int:
        r = n * 2
        return r + 1
"""
HOOK = """
def pytest_code2lean_propose_proofs():
    yield "theorem correct : Statement := by\\n  delta Statement Pre Post Errors model\\n  simp [Py.Sat] <;> omega"
"""


def fee(factor, name="fee", parameters="n: int", mark=""):
    return f"{IMPORT}@lean_verified{mark}\ndef {name}({parameters}) -> int:\n    r = n * {factor}\n    return r + 1\n"


def code2lean(project, *args, stdin=subprocess.DEVNULL):
    command = [sys.executable, "-B", "-m", "pytest_code2lean.cli", *args]
    done = subprocess.run(command, cwd=project.root, stdin=stdin, capture_output=True, text=True)
    return done.returncode, done.stdout


def test_a_pin_that_loses_its_function_fails_each_run_until_it_is_given_up(project):
    project.write("lean_proofs/src/a/fee.json", PIN)
    project.write("lean_proofs/src/gone/rate.json", PIN)
    project.write("src/a.py", fee(3, "charge") + fee(3, "rate", "k: int, strict: bool = False").replace("n *", "k *"))
    for arguments in ((), ("src",)):
        run = project.run(*QUICK, *arguments)
        assert (run.code, run.failures) == (1, {})
        assert run.output.count("nothing checks its pinned theorem:\n    equals=lambda n: 2 * n + 1") == 2

    before = project.store()
    code, output = code2lean(project, "prune")
    assert code == 1 and "2 * n + 1" in output and "prune --yes" in output
    assert project.store() == before

    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"y\nn\n")
    code2lean(project, "prune", stdin=terminal)
    os.close(keyboard)
    os.close(terminal)
    assert before.keys() - project.store().keys() == {"lean_proofs/src/a/fee.json"}


def test_a_pin_follows_two_moves_and_outlasts_a_weak_contract(project):
    project.write("lean_proofs/a/fee.json", PIN)
    project.write("b.py", fee(2, mark="(allow_weak=True)"))
    run = project.run(*QUICK)
    assert run.code == 0 and "pinned theorem, which is kept" in run.output
    assert set(project.store()) == {"lean_proofs/b/fee.json", "lean_proofs/b/fee.lean"}

    (project.root / "b.py").unlink()
    project.write("c.py", fee(3))
    assert project.run(*QUICK, "-k", "contract", lean=False).failures == {"fee::contract": "false"}

    project.write("c.py", fee(2, mark="(equals=lambda n: 2 * n + 1)"))
    assert project.run(*QUICK, "-k", "compile").code == 0
    assert Record.from_text(project.read("lean_proofs/c/fee.json")).theorem is None


def test_renames_conditions_secrets_and_git(project, monkeypatch):
    subprocess.run(["git", "init", "-q"], cwd=project.root, check=True)
    project.write(".gitignore", "parts/")
    project.write("parts.py", SHOP)
    monkeypatch.setenv("EXTRA", "1")
    run = project.run(*QUICK)
    assert run.code == 0 and "differ only in case" in run.output
    assert "!/parts/" in project.read("lean_proofs/.gitignore")

    monkeypatch.delenv("EXTRA")
    project.write("lean_proofs/test_skipped/fee.json", PIN)
    project.write("test_skipped.py", f"import pytest\npytest.importorskip('absent')\n{fee(2)}")
    project.edit("parts.py", "import os", "# Lines move.\nimport os")
    assert project.run(*QUICK, "--code2lean-frozen").code == 0

    project.edit("lean_proofs/parts/Fee.cost.lean", "import Py", "import Py\n-- No cache leaks.")
    project.edit("lean_proofs/parts/Cart.top.lean", "+ 1", "+ 2")
    run = project.run(*QUICK, "--code2lean-frozen", "-k", "compile or cost")
    assert run.failures == {"Fee::cost": "bad_store", "Cart::top::compile": "bad_store"}
    project.edit("lean_proofs/parts/Cart.top.lean", "+ 2", "+ 1")

    project.write("lean_proofs/parts/Cart.top.lean", project.read("lean_proofs/parts/Cart.top.lean") + "-- Mine.\n")
    for old, new in (("Cart", "Basket"), ("old_", "new_"), (', secret=["n"]', "")):
        project.edit("parts.py", old, new)
    assert "`Fee` no longer has `secret=`" in project.run(*QUICK, "-k", "Fee and extract", lean=False).output
    code, output = code2lean(project, "prune")
    assert code == 0 and "kept parts.py::fee: it is marked under a condition" in output
    assert project.read("lean_proofs/parts/Basket.top.lean").endswith("-- Mine.\n")
    names = {name.removeprefix("lean_proofs/parts/") for name in project.store() if "/parts/" in name}
    assert names == {f"{name}.{suffix}" for name in ("Basket.top", "Fee", "fee") for suffix in ("json", "lean")}


def test_a_hook_s_proof_is_replaced_only_on_request(project):
    path, compile_ = "lean_proofs/a/fee.lean", (*QUICK, "-k", "compile")
    project.write("a.py", fee(2, mark="(equals=lambda n: 2 * n + 1)"))
    project.write("conftest.py", HOOK)
    assert project.run(*compile_, "--code2lean-timeout=0.000001").code == 0
    assert f"{MARKER}\n-- Written by a proposer" in project.read(path)

    before = project.store()
    project.edit("a.py", "r = n * 2", "r = twice(n)")
    project.write(
        "a.py", project.read("a.py") + "def twice(n):\n    for _ in range(1):\n        n += n\n    return n\n"
    )
    run = project.run(*compile_)
    assert run.code == 1 and "--code2lean-update" in run.output
    assert project.store() == before

    project.edit("a.py", "for _ in range(1):", "if n != 0:")
    run = project.run(*compile_, "--code2lean-update")
    assert run.code == 0 and "old proof:" in run.output
