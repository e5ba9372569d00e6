"""A `TypeVar`. In Lean it is `Int`, of which the model uses `=` and `<` alone.

A call involves finitely many values of any type, and those can be numbered so as to keep both relations. So what holds
for all numbers holds for every type whose `==` is an equivalence, and whose `<` is a total order.
"""

from collections.abc import Callable, Iterator
from typing import Any

from pytest_code2lean.ir import lean
from pytest_code2lean.ir.types import INT, GenericType, Type
from pytest_code2lean.library.families import Atom, Strategy
from pytest_code2lean.library.integers import Integers

_NUMBERS = Integers(INT)


class Generics(Atom[GenericType], of=GenericType):
    def accepts(self, value: Any) -> bool:
        return type(value) is int

    def lean_type(self) -> lean.Term:
        return _NUMBERS.lean_type()

    def literal(self, value: int) -> lean.Term:
        return _NUMBERS.literal(value)

    def integers(self, value: lean.Term, depth: int = 1) -> lean.Term:
        return _NUMBERS.integers(value, depth)

    def encode(self, value: int) -> Any:
        return _NUMBERS.encode(value)

    def decode(self, data: Any) -> Any:
        return _NUMBERS.decode(data)

    def strategy(self) -> Strategy:
        return _NUMBERS.strategy()

    def built(self, draw: Callable[[Type], Any]) -> Any:
        return draw(INT)

    def simplest(self) -> int:
        return 0

    def nearby(self, value: int) -> Iterator[int]:
        return _NUMBERS.nearby(value)

    def simpler(self, value: int) -> Iterator[int]:
        return _NUMBERS.simpler(value)
