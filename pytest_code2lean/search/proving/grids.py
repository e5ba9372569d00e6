"""Constant tables of integers with two indexes, and what holds of one that a proof can use in place of its entries."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.types import INT, ListType, VarTupleType
from pytest_code2lean.search.proving import building as b

#: The kernel goes through the cube of this.
_LARGEST_GROUP = 16


@dataclass(frozen=True)
class Grid:
    rows: tuple[tuple[int, ...], ...]

    @property
    def entries(self) -> list[int]:
        return list(itertools.chain(*self.rows))

    @functools.cached_property
    def unit(self) -> int | None:
        """If it is the table of a group."""
        rows, members = self.rows, tuple(range(len(self.rows)))
        if len(rows) > _LARGEST_GROUP or members not in rows or any(tuple(sorted(row)) != members for row in rows):
            return None
        triples, unit = itertools.product(members, repeat=3), rows.index(members)
        is_associative = all(rows[rows[a][b]][c] == rows[a][rows[b][c]] for a, b, c in triples)
        return unit if is_associative and tuple(row[unit] for row in rows) == members else None

    def laws(self, name: str) -> Iterator[tuple[str, str]]:
        """Each as a claim in Lean about the table of this name, and its proof."""
        rows, width = self.rows, len(self.rows[0])
        yield (
            f"Py.Grid {name} {len(rows)} {width} ({min(self.entries)}) ({max(self.entries)})",
            "unfold Py.Grid; py_kernel",
        )
        if self.unit is not None:
            yield f"Py.Group {name} {width} {self.unit}", "unfold Py.Group; py_kernel"
        elif (plain := tuple(range(width))) in rows:
            yield f"Py.AllIn 0 {width} fun k => Py.get (Py.get {name} {rows.index(plain)}) k = k", "py_kernel"
        if len(rows) == width and len({row[at] for at, row in enumerate(rows)}) == 1:
            yield f"Py.AllIn 0 {width} fun k => Py.get (Py.get {name} k) k = {rows[0][0]}", "py_kernel"


def grid(expr: ir.Expr) -> Grid | None:
    expr = expr.args[0] if b.applies(expr, ops.SHARED) else expr
    rows = [
        [item.value for item in _items(row) if isinstance(item, ir.Const) and item.type == INT] for row in _items(expr)
    ]
    widths = {*map(len, rows), *(len(_items(row)) for row in _items(expr))}
    return Grid(tuple(map(tuple, rows))) if len(widths) == 1 and 0 not in widths else None


def _items(expr: ir.Expr) -> tuple[ir.Expr, ...]:
    return expr.items if isinstance(expr, ir.Display) and isinstance(expr.type, ListType | VarTupleType) else ()
