"""One function's dealings with language models: what it has spent, and replies that need not be bought again."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace

from pytest_code2lean.llm.client import Client
from pytest_code2lean.llm.endpoint import Endpoint
from pytest_code2lean.llm.messages import Answer, Message, ModelFailure
from pytest_code2lean.llm.meter import Spending
from pytest_code2lean.store import VerdictCache

_RETRY = "Pass --code2lean-retry to ask again; --code2lean-max-tokens sets the length of a reply."


@dataclass
class Session:
    client: Client
    cache: VerdictCache
    retry: bool
    function: str
    #: Entered, with a line for the progress display, while a reply is awaited.
    waiting: Callable[[str], AbstractContextManager[object]]
    spending: Spending = field(default_factory=Spending)
    #: Those after which the next proposer was tried.
    failures: list[ModelFailure] = field(default_factory=list)

    def conversation(self, endpoint: Endpoint, job: str, topic: object, system: str) -> "Conversation":
        """`topic` is all that the task depends on."""
        return Conversation(self, endpoint, job, topic, [Message("system", system)])


@dataclass
class Conversation:
    session: Session
    endpoint: Endpoint
    job: str
    topic: object
    messages: list[Message]

    def say(self, text: str) -> str:
        """The reply. Raises `ModelFailure`."""
        session, endpoint = self.session, self.endpoint
        earlier = [message.content for message in self.messages if message.role == "assistant"]
        # Our own turns are left out: they quote line numbers, and a search that is cut short by the clock.
        key = ("reply", str(endpoint), endpoint.url, self.job, self.topic, earlier)
        # A reply that was cut off says nothing of what a longer limit would give.
        key_if_bad = (key, session.client.limits.max_tokens)
        self.messages.append(Message("user", text))
        known = (
            session.cache.get(each, lambda data: Answer(**data)) for each in (key, key_if_bad) if not session.retry
        )
        answer = next(filter(None, known), None)
        if answer is None:
            with session.waiting(f"asking {endpoint} for a {self.job}"):
                answer, spending = session.client.ask(
                    endpoint, self.messages, {"function": session.function, "job": self.job}
                )
            session.spending += spending
            if answer.delivered:
                session.cache.put(key_if_bad if answer.problem else key, replace(answer, usage=None))
        if not answer.delivered:
            raise ModelFailure("llm_unavailable", f"{endpoint}, asked for a {self.job}, {answer.problem}")
        if answer.problem:
            raise ModelFailure("bad_reply", f"{endpoint}, asked for a {self.job}, {answer.problem}\n{_RETRY}")
        self.messages.append(Message("assistant", answer.text))
        return answer.text
