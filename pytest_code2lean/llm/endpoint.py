"""Which model to ask, where, and with which key."""

import math
import os
from dataclasses import dataclass
from urllib.parse import urlsplit

from pytest_code2lean.llm.messages import ModelFailure

_KEY_VARIABLES = {"openai": "OPENAI_API_KEY", "anthropic": "ANTHROPIC_API_KEY"}
#: The SDKs insist on a key, and local servers want none.
NO_KEY = "no-key-needed"


@dataclass(frozen=True)
class Endpoint:
    provider: str
    model: str
    url: str | None = None
    key_variable: str | None = None
    #: Dollars for a million input tokens, and for a million output tokens.
    price: tuple[float, float] | None = None

    def __str__(self) -> str:
        return f"{self.provider}:{self.model}"

    def key(self) -> str:
        """A vendor's key goes to a `url=` only if `key=` names it. Raises `ModelFailure`."""
        if self.url and not self.key_variable:
            return NO_KEY
        variable = self.key_variable or _KEY_VARIABLES[self.provider]
        key = os.environ.get(variable, "").strip()
        if not (key and key.isascii() and key.isprintable()):
            state = "holds characters that no key has" if key else "is not set"
            raise ModelFailure("llm_unavailable", f"{self} needs a key, and the variable {variable} {state}.")
        return key


def read_endpoint(text: str) -> Endpoint:
    """`PROVIDER:MODEL`, then any of `url=`, `key=` and `price=`. Raises `ValueError`, which never quotes a setting."""
    name, *words = text.split() or [""]
    provider, _, model = name.partition(":")
    if provider not in _KEY_VARIABLES or not model:
        raise ValueError(f"expected `builtin`, `openai:MODEL` or `anthropic:MODEL`, not {name!r}")
    settings = {setting: value for word in words for setting, _, value in [word.partition("=")]}
    if settings.keys() - {"url", "key", "price"} or not all(settings.values()):
        raise ValueError(f"only `url=…`, `key=…` and `price=…` may follow {name}")
    url, key, price = map(settings.get, ("url", "key", "price"))
    if url and not (urlsplit(url).scheme in ("http", "https") and urlsplit(url).hostname):
        raise ValueError(f"the `url=` of {name} must start with http:// or https://")
    if key and not (key.isidentifier() and key == key.upper()):
        raise ValueError(f"the `key=` of {name} is the name of an environment variable, in capitals, and not the key")
    return Endpoint(provider, model, url, key, _price(name, price) if price else None)


def _price(name: str, text: str) -> tuple[float, float]:
    try:
        read, written = map(float, text.split("/"))
        if 0 <= read < math.inf and 0 <= written < math.inf:
            return read, written
    except ValueError:
        pass
    raise ValueError(f"the `price=` of {name} is dollars for a million input and output tokens, as in `price=3/15`")
