"""The arguments of `Py.Linear.clashes`: comparisons as data, and the weights that add each set up to a falsehood."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm

from pytest_code2lean.search.solving import rationals
from pytest_code2lean.search.solving import terms as t
from pytest_code2lean.search.solving.axioms import Fact
from pytest_code2lean.search.solving.rationals import RAT
from pytest_code2lean.search.solving.terms import Term

#: The weight of each unknown. The constant is under None.
Form = dict[Term | None, Fraction]
RELATIONS = {"≤": "le", "<": "lt", "=": "eq"}
_CONSTRUCTORS = {"+": "add", "-": "sub", "*": "mul", "/": "div", "Neg.neg": "neg", "Int.cast": "cast"}


def _is_linear(term: Term) -> bool:
    if term.sort is RAT:
        return rationals.template(term) is not None
    is_scaled = term.head == "*" and any(isinstance(arg.head, int) for arg in term.args)
    return isinstance(term.head, int) or term.head in ("+", "-", "Neg.neg") or is_scaled


def unknowns(atom: Term) -> Iterator[Term]:
    for side in atom.args[: 1 if atom.head == "^" else None]:
        yield from unknowns(side) if _is_linear(side) else [side]


def _plus(left: Form, scale: Fraction | int, right: Form) -> Form:
    total = {key: left.get(key, Fraction(0)) + scale * right.get(key, Fraction(0)) for key in {**left, **right}}
    return {key: weight for key, weight in total.items() if weight}


def form(term: Term) -> Form:
    if not _is_linear(term):
        return {term: Fraction(1)}
    if (value := rationals.constant(term)) is not None:
        return {None: value}
    first, last = form(term.args[0]), form(term.args[-1])
    match term.head:
        case "+" | "-":
            return _plus(first, 1 if term.head == "+" else -1, last)
        case "*":
            scale, scaled = (first, last) if rationals.constant(term.args[0]) is not None else (last, first)
            return _plus({}, scale[None], scaled)
        case "/":
            return _plus({}, 1 / last[None], first)
    return _plus({}, -1 if term.head == "Neg.neg" else 1, first)


@dataclass(frozen=True)
class Bound:
    """A comparison, or its denial. An equation is never denied."""

    atom: Term
    holds: bool

    @property
    def claim(self) -> Term:
        return self.atom if self.holds else t.claim("¬", self.atom)

    @functools.cached_property
    def gap(self) -> tuple[Form, str]:
        """A form, and how it stands to 0. Between integers, `a < b` is `a + 1 ≤ b`."""
        low, high = self.atom.args[:: 1 if self.holds else -1]
        difference = _plus(form(high), -1, form(low))
        if self.atom.head == "=" or (self.atom.head == "<") != self.holds:
            return difference, "=" if self.atom.head == "=" else ">="
        return (difference, ">") if low.sort is RAT else (_plus(difference, -1, {None: Fraction(1)}), ">=")


def _cancelling(bounds: Sequence[Bound]) -> Iterator[tuple[list[Fraction], Fraction]]:
    """The independent ways to add them up so that every unknown cancels, each with the constant that is left."""
    reduced: list[tuple[Term, Form, list[Fraction]]] = []
    for at, bound in enumerate(bounds):
        rest, used = bound.gap[0], [Fraction(at == other) for other in range(len(bounds))]
        for pivot, row, made in reduced:
            if scale := -rest.get(pivot, Fraction(0)) / row[pivot]:
                rest, used = _plus(rest, scale, row), [a + scale * b for a, b in zip(used, made, strict=True)]
        if first := next(filter(None, rest), None):
            reduced.append((first, rest, used))
        else:
            yield used, rest.get(None, Fraction(0))


def is_least(bounds: Sequence[Bound]) -> bool:
    """For bounds that contradict each other: whether none is spare."""
    return [all(used) for used, _ in _cancelling(bounds)] == [True]


def _weights(bounds: Sequence[Bound]) -> list[int]:
    used, left = next(_cancelling(bounds))
    signed = (weight for weight, bound in zip(used, bounds, strict=True) if bound.gap[1] != "=")
    way = 1 if next(signed, -left) > 0 else -1
    common = lcm(*(weight.denominator for weight in used))
    return [int(way * common * weight) for weight in used]


def bundled(sets: Sequence[Sequence[Bound]]) -> Fact:
    """That none of these sets of bounds can hold."""
    atoms = list(dict.fromkeys(bound.atom for bounds in sets for bound in bounds))
    named = list(dict.fromkeys(each for atom in atoms for each in unknowns(atom)))
    by_sort = {sort: [each for each in named if each.sort is sort] for sort in (RAT, t.INT)}

    def data(term: Term) -> str:
        if not _is_linear(term):
            return f"(.v {by_sort[term.type].index(term)})"
        if isinstance(term.head, int):
            return f"(.k {term.head})" if term.head >= 0 else f"(.neg (.k {-term.head}))"
        if term.head == "^":
            return f"(.pow {data(term.args[0])} {term.args[1].head})"
        return f"(.{_CONSTRUCTORS[term.head]} {' '.join(map(data, term.args))})"

    def compared(atom: Term) -> str:
        return f".{'i' * (atom.args[0].sort is t.INT)}{RELATIONS[str(atom.head)]} {' '.join(map(data, atom.args))}"

    def weighed(bounds: Sequence[Bound]) -> str:
        steps = (
            f".{'yes' if bound.holds else 'no'} {atoms.index(bound.atom)} {weight if weight >= 0 else f'({weight})'} ("
            for bound, weight in zip(bounds, _weights(bounds), strict=True)
        )
        return f"{''.join(steps)[:-1]}.nil{')' * (len(bounds) - 1)}"

    values = (t.make("list", tuple(terms), t.make("List", (sort,))) for sort, terms in by_sort.items())
    texts = ("\n  [" + ",\n  ".join(each) + "]" for each in (map(compared, atoms), map(weighed, sets)))
    proof = t.claim("Py.Linear.clashes", *values, *map(t.claim, (*texts, "(by decide +kernel)")))
    return Fact(t.every(*map(denial, sets), t.TRUE), proof)


def denial(bounds: Sequence[Bound]) -> Term:
    return t.implies(*(bound.claim for bound in bounds), t.claim("False"))
