"""What calls cost, and the cap on it."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, astuple, dataclass, replace

from pytest_code2lean.llm.endpoint import Endpoint
from pytest_code2lean.llm.messages import ModelFailure, Usage


@dataclass(frozen=True)
class Spending:
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    seconds: float = 0.0
    #: Of the calls whose cost is known.
    dollars: float = 0.0
    unpriced_calls: int = 0

    @classmethod
    def of_call(cls, endpoint: Endpoint, usage: Usage | None, seconds: float) -> Spending:
        dollars, used = usage and price(endpoint, usage), usage or Usage(0, 0)
        return cls(1, used.input_tokens, used.output_tokens, seconds, dollars or 0.0, int(dollars is None))

    def __add__(self, other: Spending) -> Spending:
        return Spending(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))

    def __str__(self) -> str:
        cost = f"${self.dollars:.4f}"
        if self.unpriced_calls:
            some = self.unpriced_calls < self.calls
            cost = f"{cost} and {self.unpriced_calls} of unknown cost" if some else "cost unknown"
        tokens = f"{self.input_tokens:,} tokens in and {self.output_tokens:,} out"
        return f"{self.calls} model call{'s' * (self.calls != 1)}, {tokens}, {self.seconds:.1f} s, {cost}"


def price(endpoint: Endpoint, usage: Usage) -> float | None:
    """In dollars. None is unknown, which is not free."""
    if not (usage.input_tokens or usage.output_tokens):
        return 0.0
    if given := endpoint.price:
        plain = max(0, usage.input_tokens - usage.cache_read_tokens - usage.cache_write_tokens)
        cached = usage.cache_read_tokens * given.cache_read + usage.cache_write_tokens * given.cache_write
        return (plain * given.input + cached + usage.output_tokens * given.output) / 1e6
    import genai_prices

    tokens = genai_prices.Usage(**asdict(usage))
    try:
        if endpoint.url:
            return float(genai_prices.calc_price(tokens, endpoint.model, provider_api_url=endpoint.url).total_price)
        return float(genai_prices.calc_price(tokens, endpoint.model, provider_id=endpoint.provider).total_price)
    except (LookupError, ValueError):
        return None


class Cap:
    """Calls run side by side only while their worst case fits, so the cap is passed by one call at most."""

    def __init__(self, dollars: float | None) -> None:
        self._dollars, self._spent = dollars, 0.0
        self._reserved: list[float] = []
        self._changed = threading.Condition()

    @contextmanager
    def allow(self, endpoint: Endpoint, worst: Usage) -> Iterator[list[Spending]]:
        """Add the call's spending to the list. One of unknown cost counts as its worst case. Raises `ModelFailure`."""
        bill: list[Spending] = []
        if (cap := self._dollars) is None:
            yield bill
            return
        if (plain := price(endpoint, worst)) is None:
            problem = f"The price of {endpoint} is not known, so the spending cap cannot be kept."
            raise ModelFailure("spending_cap", f"{problem} Give it, as in `{endpoint} price=3/15`.")
        most = max(plain, price(endpoint, replace(worst, cache_write_tokens=worst.input_tokens)) or 0.0)
        with self._changed:
            self._changed.wait_for(lambda: not self._reserved or self._spent + sum(self._reserved) < cap)
            if self._spent >= cap:
                raise ModelFailure("spending_cap", f"{endpoint} was not asked: the run has spent its ${cap:g}.")
            self._reserved.append(most)
        try:
            yield bill
        finally:
            with self._changed:
                self._reserved.remove(most)
                self._spent += sum(most if call.unpriced_calls else call.dollars for call in bill)
                self._changed.notify_all()
