"""How many contracts and laws about unedited library code pass every gate, marked from a test module.

python benchmarks/real_code.py SCRATCH_FOLDER
"""

import shutil
import sys
from pathlib import Path

from running import run_pytest


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(Path(__file__).with_name("real_code_contracts.py"), folder / "test_real_code.py")
    run = run_pytest(folder, "--code2lean", "test_real_code.py")
    for function, gates in run.functions.items():
        failure = run.failure(function)
        verdict = f"{failure['reason']} at {failure['gate']}" if failure else gates["critic"]["strength"]
        print(f"{function.partition('::')[2]}: {verdict}")
    print(f"{len(run.passed)} of {len(run.functions)} verified in {run.seconds:.0f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
