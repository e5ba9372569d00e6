"""The search gives up on invariants that an experiment has shown to fall short, and only on those."""

from pathlib import Path

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"


def test_a_state_on_which_a_clause_cannot_be_evaluated_refutes_nothing(project):
    project.write("scheduling.py", (BENCHMARKS / "scheduling.py").read_text(encoding="utf-8"))
    assert project.run("--code2lean", "scheduling.py::add_working_days::compile").code == 0
