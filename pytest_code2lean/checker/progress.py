"""Telling the user about the slow steps of the set-up."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

from filelock import FileLock, Timeout

OnProgress: TypeAlias = Callable[[str], None]


def to_stderr(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


@contextmanager
def exclusive(folder: Path, on_progress: OnProgress) -> Iterator[None]:
    """Hold the right to make ``folder``, saying so if that means a wait."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(f"{folder}.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        on_progress(f"Waiting for another process to finish {folder}")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
