"""A hint for a helper's loop may read `old.n`. A proof has no name for that, so the helper keeps a copy.

    def count(n):           def count(n):
        while n > 0: …  ─►      n'old = n
                                while n > 0: …

Nothing in the helper reads the copy.
"""

from dataclasses import replace
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir.spec import FunctionSpec, original

_LISTS = ("head", "after", "caught", "completed")


def with_old_arguments(spec: FunctionSpec) -> FunctionSpec:
    hints = (hint for each in (spec, *spec.callees) for hint in each.hints if hint.helper)
    read = {(h.helper, var.name) for h in hints for expr in (h.invariant, h.measure) if expr for var in ir.free(expr)}
    if not read:
        return spec
    functions = tuple(
        _keeping(function, [var for var in function.parameters if (function.name, original(var.name)) in read])
        for function in spec.functions
    )
    callees = tuple(replace(callee, functions=functions) for callee in spec.callees)
    return replace(spec, functions=functions, callees=callees)


def _keeping(function: ir.Function, parameters: list[ir.Var]) -> ir.Function:
    if not parameters:
        return function
    olds = tuple(ir.Var(original(var.name), var.type) for var in parameters)

    def listing(node: Any) -> Any:
        if isinstance(node, ir.Expr):
            return node
        lists = {name: (*olds, *listed) for name in _LISTS if (listed := getattr(node, name, None)) is not None}
        return replace(ir.rebuild(node, listing), **lists)

    copies = (ir.Assign(old, var, line=function.line) for old, var in zip(olds, parameters, strict=True))
    return replace(function, body=(*copies, *map(listing, function.body)))
