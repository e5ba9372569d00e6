"""Terms as SMT-LIB text. Z3 knows logic and linear arithmetic; every other function is only a name to it."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from typing import NamedTuple

from pytest_code2lean.search.solving import rationals
from pytest_code2lean.search.solving import terms as t
from pytest_code2lean.search.solving.polynomials import Ring
from pytest_code2lean.search.solving.terms import Term

_OPERATORS = {
    **{"∧": "and", "∨": "or", "¬": "not", "→": "=>", "↔": "=", "=": "=", "≠": "distinct", "ite": "ite", "cond": "ite"},
    **{"Bool.and": "and", "Bool.or": "or", "Bool.not": "not", "Bool.xor": "xor", "BEq.beq": "=", "bne": "distinct"},
    **{"True": "true", "False": "false", "Bool.true": "true", "Bool.false": "false"},
}
_ON_NUMBERS = {"<": "<", "≤": "<=", "GT.gt": ">", "GE.ge": ">=", "+": "+", "Neg.neg": "-"}
#: `grind` knows these too. While instances are sought they are names, so that a trigger can have them.
DEFINED = {
    "*": "(* {0} {1})",
    "Max.max": "(ite (<= {0} {1}) {1} {0})",
    "Min.min": "(ite (<= {0} {1}) {0} {1})",
    "Int.toNat": "(ite (<= 0 {0}) {0} 0)",
}
MARKS = ("Py.Given", "Py.Compared", "Py.Searched", "Py.Stepwise", "Py.Index", "Py.Seen")


class Symbol(NamedTuple):
    #: For a `fun`, its closure.
    head: str | int | Term
    domain: tuple[Term, ...]
    type: Term


def is_number(term: Term) -> bool:
    return term.sort in (t.INT, t.NAT)


def literal(value: int) -> str:
    return str(value) if value >= 0 else f"(- {-value})"


def template(term: Term) -> str | None:
    """How Z3 writes it, given its arguments, if Z3 knows what it means."""
    head, args = term.head, term.args
    if linear := rationals.template(term):
        return linear
    if isinstance(head, int):
        return literal(head) if is_number(term) else None
    if head == "Decidable.decide" or (head == "↑" and term.type is t.INT):
        return "{0}"
    name = _OPERATORS.get(head)
    if args and is_number(args[0]) and not name:
        scaled = head == "*" and any(isinstance(arg.head, int) for arg in args)
        divided = head in ("/", "%") and isinstance(args[1].head, int) and args[1].head > 0
        if head == "-" and term.type is t.NAT:
            return "(ite (<= {1} {0}) (- {0} {1}) 0)"
        if head == "^" and isinstance(args[0].head, int) and isinstance(args[1].head, int):
            return literal(args[0].head ** args[1].head)
        if head == "^" and args[1].head in (2, 3, 4):
            return f"(*{' {0}' * int(args[1].head)})"
        name = head if scaled or head == "-" else {"/": "div", "%": "mod"}[head] if divided else _ON_NUMBERS.get(head)
    return name and (f"({name} {' '.join(f'{{{at}}}' for at in range(len(args)))})" if args else name)


def applied(term: Term) -> tuple[Symbol, tuple[Term, ...]]:
    head, args = t.closure(term) if term.head == "fun" else (term.head, term.args)
    if head == "list" and args and not term.has_holes:
        return Symbol(term, (), term.type), ()
    return Symbol(head, tuple(arg.type for arg in args), term.type), args


@functools.lru_cache(maxsize=20_000)
def visible(term: Term) -> tuple[Term, ...]:
    """The parts that Z3 sees, each after its own: of a `fun`, only what it takes from around it."""
    found: dict[Term, None] = {}

    def visit(part: Term) -> None:
        if part not in found:
            for arg in applied(part)[1]:
                visit(arg)
            found[part] = None

    visit(term)
    return tuple(found)


def is_named(term: Term) -> bool:
    return not term.is_leaf(t.HOLE) and template(term) is None


class Encoder:
    def __init__(self) -> None:
        self._sorts: dict[Term, str] = {t.INT: "Int", t.NAT: "Int", t.BOOL: "Bool", t.PROP: "Bool"}
        self._sorts[rationals.RAT] = "Real"
        self._names: dict[Symbol, str] = {}
        self.symbols: dict[str, Symbol] = {}
        self._holes: dict[Term, str] = {}
        self.text = functools.cache(self._text)

    def sort(self, type_: Term) -> str:
        return self._sorts.setdefault(type_, f"S{len(self._sorts)}")

    def name(self, symbol: Symbol) -> str:
        if symbol not in self._names:
            self._names[symbol] = f"f{len(self._names)}"
            self.symbols[self._names[symbol]] = symbol
        return self._names[symbol]

    def declarations(self, symbols: Iterable[Symbol]) -> str:
        functions = [
            f"(declare-fun {self.name(each)} ({' '.join(map(self.sort, each.domain))}) {self.sort(each.type)})"
            for each in symbols
        ]
        return "".join([*(f"(declare-sort {name} 0)" for name in self._sorts.values() if name[0] == "S"), *functions])

    def _text(self, term: Term) -> str:
        if term.is_leaf(t.HOLE):
            return self._holes.setdefault(term, f"x{len(self._holes)}")
        if known := template(term):
            return known.format(*map(self.text, term.args))
        symbol, args = applied(term)
        return f"({self.name(symbol)} {' '.join(map(self.text, args))})" if args else self.name(symbol)


class GroundEncoder(Encoder):
    """As `grind` sees terms: each `fun` is a constant, and so is each product of several factors."""

    def __init__(self) -> None:
        super().__init__()
        self.ring = Ring()

    def _text(self, term: Term) -> str:
        if term.head in MARKS:
            return "true"
        if term.head == "fun":
            return self.name(Symbol(term, (), term.type))
        if term.head in ("*", "^") and is_number(term) and (polynomial := self.ring.of(term)) != {(term,): 1}:
            parts = (f"(* {literal(weight)} {self._product(factors)})" for factors, weight in polynomial.items())
            return f"(+ 0 0 {' '.join(parts)})"
        if term.head in DEFINED and is_number(term):
            return DEFINED[str(term.head)].format(*map(self.text, term.args))
        return super()._text(term)

    def _product(self, factors: tuple[Term, ...]) -> str:
        if len(factors) > 1:
            return self.name(Symbol(t.integer("*", *factors), (), t.INT))
        return self.text(factors[0]) if factors else "1"
