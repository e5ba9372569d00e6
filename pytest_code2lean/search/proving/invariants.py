"""Claims about a loop that its contract suggests. Most are false: the traces sort them out."""

from __future__ import annotations

import itertools
import operator
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.operations import Operation
from pytest_code2lean.ir.spec import OUTCOME
from pytest_code2lean.ir.types import BOOL, INT, IteratorType, ListType
from pytest_code2lean.library import apply
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving import generalising, relations
from pytest_code2lean.search.proving.bounds import sizes
from pytest_code2lean.search.proving.sites import Site

Probed = dict[ir.Expr, tuple[Any, ...]]
Claims = Iterator[ir.Expr | None]

_COMBINE: dict[Operation, Callable[[Any, Any], Any]] = {
    ops.ADD: operator.add,
    ops.MULTIPLY: operator.mul,
    ops.BIT_XOR: operator.xor,
    ops.MAX: max,
    ops.MIN: min,
}
_MAX_COLUMNS = 60


class FromContract:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._cursors = generalising.cursors(site)
        self._pieces = site.pieces

    def _probed(self, terms: Iterable[ir.Expr]) -> Probed:
        return {term: values for term in dict.fromkeys(terms) if (values := self._site.probe(term)) is not None}

    @cached_property
    def _wholes(self) -> Probed:
        """What the contract computes from the arguments."""
        usable = (
            piece
            for piece in self._pieces
            if OUTCOME not in b.names(piece) and not isinstance(piece.type, IteratorType)
        )
        return self._probed(usable)

    @cached_property
    def _parts(self) -> Probed:
        """The same, of the work done or left, and what its comprehensions compute for the item at hand."""
        cut = [term for whole in self._wholes for term in self._variants(whole)]
        return self._probed([*cut, *generalising.elements(self._site, self._cursors, self._pieces)])

    def _variants(self, piece: ir.Expr) -> list[ir.Expr]:
        families = generalising.variants(self._site, self._cursors, piece)
        return [term for family in families for term in family if term != piece]

    def values(self) -> Claims:
        """Equations for each variable and would-be result."""
        site = self._site
        # A list that is changed in place may have the result so far at its front.
        written = [term.args[:2] for term in site.terms if b.applies(term, ops.SET_ITEM) and term.args[0] in site.state]
        fronts = [b.part(ops.PREFIX, *each) for each in written if b.is_sequence(each[0]) and b.is_linear(each[1])]
        for front in fronts[:2]:
            yield from self.matches(front, self._parts)
        for target in site.results:
            yield from self._matches(target, self._parts)
            yield from self._residues(target)
            if values := self._site.probe(target):
                left = {term: seen for term, seen in self._parts.items() if term != target}
                for whole, wanted in self._wholes.items():
                    if whole.type == target.type:
                        yield from (
                            b.make(ops.EQUAL, total, whole) for total in _combinations(target, values, left, wanted)
                        )

    def _residues(self, target: ir.Expr) -> Claims:
        """Times what is left to do, it has the remainder that the contract asks for."""
        for whole in (each for each in self._wholes if b.applies(each, ops.MODULO) and target.type == INT):
            for part in self._variants(whole.args[0]):
                for op in (ops.MULTIPLY, ops.ADD):
                    yield b.make(ops.EQUAL, b.make(ops.MODULO, b.make(op, target, part), whole.args[1]), whole)

    def extremes(self) -> Claims:
        """Where the contract goes through pairs of positions, a variable is the best of those that end at a cursor."""
        site = self._site
        outer = [
            each
            for each in site.promised
            if isinstance(each, ir.Map | ir.Quantify) and b.applies(each.source, ops.RANGE)
        ]
        for first in outer:
            for second in (
                each
                for each in b.subterms(first)[1:]
                if isinstance(each, ir.Map | ir.Quantify) and b.applies(each.source, ops.RANGE)
            ):
                body = second.element if isinstance(second, ir.Map) else second.test
                values = [
                    side
                    for side in (body.args if b.applies(body, *ops.COMPARISONS) else [body])
                    if side.type == INT and {first.var, second.var} <= ir.free(side)
                ]
                for value, cursor, by, (this, that) in itertools.product(
                    values, self._cursors[:1], (0, 1), itertools.permutations((first.var, second.var))
                ):
                    placed = b.bind(value, {this.name: b.POSITION, that.name: (end := b.offset(cursor, by))})
                    for var, stop in itertools.product(
                        (var for var in site.state if var.type == INT), (end, b.offset(end, 1))
                    ):
                        some = ir.Quantify(
                            False, b.POSITION, apply(ops.RANGE, b.ZERO, stop), apply(ops.EQUAL, placed, var)
                        )
                        yield from (
                            some,
                            *(b.for_all(b.ZERO, stop, apply(op, placed, var)) for op in (ops.AT_MOST, ops.AT_LEAST)),
                        )

    def conserved(self) -> Claims:
        """What the contract computes is the same for the work that is left."""
        for whole, values in self._wholes.items():
            if any(value != values[0] for value in values):
                same = (term for term in self._variants(whole) if self._parts.get(term) == values)
                yield from (b.make(ops.EQUAL, term, whole) for term in same)

    def matches(self, target: ir.Expr, terms: Iterable[ir.Expr]) -> Claims:
        return self._matches(target, self._probed(terms))

    def _matches(self, target: ir.Expr, terms: Probed) -> Claims:
        """`target` is one of the terms, or has grown by one since the loop began."""
        site = self._site
        values = site.probe(target)
        start = site.initial(target) if isinstance(target, ir.Var) else None
        before = site.probe(start) if start else None
        if values == before:
            yield b.make(ops.EQUAL, target, start)
        others = {term: seen for term, seen in terms.items() if not b.names(term) & b.names(target) & site.moving}
        yield from (b.make(ops.EQUAL, target, term) for term, seen in others.items() if seen == values)
        if start and before and values:
            yield from (b.make(ops.EQUAL, target, total) for total in _combinations(start, before, others, values))
        for modulus in site.moduli if target.type == INT and values else ():
            residues = site.probe(reduced := apply(ops.MODULO, target, modulus))
            for term in (apply(ops.MODULO, term, modulus) for term in others if term.type == INT):
                if residues and len(set(residues)) > 2 and site.probe(term) == residues:
                    yield b.make(ops.EQUAL, target if residues == values else reduced, term)

    def claims(self, *, whole: bool) -> Claims:
        """The contract's conjuncts, or else their parts and the negations of those, with a variable for the result."""
        outcome, conjuncts = self._site.spec.outcome, self._site.claims
        for piece in self._pieces:
            if piece.type == BOOL and piece != outcome and (piece in conjuncts) == whole:
                for term, result in itertools.product([piece, *self._variants(piece)], self._site.stand_ins(piece)):
                    claim = b.bind(term, result)
                    if not (b.applies(claim, *ops.COMPARISONS) and claim.args[0] == claim.args[1]):
                        yield from [claim] if whole and result else [claim, b.negation(claim)]

    def before_last(self) -> Claims:
        """What the contract says of all but the result's last item holds of every item, until the last iteration."""
        site = self._site
        if not site.counter:
            return
        for piece in site.claims:
            cuts = (term for term in b.subterms(piece) if b.applies(term, ops.PREFIX) and term.args[1] == b.number(-1))
            if (whole := ir.substitute(piece, {cut: cut.args[0] for cut in cuts})) != piece:
                ended = apply(ops.AT_MOST, b.unguarded(site.counter.stop), site.counter.index)
                yield from (b.either(ended, b.bind(whole, result)) for result in site.stand_ins(piece) if result)

    def at_exit(self) -> Claims:
        """A conjunct of the contract, which need hold only once a `while` loop's test fails."""
        site = self._site
        for piece in site.claims if not site.counter else ():
            yield from (
                b.either(site.tests[0], b.bind(piece, result)) for result in self._site.stand_ins(piece) if result
            )

    def equations(self, *, products: bool) -> Claims:
        """Linear equations, or quadratic ones, that involve the loop's variables."""
        site = self._site
        index = [site.counter.index] if site.counter else []
        fixed = site.distinct(sizes([*site.arguments.values(), *site.fixed, *map(site.entry, site.state)]))
        fixed = [each for each in fixed if len(set(site.column(each))) > 1]
        own = sizes(site.state)
        measured = [
            b.bind(piece, result)
            for piece in self._pieces
            if piece.type == INT and OUTCOME in b.names(piece) and isinstance(piece, ir.Prim)
            for result in self._site.stand_ins(piece)
            if not b.applies(piece, ops.ADD, ops.SUBTRACT, ops.MULTIPLY, ops.ITEM)
        ]
        measured += [
            apply(ops.SUM, var) for var in site.state if isinstance(var.type, ListType) and var.type.item == INT
        ]
        crossings = [
            apply(ops.MIN, *term.args)
            for term in site.terms
            if b.applies(term, *ops.ORDERINGS)
            and set(term.args) & set(index)
            and b.names(term) - site.still == {index[0].name}
        ]
        parts = [term for term in self._parts if term.type == INT and not _is_arithmetic(term)]
        parts.sort(key=lambda term: sum(1 for _ in ir.walk(term)))
        wholes = [term for term in self._wholes if term.type == INT]
        columns = [b.ONE, *fixed, *wholes, *index, *crossings]
        factors = [*index, *(size for size in own)]
        pairs = [*itertools.product(factors, fixed), *itertools.combinations_with_replacement(index or factors, 2)]
        multiples = [apply(ops.MULTIPLY, left, right) for left, right in pairs] if products else []
        counts = [*index, *(size for size in own if not isinstance(size, ir.Var))]
        bases = [
            term.args[1] for term in site.terms if b.applies(term, ops.FLOOR_DIVIDE) and not site.moves(term.args[1])
        ]
        scales = [*measured, *(b.unguarded(apply(ops.POWER, base, count)) for base in bases[:1] for count in counts)]
        multiples += [
            apply(ops.MULTIPLY, var, scale) for var in own if isinstance(var, ir.Var) for scale in scales if products
        ]
        known = [term for term in multiples if not b.names(term) & {var.name for var in site.state}]
        columns += [*known, *parts[: _MAX_COLUMNS // 3], *own, *measured, *multiples]
        wanted, solved = {var.name for var in site.state}, set[ir.Expr]()
        for term, equation in relations.equations(site, list(dict.fromkeys(columns))[:_MAX_COLUMNS]) if wanted else ():
            # An equation stays true when it is multiplied by a variable, or when both sides go through one function.
            derived = term not in measured and any(inner in solved for inner in b.subterms(term))
            relates = term in parts and sum(each in parts for each in b.subterms(equation)) > 1 and not products
            if (b.names(equation) & wanted or relates) and not derived:
                yield equation
            solved.add(term)


def _combinations(first: ir.Expr, values: tuple[Any, ...], terms: Probed, wanted: tuple[Any, ...]) -> Iterator[ir.Expr]:
    """The sums, products and concatenations of `first` and one of the terms that have the wanted values."""
    if first.type != INT and not b.is_sequence(first):
        return
    for term, seen in terms.items():
        if term.type != first.type or seen == wanted:
            continue
        for op, combine in list(_COMBINE.items())[: None if first.type == INT else 1]:
            if all(map(operator.eq, map(combine, values, seen), wanted)):
                yield from filter(None, [b.make(op, first, term)])
            elif first.type != INT and all(map(operator.eq, map(combine, seen, values), wanted)):
                yield from filter(None, [b.make(op, term, first)])


def _is_arithmetic(term: ir.Expr) -> bool:
    """Whether equations about it would only restate arithmetic."""
    if b.applies(term, ops.LEN):
        return all(
            isinstance(inner, ir.Var | ir.Const)
            or b.applies(inner, ops.LEN, ops.PREFIX, ops.SUFFIX, ops.ADD, ops.SUBTRACT)
            for inner in ir.walk(term)
        )
    if b.applies(term, ops.ADD, ops.SUBTRACT):
        return True
    return all(
        isinstance(inner, ir.Var | ir.Const) or b.applies(inner, ops.ADD, ops.SUBTRACT, ops.MULTIPLY)
        for inner in ir.walk(term)
    )
