"""Seeded random programs about `Decimal`: arithmetic, rounding, totals that begin as an int, records and handlers."""

import random

_HEADER = """import decimal, math
from dataclasses import dataclass
from decimal import Decimal
from pytest_code2lean import lean_verified


@dataclass(frozen=True)
class Line:
    price: Decimal
    count: int


@lean_verified(may_raise=[Exception])
def program(a: Decimal, b: Decimal, n: int, xs: list[Decimal], cap: Decimal | None) -> tuple[Decimal, int, bool, str]:
    total, k = 0, n
"""
_CONSTANTS = ["0", "1", "0.01", "1.00", "-2.5", "0.005", "1E+3", "-0.0", "19.99", "0.3333333333333333333333333333"]
_MODES = ["UP", "DOWN", "CEILING", "FLOOR", "HALF_UP", "HALF_DOWN", "HALF_EVEN", "05UP"]
_ERRORS = ["decimal.InvalidOperation", "ZeroDivisionError", "decimal.Overflow", "ArithmeticError", "ValueError"]
#: By the kind of their value: `d` is a `Decimal`, `m` an int or a `Decimal`, `i` an int, `t` a test and `s` text.
_FORMS = {
    "d": [
        *(f"({{d}} {sign} {{{kind}}})" for sign in ("+", "-", "*", "/", "//", "%") for kind in "ddim"),
        *["({i} - {d})", "({m} / {d})", "(-{d})", "abs({d})", "(+{d})", "{d}.normalize()", "{d}.copy_negate()"],
        *["{d}.quantize({c})", "{d}.quantize({c}, rounding={r})", "{d}.quantize({d}, {r})", "{m}.quantize({c})"],
        *["round({d}, 2)", "{d}.to_integral_value({r})", "{d}.scaleb(-2)", "divmod({d}, {d})[1]"],
        *["min({d}, {d})", "max({d}, {d})", "Decimal({m})", "Decimal(str({d}))", "(cap or {d})", "(cap + {i})"],
        *["sum(xs, {d})", "min(xs)", "max(xs, default={d})", "sorted(xs, reverse={t})[0]", "({d} if {t} else {d})"],
    ],
    "m": ["total", "sum(xs)", "max({d}, {i})", "min({m}, {d})", "({m} + {i})", "({i} * {m})", "abs({m})", "(-{m})"],
    "i": ["int({d})", "round({d})", "math.floor({m})", "math.ceil({d})", "(-{d}.as_tuple().exponent)", "len(xs)"],
    "t": [
        *(
            f"({{{pair[0]}}} {sign} {{{pair[1]}}})"
            for sign in ("<", "<=", "==", "!=", ">")
            for pair in ("dd", "di", "mi")
        ),
        *["bool({m})", "{d}.is_finite()", "{d}.is_signed()", "(cap == {d})", "({d} in xs)", "(xs == [{d}])"],
        *["({d}.as_tuple().exponent == -2)", "(Line({d}, {i}) == Line(a, n))"],
    ],
    "s": ["str({m})", "format({d}, ',.2f')"],
}
_LEAVES = {"d": ["a", "b"], "m": ["total"], "i": ["k", "0", "3", "100"], "t": ["(k > 1)", "True"]}


class MoneyProgram:
    def __init__(self, seed: int) -> None:
        self._pick = random.Random(seed)
        lines = [line for _ in range(self._pick.randint(1, 3)) for line in self._statement()]
        lines.append(f"return {self._value('d', 2)}, k, {self._value('t', 1)}, {self._value('s', 1)}")
        self.text = _HEADER + "".join(f"    {line}\n" for line in lines)

    def _value(self, kind: str, depth: int) -> str:
        pick = self._pick
        if kind == "r":
            return f"decimal.ROUND_{pick.choice(_MODES)}"
        if kind == "c" or (kind == "d" and depth <= 0 and pick.random() < 0.3):
            return f"Decimal('{pick.choice(_CONSTANTS)}')"
        if depth <= 0:
            return pick.choice(_LEAVES[kind])
        first, *rest = pick.choice(_FORMS[kind]).split("{")
        return first + "".join(self._value(part[0], depth - pick.randint(1, 2)) + part[2:] for part in rest)

    def _statement(self) -> list[str]:
        pick = self._pick
        name, kind = pick.choice([("a", "d"), ("b", "d"), ("k", "i")])
        assignment = f"{name} = {self._value(kind, 2)}"
        return pick.choice(
            [
                [assignment],
                [f"if {self._value('t', 2)}:", f"    {assignment}"],
                ["for x in xs:", f"    total {pick.choice('+-')}= x * {self._value(pick.choice('di'), 0)}"],
                ["try:", f"    {assignment}", f"except {pick.choice(_ERRORS)}:", "    k += 1"],
            ]
        )
