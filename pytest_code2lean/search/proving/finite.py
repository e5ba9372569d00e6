"""A function with loops or comprehensions that admits few inputs needs no invariant: Lean's kernel runs it on each."""

from __future__ import annotations

import textwrap

from pytest_code2lean import ir
from pytest_code2lean.ir.lean_names import function as function_name
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.ir.types import BOOL, INT, EnumType
from pytest_code2lean.search.proving.enumerations import enumeration
from pytest_code2lean.search.proving.goal_solver import Closer

#: Against a case with no loop in it.
_DEARNESS = 10
_OPENING = "delta Statement Pre Post Errors\nintros"


def decided(spec: FunctionSpec, closer: Closer) -> str | None:
    """The body of a proof of `Statement`."""
    types = [var.type for var in spec.model.parameters]
    if not all(each == BOOL or isinstance(each, EnumType) or (each == INT and spec.requires) for each in types):
        return None
    loops = [node for node in ir.walk(*spec.functions) if isinstance(node, ir.Loop)]
    nodes = ir.walk(*spec.functions, *(clause.expr for clause in spec.clauses))
    repeats = bool(loops) or any(isinstance(node, ir.Binder) for node in nodes)
    if not repeats or spec.unmodelled or any(each.name in spec.reached(each) for each in spec.functions):
        return None
    goals = closer.goals_or_none("Statement", _OPENING) or ()
    if len(goals) != 1 or not (found := enumeration(goals[0])):
        return None
    names = ", ".join(function_name(each.name) for each in spec.functions if each.body)
    endless = not all(isinstance(loop.control, ir.Counter) for loop in loops)
    tactic = found.tactic(f"py_run [{names}]" if endless else "py_kernel", _DEARNESS)
    return (
        textwrap.indent(f"{_OPENING}\n{tactic.text}\n", "  ") if closer.closes("Statement", _OPENING, tactic) else None
    )
