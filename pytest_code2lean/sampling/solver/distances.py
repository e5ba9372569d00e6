"""How far the operands of a test are from giving the other answer."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import Any

from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.operations import Operation
from pytest_code2lean.library.containers import items_of
from pytest_code2lean.library.dates.values import family_of, is_counted

#: For each comparison of integers, when it is true: the sign of `left - right`, and whether they may be equal.
ORDERINGS = {ops.LESS: (-1, False), ops.AT_MOST: (-1, True), ops.GREATER: (1, False), ops.AT_LEAST: (1, True)}
EQUAL, UNEQUAL, MEMBER = ops.EQUAL, ops.UNEQUAL, ops.IN
_SEQUENCES = (str, bytes, bytearray, list, tuple)
#: What one wrong or missing item counts for, at most.
_ITEM = 256
_LOOKED_AT = 64


def distance(op: Operation | None, operands: Sequence[Any], outcome: bool) -> int:
    """At least 1. It is just that where the operands say nothing."""
    if op == ops.BOOL:
        value = operands[0]
        return max(1, abs(value) if isinstance(value, int) else len(value or ()))
    if len(operands) != 2:
        return 1
    left, right = map(_as_number, operands)
    if op in ORDERINGS:
        if isinstance(left, _SEQUENCES):
            pairs = zip(items_of(left[:_LOOKED_AT]), items_of(right[:_LOOKED_AT]), strict=False)
            return max(1, next((apart(a, b) for a, b in pairs if a != b), 1))
        return abs(left - right) + (outcome == ORDERINGS[op][1]) if isinstance(left, int) else 1
    if op == (UNEQUAL if outcome else EQUAL):
        return max(1, apart(left, right))
    if op == MEMBER and not outcome and not isinstance(right, str | bytes | bytearray):
        return max(1, min((apart(left, item) for item in members(right)), default=_ITEM))
    return 1


def _as_number(value: Any) -> Any:
    return family_of(value).encode(value) if is_counted(value) else value


def members(container: Any) -> list[Any]:
    """The first few, in an order that no hash seed changes."""
    ordered = items_of(set(container)) if isinstance(container, set | frozenset) else container
    return list(itertools.islice(ordered, _LOOKED_AT))


def apart(left: Any, right: Any) -> int:
    if isinstance(left, int) and isinstance(right, int):
        return abs(int(left) - int(right))
    if isinstance(left, _SEQUENCES) and isinstance(right, _SEQUENCES):
        pairs = zip(items_of(left[:_LOOKED_AT]), items_of(right[:_LOOKED_AT]), strict=False)
        wrong = [apart(a, b) for a, b in pairs]
        capped = wrong if isinstance(left, tuple | list) else [min(each, _ITEM - 1) for each in wrong]
        return _ITEM * abs(len(left) - len(right)) + sum(capped)
    return int(left != right)
