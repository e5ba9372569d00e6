"""Inequalities between a loop's integers, and the measures that show that a loop or a recursion ends."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.interpreter import FAILED, Machine, Values
from pytest_code2lean.ir.types import BOOL, INT, OptionalType, list_of
from pytest_code2lean.library import apply
from pytest_code2lean.library.table import unlisted
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving import days, paths
from pytest_code2lean.search.proving.sites import Site
from pytest_code2lean.search.proving.trees import tree_sizes

_MAX_MEASURES = 3
GCD = ops.function("math.gcd", 2)
#: Only proofs use it, so it is in no table.
_INVERSIONS = unlisted(
    ops.declare("ghost inversions", "inversions({0})"),
    [list_of(INT)],
    INT,
    "Py.inversions {0}",
    meaning=lambda items: sum(later < earlier for earlier, later in itertools.combinations(items, 2)),
)


def sizes(variables: Iterable[ir.Expr]) -> list[ir.Expr]:
    """The integers among these, and the lengths of the containers. A date counts as its number."""
    return [size for var in days.numbered(variables) if (size := var if var.type == INT else b.length(var))]


def bounds(site: Site, var: ir.Var) -> Iterator[list[ir.Expr]]:
    """Families of bounds on a variable or its length, each with its tightest first."""
    for size in sizes([var]):
        compared = [days.numbered(term.args) for term in site.terms if b.applies(term, *ops.COMPARISONS)]
        limits = [other for pair in compared if any(var.name in b.names(side) for side in pair) for other in pair]
        limits += [term.args[1] for term in site.terms if b.applies(term, ops.MODULO) and term == site.next_value(var)]
        limits += sizes(term.args[0] for term in site.terms if b.applies(term, ops.ITEM))
        limits = [limit for limit in limits if limit.type == INT and b.names(limit) <= site.still]
        limits += sizes([site.initial(var), *site.state[site.state.index(var) + 1 :]])
        limits += [site.counter.index] if site.counter else []
        constants = sorted({-1, 0, 1} | {limit.value for limit in limits if isinstance(limit, ir.Const)})
        nearby = sorted({constant + by for constant in constants for by in (-1, 0, 1)})
        if size == var:
            yield [apply(ops.AT_MOST, b.number(low), size) for low in reversed(nearby)]
        else:
            yield [apply(ops.AT_MOST, b.ONE, size)]
        yield [apply(ops.AT_MOST, size, b.number(high)) for high in nearby]
        for limit in dict.fromkeys(limit for limit in limits if ir.free(limit)):
            for low, high in ((size, limit), (limit, size)):
                yield [
                    apply(ops.LESS, low, high),
                    apply(ops.AT_MOST, low, high),
                    apply(ops.AT_MOST, low, b.offset(high, 1)),
                ]


def remainders(site: Site) -> Iterator[ir.Expr]:
    """A variable that moves in steps keeps its remainder."""
    for var in (var for var in site.state if var.type == INT):
        moves = [
            value.args[1]
            for _, end in paths.ends(site.body)
            if b.applies(value := end.values.get(var.name), ops.ADD, ops.SUBTRACT) and value.args[0] == var
        ]
        for modulus in dict.fromkeys(
            [*(move for move in moves if b.names(move) <= site.still and move != b.ONE), *site.moduli]
        ):
            left = apply(ops.MODULO, var, modulus)
            yield from (
                apply(ops.EQUAL, left, right) for right in (b.ZERO, apply(ops.MODULO, site.initial(var), modulus))
            )


def no_divisors(site: Site) -> Iterator[ir.Expr]:
    """A number that is divided by one candidate after another has none of the earlier ones left."""
    for term in b.subterms(site.function):
        if b.applies(term, ops.MODULO) and all(isinstance(arg, ir.Var) for arg in term.args) and term.type == INT:
            left = b.unguarded(apply(ops.MODULO, term.args[0], b.POSITION))
            yield b.for_all(b.number(2), term.args[1], apply(ops.UNEQUAL, left, b.ZERO))


def common_divisors(site: Site) -> Iterator[ir.Expr]:
    """Two integers that are reduced by one another keep them."""
    for pair in itertools.combinations((var for var in site.state if var.type == INT), 2):
        if any(
            b.applies(term, ops.MODULO, ops.SUBTRACT, ops.FLOOR_DIVIDE) and set(term.args) == set(pair)
            for term in site.terms
        ):
            yield apply(ops.EQUAL, apply(GCD, *pair), apply(GCD, *map(site.entry, pair)))


def measures(
    machine: Machine, tests: Sequence[ir.Expr], moving: Sequence[ir.Var], steps: Sequence[tuple[Values, Values]]
) -> list[ir.Expr]:
    """Integers that fall in each of these steps, from a value that is not negative. `tests` suggest some."""
    known = steps[0][0].keys() if steps else {name for expr in (*tests, *moving) for name in b.names(expr)}
    pairs = [days.numbered(term.args) for term in b.subterms(*tests) if b.applies(term, *ops.COMPARISONS)]
    pairs = [pair for pair in pairs if all(arg.type == INT for arg in pair)]
    gaps = [
        high if low == b.ZERO else apply(ops.SUBTRACT, high, low)
        for pair in pairs
        for high, low in itertools.permutations(pair)
    ]
    gaps += [term.args[0] for term in b.subterms(*tests) if b.applies(term, ops.BOOL) and term.args[0].type == INT]
    reads = (term.args for term in b.subterms(*tests) if b.applies(term, ops.ITEM) and term.args[1] in moving)
    own = sizes(moving)
    gaps += [apply(ops.SUBTRACT, apply(ops.LEN, items), at) for items, at in reads if b.is_sequence(items)]
    limits = sizes(term for term in b.subterms(*tests) if isinstance(term, ir.Var) and term not in moving)
    simple = list(dict.fromkeys([*gaps, *own]))
    guesses = [
        *tree_sizes(moving),
        *simple,
        *(apply(ops.SUBTRACT, high, low) for high, low in itertools.permutations(own, 2)),
        *(apply(ops.ADD, left, right) for left, right in itertools.combinations(simple, 2)),
        *(apply(ops.ABS, guess) for guess in simple),
        *(apply(ops.SUBTRACT, limit, each) for limit in limits for each in own),
        *_rarer(tests, simple),
        *_with_flags(moving, simple),
        *_with_turns(tests, own),
        *days.measures(tests, moving, simple),
    ]
    found = (guess for guess in dict.fromkeys(guesses) if b.names(guess) <= known and _falls(machine, guess, steps))
    return list(itertools.islice(found, _MAX_MEASURES))


def _rarer(tests: Sequence[ir.Expr], simple: Sequence[ir.Expr]) -> Iterator[ir.Expr]:
    """The way to the end of a collection or to the next multiple, and two measures of which the first counts more."""
    for term in b.subterms(*tests):
        if b.applies(term, ops.IN) and term.args[0].type == INT:
            value, among = term.args
            gaps = [(b.make(ops.MAXIMUM, among), value), (value, b.make(ops.MINIMUM, among))]
            yield from filter(None, (b.make(ops.SUBTRACT, *gap) for gap in gaps))
        elif b.applies(term, ops.MODULO) and term.type == INT:
            value, modulus = term.args
            ahead = [apply(ops.MODULO, apply(ops.SUBTRACT, b.number(to), value), modulus) for to in range(7)]
            yield from (term, *ahead)
            yield from (
                apply(ops.ADD, apply(ops.MULTIPLY, modulus, major), minor) for major in simple for minor in ahead
            )
    for major, minor in itertools.permutations(simple, 2):
        yield apply(ops.ADD, apply(ops.MULTIPLY, b.number(2), major), minor)


def _with_flags(moving: Sequence[ir.Var], simple: Sequence[ir.Expr]) -> Iterator[ir.Expr]:
    """An iteration may only set a flag that ends the loop, or only swap neighbours that were out of order."""
    tests = [var if var.type == BOOL else b.make(ops.IS_NONE, var) for var in moving if _is_flag(var)]
    flags = [ir.Cond(test, *pair, INT) for test in filter(None, tests) for pair in ((b.ONE, b.ZERO), (b.ZERO, b.ONE))]
    yield from (apply(ops.ADD, each, flag) for each in simple for flag in flags)
    for disorder in filter(None, map(inversions, moving)):
        yield from (apply(ops.ADD, disorder, flag) for flag in flags)
        yield from (apply(ops.ADD, apply(ops.MULTIPLY, b.number(2), disorder), each) for each in simple)


def _is_flag(var: ir.Var) -> bool:
    return var.type == BOOL or isinstance(var.type, OptionalType)


def _with_turns(tests: Sequence[ir.Expr], own: Sequence[ir.Expr]) -> Iterator[ir.Expr]:
    """A call may only put its arguments in order, as by dropping a sign or swapping two."""
    for test in (term for term in b.subterms(*tests) if b.applies(term, *ops.ORDERINGS)):
        turn, plain = ir.Cond(test, b.ONE, b.ZERO, INT), [apply(ops.ABS, each) for each in own]
        sums = (apply(ops.ADD, *pair) for pair in itertools.combinations(plain, 2))
        yield from (apply(ops.ADD, size, turn) for size in (*plain, *sums))


def inversions(items: ir.Expr) -> ir.Expr | None:
    return ir.Prim(_INVERSIONS, (items,), INT) if items.type == list_of(INT) else None


def disorder(site: Site) -> Iterator[ir.Expr]:
    """Inside a `while` loop, swaps leave fewer pairs out of order, and a flag may say that there was one."""
    is_inside = any(not isinstance(loop.control, ir.Counter) for loop in site.around)
    for var in filter(site.keeps_length, filter(inversions, site.state)) if is_inside else ():
        if (now := inversions(var)) and (before := inversions(site.entry(var))):
            yield apply(ops.AT_MOST, now, before)
            for flag in (each for each in site.state if each.type == BOOL):
                yield b.either(apply(ops.EQUAL, flag, site.entry(flag)), apply(ops.LESS, now, before))


def _falls(machine: Machine, measure: ir.Expr, steps: Sequence[tuple[Values, Values]]) -> bool:
    run = machine.value(measure)
    values = ((run(before), run(after)) for before, after in steps)
    return all(high is not FAILED and low is not FAILED and high >= 0 and low < high for high, low in values)
