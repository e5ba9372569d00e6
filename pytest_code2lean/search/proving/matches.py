"""The step of a proof that restates matches of patterns by the parts of their texts."""

from __future__ import annotations

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.ir.types import STR
from pytest_code2lean.library.patterns.values import patterns_in

_BY_SEPARATORS = ("split", "partition", "count")


def restating(spec: FunctionSpec) -> list[str]:
    """Where text is split or put together, a pattern is cut at its separators, and not by the lengths of its parts."""
    if not patterns_in(spec.nodes):
        return []
    calls = [node for node in spec.nodes if isinstance(node, ir.Prim)]
    by_fields = any(each.op.target in _BY_SEPARATORS or (each.op, each.type) == (ops.ADD, STR) for each in calls)
    seeks = any(each.op is ops.IN and isinstance(each.args[0], ir.Const) for each in calls)
    return [*["py_allowed"] * seeks, f"py_matched {str(by_fields).lower()}"]
