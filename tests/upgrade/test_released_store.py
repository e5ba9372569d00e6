"""A project and a store that f35dcc0 wrote, taken through the upgrade as the changelog describes it."""

import json
import shutil
import sys
from pathlib import Path

from pytest_code2lean.gym import read_tasks
from pytest_code2lean.gym.building import certify
from pytest_code2lean.store import Entry, list_store
from pytest_code2lean.store.costs import CostFile
from pytest_code2lean.store.outlines import outline

RELEASED = Path(__file__).parent / "released"
STEP = "Run `pytest --code2lean`, and commit what it writes."
OPTIONS = ("--code2lean-jobs=1", "--code2lean-examples=30")
#: A pinned theorem about a record, a proof edited by hand, and one about an enum.
RENAMED = {"net": "before_tax", "less_coupon": "after_coupon", "with_fee": "plus_fee"}
#: It proposes nothing.
ONLOOKER = """
def pytest_code2lean_propose_proofs(subject):
    with open("searched.txt", "a") as file:
        print(subject.name, file=file)
    return []
"""


def stored(root, name):
    return Entry(root / "lean_proofs" / "shop" / f"{name}.lean")


def test_one_plain_run_migrates_the_store(project, pytester, monkeypatch):
    for name in ("OPENAI_API_KEY", "ANTHROPIC_API_KEY"):
        monkeypatch.delenv(name, raising=False)
    shutil.copytree(RELEASED, project.root, dirs_exist_ok=True)
    for old, new in RENAMED.items():
        project.edit("shop.py", f"def {old}(", f"def {new}(")
    project.write("conftest.py", ONLOOKER)
    as_released = project.store()

    frozen = project.run("--code2lean-frozen", *OPTIONS, "-k", "compile and not gross")
    assert frozen.code == 1
    assert {"legs::compile", "tax_due::compile", "before_tax::compile"} <= frozen.failures.keys()
    assert [name for name in frozen.failures if STEP not in frozen.data[name]["message"]] == []
    assert project.store() == as_released

    run = project.run("--code2lean", *OPTIONS)
    assert run.failures == {"gross::compile": "not_proved"}, run.output
    assert "orphaned" not in run.output
    assert set(project.read("searched.txt").split()) <= {"tax_due", "plus_fee", "triples"}
    names = [entry.name for entry in list_store(RELEASED / "lean_proofs")]
    assert {entry.name for entry in list_store(project.root / "lean_proofs")} == {RENAMED.get(n, n) for n in names}
    for name in names:
        old, new = stored(RELEASED, name).read(), stored(project.root, RENAMED.get(name, name)).read()
        assert (new.record.theorem, new.record.model) == (old.record.theorem, old.record.model)
        # A critic saw the function's name, so its verdict does not outlast that.
        assert name in RENAMED or new.review == old.review, name
        assert old.proof.replaceable or new.proof == old.proof
    assert stored(project.root, "pairs").read().proof.proposed
    assert json.loads(project.read("lean_proofs/shop/successor.json"))["format"] == 2
    edited_cost, _ = CostFile.beside(stored(RELEASED, "same_pin")).read()
    assert not edited_cost.replaceable
    assert CostFile.beside(stored(project.root, "same_pin")).read() == (edited_cost, None)

    frozen = project.run("--code2lean-frozen", *OPTIONS, "-k", "not gross")
    assert frozen.code == 0, frozen.output
    assert frozen.having("passed") >= {"same_pin::cost", "checksum::cost"}
    # A proposer wrote its model, and the translator now can.
    assert "verified shop.py::triples" in frozen.output
    assert "says PASS" in frozen.data["legs::critic"]["notes"][-1]

    by_hand = stored(RELEASED, "gross").read().proof
    assert project.store()["lean_proofs/shop/gross.lean"] == as_released["lean_proofs/shop/gross.lean"]
    message = run.data["gross::compile"]["message"]
    assert all(line in message for line in by_hand.text.splitlines())
    assert "code2lean show gross" in message
    assert "⊢" in message
    shown = pytester.run(sys.executable, "-m", "pytest_code2lean.cli", "show", "gross", *OPTIONS)
    shown.stdout.fnmatch_lines(["Open goals and errors:", "*⊢*"])
    assert "structure Line" in project.read("lean_proofs/shop/gross.lean")
    assert stored(project.root, "gross").read().proof == by_hand
    project.edit("lean_proofs/shop/gross.lean", "line.2.2 + line.2.1", "line.tax + line.price")
    project.edit("lean_proofs/shop/gross.lean", "line.2.1 + line.2.2", "line.price + line.tax")
    assert project.run("--code2lean-frozen", *OPTIONS, "shop.py::gross").code == 0


def test_an_edited_cost_proof_that_fails_is_kept_under_todays_model(project):
    shutil.copytree(RELEASED, project.root, dirs_exist_ok=True)
    path, file = "lean_proofs/shop/same_pin.cost.lean", CostFile.beside(stored(project.root, "same_pin"))
    project.edit(path, "import Py\n", "import Py\n-- An older model.\n")
    project.edit(path, "  intro pin guess pre'\n", "  intro pin guess pre'\n  done\n")
    edited = file.read()
    run = project.run("--code2lean", *OPTIONS, "shop.py::same_pin::cost")
    assert run.failures == {"same_pin::cost": "not_proved"}
    assert file.read() == edited
    assert "An older model" not in project.read(path)
    line = project.read(path).splitlines().index("  done") + 1
    assert f"line {line}: unsolved goals" in run.output


def test_an_outline_tells_functions_apart():
    texts = [entry.read().proof.above for entry in list_store(RELEASED / "lean_proofs")]
    texts.append(stored(RELEASED, "net").read().proof.above.replace("line.2.2", "line.1"))
    assert len(set(map(outline, texts))) == len(texts)


def test_released_tasks_still_certify(checker):
    tasks = read_tasks(RELEASED / "tasks.jsonl")
    assert len({task.family for task in tasks}) == 9
    assert certify(checker, tasks) == []
