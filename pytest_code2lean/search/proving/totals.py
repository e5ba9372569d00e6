"""A helper of the contract that indexes or divides inside a comprehension, and yet never raises, is a plain value.

Unfolded, it would leave each item's guards in the goals, where they hide that a guess says the same. So is one of a
chain of such helpers, since each call would double the guards.
"""

from __future__ import annotations

from collections.abc import Iterator, Set

from pytest_code2lean import ir
from pytest_code2lean.ir import effects
from pytest_code2lean.ir.interpreter import Machine, Raised
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving import promises
from pytest_code2lean.search.proving.inputs import arbitrary


def likely_total(spec: FunctionSpec, stated: Set[str], machine: Machine) -> Iterator[tuple[ir.Function, ir.Expr]]:
    """Of those that contracts and hints reach: each with its value, after those that it calls."""
    unmarked = stated - {spec.root, *(callee.root for callee in spec.callees)}
    named = [function for function in spec.functions if function.name in unmarked]
    checked = [function for function in named if not function.total]
    for function in sorted(named, key=lambda each: len(spec.reached(each))):
        inside = ir.walk(function, *map(spec.function, spec.reached(function)))
        scans = any(isinstance(node, ir.Map | ir.Quantify) and effects.may_fail(node) for node in inside)
        is_nested = any(function.name in spec.reached(each) or each.name in spec.reached(function) for each in checked)
        if (scans or (is_nested and not function.total)) and function.parameters and machine.is_plain(function.name):
            call = ir.Call(function.name, function.parameters, function.returns)
            value, run = b.unguarded(promises.inlined(spec, call)), machine.outcome(call)
            if not effects.may_fail(value) and not any(isinstance(run(each), Raised) for each in arbitrary(function)):
                yield function, value
