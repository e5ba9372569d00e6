"""A law that builds its own objects and calls their methods. Lean runs it on symbolic arguments, with no invariant."""

from __future__ import annotations

import math

from pytest_code2lean import ir
from pytest_code2lean.ir.lean_names import function as function_name
from pytest_code2lean.ir.lean_names import variable
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.ir.types import DictType, EnumType, ListType, ObjectType, SetType, VarTupleType
from pytest_code2lean.search.proving.goal_solver import Closer
from pytest_code2lean.search.proving.portfolio import Effort
from pytest_code2lean.search.proving.traces import Traces

#: A loop that no run takes further is thought to be bounded by the code itself.
_MOST_HEADS = 8
_MOST_CASES = 6


def is_scenario(spec: FunctionSpec, traces: Traces) -> bool:
    """No container comes from outside, and helpers change objects."""
    is_closed = not any(var.type.contains(ListType, VarTupleType, SetType, DictType) for var in spec.model.parameters)
    helpers = [spec.function(name) for name in spec.reached(spec.model)]
    changing = {
        f.name for f in helpers for var in f.parameters if var.name in f.mutates and var.type.contains(ObjectType)
    }
    loops = (node for node in ir.walk(spec.model) if isinstance(node, ir.Loop))
    calls = sum(isinstance(node, ir.Call) and node.callee in changing for node in ir.walk(spec.model, *loops))
    is_short = all(len(run) <= _MOST_HEADS for runs in traces.runs.values() for run in runs)
    return is_closed and calls > 1 and is_short and not any(f.name in spec.reached(f) for f in spec.functions)


def stepped(spec: FunctionSpec, closer: Closer) -> str | None:
    """The body of a proof of `Statement`."""
    reached = {spec.root, *spec.reached(spec.model)}
    calls = ", ".join(function_name(f.name) for f in spec.functions if f.name in reached and not f.total)
    plain = ", ".join(function_name(f.name) for f in spec.functions if f.total)
    loopless = (
        f for f in spec.functions if f.name != spec.root and not any(isinstance(n, ir.Loop) for n in ir.walk(f))
    )
    stated = ", ".join(function_name(f.name) for f in loopless)
    names = " ".join(variable(var.name) for var in spec.model.parameters)
    opening = "\n".join(["delta Statement Pre Post Errors", *[f"intro {names}"] * bool(names), f"py_valid [{stated}]"])
    members = [var for var in spec.model.parameters if isinstance(var.type, EnumType)]
    is_few = math.prod(len(getattr(var.type, "fields", ())) for var in members) <= _MOST_CASES
    cases = "".join(f"all_goals cases {variable(var.name)}\n" for var in members if is_few)
    steps = f"{cases}all_goals py_stepping [{calls}] [{plain}]\npy_objects [{stated}]\nall_goals try py_finish"
    goals = closer.goals_or_none("Statement", script := f"{opening}\n{steps}")
    if goals is None or closer.resisting("Statement", script, goals, Effort.MIDDLING, stop=True):
        return None
    return closer.proof(script, goals)
