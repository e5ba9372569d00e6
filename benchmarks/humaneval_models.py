"""How many of HumanEval's canonical solutions get a model that agrees with Python, and why the rest are refused.

pip install --no-deps human-eval
python benchmarks/humaneval_models.py SCRATCH_FOLDER
"""

import re
import sys
from collections import Counter
from pathlib import Path

from humaneval_tasks import marked_module, tasks
from running import run_pytest


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for number, task in enumerate(tasks()):
        (folder / f"task_{number:03}.py").write_text(marked_module(task), "utf-8")
    run = run_pytest(folder, "--code2lean", "-k", "extract or difftest")
    causes = Counter()
    for function in run.functions:
        if (failure := run.failure(function)) and failure["gate"] == "extract":
            first = re.search(r"\.py:\d+: ([^;\n]*)", failure["text"])[1]
            causes["floats" if "float" in first else first] += 1
        elif failure:
            print(f"{function}: {failure['text']}")
    print(f"{len(run.passed)} of {len(run.functions)} pass difftest, in {run.seconds:.0f} s. Refused at extract:")
    for cause, count in causes.most_common():
        print(f"{count:5} {cause}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
