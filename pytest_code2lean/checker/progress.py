"""Telling the user about the slow steps of the set-up."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeAlias

from filelock import FileLock, Timeout

from .protocol import LeanUnavailable

OnProgress: TypeAlias = Callable[[str], None]


def to_stderr(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


@contextmanager
def exclusive(folder: Path, on_progress: OnProgress, stop: threading.Event | None = None) -> Iterator[None]:
    """Hold the right to make ``folder``, saying so if that means a wait. Setting ``stop`` ends the wait."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(f"{folder}.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        on_progress(f"Waiting for another process to finish {folder}")
    while not lock.is_locked:
        if stop and stop.is_set():
            raise LeanUnavailable(f"The wait for {folder} was stopped.")
        with suppress(Timeout):
            lock.acquire(timeout=0.2)
    try:
        yield
    finally:
        lock.release()
