"""A point in the code where a claim is wanted, and the values that were seen there."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.interpreter import FAILED, Machine, Values
from pytest_code2lean.ir.spec import OUTCOME, FunctionSpec
from pytest_code2lean.ir.types import BOOL, INT, OptionalType, ProductType, UnboundType
from pytest_code2lean.library import apply, widen
from pytest_code2lean.library.optionals import required
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving.pointers import Pointers

#: Claims about segments are tried on lists of up to this length.
LONGEST = 13
_SAMPLE, _SMALLEST = 240, 12
_MOST_FIELDS = 4


class Place:
    spec: FunctionSpec
    function: ir.Function
    machine: Machine
    heads: list[Values]
    #: All that a claim may mention. Those that `moving` names come first.
    variables: tuple[ir.Var, ...]

    @cached_property
    def moving(self) -> frozenset[str]:
        """A claim says nothing new unless it mentions one of these."""
        raise NotImplementedError

    @cached_property
    def terms(self) -> list[ir.Expr]:
        """What the code computes from the variables."""
        raise NotImplementedError

    @cached_property
    def pieces(self) -> list[ir.Expr]:
        """The parts of the contract that make sense here. They may mention the result."""
        raise NotImplementedError

    @cached_property
    def results(self) -> list[ir.Expr]:
        """What may stand for the result in those."""
        raise NotImplementedError

    @cached_property
    def limits(self) -> list[ir.Expr]:
        """Integers besides the variables at which a list may be cut."""
        return [term.args[1] for term in self.terms if b.applies(term, *b.POSITIONAL) and b.is_linear(term.args[1])]

    def pointing_into(self, items: ir.Expr) -> frozenset[str]:
        return frozenset(var.name for var in self.variables if self._pointers.points(var, items))

    @cached_property
    def _pointers(self) -> Pointers:
        return Pointers(self.spec)

    @cached_property
    def counting(self) -> frozenset[str]:
        """The integers that count, or say where in a list something is, as opposed to the items themselves."""
        return frozenset(var.name for var in self.variables if self._pointers.counts(var))

    def moves(self, expr: ir.Expr) -> bool:
        return bool(b.names(expr) & self.moving)

    def is_earlier(self, expr: ir.Expr) -> bool:
        """It is what one of the moving variables was before."""
        return isinstance(expr, ir.Var) and expr.name not in self.moving and expr.name.partition("'")[0] in self.moving

    def stand_ins(self, piece: ir.Expr) -> list[dict[str, ir.Expr]]:
        if not (wanted := next((var.type for var in ir.free(piece) if var.name == OUTCOME), None)):
            return [{}]
        whole = [widen(result, wanted) for result in self.results if types.fits(result.type, wanted)]
        if self.spec.model.mutates and wanted == self.spec.outcome.type:
            parts = [
                [widen(each, part) for each in (*self.results, *self.values) if types.fits(each.type, part)][:2]
                or [ir.Var("missing'", part)]
                for part in wanted.args
            ]
            whole += (ir.Display(items, wanted) for items in itertools.islice(itertools.product(*parts), 6))
        return [{OUTCOME: each} for each in whole]

    @cached_property
    def promised(self) -> list[ir.Expr]:
        """The pieces, with a stand-in for the result."""
        found = (b.bind(piece, result) for piece in self.pieces for result in self.stand_ins(piece))
        return [each for each in dict.fromkeys(found) if b.names(each) <= {var.name for var in self.variables}]

    @cached_property
    def sample(self) -> list[Values]:
        """It has the smallest heads, where bounds are tight. Where lists are mostly long, it has all the short ones."""
        spread, names = (
            self.heads[:: len(self.heads) // _SAMPLE + 1],
            [v.name for v in self.variables if b.is_sequence(v)],
        )
        short = [head for head in self.heads if all(len(head.get(name, ())) <= LONGEST for name in names)]
        if len(short) < _SAMPLE // 2 < len(self.heads):
            return [*short, *spread]
        by_size = sorted(short, key=lambda head: len(repr([head.get(var.name) for var in self.variables])))
        return [*spread, *(head for head in by_size[:_SMALLEST] if not any(head is each for each in spread))]

    @cached_property
    def _columns(self) -> dict[ir.Expr, tuple[Any, ...]]:
        return {}

    def column(self, expr: ir.Expr) -> tuple[Any, ...]:
        """Its value at each head of the sample, which may be `FAILED`."""
        if expr not in self._columns:
            self._columns[expr] = tuple(map(self.machine.value(expr), self.sample))
        return self._columns[expr]

    def distinct(self, exprs: Iterable[ir.Expr]) -> list[ir.Expr]:
        """The first of those that the sample does not tell apart."""
        found: dict[str, ir.Expr] = {}
        for expr in dict.fromkeys(exprs):
            if any(value is not FAILED for value in self.column(expr)):
                found.setdefault(repr(self.column(expr)), expr)
        return list(found.values())

    def holds(self, claim: ir.Expr, heads: Sequence[Values] | None = None) -> bool:
        run = self.machine.value(claim)
        return all(run(head) is True for head in (self.heads if heads is None else heads))

    def screened(self, claim: ir.Expr) -> ir.Expr | None:
        """The claim, or one like it, if a sample of heads bears it out."""
        return claim if self.holds(claim, self.sample) else None

    @cached_property
    def values(self) -> list[ir.Expr]:
        """The variables, the fields of those that are tuples, and what those that may be None hold."""
        return [part for var in self.variables for part in _parts(var)]

    @cached_property
    def integers(self) -> list[ir.Expr]:
        return [value for value in self.values if value.type == INT]

    @cached_property
    def lists(self) -> list[ir.Expr]:
        rows = (term for term in self.terms if b.applies(term, ops.ITEM) and isinstance(term.type, types.ListType))
        return self.distinct(each for each in (*self.values, *rows) if b.is_sequence(each))

    @cached_property
    def guards(self) -> list[ir.Expr]:
        """Conditions that part the heads into cases: flags, None, and the values that stand for "not found"."""
        flags = [value for value in self.values if value.type == BOOL]
        flags += [apply(ops.IS_NONE, value) for value in self.values if isinstance(value.type, OptionalType)]
        flags += [apply(ops.EQUAL, value, b.number(-1)) for value in self.integers if self._may_be_missing(value)]
        # A gap that is halved again and again does its real work when it is 1.
        halved = {
            node.var
            for node in ir.walk(self.function)
            if isinstance(node, ir.Assign)
            and b.applies(node.value, ops.FLOOR_DIVIDE, ops.SHIFT_RIGHT)
            and node.value.args[0] == node.var
        }
        gaps = [
            apply(ops.EQUAL, var, b.ZERO if self.moves(var) else b.ONE)
            for var in self.integers
            if var in halved and any(b.names(var) & self.pointing_into(each) for each in self.lists)
        ]
        options = [flag for flag in flags if isinstance(flag, ir.Var) and flag in self.terms]
        varying = [
            flag
            for flag in self.distinct([*filter(self.moves, flags), *gaps, *options])
            if {True, False} <= set(self.column(flag))
        ]
        return [guard for flag in varying[:4] for guard in (flag, b.negation(flag))]

    def _may_be_missing(self, value: ir.Expr) -> bool:
        given = (node for node in ir.walk(self.function) if isinstance(node, ir.Assign) and node.value == b.number(-1))
        return any(node.var == value for node in given)


def _parts(value: ir.Expr) -> Iterator[ir.Expr]:
    if isinstance(value.type, UnboundType):
        return
    yield value
    if isinstance(value.type, OptionalType):
        yield from _parts(b.unguarded(ir.Prim(required(TypeError), (value,), value.type.item)))
    elif isinstance(value.type, ProductType) and len(value.type.args) <= _MOST_FIELDS:
        for index, type_ in enumerate(value.type.args):
            yield from _parts(ir.Field(value, index, type_))
