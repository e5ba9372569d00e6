"""The translator is right, so each difference is made by giving a function the Lean text of another."""

from dataclasses import replace

import pytest

from pytest_code2lean.gates import difftest
from pytest_code2lean.gates.difftest import check_difftest


@pytest.fixture
def check(sampler, checker):
    def check(subject, lean_of=None):
        if lean_of:
            subject = replace(subject, spec=lean_of.spec, translation=lean_of.translation)
        return check_difftest(subject, sampler.sample(subject, 80), sampler, checker)

    return check


def same(n: int) -> int:
    return n


def same_but_once(n: int) -> int:
    return 0 if n == 123456789 else n


def key_error(n: int) -> int:
    if n < 0:
        raise KeyError
    return n


def index_error(n: int) -> int:
    if n < 0:
        raise IndexError
    return n


def endless(n: int) -> int:
    while n == 1:
        pass
    return n


def leaves(xs: list[int]) -> None:
    return None


def sorts(xs: list[int]) -> None:
    xs.sort()


def reverses(xs: list[int]) -> None:
    xs.reverse()


def forwards(n: int) -> dict[int, int]:
    return {0: n, 1: n}


def backwards(n: int) -> dict[int, int]:
    return {1: n, 0: n}


def falls_off(n: int) -> int:
    if n:
        return n


@pytest.mark.parametrize(
    ("python", "lean", "shown"),
    [
        (same, same_but_once, "same(123456789) returned 123456789, but the model gives 0"),
        (key_error, index_error, "key_error(-1) raised KeyError, but the model raises IndexError"),
        (key_error, same, "key_error(-1) raised KeyError, but the model gives -1"),
        (sorts, leaves, "changed `xs` to"),
        (sorts, reverses, "gives (result, xs) = (None, ["),
        (forwards, backwards, "returned {0: 0, 1: 0}, but the model gives {1: 0, 0: 0}"),
        (falls_off, same, "falls_off(0) returned None, which is not of type `int`"),
    ],
)
def test_a_model_that_differs_is_caught(check, modelled, unmodelled, python, lean, shown):
    result = check(unmodelled(python), modelled(lean))
    assert result.reason == "model_differs"
    assert shown in result.message


def test_a_model_that_does_not_end_is_caught(check, modelled, monkeypatch):
    monkeypatch.setattr(difftest, "_MODEST_SECONDS", 4)
    assert "same(1) ends in Python, but Lean gave no answer" in check(modelled(same), modelled(endless)).message


def test_a_model_that_does_not_compile_is_caught(check, modelled):
    subject = modelled(same)
    result = check(replace(subject, translation=replace(subject.translation, model="def model : Int := true")))
    assert result.reason == "model_differs"
    assert "Lean could not run it" in result.message


@pytest.mark.parametrize(
    ("python", "lean", "shown"),
    [
        ({"requires": lambda n: n * n > 0}, {}, "same(0) is refused by `n * n > 0` in Python, but admitted in Lean"),
        ({"requires": lambda n: n >= 5}, {"requires": lambda n: n >= 4}, "same(4) is refused by `n >= 5` in Python"),
        ({}, {"requires": lambda n: n != 0}, "same(0) is admitted by `requires` in Python, but refused in Lean"),
        ({"requires": lambda n: 1 // n < 5}, {"requires": lambda n: n != 0}, "same(0) makes `1 // n < 5` raise"),
        ({"equals": lambda n: n}, {"ensures": lambda n, result: result >= n}, "rejected in Python, but accepted"),
        ({"ensures": lambda n, result: result >= n}, {"equals": lambda n: n}, "accepted in Python, but rejected"),
        (
            {"raises": {KeyError: lambda n: n < 0}},
            {"raises": {IndexError: lambda n: n < 0}},
            "raising KeyError is allowed in Python, but not in Lean",
        ),
    ],
)
def test_a_contract_that_differs_is_caught(check, modelled, python, lean, shown):
    result = check(modelled(same, **python), modelled(same, **lean))
    assert result.reason == "model_differs"
    assert shown in result.message


def truth(a: bool, b: int) -> int:
    return a or b


def nothing() -> tuple[bytes, str | None]:
    return b"a", None


def tally(words: set[str], counts: dict[str, int], *, step: int = 1) -> bool:
    for word in sorted(words):
        counts[word] = counts.get(word, 0) + step
    return not words


def at(xs: list[int], i: int) -> int:
    return xs[i]


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (truth, {}),
        (nothing, {"ensures": lambda result: result[1] is None}),
        (tally, {"equals": lambda words, counts, step: len(words) == 0}),
        (key_error, {"raises": {LookupError: lambda n: n < 0}}),
        (at, {"requires": lambda xs: xs[0] > 0, "ensures": lambda xs, result: xs[result] > 0}),
        (same, {"equals": lambda n: n + 1}),
    ],
)
def test_a_faithful_translation_passes_even_if_its_contract_is_wrong(check, modelled, function, arguments):
    result = check(modelled(function, **arguments))
    assert result.status == "passed", result.message


def power(n: int) -> int:
    return 2**n


def test_inputs_outside_the_model_are_counted_and_do_not_count_as_compared(check, modelled):
    some = check(modelled(power, requires=lambda n: -3 <= n <= 20))
    assert (some.status, some.notes) == ("passed", ("3 inputs set aside as outside the model",))
    assert check(modelled(power, requires=lambda n: -30 <= n < 0)).reason == "too_few_inputs"
