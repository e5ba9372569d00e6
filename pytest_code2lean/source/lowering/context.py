"""What lowering one function needs of the others. `program.Program` supplies it."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from pytest_code2lean import ir
from pytest_code2lean.ir.types import Type
from pytest_code2lean.source.lowering.lexical import Body
from pytest_code2lean.source.lowering.scope import Moves, Route

Keywords = Mapping[str, ir.Expr]

#: In place of a member's name: the value is copied with some fields replaced; it is compared; its very class matters.
COPY, COMPARED, SAME_CLASS = "copy of", "comparison of", "class of"
#: Or its truth is tested; or it is shown, with all that it holds, in a text that nobody reads.
TRUTH, SHOWN = "truth of", "text of"


@dataclass(frozen=True)
class Callee:
    """What a call needs to know of a function."""

    name: str
    returns: Type
    mutates: tuple[str, ...] = ()
    total: bool = False
    gives_back: str = ""
    #: Those of `mutates` that it assigns to under `nonlocal`.
    rebinds: tuple[str, ...] = ()
    #: For each of `mutates`, where in it other objects may come to be.
    moves: tuple[Moves, ...] = ()
    #: The way from a parameter to the object that is its result, on every path.
    gives_part: Route | None = None
    #: The way from a parameter to a list or a dict, if the result is one of its items or None.
    gives_item: Route | None = None
    #: Python gives an iterator, and the model the list of its items.
    is_lazy: bool = False


@dataclass(frozen=True)
class Use:
    value: ir.Expr
    member: str
    line: int


class Context(Protocol):
    raised_classes: set[type[BaseException]]
    expected_messages: set[tuple[tuple[type[BaseException], ...], re.Pattern[str]]]
    settled: bool

    def body(self, function: Any, *, constructs: bool = False) -> Body: ...

    def fixing(self, body: Body, fixed: Mapping[str, Any]) -> Body: ...

    def variant(self, body: Body, **changes: Any) -> Body: ...

    def callee(self, body: Body, parameters: Sequence[ir.Var], *, as_test: bool = False) -> Callee: ...

    def declared(self, body: Body, name: str, actual: Type) -> Type: ...

    def reached(self, *nodes: ir.Node) -> list[ir.Function] | None: ...

    def is_exact(self, function: Any) -> bool: ...

    def known(self, name: str) -> ir.Function | None: ...

    def refuses(self, *nodes: ir.Node) -> bool: ...
