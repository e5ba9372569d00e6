"""What lowering one function needs of the others. `program.Program` supplies it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from pytest_code2lean import ir
from pytest_code2lean.ir.types import Type
from pytest_code2lean.source.lowering.lexical import Body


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


@dataclass(frozen=True)
class Use:
    value: ir.Expr
    member: str
    line: int


class Context(Protocol):
    raised_classes: set[type[BaseException]]

    def body(self, function: Any, *, constructs: bool = False) -> Body: ...

    def fixing(self, body: Body, fixed: Mapping[str, Any]) -> Body: ...

    def callee(self, body: Body, parameters: Sequence[ir.Var], *, as_test: bool = False) -> Callee: ...

    def declared(self, body: Body, name: str, actual: Type) -> Type: ...

    def reached(self, *nodes: ir.Node) -> list[ir.Function] | None: ...

    def refuses(self, *nodes: ir.Node) -> bool: ...
