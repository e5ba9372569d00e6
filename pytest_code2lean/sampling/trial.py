"""What comes of trying one input."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from pytest_code2lean.sampling.budget import Line
from pytest_code2lean.sampling.forms import Built, Form
from pytest_code2lean.sampling.observation import Observation
from pytest_code2lean.sampling.values import Args


@dataclass(frozen=True)
class Breach:
    """How a call goes wrong. `fault` is a predicate that raised, `type` a value that its annotation does not allow."""

    kind: Literal["result", "exception", "type", "endless", "fault", "undrawn"]
    #: Completes a sentence that begins with the call.
    text: str
    line: Line | None = None
    #: For `type`: the value was None, as when the function falls off its end.
    missing: bool = False
    #: For an exception that is one of the interpreter's limits: which.
    limit: str | None = None
    #: How the arguments were passed, if not in the usual way.
    form: Form | Built | None = None
    #: If only extreme values were found to break the contract: a `requires` that rules them out.
    unless: str = ""
    #: For a Hypothesis test: its arguments, as a call writes them. The kind is `undrawn` if it never gets these.
    drawn: str | None = None


@dataclass(frozen=True)
class Trial:
    """`requires` admitted the input, and the call ended within its budget."""

    seen: Observation
    #: The classes in `raises` whose predicates hold, and those in `may_raise`.
    due: tuple[type[BaseException], ...] = ()
    breach: Breach | None = None
    lines: frozenset[Line] = frozenset()
    #: Real calls made an argument, and left one object in two places of it.
    is_tangled: bool = False

    @property
    def args(self) -> Args:
        return self.seen.args


@dataclass(frozen=True)
class Refused:
    """A predicate of `requires` does not hold, or, with a `breach`, raised."""

    args: Args
    predicate: str
    breach: Breach | None = None
    #: It raised a `decimal` exception, which is no breach.
    signalled: bool = False


@dataclass(frozen=True)
class SetAside:
    args: Args
    #: What ran out, as in "steps".
    limit: str
    breach: Breach | None = None


Attempt = Trial | Refused | SetAside
