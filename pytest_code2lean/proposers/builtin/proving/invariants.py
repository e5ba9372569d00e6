"""Guessing a loop's invariant: the claims that hold at every traced head, as lists of alternatives."""

from __future__ import annotations

import itertools
import operator
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any

from pytest_code2lean.primitives import apply
from pytest_code2lean.proposers.builtin.proving import building as b
from pytest_code2lean.proposers.builtin.proving import generalising, relations, summaries
from pytest_code2lean.proposers.builtin.proving.bounds import bounds, sizes
from pytest_code2lean.proposers.builtin.proving.sites import Site
from pytest_code2lean.source import ir
from pytest_code2lean.source.spec import OUTCOME
from pytest_code2lean.source.types import BOOL, INT

#: Ways to say one thing. The first is used until Lean fails to prove it.
Alternatives = list[ir.Expr]
Probed = dict[ir.Expr, tuple[Any, ...]]

_EQUAL = "{0} == {1}"
_COMBINE: dict[str, Callable[[Any, Any], Any]] = {"{0} + {1}": operator.add, "{0} * {1}": operator.mul}
_MAX_ALTERNATIVES = 3
_MAX_COLUMNS = 60
_POSITION = ir.Var("k'position", INT)


class Guesser:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._cursors = generalising.cursors(site)
        self._pieces = generalising.pieces(site)
        #: The bounds among the latest guesses.
        self.minor: set[ir.Expr] = set()

    def guess(self, *, eager: bool) -> list[Alternatives]:
        """Useless claims slow a proof down, so unless `eager`, nothing more is said of a variable of known value."""
        site = self._site
        if not site.heads:
            return []
        values = {target: found for target, found in self._values.items() if found}
        settled = {target for target, found in values.items() if not eager and self._defines(found[0], target)}
        atoms = [found for found in self._atoms(settled, eager) if found]
        described = frozenset[str]().union(*(b.names(found[0]) for found in atoms))
        for var in site.state:
            folded = self._confirm(self._matches(var, self._folds(var)))[:1]
            if eager:
                atoms.append(folded)
            elif folded and (var in values or var.type != INT or var.name not in described):
                values[var] = sorted([*values.get(var, ()), *folded], key=lambda claim: isinstance(claim, ir.Logic))
                settled |= {var} if self._defines(values[var][0], var) else set()
        open_ = [var for var in site.state if var not in settled]
        limits = [found for found in self._bounds(open_, described, eager) if found]
        self.minor = {claim for found in limits for claim in found}
        guesses = [*limits, *values.values(), *atoms, *self._pointwise(open_)]
        if eager or not any(b.names(found[0]).isdisjoint(var.name for var in site.state) for found in atoms):
            guesses += [[claim] for claim in summaries.not_left(site) if site.holds(claim)]
        explained = frozenset[str]() if eager else frozenset[str]().union(*(b.names(v[0]) for v in values.values()))
        guesses += self._equations([var for var in open_ if var.name not in explained], eager or not described)
        return list({found[0]: found for found in guesses if found}.values())

    def _defines(self, claim: ir.Expr, target: ir.Expr) -> bool:
        return b.spelled(claim, _EQUAL) and claim.args[0] == target

    def _confirm(self, claims: Iterable[ir.Expr | None], *, late: bool = True) -> Alternatives:
        """Those that hold at every head; failing that, if `late`, those that hold from the second on."""
        distinct = list(dict.fromkeys(filter(None, claims)))
        found = list(itertools.islice(filter(self._site.holds, distinct), _MAX_ALTERNATIVES))
        if found or not late:
            return found
        return list(itertools.islice(filter(None, map(self._site.once_started, distinct)), 1))

    def _probed(self, terms: Iterable[ir.Expr]) -> Probed:
        return {term: values for term in dict.fromkeys(terms) if (values := self._site.probe(term)) is not None}

    @cached_property
    def _wholes(self) -> Probed:
        """What the contract computes from the arguments."""
        usable = (piece for piece in self._pieces if OUTCOME not in b.names(piece) and piece.type.kind != "iterator")
        return self._probed(usable)

    @cached_property
    def _parts(self) -> Probed:
        """The same, of the work done or left."""
        families = (family for whole in self._wholes for family in self._variants(whole))
        return self._probed(term for family in families for term in family)

    def _variants(self, piece: ir.Expr) -> Iterator[list[ir.Expr]]:
        for family in generalising.variants(self._site, self._cursors, piece):
            yield [term for term in family if term != piece]

    def _folds(self, var: ir.Expr) -> Probed:
        return self._probed(summaries.folds(self._site, var)) if isinstance(var, ir.Var) else {}

    @cached_property
    def _values(self) -> dict[ir.Expr, Alternatives]:
        """Equations for each variable and would-be result, and for each quantity that the loop conserves."""
        found = {}
        for target in self._site.results:
            claims = itertools.chain(self._matches(target, self._parts), self._completions(target))
            found[target] = self._confirm(claims)[:2]
        for whole, values in self._wholes.items():
            if whole.type != BOOL or isinstance(whole, ir.Call | ir.Quantify):
                same = [term for family in self._variants(whole) for term in family if self._parts.get(term) == values]
                if same and any(value != values[0] for value in values):
                    found[whole] = self._confirm((b.make(_EQUAL, term, whole) for term in same), late=False)[:1]
        return found

    def _matches(self, target: ir.Expr, terms: Probed) -> Iterator[ir.Expr | None]:
        """`target` is one of the terms, or has grown by one since the loop began."""
        site = self._site
        values = site.probe(target)
        start = site.initial(target) if isinstance(target, ir.Var) else None
        before = site.probe(start) if start else None
        if values == before:
            yield b.make(_EQUAL, target, start)
        others = {term: seen for term, seen in terms.items() if not b.names(term) & b.names(target) & site.moving}
        yield from (b.make(_EQUAL, target, term) for term, seen in others.items() if seen == values)
        if start and before and values:
            yield from (b.make(_EQUAL, target, total) for total in _combinations(start, before, others, values))

    def _completions(self, target: ir.Expr) -> Iterator[ir.Expr | None]:
        """`target` and the work that is left make up the whole."""
        if values := self._site.probe(target):
            left = {term: seen for term, seen in self._parts.items() if term != target}
            for whole, wanted in self._wholes.items():
                if whole.type == target.type:
                    yield from (b.make(_EQUAL, total, whole) for total in _combinations(target, values, left, wanted))

    def _atoms(self, settled: set[ir.Expr], eager: bool) -> Iterator[Alternatives]:
        """The contract's conditions and their negations, with a variable for the result."""
        site, outcome = self._site, self._site.spec.outcome
        whole = generalising.claims(site)
        targets = generalising.outer_targets(site)
        nested = [piece for piece in self._pieces if ir.free(piece) & set(targets)]
        for piece in self._pieces if eager else nested or self._pieces:
            connective = isinstance(piece, ir.Logic) or b.spelled(piece, "not {0}")
            if piece.type != BOOL or piece == outcome or (connective and piece not in whole):
                continue
            for result in self._stand_ins(piece, settled):
                plain = b.bind(piece, result)
                for sign in (lambda claim: claim, b.negation)[: 1 if piece in whole and result else 2]:
                    if b.names(plain) & site.moving and site.holds(sign(plain)):
                        yield [] if _is_trivial(plain) else [sign(plain)]
                        continue
                    cuts = self._cuts(piece, result, sign, eager)
                    yield from itertools.islice(cuts, 1) if site.counter and not eager else cuts

    def _cuts(
        self, piece: ir.Expr, result: dict[str, ir.Expr], sign: Callable[[ir.Expr], ir.Expr], eager: bool
    ) -> Iterator[Alternatives]:
        for family in self._variants(piece):
            claims = (sign(b.bind(term, result)) for term in family if not _is_trivial(term))
            if found := [claim for claim in self._confirm(claims, late=eager) if not self._is_vacuous(claim)]:
                yield found[:2]

    def _stand_ins(self, piece: ir.Expr, settled: set[ir.Expr]) -> Iterator[dict[str, ir.Expr]]:
        site, outcome = self._site, self._site.spec.outcome
        if OUTCOME not in b.names(piece):
            yield {}
            return
        for result in site.results:
            if result.type == outcome.type and not (
                result in settled and b.spelled(piece, _EQUAL) and outcome in piece.args
            ):
                yield {OUTCOME: result}

    def _is_vacuous(self, claim: ir.Expr) -> bool:
        """Whether it is about a part of a sequence that is always empty, or about one of known value."""
        site = self._site
        parts = [term for term in b.subterms(claim) if b.spelled(term, b.PREFIX, b.SUFFIX, b.RANGE)]
        moving = [term for term in parts if b.names(term) & site.moving and b.names(term) <= site.moving | site.still]
        return not b.names(claim) & site.moving or any(not any(site.probe(term) or [True]) for term in moving)

    def _bounds(self, open_: list[ir.Var], described: frozenset[str], eager: bool) -> Iterator[Alternatives]:
        site = self._site
        tested = frozenset[str]() if site.counter else b.names(site.tests[0])
        for var in site.state:
            families = list(bounds(site, var))
            read = var.name in described or self._is_read(var)
            if eager or var.name in tested or (var in open_ and read and var.type == INT):
                for family in families:
                    yield self._confirm(family, late=False)[:2] or self._confirm(family, late=var.name in tested)
            elif read and (var.type == INT or var in open_):
                yield from (self._confirm(family, late=False)[:1] for family in families[:1])

    def _is_read(self, var: ir.Var) -> bool:
        """Whether a check or a branch depends on it."""
        risky = [
            node
            for node in ir.walk(self._site.function)
            if isinstance(node, ir.Call) or (isinstance(node, ir.Prim) and node.op.raises)
        ]
        return any(var.name in b.names(term) for term in (*risky, *self._site.tests))

    def _pointwise(self, open_: list[ir.Var]) -> Iterator[Alternatives]:
        """Before or after a cursor, a list that is changed in place agrees with its old self or with the contract's."""
        site = self._site
        for var in open_:
            if var.type.kind != "list" or not site.holds(apply(_EQUAL, *sizes([var, site.entry(var)]))):
                continue
            models = [site.entry(var), *(whole for whole in self._wholes if whole.type == var.type)]
            for cursor, model in itertools.product(self._cursors, models):
                same = b.make(_EQUAL, apply(b.ITEM, var, _POSITION), apply(b.ITEM, model, _POSITION))
                if same and (model == models[0] or site.probe(model) != site.probe(models[0])):
                    before = [(b.ZERO, b.offset(cursor, by)) for by in (1, 0, -1)]
                    behind = [(b.offset(cursor, by), apply("len({0})", var)) for by in (-1, 0, 1)]
                    for spans in (before, behind):
                        claims = (ir.Quantify(True, _POSITION, apply(b.RANGE, *span), same) for span in spans)
                        yield [claim for claim in self._confirm(claims, late=False)[:1] if not self._is_vacuous(claim)]

    def _equations(self, open_: list[ir.Var], products: bool) -> Iterator[Alternatives]:
        """Linear equations, and if need be quadratic ones, that involve these variables."""
        site = self._site
        index = [site.counter.index] if site.counter else []
        fixed = sizes(dict.fromkeys([*site.arguments.values(), *site.fixed, *map(site.entry, site.state)]))
        own = sizes(open_)
        measured = [
            b.bind(piece, result)
            for piece in self._pieces
            if piece.type == INT and OUTCOME in b.names(piece) and isinstance(piece, ir.Prim)
            for result in self._stand_ins(piece, set())
            if not b.spelled(piece, "{0} + {1}", "{0} - {1}", "{0} * {1}", b.ITEM)
        ]
        crossings = [
            apply("min({0}, {1})", *term.args)
            for term in site.terms
            if b.spelled(term, *b.ORDERINGS)
            and set(term.args) & set(index)
            and b.names(term) - site.still == {index[0].name}
        ]
        parts = [term for term in self._parts if term.type == INT and not _is_arithmetic(term)]
        wholes = [term for term in self._wholes if term.type == INT]
        columns = [b.ONE, *fixed, *wholes, *index, *crossings, *own, *parts[: _MAX_COLUMNS // 3], *measured]
        if products or measured:
            factors = [*index, *(var for var in open_ if var.type == INT)]
            pairs = [*itertools.product(factors, fixed), *itertools.combinations_with_replacement(factors, 2)]
            columns += [apply("{0} * {1}", left, right) for left, right in pairs]
        wanted = {var.name for var in open_}
        solved: set[ir.Expr] = set()
        for term, equation in relations.equations(site, list(dict.fromkeys(columns))[:_MAX_COLUMNS]) if wanted else ():
            # An equation stays true when it is multiplied by a variable, or when both sides go through one function.
            derived = term not in measured and any(inner in solved for inner in b.subterms(term))
            constant = b.spelled(term, "{0} * {1}") and any(len(set(site.probe(arg) or ())) == 1 for arg in term.args)
            if b.names(equation) & wanted and not derived and not constant:
                yield [equation]
            solved.add(term)


def _combinations(first: ir.Expr, values: tuple[Any, ...], terms: Probed, wanted: tuple[Any, ...]) -> Iterator[ir.Expr]:
    """The sums, products and concatenations of `first` and one of the terms that have the wanted values."""
    if first.type != INT and not b.is_sequence(first):
        return
    for term, seen in terms.items():
        if term.type.kind != first.type.kind or seen == wanted:
            continue
        for python, combine in list(_COMBINE.items())[: 2 if first.type == INT else 1]:
            if all(map(operator.eq, map(combine, values, seen), wanted)):
                yield from filter(None, [b.make(python, first, term)])
            elif first.type != INT and all(map(operator.eq, map(combine, seen, values), wanted)):
                yield from filter(None, [b.make(python, term, first)])


def _is_trivial(claim: ir.Expr) -> bool:
    return b.spelled(claim, *b.COMPARISONS) and claim.args[0] == claim.args[1]


def _is_arithmetic(term: ir.Expr) -> bool:
    """Whether equations about it would only restate arithmetic."""
    if b.spelled(term, "len({0})"):
        return not any(isinstance(inner, ir.Map) and inner.test for inner in ir.walk(term))
    return all(isinstance(inner, ir.Var | ir.Const | ir.Prim) and inner.type == INT for inner in ir.walk(term))
