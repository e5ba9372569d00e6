"""What a loop keeps true of an object: the fields that it leaves alone, its class's invariant, and what it holds."""

from __future__ import annotations

import itertools
import operator
from collections.abc import Iterator
from dataclasses import replace

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.types import BOOL, DictType, ItselfType, ListType, RecordType, SetType, TupleType, list_of
from pytest_code2lean.library import apply, widen
from pytest_code2lean.library.dicts import GET, ITEMS_OF, POP_OR, VALUES_OF
from pytest_code2lean.library.matching import iterate
from pytest_code2lean.library.table import T, unlisted
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving import promises
from pytest_code2lean.search.proving.fields import fields
from pytest_code2lean.search.proving.sites import Site

#: Python's `==` does not look at the order of a dict, nor inside an instance of a plain class.
_SAME = unlisted(ops.declare("ghost same", "{0} == {1}"), [T, T], BOOL, "{0} = {1}", meaning=operator.eq)


def _same(one: ir.Expr, other: ir.Expr) -> ir.Expr:
    is_plain = not one.type.contains(DictType, RecordType)
    return (is_plain and b.make(ops.EQUAL, one, other)) or ir.Prim(_SAME, (one, other), BOOL)


def frame(site: Site) -> Iterator[ir.Expr]:
    """The largest parts that stay as they were. Of a dict that does not: that no key comes twice."""
    pairs = [pair for var in site.state for pair in zip(fields(var), fields(site.entry(var)), strict=True)]
    for now, before in pairs:
        if site.holds(claim := _same(now, before)):
            yield claim
        elif isinstance(now.type, DictType | SetType):
            yield b.each_once(now)
        else:
            pairs += zip(fields(now), fields(before), strict=True)


def class_invariants(site: Site) -> Iterator[ir.Expr]:
    """What the contract says of one object, said of each object of that class that the loop changes."""
    spec, changing = site.spec, list[ir.Expr](site.state)
    for each in changing:
        changing += fields(each)
    required = (b.unguarded(promises.inlined(spec, each)) for each in spec.required)
    for claim in (*(part for each in required for part in b.conjuncts(each)), *promises.conjuncts(spec)):
        named = [term for term in b.subterms(claim) if b.is_path(term) and ir.free(term) <= ir.free(claim)]
        for old, new in itertools.product(named, changing):
            if old.type == new.type and isinstance(new.type, RecordType):
                marker = ir.Var("'object", new.type)
                yield b.bind(ir.substitute(claim, {old: marker}), {**site.arguments, marker.name: new})


def remainders(site: Site) -> Iterator[ir.Expr | None]:
    """A loop goes down a tree: what the contract computes of the rest, with what was gathered, is that of the whole."""
    calls = [term for term in site.pieces if isinstance(term, ir.Call)]
    for call, var in itertools.product(calls, (var for var in site.state if var.type.contains(ItselfType))):
        for at, parameter in enumerate(site.spec.function(call.callee).parameters):
            if types.fits(var.type, parameter.type):
                rest = replace(call, args=(*call.args[:at], widen(var, parameter.type), *call.args[at + 1 :]))
                sums = (b.make(ops.ADD, each, rest) for each in site.state if each.type == call.type)
                yield from (b.make(ops.EQUAL, total, call) for total in (rest, *sums))


def contents(site: Site) -> Iterator[ir.Expr | None]:
    """How a container stands to what it was. The site's variables are fields."""
    for var in site.state:
        before = site.entry(var)
        if isinstance(var.type, ListType):
            yield from _of_list(site, var, before)
        elif isinstance(var.type, DictType):
            yield from _of_dict(site, var, before)
        if isinstance(var.type, ListType | SetType | DictType):
            item = ir.Var("item'held", iterate(var).type.item)
            yield from (_each(item, one, b.make(ops.IN, item, other)) for one, other in ((var, before), (before, var)))


def thinned(site: Site) -> Iterator[ir.Expr | None]:
    """The same of a dict that is a variable, if the loop takes entries out of it."""
    changes = (node for node in ir.walk(*site.loop.body) if b.applies(node, ops.DELETE_ITEM, ops.POP, POP_OR))
    tables = {node.args[0] for node in changes if isinstance(node.args[0].type, DictType)}
    for var in (var for var in site.state if var in tables):
        yield from (b.each_once(var), *_of_dict(site, var, site.entry(var)))


