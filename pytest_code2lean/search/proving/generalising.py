"""The contract, said of the part of the work that a loop has done so far."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.operations import Operation
from pytest_code2lean.ir.spec import OUTCOME
from pytest_code2lean.ir.types import BOOL, INT
from pytest_code2lean.library import apply
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving import paths
from pytest_code2lean.search.proving.sites import Site

Change = dict[ir.Expr, ir.Expr]
_MAX_CURSORS = 4
_MAX_SEQUENCES = 5
_POSITIONAL = (ops.ITEM, ops.PREFIX, ops.SUFFIX, ops.SLICE)


def claims(site: Site) -> list[ir.Expr]:
    """The conjuncts of the contract in this loop's names, with the bodies of total helpers in place of calls."""
    spec = site.spec
    clauses = [*spec.ensures, *(clause for _, clause in spec.raises)]
    inlined = [b.unguarded(_inline(site, clause.expr)) for clause in clauses]
    return [part for expr in inlined for part in b.conjuncts(b.bind(expr, site.arguments))]


def _inline(site: Site, expr: ir.Expr) -> ir.Expr:
    expr = ir.rebuild(expr, lambda child: _inline(site, child))
    if isinstance(expr, ir.Call):
        function = site.spec.function(expr.callee)
        match function.body:
            case (ir.Return(value),) if function.name not in site.spec.reached(function):
                given = {var.name: arg for var, arg in zip(function.parameters, expr.args, strict=True)}
                return b.bind(_inline(site, value), given)
    return expr


def pieces(site: Site) -> list[ir.Expr]:
    """The parts of the contract that make sense at this loop. They may mention the result."""
    found = b.subterms(*claims(site))
    # An inner loop does the work of one element of a comprehension, with the outer loop's target for its variable.
    for target in outer_targets(site):
        for binder in list(found):
            if isinstance(binder, ir.Map | ir.Quantify) and binder.var.type == target.type:
                inside = [part for part in list(ir.children(binder))[1:] if isinstance(part, ir.Expr)]
                found += b.subterms(*(b.bind(part, {binder.var.name: target}) for part in inside))
    # A search for the first item that passes a filter has seen none so far.
    if site.can_leave:
        filters = [(each, each.test) for each in found if isinstance(each, ir.Map) and each.test]
        found += [ir.Quantify(True, each.var, each.source, b.negation(test)) for each, test in filters]
    allowed = site.still | {OUTCOME}
    return [term for term in dict.fromkeys(found) if b.names(term) and b.names(term) <= allowed]


def outer_targets(site: Site) -> list[ir.Var]:
    """The variables that the loops around this one set in each iteration."""
    loops = [node for node in ir.walk(site.function) if isinstance(node, ir.Loop)]
    around = [loop for loop in loops if any(node is site.loop for node in ir.walk(*loop.body))]
    return [var for var in site.fixed if any(var.name in ir.assigned(*loop.body) for loop in around)]


def cursors(site: Site) -> list[ir.Expr]:
    """Integers that may say how far the loop has come."""
    found: list[ir.Expr] = [site.clock[0]] if site.clock else []
    positions = [term.args[1] for term in site.terms if b.applies(term, *_POSITIONAL) and term.args[1].type == INT]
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
        found += [apply(ops.LEN, var) for var in site.state if b.is_sequence(var) and var.name in tested]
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
                _change(piece, {sequence: _cut(side, sequence, b.offset(cursor, by)) for sequence in group})
                for by in offsets
                for group in sequences
            ]
    counts = [term for term in inner if term.type == INT and (isinstance(term, ir.Var) or b.applies(term, ops.LEN))]
    for count in counts:
        places = [b.offset(cursor, by) for cursor in positions[:2] for by in (0, -1, 1, -2, 2)]
        if site.clock and site.clock[2] < 0:
            places.append(apply(ops.SUBTRACT, count, site.clock[0]))
        yield [_change(piece, {count: place}) for place in places]
        if any(b.applies(term, ops.RANGE) and term.args[1] == count for term in inner):
            yield [_change(piece, {count: var}) for var in site.state if var.type == INT and var not in positions]
    current: Change = {
        site.arguments[parameter.name]: var
        for parameter, var in itertools.product(site.spec.model.parameters, site.state)
        if parameter.name in site.arguments and site.copies(var, parameter)
    }
    yield [_change(piece, current)]


def spans(positions: Sequence[ir.Expr], length: ir.Expr) -> Iterator[tuple[ir.Expr, ir.Expr]]:
    """Ranges that end or start at about a cursor, the widest first, and the one between two cursors."""
    for cursor in positions:
        yield from ((b.ZERO, b.offset(cursor, by)) for by in (1, 0, -1))
        yield from ((b.offset(cursor, by), length) for by in (0, 1))
    yield from ((low, b.offset(high, 1)) for low, high in itertools.permutations(positions[:2], 2))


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


def _change(expr: ir.Expr, change: Change) -> ir.Expr:
    """Like `ir.substitute`, except that a sequence stays whole where it is read by position."""
    if expr in change:
        return change[expr]
    if b.applies(expr, *_POSITIONAL) and isinstance(change.get(expr.args[0]), ir.Prim):
        return replace(expr, args=(expr.args[0], *(_change(arg, change) for arg in expr.args[1:])))
    return ir.rebuild(expr, lambda child: _change(child, change))
