"""Whether a function has too many paths to follow one by one, or tests that others make idle."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Container

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.ir.types import INT

#: Each doubles the paths.
_MOST_FORKS = 5
#: Each is a hypothesis of the goals of all that follow it.
_MOST_RUNGS = 6


def has_many_paths(spec: FunctionSpec, function: ir.Function) -> bool:
    reached = (function, *map(spec.function, spec.reached(function)))
    return any(_forks(each.body) > _MOST_FORKS for each in reached)


def has_ladder(function: ir.Function) -> bool:
    """Many of its tests compare the same integer with a literal."""
    tests = (node.test for node in ir.walk(function) if isinstance(node, ir.If))
    orderings = (test for test in tests if isinstance(test, ir.Prim) and test.op in ops.ORDERINGS)
    compared = Counter(
        side
        for test in orderings
        for side, other in itertools.permutations(test.args)
        if side.type == INT and isinstance(other, ir.Const)
    )
    return any(count > _MOST_RUNGS for count in compared.values())


def walks_helpers(spec: FunctionSpec, function: ir.Function, summarised: Container[str]) -> bool:
    """Where they are called, and so with arguments that may settle some of their tests."""
    callees = {node.callee for node in ir.walk(function) if isinstance(node, ir.Call) and not node.total}
    return any(name not in summarised and name not in spec.reached(spec.function(name)) for name in callees)


def _forks(block: ir.Block) -> int:
    """The most times that one path parts from another and meets it again."""
    total = 0
    for statement in block:
        if isinstance(statement, ir.If):
            branches = statement.then, statement.otherwise
            total += max(int(all(map(_goes_on, branches))), *map(_forks, branches))
        elif isinstance(statement, ir.Loop):
            total += max(1, _forks(statement.body))
        elif isinstance(statement, ir.Try):
            total += _forks(statement.body)
    return total


def _goes_on(block: ir.Block) -> bool:
    return not (block and isinstance(block[-1], ir.Return | ir.Raise | ir.Break | ir.Continue))
