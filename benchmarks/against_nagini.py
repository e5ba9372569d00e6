"""What Nagini makes of the programs of HumanEval-Nagini: as published, and without their loop invariants.

Invariants that only give permissions are kept. Times are processor times, Java's start and Z3 included, as Linux's
/proc gives them. Nagini needs Java, and an environment of its own with Python 3.9:

pip install nagini==1.2.0
python benchmarks/against_nagini.py PATH SCRATCH_FOLDER [--sample COUNT] [--nagini EXECUTABLE] [--seconds SECONDS_EACH]
"""

import argparse
import ast
import contextlib
import os
import shutil
import signal
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path

from nagini_formulas import called, conjuncts, is_permission, joined
from nagini_programs import module_name, programs

#: A run that takes this many times its processor time limit by the clock is taken to hang.
_PATIENCE = 20


def without_invariants(source: str) -> str:
    lines = source.split("\n")
    for node in ast.walk(ast.parse(source)):
        if not isinstance(node, ast.Expr) or called(node) != "Invariant":
            continue
        parts = conjuncts(node.value.args[0])
        if (permissions := list(filter(is_permission, parts))) != parts:
            indent = lines[node.lineno - 1][: node.col_offset]
            kept = f"{indent}Invariant({ast.unparse(joined(ast.And(), permissions))})" if permissions else ""
            lines[node.lineno - 1 : node.end_lineno] = [kept] + [""] * (node.end_lineno - node.lineno)
    return "\n".join(lines)


def processor_time(group: int) -> float:
    """The seconds that the processes of a group have used, with the children that they have waited for."""
    ticks = 0
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            fields = stat.read_text().rpartition(")")[2].split()
            if int(fields[2]) == group:
                ticks += sum(map(int, fields[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK")


def verdict_on(file: Path, nagini: Path, seconds: float) -> tuple[str, float]:
    """The verdict, and the time that it took. Nagini's output is left beside the file."""
    environment = {**os.environ, "PATH": f"{nagini.parent}{os.pathsep}{os.environ['PATH']}"}
    environment.pop("PYTHONPATH", None)
    # Nagini can crash on the cache that its last run left.
    shutil.rmtree(file.parent / ".mypy_cache_strict", ignore_errors=True)
    used, deadline = 0.0, time.monotonic() + _PATIENCE * seconds
    with (log := file.with_suffix(".log")).open("w") as output:
        # In a process group of its own, so that its Z3 processes can be timed and ended with it.
        process = subprocess.Popen(
            [nagini, file.name], cwd=file.parent, env=environment, stdout=output, stderr=output, process_group=0
        )
    try:
        while process.poll() is None:
            if used > seconds or time.monotonic() > deadline:
                return "timed out" if used > seconds else "hung", used
            time.sleep(0.25)
            used = max(used, processor_time(process.pid))
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
    said = log.read_text()
    if "Verification successful" in said:
        return "proved", used
    return "not proved" if "Verification failed" in said else "crashed or refused", used


def main(checkout: Path, folder: Path, sample: int | None, nagini: str, seconds: float) -> None:
    if not (executable := shutil.which(nagini)):
        sys.exit(f"{nagini} was not found: install Nagini, and name it with --nagini")
    if not Path("/proc/self/stat").exists():
        sys.exit("Nagini is timed through /proc: run this on Linux")
    chosen = programs(checkout, sample)
    for variant, edit in {"published": str, "without_invariants": without_invariants}.items():
        (folder / variant).mkdir(parents=True, exist_ok=True)
        times = defaultdict(list)
        for program in chosen:
            file = folder / variant / f"{module_name(program)}.py"
            file.write_text(edit(program.read_text("utf-8")), "utf-8")
            verdict, used = verdict_on(file, Path(executable).absolute(), seconds)
            times[verdict].append(used)
            print(f"{variant}/{file.name}: {verdict} in {used:.0f} s", flush=True)
        print(f"{variant}: {len(times.get('proved', []))} of {len(chosen)} proved")
        for verdict, each in times.items():
            print(f"  {len(each)} {verdict}, in a median of {statistics.median(each):.1f} s", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checkout", type=Path, metavar="PATH")
    parser.add_argument("folder", type=Path, metavar="SCRATCH_FOLDER")
    parser.add_argument("--sample", type=int, metavar="COUNT", help="take only so many programs, evenly spaced")
    parser.add_argument("--nagini", default="nagini", metavar="EXECUTABLE")
    parser.add_argument("--seconds", type=float, default=600, metavar="SECONDS_EACH")
    main(**vars(parser.parse_args()))
