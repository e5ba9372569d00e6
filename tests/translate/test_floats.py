"""Floats: each operation against CPython, what is refused, and a project through every gate."""

import pytest
from float_values import EDGES, TEXTS, cases, compare, inputs

from pytest_code2lean.gates.difftest import check_difftest
from pytest_code2lean.sampling import Sampler
from pytest_code2lean.sampling.values import frozen

BILLING = """
    import math

    from pytest_code2lean import lean_verified


    @lean_verified(
        requires=lambda price, off: 0 <= price <= 1e9 and 0 <= off <= 1, ensures=lambda price, result: result <= price
    )
    def saving(price: float, off: float) -> float:
        return price * off


    @lean_verified(requires=lambda x: not math.isnan(x), ensures=lambda result: 0 <= result <= 1)
    def share(x: float) -> float:
        return min(max(x, 0), 1)


    @lean_verified(ensures=lambda result: 0 <= result <= 1)
    def any_share(x: float) -> float:
        return min(max(x, 0), 1)


    @lean_verified(requires=lambda price: 0 <= price <= 1000, equals=lambda price: round(price * 100))
    def cents(price: float) -> int:
        return int(price * 100)


    @lean_verified(requires=lambda x: 0 <= x <= 1000, equals=lambda x: math.floor(x + 0.5))
    def half_up(x: float) -> int:
        return round(x)


    @lean_verified(equals=lambda n: n // 3 if n >= 0 else -(-n // 3))
    def third(n: int) -> int:
        return int(n / 3)
"""
MIXED = """
    import math
    from collections import defaultdict
    from dataclasses import dataclass

    @dataclass(frozen=True)
    class Line:
        price: float
        count: int = 1

    @lean_verified(allow_weak=True)
    def mixed(lines: list[Line], cap: int | float = 10, floor: float | None = None) -> tuple[list[float], list[bool]]:
        total, best, sums = 0, -math.inf, defaultdict(float)
        for line in sorted(lines, key=lambda line: (-line.price, line.count)):
            total += line.price * line.count
            best = max(best, line.price)
            sums[line.count] += line.price
        tests = [isinstance(total, int), floor == cap, cap in (0, 0.5), lines == lines[::-1], [cap] != [total]]
        return [total, best, min(cap, total), floor or -0.0, *sums.values()], tests
"""


def test_each_operation_gives_pythons_bits(checker):
    for case in cases():
        tried = inputs(case, 150, EDGES, TEXTS)
        inside, differences = compare(case, checker, tried)
        assert differences == []
        assert inside > len(tried) / 2, case


def test_ints_and_floats_meet_in_variables_fields_and_containers(read, checker):
    subject = read(MIXED).subject
    with Sampler() as sampler:
        result = check_difftest(subject, sampler.sample(subject, 60), sampler, checker)
    assert result.status == "passed", result.message
    assert "an int that is given for a float is within 2 ** 53 of zero" in subject.spec.premises


@pytest.mark.parametrize(
    "value", ["math.sin(x)", "x**2", "2**x", "len({x})", "len(str(x))", "isinstance(x, bool)", "(1, 2)[1.0]", "x is x"]
)
def test_what_has_no_exact_model_is_refused(read, value):
    extraction = read(f"import math\n@lean_verified\ndef f(x: float) -> float:\n    return {value}\n")
    assert extraction.result.reason == "not_supported"


def test_inputs_that_a_program_can_tell_apart_stay_apart():
    assert len({frozen([each]) for each in (0, 0.0, -0.0, float("nan"), float("nan"))}) == 4


def test_bounds_are_proved_and_the_classic_mistakes_are_false(project):
    project.write("billing.py", BILLING)
    run = project.run("--code2lean", "billing.py", "-o", "code2lean_allow_weak=true")
    assert run.failures == {f"{name}::contract": "false" for name in ("any_share", "cents", "half_up", "third")}
    assert "any_share(float('nan')) returned float('nan'), so" in run.output and "half_up(0.5) returned 0" in run.output
    assert "2 of 6 verified" in run.output
