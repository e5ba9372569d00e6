"""More arguments than were observed. The function is not run on them, but an expression that gives its result is."""

from __future__ import annotations

import ast
from collections.abc import Collection, Iterable, Sequence

from pytest_code2lean.sampling import Observation
from pytest_code2lean.sampling.generation import Generator
from pytest_code2lean.sampling.values import erased, wrapped
from pytest_code2lean.search.guessing.runs import Row, stand_in
from pytest_code2lean.source.signature import Signature

_COUNT = 300
_SCALES = (2, 5, 20, 300, 3000)


def imagined_arguments(
    signature: Signature, returned: Sequence[Observation], fixed: Collection[str], expressions: Iterable[ast.expr]
) -> list[Row]:
    """The `fixed` parameters are those that the user's predicates ask about. They keep an observed call's values."""
    if all(name in fixed for name in signature.names):
        return []
    values = (part.value for whole in expressions for part in ast.walk(whole) if isinstance(part, ast.Constant))
    generator = Generator([value for value in values if type(value) in (int, str, bytes)], [returned[0].args])
    rows = []
    for number in range(_COUNT):
        row = []
        for parameter, value in zip(signature.parameters, generator.random.choice(returned).args, strict=True):
            if parameter.name not in fixed and generator.random.random() < 0.8:
                type_ = erased(parameter.type)
                value = wrapped(generator.value(type_, _SCALES[number % len(_SCALES)], number % 3 == 0), type_)
            row.append(stand_in(value, parameter.type))
        rows.append(tuple(row))
    return rows