def _each(item: ir.Var, source: ir.Expr, claim: ir.Expr | None) -> ir.Expr | None:
    return claim and ir.Quantify(True, item, iterate(source), b.unguarded(claim))


def _of_list(site: Site, var: ir.Var, before: ir.Var) -> Iterator[ir.Expr | None]:
    size, former = apply(ops.LEN, var), apply(ops.LEN, before)
    gone = apply(ops.SUBTRACT, former, size)
    yield _same(var, b.part(ops.SUFFIX, before, gone))
    yield _same(var, b.part(ops.PREFIX, before, size))
    yield _same(b.part(ops.PREFIX, var, former), before)
    for other in (each for each in site.state if each != var and isinstance(each.type, ListType)):
        yield b.make(ops.EQUAL, apply(ops.ADD, apply(ops.LEN, other), size), former)
        if other.type.item == var.type.item:
            yield _same(apply(ops.ADD, _listed(other), _listed(var)), _listed(before))


def _listed(items: ir.Expr) -> ir.Expr:
    return ir.Widen(items, list_of(items.type.item)) if items.type.is_view else items


def _of_dict(site: Site, var: ir.Var, before: ir.Var) -> Iterator[ir.Expr | None]:
    key, pair = ir.Var("key'held", var.type.args[0]), ir.Var("item'held", TupleType(var.type.args))
    now, then = apply(ITEMS_OF, var), apply(ITEMS_OF, before)
    yield _same(iterate(var), iterate(before))
    yield _each(pair, now, b.make(ops.IN, pair, then))
    read = (term for term in b.subterms(*site.promised) if b.applies(term, ops.ITEM) and term.args[0] == var)
    yield from (b.make(ops.IN, term.args[1], var) for term in read)
    if not site.counter:
        return
    index = site.counter.index
    reads = [term for term in site.terms if b.applies(term, ops.ITEM) and term.args[1] == index]
    for walked in (b.bind(read, {index.name: b.POSITION}) for read in reads):
        current = walked if walked.type == key.type else ir.Field(walked, 0, key.type)
        if key.type not in (walked.type, *walked.type.args[:1]):
            continue
        start, stop = b.unguarded(site.counter.start), b.unguarded(site.counter.stop)
        yield b.for_all(index, stop, _same(apply(GET, var, current), apply(GET, before, current)))
        yield b.for_all(start, index, b.negation(apply(ops.IN, current, var)))
        value = b.unguarded(apply(ops.ITEM, var, current))
        for claim in (each for each in site.promised if isinstance(each, ir.Quantify) and each.universal):
            if claim.source == apply(VALUES_OF, var):
                yield b.for_all(start, index, b.bind(claim.test, {claim.var.name: value}))
            elif claim.source == now:
                yield b.for_all(
                    start, index, b.bind(claim.test, {claim.var.name: ir.Display((current, value), pair.type)})
                )
        yield from _until_reached(site, var, current)


def _until_reached(site: Site, table: ir.Var, current: ir.Expr) -> Iterator[ir.Expr | None]:
    """A loop drops the entries that the contract forbids: each one that is left is allowed, or is still to come."""
    assert site.counter
    pair = ir.Var("item'held", TupleType(table.type.args))
    key, value = (ir.Field(pair, at, type_) for at, type_ in enumerate(pair.type.args))
    ahead = apply(ops.RANGE, site.counter.index, b.unguarded(site.counter.stop))
    is_due = ir.Quantify(False, b.POSITION, ahead, _same(current, key))
    views: dict[ir.Expr, ir.Expr] = {iterate(table): key, apply(VALUES_OF, table): value, apply(ITEMS_OF, table): pair}
    for claim in (each for each in site.promised if isinstance(each, ir.Quantify)):
        if held := views.get(claim.source):
            allowed = b.bind(claim.test if claim.universal else b.negation(claim.test), {claim.var.name: held})
            yield _each(pair, apply(ITEMS_OF, table), b.either(allowed, is_due))
