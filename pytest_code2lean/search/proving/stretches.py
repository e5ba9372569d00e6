"""Claims about every item of a segment, or every two items, each for the widest segments that the traces bear out."""

from __future__ import annotations

import functools
import itertools
import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.interpreter import FAILED
from pytest_code2lean.ir.types import INT, STR, ProductType
from pytest_code2lean.library import apply
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving import itemwise
from pytest_code2lean.search.proving.places import Place
from pytest_code2lean.search.proving.pointers import GIVEN
from pytest_code2lean.search.proving.segments import Ruler, Segment, widest

Priced = Iterator[tuple[ir.Expr, float]]
_LEFT = ir.Var("k'left", INT)
#: Each comes after those that imply it.
_RELATIONS: dict[ops.Operation, Callable[[Any, Any], bool]] = {
    ops.EQUAL: operator.eq,
    ops.LESS: operator.lt,
    ops.GREATER: operator.gt,
    ops.AT_MOST: operator.le,
    ops.AT_LEAST: operator.ge,
    ops.UNEQUAL: operator.ne,
}
_MOST_SEGMENTS, _MOST_LISTS = 3, 5


@dataclass(frozen=True, eq=False)
class _View:
    """The items of a list, or one field of each."""

    items: ir.Expr
    field: int | None
    rows: Sequence[Sequence[Any]]

    def at(self, position: ir.Expr) -> ir.Expr:
        item = b.item(self.items, position)
        return item if self.field is None else ir.Field(item, self.field, item.type.args[self.field])

    @functools.cached_property
    def type(self) -> object:
        return self.at(b.POSITION).type

    @property
    def relations(self) -> Sequence[ops.Operation]:
        return list(_RELATIONS) if self.type in (INT, STR) else (ops.EQUAL, ops.UNEQUAL)


