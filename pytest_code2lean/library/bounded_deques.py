"""A `deque` with a `maxlen`. In Lean it is a pair, of its items and that limit."""

import collections
from collections.abc import Iterator, Sequence
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import lean
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.lean_notation import written
from pytest_code2lean.ir.types import INT, Ability, ProductType, Type
from pytest_code2lean.library.deques import DequeType
from pytest_code2lean.library.table import unlisted
from pytest_code2lean.library.tuples import NoSuchValue, Tuples

#: The operations that only read the items.
READING = (ops.LEN, ops.BOOL, ops.IN, ops.ITEM, ops.COUNT, ops.INDEX)


LIMIT = unlisted(
    ops.declare("a limit", "{0}"),
    [INT],
    INT,
    "{0}",
    {ValueError: "0 ≤ {0}"},
    meaning=lambda limit: collections.deque(maxlen=min(limit, 0)) or limit,
)


class BoundedDequeType(ProductType):
    changes_in_place = True

    def __str__(self) -> str:
        return f"{self.item} with a maxlen"

    def lacks(self, ability: Ability) -> bool:
        return True


class BoundedDeques(Tuples[BoundedDequeType], of=BoundedDequeType):
    @property
    def classes(self) -> tuple[type, ...]:
        return (collections.deque,)

    def facts(self, value: lean.Term, depth: int = 1) -> Iterator[lean.Term]:
        yield written("Py.len {0} ≤ {1}", self.field(value, 0), self.field(value, 1))
        yield from super().facts(value, depth)

    def taken_apart(self, value: Any) -> Sequence[Any] | None:
        return (value, value.maxlen) if type(value) is collections.deque else None

    def put_together(self, fields: tuple[Any, ...]) -> Any:
        if len(fields[0]) > fields[1]:
            raise NoSuchValue
        return collections.deque(*fields)

    def written(self, fields: tuple[Any, ...]) -> Any:
        return collections.deque(fields[0], max(fields[1], len(fields[0])))


def bounded_deque_of(item: Type) -> Type:
    return BoundedDequeType((DequeType((item,)), INT))


def items_in(value: ir.Expr) -> ir.Expr:
    """Any other value is left as it is."""
    return ir.Field(value, 0, value.type.item) if isinstance(value.type, BoundedDequeType) else value
