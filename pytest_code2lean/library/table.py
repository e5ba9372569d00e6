"""The table that has a row for each operation at each choice of types."""

from __future__ import annotations

from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.lean_notation import template
from pytest_code2lean.ir.operations import Operation
from pytest_code2lean.ir.rows import Row
from pytest_code2lean.ir.types import BOOL, NONE, Type, TypeVariable

#: Any type; one that `==` compares structurally; one that `<` orders; one that can be hashed.
T, U = TypeVariable(name="T"), TypeVariable(name="U")
COMPARABLE, ORDERED, KEY = (TypeVariable(name=name) for name in ("Comparable", "Ordered", "Key"))
POSITIVE = range(1, 2**4096)
Guards = Mapping[type[BaseException], str]

ROWS: dict[Operation, list[Row]] = {}


def unlisted(
    op: Operation, params: Sequence[Type], result: Type, lean: str, raises: Guards | None = None, **traits: Any
) -> Row:
    """A row that is not found by its operation. `lean` and the conditions in `raises` are in `ir.lean_notation`."""
    guards = tuple((error, template(condition)) for error, condition in (raises or {}).items())
    return Row(op, tuple(params), result, template(lean), guards, **traits)


def row(
    op: Operation,
    params: Sequence[Type],
    result: Type,
    lean: str,
    raises: Guards | None = None,
    *,
    literals: Mapping[int, Container[object]] | None = None,
    becomes: str | None = None,
    **traits: Any,
) -> Row:
    """Add a row. `becomes` is the new value of a first argument that it changes.

    The first row that fits is used, and one that takes values of any type comes after the rest.
    """
    added = unlisted(op, params, result, lean, raises, literals=tuple((literals or {}).items()), **traits)
    if becomes is not None:
        added = replace(added, update=replace(added, result=params[0], lean=template(becomes), is_update=True))
    rows = ROWS.setdefault(op, [])
    rows.append(added)
    rows.sort(key=lambda each: all(isinstance(param, TypeVariable) for param in each.params))
    return added


def mutator(op: Operation, params: Sequence[Type], becomes: str, *raises: Any, **traits: Any) -> Row:
    """Add a row that changes its first argument and gives nothing."""
    return row(op, params, NONE, "()", *raises, becomes=becomes, **traits)


def defaults(op: Operation, /, **values: object) -> Operation:
    """Give the parameters of an operation that takes them all, each with its default or `...`."""
    ops.DEFAULTS[op.target] = values
    return op


row(ops.EQUAL, [COMPARABLE, COMPARABLE], BOOL, "{0} = {1}")
row(ops.UNEQUAL, [COMPARABLE, COMPARABLE], BOOL, "{0} ≠ {1}")
row(ops.LESS, [ORDERED, ORDERED], BOOL, "Py.less {0} {1} = true")
row(ops.GREATER, [ORDERED, ORDERED], BOOL, "Py.less {1} {0} = true")
row(ops.AT_MOST, [ORDERED, ORDERED], BOOL, "Py.less {1} {0} = false")
row(ops.AT_LEAST, [ORDERED, ORDERED], BOOL, "Py.less {0} {1} = false")
row(ops.MIN, [ORDERED, ORDERED], ORDERED, "Py.minimum [{0}, {1}]")
row(ops.MAX, [ORDERED, ORDERED], ORDERED, "Py.maximum [{0}, {1}]")
#: Marks a mutable object that outlives the call: a module's constant, or a default argument.
SHARED = unlisted(ops.SHARED, [T], T, "{0}")
#: Lean's signs for `ops.ORDERINGS`, on a type that has them.
ORDER_SIGNS = dict(zip(ops.ORDERINGS, "<≤>≥", strict=True))
