"""Values from Hypothesis, drawn once for each type and kept: that costs far more than calling most functions does."""

from __future__ import annotations

import contextlib
import hashlib
import pickle
import subprocess
import sys
import threading
from importlib.metadata import version
from pathlib import Path
from typing import Any

from pytest_code2lean.checker.toolchain import cache_home
from pytest_code2lean.ir.types import Type
from pytest_code2lean.library import family

_SCRIPT = Path(__file__).with_name("hypothesis_worker.py")


def _digest(data: bytes) -> bytes:
    """Tells a file that is damaged, or that another run is still writing."""
    return hashlib.sha256(data).hexdigest().encode()


class Pools:
    """Thread-safe. The process that draws starts at the first request."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._drawn: dict[Type, list[Any]] = {}
        self._process: subprocess.Popen[bytes] | None = None

    def of(self, type_: Type) -> list[Any]:
        with self._lock:
            if type_ not in self._drawn:
                self._drawn[type_] = self._recall(type_)
            return self._drawn[type_]

    def close(self) -> None:
        with self._lock:
            self._stop()

    def _recall(self, type_: Type) -> list[Any]:
        """The draw is seeded, so the file holds what a new one would give."""
        depends = (version("hypothesis"), sys.version, _SCRIPT.read_bytes(), family(type_).strategy())
        path = cache_home() / "drawn" / hashlib.sha256(ascii(depends).encode()).hexdigest()
        with contextlib.suppress(OSError):
            digest, _, data = path.read_bytes().partition(b" ")
            if digest == _digest(data):
                kept: list[Any] = pickle.loads(data)
                return kept
        data = pickle.dumps(drawn := self._draw(type_))
        with contextlib.suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(b" ".join([_digest(data), data]))
        return drawn

    def _draw(self, type_: Type) -> list[Any]:
        command, pipe = [sys.executable, "-P", "-W", "ignore", str(_SCRIPT)], subprocess.PIPE
        self._process = process = self._process or subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
        )
        assert process.stdin and process.stdout
        try:
            pickle.dump(family(type_).strategy(), process.stdin)
            process.stdin.flush()
            drawn: list[Any] = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            raise RuntimeError(f"Hypothesis could not draw values of type `{type_}`:\n{self._stop()}") from None
        return drawn

    def _stop(self) -> str:
        process, self._process = self._process, None
        with contextlib.suppress(OSError):
            if process:
                process.kill()
                return process.communicate()[1].decode(errors="replace")
        return ""
