"""A table that counts: each iteration adds one to the entry of some key, or takes one away."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.types import BOOL, INT, DictType, ListType
from pytest_code2lean.library import apply
from pytest_code2lean.library.matching import iterate
from pytest_code2lean.library.table import T, unlisted
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving import paths, summaries
from pytest_code2lean.search.proving.sites import Site


def _tallies(more: Mapping[Any, int], fewer: Mapping[Any, int], keys: Sequence[Any]) -> bool:
    return all(more.get(key, 0) == fewer.get(key, 0) + keys.count(key) for key in {*more, *fewer, *keys})


_TALLIES = unlisted(
    ops.declare("ghost tallies", "tallies({0}, {1}, {2})"), [T, T, T], BOOL, "Py.Tallies {0} {1} {2}", meaning=_tallies
)


def tallies(site: Site) -> Iterator[ir.Expr | None]:
    for table in (var for var in site.state if isinstance(var.type, DictType | ListType) and var.type.args[-1] == INT):
        before = site.entry(table)
        for path, end in paths.ends(site.body):
            store = end.values.get(table.name)
            if not (b.applies(store, ops.SET_ITEM) and (keys := summaries.so_far(site, store.args[1], path))):
                continue
            if isinstance(table.type, ListType):
                now, count = b.item(table, b.POSITION), b.make(ops.COUNT, keys, b.POSITION)
                changed = (b.make(op, b.item(before, b.POSITION), count) for op in (ops.ADD, ops.SUBTRACT))
                claims = filter(None, (b.make(ops.EQUAL, now, value) for value in (count, *changed)))
                yield from (b.for_all(b.ZERO, apply(ops.LEN, table), claim) for claim in claims)
            elif keys.type.item == table.type.args[0]:
                yield from (ir.Prim(_TALLIES, (*pair, keys), BOOL) for pair in ((table, before), (before, table)))
                key = ir.Var("key'held", keys.type.item)
                for least in (b.ZERO, b.ONE):
                    enough = b.unguarded(apply(ops.AT_MOST, least, apply(ops.ITEM, table, key)))
                    yield ir.Quantify(True, key, iterate(table), enough)
