"""Instances of the facts about rationals, taken at terms as they are written.

Z3 fills a hole with any term that has the same value in the case at hand. Among rationals such equalities are mostly
chance, and a certificate that went through them would be many times longer.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from pytest_code2lean.search.solving import terms as t
from pytest_code2lean.search.solving.axioms import Axiom, Fact
from pytest_code2lean.search.solving.encoding import visible
from pytest_code2lean.search.solving.rationals import RAT
from pytest_code2lean.search.solving.terms import Term

_MOST_ROUNDS = 6


def is_rematched(axiom: Axiom) -> bool:
    on_a_scale = any(term.head in ("Py.Dec.room", "Py.Dec.ten") for trigger in axiom.triggers for term in trigger)
    return on_a_scale or any(hole.sort is RAT for hole in axiom.holes)


def instances(axioms: Sequence[Axiom], claims: Sequence[Term]) -> list[Fact]:
    """At the terms of the claims, and at those that the instances bring. The cheapest come first."""
    found: dict[Fact, int] = {}
    by_head: dict[object, dict[Term, None]] = defaultdict(dict)
    for _ in range(_MOST_ROUNDS):
        for part in (part for claim in claims for part in visible(claim)):
            by_head[part.head][part] = None
        matches = ((axiom, each) for axiom in axioms for terms in axiom.triggers for each in _all(terms, by_head, {}))
        made = {fact.at(values): axiom.cost for axiom, values in matches for fact in axiom.facts}
        if not (claims := [fact.claim for fact in made if fact not in found]):
            break
        found |= made
    return sorted(found, key=found.__getitem__)


def _all(
    patterns: Sequence[Term], by_head: Mapping[object, Mapping[Term, None]], values: dict[Term, Term]
) -> Iterator[dict[Term, Term]]:
    if not patterns:
        yield values
    for term in by_head.get(patterns[0].head, ()) if patterns else ():
        if _matches(patterns[0], term, wider := dict(values)):
            yield from _all(patterns[1:], by_head, wider)


def _matches(pattern: Term, term: Term, values: dict[Term, Term]) -> bool:
    if pattern.is_leaf(t.HOLE):
        return pattern.sort is term.sort and values.setdefault(pattern, term) is term
    is_alike = (pattern.head, len(pattern.args)) == (term.head, len(term.args))
    return is_alike and all(_matches(*pair, values) for pair in zip(pattern.args, term.args, strict=True))
