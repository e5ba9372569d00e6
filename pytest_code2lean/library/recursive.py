"""A class that holds instances of itself, as a tree or a linked list does. In Lean it is a recursive structure."""

from collections.abc import Callable, Iterator
from typing import Any

from pytest_code2lean.ir import lean, lean_names
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import ItselfType, Type
from pytest_code2lean.library.families import Atom, Strategy, family


class Themselves(Atom[ItselfType], of=ItselfType):
    """The type's `facts` are left out, so a theorem covers more values in a tree than Python has."""

    def lean_type(self) -> lean.Term:
        return lean.Name(lean_names.declared(self.type.name))

    def literal(self, value: Any) -> lean.Term:
        return family(self.type.whole()).literal(value)

    def integers(self, value: lean.Term, depth: int = 1) -> lean.Term:
        raise Refusal(f"`{self.type}` holds itself, and has no cost model")

    def encode(self, value: Any) -> Any:
        return family(self.type.whole()).encode(value)

    def decode(self, data: Any) -> Any:
        return family(self.type.whole()).decode(data)

    def strategy(self) -> Strategy:
        return "sampled_from", [self.simplest()]

    def built(self, draw: Callable[[Type], Any]) -> Any:
        return self.simplest()

    def simplest(self) -> Any:
        return family(self.type.whole()).simplest()

    def simpler(self, value: Any) -> Iterator[Any]:
        return family(self.type.whole()).simpler(value)

    nearby = simpler
