"""Making `Decimal` inputs: mostly amounts and rates, and sometimes the values at which a first draft goes wrong."""

from __future__ import annotations

import ast
import decimal
import random
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.ir.types import STR, DecimalType
from pytest_code2lean.library.decimals.values import CONTEXT, number, parts

#: Ties, special values, more digits than the context has, and the ends of its range. A signalling NaN is left out,
#: since it cannot be hashed or compared.
_WRITTEN = "0.005 0.025 2.5 0.001 -0.005 0.01 NaN Infinity -Infinity 1E+26 1E+28 1E-30 9E+999999 1E-999999 -0"
# The last is below a tie, and becomes one when the context rounds it.
_WRITTEN += f" 1.{'9' * 30} 0.004{'9' * 30}"
EDGES = (*map(Decimal, _WRITTEN.split()), number(10**28 - 1, -2), number(10**28 + 1, 0), number(10**30 + 1, -30))
#: Python takes a long time to make an int of a number with a greater exponent.
_AFFORDABLE = 1000
_WIDE = decimal.Context(80, Emin=CONTEXT.Emin, Emax=CONTEXT.Emax, traps=[])


def constants(spec: FunctionSpec | None) -> Iterator[Any]:
    return (node.value for node in (spec.nodes if spec else ()) if isinstance(node, ir.Const))


def numerals(spec: FunctionSpec | None) -> list[str]:
    """For a function that reads a `Decimal` from text: what it may not expect to be read."""
    calls = (node for node in spec.nodes if isinstance(node, ir.Prim)) if spec else ()
    reads = any(call.op.target is Decimal and call.args[0].type == STR for call in calls)
    return ["1.50", "-1", "0.005", "NaN", "inf", "1e30", "1_0", "."] * reads


def around(constants: Iterable[Any]) -> list[Decimal]:
    """Each finite `Decimal` among them, and its neighbours."""
    found = {str(each): each for each in constants if type(each) is Decimal and each.is_finite()}
    steps = [Decimal(step) for step in ("0.01", "-0.01", "0.001", "-0.001")]
    return [*found.values(), *(_WIDE.add(each, step) for step in steps for each in found.values())]


def drawn(pick: random.Random, scale: int, signed: bool, known: Sequence[Decimal | int]) -> Decimal:
    style, sign = pick.random(), -1 if signed and pick.random() < 0.3 else 1
    if style < 0.03:
        return pick.choice(EDGES)
    if style < 0.06:
        digits = pick.randint(20, 32)
        return number(sign * pick.randrange(10 ** (digits - 1), 10**digits), -pick.choice((0, 2, 2, 2, 10, digits)))
    if style < 0.18 and known:
        return Decimal(pick.choice(known))
    if style < 0.26:
        return number(sign * pick.randint(0, scale), 0)
    if style < 0.38:
        return number(pick.randint(0, 10 ** (places := pick.choice((1, 2, 2, 2, 3, 4)))), -places)
    cents = pick.randint(0, scale * pick.choice((1, 10, 100, 100, 10_000)))
    if style < 0.46:
        return number(sign * (10 * cents + pick.choice((5, 5, 1, 4, 6, 9))), -3)
    return number(sign * cents, -2)


def within(now: Decimal, limits: Iterable[tuple[type, Any]]) -> Decimal:
    """Bring a value to meet each `now OP limit`, and keep its places where that can be done."""
    lows, highs = list[Decimal](), list[Decimal]()
    with decimal.localcontext(_WIDE):
        for how, limit in limits:
            if type(limit) in (int, Decimal) and (end := Decimal(limit)).is_finite():
                step = Decimal("0.01") if how in (ast.Gt, ast.Lt) else 0
                if how not in (ast.Lt, ast.LtE):
                    lows.append(end if now > end else end + step)
                if how not in (ast.Gt, ast.GtE):
                    highs.append(end if now < end else end - step)
        low, high = max(lows, default=None), min(highs, default=None)
        if (low is None or low <= now) and (high is None or now <= high):
            return now
        size = abs(now) if now.is_finite() and now.adjusted() < 40 else Decimal(0)
        if low is not None and high is not None:
            return low + size % (high - low) if low < high else low
        return low + size if low is not None else (high or 0) - size


def are_dear(spec: FunctionSpec | None) -> bool:
    """Whether the time that a call takes may grow with the exponent of a `Decimal`."""
    calls = (node for node in spec.nodes if isinstance(node, ir.Prim)) if spec else ()
    return not spec or any(isinstance(call.args[at].type, DecimalType) for call in calls for at in call.row.sized_by)


def is_vast(value: object) -> bool:
    return isinstance(value, Decimal) and abs(parts(value)[3]) > _AFFORDABLE