class Stretches:
    def __init__(self, place: Place) -> None:
        self._place, self._ruler = place, Ruler(place)
        self._lists = self._ruler.lists[:_MOST_LISTS]
        self._wholes = [next(self._viewed(items)) for items in self._lists]
        # Of what a list was before it changed, only where its items went is of interest.
        current = [items for items in self._lists if not place.is_earlier(items)]
        self._views = [view for items in current for view in self._viewed(items)]
        #: The widest segment of each that is in order.
        self._sorted: dict[_View, list[int]] = {}
        self._cases = [(guard, self._ruler.where(guard)) for guard in place.guards]

    def _viewed(self, items: ir.Expr) -> Iterator[_View]:
        rows = [() if each is FAILED else each for each in self._ruler.column(items)]
        yield _View(items, None, rows)
        if isinstance(item := b.item(items, b.POSITION).type, ProductType):
            for field in range(len(item.args))[:3]:
                yield _View(items, field, [[each[field] for each in row] for row in rows])

    def claims(self) -> Priced:
        found = itertools.chain(self._ordered(), self._compared(), self._apart(), self._moved(), self._others())
        return ((claim, cost) for claim, cost in found if self._place.moves(claim))

    def _said(
        self,
        segments: Sequence[Segment],
        holds: Callable[[int], bool],
        said: Callable[[Segment], ir.Expr],
        known: list[int],
    ) -> Iterator[ir.Expr]:
        """In every case, and then more in some. `known` has the bits of which as much has been said, and gets these."""
        for guard, case in ((None, -1), *self._cases):
            fitting = [each for each in segments if holds(each.bits & case)]
            for segment in itertools.islice(
                widest(fitting, case, functools.reduce(operator.or_, known, 0)), _MOST_SEGMENTS
            ):
                known.append(segment.bits & case)
                yield b.either(b.negation(guard), said(segment)) if guard else said(segment)

    def _own(self, items: ir.Expr) -> list[Segment]:
        """What is true outside the part of a list that a helper is given is so by the grace of its callers."""
        ends = {var.name for var in self._place.function.parameters} & self._place.pointing_into(items)
        is_part = len(ends) > 1 and self._place.function.mutates
        return [each for each in self._ruler.inside(items) if each.is_inner or not is_part]

    def _each(self, segments: Sequence[Segment], claim: ir.Expr, true: int, known: list[int]) -> Iterator[ir.Expr]:
        single = b.applies(claim, ops.EQUAL) and not any(self._place.moves(each) for each in claim.args[1:])

        def holds(bits: int) -> bool:
            return not bits & ~true and bool(single or bits & bits >> 1)

        return self._said(segments, holds, lambda each: b.for_all(each.low, each.high, claim), known)

    def _compared(self) -> Priced:
        """With one value. If that is an item, it may not be there."""
        place, ruler = self._place, self._ruler
        compared = [
            side
            for term in (*place.terms, *place.promised)
            if b.applies(term, *ops.COMPARISONS, ops.IN, ops.MAX, ops.MIN, ops.INDEX, ops.COUNT)
            for side in term.args
            if isinstance(side, ir.Const | ir.Var)
            or b.applies(side, ops.MAXIMUM, ops.MINIMUM)
            or (b.applies(side, ops.ITEM) and b.is_linear(side.args[1]))
        ]
        counting = place.counting - {GIVEN}
        held = [value for value in place.values if not (b.names(value) & counting or place.is_earlier(value))]
        for view in self._views:
            cursors = [
                each for each in ruler.cursors(view.items) if place.moves(each) and not isinstance(each, ir.Prim)
            ]
            reads = [view.at(cursor) for cursor in cursors if view.at(cursor) in place.terms]
            literals = [b.ZERO] if place.moves(view.items) and not self._sorted.get(view) else []
            values = [each for each in (*held, *reads, *compared, *literals) if each.type == view.type]
            values = [each for each in values if not (isinstance(each, ir.Var) and each.name in counting)]
            if view.items.type == STR:
                values = [each for each in values if all(v is FAILED or len(v) == 1 for v in ruler.column(each))]
            if self._sorted.get(view) == [each.bits for each in ruler.inside(view.items)[:1]]:
                values = [each for each in values if not (b.applies(each, ops.ITEM) and each.args[0] == view.items)]
            for value in place.distinct(values):
                column, known = ruler.column(value), dict[ops.Operation, list[int]]()
                present = _present(value) if FAILED in column else None
                for op in view.relations:
                    rows = zip(view.rows, column, strict=True)
                    true = ruler.marking(
                        [bool(present) if v is FAILED else _RELATIONS[op](x, v) for x in r] for r, v in rows
                    )
                    known[op] = [bits for other in _implying(op) for bits in known.get(other, ())]
                    if claim := b.make(op, view.at(b.POSITION), value):
                        for found in self._each(self._own(view.items), claim, true, known[op]):
                            yield (
                                found
                                if not present or place.holds(found, place.sample)
                                else b.either(b.negation(present), found),
                                1.3,
                            )

    def _ordered(self) -> Priced:
        for view in (view for view in self._views if view.type == INT):
            known: dict[ops.Operation, list[int]] = {}
            for op in (ops.LESS, ops.GREATER, ops.AT_MOST, ops.AT_LEAST):
                known[op] = [bits for other in _implying(op) for bits in known.get(other, ())]
                yield from ((claim, 1.3) for claim in self._in_order(view, op, known[op]))
            self._sorted[view] = sorted(known[ops.AT_MOST], key=int.bit_count)[-1:]

    def _in_order(self, view: _View, op: ops.Operation, known: list[int]) -> Iterator[ir.Expr]:
        true = self._ruler.marking(map(_RELATIONS[op], row, row[1:]) for row in view.rows)
        pair = apply(op, view.at(_LEFT), view.at(b.POSITION))
        return self._said(
            self._own(view.items),
            lambda bits: not bits & bits >> 1 & ~true and bool(bits & bits >> 2),
            lambda each: b.for_all(each.low, each.high, b.for_all(each.low, b.POSITION, pair, _LEFT)),
            known,
        )

    def _apart(self) -> Priced:
        """Each item of one segment is below each item of another."""
        numbers = [view for view in self._views if view.type == INT]
        for lower, upper in itertools.product(numbers, repeat=2):
            if not self._place.moves(lower.items) and not self._place.moves(upper.items):
                continue
            known = [(bits, bits) for bits in self._sorted.get(lower, ()) if lower is upper]
            for op in (ops.LESS, ops.AT_MOST):
                pair, found = apply(op, lower.at(_LEFT), upper.at(b.POSITION)), 0
                for first, second in self._separated(lower, upper, op):
                    both = self._ruler.beside(first.bits) & self._ruler.beside(second.bits)
                    if found < _MOST_SEGMENTS and all(both & (first.bits & ~a | second.bits & ~c) for a, c in known):
                        known.append((first.bits, second.bits))
                        found += 1
                        yield b.for_all(second.low, second.high, b.for_all(first.low, first.high, pair, _LEFT)), 1.5

    def _separated(self, lower: _View, upper: _View, op: ops.Operation) -> list[tuple[Segment, Segment]]:
        ruler, related, same = self._ruler, _RELATIONS[op], lower.items == upper.items
        rows = list(zip(lower.rows, upper.rows, strict=True))
        longest = max((len(row) for pair in rows for row in pair), default=0)
        #: By how far the upper item is ahead: the lower ones that are not below it.
        failing = {
            ahead: ruler.marking(
                [0 <= at + ahead < len(ys) and not related(x, ys[at + ahead]) for at, x in enumerate(xs)]
                for xs, ys in rows
            )
            for ahead in range(1 - longest, longest)
        }
        found = []
        seconds = [each for each in self._own(upper.items) if each.is_wide]
        for first in (each for each in self._own(lower.items) if each.is_wide):
            spoilt = first.bits if same else 0
            for ahead, bits in failing.items():
                spoilt |= (first.bits & bits) << ahead if ahead >= 0 else (first.bits & bits) >> -ahead
            fitting = widest([each for each in seconds if not each.bits & spoilt], ruler.beside(first.bits))
            found += [(first, second) for second in fitting]
        return sorted(found, key=lambda pair: -pair[0].bits.bit_count() * pair[1].bits.bit_count())

    def _moved(self) -> Priced:
        """An item is one of another list: at the same place, beside it, or mirrored."""
        ruler, place = self._ruler, self._place
        for view, source in itertools.product(self._wholes, repeat=2):
            if place.is_earlier(view.items):
                continue
            cursors = place.distinct([*ruler.cursors(view.items), *ruler.cursors(source.items)])
            if view.type != source.type or (self._place.moves(source.items) and not self._place.moves(view.items)):
                continue
            size, still = apply(ops.LEN, source.items), [each for each in cursors if not self._place.moves(each)]
            sums = [b.offset(size, -1), *(apply(ops.ADD, *pair) for pair in itertools.combinations(still[:3], 2))]
            shifts: list[ir.Expr] = [
                b.ZERO,
                b.ONE,
                b.number(-1),
                *(each for each in cursors if isinstance(each, ir.Var)),
            ]
            shifts += [apply(ops.SUBTRACT, size, apply(ops.LEN, view.items))]
            ways = [(1, shift) for shift in self._place.distinct(shifts) if view is not source]
            for sign, start in (*ways, *((-1, total) for total in sums)):
                rows = zip(view.rows, source.rows, ruler.column(start), strict=True)
                true = ruler.marking(
                    [
                        by is not FAILED and 0 <= by + sign * at < len(ys) and x == ys[by + sign * at]
                        for at, x in enumerate(xs)
                    ]
                    for xs, ys, by in rows
                )
                there = b.simplified(
                    apply(ops.ADD, b.POSITION, start) if sign > 0 else apply(ops.SUBTRACT, start, b.POSITION)
                )
                if same := b.make(ops.EQUAL, view.at(b.POSITION), source.at(there)):
                    yield from ((claim, 1.3) for claim in self._each(ruler.inside(view.items), same, true, []))

    def _others(self) -> Priced:
        place, ruler = self._place, self._ruler
        for items in (view.items for view in self._views if view.field is None):
            made = [(itemwise.tested(place, items), 1.6), (itemwise.promised(place, items), 1.2)]
            if place.moves(items):
                made += [(itemwise.tabulated(place, ruler, items), 1.1), (itemwise.stored(place, items), 1.4)]
                made += [(itemwise.totals(place, items), 1.3)]
            for claims, cost in made:
                for claim in dict.fromkeys(filter(None, claims)):
                    if true := ruler.evaluated(claim, items):
                        yield from ((found, cost) for found in self._each(self._own(items), claim, true, []))


def _implying(op: ops.Operation) -> tuple[ops.Operation, ...]:
    return {
        ops.AT_MOST: (ops.EQUAL, ops.LESS),
        ops.AT_LEAST: (ops.EQUAL, ops.GREATER),
        ops.UNEQUAL: (ops.LESS, ops.GREATER),
    }.get(op, ())


def _present(value: ir.Expr) -> ir.Expr | None:
    """When an item is there."""
    read = next((term for term in b.subterms(value) if b.applies(term, ops.ITEM)), None)
    return read and apply(ops.LESS, read.args[1], apply(ops.LEN, read.args[0]))
