"""Arithmetic on rationals for `py_replay`, whose own arithmetic is on integers.

To it a comparison of rationals is a bare proposition. Each set of comparisons that the refutation needs to be
contradictory becomes one more fact, which `py_linear` proves.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from pytest_code2lean.search.solving import rationals, runs
from pytest_code2lean.search.solving import terms as t
from pytest_code2lean.search.solving.axioms import Fact
from pytest_code2lean.search.solving.encoding import literal, visible
from pytest_code2lean.search.solving.polynomials import is_arithmetic
from pytest_code2lean.search.solving.printing import Printer
from pytest_code2lean.search.solving.rationals import RAT
from pytest_code2lean.search.solving.replay.abstraction import Abstraction, Script
from pytest_code2lean.search.solving.terms import Term

_SIGNS = {"≤": "<=", "<": "<", "=": "="}
_MOST_ROUNDS = 400


def has_rationals(claims: Sequence[Term]) -> bool:
    return any(part.sort is RAT for claim in claims for part in visible(claim))


def _is_linear(term: Term) -> bool:
    if term.sort is RAT:
        return rationals.template(term) is not None
    is_product = term.head == "*" and not any(isinstance(arg.head, int) for arg in term.args)
    return isinstance(term.head, int) or (is_arithmetic(term) and term.head != "^" and not is_product)


def _unknowns(term: Term) -> Iterator[Term]:
    if not (term.head in _SIGNS or _is_linear(term)):
        yield term
    elif term.sort is not RAT or rationals.constant(term) is None:
        yield from (each for arg in term.args for each in _unknowns(arg))


def _written(term: Term, name: Callable[[Term], str]) -> str:
    """With every integer as a real."""
    if term.sort is t.INT and isinstance(term.head, int):
        return f"(to_real {literal(term.head)})"
    if not (term.head in _SIGNS or _is_linear(term)):
        return name(term)
    if term.head == "Int.cast":
        return _written(term.args[0], name)
    if term.sort is RAT and rationals.constant(term) is not None:
        return str(rationals.template(term))
    sign = _SIGNS.get(str(term.head), "-" if term.head == "Neg.neg" else term.head)
    return f"({sign} {' '.join(_written(arg, name) for arg in term.args)})"


class ExactScript(Script):
    """One in which Z3 knows the rationals, to pick out the claims that matter."""

    def _atom_text(self, number: int) -> str:
        atom = self._abstraction.atoms[number]
        if atom.head not in _SIGNS or atom.args[0].sort is not RAT:
            return super()._atom_text(number)

        def name(term: Term) -> str:
            return self._constant(term, "Real") if term.sort is RAT else f"(to_real {self._constant((term,), 'Int')})"

        return _written(atom, name)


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


def least(claims: Sequence[Term]) -> list[int] | None:
    """The positions of claims that contradict each other."""
    script = ExactScript(abstraction := Abstraction())
    texts = [script.text(abstraction.formula(claim)) for claim in claims]
    return runs.Oracle(script.declarations, texts).least(range(len(texts)))


@dataclass(frozen=True)
class _Bound:
    atom: Term
    holds: bool

    @property
    def claim(self) -> Term:
        return self.atom if self.holds else t.claim("¬", self.atom)

    def text(self, name: Callable[[Term], str]) -> str:
        """Between integers, `a < b` is `a + 1 ≤ b`."""
        left, right = (_written(side, name) for side in self.atom.args[:: 1 if self.holds else -1])
        if self.atom.head == "=":
            return f"(= {left} {right})"
        if (self.atom.head == "<") != self.holds:
            return f"(<= {left} {right})"
        return f"(< {left} {right})" if self.atom.args[0].sort is RAT else f"(<= (+ {left} 1.0) {right})"


def lemmas(claims: Sequence[Term]) -> list[Fact] | None:
    """With these, the claims contradict each other in logic and integer arithmetic alone."""
    clauses = list(dict.fromkeys(clause for claim in claims for clause in _clauses(claim)))
    if (needed := least(clauses)) is None:
        return None
    script = Script(abstraction := Abstraction())
    texts = [script.text(abstraction.formula(clauses[at])) for at in needed]
    atoms, found = _compared(abstraction.atoms), list[Fact]()
    for left, right in [atom.args for atom in atoms if atom.head == "="]:
        atoms += (sides := [t.claim("<", left, right), t.claim("<", right, left)])
        if left.sort is RAT:
            cases = t.claim("∨", t.claim("=", left, right), t.claim("∨", *sides))
            found.append(Fact(cases, t.claim("Py.Dec.apart", left, right)))
    texts += [script.text(abstraction.formula(fact.claim)) for fact in found]
    atoms = list(dict.fromkeys(atoms))
    tests = [script.text(abstraction.formula(atom)) for atom in atoms]
    bounds = [_Bound(atom, holds) for atom in atoms for holds in (True, False)]
    names = {term: f"r{at}" for at, term in enumerate(dict.fromkeys(u for atom in atoms for u in _unknowns(atom)))}
    declared = "".join(f"(declare-const {name} Real)" for name in names.values())
    arithmetic = runs.Oracle(declared, [bound.text(names.__getitem__) for bound in bounds])
    logic = runs.Cases(script.declarations, texts, tests)
    for _ in range(_MOST_ROUNDS):
        if (truths := logic.next()) is None:
            return found
        chosen = [2 * at + (not holds) for at, holds in enumerate(truths) if holds or atoms[at].head != "="]
        if (clash := arithmetic.least(chosen)) is None:
            return None
        logic.exclude({at // 2: bounds[at].holds for at in clash})
        found.append(_lemma([bounds[at].claim for at in clash]))
    return None


def _compared(atoms: Sequence[Term]) -> list[Term]:
    """The comparisons of rationals, and those of integers that bear on an integer which is cast to one."""
    comparisons = [atom for atom in atoms if atom.head in _SIGNS and atom.args[0].sort in (RAT, t.INT)]
    unknowns = {atom: set(_unknowns(atom)) for atom in comparisons}
    kept = [atom for atom in comparisons if atom.args[0].sort is RAT]
    for atom in kept:
        kept += (other for other in comparisons if other not in kept and unknowns[other] & unknowns[atom])
    return kept


def _lemma(bounds: Sequence[Term]) -> Fact:
    """It is stated of variables, so that Lean looks at no term but the arithmetic."""
    atoms = [bound.args[0] if bound.head == "¬" else bound for bound in bounds]
    unknowns = list(dict.fromkeys(each for atom in atoms for each in _unknowns(atom)))
    variables = {term: t.make(f"{t.VARIABLE}{'q' if term.sort is RAT else 'n'}{at}", (), term.sort) for at, term in enumerate(unknowns)}
    claim = t.implies(*bounds, t.claim("False"))
    general = functools.reduce(lambda rest, bound: f"{Printer([]).bare(t.replaced(bound, variables))} → {rest}", reversed(bounds), "False")
    binders = "".join(f"∀ {str(each.head)[1:]} : {each.type.head}, " for each in variables.values())
    return Fact(claim, t.claim(f"(show {binders}{general} by py_linear)", *unknowns))
