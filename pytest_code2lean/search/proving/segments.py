"""Ranges of positions between two integers of the code, as bits: one for each position at each head of a sample."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.interpreter import FAILED
from pytest_code2lean.library import apply
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving.places import LONGEST, Place

#: The bits of a head stand for the positions from -1 to `LONGEST`, and one is spare.
_WIDTH = LONGEST + 3
#: A claim about fewer items than this may hold by chance.
_EVIDENCE = 10
#: After so many heads, a claim that holds of no segment is given up.
_LOOKS = (4, 12, 30)


@dataclass(frozen=True)
class Segment:
    low: ir.Expr
    high: ir.Expr
    bits: int

    @property
    def is_inner(self) -> bool:
        """Neither end is one of the list's."""
        return all(
            ir.free(end) and not any(b.applies(part, ops.LEN) for part in b.subterms(end))
            for end in (self.low, self.high)
        )

    @property
    def is_wide(self) -> bool:
        return bool(self.bits & self.bits >> 1)


class Ruler:
    def __init__(self, place: Place) -> None:
        self._place = place
        self.lists = [each for each in place.lists if len(self._short(each)) >= min(_EVIDENCE, len(place.sample))]
        too_long = {
            at for each in self.lists for at, items in enumerate(place.column(each)) if _length(items) > LONGEST
        }
        self.heads = [at for at in range(len(place.sample)) if at not in too_long]
        self._spare = self.packed([1 << _WIDTH - 1] * len(self.heads))
        self._inside: dict[ir.Expr, list[Segment]] = {}

    def _short(self, items: ir.Expr) -> list[Any]:
        return [each for each in self._place.column(items) if _length(each) <= LONGEST]

    def column(self, expr: ir.Expr) -> list[Any]:
        whole = self._place.column(expr)
        return [whole[at] for at in self.heads]

    @staticmethod
    def packed(rows: Iterable[int]) -> int:
        return int.from_bytes(b"".join(row.to_bytes(_WIDTH // 8, "little") for row in rows), "little")

    def marking(self, rows: Iterable[Iterable[object]]) -> int:
        """From a truth for each position of each head."""
        return self.packed(sum(2 << at for at, holds in enumerate(row) if holds is True) for row in rows)

    def where(self, guard: ir.Expr) -> int:
        return self.packed((holds is True) * (2**_WIDTH - 1) for holds in self.column(guard))

    def beside(self, bits: int) -> int:
        """Every position of the heads that have one of these."""
        carried = (bits + self._spare - (self._spare >> _WIDTH - 1)) & self._spare
        return carried - (carried >> _WIDTH - 1)

    def evaluated(self, claim: ir.Expr, items: ir.Expr) -> int:
        """Where a claim about `POSITION` holds. Nowhere, if the first heads bear out no segment."""
        run, sample, lengths = self._place.machine.value(claim), self._place.sample, map(_length, self.column(items))
        rows = (
            [run({**sample[at], b.POSITION.name: position}) for position in range(length)]
            for at, length in zip(self.heads, lengths, strict=True)
        )
        first, cases = list[list[Any]](), [-1, *map(self.where, self._place.guards)]
        parts = [each.bits & case for each in self.inside(items) for case in cases]
        for count in _LOOKS:
            first += itertools.islice(rows, count - len(first))
            seen = (1 << _WIDTH * count) - 1
            failing = seen & ~self.marking(first)
            parts = [bits for bits in parts if not bits & failing and (bits & seen or count < _LOOKS[-1])]
            if not any(bits & seen or bits.bit_count() >= _EVIDENCE for bits in parts):
                return 0
        return self.marking([*first, *rows])

    def cursors(self, items: ir.Expr) -> list[ir.Expr]:
        """The integers that say where in this list something is."""
        names = self._place.pointing_into(items)
        usable = (each for each in (*self._place.integers, *self._place.limits) if b.names(each) & names)
        return self._place.distinct(usable)

    @cached_property
    def _subtracted(self) -> list[ir.Expr]:
        """The cursors that the code counts from the end. A loop's index is what its target is."""
        nodes = list(ir.walk(self._place.function))
        taken = [node.args[-1] for node in nodes if b.applies(node, ops.SUBTRACT, ops.NEGATE)]
        taken += [node.value for node in nodes if isinstance(node, ir.Assign) and node.var in taken]
        return [each for each in taken if isinstance(each, ir.Var)]

    def inside(self, items: ir.Expr) -> list[Segment]:
        """The plainest of the segments that lie in the list wherever they are not empty. The widest come first."""
        if items not in self._inside:
            size, cursors = apply(ops.LEN, items), self.cursors(items)
            plain = [*cursors, *(apply(ops.SUBTRACT, size, each) for each in cursors if each in self._subtracted)]
            inner = [b.offset(cut, by) for by in (0, 1, -1, 2) for cut in plain]
            lows = self._place.distinct([b.ZERO, *inner, b.ONE, b.number(2), b.offset(size, -1)])
            clipped = [apply(ops.MIN, each, size) for each in cursors if self._starts_outside(each, size)]
            highs = self._place.distinct([size, *inner, *clipped, b.offset(size, -1), b.ONE, b.number(2)])
            onwards = {cut: self._from(cut) for cut in lows}
            before = {cut: self._from(cut, before=True) for cut in highs}
            outside = ~(onwards[b.ZERO] & self._from(size, before=True))
            found: dict[int, Segment] = {}
            for low, high in sorted(
                itertools.product(lows, highs), key=lambda pair: lows.index(pair[0]) + highs.index(pair[1])
            ):
                bits = onwards[low] & before[high]
                if (
                    bits.bit_count() >= _EVIDENCE
                    and not bits & outside
                    and bits not in found
                    and self._in_order(low, high)
                ):
                    found[bits] = Segment(low, high, bits)
            self._inside[items] = sorted(found.values(), key=lambda each: -each.bits.bit_count())
        return self._inside[items]

    def _starts_outside(self, cursor: ir.Expr, size: ir.Expr) -> bool:
        """It begins at 1, say, and so is past the end of an empty list, and of no other."""
        pairs = zip(self.column(cursor), self.column(size), strict=True)
        return {length for at, length in pairs if FAILED not in (at, length) and at > length} == {0}

    def _in_order(self, low: ir.Expr, high: ir.Expr) -> bool:
        """The ends of a segment that means something do not cross by more than one."""
        pairs = zip(self.column(low), self.column(high), strict=True)
        return all(start is FAILED or stop is FAILED or start <= stop + 1 for start, stop in pairs)

    def _from(self, cut: ir.Expr, *, before: bool = False) -> int:
        """A range that reaches further out than the bits do has the outermost."""
        whole = (1 << _WIDTH - 1) - 1

        def row(value: Any) -> int:
            if value is FAILED:
                return 0
            lower = (1 << max(0, min(int(value) + 1, _WIDTH - 1))) - 1
            return lower if before else whole - lower

        return self.packed(map(row, self.column(cut)))


def widest(segments: Sequence[Segment], case: int = -1, known: int = 0) -> Iterator[Segment]:
    """Those that, in some case, have enough positions that no wider one has, and that are not `known`."""
    for each in segments:
        if (each.bits & case & ~known).bit_count() >= _EVIDENCE:
            known |= each.bits
            yield each


def _length(items: Any) -> int:
    return 0 if items is FAILED else len(items)
