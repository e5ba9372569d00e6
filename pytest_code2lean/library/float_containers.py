"""Sums, orders and equality of containers that hold floats.

A container takes an item to equal itself, and what `sorted` does with NaN depends on its algorithm. The model has
neither identity nor that algorithm, so such uses of NaN are outside it.
"""

import sys
from collections.abc import Sequence
from dataclasses import replace

from pytest_code2lean import ir
from pytest_code2lean.ir import effects, lean, types
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.lean_notation import written
from pytest_code2lean.ir.operations import Operation, function
from pytest_code2lean.ir.rows import NotModelled, Row
from pytest_code2lean.ir.types import (
    BOOL,
    EXACT_FLOAT,
    FLOAT,
    INT,
    FloatType,
    ListType,
    OptionalType,
    RecordType,
    TupleType,
    Type,
    VarTupleType,
    iterator_of,
    list_of,
    optional,
    tuple_of,
)
from pytest_code2lean.library import iterables  # noqa: F401  Its rows for ints have to come first.
from pytest_code2lean.library.fitting import widen
from pytest_code2lean.library.float_arithmetic import as_float, is_number
from pytest_code2lean.library.sequences import SORT, SORT_EITHER_WAY
from pytest_code2lean.library.table import Guards, T, mutator, row, unlisted
from pytest_code2lean.library.tuples import product

#: No run can add up enough such ints to pass the largest float.
MODEST = 250
_ITEMS, _LIST = iterator_of(FLOAT), list_of(FLOAT)
_NO_NAN: Guards = {NotModelled: "∀ item' ∈ {0}, Py.Number.isNaN item' = false"}
_NOT_EMPTY: Guards = {ValueError: "{0} ≠ []"}
#: Equal items, such as 1 and 1.0, keep their order.
_EITHER_WAY = "if {1:prop} then List.reverse (Py.sorted (List.reverse {0})) else Py.sorted {0}"

row(ops.SORTED, [_ITEMS], _LIST, "Py.sorted {0}", _NO_NAN, drains=True)
row(function("sorted", 1, "reverse"), [_ITEMS, BOOL], _LIST, _EITHER_WAY, _NO_NAN, drains=True)
mutator(SORT, [_LIST], "Py.sorted {0}", _NO_NAN)
mutator(SORT_EITHER_WAY, [_LIST, BOOL], _EITHER_WAY, _NO_NAN)
for _name, _op in (("min", ops.MINIMUM), ("max", ops.MAXIMUM)):
    _best, _or_default = f"Py.{_name}imum {{0}}", function(_name, 1, "default")
    row(_op, [_ITEMS], FLOAT, _best, _NOT_EMPTY, drains=True)
    for _type, _term in ((FLOAT, _best), (optional(FLOAT), f"some ({_best})")):
        row(_or_default, [_ITEMS, _type], _type, f"if {{0}} = [] then {{1}} else {_term}", drains=True)

#: How each version of Python adds floats up.
SUMS = {(3, 11): "Py.Number.total", (3, 12): "Py.Number.compensated", (3, 13): "Py.Number.compensated"}
if _sum := SUMS.get(sys.version_info[:2]):
    _small = f"∀ item' ∈ {{0}}, Py.Number.intSize item' ≤ 2 ^ {MODEST}"
    row(ops.SUM, [_ITEMS], FLOAT, f"{_sum} (Py.Number.int 0) {{0}}", {NotModelled: _small}, drains=True)
    _small = f"Py.Number.intSize {{1}} ≤ 2 ^ {MODEST} ∧ ({_small})"
    row(ops.SUM_FROM, [_ITEMS, FLOAT], FLOAT, f"{_sum} {{1}} {{0}}", {NotModelled: _small}, drains=True)


def made_alike(op: Operation, args: tuple[ir.Expr, ...]) -> tuple[ir.Expr, ...]:
    """With the start of a sum of floats, or the default of their `min` or `max`, as one of them."""
    is_fold = op.target in (sum, min, max) and len(args) == 2 and args[0].type.args and is_number(args[1].type)
    return (args[0], as_float(args[1])) if is_fold and args[0].type.contains(FloatType) else args


def rows_for(op: Operation, args: Sequence[ir.Expr]) -> list[Row]:
    """For sorting by a key, or picking by one, that is a float or a tuple with one."""
    pairs = args[0].type.item if op in ops.BY_KEY.values() and args[0].type.args else types.NEVER
    key = pairs.item if pairs.is_tuple else types.NEVER
    if not key.contains(FloatType) or not _is_plain(key) or _with_ints(key).lacks("order"):
        return []
    if any(isinstance(part, RecordType) and part.contains(FloatType) for part in key.parts):
        return []
    items, item = iterator_of(tuple_of(key, T)), lean.Local("item'")
    plain = lean.OverItems(True, item, lean.Slot(0), _no_nan(lean.component(item, 0, 2), key))
    if op is ops.SORTED_BY:
        found = unlisted(op, [items, BOOL], list_of(T), "Py.sortedBy {0} {1}", drains=True)
    else:
        found = unlisted(op, [items], T, f"Py.{op.name[:3]}imumBy {{0}}", _NOT_EMPTY, drains=True)
    is_exact = op is not ops.SORTED_BY and isinstance(key, FloatType)
    return [found if is_exact else replace(found, raises=(*found.raises, (NotModelled, plain)))]


