"""How far the operands of a test are from giving the other answer."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import Any

from pytest_code2lean.sampling.values import items_of

#: For each comparison of integers, when it is true: the sign of `left - right`, and whether they may be equal.
ORDERINGS = {"{0} < {1}": (-1, False), "{0} <= {1}": (-1, True), "{0} > {1}": (1, False), "{0} >= {1}": (1, True)}
EQUAL, UNEQUAL, MEMBER = "{0} == {1}", "{0} != {1}", "{0} in {1}"
_SEQUENCES = (str, bytes, bytearray, list, tuple)
#: What one wrong or missing item counts for, at most.
_ITEM = 256
_LOOKED_AT = 64


def distance(python: str, operands: Sequence[Any], outcome: bool) -> int:
    """At least 1. It is just that where the operands say nothing."""
    if python == "bool({0})":
        value = operands[0]
        return max(1, abs(value) if isinstance(value, int) else len(value or ()))
    if len(operands) != 2:
        return 1
    left, right = operands
    if python in ORDERINGS:
        if isinstance(left, _SEQUENCES):
            pairs = zip(items_of(left[:_LOOKED_AT]), items_of(right[:_LOOKED_AT]), strict=False)
            return max(1, next((apart(a, b) for a, b in pairs if a != b), 1))
        return abs(left - right) + (outcome == ORDERINGS[python][1]) if isinstance(left, int) else 1
    if python == (UNEQUAL if outcome else EQUAL):
        return max(1, apart(left, right))
    if python == MEMBER and not outcome and not isinstance(right, str | bytes | bytearray):
        return max(1, min((apart(left, item) for item in members(right)), default=_ITEM))
    return 1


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
