import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import psutil
import pytest

from pytest_code2lean.checker import Checker, Chunk, LeanUnavailable, pool

DOWN = Chunk("def down (n : Int) : Option Int := if n = 0 then some 0 else down (n - 1)\npartial_fixpoint", True)


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def started_by(checker):
    """Makes ``checker`` start its process, and returns that process."""
    before = set(psutil.Process().children())
    assert checker.evaluate([DOWN], "Py.entry down", [0]).failure is None
    (process,) = set(psutil.Process().children()) - before
    return process


def wait_until_busy(process):
    idle = process.cpu_times().user
    wait_until(lambda: process.cpu_times().user > idle + 0.3)


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_processes_start_lazily_and_are_shared_by_threads(frames, honest):
    with Checker(jobs=2) as checker, ThreadPoolExecutor(6) as threads:
        assert checker.processes_started == 0
        names = ["true", "false"] * 10
        verdicts = threads.map(lambda name: checker.check([*frames[name], honest]), names)
        assert [verdict.failure is None for verdict in verdicts] == [name == "true" for name in names]
        assert checker.processes_started <= 2


def test_a_hang_names_its_input_and_the_pool_recovers():
    with Checker(jobs=1) as checker:
        process = started_by(checker)
        evaluation = checker.evaluate([DOWN], "Py.entry down", [1, 2, -1, 3], timeout=2)
        assert (evaluation.outputs, evaluation.failed_index, evaluation.failure.reason) == (([0], [0]), 2, "timeout")
        assert gone(process)
        assert checker.evaluate([DOWN], "Py.entry down", [1]).outputs == ([0],)


def test_memory_is_capped():
    with Checker(jobs=1, memory_mb=400) as checker:
        evaluation = checker.evaluate(
            [], "Py.entry fun (n : Int) => (List.range n.toNat).reverse.map Int.ofNat", [1, 10**8]
        )
    assert (evaluation.outputs, evaluation.failed_index) == (([0],), 1)
    assert "more than 400 MB" in evaluation.failure.message


def test_death_is_a_verdict_and_an_idle_death_is_not_noticed():
    with Checker(jobs=1) as checker, ThreadPoolExecutor(1) as threads:
        process = started_by(checker)
        pending = threads.submit(checker.evaluate, [DOWN], "Py.entry down", [1, -1])
        wait_until_busy(process)
        process.kill()
        assert "Lean died" in pending.result().failure.message
        process = started_by(checker)
        process.kill()
        wait_until(lambda: os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT))
        assert checker.evaluate([DOWN], "Py.entry down", [1]).failure is None


def test_what_lean_prints_is_drained_and_is_no_verdict(checker, frames):
    printing = r'def noise : IO Unit := do for _ in [0:20000] do IO.println "{\"done\":null}"'
    in_a_task = "#eval do discard <| IO.wait (← IO.asTask noise)"
    verdict = checker.check([*frames["false"], Chunk(f"{printing}\n{in_a_task}", trusted=True)])
    assert "there is no theorem" in verdict.failure.message


def test_closing_stops_a_request_without_a_verdict():
    with Checker(jobs=1) as checker, ThreadPoolExecutor(1) as threads:
        process = started_by(checker)
        pending = threads.submit(checker.evaluate, [DOWN], "Py.entry down", [-1])
        wait_until_busy(process)
        checker.close()
        assert gone(process)
        with pytest.raises(LeanUnavailable, match="closed"):
            pending.result()


def test_no_key_reaches_lean(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "not-a-real-key")
    with Checker(jobs=1) as checker:
        assert set(started_by(checker).environ()) & set(os.environ) == {"PATH"}


def test_a_busy_process_does_not_outlive_a_killed_parent():
    script = f"""
from pytest_code2lean.checker import Checker, Chunk
checker = Checker(jobs=1)
checker.evaluate([{DOWN!r}], "Py.entry down", [0])
print(flush=True)
checker.evaluate([{DOWN!r}], "Py.entry down", [-1])
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as parent:
        try:
            parent.stdout.readline()
            (process,) = psutil.Process(parent.pid).children()
            wait_until_busy(process)
        finally:
            os.kill(parent.pid, signal.SIGKILL)
    wait_until(lambda: gone(process), seconds=5)


def test_a_damaged_library_is_reported_at_once(tmp_path, monkeypatch):
    damaged = replace(pool.prepare(True, print), library=tmp_path)
    monkeypatch.setattr(pool, "prepare", lambda *args: damaged)
    with (
        Checker(jobs=1) as checker,
        pytest.raises(LeanUnavailable, match=r"(?s)unknown module prefix 'Semantics'.*delete"),
    ):
        checker.evaluate([DOWN], "Py.entry down", [0])
