"""Terms of type `Rat`, which Z3 takes for reals."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable
from fractions import Fraction

from pytest_code2lean.search.solving import terms as t
from pytest_code2lean.search.solving.terms import Term

RAT = t.make("Rat")
_SIGNS = {"<": "<", "≤": "<=", "GT.gt": ">", "GE.ge": ">=", "+": "+", "-": "-", "Neg.neg": "-"}
_ARITHMETIC: dict[object, Callable[..., Fraction]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda top, bottom: top / bottom if bottom else Fraction(0),
    "Neg.neg": operator.neg,
}
_HIGHEST_POWER = 400


def written(value: Fraction) -> Term:
    top = t.make(value.numerator, (), RAT)
    return top if value.denominator == 1 else t.make("/", (top, t.make(value.denominator, (), RAT)), RAT)


@functools.lru_cache(maxsize=5000)
def constant(term: Term) -> Fraction | None:
    """Its value, if it is made of literals alone."""
    match term.head, term.args:
        case int(value), _:
            return Fraction(value)
        case "^", (base, Term(int(power))) if 0 <= power <= _HIGHEST_POWER:
            return None if (found := constant(base)) is None else found**power
    if term.head not in _ARITHMETIC or None in (values := [*map(constant, term.args)]):
        return None
    return _ARITHMETIC[term.head](*values)


def literal(value: Fraction) -> str:
    size = f"(/ {abs(value.numerator)}.0 {value.denominator}.0)"
    return size if value >= 0 else f"(- {size})"


def template(term: Term) -> str | None:
    """As in `encoding.template`, for linear arithmetic."""
    head, args = term.head, term.args
    if term.sort is RAT and (value := constant(term)) is not None:
        return literal(value)
    if head == "Int.cast" and term.sort is RAT:
        return "(to_real {0})"
    if not args or args[0].sort is not RAT:
        return None
    if (head == "*" and any(constant(arg) is not None for arg in args)) or (head == "/" and constant(args[1])):
        return f"({head} {{0}} {{1}})"
    return f"({_SIGNS[str(head)]} {' '.join(f'{{{at}}}' for at in range(len(args)))})" if head in _SIGNS else None


def decoded(name: str, args: list[Term]) -> Term | None:
    """Z3's arithmetic on reals."""
    if name == "to_real":
        return t.make("Int.cast", (t.as_type(args[0], t.INT),), RAT)
    if name not in _ARITHMETIC or args[0].sort is not RAT:
        return None
    if name == "-" and not args[1:]:
        return t.make("Neg.neg", tuple(args), RAT)
    return functools.reduce(lambda *pair: t.make(name, pair, RAT), args)
