import os
import runpy
import string
import subprocess
import sys
from enum import Enum
from math import gcd
from typing import NamedTuple

import pytest

from pytest_code2lean.sampling import Observation
from pytest_code2lean.search.guessing.evaluation import TooLarge, function_of
from pytest_code2lean.search.theorems import guess_theorems


class Limits:
    TOP = 7


class Side(Enum):
    CREDIT = "in"
    DEBIT = "out"


class Span(NamedTuple):
    start: int
    end: int


@pytest.fixture
def guess(subject_of, observe):
    def texts(function, **arguments):
        subject = subject_of(function, **arguments)
        theorems = [proposal.theorem for proposal in guess_theorems(subject, observe(subject))]
        for theorem in theorems:
            theorem.added_to(subject.contract, subject.signature)
        return list(map(str, theorems))

    return texts


def test_a_single_expression_is_not_offered_in_disguise(guess):
    def area(width: int, height: int) -> int:
        return height * width

    assert guess(area) == ["equals=lambda width, height: height * width"]


def test_a_smaller_expression_comes_before_the_functions_own(guess):
    def floored(n: int) -> int:
        return n if n > 0 else 0

    assert guess(floored) == ["equals=lambda n: max(n, 0)", "equals=lambda n: n if n > 0 else 0"]


def test_a_fluke_with_operators_that_the_code_lacks_is_not_offered(guess):
    def fee(cents: int) -> int:
        if cents == 0 or cents >= 5000:
            return 0
        return 495

    found = guess(fee, fixtures=[5000], requires=lambda cents: cents >= 0)
    assert found == ["equals=lambda cents: 0 if cents == 0 or cents >= 5000 else 495"]


def test_constants_and_functions_from_elsewhere_appear_by_value(guess):
    step = 3

    def mixed(n: int, text: str) -> tuple[int, bool]:
        return gcd(n, Limits.TOP) + step, text in string.octdigits

    assert guess(mixed)[-1] == "equals=lambda n, text: (math.gcd(n, 7) + 3, text in '01234567')"


def test_a_variable_that_is_halved_each_pass(guess):
    def low_ones(n: int) -> int:
        ones = 0
        for _ in range(6):
            ones += n % 2
            n //= 2
        return ones

    assert guess(low_ones)[-1] == "equals=lambda n: sum(n // 2 ** i % 2 for i in range(6))"


def test_a_loop_that_sets_each_item(guess):
    def bumped(xs: list[int]) -> list[int]:
        out = list(xs).copy()
        for i in range(len(out)):
            if out[i] < 0:
                out[i] += i
        return out

    assert guess(bumped) == ["equals=lambda xs: [xs[i] + i if xs[i] < 0 else xs[i] for i in range(len(xs))]"]


