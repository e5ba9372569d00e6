"""A constructor starts from an instance whose fields hold placeholders. This finds where one could be seen."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from pytest_code2lean import ir
from pytest_code2lean.passes.dataflow import Forward, Simple

#: By position.
Unset = frozenset[int]
Functions = Callable[[str], ir.Function | None]


def seen_unset(body: ir.Block, instance: ir.Var, unset: Unset, functions: Functions) -> set[tuple[int, int]]:
    """Each line, with a field that may have no value when it is read there, or when the instance is handed on."""
    flow = _Flow(instance.name, functions, ())
    for field in flow.run(body, unset) or ():
        flow.seen.add((0, field))
    return flow.seen


class _Flow(Forward[Unset]):
    def __init__(self, name: str, functions: Functions, running: tuple[str, ...], outcome: int | None = None) -> None:
        """`outcome` is where a method that changes the instance gives it back."""
        self._name, self._functions, self._running, self._outcome = name, functions, running, outcome
        self.seen: set[tuple[int, int]] = set()
        self.left = Unset()

    def join(self, states: Sequence[Unset]) -> Unset:
        return Unset().union(*states)

    def step(self, statement: Simple, state: Unset) -> Unset:
        match statement:
            case ir.Assign(ir.Var(self._name), ir.Display(items), path) if path is not None:
                field = path[0] if path else next(iter(statement.moves))[0]
                self._read(items[field], state, statement.line)
                return state - {field}
            case ir.Assign(_, ir.Call() as call) | ir.Evaluate(ir.Call() as call):
                return self._call(call, state, statement.line)
            case ir.Return(ir.Display(items)) if self._outcome:
                self._read(items[0], state, statement.line)
                self.left |= state
            case ir.Assign() | ir.Evaluate() | ir.Return():
                self._read(statement.value, state, statement.line)
        return state

    def test(self, statement: ir.If | ir.Loop, test: ir.Expr, state: Unset) -> None:
        self._read(test, state, statement.line)

    def count(self, loop: ir.Loop, counter: ir.Counter, state: Unset) -> Unset:
        self.test(loop, counter.start, state)
        self.test(loop, counter.stop, state)
        return state

    def _read(self, value: ir.Node, unset: Unset, line: int) -> None:
        match value:
            case ir.Field(ir.Var(self._name), field):
                self.seen |= {(line, field)} if field in unset else set()
            case ir.Var(self._name):
                self.seen |= {(line, field) for field in unset}
            case ir.Call():
                self._call(value, unset, line)
            case _:
                for part in ir.children(value):
                    self._read(part, unset, line)

    def _call(self, call: ir.Call, unset: Unset, line: int) -> Unset:
        callee = None if call.callee in self._running else self._functions(call.callee)
        given = [at for at, arg in enumerate(call.args) if isinstance(arg, ir.Var) and arg.name == self._name]
        followed = given[0] if callee and unset and len(given) == 1 else None
        for at, arg in enumerate(call.args):
            self._read(arg, Unset() if at == followed else unset, line)
        if callee is None or followed is None:
            return unset
        name = callee.parameters[followed].name
        outcome = callee.mutates.index(name) + 1 if name in callee.mutates else None
        inner = _Flow(name, self._functions, (*self._running, call.callee), outcome)
        inner.run(callee.body, unset)
        self.seen |= {(line, field) for _, field in inner.seen}
        return inner.left if outcome else unset
