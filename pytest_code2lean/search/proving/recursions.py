"""What a recursive function takes and what it gives, where no contract says so."""

from __future__ import annotations

import itertools
import random
from collections.abc import Iterator, Sequence
from functools import cached_property

from pytest_code2lean import ir
from pytest_code2lean.emit.printer import show
from pytest_code2lean.emit.terms import call, lean_type, proposition
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.interpreter import Values
from pytest_code2lean.ir.lean_names import variable
from pytest_code2lean.ir.spec import OUTCOME, FunctionSpec
from pytest_code2lean.ir.types import BOOL, INT, DictType
from pytest_code2lean.library.matching import iterate
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving import paths, promises, relations
from pytest_code2lean.search.proving.bounds import sizes
from pytest_code2lean.search.proving.guesses import Guess, Pool
from pytest_code2lean.search.proving.places import Place
from pytest_code2lean.search.proving.pointers import GIVEN
from pytest_code2lean.search.proving.readings import tupled
from pytest_code2lean.search.proving.traces import Traces

_HEADS, _PROBES, _MOST_READINGS = 400, 25, 150
_KEY = ir.Var("key'held", INT)


class Boundary(Place):
    """The start of each call, or its end."""

    def __init__(self, spec: FunctionSpec, function: ir.Function, traces: Traces, *, at_end: bool) -> None:
        self.spec, self.function, self.machine = spec, function, traces.machine
        self._given = [ir.Var(GIVEN, function.returns)] if at_end else []
        self.variables = (*self._given, *function.parameters)
        calls = {repr(args): {**args, GIVEN: result} for args, result in traces.machine.returned[function.name]}
        by_size = [calls[key] for key in sorted(calls, key=len)]
        rest = by_size[_HEADS // 4 :]
        self.heads = [*by_size[: _HEADS // 4], *random.Random(0).sample(rest, min(len(rest), _HEADS))]
        random.Random(0).shuffle(self.heads)

    @cached_property
    def moving(self) -> frozenset[str]:
        return frozenset(var.name for var in self._given or self.variables)

    @cached_property
    def terms(self) -> list[ir.Expr]:
        ends = list(paths.ends(paths.follow(self.function.body)))
        computed = [each for path, end in ends for each in (*path, *end.values.values(), end.result) if each]
        usable = (term for term in b.subterms(*computed) if ir.free(term) <= set(self.function.parameters))
        return [
            term for term in usable if not any(isinstance(node, ir.Call) and not node.total for node in ir.walk(term))
        ]

    @cached_property
    def results(self) -> list[ir.Expr]:
        return [value for value in self.values if GIVEN in b.names(value)]

    @cached_property
    def pieces(self) -> list[ir.Expr]:
        """The contract, for each way to read the marked function's arguments off this one's."""
        spec = self.spec
        said = promises.conjuncts(spec) if self._given else [b.unguarded(each) for each in spec.required]
        marked = {var: ir.Var(f"{var.name}'marked", var.type) for var in spec.model.parameters}
        found: dict[ir.Expr, None] = {}
        for piece in b.subterms(*(b.bind(each, {var.name: new for var, new in marked.items()}) for each in said)):
            used = [var for var in marked.values() if var in ir.free(piece)]
            if used and b.names(piece) <= {OUTCOME, *(var.name for var in used)} and piece not in used:
                for values in itertools.islice(itertools.product(*map(self._standing_for, used)), _MOST_READINGS):
                    found[b.simplified(b.bind(piece, {v.name: x for v, x in zip(used, values, strict=True)}))] = None
        return list(found)

    def is_earlier(self, expr: ir.Expr) -> bool:
        return bool(self._given) and isinstance(expr, ir.Var) and expr.name in self.function.mutates

    def _may_be_missing(self, value: ir.Expr) -> bool:
        return value in self.results and b.number(-1) in b.subterms(self.function)

    def _standing_for(self, wanted: ir.Var) -> Iterator[ir.Expr]:
        own = [var for var in self.function.parameters if var.type == wanted.type]
        yield from own
        if wanted.type == INT:
            yield from (b.offset(var, by) for var in own for by in (1, -1))
        elif b.is_sequence(wanted) and self._given:
            cuts = [
                b.offset(v, by)
                for by in (0, 1)
                for v in self.function.parameters
                if v.name in self.counting and v.type == INT
            ]
            yield from (b.part(side, var, cut) for var in own for cut in cuts for side in (ops.PREFIX, ops.SUFFIX))
            ends = [(low, high) for low, high in itertools.permutations(cuts, 2) if isinstance(low, ir.Var)]
            between = (
                b.make(ops.SLICE, var, *pair) for var in own for pair in ends if len(set(map(b.names, pair))) > 1
            )
            yield from map(b.unguarded, filter(None, between))

    def computed(self) -> Iterator[ir.Expr | None]:
        """The result is something that the contract computes, alone or together with an argument."""
        first = self.sample[:_PROBES]
        wholes = [piece for piece in self.pieces if OUTCOME not in b.names(piece) and not b.is_linear(piece)]
        for result, whole in itertools.product(self.results, wholes):
            if result.type == whole.type:
                others = [var for var in self.function.parameters if var.type == whole.type]
                joined = (
                    b.make(op, *pair)
                    for var in others
                    for op in (ops.ADD, ops.MULTIPLY)
                    for pair in ((var, whole), (whole, var))[: 1 + (var.type != INT)]
                )
                claims = (b.make(ops.EQUAL, result, value) for value in (whole, *joined))
                yield from (claim for claim in claims if claim and self.holds(claim, first))
        yield from (piece for piece in self.promised if piece.type == BOOL and self.holds(piece, first))
        for table in (value for value in self.values if isinstance(value.type, DictType) and self.moves(value)):
            yield from self._remembered(table, first)
        yield from (b.make(ops.IN, result, items) for result in self.results for items in self.lists)
        columns = [b.ONE, *sizes(reversed(self.values))]
        yield from (equation for _, equation in relations.equations(self, columns))

    def _remembered(self, table: ir.Expr, heads: Sequence[Values]) -> Iterator[ir.Expr | None]:
        """A dict holds what the contract computes for each key, and keeps its keys."""
        keys = iterate(table)
        for piece in (each for each in b.subterms(*promises.conjuncts(self.spec)) if len(ir.free(each)) == 1):
            if [var.type for var in ir.free(piece)] == [INT] == list(table.type.args[:1]):
                value = b.bind(piece, {var.name: _KEY for var in ir.free(piece)})
                if same := b.make(ops.EQUAL, b.make(ops.ITEM, table, _KEY), value):
                    yield ir.Quantify(True, _KEY, keys, b.unguarded(same))
        yield from (b.make(ops.IN, key, table) for key in (b.ZERO, b.ONE, b.number(2), *self.integers))


class Condition:
    def __init__(self, place: Boundary, number: int) -> None:
        self.place, self.number = place, number
        pool = Pool(place)
        if place.heads:
            pool.offer(place.computed(), 1)
            pool.add_general()
        self.pool, self.confirms = pool.guesses, pool.confirms
        self.chosen: list[Guess] = list(self.pool)
        self.measures: list[ir.Expr] = []

    def text(self, abstract: bool) -> str:
        if abstract:
            return f"Py.Unknown {self.number} {tupled(self.place.variables)}"
        return " ∧\n    ".join([*(f"({show(proposition(guess.claim))})" for guess in self.chosen), "True"])


class Summary:
    def __init__(self, spec: FunctionSpec, function: ir.Function, traces: Traces, numbers: Iterator[int]) -> None:
        self.function = function
        self.conditions = [
            Condition(Boundary(spec, function, traces, at_end=end), next(numbers)) for end in (False, True)
        ]

    def claim(self, abstract: bool = False) -> str:
        function, (before, after) = self.function, (each.text(abstract) for each in self.conditions)
        binders = " ".join(f"({variable(var.name)} : {show(lean_type(var.type))})" for var in function.parameters)
        running = show(call(ir.Call(function.name, function.parameters, function.returns)))
        post = f"fun {variable(GIVEN)} =>\n    {after}"
        return f"∀ {binders},\n    {before} →\n    Py.Sat ({running}) ({post}) (fun _ => False)"
