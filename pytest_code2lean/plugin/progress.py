"""Saying what is going on while an item waits for the background work."""

import contextlib
import queue
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any

import pytest

_PATIENCE_SECONDS = 3.0
_POLL_SECONDS = 0.2


class Progress:
    def __init__(self, config: pytest.Config) -> None:
        self._plugins = config.pluginmanager
        self._config = config
        self._announcements: queue.SimpleQueue[str] = queue.SimpleQueue()

    def announce(self, line: str) -> None:
        """From any thread. Output is captured while a test runs, so the line is shown at the next wait."""
        self._announcements.put(line)

    def wait(self, future: Future[Any], activity: Callable[[], str]) -> None:
        """An activity is shown once it has kept the user waiting."""
        # Suspending the capture of output costs more than most cached gates do.
        if (future.done() or wait([future], timeout=_POLL_SECONDS).done) and self._announcements.empty():
            return
        capture = self._plugins.get_plugin("capturemanager")
        with capture.global_and_fixture_disabled() if capture else contextlib.nullcontext():
            done, shown, due = False, "", time.monotonic() + _PATIENCE_SECONDS
            while not done:
                done = bool(wait([future], timeout=_POLL_SECONDS).done)
                while not self._announcements.empty():
                    self._show(self._announcements.get())
                if not done and time.monotonic() > due and activity() != shown:
                    self._show(shown := activity())
                    due = time.monotonic() + _PATIENCE_SECONDS

    def _show(self, line: str) -> None:
        if terminal := self._plugins.get_plugin("terminalreporter"):
            terminal.ensure_newline()
            if self._config.get_terminal_writer().width_of_current_line:
                terminal.line("")
            terminal.line(f"code2lean: {line}", light=True)
            terminal.flush()
