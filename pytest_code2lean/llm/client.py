"""Every call of a run goes through here, to be limited, paid for and written down."""

import importlib
import json
import threading
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import Future, wait
from contextlib import ExitStack
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from pytest_code2lean.llm import providers
from pytest_code2lean.llm.endpoint import Endpoint
from pytest_code2lean.llm.headers import Secrets
from pytest_code2lean.llm.messages import Answer, Message, ModelFailure, Usage
from pytest_code2lean.llm.meter import Cap, Spending

#: In seconds, before each new try at a reply that broke off. Each try may be charged for, so each is a call.
_PAUSES = (0.5, 2.0)


@dataclass(frozen=True)
class Limits:
    max_tokens: int = 16_000
    #: For one reply, with all the tries at it.
    seconds: float = 300.0
    concurrency: int = 4
    dollars: float | None = None


class Client:
    """Thread-safe."""

    def __init__(self, limits: Limits, transcript: Path | None) -> None:
        self.limits, self._transcript = limits, transcript
        self._slots, self._cap = threading.Semaphore(limits.concurrency), Cap(limits.dollars)
        self._closed, self._writing = threading.Event(), threading.Lock()
        self.write_error: OSError | None = None

    def close(self) -> None:
        """Calls under way are given up."""
        self._closed.set()

    def ask(
        self, endpoint: Endpoint, messages: Sequence[Message], about: Mapping[str, object]
    ) -> tuple[Answer, Spending]:
        """`about` heads the line in the transcript. Raises `ModelFailure` if nothing may be sent."""
        if self._closed.is_set():
            raise ModelFailure("llm_unavailable", f"{endpoint} was not asked. `pytest --code2lean` does that.")
        key = endpoint.key()
        # Loading an SDK can take seconds, which must not count against the model.
        importlib.import_module(endpoint.provider)
        answer, spending = self._call(endpoint, key, messages, about, self.limits.seconds)
        for pause in _PAUSES:
            left = self.limits.seconds - spending.seconds
            if not answer.interrupted or left <= 0 or self._closed.wait(pause):
                break
            try:
                answer, more = self._call(endpoint, key, messages, about, left)
            except ModelFailure:  # The cap is reached, and what was spent has still to be reported.
                break
            spending += more
        return answer, spending

    def _call(
        self, endpoint: Endpoint, key: str, messages: Sequence[Message], about: Mapping[str, object], seconds: float
    ) -> tuple[Answer, Spending]:
        # No token is shorter than a byte.
        worst = Usage(sum(len(m.content.encode(errors="replace")) for m in messages), self.limits.max_tokens)
        with self._slots, self._cap.allow(endpoint, worst) as bill:
            started = time.monotonic()
            answer = self._wait_for(endpoint, key, messages, started + seconds)
            bill.append(spending := Spending.of_call(endpoint, answer.usage, time.monotonic() - started))
        hidden = Secrets(key).hidden_in
        answer = replace(answer, text=hidden(answer.text), problem=hidden(answer.problem))
        sent = [{"role": message.role, "content": hidden(message.content)} for message in messages]
        self._write({**about, "model": str(endpoint), "messages": sent, **asdict(answer), "spending": asdict(spending)})
        return answer, spending

    def _wait_for(self, endpoint: Endpoint, key: str, messages: Sequence[Message], deadline: float) -> Answer:
        """The SDKs time each read and retry time-outs, so the whole call is timed here."""
        limits, future = self.limits, Future[Answer]()
        with ExitStack() as open_:
            arguments = (endpoint, key, messages, limits.max_tokens, limits.seconds + 1, open_)
            if not self._closed.is_set():
                threading.Thread(target=lambda: future.set_result(providers.request(*arguments)), daemon=True).start()
            while not self._closed.is_set() and time.monotonic() < deadline:
                if wait([future], timeout=0.1).done:
                    return future.result()
        return Answer(problem=f"did not answer within {limits.seconds:g} s.", delivered=False)

    def _write(self, line: Mapping[str, object]) -> None:
        if self._transcript is None:
            return
        try:
            self._transcript.parent.mkdir(parents=True, exist_ok=True)
            with self._writing, self._transcript.open("a", encoding="utf-8") as file:
                file.write(json.dumps({"format": 1, **line}) + "\n")
        except OSError as error:
            self.write_error = error
