"""The pool of claims that seem to hold at every head of a loop, each with a price for how hard it is to prove."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.interpreter import Compiled, Values
from pytest_code2lean.ir.types import BOOL, INT, DictType, IteratorType, ListType, SetType
from pytest_code2lean.library import apply
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving import cursors, days, frontiers, objects, summaries
from pytest_code2lean.search.proving.bounds import bounds, common_divisors, disorder, no_divisors, remainders
from pytest_code2lean.search.proving.decimal_claims import decimal_claims
from pytest_code2lean.search.proving.differences import plain_claims
from pytest_code2lean.search.proving.fields import Fieldwise
from pytest_code2lean.search.proving.float_claims import float_claims, identical
from pytest_code2lean.search.proving.gatherings import gatherings
from pytest_code2lean.search.proving.grids import grid
from pytest_code2lean.search.proving.invariants import FromContract
from pytest_code2lean.search.proving.machines import by_state
from pytest_code2lean.search.proving.places import Place
from pytest_code2lean.search.proving.rates import last_test, rates, scalings
from pytest_code2lean.search.proving.rearranging import rearrangements
from pytest_code2lean.search.proving.reruns import reruns
from pytest_code2lean.search.proving.reversals import reversals
from pytest_code2lean.search.proving.sites import Site
from pytest_code2lean.search.proving.stretches import Stretches
from pytest_code2lean.search.proving.tallies import tallies

_NODES_PER_UNIT = 50
_MAX_OF_A_KIND = 60


@dataclass(frozen=True, eq=False)
class Guess:
    claim: ir.Expr
    cost: float
    run: Compiled
    #: For `variable == value`: the two.
    defines: tuple[str, Compiled] | None = None
    #: For any other equation between integers: the difference of its sides.
    gap: Compiled | None = None
    is_hint: bool = False
    is_spare: bool = False
    #: It says that no earlier iteration took a way out of the loop.
    is_exit: bool = False
    #: It need hold only once the loop has ended.
    is_last: bool = False
    _excluded: dict[object, bool] = field(default_factory=dict, init=False)

    @functools.cached_property
    def is_linear(self) -> bool:
        return all(
            b.is_linear(term)
            or (b.applies(term, *ops.COMPARISONS, ops.NOT, ops.IS_NONE) and term.args[0].type in (INT, BOOL))
            or isinstance(term, ir.Var | ir.Logic | ir.Field)
            for term in b.subterms(self.claim)
        )

    def rules_out(self, key: object, state: Values) -> bool:
        """Where Python would raise, Lean's term has some value, so nothing is ruled out."""
        if key not in self._excluded:
            self._excluded[key] = self.run(state) is False
        return self._excluded[key]


class Pool:
    def __init__(self, place: Place) -> None:
        self._place = place
        self._found: dict[ir.Expr, Guess] = {}
        self.confirms = functools.cache(self._confirms)
        self.refuted: set[Guess] = set()
        spec = place.spec
        known = spec.reached(*(clause.expr for clause in spec.clauses), *(callee.model for callee in spec.callees))
        unmarked = (each for each in spec.code if each.name not in known.union(each.root for each in spec.callees))
        #: The helpers whose loops a proof goes through. Nothing is known of any other call of one.
        self._walked = {each.name for each in unmarked if any(isinstance(node, ir.Loop) for node in ir.walk(each))}
        self._walked |= {place.function.name} - spec.reached(place.function)

    @property
    def guesses(self) -> list[Guess]:
        return list(self._found.values())

    def _confirms(self, guess: Guess) -> bool:
        """A guess enters the pool on the evidence of a few heads. This asks them all."""
        if not all(guess.run(head) is True for head in self._place.heads):
            self.refuted.add(guess)
        return guess not in self.refuted

    def add(self, claim: ir.Expr, cost: float, **kinds: bool) -> None:
        place = self._place
        if (claim := b.simplified(claim)) not in self._found:
            cost += _size(claim) / _NODES_PER_UNIT + _awkwardness(place, claim)
            defines = _definition(place, claim)
            gap = None if defines else _gap(place, claim)
            self._found[claim] = Guess(claim, cost, place.machine.value(claim), defines, gap, **kinds)

    def offer(self, claims: Iterable[ir.Expr | None], cost: float, **kinds: bool) -> None:
        place, visible = self._place, {var.name for var in self._place.variables}
        usable = (
            each
            for each in dict.fromkeys(
                each for claim in filter(None, claims) for each in (identical(claim), claim) if each
            )
            if place.moves(each) and b.names(each) <= visible and not self._walked & _callees(each)
        )
        borne_out = ((claim, found) for claim in usable if (found := place.screened(claim)))
        for claim, found in itertools.islice(borne_out, _MAX_OF_A_KIND):
            self.add(found, cost if found is claim else cost + 0.3, **kinds)

    def adopt(self, claim: ir.Expr, like: Guess) -> None:
        """A guess that was made, and priced, in other words."""
        if claim not in self._found and b.names(claim) <= {var.name for var in self._place.variables}:
            run, gap = self._place.machine.value(claim), _gap(self._place, claim)
            self._found[claim] = replace(like, claim=claim, run=run, defines=_definition(self._place, claim), gap=gap)

    def add_general(self) -> None:
        """What may be said anywhere."""
        for claim in (each for each in plain_claims(self._place) if not self._walked & _callees(each)):
            self.add(claim, 1.2)
        for claim in rearrangements(self._place):
            self.add(claim, 1.1)
        for claim, cost in Stretches(self._place).claims():
            self.add(claim, cost)


