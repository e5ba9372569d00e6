"""Claims as `py_replay` sees them: formulas over atoms, where every call is an unknown integer or proposition."""

from __future__ import annotations

import functools
from collections.abc import Iterable

from pytest_code2lean.search.solving import terms as t
from pytest_code2lean.search.solving.encoding import MARKS, literal
from pytest_code2lean.search.solving.polynomials import Polynomial, Ring, is_arithmetic, plus
from pytest_code2lean.search.solving.terms import Term

#: The number of an atom, or a sign of `py_replay` and its operands.
Formula = int | tuple[str, *tuple["Formula", ...]]

_CONNECTIVES = {"¬": "not", "∧": "and", "∨": "or", "→": "=>", "↔": "=", "⊤": "true", "⊥": "false"}
_COMPARISONS = {"≤": "<=", "<": "<", "=": "="}
_MIRRORED = {"GT.gt": "<", "GE.ge": "≤"}


class Abstraction:
    def __init__(self) -> None:
        self.atoms: list[Term] = []
        #: The terms that stand as unknown integers.
        self.unknowns: dict[Term, int] = {}
        self._numbers: dict[Term, int] = {}
        self._ring = Ring(through_casts=False)
        self.formula = functools.cache(self._formula)

    def _formula(self, claim: Term) -> Formula:
        head, args = claim.head, claim.args
        if head in ("True", "False", *MARKS):
            return ("⊥",) if head == "False" else ("⊤",)
        if head == "≠":
            return "¬", self.formula(t.claim("=", *args))
        if head in _MIRRORED:
            return self.formula(t.claim(_MIRRORED[str(head)], *args[::-1]))
        if head in _CONNECTIVES:
            return (str(head), *map(self.formula, args))
        return self.atom(claim)

    def atom(self, claim: Term) -> int:
        if claim not in self._numbers:
            self._numbers[claim] = len(self.atoms)
            self.atoms.append(claim)
            for side in claim.args if is_comparison(claim) else ():
                self._note(side)
        return self._numbers[claim]

    def _note(self, term: Term) -> None:
        if is_arithmetic(term):
            for operand in term.args[: 1 if term.head == "^" else None]:
                self._note(operand)
        elif _literal(term) is None:
            self.unknowns.setdefault(term, len(self.unknowns))

    def difference(self, atom: int) -> Polynomial:
        """The right side of a comparison, less the left."""
        left, right = self.atoms[atom].args
        return plus(self._ring.of(right), self._ring.of(left), -1)

    def words(self, atom: Term) -> Iterable[str]:
        """In the prefix form of `py_replay`."""
        return [str(atom.head), *self._words(atom.args[0]), *self._words(atom.args[1])] if is_comparison(atom) else "?"

    def _words(self, term: Term) -> list[str]:
        if (value := _literal(term)) is not None:
            return ["~"] * (value < 0) + [str(abs(value))]
        if not is_arithmetic(term):
            return [f"x{self.unknowns[term]}"]
        if term.head == "^":
            return [f"^{term.args[1].head}", *self._words(term.args[0])]
        return ["~" if term.head == "Neg.neg" else str(term.head), *(w for arg in term.args for w in self._words(arg))]


class Script:
    """The same for Z3. A product of unknowns is one more, and equality has its meaning at every type."""

    def __init__(self, abstraction: Abstraction) -> None:
        self._abstraction = abstraction
        self._constants: dict[object, tuple[str, str]] = {}
        self._sorts: dict[Term, str] = {}
        self._atom = functools.cache(self._atom_text)

    @property
    def declarations(self) -> str:
        sorts = (f"(declare-sort {name} 0)" for name in self._sorts.values())
        return "".join([*sorts, *(f"(declare-const {name} {sort})" for name, sort in self._constants.values())])

    def text(self, formula: Formula) -> str:
        if isinstance(formula, int):
            return self._atom(formula)
        sign, *operands = formula
        return f"({_CONNECTIVES[sign]} {' '.join(map(self.text, operands))})" if operands else _CONNECTIVES[sign]

    def _constant(self, key: object, sort: str) -> str:
        return self._constants.setdefault(key, (f"c{len(self._constants)}", sort))[0]

    def _atom_text(self, number: int) -> str:
        atom = self._abstraction.atoms[number]
        if is_comparison(atom):
            parts = (
                f"(* {literal(weight)} {self._constant(factors, 'Int')})" if factors else literal(weight)
                for factors, weight in self._abstraction.difference(number).items()
            )
            return f"({_COMPARISONS[str(atom.head)]} 0 (+ 0 0 {' '.join(parts)}))"
        if is_equation(atom):
            sort = self._sorts.setdefault(atom.args[0].type, f"S{len(self._sorts)}")
            return f"(= {' '.join(self._constant(side, sort) for side in atom.args)})"
        return self._constant(atom, "Bool")


def is_comparison(atom: Term) -> bool:
    return atom.head in _COMPARISONS and atom.args[0].type is t.INT


def is_equation(atom: Term) -> bool:
    """Of a type whose values no other atom tells anything about."""
    return atom.head == "=" and atom.args[0].type not in (t.INT, t.NAT, t.BOOL, t.PROP)


def _literal(term: Term) -> int | None:
    head = term.args[0].head if term.head == "↑" else term.head
    return head if isinstance(head, int) else None
