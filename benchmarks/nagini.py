"""How many programs of HumanEval-Nagini pass every gate, against the contracts that their authors wrote.

git clone https://github.com/JetBrains-Research/HumanEval-Nagini PATH
python benchmarks/nagini.py PATH SCRATCH_FOLDER [--hints] [--write-only] [--sample COUNT]
"""

import argparse
from pathlib import Path

from nagini_formulas import Unfaithful
from nagini_programs import module_name, programs, restate
from running import run_pytest


def write_project(folder: Path, sources: list[Path], hints: bool) -> dict[str, list[str]]:
    """The files that were written, each with its main functions."""
    folder.mkdir(parents=True, exist_ok=True)
    mains = {}
    for source in sources:
        file = f"{module_name(source)}.py"
        try:
            restated = restate(source.read_text("utf-8"), hints)
        except Unfaithful as error:
            print(f"{file}: not restated: {error}")
            continue
        for omission in restated.omissions:
            print(f"{file}: hint left out: {omission}")
        (folder / file).write_text(restated.text, "utf-8")
        mains[file] = [f"{file}::{name}" for name in restated.mains]
    return mains


def main(checkout: Path, folder: Path, hints: bool, write_only: bool, sample: int | None) -> None:
    sources = programs(checkout, sample)
    mains = write_project(folder, sources, hints)
    print(f"{len(mains)} of {len(sources)} programs restated", flush=True)
    if write_only or not mains:
        return
    run = run_pytest(folder, "--code2lean", *mains)
    for function in run.functions:
        if failure := run.failure(function):
            print(f"{function}: {failure['reason']} at {failure['gate']}")
    verified = {file for file, functions in mains.items() if set(functions) <= set(run.passed)}
    share = len(verified) / len(sources)
    print(f"{len(verified)} of {len(sources)} programs verified ({share:.0%}) in {run.seconds:.0f} s")
    if hints:
        flawed = {function.partition("::")[0] for function in run.functions if run.failure(function)}
        print(f"{len(verified - flawed)} of them with every marked helper verified too")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checkout", type=Path, metavar="PATH")
    parser.add_argument("folder", type=Path, metavar="SCRATCH_FOLDER")
    parser.add_argument("--hints", action="store_true", help="give the authors' loop invariants as hints")
    parser.add_argument("--write-only", action="store_true", help="write the modules, and verify nothing")
    parser.add_argument("--sample", type=int, metavar="COUNT", help="take only so many programs, evenly spaced")
    main(**vars(parser.parse_args()))
