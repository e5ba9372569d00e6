"""`test_primitives.py` tries each row of `Decimal` on edge values. Here are random operands, and whole functions."""

import decimal
import random
from decimal import Decimal

import pytest
from decimal_operations import amount, answers, cases, compare, random_inputs

from pytest_code2lean import ir
from pytest_code2lean.ir.types import DECIMAL
from pytest_code2lean.library import family
from pytest_code2lean.library.decimals.values import complexity
from pytest_code2lean.sampling.values import frozen

HEAD = "import decimal\nfrom decimal import Decimal\n"
BILLING = """
    from decimal import ROUND_HALF_UP, Decimal

    from pytest_code2lean import lean_verified

    CENT = Decimal("0.01")


    @lean_verified(requires=lambda x: 0 <= x <= 1000, ensures=lambda x, result: result <= x < result + 1)
    def whole_part(x: Decimal) -> int:
        return int(x)


    @lean_verified(requires=lambda x: 0 <= x <= 1000, equals=lambda x: x.quantize(CENT, ROUND_HALF_UP))
    def halves(x: Decimal) -> Decimal:
        return round(x, 2)


    @lean_verified(ensures=lambda result: result >= 0)
    def at_least_nothing(x: Decimal) -> Decimal:
        return max(x, Decimal(0))


    @lean_verified(requires=lambda x: x >= 0 and x.is_finite(), ensures=lambda result: result >= 0)
    def too_long(x: Decimal) -> Decimal:
        return x.quantize(CENT)


    @lean_verified(requires=lambda x: 0 <= x <= 1000, ensures=lambda x, result: 3 * result == x)
    def third(x: Decimal) -> Decimal:
        return (x / 3).quantize(CENT)


    @lean_verified(requires=lambda xs: all(0 <= x <= 1000 for x in xs), ensures=lambda result: result >= 0)
    def total(xs: list[Decimal]) -> Decimal:
        return sum(xs).quantize(CENT)
"""


def test_random_operands_give_what_python_does_digit_for_digit(checker):
    for case in (each for each in cases() if each.row.result == DECIMAL or each.row.op.target is str):
        inputs = random_inputs(case, 100)
        compared, differences = compare(case, inputs, answers(case, inputs, checker))
        assert (differences, compared > 20) == ([], True), case


def test_a_bound_is_proved_and_first_drafts_are_refuted(project):
    project.write("billing.py", BILLING)
    run = project.run("--code2lean", "billing.py", "-o", "code2lean_allow_weak=true")
    wrong = ("halves", "at_least_nothing", "too_long", "third", "total")
    assert run.failures == {f"{name}::contract": "false" for name in wrong}
    assert "halves(Decimal('0.005')) returned Decimal('0.00')" in run.output
    assert "at_least_nothing(Decimal('NaN')) raised decimal.InvalidOperation" in run.output
    assert "total([]) raised AttributeError" in run.output
    assert "assuming `decimal.getcontext()` is the default one" in run.output
    assert "1 of 6 verified" in run.output


def test_a_changed_context_is_refused(read):
    with decimal.localcontext(prec=6):
        found = read(f"{HEAD}@lean_verified\ndef f(x: Decimal) -> Decimal:\n    return x / 3\n")
    assert "only in the default context, and this program has set prec=6" in found.result.message


@pytest.mark.parametrize("value", ["x.sqrt()", "x ** x", "max({x, x + 1})", "x.quantize(x, context=None)", "x * 0.5"])
def test_what_has_no_exact_model_is_refused(read, value):
    found = read(f"{HEAD}@lean_verified\ndef f(x: Decimal) -> Decimal:\n    return {value}\n")
    assert found.result.reason == "not_supported"


@pytest.mark.parametrize("start", ["Decimal('0.005')", "0.5"])
@pytest.mark.parametrize(
    "items", ["ns", "frozenset(ns)", "iter(ns)", "list(ns)", "(n + 1 for n in ns)", "[n for n in ns]"]
)
def test_a_sum_that_rounds_is_refused_on_a_set(read, items, start):
    found = read(f"{HEAD}@lean_verified\ndef f(ns: set[int]) -> bool:\n    return sum({items}, {start}) > 0\n")
    assert found.result.reason == "not_supported"
    assert "order of a set" in found.result.message


@pytest.mark.parametrize("start", ["Decimal('0.005')", "0.5"])
@pytest.mark.parametrize("sign", "+-*")
def test_a_loop_that_rounds_is_refused_on_a_set(read, sign, start):
    body = f"    total = {start}\n    for n in ns:\n        total {sign}= n\n    return total > 0\n"
    found = read(f"{HEAD}@lean_verified\ndef f(ns: set[int]) -> bool:\n{body}")
    assert found.result.reason == "not_supported"
    assert "order of a set" in found.result.message


def test_a_generator_that_raises_after_a_comparison_may_have_is_outside_the_model(read, checker):
    each = "def each(xs):\n    for x in xs:\n        if not x:\n            raise KeyError\n        yield x\n"
    found = read(f"{HEAD}{each}@lean_verified\ndef f(xs: list[Decimal]) -> Decimal:\n    return min(each(xs))\n")
    translation, sent = found.subject.translation, [family(DECIMAL).encode(Decimal(x)) for x in ("NaN", "1", "0")]
    outputs = checker.evaluate(translation.model_chunks, translation.model_entry, [sent, sent[:2]]).outputs
    assert list(outputs) == ["NotModelled", "InvalidOperation"]


def test_equal_values_that_a_program_can_tell_apart_stay_apart():
    values = [*map(Decimal, ["0", "-0", "0.0", "0E+1", "NaN", "-NaN", "sNaN"])]
    assert len({*map(frozen, values)}) == len({ir.Const(each, DECIMAL) for each in values}) == len(values)
    decimals = family(DECIMAL)
    assert [repr(decimals.decode(decimals.encode(each))) for each in values] == [*map(repr, values)]


def test_shrinking_ends_and_extreme_values_get_a_condition_that_rules_them_out():
    pick, decimals = random.Random(0), family(DECIMAL)
    for value in (amount(pick, vast=True) for _ in range(300)):
        assert all(complexity(each) < complexity(value) for each in decimals.simpler(value))
    for text in ("NaN", "-Infinity", "1E+26", "1E-30"):
        assert not eval(decimals.unusual(Decimal(text)).format("x", "x"), {"x": Decimal(text)})
    assert decimals.unusual(Decimal("19.995")) is None
