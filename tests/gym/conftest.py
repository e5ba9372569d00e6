import json
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from pytest_code2lean.checker import Checker
from pytest_code2lean.cli import gym as gym_command
from pytest_code2lean.cli import main
from pytest_code2lean.gym import Task


@pytest.fixture
def double():
    definitions, gold = "def double (n : Int) : Int := 2 * n", "intro n\nunfold double\nomega"
    return Task("double", definitions, "∀ n : Int, double n = n + n", gold, "small", 1, "heldout")


@pytest.fixture
def gym(checker, capsys, monkeypatch, tmp_path):
    """Runs `code2lean gym` in an empty folder, on the session's Lean processes, and gives its status and output."""

    class Shared(Checker):
        def __enter__(self):
            return checker

    def run(*arguments):
        try:
            status = main(["gym", *arguments])
        except SystemExit as usage:
            status = usage.code
        return status, "".join(capsys.readouterr())

    monkeypatch.setattr(gym_command, "Checker", Shared)
    monkeypatch.chdir(tmp_path)
    return run


@dataclass
class Service:
    """An OpenAI-compatible server. `reply` takes a request, and gives a text, a status, or a text and its ending."""

    url: str
    reply: object = None
    requests: list = field(default_factory=list)
    busy: list = field(default_factory=list)
    busiest: int = 0

    def model(self, name="small"):
        return f"--model=openai:{name} url={self.url} price=1000/10000"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service, body = self.server.service, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        service.requests.append(body)
        service.busy.append(self)
        service.busiest = max(service.busiest, len(service.busy))
        reply = service.reply(body)
        time.sleep(0.02)
        service.busy.remove(self)
        self.send_response(reply if isinstance(reply, int) else 200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        if not isinstance(reply, int):
            text, ending = (reply, "stop") if isinstance(reply, str) else reply
            choices = [{"index": 0, "delta": {"content": text}, "finish_reason": ending}]
            chunk = {"choices": choices, "usage": {"prompt_tokens": 100, "completion_tokens": 10}}
            self.wfile.write(f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n".encode())

    def log_message(self, *args):
        pass


@pytest.fixture
def service(monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.service = Service(f"http://127.0.0.1:{server.server_port}/v1")
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        yield server.service
        server.shutdown()
