"""The pool of claims that seem to hold at every head of a loop, each with a price for how hard it is to prove."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.interpreter import Compiled, Values
from pytest_code2lean.ir.types import INT, DictType, IteratorType, SetType
from pytest_code2lean.library import apply
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving import frontiers, summaries
from pytest_code2lean.search.proving.bounds import bounds, remainders
from pytest_code2lean.search.proving.invariants import FromContract
from pytest_code2lean.search.proving.sites import Site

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
    _excluded: dict[object, bool] = field(default_factory=dict)

    def rules_out(self, key: object, state: Values) -> bool:
        """Where Python would raise, Lean's term has some value, so nothing is ruled out."""
        if key not in self._excluded:
            self._excluded[key] = self.run(state) is False
        return self._excluded[key]


def guesses(site: Site) -> list[Guess]:
    pool: dict[ir.Expr, Guess] = {}

    def add(claim: ir.Expr, cost: float, is_hint: bool = False, is_spare: bool = False) -> None:
        if (claim := b.simplified(claim)) not in pool:
            cost += sum(1 for _ in ir.walk(claim)) / _NODES_PER_UNIT + _awkwardness(site, claim)
            defines = _definition(site, claim)
            gap = None if defines else _gap(site, claim)
            pool[claim] = Guess(claim, cost, site.machine.value(claim), defines, gap, is_hint, is_spare)

    def offer(claims: Iterable[ir.Expr | None], cost: float) -> None:
        usable = (
            c
            for c in dict.fromkeys(filter(None, claims))
            if b.names(c) & site.moving and b.names(c) <= site.moving | site.still
        )
        borne_out = ((claim, found) for claim in usable if (found := site.screened(claim)))
        for claim, found in itertools.islice(borne_out, _MAX_OF_A_KIND):
            add(found, cost if found is claim else cost + 0.3)

    for hint in site.hinted_invariants:
        add(hint, 0, is_hint=True)
    if not site.heads:
        return list(pool.values())
    for var in site.state:
        for number, family in enumerate(bounds(site, var)):
            holding = next(filter(site.holds, family), None)
            if holding and var.name in site.steering and (number == 0 or b.names(holding) - {var.name} <= site.limits):
                add(holding, 1, is_spare=number == 0 or len(b.names(holding)) > 1)
            offer([holding] if holding else family, 1)
    not_left = list(summaries.not_left(site))
    exits = set(map(b.simplified, not_left))
    contract = FromContract(site)
    for claim in filter(None, contract.claims(whole=True)):
        plain = b.applies(claim, *ops.ORDERINGS) and all(isinstance(side, ir.Var | ir.Const) for side in claim.args)
        if plain and b.names(claim) & site.moving and b.names(claim) <= site.moving | site.still and site.holds(claim):
            add(claim, 1, is_spare=True)
    offer(contract.values(), 1)
    offer(contract.equations(products=False), 1)
    offer(contract.claims(whole=True), 1)
    offer(not_left, 1.1 if site.counter else 0.8)
    offer(remainders(site), 1.4)
    offer(contract.equations(products=True), 1.5)
    for var in site.state:
        offer(contract.matches(var, summaries.folds(site, var)), 1.5)
        offer(summaries.latest(site, var), 1.2)
    offer(contract.conserved(), 1.5)
    offer(contract.claims(whole=False), 1.3)
    offer(contract.pointwise(), 1.5)
    offer(summaries.stores(site), 1.3)
    offer(contract.at_exit(), 2.5)
    offer(frontiers.behind_cursors(site), 2)
    offer(frontiers.of_items(site), 2.2)
    return [replace(guess, is_exit=claim in exits) for claim, guess in pool.items()]


def _awkwardness(site: Site, claim: ir.Expr) -> float:
    """Forms that say much in few words, and that the lemmas do little with."""
    terms = b.subterms(claim)
    sizes = any(b.applies(term, ops.LEN) and isinstance(term.args[0].type, SetType | DictType) for term in terms)
    cuts = [term.args[0] for term in terms if b.applies(term, ops.PREFIX, ops.SUFFIX)]
    computed = any(
        not isinstance(cut, ir.Var)
        and (not isinstance(cut.type, IteratorType) or b.applies(cut, ops.FLATTEN))
        and not b.applies(cut, ops.SORTED, ops.BACKWARDS, ops.ITEM)
        for cut in cuts
    )
    alike = b.applies(claim, ops.EQUAL) and all(isinstance(side, ir.Quantify) for side in claim.args)
    # The lemmas take one item at a time off a fold, so they cannot follow a cursor that jumps.
    jumps = any(isinstance(term, ir.Map) and b.names(term.source) & site.jumping for term in terms)
    guarded = any(b.applies(term, ops.EQUAL) and all(isinstance(side, ir.Cond) for side in term.args) for term in terms)
    # Small samples never reach a large modulus, so they bear out equations that leave it out.
    reduced = {var.name for var in site.state if b.applies(site.next_value(var), ops.MODULO, ops.BIT_AND)}
    unreduced = b.applies(claim, ops.EQUAL) and bool(b.names(claim) & reduced)
    unreduced &= not any(b.applies(term, ops.MODULO, ops.BIT_AND) for term in terms)
    return 1.5 * (sizes + alike + guarded) + 0.7 * computed + 2.5 * (jumps + unreduced)


def _definition(site: Site, claim: ir.Expr) -> tuple[str, Compiled] | None:
    """Chance seldom makes a state that satisfies an equation, so the experiments solve these."""
    if isinstance(claim, ir.Logic) and not claim.conjunction:
        *_, claim = b.conjuncts(claim.right)
    if b.applies(claim, ops.EQUAL):
        var, value = claim.args
        var = var.value if isinstance(var, ir.Widen) else var
        if isinstance(var, ir.Var) and var in site.state and var.name not in b.names(value) and value.type == var.type:
            return var.name, site.machine.value(value)
    return None


def _gap(site: Site, claim: ir.Expr) -> Compiled | None:
    if b.applies(claim, ops.EQUAL) and all(side.type == INT for side in claim.args):
        return site.machine.value(apply(ops.SUBTRACT, *claim.args))
    return None
