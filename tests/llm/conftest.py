"""A model's service on loopback, which speaks both vendors' streaming protocols to their real SDKs."""

import json
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

KEY = "sk-test-0123456789abcdef"


def openai_events(text, ending):
    def chunk(choices, **more):
        return f"data: {json.dumps({'id': 'c', 'object': 'chat.completion.chunk', 'choices': choices, **more})}\n\n"

    yield chunk([{"index": 0, "delta": {"refusal" if ending == "refusal" else "content": text}}])
    if ending != "cut":
        yield chunk([{"index": 0, "delta": {}, "finish_reason": "length" if ending == "truncated" else "stop"}])
        yield chunk([], usage={"prompt_tokens": 1000, "completion_tokens": 100, "total_tokens": 1100})
        yield "data: [DONE]\n\n"


def anthropic_events(text, ending):
    def event(kind, **data):
        return f"event: {kind}\ndata: {json.dumps({'type': kind, **data})}\n\n"

    usage = {"input_tokens": 1000, "output_tokens": 1}
    yield event("message_start", message={"id": "m", "role": "assistant", "content": [], "usage": usage})
    yield event("content_block_start", index=0, content_block={"type": "text", "text": ""})
    yield event("content_block_delta", index=0, delta={"type": "text_delta", "text": text})
    if ending != "cut":
        yield event("content_block_stop", index=0)
        reason = {"truncated": "max_tokens", "refusal": "refusal"}.get(ending, "end_turn")
        yield event("message_delta", delta={"stop_reason": reason}, usage={"output_tokens": 100})
        yield event("message_stop")


@dataclass
class Service:
    url: str = ""
    key: str = KEY
    #: The replies, in order, for each job and function. A reply is a text, a status, or a pair of text and ending.
    script: dict = field(default_factory=dict)
    #: The job and function, the body and the key of each request.
    requests: list = field(default_factory=list)
    delay: float = 0
    busy: int = 0
    busiest: int = 0
    stopping: threading.Event = field(default_factory=threading.Event)

    def asked(self, job, function):
        """The last turn of each request."""
        return [body["messages"][-1]["content"] for about, body, _ in self.requests if about == (job, function)]

    def reply_to(self, body, key):
        task = next(message["content"] for message in body["messages"] if message["role"] == "user")
        job = {"Prove": "proof", "State": "theorem", "Write": "model", "The": "verdict"}[task.split()[0]]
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
            body = json.dumps({"error": {"message": f"Not with the key {key}."}})
            return self.send(reply, "application/json", body)
        text, ending = (reply, "whole") if isinstance(reply, str) else reply
        if ending == "hang":
            return service.stopping.wait()
        events = {"/v1/chat/completions": openai_events, "/v1/messages": anthropic_events}[self.path]
        return self.send(200, "text/event-stream", "".join(events(text, ending)))

    def send(self, status, kind, body):
        self.send_response(status)
        self.send_header("Content-Type", kind)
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


@pytest.fixture(params=["openai:gpt-5.5", "anthropic:claude-opus-5-5"], ids=["openai", "anthropic"])
def model(request):
    return request.param


@pytest.fixture
def unaided(project):
    """A project in which the built-in search finds nothing, so that any proof is a model's."""
    project.write(
        "conftest.py",
        """
        from pytest_code2lean.plugin import builtin

        builtin.search_proof = lambda *args: builtin.Attempt(None, "The search gave up.", "-- a draft")
        """,
    )
    return project
