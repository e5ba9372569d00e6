"""Code that rounds a float has a model only on small operands, so something has to bound them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.problems import Problem
from pytest_code2lean.ir.spec import Clause, FunctionSpec
from pytest_code2lean.ir.types import INT, ListType, StrType
from pytest_code2lean.library import apply
from pytest_code2lean.library.rounding import GUARDS, MAX_LENGTH, SHORT_ENOUGH
from pytest_code2lean.passes.premises.places import operations

_ADVICE = "use `//` or `math.isqrt`, or bound the integers in `requires`: below 2 ** 48 the float is exact enough"


def with_short_arguments(spec: FunctionSpec) -> FunctionSpec:
    """An index is bounded by a length, which Lean does not know to be bounded."""
    if not any(node.op in GUARDS for _, _, node in operations(spec.functions)):
        return spec
    limit = ir.Const(MAX_LENGTH, INT)
    sized = (var for var in spec.model.parameters if isinstance(var.type, ListType | StrType))
    bounds = [Clause(apply(ops.LESS, apply(ops.LEN, var), limit), f"len({var.name}) < 2 ** 48") for var in sized]
    return replace(spec, requires=(*spec.requires, *bounds), premises=(SHORT_ENOUGH,)) if bounds else spec


def unbounded(spec: FunctionSpec) -> Iterator[Problem]:
    for function, line, node in () if spec.requires else operations(spec.functions):
        if node.op in GUARDS:
            what = f"`{GUARDS[node.op]}` gives a float that has no exact model on large operands"
            yield Problem(function.file, line, what, _ADVICE)
