"""Lean's terms with their types, each made once, so that equal terms are the same object."""

from __future__ import annotations

import functools
import threading
import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

#: How the heads of leaves begin: a variable of the goal, one that an instance fills in, and one that a `fun` binds.
#: The last has the number of `fun`s between it and its own. The head of a number is the number.
VARIABLE, HOLE, BOUND = "$", "?", "#"
#: Each takes a `fun` last. The first two take the ends of a range before it.
QUANTIFIERS = ("Py.AllIn", "Py.AnyIn", "∀", "∃")


@dataclass(frozen=True, eq=False)
class Term:
    head: str | int
    args: tuple[Term, ...]
    #: None for a type.
    sort: Term | None
    #: How many `fun`s it needs around it.
    depth: int
    has_holes: bool

    @property
    def type(self) -> Term:
        assert self.sort
        return self.sort

    def is_leaf(self, kinds: str) -> bool:
        return isinstance(self.head, str) and self.head[0] in kinds

    def with_args(self, args: Iterable[Term]) -> Term:
        return make(self.head, tuple(args), self.sort)

    def __repr__(self) -> str:
        return f"({self.head} {' '.join(map(repr, self.args))})" if self.args else str(self.head)


_made: weakref.WeakValueDictionary[object, Term] = weakref.WeakValueDictionary()
_making = threading.Lock()


def make(head: str | int, args: tuple[Term, ...] = (), type_: Term | None = None) -> Term:
    with _making:
        if (term := _made.get(key := (head, args, type_))) is None:
            kind = head[0] if isinstance(head, str) else ""
            depth = max((arg.depth for arg in args), default=0) - (head == "fun")
            depth = int(str(head)[1:]) + 1 if kind == BOUND else max(depth, 0)
            term = _made[key] = Term(head, args, type_, depth, kind == HOLE or any(arg.has_holes for arg in args))
        return term


INT, NAT, BOOL, PROP = make("Int"), make("Nat"), make("Bool"), make("Prop")
TRUE = make("True", (), PROP)


def number(value: int) -> Term:
    return make(value, (), INT)


def hole(name: object, type_: Term) -> Term:
    return make(f"{HOLE}{name}", (), type_)


def claim(head: str, *args: Term) -> Term:
    return make(head, args, PROP)


def integer(head: str, *args: Term) -> Term:
    return make(head, args, INT)


def implies(*parts: Term) -> Term:
    return functools.reduce(lambda rest, premise: claim("→", premise, rest), reversed(parts))


def every(*parts: Term) -> Term:
    return functools.reduce(lambda rest, part: claim("∧", part, rest), reversed(parts)) if parts else TRUE


def operands(head: str, term: Term) -> Iterator[Term]:
    """Of a chain that nests to the right."""
    while term.head == head:
        first, term = term.args
        yield first
    yield term


def subterms(*terms: Term) -> list[Term]:
    """Each once, after its parts."""
    found: dict[Term, None] = {}

    def visit(term: Term) -> None:
        if term not in found:
            for arg in term.args:
                visit(arg)
            found[term] = None

    for term in terms:
        visit(term)
    return list(found)


def holes(*terms: Term) -> list[Term]:
    return [part for part in subterms(*terms) if part.is_leaf(HOLE)]


def _changed(term: Term, change: Callable[[Term, int], Term | None]) -> Term:
    """`change` gets each part with the number of `fun`s around it, and gives None to have its own parts visited."""

    @functools.cache
    def visit(part: Term, depth: int) -> Term:
        if found := change(part, depth):
            return found
        args = tuple(visit(arg, depth + (part.head == "fun")) for arg in part.args)
        return call(*args) if part.head == "apply" else part if args == part.args else part.with_args(args)

    return visit(term, 0)


def _shifted(term: Term, by: int) -> Term:
    def change(part: Term, depth: int) -> Term | None:
        if part.depth <= depth:
            return part
        return make(f"{BOUND}{part.depth - 1 + by}", (), part.sort) if part.is_leaf(BOUND) else None

    return _changed(term, change) if by and term.depth else term


def call(function: Term, argument: Term) -> Term:
    if function.head != "fun":
        return make("apply", (function, argument), function.type.args[1])

    def change(part: Term, depth: int) -> Term | None:
        if part.depth <= depth:
            return part
        if not part.is_leaf(BOUND):
            return None
        return _shifted(argument, depth) if part.depth == depth + 1 else make(f"{BOUND}{part.depth - 2}", (), part.sort)

    return _changed(function.args[0], change)


def function(variable: Term, body: Term) -> Term:
    bound = _changed(body, lambda part, depth: make(f"{BOUND}{depth}", (), part.sort) if part is variable else None)
    return make("fun", (bound,), make("→", (variable.type, body.type)))


def replaced(term: Term, values: Mapping[Term, Term]) -> Term:
    """The values need no `fun` around them."""
    return _changed(term, lambda part, _: values.get(part))


def retyped(term: Term, types: Mapping[Term, Term]) -> Term:
    @functools.cache
    def visit(part: Term) -> Term:
        return types.get(part) or make(part.head, tuple(map(visit, part.args)), part.sort and visit(part.sort))

    return visit(term) if types else term


def as_type(term: Term, wanted: Term) -> Term:
    """Z3 has one sort for `Int` and `Nat`, and one for `Bool` and `Prop`."""
    if term.type is wanted:
        return term
    if wanted is PROP:
        return claim("=", term, make("Bool.true", (), BOOL))
    if isinstance(term.head, int):
        return make(term.head, (), wanted)
    if wanted is NAT and term.head == "↑":
        return term.args[0]
    return make({INT: "↑", NAT: "Int.toNat", BOOL: "Decidable.decide"}[wanted], (term,), wanted)


def closure(fun: Term) -> tuple[Term, tuple[Term, ...]]:
    """The `fun` with a numbered hole for each part that is the same for every argument, and those parts."""
    if found := _closures.get(fun):
        return found
    slots: list[Term] = []

    def visit(part: Term, parent: str | int) -> Term:
        stays = part.sort in (PROP, NAT) or (part.sort is BOOL and part.args) or part.head == "fun"
        if part.depth or (stays and not part.is_leaf(VARIABLE + HOLE)) or (part.head == "fun" and not parent):
            return part.with_args(visit(arg, part.head) for arg in part.args)
        if isinstance(part.head, int) and parent in ("+", "-", "*", "/", "%", "^"):
            return part
        slots.append(part)
        return hole(f"s{len(slots)}", part.type)

    found = visit(fun, ""), tuple(slots)
    if found[0] is not fun:
        _closures[fun] = found
    return found


_closures: weakref.WeakKeyDictionary[Term, tuple[Term, tuple[Term, ...]]] = weakref.WeakKeyDictionary()
