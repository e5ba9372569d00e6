"""Z3's terms as ours again, written as the goal writes them where it has one of the same value."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from pytest_code2lean.search.solving import rationals
from pytest_code2lean.search.solving import terms as t
from pytest_code2lean.search.solving.encoding import Symbol
from pytest_code2lean.search.solving.polynomials import Ring, written
from pytest_code2lean.search.solving.terms import Term

_ARITHMETIC = {"+": "+", "-": "-", "*": "*", "div": "/", "mod": "%"}
_COMPARISONS = {"<=": ("≤", 1), "<": ("<", 1), ">=": ("≤", -1), ">": ("<", -1)}
_CONNECTIVES = {"and": "∧", "or": "∨", "=>": "→"}


class Decoder:
    def __init__(self, symbols: Mapping[str, Symbol], known: Iterable[Term]) -> None:
        self._symbols, self._ring = symbols, Ring()
        self._known: dict[object, Term] = {}
        for term in known:
            if term.sort is t.INT and not term.depth:
                self._known.setdefault(frozenset(self._ring.of(term).items()), term)

    def term(self, name: str | int | Fraction, parts: Sequence[Term | None]) -> Term | None:
        """None for what is Z3's own."""
        args = [part for part in parts if part]
        if isinstance(name, int):
            return t.number(name)
        if isinstance(name, Fraction):
            return rationals.written(name)
        if len(args) < len(parts):
            return None
        if symbol := self._symbols.get(name):
            args = [t.as_type(arg, type_) for arg, type_ in zip(args, symbol.domain, strict=True)]
            if isinstance(symbol.head, Term):
                return t.replaced(symbol.head, dict(zip(t.holes(symbol.head), args, strict=True)))
            return t.call(*args) if symbol.head == "apply" else t.make(symbol.head, tuple(args), symbol.type)
        if linear := rationals.decoded(name, args):
            return linear
        if name in _ARITHMETIC:
            numbers = [t.number(0)] * (len(args) == 1) + [t.as_type(arg, t.INT) for arg in args]
            value = self._ring.of(functools.reduce(lambda *pair: t.integer(_ARITHMETIC[name], *pair), numbers))
            return self._known.setdefault(frozenset(value.items()), written(value))
        return _logical(name, [t.as_type(arg, t.INT) if arg.type is t.NAT else arg for arg in args])


def _logical(name: str, args: list[Term]) -> Term | None:
    if name in _COMPARISONS:
        sign, way = _COMPARISONS[name]
        return t.claim(sign, *args[::way])
    if name in ("true", "false"):
        return t.make(f"Bool.{name}", (), t.BOOL)
    if name == "=":
        return t.claim("↔" if args[0].type is t.PROP else "=", args[0], t.as_type(args[1], args[0].type))
    if name in ("if", "ite"):
        return t.make("ite", (t.as_type(args[0], t.PROP), args[1], t.as_type(args[2], args[1].type)), args[1].type)
    if name not in ("not", *_CONNECTIVES):
        return None
    claims = [t.as_type(arg, t.PROP) for arg in args]
    return (
        t.claim("¬", *claims)
        if name == "not"
        else functools.reduce(lambda *pair: t.claim(_CONNECTIVES[name], *pair), claims)
    )
