"""The order in which to go through the cases of a ground problem.

`grind` learns nothing from a case that it has closed, so in its own order a few dozen instances can take it minutes.
"""

from __future__ import annotations

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pytest_code2lean.search.solving import formulas, runs
from pytest_code2lean.search.solving import terms as t
from pytest_code2lean.search.solving.axioms import Fact
from pytest_code2lean.search.solving.encoding import MARKS, GroundEncoder, Symbol, is_named, is_number
from pytest_code2lean.search.solving.formulas import Conflict, Truths, normal
from pytest_code2lean.search.solving.terms import Term

_MOST_CHECKS, _TRIED_SPLITS = 6000, 8


@dataclass(frozen=True)
class Split:
    """None is a case that closes with no further split."""

    atom: Term
    yes: Split | None
    no: Split | None


class _Arithmetic(GroundEncoder):
    """Every call is a constant, so that Z3 cannot use congruence unless it is stated."""

    def _text(self, term: Term) -> str:
        is_call = is_named(term) and term.head not in ("*", "^", "Int.toNat", *MARKS)
        return (
            self.name(Symbol(term, (), term.type))
            if is_call or (term.head == "ite" and term.type is not t.PROP)
            else super()._text(term)
        )


def decisions(claims: Sequence[Term], target: Term) -> tuple[list[Fact], Split | None] | None:
    """The instances of congruence that the claims need to give the target, and the cases."""
    given = [*map(normal, claims), normal(target, False)]
    parts = list(dict.fromkeys(part for claim in (*claims, target) for part in _ground(claim)))
    pairs = list(_congruent(parts))
    roots = [*given, *_choices(parts), *(normal(_congruence(*pair)) for pair in pairs)]
    search = _Search(roots)
    if (needed := search.oracle.least(range(len(roots)))) is None:
        return None
    try:
        tree = search.cases(needed, {})
    except runs.Exhausted:
        return None
    used = (pairs[at - len(roots)] for at in needed if at >= len(roots) - len(pairs))
    return list(dict.fromkeys(fact for pair in used for fact in _stated(*pair))), tree


def _ground(term: Term) -> Iterator[Term]:
    if term.head != "fun":
        yield from (part for arg in term.args for part in _ground(arg))
        yield term


def _choices(parts: Sequence[Term]) -> Iterator[Term]:
    for part in (part for part in parts if part.type is not t.PROP):
        if part.head == "ite":
            test, yes, no = part.args
        elif part.head in ("Min.min", "Max.max"):
            test, (yes, no) = t.claim("≤", *part.args), part.args[:: 1 if part.head == "Min.min" else -1]
        else:
            continue
        yield t.implies(normal(test), t.claim("=", part, yes))
        yield t.implies(t.claim("¬", normal(test)), t.claim("=", part, no))


def _congruent(parts: Sequence[Term]) -> Iterator[tuple[Term, Term]]:
    calls: dict[object, list[Term]] = defaultdict(list)
    for part in parts:
        if part.args and is_named(part) and part.head not in MARKS:
            calls[part.head, part.type, tuple(arg.type for arg in part.args)].append(part)
    return (pair for alike in calls.values() for pair in itertools.combinations(alike, 2))


def _congruence(left: Term, right: Term) -> Term:
    same = (t.claim("=", a, b) for a, b in zip(left.args, right.args, strict=True) if a is not b)
    return t.implies(*same, t.claim("=", left, right))


def _stated(left: Term, right: Term) -> Iterator[Fact]:
    """`grind` has congruence, but does not see from arithmetic that two arguments are equal."""
    args = list(left.args)
    for at, new in enumerate(right.args):
        if (old := args[at]) is not new and is_number(new):
            variable = t.hole("x", new.type)
            around = t.function(variable, left.with_args([*args[:at], variable, *args[at + 1 :]]))
            args[at] = new
            same = t.implies(t.claim("=", old, new), t.claim("=", t.call(around, old), t.call(around, new)))
            yield Fact(same, t.claim("Py.alike", around, old, new))


class _Search:
    def __init__(self, roots: Sequence[Term]) -> None:
        encoder, self._roots = _Arithmetic(), roots
        atoms = list(dict.fromkeys(atom for root in roots for atom in formulas.atoms(root)))
        self._numbers = {atom: len(roots) + 2 * at for at, atom in enumerate(atoms)}
        texts = [
            *map(encoder.text, roots),
            *(encoder.text(each) for atom in atoms for each in (t.claim("¬", atom), atom)),
        ]
        self.oracle = runs.Oracle(encoder.declarations(encoder.symbols.values()), texts, _MOST_CHECKS)

    def _literals(self, truths: Truths) -> list[int]:
        return [self._numbers[atom] + holds for atom, holds in truths.items()]

    def _needed(self, among: Sequence[int], truths: Truths) -> list[int]:
        return [at for at in self.oracle.core([*among, *self._literals(truths)]) or among if at < len(self._roots)]

    def cases(self, among: Sequence[int], truths: Truths) -> Split | None:
        """First come the atoms that arithmetic settles: one of their cases closes at once."""
        settled: list[tuple[Term, bool]] = []
        tree = self._settle(among, truths, settled)
        for atom, holds in reversed(settled):
            tree = Split(atom, tree, None) if holds else Split(atom, None, tree)
        return tree

    def _settle(self, among: Sequence[int], truths: Truths, settled: list[tuple[Term, bool]]) -> Split | None:
        while True:
            try:
                waiting = Counter(formulas.propagate([self._roots[at] for at in among], truths))
            except Conflict:
                return None
            known = self._literals(truths)
            if not waiting or self.oracle.contradict(known):
                return None
            forced = [
                (atom, holds)
                for atom in waiting
                for holds in (True, False)
                if self.oracle.contradict([*known, self._numbers[atom] + (not holds)])
            ]
            if not forced:
                break
            truths.update(forced)
            settled += (
                (atom, holds)
                for atom, holds in forced
                if not (holds and atom.head == "=" and not is_number(atom.args[0]))
            )
        sides = {
            atom: [self._needed(among, truths | {atom: holds}) for holds in (True, False)]
            for atom, _ in waiting.most_common(_TRIED_SPLITS)
        }
        atom = min(sides, key=lambda each: sum(len(side) ** 2 for side in sides[each]))
        yes, no = (
            self.cases(side, truths | {atom: holds}) for side, holds in zip(sides[atom], (True, False), strict=True)
        )
        return Split(atom, yes, no)
