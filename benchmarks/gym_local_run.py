"""SFT and then GRPO of SmolLM2-135M-Instruct, sized for one core. Needs the extra `trl`.

python benchmarks/gym_local_run.py TASKS SCRATCH_FOLDER
"""

import json
import os
import sys
import time
from pathlib import Path

from pytest_code2lean.cli import main as code2lean

SHARED = "--model HuggingFaceTB/SmolLM2-135M-Instruct --tier 1 --tier 2 --max-tokens 48 --eval-limit 12 --bf16 --jobs 1"
SFT = "--steps 30 --problems-per-step 4 --learning-rate 1e-3 --eval-every 30"
GRPO = "--steps 3 --problems-per-step 3"


def main(tasks: str, scratch: Path) -> None:
    os.environ["OMP_NUM_THREADS"] = "1"
    stages = {"sft": SFT.split(), "train": [*GRPO.split(), "--adapter", str(scratch / "sft" / "adapter")]}
    for command, options in stages.items():
        started, folder = time.monotonic(), scratch / command
        if status := code2lean(["gym", command, tasks, "--out", str(folder), *SHARED.split(), *options]):
            sys.exit(status)
        print(f"{command} took {time.monotonic() - started:.0f} s")
        for row in map(json.loads, (folder / "metrics.jsonl").read_text().splitlines()):
            if row["split"] == "heldout":
                print("   ", row)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
