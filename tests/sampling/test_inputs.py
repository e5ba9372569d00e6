import contextlib
import itertools
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated

import pytest
from annotated_types import Interval, Len

from pytest_code2lean.ir.types import INT
from pytest_code2lean.sampling.pools import Pools
from pytest_code2lean.sampling.values import conform, frozen

LIMIT = 2**31 - 1


def lists(a: list[int], b: list[int], n: int) -> int:
    return len(a) + len(b) + n


def text(word: str, ages: dict[str, int]) -> int:
    return len(word) + len(ages)


def is_ascending(items):
    return all(items[i] <= items[i + 1] for i in range(len(items) - 1))


def bounded(rows: Annotated[list[tuple[Annotated[int, Interval(ge=900, le=999)], bool]], Len(12, 14)]) -> int:
    return len(rows)


def everything(
    a: list[list[int]], b: list[list[int]], c: dict[str, set[bytes]], d: tuple[bool | None, ...], e: tuple[()], f: None
) -> int:
    return len(a)


@pytest.mark.parametrize(
    ("function", "requires"),
    [
        (lists, lambda n: 10**9 <= n < 10**9 + 500),
        (lists, lambda n: n > LIMIT and n % 1000 == 7),
        (lists, lambda a, b: len(a) == len(b) and len(a) > 15),
        (lists, lambda a, n: 0 <= n < len(a)),
        (lists, lambda a: len(a) > 5 and a == sorted(a)),
        (lists, lambda b: len(b) > 5 and is_ascending(b)),
        (lists, lambda a: all(x > y for x, y in itertools.pairwise(a))),
        (lists, lambda a: len(set(a)) == len(a)),
        (lists, lambda a: len(a) > 5 and all(50 <= x < 60 for x in a)),
        (lists, lambda a, n: len(a) > 0 and n in a),
        (lists, lambda n: n == 777 or n in (888, 999)),
        (text, lambda word: len(word) == 16 and all(c in "01" for c in word)),
        (text, lambda ages: all(age >= 18 for age in ages.values())),
        (bounded, None),
    ],
)
def test_common_domains_do_not_starve(sampler, unmodelled, function, requires):
    samples = sampler.sample(unmodelled(function, requires=requires), 60)
    assert len(samples.inputs) >= 60
    assert len(samples.refused) <= 20


def test_inputs_are_typed_distinct_and_share_nothing(sampler, unmodelled):
    subject = unmodelled(everything)
    inputs = sampler.sample(subject, 150).inputs
    assert len(set(map(frozen, inputs))) == len(inputs) == 150
    for args in inputs:
        assert [conform(arg, p.type) for arg, p in zip(args, subject.signature.parameters, strict=True)] == list(args)
        mutable = [args[0], args[1], *args[0], *args[1], *args[2].values()]
        assert len(set(map(id, mutable))) == len(mutable)


def test_hypothesis_brings_large_numbers_and_odd_text(sampler, unmodelled):
    def function(n: int, word: str) -> int:
        return n

    inputs = sampler.sample(unmodelled(function), 200).inputs
    assert any(abs(n) > 2**32 for n, _ in inputs)
    assert any(not word.isascii() for _, word in inputs)


def is_magic(word):
    return word == "open sesame"


def test_constants_and_their_neighbours_are_tried(sampler, unmodelled):
    def function(xs: list[int], word: str) -> int:
        if is_magic(word):
            return 1
        if len(xs) > 70:
            return 2
        if any(x - 1 == LIMIT for x in xs):
            return 3
        return 4

    samples = sampler.sample(unmodelled(function), 100)
    assert {trial.seen.value for trial in samples.trials} == {1, 2, 3, 4}
    assert samples.unreached == ()


def test_a_branch_that_no_input_reached_is_reported(sampler, unmodelled):
    def function(n: int) -> int:
        """Neither this nor the declaration is a branch."""
        result: int
        if n * n < 0:
            result = 1
            return result
        return n

    assert sampler.sample(unmodelled(function), 50).unreached == ((__file__, function.__code__.co_firstlineno + 4),)


def test_threads_get_what_a_serial_run_does(sampler, unmodelled):
    subjects = [unmodelled(function) for function in (lists, text, bounded, everything)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda subject: sampler.sample(subject, 40).inputs, subjects))
    assert together == [sampler.sample(subject, 40).inputs for subject in subjects]


def test_observations_hold_results_exceptions_and_changes(sampler, unmodelled):
    class Empty(Exception):
        pass

    def take(xs: list[int], n: int) -> int:
        if not xs:
            raise Empty
        return xs.pop()

    first, *rest = sampler.observe(unmodelled(take, fixtures=[([1, 2], 5)], requires=lambda n: n > 0))
    assert (first.args, first.value, first.after) == (([1, 2], 5), 2, ([1], 5))
    assert {seen.error for seen in rest if not seen.args[0]} == {Empty}
    assert all(seen.args[1] > 0 for seen in rest)


def test_observations_do_not_depend_on_the_hash_seed(tmp_path):
    (tmp_path / "script.py").write_text("""
from pytest_code2lean.subject import Subject
from pytest_code2lean.marking import Mark
from pytest_code2lean.sampling import Sampler
from pytest_code2lean.sampling.values import frozen
from pytest_code2lean.source.contract import read_contract
from pytest_code2lean.source.signature import read_signature

WORDS = {"red", "green", "blue"}

def known(words: set[str], word: str) -> bool:
    return bool(words & WORDS)

mark = Mark(known, "", "", 1, requires=lambda word: word in WORDS)
signature = read_signature(Mark(known, "", "", 1))
with Sampler() as sampler:
    for seen in sampler.observe(Subject(mark, "known", signature, read_contract(mark, signature))):
        print(ascii(frozen(seen.args)), seen.value)
""")
    first, second = (
        subprocess.check_output([sys.executable, tmp_path / "script.py"], env={**os.environ, "PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert first == second
    assert first.count(b"\n") == 120


def test_drawn_values_are_kept_and_a_damaged_file_is_drawn_again(tmp_path, monkeypatch):
    def drawn():
        with contextlib.closing(Pools()) as pools:
            return pools.of(INT)

    monkeypatch.setenv("CODE2LEAN_HOME", str(tmp_path))
    first = drawn()
    (path,) = (tmp_path / "drawn").iterdir()
    path.write_bytes(path.read_bytes()[:-9])
    assert drawn() == first
    monkeypatch.setattr(sys, "executable", str(tmp_path / "no-python"))
    assert drawn() == first