def test_a_loop_that_sets_the_first_items(guess):
    def split(cents: int, people: int) -> list[int]:
        shares = [cents // people] * people
        for i in range(cents % people):
            shares[i] += 1
        return shares

    best, pinned = guess(split, requires=lambda people: 0 < people < 30)
    assert best.endswith("[cents // people + 1 if i < cents % people else cents // people for i in range(people)]")
    # The total alone would allow a cent to move from one share to another.
    assert "sum(result) == cents" in pinned
    assert "max(result) - min(result) <= 1" in pinned


def test_a_dict_with_fixed_keys_and_an_enum_as_its_table(guess):
    def totals(entries: list[tuple[Side, int]]) -> dict[str, int]:
        found = {side.value: 0 for side in Side}
        for side, cents in entries:
            found["in" if side is Side.CREDIT else "out"] += cents
        return found

    assert guess(totals)[0] == (
        "equals=lambda entries: {'in': sum(cents for side, cents in entries if side.name == 'CREDIT'), "
        "'out': sum(cents for side, cents in entries if side.name != 'CREDIT')}"
    )


def test_a_record_that_may_be_missing_is_stated_by_its_fields(guess):
    def span(start: int, length: int) -> Span | None:
        if (end := start + length) < start:
            return None
        return Span(start, end)

    assert guess(span)[0] == (
        "ensures=[lambda length, result: (result is None) == (length < 0), "
        "lambda start, result: result is None or result.start == start, "
        "lambda start, length, result: result is None or result.end == start + length]"
    )


def test_the_best_item_by_some_key(guess):
    def shortest(spans: list[Span]) -> Span | None:
        best = None
        for span in spans:
            if best is None or span.end - span.start < best.end - best.start:
                best = span
        return best

    assert guess(shortest) == ["equals=lambda spans: min(spans, key=lambda span: span.end - span.start, default=None)"]


def test_a_comprehension_over_a_table_is_written_out(guess):
    steps = [(100, 3), (10, 2)]

    def level(points: int) -> int:
        return next((level for least, level in steps if points >= least), 1)

    assert guess(level)[0] == "equals=lambda points: 1 if points < 10 else 2 if points < 100 else 3"


def test_an_error_of_a_look_up_is_stated(guess):
    def total(skus: list[int], prices: dict[int, int]) -> int:
        cents = 0
        for sku in skus:
            cents += prices[sku]
        return cents

    assert guess(total)[0].endswith("raises={KeyError: lambda skus, prices: any(sku not in prices for sku in skus)}")


def test_a_smaller_expression_that_only_fits_the_observations_is_not_offered(subject_of):
    def fee(cents: int) -> int:
        for limit in range(1, 40):
            if cents == limit * 2:
                return 0
        return cents

    seen = [Observation((cents,), fee(cents), None) for cents in range(1, 200, 2)]
    assert str(next(guess_theorems(subject_of(fee), seen)).theorem) != "equals=lambda cents: cents"


def test_a_raise_that_no_input_reached_is_still_stated(guess):
    def picky(n: int) -> int:
        if n == 987654321:
            raise KeyError(n)
        return n

    assert guess(picky) == ["equals=lambda n: n, raises={KeyError: lambda n: n == 987654321}"]


def test_an_error_that_the_user_declared_is_not_stated_again(guess):
    def ratio(a: int, b: int) -> int:
        return a // b

    assert guess(ratio) == ["equals=lambda a, b: a // b, raises={ZeroDivisionError: lambda b: b == 0}"]
    assert guess(ratio, raises={ArithmeticError: lambda b: b == 0}) == ["equals=lambda a, b: a // b"]


def test_a_mutated_argument_is_described(guess):
    def push(stack: list[int], item: int) -> None:
        stack.append(item)

    best, *_ = guess(push)
    assert best == "equals=lambda stack, item: None, ensures=lambda stack, item, after: after.stack == stack + [item]"


def test_parameters_may_hide_builtins_and_our_names(guess):
    def bigger(max: int, min: int) -> int:
        if max > min:
            return max
        return min

    def root(result: int) -> int:
        found = 0
        while found * found * found < result:
            found += 1
        return found

    assert not any("max(" in text for text in guess(bigger))
    assert guess(bigger)[-1] == "equals=lambda max, min: max if max > min else min"
    (pinned,) = guess(root, requires=lambda result: result > 0)
    assert "lambda result, result_: result_ * result_ * result_ >= result" in pinned


def test_nothing_is_guessed_from_no_results_or_from_results_of_the_wrong_type(subject_of):
    def wrong(n: int) -> int:
        while n:
            n //= 2

    subject = subject_of(wrong)
    assert list(guess_theorems(subject, [])) == []
    assert list(guess_theorems(subject, [Observation((1,), None, ValueError)])) == []
    assert not any(each.theorem.ensures for each in guess_theorems(subject, [Observation((1,), None, None)]))


@pytest.mark.parametrize(
    ("body", "best"),
    [
        ("    n = n + n - n\n" * 300, "n"),
        ("    n = n" + " + 0" * 90 + "\n", "n"),
        ("".join(f"    if n == {10**6 + case}:\n        return {10**6 + case}\n" for case in range(200)), "n"),
    ],
    ids=["doubling", "deep", "many branches"],
)
def test_source_that_is_too_large_to_read_is_left_to_enumeration(guess, tmp_path, body, best):
    (file := tmp_path / "large.py").write_text(f"def large(n: int) -> int:\n{body}    return n\n")
    assert guess(runpy.run_path(str(file))["large"])[0] == f"equals=lambda n: {best}"


@pytest.mark.parametrize(
    "text", ["n ** n", "1 << n", "[0] * n", "sum(range(n))", "bytes(n)", "math.factorial(n)", "pow(n, n)"]
)
def test_a_guess_is_not_run_on_a_size_that_would_hang(text):
    with pytest.raises(TooLarge):
        function_of(text, ("n",))(10**12)


def test_the_hash_seed_changes_nothing(tmp_path):
    (file := tmp_path / "seeded.py").write_text("""
from pytest_code2lean.subject import Subject
from pytest_code2lean.marking import Mark
from pytest_code2lean.search.theorems import guess_theorems
from pytest_code2lean.sampling import Observation
from pytest_code2lean.source.contract import Contract
from pytest_code2lean.source.signature import read_signature

MARKS = {"!", "?", ".", ",", ";"}

def marks(text: str) -> int:
    count = 0
    for char in text:
        if char in MARKS:
            count += 1
    return count

subject = Subject(Mark(marks, "", "", 1), "marks", read_signature(Mark(marks, "", "", 1)), Contract())
seen = [Observation((text,), marks(text), None) for text in ("", "a!", "?.b", ";,,")]
print(next(guess_theorems(subject, seen)).theorem)
""")
    outputs = {
        subprocess.check_output([sys.executable, file], env={**os.environ, "PYTHONHASHSEED": seed}, text=True)
        for seed in "123"
    }
    assert outputs == {"equals=lambda text: sum(1 for char in text if char in ['!', ',', '.', ';', '?'])\n"}
