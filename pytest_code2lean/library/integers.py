"""Arithmetic."""

from pytest_code2lean.ir.types import BOOL, INT, optional, tuple_of
from pytest_code2lean.library.table import POSITIVE, NotModelled, row

_TWO = [INT, INT]
_NONZERO: dict[type[BaseException], str] = {ZeroDivisionError: "{1} ≠ 0"}
_SMALL = range(129)

row("-{0}", [INT], INT, "-{0}")
row("+{0}", [INT], INT, "{0}")
row("~{0}", [INT], INT, "-1 - {0}")
for same in ("int", "round", "math.floor", "math.ceil"):
    row(same + "({0})", [INT], INT, "{0}")
row("abs({0})", [INT], INT, "Py.abs {0}")
for operator in "+-*":
    row(f"{{0}} {operator} {{1}}", _TWO, INT, f"{{0}} {operator} {{1}}")

# With a literal on the right, these become operators that `omega` understands.
row("{0} // {1}", _TWO, INT, "{0} / {1}", literals={1: POSITIVE})
row("{0} % {1}", _TWO, INT, "{0} % {1}", literals={1: POSITIVE})
row("divmod({0}, {1})", _TWO, tuple_of(INT, INT), "({0} / {1}, {0} % {1})", literals={1: POSITIVE})
row("{0} << {1}", _TWO, INT, "{0} * 2 ^ {1:nat}", literals={1: _SMALL})
row("{0} >> {1}", _TWO, INT, "{0} / 2 ^ {1:nat}", literals={1: _SMALL})
row("{0} & {1}", _TWO, INT, "{0} % ({1} + 1)", literals={1: frozenset(2**bits - 1 for bits in _SMALL)})

row("{0} // {1}", _TWO, INT, "Py.div {0} {1}", _NONZERO)
row("{0} % {1}", _TWO, INT, "Py.mod {0} {1}", _NONZERO)
row("divmod({0}, {1})", _TWO, tuple_of(INT, INT), "(Py.div {0} {1}, Py.mod {0} {1})", _NONZERO)
for power in ("{0} ** {1}", "pow({0}, {1})"):
    row(power, _TWO, INT, "{0} ^ {1:nat}", literals={1: _SMALL})
    row(power, _TWO, INT, "Py.pow {0} {1}", {NotModelled: "0 ≤ {1}"})

row("{0} & {1}", [BOOL, BOOL], BOOL, "{0:prop} ∧ {1:prop}")
row("{0} | {1}", [BOOL, BOOL], BOOL, "{0:prop} ∨ {1:prop}")
row("{0} ^ {1}", [BOOL, BOOL], BOOL, "¬({0:prop} ↔ {1:prop})")
row("{0} & {1}", _TWO, INT, "Py.bitAnd {0} {1}")
row("{0} | {1}", _TWO, INT, "Py.bitOr {0} {1}")
row("{0} ^ {1}", _TWO, INT, "Py.bitXor {0} {1}")
row("{0} << {1}", _TWO, INT, "Py.shiftLeft {0} {1}", {ValueError: "0 ≤ {1}"})
row("{0} >> {1}", _TWO, INT, "Py.shiftRight {0} {1}", {ValueError: "0 ≤ {1}"})
row("{0}.bit_length()", [INT], INT, "Py.bitLength {0}")
row("{0}.bit_count()", [INT], INT, "Py.bitCount {0}")

row("math.gcd({0}, {1})", _TWO, INT, "Py.gcd {0} {1}")
row("math.lcm({0}, {1})", _TWO, INT, "Py.lcm {0} {1}")
row("math.factorial({0})", [INT], INT, "Py.factorial {0}", {ValueError: "0 ≤ {0}"})
row("math.isqrt({0})", [INT], INT, "Py.isqrt {0}", {ValueError: "0 ≤ {0}"})
row("math.comb({0}, {1})", _TWO, INT, "Py.comb {0} {1}", {ValueError: "0 ≤ {0} ∧ 0 ≤ {1}"})
row("math.perm({0}, {1})", _TWO, INT, "Py.perm {0} {1}", {ValueError: "0 ≤ {0} ∧ 0 ≤ {1}"})
row(
    "math.perm({0}, {1})",
    [INT, optional(INT)],
    INT,
    "Py.perm {0} (Option.getD {1} {0})",
    {ValueError: "0 ≤ {0} ∧ 0 ≤ Option.getD {1} {0}"},
)
row(
    "pow({0}, {1}, {2})",
    [INT] * 3,
    INT,
    "Py.powMod {0} (Int.toNat {1}) {2}",
    {ValueError: "{2} ≠ 0", NotModelled: "0 ≤ {1}"},
)
