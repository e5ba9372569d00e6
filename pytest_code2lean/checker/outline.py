"""The parts of a Lean text, as Lean's parser finds them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, Self

from .protocol import Failure


@dataclass(frozen=True)
class Step:
    """One tactic of a `by` block. Its text starts at its column, and goes up to the next tactic."""

    keyword: str
    column: int
    text: str


@dataclass(frozen=True)
class Declaration:
    keyword: Literal["def", "theorem"]
    name: str
    #: Where it starts, with its documentation and attributes. Lines count from 1.
    line: int
    #: From its attributes or its keyword, up to its value.
    signature: str
    value: str
    #: The identifiers in each.
    signature_names: frozenset[str]
    value_names: frozenset[str]
    #: Empty unless its value is a `by` block.
    steps: tuple[Step, ...]

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        names = frozenset(data["signatureNames"]), frozenset(data["valueNames"])
        steps = tuple(Step(**step) for step in data["steps"])
        return cls(data["keyword"], data["name"], data["line"], data["signature"], data["value"], *names, steps)


@dataclass(frozen=True)
class Declarations:
    failure: Failure | None
    declarations: tuple[Declaration, ...] = ()
