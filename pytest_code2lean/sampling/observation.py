"""What the proposers are shown of a function's behaviour."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Observation:
    """One call on an input that `requires` admits."""

    #: A value for each parameter, in order, as it was on entry.
    args: tuple[Any, ...]
    #: What the call returned; None if it raised.
    value: Any
    error: type[BaseException] | None
    #: The arguments' final values, if the call changed any.
    after: tuple[Any, ...] | None = None
