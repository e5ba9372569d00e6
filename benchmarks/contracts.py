"""How many marked functions pass every gate from an empty store, and how long each first proof takes.

python benchmarks/contracts.py SCRATCH_FOLDER FILE ...
"""

import shutil
import statistics
import sys
from pathlib import Path

from running import run_pytest


def main(folder: Path, files: list[Path]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        shutil.copy(file, folder)
    run = run_pytest(folder, "--code2lean", *(file.name for file in files))
    for function in run.functions:
        if failure := run.failure(function):
            print(f"{function}: {failure['reason']} at {failure['gate']}")
    searches = {function: gates["compile"]["search"] for function, gates in run.functions.items()}
    print(f"{len(run.passed)} of {len(run.functions)} verified in {run.seconds:.0f} s")
    if run.passed:
        median = statistics.median(searches[function] for function in run.passed)
        print(f"proof search: median {median:.1f} s for a success, and {max(searches.values()):.1f} s at most")


if __name__ == "__main__":
    main(Path(sys.argv[1]), [Path(file) for file in sys.argv[2:]])
