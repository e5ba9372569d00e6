"""Where the model and an ordinary call can part. Each module refuses such code, or gives the premise to print."""

from collections.abc import Iterator

from pytest_code2lean.ir.problems import Problem
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.passes.premises import (
    assertions,
    bools,
    dates,
    decimals,
    inhabitants,
    interpreter,
    shared_arguments,
    unknowns,
)


def problems(spec: FunctionSpec) -> Iterator[Problem]:
    yield from (*bools.problems(spec), *inhabitants.problems(spec), *shared_arguments.problems(spec))
    yield from (*unknowns.problems(spec), *dates.problems(spec))


def premises(spec: FunctionSpec, *, may_overflow: bool) -> Iterator[str]:
    """`may_overflow` is whether the contract allows RecursionError."""
    yield from (*shared_arguments.premises(spec), *inhabitants.premises(spec), *unknowns.premises(spec))
    yield from dates.premises(spec)
    yield from decimals.premises(spec)
    yield from assertions.assertion_premises(spec)
    yield from interpreter.premises(spec, may_overflow=may_overflow)
