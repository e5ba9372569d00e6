"""How many of HumanEval's canonical solutions pass every gate, against contracts written from their docstrings.

pip install --no-deps human-eval
python benchmarks/humaneval.py SCRATCH_FOLDER [TASK_NUMBER ...]
"""

import ast
import sys
from pathlib import Path

from humaneval_contracts import CONTRACTS
from humaneval_tasks import marked_module, tasks
from running import run_pytest


def write_project(folder: Path, numbers: list[int]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    every = tasks()
    for number in numbers:
        admits = CONTRACTS[number].get("requires", lambda *args: True)
        text = marked_module(every[number], admits, f"**CONTRACTS[{number}]")
        (folder / f"task_{number:03}.py").write_text(f"from humaneval_contracts import CONTRACTS\n{text}", "utf-8")


def main(folder: Path, numbers: list[int]) -> None:
    write_project(folder, numbers)
    run = run_pytest(folder, "--code2lean", *(f"task_{number:03}.py" for number in numbers))

    def has_loop(function: str) -> bool:
        tree = ast.parse((folder / function.partition("::")[0]).read_text("utf-8"))
        return any(isinstance(node, ast.For | ast.While) for node in ast.walk(tree))

    for function in run.functions:
        if failure := run.failure(function):
            print(f"{function}: {failure['reason']} at {failure['gate']}")
    loops = f"{sum(map(has_loop, run.passed))} of {sum(map(has_loop, run.functions))} with a loop statement"
    print(f"{len(run.passed)} of {len(run.functions)} verified ({loops}) in {run.seconds:.0f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]), [int(number) for number in sys.argv[2:]] or list(CONTRACTS))
