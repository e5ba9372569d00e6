"""How the store and the tasks in `released/` were made. The suite does not collect this file.

With a checkout of f35dcc0 on PYTHONPATH: `pytest -p pytester --noconftest -c /dev/null tests/upgrade/write_released.py`
"""

import json
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

RELEASED = Path(__file__).parent / "released"
service = runpy.run_path(str(Path(__file__).parents[1] / "llm" / "conftest.py"))["service"]

HOOKS = r'''
import pytest
from pytest_code2lean.source.theorem import Theorem

PROOF = """theorem correct : Statement := by
  intro n _
  simp [model, Post, Py.Sat]
  omega
"""

@pytest.hookimpl(wrapper=True)
def pytest_code2lean_propose_proofs(subject):
    proposals = yield
    return [[PROOF]] if subject.name == "pairs" else proposals

def pytest_code2lean_propose_models(subject):
    yield "def model (n : Int) : Py.Res Int := .ok (3 * n)\n"

def pytest_code2lean_propose_theorems(subject):
    if subject.name == "net":
        yield Theorem(equals="lambda line: line.price - line.tax")
    if subject.name == "legs":
        yield Theorem(equals="lambda n: 4 * n")
'''
BY_HAND = {
    "less_coupon": """-- Sixty and forty make a hundred.
theorem correct : Statement := by
  delta Statement Pre Post Errors
  intro cents
  py_vc model []
  py_tidy []
  all_goals omega
""",
    "gross": """-- The tax is the third field, and the price the second.
theorem correct : Statement := by
  intro line _
  have swap : line.2.2 + line.2.1 = line.2.1 + line.2.2 := Int.add_comm _ _
  simp [model, Post, Py.Sat, swap]
""",
}


def test_write(service, tmp_path):
    def run(*command):
        subprocess.run([sys.executable, "-m", *command], cwd=tmp_path, check=True)

    shutil.copy(RELEASED / "shop.py", tmp_path)
    (tmp_path / "pytest.ini").write_text("[pytest]\npythonpath = .\n")
    (tmp_path / "conftest.py").write_text(HOOKS)
    service.reply_to = lambda body, key: json.dumps({"verdict": "PASS", "reason": "It says what the code is for."})
    run("pytest", "--code2lean", "--code2lean-critic=openai:gpt-5.5", "--code2lean-timeout=90", "--code2lean-jobs=1")

    store = tmp_path / "lean_proofs" / "shop"
    for name, proof in BY_HAND.items():
        path = store / f"{name}.lean"
        path.write_text(path.read_text().partition("-- Found by search")[0] + "\n" + proof)
    path = store / "same_pin.cost.lean"
    path.write_text(path.read_text() + "-- Reviewed by hand: there is no branch.\n")
    (tmp_path / "conftest.py").unlink()
    run("pytest", "--code2lean")

    path = store / "successor.json"
    record = json.loads(path.read_text())
    del record["model"], record["review"], record["theorem"]["definitions"]
    path.write_text(json.dumps({**record, "format": 1}, indent=2) + "\n")
    run("pytest", "--code2lean-frozen")
    shutil.copytree(tmp_path / "lean_proofs", RELEASED / "lean_proofs", dirs_exist_ok=True)

    run("pytest_code2lean.cli", "gym", "build", "--draws=1", "--store=lean_proofs", "--out=tasks.jsonl")
    kinds = {}
    for line in (tmp_path / "tasks.jsonl").read_text().splitlines(keepends=True):
        task = json.loads(line)
        name = task["id"].partition("-")[0]
        if task["family"] != "store" or name in ("shop/tax_due", "shop/with_fee", "shop/gross", "shop/legs"):
            kinds.setdefault(name if task["family"] == "store" else task["family"], line)
    (RELEASED / "tasks.jsonl").write_text("".join(kinds.values()))