def guesses(site: Site) -> Pool:
    pool = Pool(site)
    add, offer = pool.add, pool.offer
    for hint in site.hinted_invariants:
        add(hint, 0, is_hint=True)
    if not site.heads:
        return pool
    for var in site.state:
        for number, family in enumerate(bounds(site, var)):
            holding = next(filter(site.holds, family), None)
            if (
                holding
                and var.name in site.steering
                and (number == 0 or b.names(holding) - {var.name} <= site.bounding)
            ):
                add(holding, 1, is_spare=number == 0 or len(b.names(holding)) > 1)
            offer([holding] if holding else family, 1)
    for claims, cost in days.claims(site):
        offer(claims, cost)
    contract = FromContract(site)
    for claim in filter(None, contract.claims(whole=True)):
        plain = b.applies(claim, *ops.ORDERINGS) and all(isinstance(side, ir.Var | ir.Const) for side in claim.args)
        if plain and b.names(claim) & site.moving and b.names(claim) <= site.moving | site.still and site.holds(claim):
            add(claim, 1, is_spare=True)
    offer(summaries.not_left(site), 1.1 if site.counter else 0.8, is_exit=True)
    offer(contract.values(), 1)
    offer(contract.equations(products=False), 1)
    offer(contract.claims(whole=True), 1)
    offer(rates(site), 1.1)
    offer(float_claims(site), 1)
    offer(scalings(site), 1.2)
    offer(last_test(site), 1.1)
    offer(remainders(site), 1.4)
    offer(decimal_claims(site), 1.1)
    offer(contract.equations(products=True), 1.5)
    for var in site.state:
        offer(contract.matches(var, summaries.folds(site, var)), 1.5)
        offer(summaries.latest(site, var), 1.2)
        offer(summaries.appended(site, var), 1.7)
    offer(summaries.not_left(site, _by_position(site, pool.guesses)), 1.4)
    offer(contract.conserved(), 1.5)
    offer(gatherings(site), 1.2)
    offer(contract.before_last(), 1.1)
    offer(contract.claims(whole=False), 1.3)
    offer(summaries.stores(site), 1.3)
    offer(reversals(site), 1)
    offer(objects.remainders(site), 0.8)
    offer(objects.thinned(site), 0.9)
    offer(tallies(site), 1.4)
    offer(by_state(site), 0.6)
    offer(reruns(site), 0.5)
    offer(cursors.positions(site), 0.3, is_spare=True)
    offer(cursors.gathered(site), 0.8)
    offer(frontiers.of_last(site), 1.4)
    offer(contract.at_exit(), 2.5, is_last=True)
    offer(common_divisors(site), 1.3)
    offer(no_divisors(site), 1.4)
    offer(frontiers.of_members(site), 1.4)
    offer(disorder(site), 1.9)
    offer(contract.extremes(), 1.3)
    offer(frontiers.of_items(site), 2.2)
    pool.add_general()
    return pool


def add_fieldwise(pool: Pool, site: Site, view: Fieldwise) -> None:
    pool.offer(objects.frame(site), 0.3, is_spare=True)
    pool.offer(objects.class_invariants(site), 0.6)
    found = guesses(view.site)
    found.offer(objects.contents(view.site), 0.9)
    for guess in found.guesses:
        pool.adopt(view.restored(guess.claim), guess)


