"""Values from Hypothesis, drawn once for each type: drawing costs far more than calling most functions does."""

from __future__ import annotations

import contextlib
import pickle
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any

from pytest_code2lean.ir.types import Type
from pytest_code2lean.library import family


class Pools:
    """Thread-safe. The process that draws starts at the first request."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._drawn: dict[Type, list[Any]] = {}
        self._process: subprocess.Popen[bytes] | None = None

    def of(self, type_: Type) -> list[Any]:
        with self._lock:
            if type_ not in self._drawn:
                self._drawn[type_] = self._draw(type_)
            return self._drawn[type_]

    def close(self) -> None:
        with self._lock:
            self._stop()

    def _draw(self, type_: Type) -> list[Any]:
        script, pipe = Path(__file__).with_name("hypothesis_worker.py"), subprocess.PIPE
        self._process = process = self._process or subprocess.Popen(
            [sys.executable, "-P", "-W", "ignore", script], stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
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
