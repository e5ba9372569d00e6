"""What goes to a language model and what comes back."""

from dataclasses import dataclass
from typing import Literal

Cause = Literal["llm_unavailable", "bad_reply", "spending_cap"]


@dataclass(frozen=True)
class Message:
    role: Literal["system", "user", "assistant"]
    content: str


@dataclass(frozen=True)
class Usage:
    #: Cached tokens are part of this count.
    input_tokens: int
    #: Thinking is part of this count.
    output_tokens: int
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0


@dataclass(frozen=True)
class Answer:
    """How one request ended. With a `problem`, the text is not to be used."""

    text: str = ""
    #: None if the service did not say, and may still charge.
    usage: Usage | None = None
    problem: str = ""
    #: The model itself answered, even if badly. Otherwise it is worth asking again.
    delivered: bool = True
    #: The reply began and then broke off, for a cause that may have passed by now.
    interrupted: bool = False


class ModelFailure(Exception):
    """No usable reply is to be had. The message names the model, the cause and what to do."""

    def __init__(self, cause: Cause, message: str) -> None:
        super().__init__(message)
        self.cause: Cause = cause
