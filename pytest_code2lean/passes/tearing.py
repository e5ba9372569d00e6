"""Which exceptions can leave a function after it has changed an argument. Any other finds them as they were."""

from __future__ import annotations

from collections.abc import Sequence

from pytest_code2lean import ir
from pytest_code2lean.ir import effects
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.passes.dataflow import Forward, Simple

Errors = set[type[BaseException]]


def raised_by(spec: FunctionSpec, *nodes: ir.Node) -> Errors:
    return set(effects.raised(*nodes, *map(spec.function, spec.reached(*nodes)))) - {NotModelled}


def raised_after_a_change(spec: FunctionSpec, name: str) -> Errors:
    """`spec` has the function, and all that it reaches."""
    found = Errors()
    for function in map(spec.function, {name, *spec.reached(spec.function(name))}):
        if function.mutates:
            flow = _Flow(spec, function)
            flow.run(function.body, False)
            found |= flow.found
    return found


class _Flow(Forward[bool]):
    """The state is whether an argument may have been changed."""

    def __init__(self, spec: FunctionSpec, function: ir.Function) -> None:
        self._spec, self._function = spec, function
        self.found = Errors()

    def join(self, states: Sequence[bool]) -> bool:
        return any(states)

    def step(self, statement: Simple, state: bool) -> bool:
        self.found |= raised_by(self._spec, statement) if state else Errors()
        return state or (isinstance(statement, ir.Assign) and statement.var.name in self._function.mutates)

    def test(self, statement: ir.If | ir.Loop, test: ir.Expr, state: bool) -> None:
        self.found |= raised_by(self._spec, test) if state else Errors()

    def count(self, loop: ir.Loop, counter: ir.Counter, state: bool) -> bool:
        self.found |= raised_by(self._spec, counter) if state else Errors()
        return state