def compared(op: Operation, args: Sequence[ir.Expr]) -> ir.Expr | None:
    """`==`, `!=` and `in`, where a float is inside something. None for all else."""
    if op not in (ops.EQUAL, ops.UNEQUAL, ops.IN) or not any(arg.type.contains(FloatType) for arg in args):
        return None
    left, right = args
    if any(map(effects.fails_lazily, args)):
        return None
    if op is ops.IN:
        return _among(left, right)
    both = types.join(left.type, right.type)
    if not both or not _is_plain(both) or _with_ints(both).lacks("equality"):
        return None
    first, second = lean.Slot(0), lean.Slot(1)
    same = _same(first, second, both)
    is_bare = isinstance(types.without_none(both), FloatType)
    # Where one side has no NaN, this adds no case, and it lets a proof use Lean's own equality.
    same = same if is_bare else lean.infix(lean.infix(first, "=", second), "∨", same)
    guards = () if is_bare else ((NotModelled, lean.infix(_no_nan(first, both), "∨", _no_nan(second, both))),)
    used = Row(op, (both, both), BOOL, same if op is ops.EQUAL else lean.negate(same), guards)
    return ir.Prim(used, (widen(left, both), widen(right, both)), BOOL)


def _among(value: ir.Expr, items: ir.Expr) -> ir.Expr | None:
    in_order = isinstance(items.type, ListType | VarTupleType | TupleType) and not items.type.is_abstract
    held = types.join_all([FLOAT, *items.type.args])
    if not in_order or not is_number(value.type) or held != FLOAT:
        return None
    guards: Guards = {NotModelled: f"Py.Number.isNaN {{0}} = false ∨ ({_NO_NAN[NotModelled].format('{1}')})"}
    used = unlisted(ops.IN, [FLOAT, _ITEMS], BOOL, "∃ item' ∈ {1}, Py.Number.eq item' {0} = true", guards)
    return ir.Prim(used, (as_float(value), widen(items, _ITEMS)), BOOL)


def _with_ints(type_: Type) -> Type:
    return types.substituted(type_, {FLOAT: INT, EXACT_FLOAT: INT})


def _is_plain(type_: Type) -> bool:
    """Each float in it is reached through lists, tuples, records and optionals alone."""
    holders = (part for part in type_.parts if part.args and part.contains(FloatType))
    return all(isinstance(part, ListType | VarTupleType | TupleType | RecordType | OptionalType) for part in holders)


def _same(a: lean.Term, b: lean.Term, type_: Type) -> lean.Term:
    if not type_.contains(FloatType):
        return lean.infix(a, "=", b)
    if isinstance(type_, FloatType):
        return written("Py.Number.eq {0} {1} = true", a, b)
    if isinstance(type_, OptionalType):
        inner = _same(written("Option.getD {0} default", a), written("Option.getD {0} default", b), type_.item)
        return written("({0} = none ↔ {1} = none) ∧ ({0} = none ∨ {2})", a, b, inner)
    if isinstance(type_, ListType | VarTupleType):
        pair = lean.Local(f"pair'{len(type_.parts)}")
        each = _same(lean.component(pair, 0, 2), lean.component(pair, 1, 2), type_.item)
        return written(
            "Py.len {0} = Py.len {1} ∧ {2}", a, b, lean.OverItems(True, pair, lean.apply("List.zip", a, b), each)
        )
    field = product(type_).field
    return lean.conjoin([_same(field(a, at), field(b, at), inner) for at, inner in enumerate(type_.args)])


def _no_nan(value: lean.Term, type_: Type) -> lean.Term:
    if not type_.contains(FloatType):
        return lean.TRUE
    if isinstance(type_, FloatType):
        return written("Py.Number.isNaN {0} = false", value)
    if isinstance(type_, OptionalType):
        return written("{0} = none ∨ {1}", value, _no_nan(written("Option.getD {0} default", value), type_.item))
    if isinstance(type_, ListType | VarTupleType):
        item = lean.Local(f"item'{len(type_.parts)}")
        return lean.OverItems(True, item, value, _no_nan(item, type_.item))
    return lean.conjoin([_no_nan(product(type_).field(value, at), inner) for at, inner in enumerate(type_.args)])
