"""What goes to the checker and what comes back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, Self, TypeAlias

JSON: TypeAlias = "bool | int | str | Sequence[JSON] | None"
Stage: TypeAlias = Literal["context", "sanitize", "compile", "axioms"]
Reason: TypeAlias = Literal[
    "forbidden_token", "compile_error", "timeout", "bad_axioms", "no_axiom_report", "wrong_statement"
]
Loss: TypeAlias = Literal["died", "hung", "out_of_memory"]

#: In the unit of Lean's ``maxHeartbeats``, for each command.
DEFAULT_HEARTBEATS = 400_000
DEFAULT_TIMEOUT = 60.0
MAX_CHUNK_CHARACTERS = 500_000
#: Of brackets, in untrusted text.
MAX_NESTING = 2_000
MAX_REQUEST_BYTES = 32_000_000

OPTIONS: Mapping[str, bool | int] = {
    "autoImplicit": False,
    "linter.all": False,
    "maxHeartbeats": DEFAULT_HEARTBEATS,
    "maxRecDepth": 4096,
    "synthInstance.maxSize": 4096,
}

#: Put in front of the chunks of a request, it gives a file that plain Lean reads as the checker does.
FILE_HEADER = "import Py\n" + "".join(f"set_option {name} {str(value).lower()}\n" for name, value in OPTIONS.items())


class LeanUnavailable(Exception):
    """Lean could not be found, installed, built or started. The message says what to do."""


@dataclass(frozen=True)
class Chunk:
    """Lean commands, with no ``import``. Untrusted text is sanitized before it is elaborated."""

    text: str
    trusted: bool
    #: Its proofs by tactics are not run. That serves a search: a verdict that rests on one fails on the axioms.
    assumed: bool = False


@dataclass(frozen=True)
class Diagnostic:
    """One error. Lines count from 1 and columns from 0, within the chunk; the text holds any open goals."""

    line: int
    column: int
    text: str


@dataclass(frozen=True)
class Failure:
    """Why a request failed. The stage ``context`` means that trusted text did."""

    stage: Stage
    reason: Reason
    message: str
    diagnostics: tuple[Diagnostic, ...] = ()
    #: Set if the process gave no answer, which says nothing of the text that it was given.
    lost: Loss | None = None

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        diagnostics = tuple(Diagnostic(**entry) for entry in data["diagnostics"])
        return cls(data["stage"], data["reason"], data["message"], diagnostics)

    def shifted(self, lines: int) -> Self:
        """As it reads for a chunk that stands so many lines down in a file."""
        if not self.diagnostics or self.stage == "context":
            return self
        return replace(self, message="\n".join(f"line {each.line + lines}: {each.text}" for each in self.diagnostics))


@dataclass(frozen=True)
class Verdict:
    """The theorem is proved exactly when ``failure`` is None."""

    failure: Failure | None
    axioms: tuple[str, ...] = ()
    statement: str = ""


@dataclass(frozen=True)
class Evaluation:
    """``outputs`` follows the inputs, up to the one at ``failed_index`` if an input was the cause of ``failure``."""

    outputs: tuple[JSON, ...]
    failure: Failure | None = None
    failed_index: int | None = None
