"""Which variables a loop, or a point where paths meet, has to carry."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import assert_never

from pytest_code2lean import ir
from pytest_code2lean.ir.spec import original
from pytest_code2lean.ir.types import UnboundType

Names = frozenset[str]


@dataclass(frozen=True)
class Layout:
    #: Variables that the loop leaves alone and that a proof may want to name, the indexes of outer loops among them.
    fixed: tuple[ir.Var, ...]
    #: Variables that it assigns, and whose value at its head is read.
    state: tuple[ir.Var, ...]


@dataclass(frozen=True)
class _Targets:
    """What is live where each kind of jump lands, and the indexes of the loops around."""

    broken: Names = frozenset()
    continued: Names = frozenset()
    caught: Names = frozenset()
    indexes: Names = frozenset()


class Liveness:
    """Statements are known by identity: equal ones can stand in different places."""

    def __init__(self, function: ir.Function) -> None:
        self.loops: dict[int, Layout] = {}
        self._after: dict[int, Names] = {}
        self._caught: dict[int, Names] = {}
        self._block(function.body, frozenset(), _Targets())

    def joined(self, statement: ir.If | ir.Loop | ir.Try) -> tuple[ir.Var, ...]:
        """The variables that the code after a statement needs from it."""
        needed = self._after[id(statement)] & ir.assigned(statement)
        return tuple(var for var in statement.after or () if var.name in needed)

    def caught(self, statement: ir.Try) -> tuple[ir.Var, ...]:
        needed = self._caught[id(statement)] & ir.assigned(*statement.body)
        return tuple(var for var in statement.caught if var.name in needed)

    def completed(self, statement: ir.Try) -> tuple[ir.Var, ...]:
        """The variables that the `else` of a `try` needs from its body."""
        needed = self._after[id(statement.body[-1])] & ir.assigned(*statement.body) if statement.body else frozenset()
        return tuple(var for var in statement.completed if var.name in needed)

    def _block(self, block: ir.Block, live: Names, targets: _Targets) -> Names:
        for statement in reversed(block):
            self._after[id(statement)] = live
            live = self._statement(statement, live, targets) | targets.caught
        return live

    def _statement(self, statement: ir.Statement, live: Names, targets: _Targets) -> Names:
        match statement:
            case ir.Assign(var, value):
                return live - {var.name} | _reads(value)
            case ir.Evaluate(value):
                return live | _reads(value)
            case ir.Return(value):
                return _reads(value)
            case ir.Raise():
                return frozenset()
            case ir.Break():
                return targets.broken
            case ir.Continue():
                return targets.continued
            case ir.If(test, then, otherwise):
                return _reads(test) | self._block(then, live, targets) | self._block(otherwise, live, targets)
            case ir.Try(body, handlers, otherwise):
                caught = frozenset[str]().union(*(self._block(handler.body, live, targets) for handler in handlers))
                self._caught[id(statement)] = caught
                inside = replace(targets, caught=targets.caught | caught)
                return self._block(body, self._block(otherwise, live, targets), inside)
            case ir.Loop():
                return self._loop(statement, live, targets)
            case _:
                assert_never(statement)

    def _loop(self, loop: ir.Loop, live: Names, targets: _Targets) -> Names:
        control, changed = loop.control, ir.assigned(*loop.body)
        index = frozenset([control.index.name] if isinstance(control, ir.Counter) else [])
        named = {var.name for var in loop.head if _is_named(var) and not isinstance(var.type, UnboundType)}
        head = self._block(loop.otherwise, live, targets) | targets.caught | targets.indexes | (named - changed)
        head |= _reads(control.start) | _reads(control.stop) if isinstance(control, ir.Counter) else _reads(control)
        # The first pass finds all that is live at the head, and the second records it inside the body.
        for _ in range(2):
            inside = _Targets(live, head, targets.caught, targets.indexes | index)
            head |= self._block(loop.body, head, inside) - index
        carried = [var for var in loop.head if var.name in head]
        self.loops[loop.number] = Layout(
            tuple(var for var in carried if var.name not in changed),
            tuple(var for var in carried if var.name in changed),
        )
        return head


def loop_layouts(function: ir.Function) -> dict[int, Layout]:
    """By loop number."""
    return Liveness(function).loops


def _is_named(var: ir.Var) -> bool:
    """Whether a hint can speak of it."""
    return "'" not in var.name or var.name.endswith(original(""))


def _reads(expr: ir.Expr) -> Names:
    return frozenset(var.name for var in ir.free(expr))
