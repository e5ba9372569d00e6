"""Claims about every item on one side of a cursor, made from the comparisons that the loop itself makes."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.types import IntType
from pytest_code2lean.library import apply
from pytest_code2lean.library.matching import iterate
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving import generalising
from pytest_code2lean.search.proving.sites import Site

_MAX_TESTS = 6


def behind_cursors(site: Site) -> Iterator[ir.Expr | None]:
    """A comparison with `xs[i]` in it, said of each `xs[k]` before or after a cursor: shrinking windows, and merges."""
    cursors = generalising.cursors(site)
    atoms = [term for term in site.terms if b.applies(term, *ops.COMPARISONS, ops.IN, ops.MAX, ops.MIN)]
    for atom in [atom for atom in atoms if _reads(site, atom)][:_MAX_TESTS]:
        assert isinstance(atom, ir.Prim)
        for read in _reads(site, atom):
            general = ir.substitute(atom, {read.args[1]: b.POSITION})
            one_side = ir.substitute(atom, {read: b.unguarded(apply(ops.ITEM, read.args[0], b.POSITION))})
            for changed in dict.fromkeys([one_side, general]):
                assert isinstance(changed, ir.Prim)
                ways = [changed, b.negation(changed)] if changed.op is ops.IN else _orderings(changed)
                # The other cursor may have run off its end.
                past = [apply(ops.AT_MOST, apply(ops.LEN, r.args[0]), r.args[1]) for r in _reads(site, changed)]
                for (low, high), way in itertools.product(
                    generalising.spans(cursors, apply(ops.LEN, read.args[0])), ways
                ):
                    claim = b.for_all(low, high, way)
                    yield b.either(past[0], claim) if past and not site.screened(claim) else claim


def _reads(site: Site, expr: ir.Expr) -> list[ir.Prim]:
    reads = (term for term in b.subterms(expr) if b.applies(term, ops.ITEM) and b.is_sequence(term.args[0]))
    return [read for read in reads if b.names(read.args[1]) & site.moving and b.POSITION.name not in b.names(read)]


def _orderings(compared: ir.Prim) -> list[ir.Expr]:
    return [found for op in ops.COMPARISONS if (found := b.make(op, *compared.args))]


def of_items(site: Site) -> Iterator[ir.Expr | None]:
    """How a variable stands to the lists around it: it is their last item, or one of them, or they are in order."""
    lists = [var for var in site.state if b.is_sequence(var)]
    reads = dict.fromkeys(
        read for term in site.terms for read in _reads(site, term) if b.names(read.args[0]) <= site.still
    )
    seen = [
        b.part(ops.PREFIX, read.args[0], site.clock[0])
        for read in reads
        if site.clock and read.args[1] == site.clock[0]
    ]
    for var, whole in itertools.product(site.state, [*lists, *seen]):
        if var != whole:
            last = b.make(ops.EQUAL, var, b.make(ops.ITEM, whole, b.offset(apply(ops.LEN, whole), -1)))
            yield last and b.either(apply(ops.EQUAL, apply(ops.LEN, whole), b.ZERO), last)
            yield b.make(ops.IN, var, whole)
    for var in lists:
        item = ir.Var("item'held", iterate(var).type.item)
        yield b.make(ops.EQUAL, var, b.make(ops.SORTED, var))
        for other in (*site.fixed, *seen):
            if (member := b.make(ops.IN, item, other)) and b.is_sequence(other):
                yield ir.Quantify(True, item, iterate(var), member)
        for op in (ops.AT_MOST, ops.LESS) if isinstance(item.type, IntType) else ():
            for limit in (
                b.ZERO,
                b.number(256),
                *site.moduli,
                *(v for v in (*site.state, *site.fixed) if v.type == item.type),
            ):
                yield from (
                    ir.Quantify(True, item, iterate(var), claim)
                    for pair in ((item, limit), (limit, item))
                    if (claim := b.make(op, *pair))
                )
