"""`bool`."""

from collections.abc import Iterator

from pytest_code2lean.ir import lean
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.lean_notation import written
from pytest_code2lean.ir.types import BOOL, BoolType
from pytest_code2lean.library.families import Family, Strategy
from pytest_code2lean.library.table import row


class Booleans(Family[BoolType], of=BoolType, annotations=[bool]):
    spoilers = ("not ({})",)

    def lean_type(self) -> lean.Term:
        return lean.Name("Bool")

    def literal(self, value: bool) -> lean.Term:
        return lean.Name("true" if value else "false")

    def integers(self, value: lean.Term, depth: int = 1) -> lean.Term:
        return written("[Py.ofBool {0}]", value)

    def encode(self, value: bool) -> bool:
        return bool(value)

    def decode(self, data: bool) -> bool:
        return data

    def strategy(self) -> Strategy:
        return ("booleans",)

    def simplest(self) -> bool:
        return False

    def nearby(self, value: bool) -> Iterator[bool]:
        yield not value

    def simpler(self, value: bool) -> Iterator[bool]:
        yield from [False] * value


_TWO = [BOOL, BOOL]

row(ops.NOT, [BOOL], BOOL, "¬{0:prop}")
row(ops.BOOL, [BOOL], BOOL, "{0:prop}")
row(ops.EQUAL, _TWO, BOOL, "{0:prop} ↔ {1:prop}")
row(ops.UNEQUAL, _TWO, BOOL, "¬({0:prop} ↔ {1:prop})")
row(ops.BIT_AND, _TWO, BOOL, "{0:prop} ∧ {1:prop}")
row(ops.BIT_OR, _TWO, BOOL, "{0:prop} ∨ {1:prop}")
row(ops.BIT_XOR, _TWO, BOOL, "¬({0:prop} ↔ {1:prop})")
row(ops.MIN, _TWO, BOOL, "Py.minimum [{0}, {1}] = true")
row(ops.MAX, _TWO, BOOL, "Py.maximum [{0}, {1}] = true")
