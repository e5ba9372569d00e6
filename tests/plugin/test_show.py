import subprocess
import sys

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


def test_a_proof_is_finished_in_the_file_that_show_names(project):
    project.write("maths.py", HARD)
    project.write(
        "conftest.py",
        "from pytest_code2lean.search.proving import goal_solver\ngoal_solver.Closer._order = lambda *args: ()",
    )
    assert "code2lean show fermat" in project.run("--code2lean").output
    code, output = show(project, "fermat")
    assert code == 1
    assert "if 0 <= n < 50: result == 0" in output
    assert "File:\n    lean_proofs/maths/fermat.lean" in output
    line = project.read("lean_proofs/maths/fermat.lean").splitlines().index("  · done") + 1
    assert f"line {line}: unsolved goals" in output
    assert "⊢ (n ^ 101 - n) % 101 = 0" in output

    project.edit("lean_proofs/maths/fermat.lean", "· done", "· omega")
    assert "no search will replace it" in project.run("--code2lean-retry").output
    assert "omega could not prove" in show(project, "maths.py::fermat")[1]
    assert project.read("lean_proofs/maths/fermat.lean").endswith("· omega\n")

    project.edit("lean_proofs/maths/fermat.lean", "· omega", f"· {FINISH}")
    assert project.run("--code2lean").code == project.run("--code2lean-frozen").code == 0
    assert FINISH in project.read("lean_proofs/maths/fermat.lean")
    assert show(project, "fermat")[0] == 0


def test_an_unknown_name_lists_the_known_ones(project):
    project.write("maths.py", HARD)
    assert show(project, "euler") == (2, "No marked function is called `euler`. There are:\n    maths.py::fermat\n")
