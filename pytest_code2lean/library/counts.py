"""An `itertools.count` with a step of 1, as code keeps one to hand out ids. In Lean it is its next number."""

import itertools
import re
from collections.abc import Sequence
from typing import Any

from pytest_code2lean.ir.types import INT, Ability, ProductType, Type
from pytest_code2lean.library.tuples import Tuples


class CountType(ProductType):
    changes_in_place = True

    def __str__(self) -> str:
        return "itertools.count"

    def lacks(self, ability: Ability) -> bool:
        return True


COUNT = CountType((INT,))


class Counts(Tuples[CountType], of=CountType, annotations=[itertools.count]):
    @classmethod
    def annotated(cls, *args: Type) -> Type:
        return COUNT

    @property
    def classes(self) -> tuple[type, ...]:
        return (itertools.count,)

    def taken_apart(self, value: Any) -> Sequence[Any] | None:
        """Nothing but its `repr` shows where it stands."""
        found = type(value) is itertools.count and re.fullmatch(r"count\((-?\d+)\)", repr(value))
        return (int(found[1]),) if found else None

    def put_together(self, fields: tuple[Any, ...]) -> Any:
        return itertools.count(*fields)
