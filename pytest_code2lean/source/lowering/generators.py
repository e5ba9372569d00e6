"""A helper that yields. It is a function that returns the list of its items."""

from __future__ import annotations

import ast
import math
from collections import Counter, deque

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.source.lowering import changes
from pytest_code2lean.source.lowering.constants import listed
from pytest_code2lean.source.lowering.frame import Frame, stored

#: They take every item before they do anything that could fail or be seen.
DRAINING = (list, tuple, sorted, set, frozenset, dict, sum, min, max, math.prod, Counter, deque)
_ITEMS = "yielded'"


def begin(frame: Frame) -> None:
    if frame.body.is_generator:
        frame.assign(_ITEMS, listed([]))


def emit_yield(frame: Frame, node: ast.Yield | ast.YieldFrom) -> None:
    """For one that is a statement: nothing can be sent to such a generator."""
    source = node.value or ast.copy_location(ast.Constant(None), node)
    if isinstance(node, ast.Yield):
        value = stored(frame.expr(source))
    elif frame.tries:
        raise Refusal("`yield from` has no model inside `try`", "yield each item in a loop")
    else:
        frame.drained.add(source)
        value = frame.expr(source)
    changes.change(frame, ops.APPEND if isinstance(node, ast.Yield) else ops.EXTEND, frame.read(_ITEMS), value)


def items(frame: Frame, returned: ir.Expr) -> ir.Expr:
    """What stands for the generator's result."""
    if not isinstance(returned, ir.Const):
        raise Refusal("a generator's return value has no model", "end it with a bare `return`")
    return frame.read(_ITEMS)
