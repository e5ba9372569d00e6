"""The three ways to ask, each through its vendor's SDK. All stream, so that a long reply keeps its connection alive.

Each sends the request at once, with the SDK's retries, and gives a function that reads the reply.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from pytest_code2lean.llm.endpoint import Endpoint
from pytest_code2lean.llm.messages import Message, Usage

if TYPE_CHECKING:
    import anthropic
    import openai


@dataclass(frozen=True)
class Reply:
    text: str
    usage: Usage | None
    #: Why it ended, in the service's word. None if it broke off.
    ending: str | None


class StreamError(Exception):
    """An error that came as an event, and that the SDK does not raise. `body` is as the SDKs' own errors have it."""

    def __init__(self, error: Any) -> None:
        super().__init__(getattr(error, "message", None) or "no reason was given")
        self.body = {"code": getattr(error, "code", None)}


def uses_responses(endpoint: Endpoint, host: str) -> bool:
    """Some of OpenAI's models answer nowhere else. Of other servers, all have Chat Completions and few have more."""
    return endpoint.api == "responses" if endpoint.api else f".{host}".endswith(".api.openai.com")


def chat(client: openai.OpenAI, endpoint: Endpoint, turns: Sequence[Message], max_tokens: int) -> Callable[[], Reply]:
    import openai

    body: dict[str, Any] = {"model": endpoint.model, "messages": [asdict(turn) for turn in turns]}
    body |= {"stream_options": {"include_usage": True}, "reasoning_effort": endpoint.effort or openai.omit}
    # A server that knows only the old name ignores the new one in silence. One that wants the new one says so, at no
    # charge. Some refuse the two together.
    try:
        stream = client.chat.completions.create(stream=True, max_tokens=max_tokens, **body)
    except openai.BadRequestError as error:
        if "max_completion_tokens" not in str(error):
            raise
        stream = client.chat.completions.create(stream=True, max_completion_tokens=max_tokens, **body)

    def read() -> Reply:
        text, refused, ending, usage = "", False, None, None
        for chunk in stream:
            if used := chunk.usage:
                usage = _usage(
                    used.prompt_tokens, used.completion_tokens, used.total_tokens, used.prompt_tokens_details
                )
            for choice in chunk.choices or ():
                text += (choice.delta and choice.delta.content) or ""
                refused |= bool(choice.delta and choice.delta.refusal)
                ending = choice.finish_reason or ending
        return Reply(text, usage, "refusal" if refused else ending)

    return read


def responses(
    client: openai.OpenAI, endpoint: Endpoint, turns: Sequence[Message], max_tokens: int
) -> Callable[[], Reply]:
    body: dict[str, Any] = {"model": endpoint.model, "input": [asdict(turn) for turn in turns]}
    body |= {"reasoning": {"effort": endpoint.effort}} if endpoint.effort else {}
    # The service would otherwise keep the user's code.
    stream = client.responses.create(stream=True, store=False, max_output_tokens=max_tokens, **body)

    def read() -> Reply:
        text, refused = "", False
        for event in stream:
            if event.type == "response.output_text.delta":
                text += event.delta
            elif event.type == "response.refusal.delta":
                refused = True
            elif event.type == "error":
                raise StreamError(event)
            elif event.type == "response.failed":
                raise StreamError(event.response.error)
            elif event.type == "response.completed" or event.type == "response.incomplete":
                used, details = event.response.usage, event.response.incomplete_details
                usage = used and _usage(
                    used.input_tokens, used.output_tokens, used.total_tokens, used.input_tokens_details
                )
                if event.type == "response.incomplete":
                    return Reply(text, usage, (details and details.reason) or "incomplete")
                # llama.cpp calls a reply complete that it cut off.
                is_cut = usage and usage.output_tokens >= max_tokens
                return Reply(text, usage, "refusal" if refused else "length" if is_cut else "stop")
        return Reply(text, None, None)

    return read


def messages(
    client: anthropic.Anthropic, endpoint: Endpoint, turns: Sequence[Message], max_tokens: int
) -> Callable[[], Reply]:
    said: list[dict[str, Any]] = [asdict(turn) for turn in turns if turn.role != "system"]
    if endpoint.cache == "on" if endpoint.cache else not endpoint.url:
        # The next turn starts with all of this one.
        said[-1]["content"] = [{"type": "text", "text": said[-1]["content"], "cache_control": {"type": "ephemeral"}}]
    system = "\n\n".join(turn.content for turn in turns if turn.role == "system")
    body: dict[str, Any] = {"model": endpoint.model, "max_tokens": max_tokens, "system": system, "messages": said}
    body |= {"output_config": {"effort": endpoint.effort}} if endpoint.effort else {}
    body |= {"thinking": _thinking(endpoint.thinking)} if endpoint.thinking else {}
    stream = client.messages.stream(**body).__enter__()  # It is closed with the client's connections.

    def read() -> Reply:
        reply = stream.get_final_message()
        text, used = "".join(block.text for block in reply.content if block.type == "text"), reply.usage
        cached = used.cache_read_input_tokens or 0, used.cache_creation_input_tokens or 0
        known = isinstance(used.input_tokens, int) and isinstance(used.output_tokens, int)
        usage = Usage(used.input_tokens + sum(cached), used.output_tokens, *cached) if known else None
        return Reply(text, usage, reply.stop_reason)

    return read


def _thinking(setting: str) -> dict[str, object]:
    if setting.isdecimal():
        return {"type": "enabled", "budget_tokens": int(setting)}
    return {"type": "disabled" if setting == "off" else setting}


def _usage(read: object, written: object, total: object, details: object) -> Usage | None:
    """From OpenAI's form. Gemini counts thinking, which is charged as output, only in the total."""
    if not (isinstance(read, int) and isinstance(written, int)):
        return None
    cached = (getattr(details, name, None) or 0 for name in ("cached_tokens", "cache_write_tokens"))
    return Usage(read, max(written, total - read) if isinstance(total, int) else written, *cached)
