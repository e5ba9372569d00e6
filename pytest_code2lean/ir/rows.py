"""An operation at one choice of types: its Lean, and the traits that depend on the types."""

from __future__ import annotations

import copy
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from pytest_code2lean.ir.lean import Term
from pytest_code2lean.ir.operations import Operation
from pytest_code2lean.ir.types import IteratorType, Type


class NotModelled(BaseException):
    """Stands for a result that the model cannot hold, such as `2 ** -1`. No handler and no contract matches it."""


class Digits(Enum):
    """What an operation has to do with CPython's cap on the decimal digits of an integer."""

    READS = auto()
    WRITES = auto()
    #: It can make thousands of digits of small operands: at once, or when it is repeated.
    GROWS = auto()
    GROWS_IF_REPEATED = auto()


@dataclass(frozen=True, repr=False)
class Row:
    op: Operation
    params: tuple[Type, ...]
    result: Type
    #: A template, which is total. If the result is a bool, this is a proposition.
    lean: Term
    #: In Python's order: an exception, and a template for the condition under which it is not raised.
    raises: tuple[tuple[type[BaseException], Term], ...] = ()
    #: Arguments that must be literals, and the values that they may have.
    literals: tuple[tuple[int, Container[object]], ...] = ()
    #: It reads its iterator to the end before anything else can go wrong.
    drains: bool = False
    #: The order of its iterator's items does not matter.
    any_order: bool = False
    #: An item of an argument can appear more than once in the result.
    repeats: bool = False
    #: It can tell `True` from `1`.
    tells_bools: bool = False
    #: It looks characters up in the Unicode table.
    unicode: bool = False
    #: The items of its first argument, or a dict's values, are never widened to fit.
    exact: bool = False
    #: The integer arguments whose values decide how much time and memory it takes.
    sized_by: tuple[int, ...] = ()
    digits: Digits | None = None
    #: If it changes its first argument in place: the row for that argument's new value.
    update: Row | None = None
    is_update: bool = False
    #: For an attribute of an enum: its value for each member.
    table: tuple[object, ...] = ()
    #: What to run, where the operation's own Python will not do.
    meaning: Callable[..., Any] | None = field(default=None, compare=False)

    def __hash__(self) -> int:
        return hash((self.op, self.is_update))

    def __repr__(self) -> str:
        table = f" = {self.table!r}" if self.table else ""
        return f"<{'after ' * self.is_update}{self.op.name}: {', '.join(map(str, self.params))}{table}>"

    @property
    def function(self) -> Callable[..., Any]:
        return self.meaning or self.op.compiled(len(self.params))

    def run(self, *values: Any) -> Any:
        """What CPython gives, with iterators as lists, and the arguments left as they are."""
        if self.update or self.is_update:
            values = (copy.copy(values[0]), *values[1:])
        result = self.function(*values)
        if self.is_update:
            return values[0]
        return list(result) if isinstance(self.result, IteratorType) else result
