"""The contract, said of the part of the work that a loop has done so far."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.operations import Operation
from pytest_code2lean.ir.types import BOOL, INT, STR, ListType, Type
from pytest_code2lean.library import apply
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving import days, paths
from pytest_code2lean.search.proving.sites import Site

Change = dict[ir.Expr, ir.Expr]
_MAX_CURSORS = 4
_MAX_SEQUENCES = 5


def cursors(site: Site) -> list[ir.Expr]:
    """Integers that may say how far the loop has come."""
    found: list[ir.Expr] = [site.clock[0]] if site.clock else days.cursors(site)
    positions = [term.args[1] for term in site.terms if b.applies(term, *b.POSITIONAL) and term.args[1].type == INT]
    if site.counter:
        targets = [value for value in site.terms if value.type == INT and _is_linear(value)]
        leading = [node.value for node in site.loop.body[:1] if isinstance(node, ir.Assign)]
        shifts = {b.offset(site.counter.index, by) for by in (-1, 1)}
        moved = [term for term in (*leading, *positions) if term in targets and term not in shifts]
        found += [term for term in moved if b.names(term) & site.moving == {site.counter.index.name}]
        found += [var for var in site.state if var in positions]
    else:
        tested = b.names(site.tests[0]).union(*map(b.names, positions))
        stepped = {
            var.name
            for var in site.state
            if any(b.is_step(end.values.get(var.name), var) for _, end in paths.ends(site.body))
        }
        found += [var for var in site.state if var.type == INT and var.name in tested | stepped]
        found += [
            apply(ops.LEN, var)
            for var in site.state
            if b.is_sequence(var) and var.name in tested and not site.keeps_length(var)
        ]
    return list(dict.fromkeys(found))[:_MAX_CURSORS]


def _is_linear(expr: ir.Expr) -> bool:
    if b.applies(expr, ops.ADD, ops.SUBTRACT, ops.MULTIPLY, ops.NEGATE):
        return all(map(_is_linear, expr.args))
    return isinstance(expr, ir.Var | ir.Const) or b.applies(expr, ops.LEN)


def variants(site: Site, positions: list[ir.Expr], piece: ir.Expr) -> Iterator[list[ir.Expr]]:
    """Families of ways to cut a piece down to the work done or left. In each, the plainest comes first."""
    inner = [term for term in b.subterms(piece) if b.names(term) <= site.still and not isinstance(term, ir.Const)]
    sequences = _sequences(inner)
    for cursor in positions:
        for side, offsets in ((ops.PREFIX, (0, 1, -1)), (ops.SUFFIX, (0, 1, -1))):
            yield [
                b.cut_down(piece, {sequence: _cut(side, sequence, b.offset(cursor, by)) for sequence in group})
                for by in offsets
                for group in sequences
            ]
    # The code may go through it in another order.
    for (items, passed), (sequence, *_) in itertools.product(_passed(site, positions), sequences):
        if items != sequence and site.reorders(items, sequence):
            yield [b.cut_down(piece, {sequence: _cut(ops.PREFIX, items, passed)})]
    # The code may go through it from the end.
    reads = [term.args for term in site.terms if b.applies(term, ops.ITEM)]
    is_backward = any(b.applies(node, ops.BACKWARDS, ops.REVERSED) for node in ir.walk(site.function)) or any(
        b.applies(term, ops.SUBTRACT, ops.NEGATE) and site.moves(term.args[-1])
        for _, at in reads
        for term in ir.walk(at)
    )
    for cursor, (sequence, *_) in itertools.product(positions[:1] * is_backward, sequences[:2]):
        if size := b.length(sequence):
            done: Change = {sequence: _cut(ops.SUFFIX, sequence, apply(ops.SUBTRACT, size, cursor))}
            yield [b.cut_down(piece, done), ir.substitute(piece, done)]
    own = {items: at for items, at in reversed(reads) if at in positions and [items] in sequences}
    if len(set(own.values())) > 1:
        for side in (ops.PREFIX, ops.SUFFIX):
            yield [b.cut_down(piece, {items: _cut(side, items, at) for items, at in own.items()})]
    counts = [term for term in inner if term.type == INT and (isinstance(term, ir.Var) or b.applies(term, ops.LEN))]
    for count in (*counts, *(term for term in inner if b.applies(term, days.DAYS))):
        places = [b.offset(cursor, by) for cursor in positions[:2] for by in (0, -1, 1, -2, 2)]
        if site.clock and site.clock[2] < 0:
            places.append(apply(ops.SUBTRACT, count, site.clock[0]))
        yield [b.cut_down(piece, {count: place}) for place in places]
        if any(b.applies(term, ops.RANGE) and term.args[1] == count for term in inner):
            yield [b.cut_down(piece, {count: var}) for var in site.state if var.type == INT and var not in positions]
    # A reference may take where to begin, too.
    if isinstance(piece, ir.Call):
        places = [b.offset(cursor, by) for cursor in positions[:2] for by in (0, -1, 1)]
        for at in (at for at, arg in enumerate(piece.args) if isinstance(arg, ir.Const) and arg.type == INT):
            yield [replace(piece, args=(*piece.args[:at], place, *piece.args[at + 1 :])) for place in places]
    current: Change = {
        site.arguments[parameter.name]: var
        for parameter, var in itertools.product(site.spec.model.parameters, site.state)
        if parameter.name in site.arguments and (site.copies(var, parameter) or var == parameter)
    }
    current |= {site.entry(var): var for var in site.state}
    # What a comprehension does with each item may depend on the whole, so its source is also cut alone.
    sources = [term.source for term in inner if isinstance(term, ir.Map | ir.Quantify)][:1]
    for source, cursor in itertools.product(sources, positions[:1]):
        changes: list[Change] = [{each: _cut(ops.PREFIX, each, cursor) for each in group} for group in sequences]
        yield [ir.substitute(piece, {source: b.cut_down(source, change)}) for change in changes]
    left = (ir.substitute(piece, {source: b.cut_down(source, current)}) for source in sources)
    has_digits = any(term.type == STR for term in b.subterms(piece))
    for now in dict.fromkeys([b.cut_down(piece, current), *left]):
        yield [now]
        # The digits of 0 are "0", and not nothing.
        if not site.counter and now != piece and has_digits and (nothing := _nothing(piece.type)):
            yield [ir.Cond(site.tests[0], now, nothing, piece.type)]


def _passed(site: Site, positions: Sequence[ir.Expr]) -> Iterator[tuple[ir.Expr, ir.Expr]]:
    """Each list that is read at a cursor, and how many of its items come before: in `xs[1:]`, one more of `xs`."""
    for items, at in (term.args for term in site.terms if b.applies(term, ops.ITEM) and term.args[1] in positions):
        given = (node.value for node in ir.walk(site.function) if isinstance(node, ir.Assign) and node.var == items)
        value = b.unguarded(next(given, items))
        if b.applies(value, ops.SUFFIX) and isinstance(skipped := value.args[1], ir.Const) and skipped.value > 0:
            yield value.args[0], b.offset(at, skipped.value)
        else:
            yield items, at


def so_far(site: Site, positions: Sequence[ir.Expr], piece: ir.Expr) -> Iterator[ir.Expr]:
    """The piece, said of the items before a cursor."""
    inner = [term for term in b.subterms(piece) if b.names(term) <= site.still and not isinstance(term, ir.Const)]
    for cursor, group in itertools.product(positions, _sequences(inner)):
        yield b.cut_down(piece, {sequence: _cut(ops.PREFIX, sequence, cursor) for sequence in group})


def _nothing(type_: Type) -> ir.Expr | None:
    if isinstance(type_, ListType):
        return ir.Display((), type_)
    return ir.Const(0 if type_ == INT else "", type_) if type_ in (INT, STR) else None


def elements(site: Site, positions: Sequence[ir.Expr], found: Sequence[ir.Expr]) -> Iterator[ir.Expr]:
    """The parts of what a comprehension computes from a position, at about a cursor."""
    for binder in (each for each in found if isinstance(each, ir.Map | ir.Quantify)):
        if b.applies(binder.source, ops.RANGE):
            position: ir.Expr = binder.var
        elif b.applies(binder.source, ops.ENUMERATE):
            position = ir.Field(binder.var, 0, INT)
        else:
            continue
        inside = b.subterms(*list(ir.children(binder))[1:])
        general = (ir.substitute(term, {position: b.POSITION}) for term in inside if term != position)
        usable = [term for term in general if b.names(term) - site.still == {b.POSITION.name}]
        for term, cursor, by in itertools.product(usable, positions[:2], (0, -1, 1)):
            placed = b.simplified(b.bind(term, {b.POSITION.name: b.offset(cursor, by)}))
            yield from [placed, b.negation(placed)] if placed.type == BOOL else [placed]


def _sequences(terms: Sequence[ir.Expr]) -> list[list[ir.Expr]]:
    """What a loop may be going through: one sequence, or all the variables that are sequences, in step."""
    candidates = [
        term
        for term in terms
        if b.is_sequence(term) and not isinstance(term, ir.Map | ir.Widen | ir.Display) and b.names(term)
    ]
    lazy = [term for term in candidates if b.applies(term, ops.RANGE, ops.ZIP, ops.ENUMERATE)]
    variables: list[ir.Expr] = [term for term in candidates if isinstance(term, ir.Var)]
    others = [term for term in reversed(candidates) if not b.applies(term, ops.ITER, ops.LIST)]
    singles: list[list[ir.Expr]] = [[term] for term in dict.fromkeys([*lazy, *variables, *others])][:_MAX_SEQUENCES]
    return [*singles, variables] if len(variables) > 1 else singles


def _cut(side: Operation, sequence: ir.Expr, position: ir.Expr) -> ir.Expr:
    if b.applies(sequence, ops.RANGE):
        start, stop = sequence.args
        return replace(sequence, args=(start, position) if side == ops.PREFIX else (position, stop))
    return b.part(side, sequence, position)
