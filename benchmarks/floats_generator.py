"""Seeded random programs on floats, in which ints and floats meet in variables, lists and fields."""

import random

HEADER = """import math
from dataclasses import dataclass

from pytest_code2lean import lean_verified

RATE = 0.075


@dataclass(frozen=True)
class Reading:
    value: float
    count: int

"""
_LITERALS = ["0", "1", "(-3)", "100", "0.0", "(-0.0)", "0.1", "2.5", "(-1.5)", "1e308", "5e-324", "RATE", "math.nan"]
_LEAVES = ["x", "y", "n", "total", "reading.value", "reading.count", "len(xs)"]
_NUMBERS = [
    *(f"({{0}} {sign} {{1}})" for sign in ("+", "+", "-", "-", "*", "*", "/", "//", "%")),
    *(f"{name}({{0}})" for name in ("-", "abs", "float", "int", "round", "math.floor", "math.ceil", "math.fabs")),
    "math.sqrt(abs({0} * 0.5))",
    "round({0} + x, 2)",
    "min({0}, {1})",
    "max({0}, {1}, y)",
    "min(x, math.inf)",
    "({0} if {test} else {1})",
    "({0} or {1})",
    "sum(xs)",
    "sum((item * {0} for item in xs), {1})",
    "max(xs, default={0})",
    "min([x, {0}, {1}])",
    "max([x, {0}], key=abs)",
    "float(format({0}, '.3f'))",
]
_TESTS = [
    *(f"{{0}} {sign} {{1}}" for sign in ("<", "<=", ">", ">=", "==", "!=")),
    "math.isfinite({0})",
    "math.isnan({0} * y)",
    "math.isclose({0}, {1}, abs_tol=0.5)",
    "isinstance({0} + x, int)",
    "bool({0})",
]
_ERRORS = ["ZeroDivisionError", "OverflowError", "ValueError", "ArithmeticError"]


class FloatProgram:
    def __init__(self, seed):
        self.pick = random.Random(seed)
        body = ["total = 0", "out = []", *self.block(2), f"return {self.number(2)}, out"]
        header = (
            "def program(x: float, y: float, n: int, xs: list[float], reading: Reading) -> tuple[float, list[float]]:"
        )
        self.text = "\n".join([HEADER, "@lean_verified", header, *_indented(body)]) + "\n"

    def number(self, depth):
        if not depth or self.pick.random() < 0.15:
            return self.pick.choice(_LEAVES if self.pick.random() < 0.7 else _LITERALS)
        form = self.pick.choice(_NUMBERS)
        return form.format(
            self.number(depth - 1), self.number(depth - 1), test="{test}" in form and self.test(depth - 1)
        )

    def test(self, depth):
        return self.pick.choice(_TESTS).format(self.number(depth), self.number(depth))

    def block(self, depth):
        return [line for _ in range(self.pick.randint(1, 3)) for line in self.statement(depth)]

    def statement(self, depth):
        match self.pick.randrange(7 if depth else 4):
            case 0:
                return [f"total {self.pick.choice('++-')}= {self.number(2)}"]
            case 1:
                return [f"{self.pick.choice('xy')} = {self.number(2)} + x"]
            case 2 | 3:
                return [f"out.append({self.number(2)})"]
            case 4:
                return [f"if {self.test(1)}:", *_indented(self.block(depth - 1))]
            case 5:
                return ["for y in xs:", *_indented(self.block(depth - 1))]
        handler = [f"except {self.pick.choice(_ERRORS)}:", "    out.append(-1)"]
        return ["try:", *_indented(self.block(depth - 1)), *handler]


def _indented(lines):
    return [f"    {line}" for line in lines]
