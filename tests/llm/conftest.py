"""A model's service on loopback, which speaks the vendors' three streaming protocols to their real SDKs."""

import json
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

KEY = "sk-test-0123456789abcdef"
#: Errors in mid-stream, in OpenAI's words and in Anthropic's.
ERRORS = {"overloaded": ("server_error", "overloaded_error"), "invalid": ("invalid_prompt", "invalid_request_error")}
BROKEN = ("cut", "reset", *ERRORS)


def event(kind, **data):
    return f"event: {kind}\ndata: {json.dumps({'type': kind, **data})}\n\n"


def chat_events(text, ending):
    def chunk(choices, **more):
        return f"data: {json.dumps({'id': 'c', 'object': 'chat.completion.chunk', 'choices': choices, **more})}\n\n"

    yield chunk([{"index": 0, "delta": {"refusal" if ending == "refusal" else "content": text}}])
    if ending in ERRORS:
        yield chunk([], error={"type": ERRORS[ending][0], "message": "No."})
    if ending not in BROKEN:
        usage = {"prompt_tokens": 1000, "completion_tokens": 100, "total_tokens": 1100}
        if ending == "thought":
            usage |= {"total_tokens": 1500, "prompt_tokens_details": {"cached_tokens": 600, "cache_write_tokens": 300}}
        yield chunk([{"index": 0, "delta": {}, "finish_reason": "length" if ending == "truncated" else "stop"}])
        yield chunk([], usage=usage)
        yield "data: [DONE]\n\n"


def responses_events(text, ending):
    usage = {"input_tokens": 1000, "output_tokens": 100, "total_tokens": 1100}
    if ending == "thought":
        cached = {"cached_tokens": 600, "cache_write_tokens": 300}
        usage |= {"output_tokens": 500, "total_tokens": 1500, "input_tokens_details": cached}
        yield event("response.reasoning_summary_text.delta", delta="Hmm.")
    yield event("response.refusal.delta" if ending == "refusal" else "response.output_text.delta", delta=text)
    if ending == "overloaded":
        yield event("error", code=ERRORS[ending][0], message="No.")
    elif ending == "invalid":
        yield event("response.failed", response={"error": {"code": ERRORS[ending][0], "message": "No."}})
    elif ending == "truncated":
        details = {"reason": "max_output_tokens"}
        yield event("response.incomplete", response={"usage": usage, "incomplete_details": details})
    elif ending not in BROKEN:
        yield event("response.completed", response={"usage": usage})


def anthropic_events(text, ending):
    usage, blocks = {"input_tokens": 1000, "output_tokens": 1}, [("text", text)]
    if ending == "thought":
        usage |= {"input_tokens": 100, "cache_read_input_tokens": 600, "cache_creation_input_tokens": 300}
        blocks.insert(0, ("thinking", "Hmm."))
    yield event("message_start", message={"id": "m", "role": "assistant", "content": [], "usage": usage})
    for index, (kind, said) in enumerate(blocks):
        yield event("content_block_start", index=index, content_block={"type": kind, kind: ""})
        yield event("content_block_delta", index=index, delta={"type": f"{kind}_delta", kind: said})
        yield event("content_block_stop", index=index)
    if ending in ERRORS:
        yield event("error", error={"type": ERRORS[ending][1], "message": "No."})
    if ending not in BROKEN:
        reason = {"truncated": "max_tokens", "refusal": "refusal"}.get(ending, "end_turn")
        written = 500 if ending == "thought" else 100
        yield event("message_delta", delta={"stop_reason": reason}, usage={"output_tokens": written})
        yield event("message_stop")


def user_turns(body):
    said = (message["content"] for message in body.get("messages") or body["input"] if message["role"] == "user")
    return [each if isinstance(each, str) else each[0]["text"] for each in said]


@dataclass
class Service:
    url: str = ""
    key: str = KEY
    #: The replies, in order, for each job and function. A reply is a text, a status, or a pair of text and ending.
    script: dict = field(default_factory=dict)
    #: The job and function, the body and the key of each request.
    requests: list = field(default_factory=list)
    #: What it says with a status. It may quote `{key}`, and any header.
    complaint: str = "Not with the key {key}."
    delay: float = 0
    busy: int = 0
    busiest: int = 0
    stopping: threading.Event = field(default_factory=threading.Event)

    def asked(self, job, function):
        """The last turn of each request."""
        return [user_turns(body)[-1] for about, body, _ in self.requests if about == (job, function)]

    def reply_to(self, body, key):
        task = user_turns(body)[0]
        job = {"Prove": "proof", "Give": "hint", "State": "theorem", "Write": "model", "The": "verdict"}[
            task.split()[0]
        ]
        about = (job, task.partition("def ")[2].partition("(")[0])
        self.requests.append((about, body, key))
        replies = self.script[about]
        return replies.pop(0) if len(replies) > 1 else replies[0]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service, key = self.server.service, self.headers["x-api-key"] or self.headers["Authorization"].split()[-1]
        reply = service.reply_to(json.loads(self.rfile.read(int(self.headers["Content-Length"]))), key)
        service.busy += 1
        service.busiest = max(service.busiest, service.busy)
        time.sleep(service.delay)
        service.busy -= 1
        if isinstance(reply, int):
            said = service.complaint.format(key=key, headers=self.headers)
            return self.send(reply, "application/json", json.dumps({"error": {"message": said}}))
        text, ending = (reply, "whole") if isinstance(reply, str) else reply
        if ending == "hang":
            return service.stopping.wait()
        protocols = {"chat/completions": chat_events, "responses": responses_events, "messages": anthropic_events}
        events = "".join(protocols[self.path.removeprefix("/v1/")](text, ending))
        return self.send(200, "text/event-stream", events, missing=100 * (ending == "reset"))

    def send(self, status, kind, body, missing=0):
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body.encode()) + missing))
        self.send_header("retry-after-ms", "1")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *args):
        pass


@pytest.fixture
def service(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.service = service = Service(f"http://127.0.0.1:{server.server_port}")
        for name, value in {"OPENAI": f"{service.url}/v1", "ANTHROPIC": service.url}.items():
            monkeypatch.setenv(f"{name}_BASE_URL", value)
            monkeypatch.setenv(f"{name}_API_KEY", KEY)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        yield service
        service.stopping.set()
        server.shutdown()


@pytest.fixture(
    params=["openai:gpt-5.5", "openai:gpt-5.5 api=responses", "anthropic:claude-opus-5-5"],
    ids=["chat", "responses", "anthropic"],
)
def model(request):
    return request.param


@pytest.fixture
def project(project):
    """These functions are too simple for more inputs to find anything."""
    project.configure("code2lean_examples = 40")
    return project


@pytest.fixture
def unaided(project):
    """A project in which the built-in search finds nothing by itself, so that any proof is owed to a model."""
    project.write(
        "conftest.py",
        """
        import pytest

        from pytest_code2lean.search.attempts import Attempt

        @pytest.hookimpl(wrapper=True)
        def pytest_code2lean_propose_proofs():
            _search, *others = yield
            return [iter([Attempt(None, "The search gave up.", "-- a draft")]), *others]
        """,
    )
    return project
