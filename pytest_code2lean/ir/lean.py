"""Lean's terms and commands, as trees. `emit.printer` alone turns them into text."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, get_args


@dataclass(frozen=True)
class Name:
    """A constant, as Lean writes it."""

    text: str


@dataclass(frozen=True)
class Local:
    """A variable, by its name in the intermediate form."""

    name: str


@dataclass(frozen=True)
class Number:
    value: int


@dataclass(frozen=True)
class String:
    value: str


@dataclass(frozen=True)
class Apply:
    function: Term
    args: tuple[Term, ...]


@dataclass(frozen=True)
class Infix:
    """More than two operands only for a sign that groups to the right, such as `∧`."""

    sign: str
    operands: tuple[Term, ...]


@dataclass(frozen=True)
class Prefix:
    sign: Literal["¬", "-"]
    operand: Term


@dataclass(frozen=True)
class Parameter:
    pattern: Term
    type: Term | None = None


@dataclass(frozen=True)
class Binder:
    sign: Literal["fun", "∀"]
    parameters: tuple[Parameter, ...]
    body: Term


@dataclass(frozen=True)
class OverItems:
    """`∀ item ∈ source, body`, or the same with `∃`."""

    universal: bool
    item: Local
    source: Term
    body: Term


@dataclass(frozen=True)
class If:
    test: Term
    then: Term
    otherwise: Term


@dataclass(frozen=True)
class Match:
    subject: Term
    #: Each a pattern and a value.
    arms: tuple[tuple[Term, Term], ...]


@dataclass(frozen=True)
class Typed:
    """With no type, `(term :)`, which has Lean finish the term before it looks around."""

    term: Term
    type: Term | None


@dataclass(frozen=True)
class Items:
    brackets: Literal["()", "[]", "⟨⟩"]
    items: tuple[Term, ...]


@dataclass(frozen=True)
class Projection:
    term: Term
    field: str


@dataclass(frozen=True)
class Record:
    """`{ base with field := value }`"""

    fields: tuple[tuple[str, Term], ...]
    base: Term | None = None


@dataclass(frozen=True)
class By:
    tactics: str


@dataclass(frozen=True)
class Slot:
    """In a template, an argument: its value, a bool as a proposition, or a literal as a natural number."""

    index: int
    mode: Literal["", "prop", "nat"] = ""


@dataclass(frozen=True)
class Piece:
    """A closed part of a long literal. Lean's compiler runs out of stack unless each has a definition of its own."""

    value: Term
    type: Term


@dataclass(frozen=True)
class Let:
    name: Local
    parameters: tuple[Parameter, ...]
    type: Term
    value: Term


@dataclass(frozen=True)
class Unless:
    """An `if` whose `else` is the rest of the block."""

    test: Term
    then: Term


@dataclass(frozen=True)
class Then:
    """A call whose last argument is a function, and the body of that is the rest of the block."""

    call: Term
    parameter: Parameter


Step = Let | Unless | Then


@dataclass(eq=False)
class Block:
    """A term with a line for each step. It may be filled in after it is placed."""

    steps: list[Step] = field(default_factory=list)
    result: Term | None = None


Term = (
    Name | Local | Number | String | Apply | Infix | Prefix | Binder | OverItems | If | Match
    | Typed | Items | Projection | Record | By | Slot | Piece | Block
)  # fmt: skip


@dataclass(frozen=True)
class Definition:
    keyword: Literal["def", "@[simp] abbrev", "@[simp, grind =] theorem", "instance", "example"]
    name: str
    parameters: tuple[Parameter, ...]
    type: Term
    body: Term
    recursive: bool = False


@dataclass(frozen=True)
class Mutual:
    definitions: tuple[Definition, ...]


@dataclass(frozen=True)
class Structure:
    name: str
    fields: tuple[tuple[str, Term], ...]
    deriving: tuple[str, ...]


@dataclass(frozen=True)
class Enumeration:
    name: str
    members: tuple[str, ...]


