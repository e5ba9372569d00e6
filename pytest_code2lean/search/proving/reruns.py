"""A loop that steps through a table, and that a law runs again with one item changed or added, like a check digit."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.types import INT
from pytest_code2lean.library import apply
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving.carrying import first_run
from pytest_code2lean.search.proving.grids import grid
from pytest_code2lean.search.proving.sites import Site


def reruns(site: Site) -> Iterator[ir.Expr]:
    """The state is among the table's entries, and follows from the first run's fold over the items that both have."""
    for var in (var for var in site.state if var.type == INT):
        step = site.next_value(var)
        whole = step.args[0].args[0] if b.applies(step, ops.ITEM) and b.applies(step.args[0], ops.ITEM) else None
        if not (step and whole and (table := grid(whole))):
            continue
        yield apply(ops.AT_MOST, var, b.number(max(table.entries)))
        earlier = filter(None, [first_run(site.spec, site.function, site.traces)])
        for fold in (each for each in b.subterms(*earlier) if isinstance(each, ir.Fold)):
            if site.counter and fold.type == INT and b.applies(fold.source, ops.RANGE):
                run = _Rerun(site.counter, var, site.initial(var), step, fold)
                stop = fold.source.args[1]
                yield b.choice(apply(ops.AT_MOST, site.counter.index, stop), run.same_state, run.one_further(stop))
                if table.unit is not None:
                    is_first = apply(ops.EQUAL, b.unguarded(site.counter.stop), stop)
                    changed, added = (run.product(whole, table.unit, len(table.rows), added) for added in (0, 1))
                    yield from (*changed, b.choice(is_first, run.same_state, added[0]), *added[1:])


@dataclass(frozen=True)
class _Rerun:
    counter: ir.Counter
    var: ir.Var
    initial: ir.Expr
    step: ir.Expr
    first_run: ir.Fold

    @property
    def same_state(self) -> ir.Expr:
        return apply(ops.EQUAL, self.var, self._over(b.unguarded(self.counter.start), self.counter.index))

    def one_further(self, stop: ir.Expr) -> ir.Expr:
        return apply(ops.EQUAL, self.var, self._after(self.first_run, stop))

    def product(self, table: ir.Expr, unit: int, size: int, added: int) -> list[ir.Expr]:
        """In a group, the state is that after the first item, times the rest. The first run lacks `added` items."""
        start = b.unguarded(self.counter.start)
        rest = replace(
            self._over(b.offset(start, 1 - added), b.offset(self.counter.index, -added)), initial=b.number(unit)
        )
        first = self._after(self.initial, start)
        bounds = ([apply(ops.AT_MOST, b.ZERO, each), apply(ops.LESS, each, b.number(size))] for each in (first, rest))
        same = apply(ops.EQUAL, self.var, b.item(b.item(table, first), rest))
        first_inside, rest_inside = map(b.conjunction, bounds)
        return [same, b.either(apply(ops.EQUAL, self.counter.index, start), first_inside), rest_inside]

    def _over(self, start: ir.Expr, stop: ir.Expr) -> ir.Fold:
        return replace(self.first_run, source=apply(ops.RANGE, start, stop))

    def _after(self, state: ir.Expr, position: ir.Expr) -> ir.Expr:
        return b.bind(self.step, {self.var.name: state, self.counter.index.name: position})
