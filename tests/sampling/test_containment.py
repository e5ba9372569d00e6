import os
import subprocess
import sys
import time

import psutil
import pytest

from pytest_code2lean.sampling import Sampler

CALLS = []


def counts(n: int) -> int:
    for _ in range(10**30 if n == 3 else 0):
        pass
    return n


def swallows_everything(n: int) -> int:
    try:
        return counts(n)
    except BaseException:
        return -1


def stuck_in_c(n: int) -> int:
    return sum(range(10**30)) if n == 3 else n


def recurses(n: int) -> int:
    return recurses(n) if n == 3 else n


def hides_its_recursion(n: int) -> int:
    try:
        return recurses(n)
    except Exception:
        return -1


def eats_memory(n: int) -> int:
    return len([0] * 10**12) if n == 3 else n


def past_maxsize(n: int) -> int:
    return len(range(10**30)) if n == 3 else n


def too_many_digits(n: int) -> int:
    return len(str(10**5000)) if n == 3 else n


def huge_result(n: int) -> int:
    return 10**50_000 if n == 3 else n


def ends_the_process(n: int) -> int:
    if n == 3:
        os._exit(1)
    return n


@pytest.mark.parametrize(
    ("function", "limit"),
    [
        (counts, "steps"),
        (swallows_everything, "steps"),
        (stuck_in_c, "time"),
        (eats_memory, "memory"),
        (past_maxsize, "machine-sized integers"),
        (huge_result, "size"),
        (ends_the_process, "time"),
    ],
)
def test_an_input_past_a_limit_is_set_aside_and_made_up_for(sampler, unmodelled, function, limit):
    samples = sampler.sample(unmodelled(function, requires=lambda n: abs(n) < 1000, equals=lambda n: n), 30)
    assert samples.set_aside == {limit: 1}
    assert len(samples.inputs) == 30
    assert samples.counterexample is None


@pytest.mark.parametrize(
    ("function", "error"), [(recurses, RecursionError), (hides_its_recursion, None), (too_many_digits, ValueError)]
)
def test_an_ordinary_input_past_the_interpreters_limit_is_a_counterexample(sampler, unmodelled, function, error):
    found = sampler.sample(
        unmodelled(function, requires=lambda n: abs(n) < 1000, equals=lambda n: n), 30
    ).counterexample
    assert (found.args, found.seen.error) == ((3,), error)


def test_an_overflow_that_is_no_limit_of_the_machine_is_an_outcome(sampler, unmodelled):
    def pack(n: int) -> bytes:
        return n.to_bytes(1, "big")

    assert sampler.observe(unmodelled(pack, fixtures=[256]))[0].error is OverflowError


def test_sizes_back_away_on_the_costly_side_alone(sampler, unmodelled):
    def down(n: int) -> int:
        while n > 0:
            n -= 1
        return n

    samples = sampler.sample(unmodelled(down), 200)
    assert len(samples.inputs) == 200
    assert 0 < samples.set_aside.total() < 10
    assert min(samples.inputs) < (-(2**32),)


def test_a_function_that_is_always_heavy_gets_more_steps(sampler, unmodelled):
    def heavy(flag: bool) -> int:
        return sum(1 for _ in range(30_000))

    assert sorted(sampler.sample(unmodelled(heavy), 20).inputs) == [(False,), (True,)]


def test_output_exit_and_state_stay_in_the_worker(capfd, unmodelled):
    def noisy(n: int) -> int:
        print("out")
        os.write(2, b"err")
        CALLS.append(n)
        sys.exit(n)

    with Sampler() as sampler:
        assert {seen.error for seen in sampler.observe(unmodelled(noisy))} == {SystemExit}
    assert capfd.readouterr() == ("", "")
    assert CALLS == []


def test_predicates_cannot_change_what_others_see(sampler, unmodelled):
    def length(xs: list[int]) -> int:
        return len(xs)

    subject = unmodelled(length, requires=lambda xs: not xs.append(0), equals=lambda xs: len(xs), fixtures=[[5]])
    samples = sampler.sample(subject, 20)
    assert (samples.inputs[0], samples.trials[0].seen.value, samples.counterexample) == (([5],), 1, None)


def test_what_a_test_patches_later_is_not_seen(monkeypatch, unmodelled):
    subject = unmodelled(swallows_everything, fixtures=[7])
    monkeypatch.setattr("pytest_code2lean.sampling.sampler.MARKS", [subject.mark])
    with Sampler() as sampler:
        monkeypatch.setitem(globals(), "counts", lambda n: 0)
        assert sampler.observe(subject)[0].value == 7


def test_closing_ends_every_process(unmodelled):
    before = set(psutil.Process().children(recursive=True))
    with Sampler() as sampler:
        sampler.sample(unmodelled(counts), 5)
        started = set(psutil.Process().children(recursive=True)) - before
    assert started
    assert _survivors(started) == []
    with pytest.raises(RuntimeError, match="closed"):
        sampler.observe(unmodelled(counts))


def test_a_killed_run_leaves_no_process(tmp_path, monkeypatch):
    monkeypatch.setenv(
        "CODE2LEAN_HOME", str(tmp_path / "cache")
    )  # With no values kept, Hypothesis's process starts too.
    (tmp_path / "script.py").write_text("""
import pathlib, time
from pytest_code2lean.subject import Subject
from pytest_code2lean.marking import Mark
from pytest_code2lean.sampling import Sampler
from pytest_code2lean.source.contract import read_contract
from pytest_code2lean.source.signature import read_signature

def waits(n: int) -> None:
    pathlib.Path("started").touch()
    time.sleep(100)

mark = Mark(waits, "", "", 1, fixtures=[1])
signature = read_signature(Mark(waits, "", "", 1))
Sampler().sample(Subject(mark, "waits", signature, read_contract(mark, signature)), 5)
""")
    with subprocess.Popen([sys.executable, "script.py"], cwd=tmp_path) as run:
        while run.poll() is None and not (tmp_path / "started").exists():
            time.sleep(0.02)
        started = psutil.Process(run.pid).children(recursive=True)
        run.kill()
    assert len(started) == 3
    assert _survivors(started) == []


def _survivors(processes):
    def lives(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 10
    while (alive := list(filter(lives, processes))) and time.monotonic() < deadline:
        time.sleep(0.02)
    return alive
