"""Instances of `Py.times_sign` that let linear arithmetic, with each product as an unknown, do what Z3 did."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator

from pytest_code2lean.search.solving import terms as t
from pytest_code2lean.search.solving.axioms import Fact
from pytest_code2lean.search.solving.encoding import is_number, visible
from pytest_code2lean.search.solving.polynomials import Polynomial, Ring, plus, written
from pytest_code2lean.search.solving.terms import Term

_MOST = 500


def signs(ring: Ring, claims: Iterable[Term], *, widely: bool) -> list[Fact]:
    """Not `widely`, only those that bring no new product."""
    parts = list(dict.fromkeys(part for claim in claims for part in visible(claim)))
    compared = [part.args for part in parts if part.head in ("=", "≠", "<", "≤") and is_number(part.args[0])]
    gaps = [gap for left, right in compared if (gap := plus(ring.of(left), ring.of(right), -1))]
    extremes = [part for part in parts if part.head in ("Max.max", "Min.min")]
    limits = [(each, limit) for each in extremes for limit in t.subterms(each) if isinstance(limit.head, int)]
    gaps += [plus(ring.of(each), ring.of(limit), -1) for each, limit in limits]
    sizes = (part for part in parts if part.head == "List.length" and part.args[0].head == "::")
    gaps += [plus(ring.of(size), {(): _displayed(size.args[0])}, -1) for size in sizes]
    products = dict.fromkeys(each for part in parts if is_number(part) for each in ring.of(part) if len(each) > 1)
    pairs = itertools.islice(_pairs(ring, list(products), gaps, widely), _MOST)
    return list(dict.fromkeys(_sign(written(left), written(right)) for left, right in pairs))


def _pairs(
    ring: Ring, products: list[tuple[Term, ...]], gaps: list[Polynomial], widely: bool
) -> Iterator[tuple[Polynomial, Polynomial]]:
    partners: dict[tuple[Term, ...], dict[tuple[Term, ...], None]] = defaultdict(dict)
    for product in products:
        for at in range(len(product)):
            one, rest = product[at : at + 1], product[:at] + product[at + 1 :]
            partners[one][rest] = partners[rest][one] = None
    for factor, others in partners.items():
        yield from (({other: 1}, {factor: 1}) for other in others)
        yield from (({left: 1, right: -1}, {factor: 1}) for left, right in itertools.combinations(others, 2))
        for gap in gaps:
            unknown = [each in others for each in gap if each]
            if len(gap) > 1 and unknown and (any(unknown) if widely else all(unknown)):
                yield gap, {factor: 1}
    if widely:
        for (a, b), (c, d) in itertools.combinations((each for each in products if len(each) == 2), 2):
            for x, y in ((c, d), (d, c)):
                yield from ((plus(ring.of(p), ring.of(q), -1), ring.of(r)) for p, q, r in ((a, x, b), (b, y, x)))
        for left, right in itertools.combinations((gap for gap in gaps if len(gap) > 1), 2):
            whole = [each for each in ring.times(left, right) if len(each) > 1]
            if whole and all(each in products for each in whole):
                yield left, right


def _sign(a: Term, c: Term) -> Fact:
    zero, product, minus = t.number(0), t.integer("*", a, c), t.integer("Neg.neg", c)

    def beyond(way: int) -> Term:
        def at_most(*pair: Term) -> Term:
            return t.claim("≤", *pair[::way])

        above = t.implies(t.claim("<", zero, a), at_most(c, product))
        return t.implies(at_most(zero, c), t.every(above, t.implies(t.claim("<", a, zero), at_most(product, minus))))

    nothing = t.implies(t.claim("∨", t.claim("=", a, zero), t.claim("=", c, zero)), t.claim("=", product, zero))
    return Fact(t.every(nothing, beyond(1), beyond(-1)), t.claim("Py.times_sign", a, c))


def _displayed(items: Term) -> int:
    """How many items are written out. Z3 takes a product with such a length for linear."""
    return 1 + _displayed(items.args[1]) if items.head == "::" else 0
