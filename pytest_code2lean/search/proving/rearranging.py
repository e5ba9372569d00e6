"""Claims that some parts of lists together have the same items as others, in any order."""

from __future__ import annotations

import functools
import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.interpreter import FAILED
from pytest_code2lean.ir.types import INT, list_of
from pytest_code2lean.library import apply
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving.places import Place

_HEADS, _MOST_PARTS, _MOST_CLAIMS = 60, 40, 3
_NUMBERS = list_of(INT)


class _Part(NamedTuple):
    expr: ir.Expr
    #: No claim has two parts of one thing.
    of: ir.Expr
    #: The same for the same items, and for two parts together the sum of theirs.
    weight: int

    @property
    def is_cut(self) -> bool:
        return b.applies(self.expr, ops.PREFIX, ops.SUFFIX)


def rearrangements(place: Place) -> Iterator[ir.Expr]:
    parts = list(itertools.islice(_parts(place), _MOST_PARTS))
    sides: dict[int, list[tuple[_Part, ...]]] = defaultdict(list)
    for size in (1, 2, 3):
        for side in itertools.combinations(parts, size):
            if len({part.of for part in side}) == size:
                sides[sum(part.weight for part in side)].append(side)
    pairs = (pair for alike in sides.values() for pair in itertools.combinations(alike[:12], 2))
    known: list[set[ir.Expr]] = []
    for right, left in sorted(
        pairs, key=lambda pair: (sum(p.is_cut for p in pair[0] + pair[1]), len(pair[0] + pair[1]))
    ):
        used = {part.of for part in (*left, *right)}
        most = 5 if all(part.expr == part.of for part in left + right) else 4
        if (
            len(used) == len(left + right) <= most
            and not _is_plain(place, left, right)
            and len(known) < _MOST_CLAIMS
            and not any(each <= used for each in known)
        ):
            claim = apply(ops.EQUAL, *sorted([_sorted(left), _sorted(right)], key=lambda side: not place.moves(side)))
            if any(place.moves(part.of) and b.is_sequence(part.of) for part in (*left, *right)) and place.holds(
                claim, place.sample
            ):
                known.append(used)
                yield claim


def _is_plain(place: Place, left: Sequence[_Part], right: Sequence[_Part]) -> bool:
    """The order is the same too."""
    return len(left + right) == 2 and place.column(left[0].expr) == place.column(right[0].expr)  # type: ignore[operator]


def _sorted(side: Sequence[_Part]) -> ir.Expr:
    return apply(ops.SORTED, functools.reduce(lambda *pair: apply(ops.ADD, *pair), (part.expr for part in side)))


def _parts(place: Place) -> Iterator[_Part]:
    lists = [each for each in place.lists if each.type == _NUMBERS]
    if not any(map(place.moves, lists)):
        return
    changes = [term for term in place.terms if b.applies(term, ops.SET_ITEM) and term.args[0] in lists]
    items: list[ir.Expr] = [
        each for each in place.integers if isinstance(each, ir.Var) and each.name not in place.counting
    ]
    items += [b.item(*term.args[:2]) for term in changes]
    found = [(each, each) for each in lists] + [(ir.Display((each,), _NUMBERS), each) for each in dict.fromkeys(items)]
    cursors = [each for each in place.integers if b.names(each) <= place.counting]
    for by, cursor, each, side in itertools.product((0, 1), cursors, lists, (ops.PREFIX, ops.SUFFIX)):
        found.append((b.part(side, each, b.offset(cursor, by)), each))
    seen = set()
    for expr, whole in found:
        values = list(map(place.machine.value(expr), place.sample[:_HEADS]))
        if FAILED not in values and any(values):
            weight = sum(hash((at, 2 * item + 1)) ** 2 for at, value in enumerate(values) for item in value)
            if (weight, whole) not in seen:
                seen.add((weight, whole))
                yield _Part(expr, whole, weight)
