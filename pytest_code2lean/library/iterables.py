"""Iterators, which are lists in Lean, and the builtins that take any iterable."""

from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.operations import Cost, function
from pytest_code2lean.ir.rows import Digits, NotModelled
from pytest_code2lean.ir.types import BOOL, INT, IteratorType, Type, iterator_of, list_of, optional, tuple_of, vtuple_of
from pytest_code2lean.library.sequences import Lists
from pytest_code2lean.library.table import ORDERED, POSITIVE, Guards, T, U, row, unlisted


class Iterators(Lists, of=IteratorType): ...


_ITEMS, _INTS, _OTHERS, _IN_ORDER = iterator_of(T), iterator_of(INT), iterator_of(U), iterator_of(ORDERED)
_PAIRS, _BY_KEY = iterator_of(tuple_of(T, U)), iterator_of(tuple_of(ORDERED, T))
_HAS_A_STEP: Guards = {ValueError: "{2} ≠ 0"}
_NOT_EMPTY: Guards = {ValueError: "{0} ≠ []"}
_PAIRWISE = function("itertools.pairwise", 1, costs=(Cost.COPYING,))

row(ops.RANGE, [INT, INT], _INTS, "Py.range {0} {1}")
for steps in (POSITIVE, range(-POSITIVE.stop, 0)):
    row(ops.STEPPED_RANGE, [INT, INT, INT], _INTS, "Py.rangeBy {0} {1} {2}", literals={2: steps})
row(ops.STEPPED_RANGE, [INT, INT, INT], _INTS, "Py.rangeBy {0} {1} {2}", _HAS_A_STEP)
row(ops.RANGE_LENGTH, [INT, INT, INT], INT, "Py.rangeLength {0} {1} {2}", _HAS_A_STEP)
row(ops.ENUMERATE, [_ITEMS, INT], iterator_of(tuple_of(INT, T)), "Py.enumerate {0} {1}")
row(ops.ZIP, [_ITEMS, _OTHERS], _PAIRS, "List.zip {0} {1}")
#: Python raises only when the shorter one runs out. `strictly` puts its ValueError back where that makes no difference.
STRICT_ZIP = row(
    ops.STRICT_ZIP, [_ITEMS, _OTHERS], _PAIRS, "List.zip {0} {1}", {NotModelled: "Py.len {0} = Py.len {1}"}
)
row(_PAIRWISE, [_ITEMS], iterator_of(tuple_of(T, T)), "List.zip {0} (Py.drop {0} 1)", repeats=True)
row(function("itertools.accumulate", 1), [_INTS], _INTS, "Py.accumulate {0}", exact=True)
row(ops.CHAIN, [_ITEMS, _ITEMS], _ITEMS, "{0} ++ {1}")
row(ops.FIRST, [_ITEMS, T], T, "List.headD {0} {1}")
row(ops.REVERSED, [_ITEMS], _ITEMS, "List.reverse {0}")
row(ops.LIST, [_ITEMS], list_of(T), "{0}", drains=True)
row(ops.TUPLE, [_ITEMS], vtuple_of(T), "{0}", drains=True)
FLATTEN = unlisted(ops.FLATTEN, [iterator_of(_ITEMS)], _ITEMS, "List.flatten {0}")

row(ops.SORTED_BY, [_BY_KEY, BOOL], list_of(T), "Py.sortedBy {0} {1}", drains=True)
row(ops.MIN_BY, [_BY_KEY], T, "Py.minimumBy {0}", _NOT_EMPTY, drains=True)
row(ops.MAX_BY, [_BY_KEY], T, "Py.maximumBy {0}", _NOT_EMPTY, drains=True)


def _fold(
    op: ops.Operation,
    params: list[Type],
    result: Type,
    lean: str,
    raises: Guards | None = None,
    digits: Digits | None = None,
) -> None:
    row(op, params, result, lean, raises, drains=True, any_order=True, digits=digits)


_fold(ops.SUM, [_INTS], INT, "Py.sum {0}", digits=Digits.GROWS_IF_REPEATED)
_fold(ops.SUM_FROM, [_INTS, INT], INT, "{1} + Py.sum {0}", digits=Digits.GROWS_IF_REPEATED)
_fold(ops.PRODUCT, [_INTS], INT, "Py.product {0}", digits=Digits.GROWS)
_fold(ops.SORTED, [_IN_ORDER], list_of(ORDERED), "Py.sorted {0}")
_fold(
    function("sorted", 1, "reverse"),
    [_IN_ORDER, BOOL],
    list_of(ORDERED),
    "if {1:prop} then List.reverse (Py.sorted {0}) else Py.sorted {0}",
)
for name, op, best in (("min", ops.MINIMUM, "Py.minimum {0}"), ("max", ops.MAXIMUM, "Py.maximum {0}")):
    _or_default = function(name, 1, "default", rejects_none=True, passes_on=True)
    _fold(op, [_IN_ORDER], ORDERED, best, _NOT_EMPTY)
    _fold(_or_default, [_IN_ORDER, ORDERED], ORDERED, f"if {{0}} = [] then {{1}} else {best}")
    _fold(
        _or_default, [_IN_ORDER, optional(ORDERED)], optional(ORDERED), f"if {{0}} = [] then {{1}} else some ({best})"
    )
