"""`list` and `tuple[T, ...]`, and what text and bytes do as sequences."""

import ast

from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.operations import Cost, function, method
from pytest_code2lean.ir.types import (
    BOOL,
    BYTEARRAY,
    BYTES,
    INT,
    STR,
    ListType,
    Type,
    VarTupleType,
    iterator_of,
    list_of,
    optional,
    vtuple_of,
)
from pytest_code2lean.library.containers import SEQUENCE_SPOILERS, Collection, sized
from pytest_code2lean.library.families import Strategy, family
from pytest_code2lean.library.table import COMPARABLE, ORDERED, Guards, T, mutator, row


class Lists(Collection[Type], of=ListType, annotations=[list]):
    arity = 1
    plain, spoilers = list, SEQUENCE_SPOILERS

    def strategy(self) -> Strategy:
        return "lists", family(self.item_type).strategy()


class VarTuples(Collection[Type], of=VarTupleType):
    plain = tuple

    def strategy(self) -> Strategy:
        return "builds", tuple, ("lists", family(self.item_type).strategy())

    @property
    def classes(self) -> tuple[type, ...]:
        return (tuple,)


SORT, SORT_EITHER_WAY = method("sort", 0, leaves="sorted({0})"), method("sort", 0, "reverse")
INDEX_FROM = method("index", 2)
BISECTIONS = tuple(function(f"bisect.bisect_{side}", 2) for side in ("left", "right"))
IN_BOUNDS: Guards = {IndexError: "-Py.len {0} ≤ {1} ∧ {1} < Py.len {0}"}
_HAS_ITEM: Guards = {ValueError: "{1} ∈ {0}"}
_LIST, _ITEMS, _END = list_of(T), iterator_of(T), optional(INT)
_REVERSE = method("reverse", 0, costs=(Cost.COPYING,), leaves="{0}[::-1]")

row(ops.ITEM, [STR, INT], STR, "[Py.get {0} {1}]", IN_BOUNDS)
for sequence, item in ((BYTES, INT), (_LIST, T), (vtuple_of(T), T)):
    row(ops.ITEM, [sequence, INT], item, "Py.get {0} {1}", IN_BOUNDS)

for sequence in (STR, BYTES, _LIST, vtuple_of(T)):
    sized(sequence)
    row(ops.ADD, [sequence, sequence], sequence, "{0} ++ {1}")
    row(ops.MULTIPLY, [sequence, INT], sequence, "Py.times {0} {1}", repeats=True, sized_by=(1,))
    row(ops.MULTIPLY, [INT, sequence], sequence, "Py.times {1} {0}", repeats=True, sized_by=(0,))
    row(ops.WHOLE, [sequence], sequence, "{0}")
    row(ops.PREFIX, [sequence, INT], sequence, "Py.take {0} {1}")
    row(ops.SUFFIX, [sequence, INT], sequence, "Py.drop {0} {1}")
    row(ops.SLICE, [sequence, INT, INT], sequence, "Py.slice {0} {1} {2}")
    row(ops.BACKWARDS, [sequence], sequence, "List.reverse {0}")
    row(ops.STEPPED_SLICE, [sequence, _END, _END, INT], sequence, "Py.sliceBy {0} {1} {2} {3}", {ValueError: "{3} ≠ 0"})

for sequence in (list_of(COMPARABLE), vtuple_of(COMPARABLE)):
    row(ops.IN, [COMPARABLE, sequence], BOOL, "{0} ∈ {1}")
    row(ops.COUNT, [sequence, COMPARABLE], INT, "Py.count {0} {1}")
    row(ops.INDEX, [sequence, COMPARABLE], INT, "Py.index {0} {1}", _HAS_ITEM)
    _later = "Py.len (Py.take {0} {2}) + Py.index (Py.drop {0} {2}) {1}"
    row(INDEX_FROM, [sequence, COMPARABLE, INT], INT, _later, {ValueError: "{1} ∈ Py.drop {0} {2}"})

for sequence, item in ((_LIST, T), (BYTEARRAY, INT)):
    row(ops.COPY, [sequence], sequence, "{0}")
    mutator(ops.DELETE_ITEM, [sequence, INT], "Py.delete {0} {1}", IN_BOUNDS)
    mutator(ops.DELETE_SLICE, [sequence, _END, _END], "Py.splice {0} {1} {2} []")
    mutator(_REVERSE, [sequence], "List.reverse {0}")
    mutator(ops.CLEAR, [sequence], "List.take 0 {0}")
    row(ops.POP_LAST, [sequence], item, "Py.get {0} (-1)", {IndexError: "{0} ≠ []"}, becomes="List.dropLast {0}")
    row(ops.POP, [sequence, INT], item, "Py.get {0} {1}", IN_BOUNDS, becomes="Py.delete {0} {1}")

mutator(ops.SET_ITEM, [_LIST, INT, T], "Py.set {0} {1} {2}", IN_BOUNDS)
mutator(ops.SET_WHOLE, [_LIST, _ITEMS], "{1}", drains=True)
mutator(ops.SET_SLICE, [_LIST, _END, _END, _ITEMS], "Py.splice {0} {1} {2} {3}", drains=True)
mutator(
    ops.SET_STEPPED_SLICE,
    [_LIST, _END, _END, INT, _ITEMS],
    "if {3} = 1 then Py.splice {0} {1} {2} {4} else Py.scatter {0} {1} {2} {3} {4}",
    {ValueError: "{3} ≠ 0 ∧ ({3} = 1 ∨ Py.len (Py.indexes {0} {1} {2} {3}) = Py.len {4})"},
)
mutator(ops.APPEND, [_LIST, T], "{0} ++ [{1}]")
mutator(ops.EXTEND, [_LIST, _ITEMS], "{0} ++ {1}")
mutator(ops.ADD_IN_PLACE, [_LIST, _ITEMS], "{0} ++ {1}")
mutator(ops.IN_PLACE[ast.Mult], [_LIST, INT], "Py.times {0} {1}", repeats=True, sized_by=(1,))
mutator(ops.INSERT, [_LIST, INT, T], "{2} :: {0}", literals={1: (0,)})
mutator(ops.INSERT, [_LIST, INT, T], "Py.insert {0} {1} {2}")
mutator(method("remove", 1), [list_of(COMPARABLE), COMPARABLE], "List.erase {0} {1}", _HAS_ITEM)
mutator(SORT, [list_of(ORDERED)], "Py.sorted {0}")
mutator(SORT_EITHER_WAY, [list_of(ORDERED), BOOL], "if {1:prop} then List.reverse (Py.sorted {0}) else Py.sorted {0}")
for side, bisection in zip(("left", "right"), BISECTIONS, strict=True):
    _where = f"Py.bisect{side.title()} {{0}} {{1}}"
    row(bisection, [list_of(ORDERED), ORDERED], INT, _where)
    row(bisection, [vtuple_of(ORDERED), ORDERED], INT, _where)
    mutator(function(f"bisect.insort_{side}", 2), [list_of(ORDERED), ORDERED], f"Py.insert {{0}} ({_where}) {{1}}")
