"""One request through a vendor's SDK. Both stream, so that a long reply keeps its connection alive."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import asdict
from typing import Any

from pytest_code2lean.llm.endpoint import Endpoint
from pytest_code2lean.llm.headers import HeaderGuard
from pytest_code2lean.llm.messages import Answer, Message, Usage

#: How each service says that the reply is whole, that it is cut off at the limit, and that it declined.
_WHOLE, _TRUNCATED = ("stop", "end_turn", "stop_sequence"), ("length", "max_tokens")
_REFUSED = ("content_filter", "refusal")
_ADVICE = {401: "Check the key.", 403: "Check the key.", 404: "Check the model's name and the URL."}
_QUOTED = 300


def request(
    endpoint: Endpoint, key: str, messages: Sequence[Message], max_tokens: int, timeout: float, open_: ExitStack
) -> Answer:
    """Never raises. Closing `open_`, from any thread, drops the connection."""
    try:
        return _PROVIDERS[endpoint.provider](endpoint, key, messages, max_tokens, timeout, open_)
    except Exception as error:  # Replies are not validated, so an odd server can raise anything.
        said = " ".join(str(error).replace(key, "<key>").split())[:_QUOTED]
        status = getattr(error, "status_code", 200)
        if status >= 400:
            problem = f"answered with status {status} ({said}). {_ADVICE.get(status, 'Try again later.')}"
            return Answer(usage=Usage(0, 0), problem=problem, delivered=False)
        problem = f"could not be reached, or broke off its reply ({type(error).__name__}: {said}). Try again."
        return Answer(problem=problem, delivered=False)


def _openai(
    endpoint: Endpoint, key: str, messages: Sequence[Message], max_tokens: int, timeout: float, open_: ExitStack
) -> Answer:
    """Chat Completions is the route that every compatible server has, and that reports truncation truthfully."""
    import openai

    http = open_.enter_context(openai.DefaultHttpxClient())
    client = openai.OpenAI(api_key=key, base_url=endpoint.url, timeout=timeout, http_client=http)
    http.event_hooks["request"].append(HeaderGuard(endpoint, client.base_url, key, {"User-Agent": client.user_agent}))
    turns: list[Any] = [asdict(message) for message in messages]
    stream = client.chat.completions.create(
        model=endpoint.model,
        messages=turns,
        max_completion_tokens=max_tokens,
        stream=True,
        stream_options={"include_usage": True},
    )
    text, refused, ending, usage = "", False, None, None
    for chunk in stream:
        if used := chunk.usage:
            cached = used.prompt_tokens_details.cached_tokens if used.prompt_tokens_details else 0
            usage = _usage(used.prompt_tokens, used.completion_tokens, cached)
        for choice in chunk.choices or ():
            text += (choice.delta and choice.delta.content) or ""
            refused |= bool(choice.delta and choice.delta.refusal)
            ending = choice.finish_reason or ending
    return _ended(text, usage, "refusal" if refused else ending, max_tokens)


def _anthropic(
    endpoint: Endpoint, key: str, messages: Sequence[Message], max_tokens: int, timeout: float, open_: ExitStack
) -> Answer:
    import anthropic
    from anthropic._constants import ANTHROPIC_API_VERSION

    http = open_.enter_context(anthropic.DefaultHttpxClient())
    client = anthropic.Anthropic(api_key=key, base_url=endpoint.url, timeout=timeout, http_client=http)
    own = {"User-Agent": client.user_agent, "anthropic-version": ANTHROPIC_API_VERSION}
    http.event_hooks["request"].append(HeaderGuard(endpoint, client.base_url, key, own))
    system = "\n\n".join(message.content for message in messages if message.role == "system")
    turns: list[Any] = [asdict(message) for message in messages if message.role != "system"]
    with client.messages.stream(model=endpoint.model, max_tokens=max_tokens, system=system, messages=turns) as stream:
        reply = stream.get_final_message()
    text, used = "".join(block.text for block in reply.content if block.type == "text"), reply.usage
    read, written = used.cache_read_input_tokens or 0, used.cache_creation_input_tokens or 0
    usage = _usage(used.input_tokens and used.input_tokens + read + written, used.output_tokens, read, written)
    return _ended(text, usage, reply.stop_reason, max_tokens)


_PROVIDERS: dict[str, Callable[..., Answer]] = {"openai": _openai, "anthropic": _anthropic}


def _usage(read: object, written: object, *cached: int | None) -> Usage | None:
    known = isinstance(read, int) and isinstance(written, int)
    return Usage(read, written, *(count or 0 for count in cached)) if known else None  # type: ignore[arg-type]


def _ended(text: str, usage: Usage | None, ending: str | None, max_tokens: int) -> Answer:
    if ending is None:
        return Answer(text, None, "broke off its reply before the end. Try again.", delivered=False)
    if ending in _TRUNCATED:
        return Answer(text, usage, f"was cut off at the limit of {max_tokens:,} tokens.")
    if ending in _REFUSED:
        return Answer(text, usage, "refused to answer.")
    if ending not in _WHOLE:
        return Answer(text, usage, f"stopped early, for the reason {ending!r}.")
    return Answer(text, usage, "" if text.strip() else "gave an empty reply.")
