"""One request to a service, and what became of it."""

import re
from collections.abc import Callable, Sequence
from contextlib import ExitStack

from pytest_code2lean.llm import protocols
from pytest_code2lean.llm.endpoint import Endpoint
from pytest_code2lean.llm.headers import HeaderGuard, Secrets
from pytest_code2lean.llm.messages import Answer, Message, Usage
from pytest_code2lean.llm.protocols import Reply

#: How each service says that the reply is whole, that it is cut off at the limit, and that it declined.
_WHOLE, _TRUNCATED = ("stop", "end_turn", "stop_sequence"), ("length", "max_tokens", "max_output_tokens")
_REFUSED = ("content_filter", "refusal")
#: The statuses, and the names of errors in mid-stream, that are the service's own trouble and may pass.
_PASSING = re.compile(
    r"\b(408|409|429|5\d\d)\b|overloaded|api_error|server_?error|rate_limit|timeout|unavailable", re.I
)
_LATER, _FINAL = "Try again later.", "The same request would be refused again: check its settings, and the token limit."
_ADVICE = {
    401: "Check the key.",
    402: "Check the account's credit.",
    403: "Check the key.",
    404: "Check the model's name and the URL.",
}
_QUOTED = 300


def request(
    endpoint: Endpoint, key: str, messages: Sequence[Message], max_tokens: int, timeout: float, open_: ExitStack
) -> Answer:
    """Never raises. Closing `open_`, from any thread, drops the connection."""
    secrets, read = Secrets(key), None
    try:
        send = _openai if endpoint.provider == "openai" else _anthropic
        read = send(endpoint, secrets, messages, max_tokens, timeout, open_)
        return _ended(read(), max_tokens)
    except Exception as error:  # Replies are not validated, so an odd server can raise anything.
        said = " ".join(secrets.hidden_in(str(error)).split())[:_QUOTED]
        return _broken_off(error, said) if read else _unanswered(error, said)


def _openai(
    endpoint: Endpoint, secrets: Secrets, messages: Sequence[Message], max_tokens: int, timeout: float, open_: ExitStack
) -> Callable[[], Reply]:
    import openai

    http = open_.enter_context(openai.DefaultHttpxClient())
    client = openai.OpenAI(api_key=secrets.key, base_url=endpoint.url, timeout=timeout, http_client=http)
    guard = HeaderGuard(endpoint, client.base_url, secrets.key, {"User-Agent": client.user_agent})
    http.event_hooks["request"] += [guard, secrets.note]
    protocol = protocols.responses if protocols.uses_responses(endpoint, client.base_url.host) else protocols.chat
    return protocol(client, endpoint, messages, max_tokens)


def _anthropic(
    endpoint: Endpoint, secrets: Secrets, messages: Sequence[Message], max_tokens: int, timeout: float, open_: ExitStack
) -> Callable[[], Reply]:
    import anthropic
    from anthropic._constants import ANTHROPIC_API_VERSION

    http = open_.enter_context(anthropic.DefaultHttpxClient())
    client = anthropic.Anthropic(api_key=secrets.key, base_url=endpoint.url, timeout=timeout, http_client=http)
    own = {"User-Agent": client.user_agent, "anthropic-version": ANTHROPIC_API_VERSION}
    http.event_hooks["request"] += [HeaderGuard(endpoint, client.base_url, secrets.key, own), secrets.note]
    return protocols.messages(client, endpoint, messages, max_tokens)


def _unanswered(error: Exception, said: str) -> Answer:
    """The SDK has already tried again, where that could help."""
    if (status := getattr(error, "status_code", 200)) < 400:
        return Answer(problem=f"could not be reached ({type(error).__name__}: {said}). Try again.", delivered=False)
    advice = _ADVICE.get(status, _LATER if _PASSING.search(str(status)) else _FINAL)
    return Answer(usage=Usage(0, 0), problem=f"answered with status {status} ({said}). {advice}", delivered=False)


def _broken_off(error: Exception, said: str) -> Answer:
    """Once a reply has begun, the SDKs do not try again."""
    import httpx2

    body = getattr(error, "body", None)
    body = body.get("error", body) if isinstance(body, dict) else None
    if isinstance(body, dict):
        passing = bool(_PASSING.search(f"{body.get('type')} {body.get('code')}"))
    else:
        passing = any(isinstance(each, httpx2.TransportError) for each in (error, error.__cause__))
    advice = _LATER if passing else _FINAL if body else "Check the URL."
    problem = f"broke off its reply ({type(error).__name__}: {said}). {advice}"
    return Answer(problem=problem, delivered=False, interrupted=passing)


def _ended(reply: Reply, max_tokens: int) -> Answer:
    text, usage, ending = reply.text, reply.usage, reply.ending
    if ending is None:
        return Answer(text, None, f"broke off its reply before the end. {_LATER}", delivered=False, interrupted=True)
    if ending in _TRUNCATED:
        return Answer(text, usage, f"was cut off at the limit of {max_tokens:,} tokens.")
    if ending in _REFUSED:
        return Answer(text, usage, "refused to answer.")
    if ending not in _WHOLE:
        return Answer(text, usage, f"stopped early, for the reason {ending!r}.")
    return Answer(text, usage, "" if text.strip() else "gave an empty reply.")
