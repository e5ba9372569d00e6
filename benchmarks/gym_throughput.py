"""The grader against one `lean` process for each sample, on the same batch and the same number of cores.

python benchmarks/gym_throughput.py TASKS [ROLLOUTS]

Each batch has a group of eight samples for each task, as a step of GRPO does. With a run's rollouts.jsonl, the
replies that a real model gave in training are measured too.
"""

import json
import re
import subprocess
import sys
import textwrap
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

from pytest_code2lean.checker import FILE_HEADER, Checker
from pytest_code2lean.checker.build import prepare
from pytest_code2lean.gym import grade_batch, read_tasks
from pytest_code2lean.gym.grader import heading
from pytest_code2lean.gym.tasks import SPLITS, TIERS, select
from pytest_code2lean.llm.replies import tactic_block

CORES, TASKS = 2, 8
STANDARD_AXIOMS = {"propext", "Quot.sound", "Classical.choice"}


def mixed(task):
    """All different, so that none is answered from another's verdict."""
    names = ", ".join(re.findall(r"^def (\w+)", task.definitions, re.MULTILINE))
    unfinished = task.gold_proof.rpartition("\n")[0] or "skip"
    attempts = [task.gold_proof, unfinished, f"simp [{names}]", "intros\nomega", "exact Nat.no_such_lemma"]
    return [*attempts, "This follows by induction.", "sorry", "native_decide"]


def cold(lean, sample):
    """Plain Lean with no import, which is its quickest start. It neither sanitizes nor replays."""
    task, tactics = sample
    options = FILE_HEADER.removeprefix("import Py\n")
    text = f"{options}{task.definitions}\n{heading(task)}\n{textwrap.indent(tactics, '  ')}\n#print axioms correct\n"
    done = subprocess.run([lean, "--stdin"], input=text, capture_output=True, encoding="utf-8", timeout=120)
    axioms = re.search(r"depends on axioms: \[(.*?)\]", done.stdout, re.DOTALL)
    return int(done.returncode == 0 and set(re.findall(r"[^\s,]+", axioms[1] if axioms else "")) <= STANDARD_AXIOMS)


def clocks():
    """Wall time, and the CPU time of this process and its children, which other work on the machine disturbs less."""
    us = psutil.Process()
    return time.monotonic(), sum(sum(each.cpu_times()[:4]) for each in (us, *us.children()))


def timed(work):
    before = clocks()
    return work(), *(end - start for start, end in zip(before, clocks(), strict=True))


def compare(name, batch, spare, lean):
    with Checker(jobs=CORES) as checker:
        _, starting, _ = timed(lambda: grade_batch(checker, [(task, task.gold_proof) for task in spare]))
        grades, ours, our_cpu = timed(lambda: grade_batch(checker, batch))
    with ThreadPoolExecutor(CORES) as threads:
        rewards, theirs, their_cpu = timed(lambda: list(threads.map(lambda sample: cold(lean, sample), batch)))
    differing = sum(found.reward != reward for found, reward in zip(grades, rewards, strict=True))
    print(f"{name}: {len(batch)} samples, {len(set(batch))} unique, {sum(rewards)} pass, {differing} verdicts differ")
    print(f"    wall: grader {ours:.1f} s after a start of {starting:.1f} s, lean {theirs:.1f} s: {theirs / ours:.1f}x")
    print(f"    CPU: grader {our_cpu:.1f} s, lean {their_cpu:.1f} s: {their_cpu / our_cpu:.1f}x", flush=True)
    return differing


def main(path, rollouts=None):
    lean, tasks = prepare(True, print).toolchain.prefix / "bin" / "lean", read_tasks(path)
    chosen = [task for tier in TIERS for task in select(tasks, SPLITS, [tier], TASKS // len(TIERS))]
    batches = {
        "mixed": [(task, tactics) for task in chosen for tactics in mixed(task)],
        "gold proofs alone": [(task, task.gold_proof) for task in chosen],
    }
    if rollouts:
        by_id, rows = {task.id: task for task in tasks}, map(json.loads, Path(rollouts).read_text().splitlines())
        replies = [(by_id[r["task"]], tactic_block(r["turns"][0]["reply"])) for r in rows if r["split"] == "train"]
        batches["a model's replies"] = replies[: 8 * TASKS]
    used = {task for batch in batches.values() for task, _ in batch}
    spare = [task for task in tasks if task not in used and task.tier == 1][:CORES]
    return sum(compare(name, batch, spare, lean) for name, batch in batches.items())


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
