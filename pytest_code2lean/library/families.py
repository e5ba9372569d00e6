"""What the rest of the package asks about the values of a type. Each family answers in a module of its own."""

from __future__ import annotations

import builtins
import functools
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from pytest_code2lean.ir import lean
from pytest_code2lean.ir.rows import Row
from pytest_code2lean.ir.types import Type

T = TypeVar("T", bound=Type)

_FAMILIES: dict[type[Type], type[Family[Any]]] = {}
#: By the class that an annotation names, such as `list` in `list[int]`.
ANNOTATIONS: dict[object, type[Family[Any]]] = {}


#: How Hypothesis draws a value: the name of a function in `hypothesis.strategies`, and its arguments, which may be
#: strategies in turn. It is data, since the process that draws imports nothing of ours.
Strategy = tuple[Any, ...]


@dataclass(frozen=True)
class Family(ABC, Generic[T]):
    """A subclass registers itself: `class Integers(Family[IntType], of=IntType, annotations=[int])`.

    Values are given and taken as plain data, in which a record is a tuple and an enum's member its position.
    """

    type: T

    of: ClassVar[builtins.type[Type]]
    annotations: ClassVar[tuple[builtins.type, ...]] = ()
    #: How many types its annotation takes in square brackets.
    arity: ClassVar[int] = 0
    #: Python expressions that make a wrong result of a right one, `{}`. They give mutants of any function.
    spoilers: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(
        cls, of: builtins.type[Type] | None = None, annotations: Iterable[builtins.type] = ()
    ) -> None:
        super().__init_subclass__()
        if of:
            if of in _FAMILIES:
                raise ValueError(f"`{of.__name__}` already has a family, `{_FAMILIES[of].__name__}`")
            cls.of, cls.annotations, _FAMILIES[of] = of, tuple(annotations), cls
            ANNOTATIONS.update(dict.fromkeys(cls.annotations, cls))

    @classmethod
    def annotated(cls, *args: Type) -> Type:
        return cls.of(args)

    @property
    def classes(self) -> tuple[builtins.type, ...]:
        """Those that a value may be of."""
        return self.annotations[:1]

    def accepts(self, value: Any) -> bool:
        """For a type that has no parts: whether an object is of it."""
        return type(value) in self.classes

    def unusual(self, value: Any) -> str | None:
        """For an extreme value: a condition that rules it out, with `{}` for the value, as in `{} < date.max`."""
        return None

    def shares(self, row: Row, slot: int) -> bool:
        """For a view: whether a row of the type that it is held as may take it, as this argument."""
        return False

    def made(self) -> Type:
        """For a view: the type of a new container that a shared row makes of it."""
        return self.type

    @abstractmethod
    def lean_type(self) -> lean.Term: ...

    @abstractmethod
    def literal(self, value: Any) -> lean.Term:
        """For a place where Lean knows the type."""

    def facts(self, value: lean.Term, depth: int = 1) -> Iterator[lean.Term]:
        """What holds of every Python value of the type, and not of every Lean value that stands for one."""
        yield from ()

    @abstractmethod
    def integers(self, value: lean.Term, depth: int = 1) -> lean.Term:
        """A Lean list of integers from which the value could be read back. A cost trace reveals it so."""

    @abstractmethod
    def encode(self, value: Any) -> Any:
        """As JSON, for `Py.Decode`. Values that a program can tell apart get different data, except `True` and `1`."""

    @abstractmethod
    def decode(self, data: Any) -> Any:
        """What `Py.Encode` wrote."""

    @abstractmethod
    def strategy(self) -> Strategy: ...

    @abstractmethod
    def simplest(self) -> Any: ...

    @abstractmethod
    def nearby(self, value: Any) -> Iterator[Any]:
        """Slightly wrong values, which a strong contract rejects as results. Some may equal `value`."""

    @abstractmethod
    def simpler(self, value: Any) -> Iterator[Any]:
        """Boldest first. Each is strictly simpler, so that shrinking a counterexample ends."""


class Atom(Family[T]):
    """Its values have no parts that code outside its module takes apart."""

    @abstractmethod
    def built(self, draw: Callable[[Type], Any]) -> Any:
        """A value, from values of other types. Small ones, which often collide, must give the like."""


def family(type_: T) -> Family[T]:
    return _family_class(type(type_))(type_)  # type: ignore[arg-type]


@functools.cache
def _family_class(of: Any) -> type[Family[Any]]:
    return next(_FAMILIES[cls] for cls in of.__mro__ if cls in _FAMILIES)


def each_changed(
    items: Sequence[Any], places: Iterable[int], change: Callable[[int], Iterable[Any]]
) -> Iterator[list[Any]]:
    """The items, with one of the `places` given each of the values that `change` has for it."""
    return ([*items[:at], new, *items[at + 1 :]] for at in places for new in change(at))
