"""Arithmetic on rationals for `py_replay`, whose own arithmetic is on integers.

To it a comparison of rationals is a bare proposition. One more fact lists the sets of comparisons that cannot all hold.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Sequence

from pytest_code2lean.search.solving import rationals, runs
from pytest_code2lean.search.solving import terms as t
from pytest_code2lean.search.solving.axioms import Fact
from pytest_code2lean.search.solving.encoding import visible
from pytest_code2lean.search.solving.rationals import RAT
from pytest_code2lean.search.solving.replay import weights
from pytest_code2lean.search.solving.replay.abstraction import Abstraction, Script
from pytest_code2lean.search.solving.replay.weights import RELATIONS, Bound, Form
from pytest_code2lean.search.solving.terms import Term

_MOST_ROUNDS = 600


def has_rationals(claims: Sequence[Term]) -> bool:
    return any(part.sort is RAT for claim in claims for part in visible(claim))


def _text(bound: Bound, name: Callable[[Term], str]) -> str:
    def summed(form: Form) -> str:
        scaled = (f"(* {rationals.literal(w)} {name(term) if term else '1.0'})" for term, w in form.items())
        return f"(+ 0.0 0.0 {' '.join(scaled)})"

    form, sign = bound.gap
    return f"({sign} {summed(form)} 0.0)"


class _ExactScript(Script):
    """One in which Z3 knows the rationals."""

    def _atom_text(self, number: int) -> str:
        atom = self._abstraction.atoms[number]
        if atom.head not in RELATIONS or atom.args[0].sort is not RAT:
            return super()._atom_text(number)

        def name(term: Term) -> str:
            return self._constant(term, "Real") if term.sort is RAT else f"(to_real {self._constant((term,), 'Int')})"

        return _text(Bound(atom, holds=True), name)


def _oracle(claims: Sequence[Term], script: type[Script]) -> runs.Oracle:
    written = script(abstraction := Abstraction())
    texts = [written.text(abstraction.formula(claim)) for claim in claims]
    return runs.Oracle(written.declarations, texts)


def enough(claims: Sequence[Term]) -> list[int] | None:
    """The positions of claims that contradict each other. Some may be spare, since finding out is dear."""
    oracle = _oracle(claims, _ExactScript)
    return (found := oracle.core(range(len(claims)))) and (oracle.core(found[::-1]) or found)


def least(claims: Sequence[Term], script: type[Script] = _ExactScript) -> list[int] | None:
    return _oracle(claims, script).least(range(len(claims)))


def _clauses(claim: Term) -> Iterator[Term]:
    """Claims that together say the same, so that the search can pass over most of a long fact."""
    match claim.head, claim.args:
        case "∧", parts:
            yield from (clause for part in parts for clause in _clauses(part))
        case "→", (premise, rest):
            yield from (t.implies(premise, clause) for clause in _clauses(rest))
        case "↔", (left, right):
            yield from (*_clauses(t.implies(left, right)), *_clauses(t.implies(right, left)))
        case _:
            yield claim


def lemmas(claims: Sequence[Term]) -> list[Fact] | None:
    """With these, the claims contradict each other in logic and integer arithmetic alone."""
    clauses = list(dict.fromkeys(clause for claim in claims for clause in _clauses(claim)))
    if (needed := least(clauses)) is None:
        return None
    clauses, abstraction = [clauses[at] for at in needed], Abstraction()
    for clause in clauses:
        abstraction.formula(clause)
    atoms, cases = _compared(abstraction.atoms), list[Fact]()
    for left, right in [atom.args for atom in atoms if atom.head == "="]:
        atoms += (sides := [t.claim("<", left, right), t.claim("<", right, left)])
        either = t.claim("∨", t.claim("=", left, right), t.claim("∨", *sides))
        cases += [Fact(either, t.claim("Py.Linear.apart", left, right))] * (left.sort is RAT)
    known = [*clauses, *(fact.claim for fact in cases)]
    sets = _clashes(known, list(dict.fromkeys(atoms)))
    if sets is None and (sets := _clashes(known, list(dict.fromkeys([*atoms, *_cuts(atoms)])))) is None:
        return None
    if (kept := least([*known, *map(weights.denial, sets)], Script)) is None:
        return None
    used = [sets[at - len(known)] for at in kept if at >= len(known)]
    return [*(fact for at, fact in enumerate(cases, len(clauses)) if at in kept), weights.bundled(used)] if used else []


def _clashes(claims: Sequence[Term], atoms: Sequence[Term]) -> list[list[Bound]] | None:
    """One for each way in which the claims could hold, if the atoms meant nothing."""
    script = Script(abstraction := Abstraction())
    texts, tests = ([script.text(abstraction.formula(each)) for each in group] for group in (claims, atoms))
    logic, found = runs.Cases(script.declarations, texts, tests), list[list[Bound]]()
    bounds = [Bound(atom, holds) for atom in atoms for holds in (True, False)]
    named = dict.fromkeys(each for atom in atoms for each in weights.unknowns(atom))
    names = {term: f"r{at}" for at, term in enumerate(named)}
    declared = "".join(f"(declare-const {name} Real)" for name in names.values())
    arithmetic = runs.Oracle(declared, [_text(bound, names.__getitem__) for bound in bounds])
    for _ in range(_MOST_ROUNDS):
        if (truths := logic.next()) is None:
            return found
        chosen = [2 * at + (not holds) for at, holds in enumerate(truths) if holds or atoms[at].head != "="]
        if (clash := arithmetic.core(chosen)) is None:
            return None
        if not weights.is_least([bounds[at] for at in clash]):
            clash = arithmetic.least(clash) or clash
        logic.exclude({at // 2: bounds[at].holds for at in clash})
        found.append([bounds[at] for at in clash])
    return None


def _cuts(atoms: Sequence[Term]) -> Iterator[Term]:
    """An integer is on one side or the other of each gap between the whole numbers that something is compared with,
    and of each other integer.
    """
    limits = (rationals.constant(side) for atom in atoms for side in atom.args if side.sort is RAT)
    wholes = sorted({0, *(int(each) for each in limits if each is not None and each.denominator == 1)})
    casts = [part for part in t.subterms(*atoms) if part.head == "Int.cast"]
    for cast in casts:
        yield from (t.claim(sign, cast.args[0], t.number(whole)) for whole in wholes for sign in "≤<")
    for one, other in itertools.permutations((cast.args[0] for cast in casts), 2):
        yield t.claim("≤", one, other)


def _compared(atoms: Sequence[Term]) -> list[Term]:
    """The comparisons of rationals, and those of integers that bear on an integer which is cast to one."""
    comparisons = [atom for atom in atoms if atom.head in RELATIONS and atom.args[0].sort in (RAT, t.INT)]
    unknowns = {atom: set(weights.unknowns(atom)) for atom in comparisons}
    kept = [atom for atom in comparisons if atom.args[0].sort is RAT]
    for atom in kept:
        kept += (other for other in comparisons if other not in kept and unknowns[other] & unknowns[atom])
    return kept
