"""The goals that a script leaves, as terms. `lean/Checker/Goals.lean` says how each form of Lean is written."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, NamedTuple, Self, TypeAlias

from .protocol import Failure
from .wire import from_wire

#: Heads that are known by the sign which Lean prints for them.
SIGNS = {
    "HAdd.hAdd": "+",
    "HSub.hSub": "-",
    "HMul.hMul": "*",
    "HDiv.hDiv": "/",
    "HMod.hMod": "%",
    "HPow.hPow": "^",
    "HAppend.hAppend": "++",
    "List.cons": "::",
    "List.IsPrefix": "<+:",
    "Eq": "=",
    "Ne": "≠",
    "LT.lt": "<",
    "LE.le": "≤",
    "Membership.mem": "∋",
    "And": "∧",
    "Or": "∨",
    "Iff": "↔",
    "Not": "¬",
    "Nat.cast": "↑",
}


class Node(NamedTuple):
    head: str
    args: tuple["Term", ...]
    #: None for a proposition, and for a type.
    type: "Term | None" = None


#: A `str` is the name of a variable.
Term: TypeAlias = Node | str | int


def subterms(term: Term) -> Iterator[Term]:
    """Itself first, and then from left to right."""
    pending = [term]
    while pending:
        yield (term := pending.pop())
        if isinstance(term, Node):
            pending += reversed(term.args)


def is_accessible(name: str) -> bool:
    """Whether a tactic can call a variable or a hypothesis by this name."""
    return "✝" not in name


class Hypothesis(NamedTuple):
    """A fact and what it says, or a variable and its type."""

    name: str
    type: Term
    is_fact: bool = True


@dataclass(frozen=True)
class Label:
    """Which clause of an invariant or a contract a goal is for. Clauses count from 1."""

    #: `entry`, `step`, `measure`, `call` or `post`.
    stage: str
    #: The name of a function in Lean, and the number of its loop.
    loop: tuple[str, int]
    clause: int


@dataclass(frozen=True)
class Goal:
    hypotheses: tuple[Hypothesis, ...]
    target: Term
    #: The terms in it that are some member of an enum, and those that are some record. The target's come first.
    enums: tuple[Term, ...] = field(default=(), compare=False)
    records: tuple[Term, ...] = field(default=(), compare=False)
    #: For display. It is empty unless it was asked for.
    text: str = field(default="", compare=False)

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        types: list[Term] = []
        read = partial(_term, types)
        types += (read(each) for each in data["types"])
        hypotheses = tuple(Hypothesis(name, read(type_), is_fact) for name, type_, is_fact in data["hypotheses"])
        enums, records = tuple(map(read, data["enums"])), tuple(map(read, data["records"]))
        return cls(hypotheses, read(data["target"]), enums, records, data["text"])

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.hypotheses, self.target))

    @cached_property
    def label(self) -> Label | None:
        for _, type_, _ in reversed(self.hypotheses):
            match type_:
                case Node("Py.Proving", (Node(stage), Node(_, (Node(_, (str(owner),)), loop)), clause)):
                    return Label(stage.removeprefix("Py.Stage."), (owner, _natural(loop)), _natural(clause))
        return None

    @property
    def is_descent(self) -> bool:
        """It is that a recursive call has a smaller measure, which `py_induction` keeps below its `fuel`."""
        return any(isinstance(part, str) and part.startswith("fuel✝") for part in subterms(self.target))

    @cached_property
    def exception(self) -> str | None:
        """The name of its class, if the goal is that the contract allows an exception."""
        for _, type_, _ in self.hypotheses:
            match type_:
                case Node("Py.Raising", (Node("Py.Err.other", (Node("string", (str(name),)),)),)):
                    return name
                case Node("Py.Raising", (Node(error, ()),)):
                    return error.removeprefix("Py.Err.")
        return None


@dataclass(frozen=True)
class Goals:
    failure: Failure | None
    goals: tuple[Goal, ...] = ()


def _natural(literal: Term) -> int:
    assert isinstance(literal, Node) and isinstance(literal.args[0], int)
    return literal.args[0]


def _term(types: Sequence[Term], data: Any) -> Term:
    if isinstance(data, list):
        head, type_, *args = data
        return Node(
            SIGNS.get(head, str(head)),
            tuple(_term(types, arg) for arg in args),
            None if type_ is None else types[type_],
        )
    leaf = from_wire(data)
    assert isinstance(leaf, str | int)
    return leaf
