"""A loop that reads an iterator in part: it ends with the items, and what it has gathered is those that were read."""

from __future__ import annotations

from collections.abc import Iterator

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.types import INT, ListType
from pytest_code2lean.library import apply
from pytest_code2lean.library.cursors import CursorType
from pytest_code2lean.library.iterables import FLATTEN
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving.sites import Site


def unread(site: Site) -> list[ir.Expr]:
    return [apply(ops.SUBTRACT, apply(ops.LEN, items), read) for items, read in map(_parts, _cursors(site))]


def positions(site: Site) -> Iterator[ir.Expr | None]:
    for var in _cursors(site):
        items, read = _parts(var)
        yield b.make(ops.EQUAL, items, _parts(site.entry(var))[0])
        yield from (apply(ops.AT_MOST, b.ZERO, read), apply(ops.AT_MOST, read, apply(ops.LEN, items)))


def gathered(site: Site) -> Iterator[ir.Expr | None]:
    for items, read in map(_parts, _cursors(site)):
        for var in (each for each in site.state if isinstance(each.type, ListType)):
            whole = var if var.type == items.type else _joined(var, items)
            yield whole and b.make(ops.EQUAL, whole, b.part(ops.PREFIX, items, read))


def _joined(pieces: ir.Expr, items: ir.Expr) -> ir.Expr | None:
    return ir.Prim(FLATTEN, (pieces,), items.type) if pieces.type.item == items.type else None


def _cursors(site: Site) -> list[ir.Var]:
    return [var for var in site.state if isinstance(var.type, CursorType)]


def _parts(cursor: ir.Expr) -> tuple[ir.Expr, ir.Expr]:
    return ir.Field(cursor, 0, cursor.type.args[0]), ir.Field(cursor, 1, INT)
