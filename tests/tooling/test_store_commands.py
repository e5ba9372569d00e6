import json

import pytest
from filelock import Timeout

from pytest_code2lean.source.theorem import Theorem
from pytest_code2lean.store import Proof, Record, costs, list_store
from pytest_code2lean.store.proofs import MARKER, lock_for, sidecar_marker

CODE = """
from pytest_code2lean import lean_verified

@lean_verified(fixtures=[(1, 2)])
def larger(a: int, b: int) -> int:
    if a > b:
        return a
    return b
"""
RECORD, PROOF = Record("0", 1, None).to_text(), f"\n{MARKER}\ntheorem correct : Statement := by simp\n"
PIN = Record("0", 1, Theorem("lambda a, b: max(a, b)")).to_text()
COST = PROOF.replace(MARKER, costs.MARKER)


def test_a_renamed_or_moved_function_keeps_its_proof_and_pin(project, code2lean):
    project.write("old.py", CODE)
    assert project.run("--code2lean").code == 0
    pinned = project.read("lean_proofs/old/larger.json")
    project.write("lean_proofs/old/larger.cost.lean", COST)

    project.edit("old.py", "larger", "bigger")
    code, output = code2lean("status")
    assert code == 1 and "moved     old.py::bigger (from old.py::larger)" in output
    assert code2lean("prune")[0] == 0
    assert set(project.store()) == {f"lean_proofs/old/bigger.{suffix}" for suffix in ("json", "lean", "cost.lean")}

    # Moved, with a bug: a fresh theorem would have described the bug.
    project.write("new.py", project.read("old.py").replace("a > b", "a < b"))
    (project.root / "old.py").unlink()
    run = project.run("--code2lean", "-k", "extract or contract", lean=False)
    assert run.failures == {"bigger::contract": "false"}
    assert "took over what was stored for old.py::bigger" in run.output
    assert project.read("lean_proofs/new/bigger.json") == pinned


def test_a_pin_follows_a_function_that_its_old_file_still_imports(project):
    project.write("lean_proofs/old/larger.json", PIN)
    project.write("old.py", "from pytest_code2lean import lean_verified\nfrom new import larger\n__all__ = ['larger']")
    project.write("new.py", CODE.replace("a > b", "a < b"))
    run = project.run("--code2lean", "new.py", "-k", "contract", lean=False)
    assert run.failures == {"larger::contract": "false"}


def test_prune_removes_only_our_own_orphans(project, code2lean):
    project.write("live.py", CODE)
    project.write("test_skipped.py", f"import pytest\npytest.importorskip('absent')\n{CODE}")
    orphans = {"gone/f.json": RECORD, "gone/f.lean": PROOF, "gone/f.cost.lean": COST, "live/old.lean": PROOF}
    others = {
        "live/larger.branches.lean": PROOF.replace(MARKER, sidecar_marker(".branches.lean")),
        "live/old.json": "{}",
        "live/Mine.lean": "def x := 1",
        "test_skipped/larger.json": RECORD,
        "newer/f.json": json.dumps({"format": 99}),
        "newer/f.lean": PROOF,
    }
    for name, text in (orphans | others).items():
        project.write(f"lean_proofs/{name}", text)
    before = project.store()

    code, output = code2lean("status")
    assert code == 1 and "1 missing, 3 orphaned, 1 unchecked" in output
    assert code2lean("prune", "--dry-run")[1].count("would remove") == len(orphans)
    project.write("test_broken.py", "import absent")
    code, output = code2lean("prune")
    assert code == 1 and "No module named 'absent'" in output
    assert project.store() == before

    assert code2lean("prune", "--yes", "--ignore=test_broken.py", "-k", "nothing")[0] == 0
    assert set(project.store()) == {f"lean_proofs/{name}" for name in others}
    assert not (project.root / "lean_proofs/gone").exists()


def test_a_method_called_cost_is_not_a_cost_theorem(tmp_path):
    for name, text in {"Order.cost.json": RECORD, "f.json": RECORD, "f.cost.json": RECORD}.items():
        (tmp_path / name).write_text(text)
    assert [entry.name for entry in list_store(tmp_path)] == ["Order.cost", "f"]


def test_a_cost_proof_is_written_under_the_lock_that_guards_scratch_files(tmp_path, monkeypatch):
    monkeypatch.setattr(costs, "write_atomically", lambda path, text: lock_for(tmp_path / "g.lean").acquire(timeout=0))
    with pytest.raises(Timeout):
        costs.CostFile(tmp_path / "f.cost.lean").write("", Proof.found("theorem"))


def test_prune_keeps_the_pin_of_a_function_that_moved_out_of_sight(project, code2lean):
    project.write("lean_proofs/old/larger.json", PIN)
    project.write("test_new.py", f"import pytest\npytest.importorskip('absent')\n{CODE}")
    project.write("test_other.py", "")
    assert "kept old.py::larger: only a part of the project" in code2lean("prune", "test_other.py")[1]
    assert "kept old.py::larger: it may have moved to test_new.py" in code2lean("prune")[1]
    assert set(project.store()) == {"lean_proofs/old/larger.json"}


def test_status_of_a_proof_that_cannot_be_refreshed_and_of_a_missing_cost_proof(project, code2lean):
    project.write(
        "code_.py",
        """
        from pytest_code2lean import lean_verified

        @lean_verified(equals=lambda n: n // 2, pending="uses a float")
        def half(n: int) -> int:
            return int((n / 2) ** 1)

        @lean_verified(equals=lambda n: n + n, secret=["n"])
        def twice(n: int) -> int:
            return 2 * n
        """,
    )
    assert project.run("--code2lean", "code_.py::twice::compile").code == 0
    project.write("lean_proofs/code_/half.json", RECORD)
    project.write("lean_proofs/code_/half.lean", PROOF)
    code, output = code2lean("status")
    assert code == 1 and "missing   code_.py::twice (it has no cost proof)" in output
    assert "pending   code_.py::half (uses a float)" in output
