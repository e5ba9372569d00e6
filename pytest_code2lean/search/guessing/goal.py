"""What an expression has to give, and how much it would mean if one did."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from pytest_code2lean.ir.types import Type


def frozen(value: Any) -> Hashable:
    """Something hashable that is equal for equal values of one type."""
    if isinstance(value, list | tuple):
        try:
            hash(flat := tuple(value))
        except TypeError:
            return tuple(map(frozen, value))
        return flat
    if isinstance(value, dict):
        return frozenset((key, frozen(item)) for key, item in value.items())
    return frozenset(value) if isinstance(value, set) else value


@dataclass(frozen=True)
class Goal:
    type: Type
    #: Row numbers with the value wanted there, in an order that rejects a wrong guess early.
    wanted: tuple[tuple[int, Any], ...]
    #: The information in those values: there is next to none if nearly all are the same.
    bits: float

    @staticmethod
    def of(type_: Type, wanted: Iterable[tuple[int, Any]]) -> Goal:
        seen: Counter[Hashable] = Counter()
        turns = []
        for row, value in wanted:
            seen[key := frozen(value)] += 1
            turns.append((key, seen[key], row, value))
        turns.sort(key=lambda turn: (turn[1], seen[turn[0]], -turn[2]))
        bits = sum(count * math.log2(len(turns) / count) for count in seen.values())
        return Goal(type_, tuple((row, value) for _, _, row, value in turns), bits)

    def supports(self, cost: int) -> bool:
        """Whether a match would be more than luck: each unit of cost multiplies the expressions that were tried."""
        return self.bits >= 4 * cost + 4 or (cost <= 3 and self.bits > 0)

    def met_by(self, values: Sequence[Any]) -> bool:
        return all(values[row] == value for row, value in self.wanted)

    def met_at(self, value_at: Callable[[int], Any]) -> bool:
        try:
            for row, value in self.wanted:
                if value_at(row) != value:
                    return False
        except Exception:
            return False
        return True