Command = Definition | Mutual | Structure | Enumeration

TRUE, FALSE, PROP = Name("True"), Name("False"), Name("Prop")
UNIT, UNIT_TYPE, ANY = Items("()", ()), Name("Unit"), Name("_")
_NODES = (*get_args(Term), *get_args(Step), *get_args(Command), Parameter)
#: Lean decides these by running through a range or a list.
_QUANTIFIERS = frozenset(map(Name, ("Py.AllIn", "Py.AnyIn", "Py.ScansIn", "Py.Reaches")))


def apply(function: str | Term, *args: Term) -> Term:
    head = Name(function) if isinstance(function, str) else function
    return Apply(head, args) if args else head


def infix(left: Term, sign: str, right: Term) -> Term:
    return Infix(sign, (left, right))


def fun(parameter: Parameter, body: Term) -> Term:
    return Binder("fun", (parameter,), body)


def for_all(parameters: Iterable[Parameter], body: Term) -> Term:
    return Binder("∀", bound, body) if (bound := tuple(parameters)) else body


def tupled(items: Iterable[Term]) -> Term:
    """A term or a pattern of a `product`."""
    return parts[0] if len(parts := tuple(items)) == 1 else Items("()", parts)


def product(types: Iterable[Term]) -> Term:
    return chain("×", parts) if (parts := tuple(types)) else UNIT_TYPE


def component(whole: Term, index: int, size: int) -> Term:
    """Of a `product` of this many types."""
    for step in ["2"] * index + ["1"] * (index < size - 1):
        whole = Projection(whole, step)
    return whole


def chain(sign: str, operands: Iterable[Term]) -> Term:
    return parts[0] if len(parts := tuple(operands)) == 1 else Infix(sign, parts)


def operands(sign: str, term: Term) -> tuple[Term, ...]:
    """Those of a `chain`."""
    return term.operands if isinstance(term, Infix) and term.sign == sign else (term,)


def conjoin(claims: Iterable[Term]) -> Term:
    kept = dict.fromkeys(claim for claim in claims if claim != TRUE)
    return chain("∧", [part for claim in kept for part in operands("∧", claim)] or [TRUE])


def implies(condition: Term, consequence: Term) -> Term:
    return consequence if TRUE in (condition, consequence) else infix(condition, "→", consequence)


def negate(claim: Term) -> Term:
    return Prefix("¬", claim)


def decided(claim: Term) -> Term:
    """Fit to be tested by `if` or `decide`.

    Lean puts off the instance of a numeral, and cannot decide a quantifier while one is put off under it.
    """
    quantifies = any(
        isinstance(part, OverItems) or (isinstance(part, Name) and part in _QUANTIFIERS) for part in walk(claim)
    )
    return Typed(claim, None) if quantifies else claim


def choice(test: Term, then: Term, otherwise: Term) -> Term:
    return If(decided(test), then, otherwise)


def walk(term: Term | Command, *, into_pieces: bool = True) -> Iterator[object]:
    """It, and every node in it."""
    pending: list[object] = [term]
    while pending:
        node = pending.pop()
        if isinstance(node, _NODES):
            yield node
            pending += reversed(vars(node).values()) if into_pieces or not isinstance(node, Piece) else ()
        elif isinstance(node, tuple | list):
            pending += reversed(node)


def rebuild(term: Term, change: Callable[[Term], Term]) -> Term:
    """A copy, with `change` applied to each term directly inside it."""

    def part(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(part, value))
        if isinstance(value, Parameter):
            return Parameter(part(value.pattern), part(value.type))
        return change(value) if isinstance(value, Term) else value

    return dataclasses.replace(term, **{name: part(value) for name, value in vars(term).items()})


def fill(template: Term, value_of: Callable[[Slot], Term]) -> Term:
    if isinstance(template, Slot):
        return value_of(template)
    filled = rebuild(template, lambda part: fill(part, value_of))
    return choice(filled.test, filled.then, filled.otherwise) if isinstance(filled, If) else filled
