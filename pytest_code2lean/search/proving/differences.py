"""Claims with no quantifier: how far one integer can be above another, and tests that always come out one way."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.interpreter import FAILED
from pytest_code2lean.ir.spec import OUTCOME
from pytest_code2lean.ir.types import BOOL, INT
from pytest_code2lean.library import apply
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving.places import Place

_NEAR, _MOST_INTEGERS, _EVIDENCE = 2, 14, 5


def plain_claims(place: Place) -> Iterator[ir.Expr]:
    """Those that hold at every head, and then those that hold in one case."""
    sizes = [size for value in place.values if (size := b.length(value))]
    ends = [limit for limit in place.limits if not place.moves(limit)]
    sought = [
        each for each in place.pieces if each.type == INT and OUTCOME not in b.names(each) and not b.is_linear(each)
    ]
    numbers = [b.ZERO, *list(dict.fromkeys([*place.integers, *sizes, *ends]))[:_MOST_INTEGERS], *sought[:2]]
    compared = (side for term in place.terms if b.applies(term, *ops.COMPARISONS) for side in term.args)
    literals = [
        side for side in compared if isinstance(side, ir.Const) and side.type == INT and abs(side.value) > _NEAR
    ]
    literals += [
        b.number(seen.pop()) for size in sizes if len(seen := set(place.column(size))) == 1 and FAILED not in seen
    ]
    numbers = [b.ZERO, *list(dict.fromkeys(literals))[:2], *filter(ir.free, numbers)]
    tests = _tests(place)
    always = list(_holding(place, numbers, tests, range(len(place.sample))))
    yield from always
    missing = (apply(ops.EQUAL, each, b.number(-1)) for each in sought[:2] if -1 in place.column(each))
    for guard in (*place.guards, *map(b.negation, missing)):
        heads = [at for at, holds in enumerate(place.column(guard)) if holds is True]
        found = _holding(place, numbers, tests, heads) if len(heads) >= _EVIDENCE else ()
        yield from (b.either(b.negation(guard), claim) for claim in found if claim not in (*always, guard))


def _holding(place: Place, numbers: list[ir.Expr], tests: list[ir.Expr], heads: Sequence[int]) -> Iterator[ir.Expr]:
    columns = {each: [place.column(each)[at] for at in heads] for each in (*numbers, *tests)}
    for low, high in itertools.permutations((each for each in numbers if FAILED not in columns[each]), 2):
        if (place.moves(low) or place.moves(high)) and heads:
            most = max(x - y for x, y in zip(columns[low], columns[high], strict=True))
            if abs(most) <= _NEAR and not (low == b.ZERO and most == 0 and b.applies(high, ops.LEN)):
                yield apply(ops.AT_MOST, low, b.offset(high, most))
    for test in tests:
        if len(seen := set(columns[test])) == 1 and FAILED not in seen:
            sides = [] if True in seen or not b.applies(test, ops.EQUAL) else test.args
            if all(
                b.is_linear(side)
                or b.applies(side, ops.ITEM, ops.MODULO)
                or isinstance(side, ir.Const | ir.Var | ir.Field)
                for side in sides
            ):
                yield test if True in seen else b.negation(test)


def _tests(place: Place) -> list[ir.Expr]:
    """The code's and the contract's, and whether a variable holds the item at a cursor."""
    found = [term for term in (*place.terms, *place.promised) if term.type == BOOL and not b.applies(term, ops.NOT)]
    cursors = [each for each in place.integers if place.moves(each) and b.names(each) <= place.counting]
    held = [each for each in place.values if each not in cursors]
    for items, cursor in itertools.product(place.lists, cursors):
        read = b.item(items, cursor)
        found += filter(None, (b.make(ops.EQUAL, read, each) for each in held if each.type == read.type))
    found += place.guards[::2]
    # What a search tests in the middle may be known at its ends.
    for test in [test for test in found if b.applies(test, *ops.ORDERINGS) and test in place.terms]:
        for middle in [
            term
            for term in b.subterms(test)
            if b.applies(term, ops.FLOOR_DIVIDE, ops.SHIFT_RIGHT) and len(b.names(term) & place.moving) == 2
        ][:1]:
            ends = (b.offset(var, by) for var in place.integers if var in ir.free(middle) for by in (0, 1, -1))
            found += (ir.substitute(test, {middle: end}) for end in ends)
    return [test for test in dict.fromkeys(found) if place.moves(test)]
