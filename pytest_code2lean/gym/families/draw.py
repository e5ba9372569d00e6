"""What a family is given, and what it gives back."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

#: Lean knows none of these, and none hints at what its definition does.
_NAMES = "amber birch cedar dune ember fjord grove heath inlet kelp larch moss oak pine reed slate tarn vale wold yew"


@dataclass(frozen=True)
class Draw:
    #: Three different constants.
    numbers: Sequence[int]
    #: Five different names.
    names: Sequence[str]

    @classmethod
    def of(cls, source: random.Random) -> Self:
        return cls(source.sample(range(2, 20), 3), source.sample(_NAMES.split(), 5))


@dataclass(frozen=True)
class Shape:
    tier: int
    definitions: Sequence[str]
    statement: str
    proof: str
