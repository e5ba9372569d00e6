"""Limits on one call of the user's code. They change the process, so only a worker applies them."""

from __future__ import annotations

import re
import resource
import signal
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from types import FrameType
from typing import Any

Line = tuple[str, int]

MEMORY_BYTES = 512 * 2**20
#: For a contract, which means what it would with a stack of any depth.
_AMPLE_DEPTH = 25_000
#: Wall-clock seconds on top of the processor time, for a call that waits. Generous, since the machine may be busy.
_WAITING_SECONDS = 10
_MACHINE_SIZE = re.compile(r"index-sized|to convert to C |too many digits|is too long|should not exceed")


@dataclass(frozen=True)
class Budget:
    #: Lines run, calls and returns, for the function and for each predicate.
    steps: int
    #: Processor time for the function and its contract together. It stops what steps cannot see, such as `2 ** n`.
    seconds: float
    #: Of the result, as `conform` counts it.
    size: int


GENERATED = Budget(steps=20_000, seconds=0.25, size=2_500)
HEAVY = Budget(steps=1_000_000, seconds=2, size=20_000)
#: For a call that is run at full speed, and so has no steps counted.
STRAINED = Budget(steps=0, seconds=0.5, size=200_000)
LONG = Budget(steps=0, seconds=3, size=200_000)
FIXTURE = Budget(steps=5_000_000, seconds=10, size=200_000)


class OverBudget(BaseException):
    """The argument names the limit. It is no `Exception`, so that ordinary handlers let it through."""


def confine() -> None:
    """Give this process its limits on memory and depth, counted from what it uses now."""
    for timer in (signal.SIGPROF, signal.SIGALRM):
        signal.signal(timer, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, ())
    frame: FrameType | None = sys._getframe()
    depth = 0
    while frame:
        frame, depth = frame.f_back, depth + 1
    sys.setrecursionlimit(depth + sys.getrecursionlimit())
    if sys.platform == "linux":  # macOS does not enforce the limit.
        wanted = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize() + MEMORY_BYTES
        soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        resource.setrlimit(resource.RLIMIT_AS, (wanted if soft == resource.RLIM_INFINITY else min(wanted, soft), hard))


def end_process_after(seconds: float) -> None:
    """Zero cancels. No handler is set: C code such as `sum(range(10**30))` would never run it."""
    signal.setitimer(signal.ITIMER_PROF, seconds)
    signal.setitimer(signal.ITIMER_REAL, seconds and seconds * 10 + _WAITING_SECONDS)


def metered(call: Callable[[], Any], steps: int, lines: set[Line] | None = None) -> Any:
    """Run `call`, adding the lines that it reaches to `lines`. Raises `OverBudget`, even if `call` swallowed it."""
    limit: str | None = None

    def trace(frame: FrameType, event: str, arg: Any) -> Any:
        nonlocal steps, limit
        steps -= 1
        if event == "line":
            if lines is not None:
                lines.add((frame.f_code.co_filename, frame.f_lineno))
        elif event == "exception":
            limit = limit or interpreter_limit(arg[1])
        if steps < 0:
            limit = limit or "steps"
            raise OverBudget(limit)
        return trace

    sys.settrace(trace)
    try:
        return call()
    finally:
        # Python drops a trace function that raises, and at the deepest frame it is the first to overflow.
        dropped = sys.gettrace() is None
        sys.settrace(None)
        if limit or dropped:
            raise OverBudget(limit or "recursion depth")


def unlimited(call: Callable[[], Any]) -> Any:
    """Run `call` with no cap on digits and a deep stack. Raises `OverBudget` if it meets a limit all the same."""
    depth, digits = sys.getrecursionlimit(), sys.get_int_max_str_digits()
    sys.setrecursionlimit(max(depth, _AMPLE_DEPTH))
    sys.set_int_max_str_digits(0)
    try:
        return call()
    except Exception as error:
        if limit := interpreter_limit(error):
            raise OverBudget(limit) from None
        raise
    finally:
        sys.setrecursionlimit(depth)
        sys.set_int_max_str_digits(digits)


def interpreter_limit(error: BaseException) -> str | None:
    if isinstance(error, RecursionError):
        return "recursion depth"
    if isinstance(error, MemoryError):
        return "memory"
    message = error.args[0] if error.args and isinstance(error.args[0], str) else ""
    if type(error) is OverflowError and _MACHINE_SIZE.search(message):
        return "machine-sized integers"
    return "digits" if type(error) is ValueError and "set_int_max_str_digits" in message else None
