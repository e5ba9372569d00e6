"""Following a state forwards through a function, round each loop until it stops changing."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar, assert_never

from pytest_code2lean import ir
from pytest_code2lean.ir import effects
from pytest_code2lean.ir.types import BOOL

S = TypeVar("S")
#: A statement with none inside it.
Simple = ir.Assign | ir.Evaluate | ir.Return | ir.Raise


@dataclass(frozen=True)
class _Jumps(Generic[S]):
    breaks: list[S] = field(default_factory=list)
    continues: list[S] = field(default_factory=list)
    raises: list[S] = field(default_factory=list)


class Forward(ABC, Generic[S]):
    """An analysis says what each step does to its state. `join` must reach a fixed point."""

    @abstractmethod
    def join(self, states: Sequence[S]) -> S:
        """Where one or more paths meet."""

    @abstractmethod
    def step(self, statement: Simple, state: S) -> S: ...

    @abstractmethod
    def test(self, statement: ir.If | ir.Loop, test: ir.Expr, state: S) -> None: ...

    @abstractmethod
    def count(self, loop: ir.Loop, counter: ir.Counter, state: S) -> S:
        """The ends of a `for` loop are evaluated, and its index comes into scope."""

    def settled(self, loop: ir.Loop, head: S) -> None:
        """The state at the start of any iteration is known."""
        return None

    def may_raise(self, statement: ir.Statement) -> bool:
        """Whether a handler may start in the state before it."""
        return True

    def run(self, body: ir.Block, start: S) -> S | None:
        """The state at its end, if control can get there."""
        return self._block(body, start, _Jumps())

    def _joined(self, states: Iterable[S | None]) -> S | None:
        reached = [state for state in states if state is not None]
        return self.join(reached) if reached else None

    def _block(self, block: ir.Block, state: S | None, jumps: _Jumps[S]) -> S | None:
        for statement in block:
            if state is None:
                break
            if self.may_raise(statement):
                jumps.raises.append(state)
            state = self._statement(statement, state, jumps)
        return state

    def _statement(self, statement: ir.Statement, state: S, jumps: _Jumps[S]) -> S | None:
        match statement:
            case ir.Assign() | ir.Evaluate():
                return self.step(statement, state)
            case ir.Return() | ir.Raise():
                self.step(statement, state)
            case ir.Break():
                jumps.breaks.append(state)
            case ir.Continue():
                jumps.continues.append(state)
            case ir.If(test, then, otherwise):
                self.test(statement, test, state)
                return self._joined([self._block(then, state, jumps), self._block(otherwise, state, jumps)])
            case ir.Try(body, handlers, otherwise):
                inside = replace(jumps, raises=[])
                ended = self._block(otherwise, self._block(body, state, inside), jumps)
                jumps.raises.extend(inside.raises)
                caught = self._joined(inside.raises)
                return self._joined([ended, *(self._block(handler.body, caught, jumps) for handler in handlers)])
            case ir.Loop():
                return self._loop(statement, state, jumps)
            case _:
                assert_never(statement)
        return None

    def _loop(self, loop: ir.Loop, head: S, jumps: _Jumps[S]) -> S | None:
        if isinstance(control := loop.control, ir.Counter):
            head = self.count(loop, control, head)
        while True:
            inside = replace(jumps, breaks=[], continues=[])
            if self.may_raise(loop):
                jumps.raises.append(head)
            if not isinstance(control, ir.Counter):
                self.test(loop, control, head)
            wider = self._joined([head, self._block(loop.body, head, inside), *inside.continues])
            if wider is None or wider == head:
                break
            head = wider
        self.settled(loop, head)
        ended = None if control == ir.Const(True, BOOL) else self._block(loop.otherwise, head, jumps)
        return self._joined([ended, *inside.breaks])


def can_fail(statement: ir.Statement) -> bool:
    """Before any statement inside it runs."""
    own = (child for child in ir.children(statement) if isinstance(child, ir.Expr | ir.Counter))
    return isinstance(statement, ir.Raise) or any(map(effects.may_fail, own))
