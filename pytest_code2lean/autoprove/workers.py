"""Processes that do one piece of work at a time, and can be ended at any moment: the user's code may hang or crash."""

import asyncio
import contextlib
import math
import multiprocessing
import os
import signal
import sys
import tempfile
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, TypeVar

from pytest_code2lean.checker import LeanUnavailable

T = TypeVar("T")
#: Answers requests until there are no more. Each gets these values before its own arguments.
Serve = Callable[..., None]
_GRACE = 5


class Lost(Exception):
    """The work gave no result. The message completes a sentence that begins with "it"."""


class TooSlow(Lost):
    pass


class Unusable(Exception):
    """No work at all can be done."""


class Worker:
    """`host` sets the process up and calls `Serve`. The process starts when needed, and again after it is lost."""

    def __init__(self, host: Callable[[Serve], None], scratch: Path) -> None:
        self._host, self._scratch = host, scratch
        self._running: tuple[multiprocessing.process.BaseProcess, Connection] | None = None

    @property
    def is_running(self) -> bool:
        return self._running is not None

    async def ask(self, seconds: float, function: Callable[..., T], *args: object) -> T:
        """Raises `Lost`, `Unusable` or `LeanUnavailable`."""
        process, link = self._running = self._running or self._start()
        loop, answered = asyncio.get_running_loop(), asyncio.Event()
        try:
            link.send((seconds, function, args))
            loop.add_reader(link, answered.set)
            try:
                await asyncio.wait_for(answered.wait(), seconds)
            finally:
                loop.remove_reader(link)
            answer: T | Exception = link.recv()
        except TimeoutError:
            self.close()
            raise TooSlow(f"did not finish in {seconds:.0f} s") from None
        except (EOFError, OSError):
            self.close()
            raise Lost(f"ended the process, with status {process.exitcode}") from None
        if isinstance(answer, Exception):
            raise answer
        return answer

    def close(self) -> None:
        """Lean and the processes that run the user's functions end when this one does."""
        if self._running:
            (process, link), self._running = self._running, None
            assert process.pid
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            process.join()
            link.close()

    def _start(self) -> tuple[multiprocessing.process.BaseProcess, Connection]:
        ours, theirs = multiprocessing.Pipe()
        process = multiprocessing.get_context("fork").Process(target=self._live, args=(ours, theirs))
        with theirs:
            process.start()
        return process, ours

    def _live(self, parents: Connection, link: Connection) -> None:
        parents.close()
        _detach(self._scratch)
        request = _next_request(link)

        def serve(*state: object) -> None:
            nonlocal request
            while True:
                link.send(_answer(*request, state))
                request = _next_request(link)

        try:
            self._host(serve)
        except Unusable as error:
            link.send(error)


def _next_request(link: Connection) -> tuple[Callable[..., object], tuple[Any, ...]]:
    signal.alarm(0)
    try:
        seconds, function, args = link.recv()
    except EOFError:
        os._exit(0)
    # In case the parent is killed, and so cannot end work that hangs.
    signal.alarm(math.ceil(seconds) + _GRACE)
    return function, args


def _answer(function: Callable[..., object], args: tuple[Any, ...], state: tuple[object, ...]) -> object:
    try:
        return function(*state, *args)
    except (Lost, Unusable, LeanUnavailable) as error:
        return error
    except Exception:
        return Lost(f"crashed this package:\n{traceback.format_exc().rstrip()}")


def _detach(scratch: Path) -> None:
    """From the terminal, and from the project's folders: whatever would be left there goes to `scratch`."""
    os.setsid()
    for number in (signal.SIGINT, signal.SIGALRM):
        signal.signal(number, signal.SIG_DFL)
    null = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(null, descriptor)
    sys.stdout = sys.stderr = open(null, "w", encoding="utf-8", errors="replace")  # noqa: SIM115
    sys.dont_write_bytecode, tempfile.tempdir = True, str(scratch)
    os.environ.update(
        PYTHONDONTWRITEBYTECODE="1", TMPDIR=str(scratch), HYPOTHESIS_STORAGE_DIRECTORY=str(scratch / "hypothesis")
    )
