import json
import re
import subprocess
import sys
from pathlib import Path

HARD = """
from pytest_code2lean import lean_verified


@lean_verified(requires=lambda n: 0 <= n < 50, equals=lambda n: 0)
def fermat(n: int) -> int:
    return (pow(n, 101) - n) % 101
"""
FINISH = """have small : ∀ k : Fin 50, (((k.val : Int) ^ 101 - k.val) % 101 = 0) := by decide +kernel
    obtain ⟨k, rfl⟩ := Int.eq_ofNat_of_zero_le (show 0 ≤ n by omega)
    exact small ⟨k, by omega⟩"""


def show(project, *args):
    command = [sys.executable, "-m", "pytest_code2lean.cli", "show", *args]
    done = subprocess.run(command, cwd=project.root, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


def documented_fields():
    page = (Path(__file__).parents[2] / "docs" / "agents.md").read_text(encoding="utf-8")
    table = page.partition("| Field | Holds |")[2].partition("\n\n")[0]
    return {name for cell in re.findall(r"(?m)^\| (.*?) \|", table) for name in re.findall(r"\w+", cell)}


def test_a_proof_is_finished_in_the_file_that_show_names(project):
    project.write("maths.py", HARD)
    project.write(
        "conftest.py",
        "from pytest_code2lean.search.proving import goal_solver\ngoal_solver.Closer._rounds = lambda *args: ()",
    )
    assert "code2lean show fermat" in project.run("--code2lean").output
    code, output = show(project, "fermat", "--json")
    brief, lines = json.loads(output), project.read("lean_proofs/maths/fermat.lean").splitlines()
    assert (code, brief["format"], brief["state"], brief["reason"]) == (1, 1, "open", "not_proved")
    assert set(brief) == documented_fields()
    assert brief["theorem"]["python"] == "if 0 <= n < 50: result == 0"
    assert brief["source"] == {"file": "maths.py", "line": 6}
    assert brief["proof"]["file"] == "lean_proofs/maths/fermat.lean"
    assert lines[brief["proof"]["line"] - 1].startswith("theorem correct")
    (goal,) = brief["goals"]
    assert lines[goal["line"] - 1] == "  · done"
    assert goal["lean"].endswith("⊢ (n ^ 101 - n) % 101 = 0")
    assert goal["python"] == {"given": ["0 <= n", "n < 50"], "show": "(n ** 101 - n) % 101 == 0"}

    project.edit("lean_proofs/maths/fermat.lean", "· done", "· omega")
    assert "no search will replace it" in project.run("--code2lean-retry").output
    output = show(project, "maths.py::fermat")[1]
    assert "File:\n    lean_proofs/maths/fermat.lean" in output
    line = project.read("lean_proofs/maths/fermat.lean").splitlines().index("  · omega") + 1
    assert f"line {line}: omega could not prove" in output
    assert project.read("lean_proofs/maths/fermat.lean").endswith("· omega\n")

    project.edit("lean_proofs/maths/fermat.lean", "· omega", f"· {FINISH}")
    assert project.run("--code2lean").code == project.run("--code2lean-frozen").code == 0
    assert FINISH in project.read("lean_proofs/maths/fermat.lean")
    assert show(project, "fermat")[0] == 0


def test_an_unknown_name_lists_the_known_ones(project):
    project.write("maths.py", HARD)
    code, output = show(project, "--json", "euler")
    assert (code, json.loads(output)["reason"]) == (2, "not_collected")
    assert json.loads(output)["message"] == "No marked function is called `euler`. There are:\n    maths.py::fermat"
