"""Keeping what the SDKs take from the environment away from servers that it was not set for."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from pytest_code2lean.llm.endpoint import Endpoint

if TYPE_CHECKING:
    import httpx2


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
