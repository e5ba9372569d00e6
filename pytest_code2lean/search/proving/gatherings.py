"""A list that a loop fills: what the contract or a caller asks of such items, asked of those gathered so far."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.types import INT, ListType
from pytest_code2lean.library import apply
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving import promises
from pytest_code2lean.search.proving.sites import Site


def gatherings(site: Site) -> Iterator[ir.Expr | None]:
    """Each item meets the test, or the items add up to how far some integer has moved."""
    caller = [site.spec.model] * (site.function != site.spec.model)
    asked = (term for term in b.subterms(*site.claims, *caller) if isinstance(term, ir.Map | ir.Quantify))
    for binder in asked:
        for var in site.state:
            if not (isinstance(var.type, ListType) and var.type.item == binder.var.type):
                continue
            said = b.unguarded(promises.inlined(site.spec, replace(binder, source=var)))
            if isinstance(said, ir.Quantify) and said.universal:
                yield said
            elif isinstance(said, ir.Map) and said.element.type == INT:
                yield from _sums(site, apply(ops.SUM, said))


def _sums(site: Site, total: ir.Expr) -> Iterator[ir.Expr | None]:
    for var in (each for each in site.state if each.type == INT):
        ends = var, site.initial(var)
        yield from (b.make(ops.EQUAL, total, apply(ops.SUBTRACT, *ends[::way])) for way in (1, -1))
