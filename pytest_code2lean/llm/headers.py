"""Keeping what the SDKs take from the environment away from other servers, and out of what is written down."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from pytest_code2lean.llm.endpoint import Endpoint

if TYPE_CHECKING:
    import httpx2

#: Replacing a shorter key, such as a local server's `x`, would garble replies and protect nothing.
_SECRET_LENGTH = 8


@dataclass(frozen=True)
class HeaderGuard:
    """Called with each request just before it is sent, redirects included.

    Both SDKs add headers from the environment whatever the URL, and those can replace any other header. So the headers
    are written anew, which also holds for variables that a later SDK may read.
    """

    endpoint: Endpoint
    base_url: httpx2.URL
    key: str = field(repr=False)
    #: Those that the SDK would send with nothing in the environment.
    own: Mapping[str, str]

    def __call__(self, request: httpx2.Request) -> None:
        url, home = request.url, self.base_url
        upgraded = (home.scheme, home.port, url.scheme, url.port) == ("http", None, "https", None)
        at_home = url.host == home.host and (upgraded or (url.scheme, url.port) == (home.scheme, home.port))
        if at_home and not self.endpoint.url:
            return
        headers = {
            "Host": url.netloc.decode("ascii"),
            "Accept": "application/json",
            "Content-Type": "application/json",
            "Content-Length": str(len(request.read())),
            **self.own,
        }
        if at_home:
            # A password in the URL has already taken the place of any other authorization.
            headers["Authorization"] = request.headers["Authorization"] if home.userinfo else f"Bearer {self.key}"
        request.headers.clear()
        request.headers.update(headers)


class Secrets:
    """What a request carried besides its text. A server may quote any of it in an error."""

    def __init__(self, key: str) -> None:
        self.key, self._sent = key, set[str]()

    def note(self, request: httpx2.Request) -> None:
        for name, value in request.headers.items():
            if name not in ("host", "accept", "content-type"):
                self._sent |= {value, value.rpartition(" ")[2]}

    def hidden_in(self, text: str) -> str:
        names = dict.fromkeys(self._sent, "<header>") | {self.key: "<key>"}
        for secret in sorted(names, key=len, reverse=True):
            text = text.replace(secret, names[secret]) if len(secret) >= _SECRET_LENGTH else text
        return text
