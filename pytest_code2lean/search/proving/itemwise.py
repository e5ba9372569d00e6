"""Claims about one item of a list, at `POSITION`, from what the code and the contract say of items."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.spec import OUTCOME
from pytest_code2lean.ir.types import BOOL, INT, ListType, list_of
from pytest_code2lean.library import apply
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving.places import Place
from pytest_code2lean.search.proving.segments import Ruler

Claims = Iterator[ir.Expr | None]
_COLUMN = ir.Var("k'column", INT)
_MOST_TESTS, _MOST_TABULATED = 6, 3


def tested(place: Place, items: ir.Expr) -> Claims:
    """A test that the code makes of one item, said of another, and its opposite."""
    tests = [term for term in place.terms if b.applies(term, *ops.COMPARISONS, ops.IN) or isinstance(term, ir.Call)]
    about = [(test, read) for test in tests if test.type == BOOL for read in _reads(test, items)]
    for test, read in about[:_MOST_TESTS]:
        alone = ir.substitute(test, {read: b.item(items, b.POSITION)})
        # Comparisons with an item, and the order of the items, are guessed already.
        sides = test.args if b.applies(test, *ops.COMPARISONS) else ()
        if read not in sides:
            yield from _ways(alone)
        is_order = b.applies(test, *ops.ORDERINGS) and set(sides) <= set(_reads(test, items))
        if not is_order and (moved := _at_position(test, read.args[1])) and moved != alone:
            yield from _ways(moved)


def _reads(expr: ir.Expr, items: ir.Expr) -> list[ir.Prim]:
    return [term for term in b.subterms(expr) if b.applies(term, ops.ITEM) and term.args[0] == items]


def _at_position(expr: ir.Expr, index: ir.Expr) -> ir.Expr | None:
    """With its variable moved so that `index` is `POSITION`."""
    if isinstance(index, ir.Var):
        return b.bind(expr, {index.name: b.POSITION})
    if b.applies(index, ops.ADD, ops.SUBTRACT) and isinstance(by := index.args[1], ir.Const):
        back = b.offset(b.POSITION, -by.value if index.op is ops.ADD else by.value)
        return b.simplified(ir.substitute(expr, {index.args[0]: back}))
    return ir.substitute(expr, {index: b.POSITION})


def _ways(test: ir.Expr) -> Claims:
    if b.applies(test, *ops.COMPARISONS) and test.args[0].type == INT:
        yield from (
            b.make(op, *test.args) for op in (ops.EQUAL, ops.AT_MOST, ops.AT_LEAST, ops.LESS, ops.GREATER, ops.UNEQUAL)
        )
    else:
        yield from (test, b.negation(test))


def promised(place: Place, items: ir.Expr) -> Claims:
    """What a quantifier of the contract says of each item, and what one of its comprehensions makes each."""
    item = b.item(items, b.POSITION)
    for binder in (each for each in place.promised if isinstance(each, ir.Map | ir.Quantify)):
        counts = b.applies(binder.source, ops.RANGE)
        own = b.POSITION if counts else b.item(binder.source, b.POSITION)
        if isinstance(binder, ir.Map):
            values = [own, apply(ops.ADD, binder.source.args[0], own)] if counts else [own]  # type: ignore[union-attr]
            made = (b.simplified(b.bind(binder.element, {binder.var.name: value})) for value in values)
            yield from (b.make(ops.EQUAL, item, each) for each in made if each.type == item.type and not binder.test)
        if counts and place.moves(items):
            # A table may hold a part of what the contract computes for each position.
            parts = (each for each in b.subterms(*ir.children(binder)[1:]) if each.type == item.type)
            worked = [each for each in parts if binder.var in ir.free(each) and _is_worked(each)][:_MOST_TESTS]
            yield from (b.make(ops.EQUAL, item, b.bind(each, {binder.var.name: b.POSITION})) for each in worked)
        if test := binder.test:
            value = b.POSITION if counts else item
            if value.type == binder.var.type:
                yield from (claim := b.bind(test, {binder.var.name: value}), b.negation(claim))


def stored(place: Place, items: ir.Expr) -> Claims:
    """An item has the value that the code gives it, or the one that it had at first."""
    for term in (term for term in place.terms if b.applies(term, ops.SET_ITEM) and term.args[0] == items):
        if value := _at_position(term.args[2], term.args[1]):
            yield b.make(ops.EQUAL, b.item(items, b.POSITION), value)


def totals(place: Place, items: ir.Expr) -> Claims:
    """An item is the sum of another list's items up to about its position."""
    stores = (term.args[2] for term in place.terms if b.applies(term, ops.SET_ITEM) and term.args[0] == items)
    added = (term for term in place.terms if b.applies(term, ops.ADD) and _reads(term, items))
    read = (each.args[0] for term in (*stores, *added) for each in b.subterms(term) if b.applies(each, ops.ITEM))
    for other in dict.fromkeys(each for each in read if each.type == items.type == list_of(INT)):
        whole = next((each for each in place.lists if place.is_earlier(each)), other) if other == items else other
        for by in (0, 1):
            yield b.make(
                ops.EQUAL,
                b.item(items, b.POSITION),
                b.make(ops.SUM, b.part(ops.PREFIX, whole, b.offset(b.POSITION, by))),
            )


