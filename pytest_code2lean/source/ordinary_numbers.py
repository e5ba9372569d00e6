"""A function that makes a float or a `Decimal` of an int is proved for ints of ordinary size, as others overflow."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator
from dataclasses import replace

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.spec import Clause, FunctionSpec
from pytest_code2lean.ir.types import (
    BOOL,
    FLOAT,
    INT,
    DictType,
    ListType,
    OptionalType,
    ProductType,
    SetType,
    StrType,
    Type,
    VarTupleType,
)
from pytest_code2lean.library import apply, widen
from pytest_code2lean.library.decimals.arithmetic import OF_INT
from pytest_code2lean.library.dicts import VALUES_OF
from pytest_code2lean.library.float_arithmetic import INT_SIZE, converts
from pytest_code2lean.library.floats import EXACT
from pytest_code2lean.library.matching import iterate
from pytest_code2lean.library.optionals import PRESENT
from pytest_code2lean.library.rounding import MAX_LENGTH, SHORT_ENOUGH

WORD = 2**64
EXACT_INTS = "an int that is given for a float is within 2 ** 53 of zero"
WORD_INTS = "each int in the arguments is within 2 ** 64 of zero"

_Bound = Callable[[ir.Expr], ir.Expr | None]


def with_ordinary_numbers(spec: FunctionSpec) -> FunctionSpec:
    """The bounds join `requires`, and are printed as premises. A marked helper's lemma gets its own."""
    bounds: dict[str, _Bound] = {}
    if any(type_.contains(types.FloatType) for type_ in spec.types):
        bounds = {EXACT_INTS: _exact}
        bounds |= {WORD_INTS: _word, SHORT_ENOUGH: _short} if any(map(converts, spec.nodes)) else {}
    if any(isinstance(node, ir.Prim) and node.row is OF_INT and ir.free(node) for node in spec.nodes):
        bounds |= {WORD_INTS: _word}
    return _bounded(spec, bounds) if bounds else spec


def _bounded(spec: FunctionSpec, bounds: dict[str, _Bound]) -> FunctionSpec:
    found = [
        Clause(claim, premise)
        for premise, bound in bounds.items()
        if premise not in spec.premises
        for var in spec.model.parameters
        for claim in _throughout(var, bound)
    ]
    return replace(
        spec,
        # They come first, since `requires` itself may convert an int.
        requires=(*found, *spec.requires),
        premises=(*spec.premises, *dict.fromkeys(clause.text for clause in found)),
        callees=tuple(_bounded(callee, bounds) for callee in spec.callees),
    )


def _at_most(value: ir.Expr, limit: int) -> ir.Expr:
    return apply(ops.AT_MOST, value, ir.Const(limit, INT))


def _exact(value: ir.Expr) -> ir.Expr | None:
    return _at_most(ir.Prim(INT_SIZE, (value,), INT), EXACT) if value.type == FLOAT else None


def _word(value: ir.Expr) -> ir.Expr | None:
    if value.type != INT:
        return None
    return ir.Logic(True, apply(ops.AT_MOST, ir.Const(-WORD, INT), value), _at_most(value, WORD))


def _short(value: ir.Expr) -> ir.Expr | None:
    is_sized = isinstance(value.type, ListType | VarTupleType | StrType | SetType | DictType)
    return _at_most(apply(ops.LEN, _plain(value)), MAX_LENGTH - 1) if is_sized else None


def _plain(value: ir.Expr) -> ir.Expr:
    """A bound reads no argument, so it must not count as a use of an abstract container."""
    return widen(value, value.type.unviewed)


def _throughout(value: ir.Expr, bound: _Bound) -> Iterator[ir.Expr]:
    """The bound, of a value and of each of its parts."""
    type_: Type = value.type
    yield from filter(None, [bound(value)])
    if isinstance(type_, OptionalType):
        inner = _throughout(ir.Prim(PRESENT, (value,), type_.item), bound)
        yield from (ir.Logic(False, apply(ops.IS_NONE, value), claim, BOOL) for claim in inner)
    elif isinstance(type_, ProductType):
        for at, field in enumerate(type_.args):
            yield from _throughout(ir.Field(value, at, field), bound)
    elif isinstance(type_, ListType | VarTupleType | DictType):
        items = iterate(apply(VALUES_OF, _plain(value)) if isinstance(type_, DictType) else _plain(value))
        item = ir.Var(f"bounded'{len(type_.parts)}", items.type.item)
        if claims := list(_throughout(item, bound)):
            yield ir.Quantify(True, item, items, functools.reduce(lambda a, b: ir.Logic(True, a, b), claims))