def _by_position(site: Site, known: Iterable[Guess]) -> dict[str, ir.Expr]:
    """For each variable that was guessed to have a value which the loop's position decides, the cheapest such."""
    equations = (guess.claim for guess in sorted(known, key=lambda guess: -guess.cost))
    pairs = (claim.args for claim in equations if b.applies(claim, ops.EQUAL))
    fitting = ((var, value) for var, value in pairs if var in site.state and var.type == value.type)
    return {var.name: value for var, value in fitting if isinstance(var, ir.Var) and summaries.by_position(site, value)}


def _size(claim: ir.Expr) -> int:
    """With a table of numbers in it, the entries do not count, and nor does a part that comes again."""
    terms = b.subterms(claim)
    if tables := list(filter(grid, terms)):
        return len(terms) - len(b.subterms(*tables))
    return sum(1 for _ in ir.walk(claim))


def _callees(claim: ir.Expr) -> set[str]:
    return {node.callee for node in ir.walk(claim) if isinstance(node, ir.Call)}


def _awkwardness(place: Place, claim: ir.Expr) -> float:
    """Forms that say much in few words, and that the lemmas do little with."""
    terms = b.subterms(claim)
    sizes = any(b.applies(term, ops.LEN) and isinstance(term.args[0].type, SetType | DictType) for term in terms)
    cuts = [term.args[0] for term in terms if b.applies(term, ops.PREFIX, ops.SUFFIX)]
    computed = any(
        not isinstance(cut, ir.Var)
        and (not isinstance(cut.type, IteratorType) or b.applies(cut, ops.FLATTEN))
        and not b.applies(cut, ops.SORTED, ops.BACKWARDS, ops.ITEM)
        and not (isinstance(cut.type, ListType) and cut in place.terms)
        for cut in cuts
    )
    alike = b.applies(claim, ops.EQUAL) and all(isinstance(side, ir.Quantify) for side in claim.args)
    site = place if isinstance(place, Site) else None
    # The lemmas take one item at a time off a fold, so they cannot follow a cursor that jumps.
    sources = (term.source for term in terms if isinstance(term, ir.Map))
    cut = (each for source in sources for each in b.subterms(source) if b.applies(each, ops.RANGE, *b.POSITIONAL))
    jumps = any(site and each.args[-1].type == INT and b.names(each.args[-1]) & site.jumping for each in cut)
    guarded = any(b.applies(term, ops.EQUAL) and all(isinstance(side, ir.Cond) for side in term.args) for term in terms)
    # Small samples never reach a large modulus, so they bear out equations that leave it out.
    reduced = site.reduced if site else frozenset()
    unreduced = b.applies(claim, ops.EQUAL) and bool(b.names(claim) & reduced)
    unreduced &= not any(b.applies(term, ops.MODULO, ops.BIT_AND) or isinstance(term, ir.Call) for term in terms)
    # That a list has some of its items where they will end up takes a proof of all that is still to happen.
    parted = (term.args[0] for term in terms if b.applies(term, ops.ITEM, ops.PREFIX, ops.SUFFIX))
    final = any(b.applies(whole, ops.SORTED) and whole not in place.terms for whole in parted)
    searches = (term.args[term.op is ops.IN] for term in terms if b.applies(term, ops.IN, ops.INDEX))
    sliced = any(b.applies(among, ops.PREFIX, ops.SUFFIX) for among in searches)
    return 2 * final + 0.8 * sliced + 1.5 * (sizes + alike + guarded) + 0.7 * computed + 2.5 * (jumps + unreduced)


def _definition(site: Place, claim: ir.Expr) -> tuple[str, Compiled] | None:
    """Chance seldom makes a state that satisfies an equation, so the experiments solve these."""
    if isinstance(claim, ir.Logic) and not claim.conjunction:
        *_, claim = b.conjuncts(claim.right)
    if b.applies(claim, ops.EQUAL):
        var, value = claim.args
        var = var.value if isinstance(var, ir.Widen) else var
        if (
            isinstance(var, ir.Var)
            and var.name in site.moving
            and var.name not in b.names(value)
            and value.type == var.type
        ):
            return var.name, site.machine.value(value)
    return None


def _gap(site: Place, claim: ir.Expr) -> Compiled | None:
    if b.applies(claim, ops.EQUAL) and all(side.type == INT for side in claim.args):
        return site.machine.value(apply(ops.SUBTRACT, *claim.args))
    return None
