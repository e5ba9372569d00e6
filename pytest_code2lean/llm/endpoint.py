"""Which model to ask, where, how, and with which key."""

import math
import os
import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from pytest_code2lean.llm.messages import ModelFailure

_KEY_VARIABLES = {"openai": "OPENAI_API_KEY", "anthropic": "ANTHROPIC_API_KEY"}
#: The SDKs insist on a key, and local servers want none.
NO_KEY = "no-key-needed"
#: By provider, the settings that take a word: the pattern of each, and how to say that.
_WORDS = {
    "openai": {
        "effort": ("none|minimal|low|medium|high|xhigh|max", "none, minimal, low, medium, high, xhigh or max"),
        "api": ("chat|responses", "chat or responses"),
    },
    "anthropic": {
        "effort": ("low|medium|high|xhigh|max", "low, medium, high, xhigh or max"),
        "thinking": ("adaptive|off|[1-9][0-9]{0,8}", "adaptive, off, or a number of tokens"),
        "cache": ("on|off", "on or off"),
    },
}
#: What both vendors charge for a token that is written to the cache, against one that is not.
_CACHE_WRITE = 1.25


@dataclass(frozen=True)
class Price:
    """In dollars for a million tokens."""

    input: float
    output: float
    cache_read: float
    cache_write: float


@dataclass(frozen=True)
class Endpoint:
    """A setting that is None was not given."""

    provider: str
    model: str
    url: str | None = None
    key_variable: str | None = None
    price: Price | None = None
    effort: str | None = None
    api: str | None = None
    thinking: str | None = None
    cache: str | None = None

    def __str__(self) -> str:
        """With the settings that change its replies, so that those are neither reused nor scored as another's."""
        settings = {"effort": self.effort, "thinking": self.thinking}
        return " ".join([f"{self.provider}:{self.model}", *(f"{k}={v}" for k, v in settings.items() if v)])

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
    """`PROVIDER:MODEL`, then any settings, such as `url=…`. Raises `ValueError`, which never quotes a setting."""
    name, *words = text.split() or [""]
    provider, _, model = name.partition(":")
    if provider not in _KEY_VARIABLES or not model:
        raise ValueError(f"expected `builtin`, `openai:MODEL` or `anthropic:MODEL`, not {name!r}")
    settings = {setting: value for word in words for setting, _, value in [word.partition("=")]}
    known = ["url", "key", "price", *_WORDS[provider]]
    if settings.keys() - known or not all(settings.values()):
        *others, last = (f"`{setting}=…`" for setting in known)
        raise ValueError(f"only {', '.join(others)} and {last} may follow {name}")
    url, key, price = (settings.pop(setting, None) for setting in ("url", "key", "price"))
    if url and not (urlsplit(url).scheme in ("http", "https") and urlsplit(url).hostname):
        raise ValueError(f"the `url=` of {name} must start with http:// or https://")
    if key and not (key.isidentifier() and key == key.upper()):
        raise ValueError(f"the `key=` of {name} is the name of an environment variable, in capitals, and not the key")
    for setting, value in settings.items():
        pattern, choices = _WORDS[provider][setting]
        if not re.fullmatch(pattern, value):
            raise ValueError(f"the `{setting}=` of {name} is {choices}")
    return Endpoint(provider, model, url, key, _price(name, price) if price else None, **settings)


def _price(name: str, text: str) -> Price:
    """Where the cache's prices are not given, they are the dearest that the vendors have."""
    try:
        amounts = [float(part) for part in text.split("/")]
    except ValueError:
        amounts = []
    if len(amounts) in (2, 4) and all(0 <= amount < math.inf for amount in amounts):
        return Price(*[*amounts, amounts[0], amounts[0] * _CACHE_WRITE][:4])
    raise ValueError(
        f"the `price=` of {name} is dollars for a million input and output tokens, as in `price=3/15`, "
        "and perhaps for those read from the cache and written to it, as in `price=3/15/0.3/3.75`"
    )
