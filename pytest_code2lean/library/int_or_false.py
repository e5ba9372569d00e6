"""`int | Literal[False]`: the result of a search that returns an index or `False`. In Lean, `False` is `none`."""

from collections.abc import Callable, Iterator
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import lean
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.lean_notation import written
from pytest_code2lean.ir.types import BOOL, INT, Ability, Type
from pytest_code2lean.library.families import Atom, Strategy
from pytest_code2lean.library.integers import Integers
from pytest_code2lean.library.table import unlisted

_INTEGERS = Integers(INT)


class IntOrFalseType(Type, written="int | Literal[False]"):
    def lacks(self, ability: Ability) -> bool:
        """To Python `False == 0`, and to Lean they differ."""
        return True


class IntsOrFalse(Atom[IntOrFalseType], of=IntOrFalseType):
    @property
    def classes(self) -> tuple[type, ...]:
        return int, bool

    def lean_type(self) -> lean.Term:
        return written("Option Int")

    def literal(self, value: int) -> lean.Term:
        return lean.Name("none") if value is False else lean.apply("some", lean.Number(int(value)))

    def integers(self, value: lean.Term, depth: int = 1) -> lean.Term:
        return lean.apply("Option.toList", value)

    def encode(self, value: int) -> list[int] | None:
        return None if value is False else [int(value)]

    def decode(self, data: list[int] | None) -> int:
        return False if data is None else data[0]

    def strategy(self) -> Strategy:
        return _INTEGERS.strategy()

    def built(self, draw: Callable[[Type], Any]) -> int:
        return int(draw(INT)) or False

    def simplest(self) -> int:
        return False

    def nearby(self, value: int) -> Iterator[int]:
        yield from (False, *_INTEGERS.nearby(int(value)))

    def simpler(self, value: int) -> Iterator[int]:
        yield from _INTEGERS.simpler(int(value))


INT_OR_FALSE = IntOrFalseType()
#: These take `False` for 0, and never pass it on.
AS_A_NUMBER = (*ops.COMPARISONS, *ops.SLICES, ops.ADD, ops.SUBTRACT, ops.ITEM, ops.IN, ops.RANGE, ops.BOOL, ops.INT)
_FALSE = ir.Const(False, BOOL)
_NUMBER = unlisted(ops.declare("as a number", "int({0})"), [INT_OR_FALSE], INT, "Option.getD {0} default")
_IS_FALSE = unlisted(ops.declare("is False", "{0} is False"), [INT_OR_FALSE], BOOL, "{0} = none")
# It tells bools, so code that has kept `False` as 0 on the way here is refused.
_OF_INT = unlisted(ops.declare("an int or False", "{0}"), [INT], INT_OR_FALSE, "some {0}", tells_bools=True)


def as_number(value: ir.Expr) -> ir.Expr:
    return ir.Prim(_NUMBER, (value,), INT) if value.type == INT_OR_FALSE else value


def is_false(value: ir.Expr) -> ir.Expr:
    return ir.Prim(_IS_FALSE, (value,), BOOL)


def may_be_false(value: ir.Expr) -> bool:
    if isinstance(value, ir.Cond):
        return may_be_false(value.then) or may_be_false(value.otherwise)
    return value.type == INT_OR_FALSE or ir.bare(value) == _FALSE


def int_or_false(value: ir.Expr) -> ir.Expr:
    """An int, or `False` as it is written. Any other value is left as it is."""
    if value.type in (INT, BOOL) and ir.bare(value) == _FALSE:
        return ir.Const(False, INT_OR_FALSE)
    if isinstance(value, ir.Cond) and value.type == INT and may_be_false(value):
        return ir.Cond(value.test, int_or_false(value.then), int_or_false(value.otherwise), INT_OR_FALSE)
    return ir.Prim(_OF_INT, (value,), INT_OR_FALSE) if value.type == INT else value
