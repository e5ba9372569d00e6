"""What the body of a loop says of the iterations so far, whatever the contract is."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.types import (
    BOOL,
    INT,
    BoolType,
    BytesType,
    CounterType,
    DecimalType,
    DictType,
    IntType,
    ListType,
    OptionalType,
    SetType,
    StrType,
    list_of,
)
from pytest_code2lean.library import apply
from pytest_code2lean.library.iterables import FLATTEN
from pytest_code2lean.library.matching import iterate
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving import paths
from pytest_code2lean.search.proving.sites import Site
from pytest_code2lean.source.lowering.constants import tupled

_EARLIER = ir.Var("k'earlier", INT)
#: When an iteration changes a variable, and what it adds to it.
Contribution = tuple[ir.Expr, ir.Expr | None]


def not_left(site: Site, values: Mapping[str, ir.Expr] | None = None) -> Iterator[ir.Expr]:
    """For each way out of the loop that the position decides, given these values: no earlier iteration took it."""
    ways = [path for path, end in paths.ends(site.body) if not end.goes_on]
    ways += [] if site.counter else [(b.negation(part),) for part in b.conjuncts(site.tests[0])]
    for path in ways:
        if site.clock:
            tests = (b.bind(test, values or {}) for test in path)
            taken = b.conjunction(test for test in tests if by_position(site, test))
            if site.clock[0].name in b.names(taken):
                var, source, (test,) = _earlier(site, taken)
                yield ir.Quantify(True, var, source, b.negation(test))
    for claim in _inner_not_left(site):
        if by_position(site, claim):
            var, source, (test,) = _earlier(site, claim, by_item=False)
            yield ir.Quantify(True, var, source, test)


def first_found(site: Site, otherwise: ir.Expr) -> Iterator[ir.Expr]:
    """If the position decides whether the loop returns, and what: the first such result of the iterations so far."""
    match [(b.conjunction(path), end.result) for path, end in paths.ends(site.body) if not end.goes_on]:
        case [(test, result)] if site.clock and result and by_position(site, test) and by_position(site, result):
            var, source, (test, result) = _earlier(site, test, result)
            found = ir.Map(var, source, test, result, list_of(result.type))
            yield from filter(None, [b.make(ops.FIRST, found, otherwise)])


def _inner_not_left(site: Site) -> Iterator[ir.Expr]:
    """No iteration of a `for` loop inside this one returned."""
    for at, inner in enumerate(site.loop.body):
        if isinstance(inner, ir.Loop) and isinstance(counter := inner.control, ir.Counter):
            for _, before in paths.ends(paths.follow(site.loop.body[:at])):
                low, high = (b.bind(b.unguarded(end), before.values) for end in (counter.start, counter.stop))
                for path, end in paths.ends(paths.follow(inner.body, before.values)):
                    if isinstance(end.how, ir.Return | ir.Raise):
                        taken = b.bind(b.conjunction(path), {counter.index.name: b.POSITION})
                        yield b.for_all(low, high, b.negation(taken))


def latest(site: Site, var: ir.Var) -> Iterator[ir.Expr | None]:
    """A variable that each iteration sets from its position alone, or flips, or that is None only until the first."""
    if not site.clock:
        return
    clock, start, step = site.clock
    value = site.next_value(var)
    if value and by_position(site, value):
        yield b.make(ops.EQUAL, var, b.bind(value, {clock.name: b.offset(clock, -step)}))
    even = apply(
        ops.EQUAL,
        apply(ops.MODULO, clock if start == b.ZERO else apply(ops.SUBTRACT, clock, start), b.number(2)),
        b.ZERO,
    )
    if isinstance(var.type, OptionalType):
        yield apply(ops.EQUAL, apply(ops.IS_NONE, var), apply(ops.EQUAL, clock, start))
    elif value and isinstance(var.type, BoolType | IntType) and b.names(value) - site.still == {var.name}:
        first = site.initial(var)
        yield b.make(ops.EQUAL, var, ir.Cond(even, first, b.bind(value, {var.name: first}), var.type))


def folds(site: Site, var: ir.Var) -> Iterator[ir.Expr]:
    """Summaries of what the iterations so far gave to a variable. Traces tell which is the right one."""
    value = _positional(site, site.next_value(var), var)
    found = _contribution(site, var, value) if value and site.clock else None
    yield from filter(None, _tables(site, var, value))
    if found is None or found[1] is None:
        return
    each, source, (test, element) = _earlier(site, found[0], found[1])
    items = b.comprehension(each, source, test, element)
    start = site.initial(var)
    made: list[ir.Expr | None] = []
    if var.type == BOOL:
        made += [b.either(start, ir.Quantify(False, each, source, b.conjunction([test, element])))]
        made += [b.conjunction([start, ir.Quantify(True, each, source, b.choice(test, element, b.TRUE))])]
    elif element.type in (INT, BOOL) and not b.is_sequence(var):
        total = b.make(ops.SUM, items)
        made += [total, b.make(ops.PRODUCT, items)]
        if b.applies(value, ops.MODULO):
            made.append(b.make(ops.MODULO, b.make(ops.ADD, start, total), value.args[1]))
        seeded = b.make(ops.ADD, ir.Display((start,), list_of(start.type)), b.make(ops.LIST, items))
        made += [b.make(fold, among) for fold in (ops.MAXIMUM, ops.MINIMUM) for among in (items, seeded)]
    elif isinstance(var.type, DecimalType):
        made.append(b.make(ops.SUM_FROM, b.unguarded(items), start))
    listed = b.make(ops.LIST, items)
    made += [listed, b.make(ops.BACKWARDS, listed), b.make(ops.SET, items)]
    if isinstance(var.type, SetType) and ir.free(start):
        made.append(b.make(ops.BIT_OR, start, made[-1]))
    if element.type == var.type and isinstance(var.type, ListType):
        made.append(ir.Prim(FLATTEN, (items,), var.type))
    elif isinstance(var.type, StrType | BytesType):
        joined = b.make(ops.JOIN, ir.Const("" if isinstance(var.type, StrType) else b"", var.type), items)
        made += [joined, b.make(ops.BACKWARDS, joined)]
    yield from filter(None, made)


def appended(site: Site, var: ir.Var) -> Iterator[ir.Expr | None]:
    """Each iteration adds one item, which its position decides."""
    value = _positional(site, site.next_value(var), var)
    if site.clock and value and b.is_sequence(var) and (found := _contribution(site, var, value)) and found[1]:
        clock, start, step = site.clock
        if found[0] == b.TRUE and step > 0:
            made = b.simplified(b.bind(found[1], {clock.name: apply(ops.ADD, start, b.POSITION)}))
            same = b.make(ops.EQUAL, b.item(var, b.POSITION), made)
            yield same and b.for_all(b.ZERO, apply(ops.LEN, var), same)


def stores(site: Site) -> Iterator[ir.Expr | None]:
    """Each iteration sets the item at its own position: those passed have their new value, and the rest their old."""
    if not site.clock:
        return
    clock, (low, high) = site.clock[0], _passed(*site.clock)
    for var in filter(b.is_sequence, site.state):
        value, before = site.next_value(var), site.entry(var)
        item = _stored(value, var, clock) if value else None
        if item is None or not by_position(site, item := b.bind(item, {var.name: before})):
            continue
        passed = b.conjunction([apply(ops.AT_MOST, low, b.POSITION), apply(ops.LESS, b.POSITION, high)])
        now, old = (b.unguarded(apply(ops.ITEM, each, b.POSITION)) for each in (var, before))
        same = b.make(ops.EQUAL, now, b.choice(passed, b.bind(item, {clock.name: b.POSITION}), old))
        yield same and b.for_all(b.ZERO, apply(ops.LEN, var), same)


def _stored(value: ir.Expr, var: ir.Var, index: ir.Var) -> ir.Expr | None:
    """What `value` has at `index`, if it is `var` everywhere else."""
    if isinstance(value, ir.Cond):
        yes, no = _stored(value.then, var, index), _stored(value.otherwise, var, index)
        return yes and no and b.choice(value.test, yes, no)
    if b.applies(value, ops.SET_ITEM) and value.args[:2] == (var, index):
        return value.args[2]
    return b.unguarded(apply(ops.ITEM, var, index)) if value == var else None


def _tables(site: Site, var: ir.Var, value: ir.Expr | None) -> Iterator[ir.Expr | None]:
    """A dict that counts its keys, or that keeps the last value of each."""
    stores = [term for term in b.subterms(*filter(None, [value])) if b.applies(term, ops.SET_ITEM)]
    for _, key, item in (
        store.args for store in stores[:1] if isinstance(var.type, DictType) and by_position(site, store.args[1])
    ):
        each, source, (element,) = _earlier(site, key)
        counts = b.make(ops.COUNTER, b.comprehension(each, source, b.TRUE, element))
        yield counts if isinstance(var.type, CounterType) else b.make(ops.DICT, counts)
        if by_position(site, item):
            each, source, (element,) = _earlier(site, tupled([key, item]))
            yield b.make(ops.DICT, b.comprehension(each, source, b.TRUE, element))


def so_far(site: Site, key: ir.Expr, path: Sequence[ir.Expr]) -> ir.Expr | None:
    """The list of its values in the earlier iterations that passed those of the tests which the position decides."""
    if not by_position(site, key):
        return None
    taken = b.conjunction(test for test in path if by_position(site, test))
    each, source, (test, element) = _earlier(site, taken, key)
    return b.make(ops.LIST, b.comprehension(each, source, test, element))


def _positional(site: Site, value: ir.Expr | None, own: ir.Var) -> ir.Expr | None:
    """A variable that only remembers something of the last iteration is replaced by that."""
    if not (value and site.clock):
        return value
    (clock, start, step), remembered = site.clock, {}
    for var in (var for var in site.state if var in ir.free(value) and var not in (own, clock)):
        if (last := site.next_value(var)) and last.type == var.type and by_position(site, last):
            before = b.simplified(b.bind(last, {clock.name: b.offset(clock, -step)}))
            remembered[var.name] = b.choice(apply(ops.EQUAL, clock, start), site.initial(var), before)
    return b.bind(value, remembered)


def by_position(site: Site, expr: ir.Expr) -> bool:
    return site.clock is not None and b.names(expr) <= site.still | {site.clock[0].name}


def _contribution(site: Site, var: ir.Var, value: ir.Expr) -> Contribution | None:
    if value == var:
        return b.FALSE, None
    if by_position(site, value):
        return b.TRUE, value
    if isinstance(value, ir.Cond):
        yes, no = _contribution(site, var, value.then), _contribution(site, var, value.otherwise)
        if yes is None or no is None:
            return None
        if not by_position(site, value.test):
            return None if yes[1] and no[1] else (b.TRUE, yes[1] or no[1])
        element = b.choice(value.test, yes[1], no[1]) if yes[1] and no[1] else yes[1] or no[1]
        return b.choice(value.test, yes[0], no[0]), element
    parts = [child for child in ir.children(value) if isinstance(child, ir.Expr)]
    own = [part for part in parts if not by_position(site, part)]
    if len(own) != 1:
        return None
    given = next((part for part in reversed(parts) if part is not own[0]), None)
    if isinstance(given, ir.Display) and len(given.items) == 1 and b.applies(value, ops.ADD):
        given = given.items[0]
    if b.applies(value, ops.SUBTRACT):
        given = b.make(ops.NEGATE, given)
    if own[0] == var and given:
        return b.TRUE, given
    inner = _contribution(site, var, own[0])
    if inner and inner[0] == b.TRUE and b.applies(value, ops.ADD, ops.SUBTRACT):
        return b.TRUE, b.make(ops.ADD, inner[1], given)
    return inner


def _passed(clock: ir.Var, start: ir.Expr, step: int) -> tuple[ir.Expr, ir.Expr]:
    """The ends of the range of positions that the iterations so far have had."""
    return (start, clock) if step > 0 else (b.offset(clock, 1), b.offset(start, 1))


def _earlier(site: Site, *exprs: ir.Expr, by_item: bool = True) -> tuple[ir.Var, ir.Expr, list[ir.Expr]]:
    """A variable that goes through the iterations so far, what it ranges over, and the expressions in its terms."""
    assert site.clock is not None
    clock, start, step = site.clock
    reads = [term for term in b.subterms(*exprs) if b.applies(term, ops.ITEM) and term.args[1] == clock]
    if by_item and len(reads) == 1 and start == b.ZERO and step > 0 and b.names(reads[0].args[0]) <= site.still:
        item = ir.Var("item'earlier", reads[0].type)
        changed = [ir.substitute(expr, {reads[0]: item}) for expr in exprs]
        if not any(clock.name in b.names(expr) for expr in changed):
            return item, iterate(b.part(ops.PREFIX, reads[0].args[0], clock)), changed
    return _EARLIER, apply(ops.RANGE, *_passed(*site.clock)), [b.bind(expr, {clock.name: _EARLIER}) for expr in exprs]
