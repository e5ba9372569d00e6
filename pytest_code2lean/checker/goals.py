"""The goals that a script leaves, as terms. `lean/Checker/Goals.lean` says how each form of Lean is written."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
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
        hypotheses = tuple(Hypothesis(name, _term(type_)) for name, type_ in data["hypotheses"])
        enums, records = tuple(map(_term, data["enums"])), tuple(map(_term, data["records"]))
        return cls(hypotheses, _term(data["target"]), enums, records, data["text"])

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.hypotheses, self.target))

    @cached_property
    def label(self) -> Label | None:
        for _, type_ in reversed(self.hypotheses):
            match type_:
                case Node("Py.Proving", (Node(stage), Node(_, (Node(_, (str(owner),)), int(loop))), int(clause))):
                    return Label(stage.removeprefix("Py.Stage."), (owner, loop), clause)
        return None

    @cached_property
    def exception(self) -> str | None:
        """The name of its class, if the goal is that the contract allows an exception."""
        for _, type_ in self.hypotheses:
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


def _term(data: Any) -> Term:
    if isinstance(data, list):
        return Node(SIGNS.get(data[0]) or data[0], tuple(map(_term, data[1:])))
    leaf = from_wire(data)
    assert isinstance(leaf, str | int)
    return leaf
