"""Which integers are positions in which lists, judging by names alone, in whatever function they are."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.ir.types import INT
from pytest_code2lean.search.proving import building as b

#: What a function returns, where a claim is about that.
GIVEN = "given'"


class Pointers:
    def __init__(self, spec: FunctionSpec) -> None:
        #: Integers that are compared or computed from one another are a group. So is a list with its copies.
        self._groups: dict[str, set[str]] = {}
        self._counters: set[str] = set()
        self._reads: list[tuple[set[str], set[str]]] = []
        for node in ir.walk(*spec.code, *(clause.expr for clause in spec.clauses)):
            match node:
                case ir.Assign(var, value):
                    self._join(var, value)
                case ir.Counter(index, start, stop):
                    self._join(index, start, stop)
                    self._counters.add(_name(index))
                    sizes = (each.args[0] for each in b.subterms(start, stop) if b.applies(each, ops.LEN))
                    self._reads += [({*_sources(items)}, {_name(index)}) for items in sizes]
                case ir.Call(callee, args):
                    for parameter, arg in zip(spec.function(callee).parameters, args, strict=True):
                        self._join(parameter, arg)
                case ir.Prim(op, args) if op in ops.COMPARISONS and args[0].type == INT:
                    self._join(*args)
                case ir.Prim(op, (items, *args)) if op in (*b.POSITIONAL, ops.INSERT, ops.POP) and b.is_sequence(items):
                    positions = args if op is ops.SLICE else args[:1]
                    self._reads.append(({*_sources(items)}, {name for each in positions for name in _sources(each)}))

    def _join(self, *exprs: ir.Expr) -> None:
        is_number = exprs[0].type == INT or (INT in exprs[0].type.args and not b.is_sequence(exprs[0]))
        group = self._group(name for each in exprs if is_number or b.is_sequence(each) for name in _sources(each))
        self._groups |= dict.fromkeys(group, group)

    def _group(self, names: Iterable[str]) -> set[str]:
        return set[str]().union(*(self._groups.get(name, {name}) for name in names))

    def points(self, var: ir.Var, items: ir.Expr) -> bool:
        if b.is_sequence(var):
            return False
        own, lists = self._group([_name(var)]), self._group(_sources(items))
        return var.name == GIVEN or any(
            own & positions and (lists & read or GIVEN in lists) for read, positions in self._reads
        )

    def counts(self, var: ir.Var) -> bool:
        known = self._counters.union(*(positions for _, positions in self._reads))
        return not b.is_sequence(var) and (var.name == GIVEN or bool(self._group([_name(var)]) & known))


def _name(var: ir.Var) -> str:
    """The same for its value at the call, and before a loop."""
    return var.name.removesuffix("'start").removesuffix("'old")


def _sources(expr: ir.Expr) -> Iterator[str]:
    """The variables that a position is computed from, or the lists that a list is a part or a copy of."""
    if isinstance(expr, ir.Var):
        yield _name(expr)
    elif b.is_sequence(expr):
        whole = (
            expr.args[:1] if b.applies(expr, ops.ITEM, ops.SET_ITEM, ops.LIST, ops.WHOLE, ops.COPY, ops.ITER) else ()
        )
        yield from (
            name
            for each in ([expr.value] if isinstance(expr, ir.Field | ir.Widen) else whole)
            for name in _sources(each)
        )
    elif not (b.applies(expr, ops.ITEM, ops.LEN) or isinstance(expr, ir.Call | ir.Binder)):
        parts = (child for child in ir.children(expr) if isinstance(child, ir.Expr) and not b.is_sequence(child))
        yield from (name for child in parts for name in _sources(child))
