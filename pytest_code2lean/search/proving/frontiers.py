"""Claims about every item on one side of a cursor, made from the comparisons that the loop itself makes."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.spec import OUTCOME
from pytest_code2lean.ir.types import INT, STR, BytesType, DictType, IntType, ListType, ProductType, SetType
from pytest_code2lean.library import apply
from pytest_code2lean.library.matching import iterate
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving import paths
from pytest_code2lean.search.proving.sites import Site


def _reads(site: Site, expr: ir.Expr) -> list[ir.Prim]:
    reads = (term for term in b.subterms(expr) if b.applies(term, ops.ITEM) and b.is_sequence(term.args[0]))
    return [read for read in reads if b.names(read.args[1]) & site.moving and b.POSITION.name not in b.names(read)]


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
        for other in (*site.fixed, *seen):
            if (member := b.make(ops.IN, item, other)) and b.is_sequence(other):
                yield ir.Quantify(True, item, iterate(var), member)
        for op in (ops.AT_MOST, ops.LESS) if isinstance(item.type, IntType) else ():
            for limit in (
                b.ZERO,
                *[b.number(256)] * isinstance(site.function.returns, BytesType),
                *site.moduli,
                *(v for v in (*site.state, *site.fixed) if v.type == item.type),
            ):
                yield from (
                    ir.Quantify(True, item, iterate(var), claim)
                    for pair in ((item, limit), (limit, item))
                    if (claim := b.make(op, *pair))
                )


def of_last(site: Site) -> Iterator[ir.Expr | None]:
    """How the fields of the item that the loop reads next stand to a list's last item, or to what it kept of one."""
    clock = site.clock[0] if site.clock else None
    reads = [term for term in site.terms if b.applies(term, ops.ITEM) and b.is_sequence(term.args[0])]
    lasts = [read for read in reads if read.args[0] in site.state and read.args[1] == b.number(-1)]
    for read in (read for read in reads if read.args[1] == clock and not site.moves(read.args[0])):
        if not (size := b.length(read.args[0])):
            continue
        ended, fields = apply(ops.AT_MOST, size, read.args[1]), _integers(read)
        ends = [end.values for _, end in paths.ends(site.body) if fields != [read]]
        held: list[tuple[ir.Expr, ir.Expr]]
        held = [(var, ended) for var in site.state if any(end.get(var.name) in fields for end in ends)]
        for last in lasts:
            empty = apply(ops.EQUAL, apply(ops.LEN, last.args[0]), b.ZERO)
            held += [(value, b.either(empty, ended)) for value in _integers(last)]
        for (value, unless), field in itertools.product(held, fields):
            yield from (b.either(unless, apply(ops.AT_MOST, *pair)) for pair in ((value, field), (field, value)))


def _integers(value: ir.Expr) -> list[ir.Expr]:
    if isinstance(value.type, ProductType):
        return [ir.Field(value, at, INT) for at, type_ in enumerate(value.type.args) if type_ == INT]
    return [value] if value.type == INT else []


def of_members(site: Site) -> Iterator[ir.Expr | None]:
    """A list or a set has gained the items that the loop has seen, or a set has lost them."""
    yield from (b.each_once(var) for var in site.state if isinstance(var.type, SetType | DictType))
    clock = site.clock[0] if site.clock else None
    reads = (
        read
        for term in site.terms
        for read in _reads(site, term)
        if read.args[1] == clock and not site.moves(read.args[0])
    )
    for read, var in itertools.product(dict.fromkeys(reads), site.state):
        seen, before, item = b.part(ops.PREFIX, *read.args), site.entry(var), ir.Var("item'held", read.type)
        asked = (each.args[0] for each in site.pieces if b.applies(each, ops.IN) and OUTCOME in b.names(each.args[1]))
        for value in asked if site.around and isinstance(var.type, ListType | SetType) else ():
            now, earlier, added = (b.make(ops.IN, value, each) for each in (var, before, seen))
            yield earlier and added and b.make(ops.EQUAL, now, b.either(earlier, added))
        if isinstance(var.type, ListType) and var.type.item == read.type and read.type in (INT, STR):
            for among, others in itertools.permutations((var, seen)):
                yield (member := b.make(ops.IN, item, others)) and ir.Quantify(True, item, iterate(among), member)
            yield b.each_once(var)
        if (
            isinstance(var.type, SetType)
            and (kept := b.make(ops.IN, item, var))
            and (met := b.make(ops.IN, item, seen))
        ):
            yield ir.Quantify(
                True,
                item,
                iterate(read.args[0]),
                apply(ops.EQUAL, kept, b.conjunction([apply(ops.IN, item, before), b.negation(met)])),
            )
