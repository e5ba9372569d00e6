"""What the SDKs read from the environment reaches only the server that it was set for."""

import threading
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from pytest_code2lean.llm import providers, read_endpoint
from pytest_code2lean.llm.messages import Message

HEADERS = "X-Gateway: secret\nAuthorization: Bearer secret\nX-Api-Key: secret\nUser-Agent: secret\nCookie: secret"
SECRETS = [
    *(f"OPENAI_{name}" for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID", "WEBHOOK_SECRET")),
    *(f"ANTHROPIC_{name}" for name in ("API_KEY", "AUTH_TOKEN", "PROFILE", "WORKSPACE_ID", "WEBHOOK_SIGNING_KEY")),
]


class Recorder(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.server.heard.append(self.headers)
        self.send_response(307 if self.server.onward else 401)
        self.send_header("Location", self.server.onward)
        self.end_headers()

    def log_message(self, *args):
        pass


@pytest.fixture
def servers(monkeypatch, tmp_path):
    """The one that the environment names, and another."""
    with HTTPServer(("127.0.0.1", 0), Recorder) as named, HTTPServer(("127.0.0.1", 0), Recorder) as other:
        for server in (named, other):
            server.heard, server.onward, server.url = [], "", f"http://127.0.0.1:{server.server_port}"
            threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        for name in SECRETS:
            monkeypatch.setenv(name, "secret")
        for vendor in ("OPENAI", "ANTHROPIC"):
            monkeypatch.setenv(f"{vendor}_CUSTOM_HEADERS", HEADERS)
            monkeypatch.setenv(f"{vendor}_BASE_URL", named.url)
        (tmp_path / ".netrc").write_text("default login secret password secret")
        monkeypatch.setenv("HOME", str(tmp_path))
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setenv("OWN_KEY", "own")
        yield named, other
        named.shutdown()
        other.shutdown()


def ask(text):
    endpoint = read_endpoint(text)
    with ExitStack() as stack:
        assert "401" in providers.request(endpoint, endpoint.key(), [Message("user", "Hello")], 10, 30, stack).problem


@pytest.mark.parametrize(
    ("user", "setting", "authorization"),
    [("", "", "Bearer no-key-needed"), ("", "key=OWN_KEY", "Bearer own"), ("a:b@", "", "Basic YTpi")],
)
def test_a_url_gets_only_what_is_named_with_it(servers, model, user, setting, authorization):
    named, other = servers
    ask(f"{model} url={other.url.replace('//', '//' + user)} {setting}")
    [headers] = other.heard
    assert "secret" not in str(headers)
    assert (headers["Authorization"], named.heard) == (authorization, [])


def test_the_server_that_the_environment_names_gets_it_all_and_a_redirect_nothing(servers, model):
    named, other = servers
    named.onward = other.url
    ask(model)
    assert named.heard[0]["X-Gateway"] == "secret"
    assert "secret" not in str(other.heard[0])
