"""Integer terms as sums of products, whatever way they were written."""

from __future__ import annotations

import functools
from collections import defaultdict
from collections.abc import Mapping

from pytest_code2lean.search.solving import terms as t
from pytest_code2lean.search.solving.terms import Term

#: The coefficient of each product of factors.
Polynomial = Mapping[tuple[Term, ...], int]
_HIGHEST_POWER = 4


class Ring:
    def __init__(self, *, through_casts: bool = True) -> None:
        """Not `through_casts`, a natural number that is no literal is an unknown."""
        self._through_casts = through_casts
        self._places: dict[Term, int] = {}
        self.of = functools.cache(self._of)

    def _of(self, term: Term) -> Polynomial:
        match term.head, term.args:
            case int(value), _:
                return {(): value} if value else {}
            case "↑", (inner,) if self._through_casts or isinstance(inner.head, int):
                return self.of(inner)
            case "+", (left, right):
                return plus(self.of(left), self.of(right))
            case "-", (left, right) if term.type is t.INT:
                return plus(self.of(left), self.of(right), -1)
            case "Neg.neg", (inner,):
                return plus({}, self.of(inner), -1)
            case "*", (left, right):
                return self.times(self.of(left), self.of(right))
            case "^", (base, Term(int(power))) if is_arithmetic(term):
                return functools.reduce(self.times, [self.of(base)] * power, {(): 1})
        self._places.setdefault(term, len(self._places))
        return {(term,): 1}

    def times(self, left: Polynomial, right: Polynomial) -> Polynomial:
        total: dict[tuple[Term, ...], int] = defaultdict(int)
        for these, a in left.items():
            for those, b in right.items():
                total[tuple(sorted(these + those, key=self._places.__getitem__))] += a * b
        return {factors: weight for factors, weight in total.items() if weight}


def is_arithmetic(term: Term) -> bool:
    """Whether it is a polynomial in its operands."""
    match term.head, term.args:
        case "^", (base, Term(int(power))):
            return power <= _HIGHEST_POWER or isinstance(base.head, int)
    return term.head in ("+", "-", "*", "Neg.neg")


def plus(left: Polynomial, right: Polynomial, scale: int = 1) -> Polynomial:
    total = {**left, **{factors: left.get(factors, 0) + scale * weight for factors, weight in right.items()}}
    return {factors: weight for factors, weight in total.items() if weight}


def written(polynomial: Polynomial) -> Term:
    total = None
    for factors, weight in sorted(polynomial.items(), key=lambda each: (not each[0], each[1] < 0)):
        size = abs(weight) if total else weight
        parts = [t.number(size)] * (size != 1 or not factors) + [t.as_type(factor, t.INT) for factor in factors]
        part = functools.reduce(lambda left, right: t.integer("*", left, right), parts)
        total = t.integer("+" if weight > 0 else "-", total, part) if total else part
    return total or t.number(0)
