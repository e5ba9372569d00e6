"""`int`."""

from collections.abc import Iterator

from pytest_code2lean.ir import lean
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.lean_notation import written
from pytest_code2lean.ir.operations import Cost, function, method
from pytest_code2lean.ir.rows import Digits, NotModelled
from pytest_code2lean.ir.types import BOOL, INT, IntType, optional, tuple_of
from pytest_code2lean.library.families import Family, Strategy
from pytest_code2lean.library.table import ORDER_SIGNS, POSITIVE, Guards, row


class Integers(Family[IntType], of=IntType, annotations=[int]):
    spoilers = ("({}) + 1", "-({})", "({}) * 100")

    def lean_type(self) -> lean.Term:
        return lean.Name("Int")

    def literal(self, value: int) -> lean.Term:
        return lean.Number(int(value))

    def integers(self, value: lean.Term, depth: int = 1) -> lean.Term:
        return written("[({0} : Int)]", value)

    def encode(self, value: int) -> int:
        return int(value)

    def decode(self, data: int) -> int:
        return data

    def strategy(self) -> Strategy:
        return ("integers",)

    def simplest(self) -> int:
        return 0

    def nearby(self, value: int) -> Iterator[int]:
        yield from (value + 1, value - 1, 0, -value, value + 2, value * 2, value // 2)

    def simpler(self, value: int) -> Iterator[int]:
        sign, whole = (1 if value > 0 else -1), abs(value)
        steps = [whole - (whole >> shift) for shift in range(1, min(whole.bit_length(), 16))]
        yield from (
            sign * n for n in dict.fromkeys([0, 1, 2, whole >> 32, whole >> 8, *steps, whole - 1]) if 0 <= n < whole
        )
        if value < 0:
            yield whole


ROUND = function("round", 1)
FLOOR, CEILING = (function(name, 1, rejects_none=True) for name in ("math.floor", "math.ceil"))
GCD, LCM, _COMB, _PERM = (function(f"math.{name}", 2, rejects_none=True) for name in ("gcd", "lcm", "comb", "perm"))
_TWO = [INT, INT]
_NONZERO: Guards = {ZeroDivisionError: "{1} ≠ 0"}
_NATURAL: Guards = {ValueError: "0 ≤ {0}"}
_SMALL = range(129)

row(ops.BOOL, [INT], BOOL, "{0} ≠ 0")
row(ops.IS_BOOL, [INT], BOOL, "False", tells_bools=True)
for op, sign in ORDER_SIGNS.items():
    row(op, _TWO, BOOL, f"{{0}} {sign} {{1}}")
row(ops.MIN, _TWO, INT, "min {0} {1}")
row(ops.MAX, _TWO, INT, "max {0} {1}")

row(ops.NEGATE, [INT], INT, "-{0}")
row(ops.INVERT, [INT], INT, "-1 - {0}")
for op in (ops.PLUS, ops.INT, ROUND, FLOOR, CEILING):
    row(op, [INT], INT, "{0}")
row(ops.ABS, [INT], INT, "Py.abs {0}")
for op, sign in ((ops.ADD, "+"), (ops.SUBTRACT, "-"), (ops.MULTIPLY, "*")):
    row(op, _TWO, INT, f"{{0}} {sign} {{1}}", digits=Digits.GROWS_IF_REPEATED)

# With a literal on the right, these become operators that `omega` understands.
row(ops.FLOOR_DIVIDE, _TWO, INT, "{0} / {1}", literals={1: POSITIVE})
row(ops.MODULO, _TWO, INT, "{0} % {1}", literals={1: POSITIVE})
row(ops.DIVMOD, _TWO, tuple_of(INT, INT), "({0} / {1}, {0} % {1})", literals={1: POSITIVE})
row(ops.SHIFT_LEFT, _TWO, INT, "{0} * 2 ^ {1:nat}", literals={1: _SMALL}, digits=Digits.GROWS)
row(ops.SHIFT_RIGHT, _TWO, INT, "{0} / 2 ^ {1:nat}", literals={1: _SMALL})
row(ops.BIT_AND, _TWO, INT, "{0} % ({1} + 1)", literals={1: frozenset(2**bits - 1 for bits in _SMALL)})

row(ops.FLOOR_DIVIDE, _TWO, INT, "Py.div {0} {1}", _NONZERO)
row(ops.MODULO, _TWO, INT, "Py.mod {0} {1}", _NONZERO)
row(ops.DIVMOD, _TWO, tuple_of(INT, INT), "(Py.div {0} {1}, Py.mod {0} {1})", _NONZERO)
for op in (ops.POWER, ops.POW):
    row(op, _TWO, INT, "{0} ^ {1:nat}", literals={1: _SMALL}, digits=Digits.GROWS)
    row(op, _TWO, INT, "Py.pow {0} {1}", {NotModelled: "0 ≤ {1}"}, sized_by=(1,), digits=Digits.GROWS)
row(
    function("pow", 3, costs=(Cost.SCALING,)),
    [INT] * 3,
    INT,
    "Py.powMod {0} (Int.toNat {1}) {2}",
    {ValueError: "{2} ≠ 0", NotModelled: "0 ≤ {1}"},
)

row(ops.BIT_AND, _TWO, INT, "Py.bitAnd {0} {1}")
row(ops.BIT_OR, _TWO, INT, "Py.bitOr {0} {1}")
row(ops.BIT_XOR, _TWO, INT, "Py.bitXor {0} {1}")
row(ops.SHIFT_LEFT, _TWO, INT, "Py.shiftLeft {0} {1}", {ValueError: "0 ≤ {1}"}, sized_by=(1,), digits=Digits.GROWS)
row(ops.SHIFT_RIGHT, _TWO, INT, "Py.shiftRight {0} {1}", {ValueError: "0 ≤ {1}"})
row(method("bit_length", 0), [INT], INT, "Py.bitLength {0}")
row(method("bit_count", 0), [INT], INT, "Py.bitCount {0}")

row(GCD, _TWO, INT, "Py.gcd {0} {1}")
row(LCM, _TWO, INT, "Py.lcm {0} {1}", digits=Digits.GROWS_IF_REPEATED)
row(function("math.isqrt", 1, rejects_none=True), [INT], INT, "Py.isqrt {0}", _NATURAL)
for op, params, term, domain in (
    (function("math.factorial", 1, rejects_none=True), [INT], "Py.factorial {0}", "0 ≤ {0}"),
    (_COMB, _TWO, "Py.comb {0} {1}", "0 ≤ {0} ∧ 0 ≤ {1}"),
    (_PERM, _TWO, "Py.perm {0} {1}", "0 ≤ {0} ∧ 0 ≤ {1}"),
    (_PERM, [INT, optional(INT)], "Py.perm {0} (Option.getD {1} {0})", "0 ≤ {0} ∧ 0 ≤ Option.getD {1} {0}"),
):
    row(op, params, INT, term, {ValueError: domain}, sized_by=tuple(range(len(params))), digits=Digits.GROWS)
