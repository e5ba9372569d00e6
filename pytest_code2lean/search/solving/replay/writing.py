"""From claims that contradict the denial of a target, to the arguments of `py_replay`."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence

from pytest_code2lean.search.solving import runs
from pytest_code2lean.search.solving import terms as t
from pytest_code2lean.search.solving.axioms import Fact
from pytest_code2lean.search.solving.encoding import visible
from pytest_code2lean.search.solving.replay import cases, linear, meanings
from pytest_code2lean.search.solving.replay.abstraction import Abstraction, Formula, Script
from pytest_code2lean.search.solving.terms import Term

_WIDTH = 116


def replay(given: Sequence[Fact], target: Term) -> tuple[list[Fact], str] | None:
    """The facts that it needs, with more of its own, and the text."""
    denial = t.claim("¬", target)
    if (facts := _needed(given, denial)) is None:
        return None
    abstraction = Abstraction()
    try:
        search = cases.Search(abstraction, [abstraction.formula(each) for each in (denial, *(f.claim for f in facts))])
        steps = list(cases.words(search.refute()))
    except (runs.Exhausted, RecursionError):
        return None
    atoms = (word for atom in abstraction.atoms for word in abstraction.words(atom))
    text = " ".join([*atoms, ";", *(word for each in search.formulas for word in _words(each)), ";", *steps])
    return [*facts, *search.added], textwrap.fill(text, _WIDTH, break_long_words=False, break_on_hyphens=False)


def _needed(given: Sequence[Fact], denial: Term) -> list[Fact] | None:
    seen: set[Term] = set()
    facts = [*given, *meanings.meanings([denial, *(fact.claim for fact in given)], seen)]
    claims = [denial, *(fact.claim for fact in facts)]
    calls = dict.fromkeys(part for claim in claims for part in visible(claim))
    pairs = {meanings.congruence(*pair): pair for pair in meanings.congruences(calls)}
    later = meanings.meanings(pairs, seen)
    abstraction = Abstraction()
    script = Script(abstraction)
    claims = [*claims, *(fact.claim for fact in later), *pairs]
    if linear.has_rationals(claims):
        if (kept := linear.enough(claims)) is None or (added := linear.lemmas([claims[at] for at in kept])) is None:
            return None
        wanted = {claims[at] for at in kept}
        facts, pairs = [each for each in facts if each.claim in wanted], {c: pairs[c] for c in pairs if c in wanted}
        later = [*(each for each in later if each.claim in wanted), *added]
        claims = [denial, *(fact.claim for fact in (*facts, *later)), *pairs]
    first, *texts = (script.text(abstraction.formula(claim)) for claim in claims)
    core = runs.Oracle(f"{script.declarations}(assert {first})", texts).least(range(len(texts)))
    if core is None:
        return None
    facts += later
    congruent = (claims[at + 1] for at in core if at >= len(facts))
    return [
        *(facts[at] for at in core if at < len(facts)),
        *(Fact(claim, meanings.congruence_proof(*pairs[claim])) for claim in congruent),
    ]


def _words(formula: Formula) -> Iterator[str]:
    if isinstance(formula, int):
        yield f"a{formula}"
    else:
        yield formula[0]
        yield from (word for operand in formula[1:] for word in _words(operand))
