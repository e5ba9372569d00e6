"""`math.inf` and `-math.inf`, as sentinels among ints. In Lean the infinite value is `none`.

Python compares an int with a float exactly. Any other use of such a value is modelled only while it is finite.
"""

from collections.abc import Callable, Iterator
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import lean
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.lean_notation import written
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.ir.types import (
    BOOL,
    INT,
    ExtendedIntType,
    IntOrAboveType,
    IntOrBelowType,
    ListType,
    Type,
    iterator_of,
    list_of,
)
from pytest_code2lean.library.families import Atom, Strategy
from pytest_code2lean.library.integers import Integers
from pytest_code2lean.library.table import ORDER_SIGNS, row, unlisted

ABOVE, BELOW = IntOrAboveType(), IntOrBelowType()
_INTEGERS = Integers(INT)
#: Beside a float an int becomes one, and past this it may not fit.
_FITS = range(-(2**1023), 2**1023 + 1)


class ExtendedIntegers(Atom[ExtendedIntType], of=ExtendedIntType):
    @property
    def classes(self) -> tuple[type, ...]:
        return int, bool, float

    def lean_type(self) -> lean.Term:
        return written("Option Int")

    def literal(self, value: Any) -> lean.Term:
        return lean.Name("none") if value == self.type.infinity else lean.apply("some", lean.Number(value))

    def integers(self, value: lean.Term, depth: int = 1) -> lean.Term:
        return lean.apply("Option.toList", value)

    def encode(self, value: Any) -> list[int] | None:
        return None if value == self.type.infinity else [int(value)]

    def decode(self, data: list[int] | None) -> Any:
        return self.type.infinity if data is None else data[0]

    def strategy(self) -> Strategy:
        return _INTEGERS.strategy()

    def built(self, draw: Callable[[Type], Any]) -> Any:
        return draw(INT) if draw(INT) % 3 else self.type.infinity

    def simplest(self) -> Any:
        return self.type.infinity

    def nearby(self, value: Any) -> Iterator[Any]:
        yield from (0, 1) if value == self.type.infinity else (self.type.infinity, *_INTEGERS.nearby(value))

    def simpler(self, value: Any) -> Iterator[Any]:
        yield from () if value == self.type.infinity else _INTEGERS.simpler(value)


def infinity(value: float) -> ir.Const:
    return ir.Const(value, ABOVE if value > 0 else BELOW)


def _as_int(value: Any) -> int:
    if isinstance(value, float):
        raise NotModelled
    return int(value)


_FINITE = ops.declare("finite", "{0}")


def finite(value: ir.Expr) -> ir.Expr:
    """As an int. The theorem then has to show that it is one."""
    if not isinstance(value.type, ExtendedIntType):
        return value
    used = unlisted(_FINITE, [value.type], INT, "Option.getD {0} default", {NotModelled: "{0} ≠ none"}, meaning=_as_int)
    return ir.Prim(used, (value,), INT)


def all_finite(value: ir.Expr) -> ir.Expr:
    """The same, for the items of a list too."""
    if type(value.type) is not ListType or not value.type.contains(ExtendedIntType):
        return finite(value)
    item = ir.Var(f"finite'{len(value.type.parts)}", value.type.item)
    each = all_finite(item)
    return ir.Map(item, ir.Widen(value, iterator_of(item.type)), None, each, list_of(each.type))


def _number(slot: int, type_: Type) -> str:
    return f"{{{slot}}}" if type_ == INT else f"Option.getD {{{slot}}} default"


def _ordered(pair: list[Type], sign: str) -> str:
    """`pair[0] sign pair[1]`: an infinite side settles it, and otherwise the numbers do."""
    winner = int((ABOVE in pair) == (sign in "<≤"))
    claim = f"{_number(0, pair[0])} {sign} {_number(1, pair[1])}"
    holds = [f"{{{winner}}} = none ∨ "] * (pair[winner] != INT)
    fails = [f"{{{1 - winner}}} ≠ none ∧ "] * (pair[1 - winner] != INT)
    # If both are infinite, they are equal.
    for opening in holds + fails if sign in "<>" else fails + holds:
        claim = f"{opening}({claim})"
    return claim


for _type, _opposite, _towards, _away in ((ABOVE, BELOW, ops.MAX, ops.MIN), (BELOW, ABOVE, ops.MIN, ops.MAX)):
    row(ops.NEGATE, [_type], _opposite, "if {0} = none then none else some (-Option.getD {0} default)")
    _finite = "List.filterMap id {0}"
    for _op, _infinite in ((_towards, "none ∈ {0}"), (_away, f"{_finite} = []")):
        _best = f"if {_infinite} then none else some (Py.{_op.name[:3]}imum ({_finite}))"
        _fold = ops.MINIMUM if _op is ops.MIN else ops.MAXIMUM
        row(
            _fold, [iterator_of(_type)], _type, _best, {ValueError: "{0} ≠ []"}, drains=True, any_order=True, exact=True
        )
    for _pair in list[list[Type]]([[_type, INT], [INT, _type], [_type, _type]]):
        _a, _b = _number(0, _pair[0]), _number(1, _pair[1])
        _infinite = " ∨ ".join(f"{{{at}}} = none" for at in (0, 1) if _pair[at] != INT)
        for _op, _sign in ORDER_SIGNS.items():
            row(_op, _pair, BOOL, _ordered(_pair, _sign))
        row(_towards, _pair, _type, f"if {_infinite} then none else some ({_towards.name[:3]} ({_a}) ({_b}))")
        _nearer = f"{_away.name[:3]} ({_a}) ({_b})"
        if INT not in _pair:
            _other = "if {0} = none then {1} else if {1} = none then {0}"
            row(_away, _pair, _type, f"{_other} else some ({_nearer})")
            _sum = f"if {_infinite} then none else some ({_a} + {_b})"
            _small = " ∧ ".join(f"Py.abs ({each}) ≤ 2 ^ 128" for each in (_a, _b))
            row(ops.ADD, _pair, _type, _sum, {NotModelled: f"{{0}} ≠ none ∧ {{1}} ≠ none ∨ {_small}"})
            continue
        _at = _pair.index(INT)
        row(_away, _pair, INT, f"if {_infinite} then {{{_at}}} else {_nearer}")
        for _op, _sign in [(ops.ADD, "+"), (ops.SUBTRACT, "-")][: 1 + _at]:
            _sum = f"if {_infinite} then none else some ({_a} {_sign} {_b})"
            row(_op, _pair, _type, _sum, literals={_at: _FITS})
            row(_op, _pair, _type, _sum, {NotModelled: f"{{{1 - _at}}} ≠ none ∨ Py.abs {{{_at}}} ≤ 2 ^ 128"})