def tabulated(place: Place, ruler: Ruler, items: ir.Expr) -> Claims:
    """An item of a table is what the contract computes, for arguments that are cut down to its position."""
    item = b.item(items, b.POSITION)
    cursors = [each for each in place.integers if isinstance(each, ir.Var) and each.name in place.counting][:3]
    if item.type == INT or item.type == BOOL:
        for whole in _wholes(place, item):
            yield from (b.make(ops.EQUAL, item, part) for part in _cut_down(whole, [b.POSITION], cursors))
            # A list of one length may be a window on the latest values.
            for cursor in cursors[:1] if len(set(ruler.column(size := apply(ops.LEN, items)))) == 1 else ():
                latest = apply(ops.SUBTRACT, apply(ops.ADD, cursor, b.POSITION), size)
                yield from (b.make(ops.EQUAL, item, part) for part in _cut_down(whole, [latest], []))
    elif isinstance(item.type, ListType):
        size, cell = apply(ops.LEN, item), b.item(item, _COLUMN)
        sizes = [*place.integers, *(apply(ops.LEN, each) for each in ruler.lists)]
        yield from (
            apply(ops.EQUAL, size, b.offset(each, by)) for each in sizes if not place.moves(each) for by in (0, 1)
        )
        for whole in _wholes(place, cell):
            for part in _cut_down(whole, [b.POSITION, _COLUMN], []):
                if same := b.make(ops.EQUAL, cell, part):
                    yield ir.Quantify(True, _COLUMN, apply(ops.RANGE, b.ZERO, size), same)
                    yield b.simplified(b.bind(same, {_COLUMN.name: b.ZERO}))


def _wholes(place: Place, like: ir.Expr) -> Sequence[ir.Expr]:
    usable = (piece for piece in place.pieces if piece.type == like.type and OUTCOME not in b.names(piece))
    return list(filter(_is_worked, usable))[:_MOST_TABULATED]


def _is_worked(piece: ir.Expr) -> bool:
    is_plain = b.is_linear(piece) or b.applies(piece, ops.LEN, ops.ITEM, *ops.COMPARISONS)
    return not is_plain and not isinstance(piece, ir.Var | ir.Logic)


def _cut_down(whole: ir.Expr, positions: Sequence[ir.Expr], cursors: Sequence[ir.Expr]) -> Iterator[ir.Expr]:
    """Each position takes the place of one of its sizes, and a cursor may take that of another."""
    terms = b.subterms(whole)
    sizes = [each for each in terms if each.type == INT and b.names(each) <= b.names(whole) and b.is_linear(each)]
    sizes = [each for each in sizes if isinstance(each, ir.Var) or b.applies(each, ops.LEN)]
    measured = {each.args[0] for each in sizes if isinstance(each, ir.Prim)}
    sizes += [var for var in terms if var in ir.free(whole) and b.is_sequence(var) and var not in measured]
    for places in (positions, *((*positions, cursor) for cursor in cursors)):
        for chosen in itertools.permutations(sizes[:4], len(places)):
            options = [[*_cuts(size, at)] for size, at in zip(chosen, places, strict=True)]
            for cuts in itertools.product(*options):
                yield b.simplified(b.cut_down(whole, dict(zip(chosen, cuts, strict=True))))


def _cuts(size: ir.Expr, at: ir.Expr) -> Iterator[ir.Expr]:
    if size.type == INT:
        yield from (b.offset(at, by) for by in (0, 1, -1, 2)[: 3 if at in (b.POSITION, _COLUMN) else 4])
    else:
        yield from (b.part(ops.PREFIX, size, b.offset(at, by)) for by in (0, 1, -1))
        yield b.part(ops.SUFFIX, size, at)
