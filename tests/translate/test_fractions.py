"""`test_primitives.py` tries each of the family's rows. This takes it through every gate."""

SHARES = """
    import math
    from dataclasses import dataclass
    from fractions import Fraction

    from pytest_code2lean import lean_verified

    HALF = Fraction(1, 2)


    @dataclass(frozen=True)
    class Rate:
        net: Fraction
        tax: Fraction


    @lean_verified(ensures=lambda a, b, result: result - a == b - result)
    def middle(a: Fraction, b: Fraction) -> Fraction:
        return (a + b) * HALF


    @lean_verified(
        raises={ZeroDivisionError: lambda whole: whole == 0},
        ensures=lambda part, whole, result: result * whole == part,
    )
    def share(part: int, whole: int) -> Fraction:
        return Fraction(part, whole)


    @lean_verified(ensures=lambda q, result: q - HALF < result <= q + HALF)
    def half_up(q: Fraction = HALF) -> int:
        return math.floor(q + HALF)


    @lean_verified(equals=lambda rate: max(Fraction(0), rate.net) + rate.tax)
    def gross(rate: Rate) -> Fraction:
        if rate.net < 0:
            return rate.tax
        return rate.net + rate.tax


    @lean_verified(requires=lambda n: n >= 0, equals=lambda step, n: n * step)
    def walked(step: Fraction, n: int) -> Fraction:
        total = Fraction(0)
        for _ in range(n):
            total += step
        return total


    @lean_verified(equals=lambda q: math.floor(q + HALF))
    def rounded(q: Fraction) -> int:
        return round(q)


    @lean_verified(ensures=lambda result: result >= 0)
    def size(q: Fraction) -> Fraction:
        return abs(q)


    @lean_verified
    def mixed(q: Fraction, n: int) -> Fraction:
        total = n
        if q:
            total = q
        return total / 2
"""


def test_fractions_are_proved_refuted_and_refused(project):
    project.write("shares.py", SHARES)
    run = project.run("--code2lean", "shares.py")
    assert run.failures == {
        "rounded::contract": "false",
        "size::critic": "weak",
        "mixed::extract": "not_supported",
        "mixed::contract": "false",
    }
    assert "rounded(Fraction(1, 2)) returned 0" in run.output
    assert "5 of 8 verified" in run.output
