"""One checker process, supervised: a request ends in a reply, whatever the process does."""

import json
import os
import selectors
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeAlias

import psutil

from .build import Installation
from .protocol import Chunk, Failure, Loss, Reason, Stage

_STACK_KB = 1024 * 1024
#: conda-forge's Lean uses glibc's allocator, and is a sixth faster when that keeps freed blocks at hand,
#: in large pages.
_ALLOCATOR = "glibc.malloc.tcache_count=65535:glibc.malloc.mxfast=0:glibc.malloc.hugetlb=1"
_POLL_SECONDS = 0.1
_OUTPUT_KEPT = 1000


@dataclass(frozen=True)
class Reply:
    """``items`` came before any failure. ``running`` says that evaluation had begun."""

    failure: Failure | None
    items: tuple[Any, ...] = ()
    running: bool = False


#: Takes the kind of request, its task, the chunks, heartbeats and the time-out.
Send: TypeAlias = Callable[[str, Mapping[str, object], Sequence[Chunk], int, float], Reply]


class _Lost(Exception):
    def __init__(self, loss: Loss, message: str) -> None:
        super().__init__(message)
        self.loss: Loss = loss
        self.reason: Reason = "compile_error" if loss == "died" else "timeout"


class Session:
    """For one thread at a time, except for `kill`. The process answers once, unasked, when it is ready."""

    def __init__(self, installation: Installation, memory_mb: int) -> None:
        self._memory_mb = memory_mb
        self._reaping = threading.Lock()
        self._replies, their_end = os.pipe()
        toolchain = installation.toolchain
        environment = {**toolchain.environment(), "LEAN_STACK_SIZE_KB": str(_STACK_KB), "GLIBC_TUNABLES": _ALLOCATOR}
        # A checker that came in a wheel was linked against a Lean in another folder.
        environment["LD_LIBRARY_PATH"] = str(toolchain.prefix / "lib")
        try:
            self._process = subprocess.Popen(
                [installation.program, toolchain.prefix, installation.library, f"/dev/fd/{their_end}"],
                cwd=installation.library,
                env=environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                pass_fds=[their_end],
                start_new_session=True,
            )
        except BaseException:
            os.close(self._replies)
            raise
        finally:
            os.close(their_end)
        assert self._process.stdin and self._process.stdout
        self._requests, self._output = self._process.stdin, self._process.stdout

    def reusable(self) -> bool:
        """One that has grown large is retired, so that the next request is not blamed for it."""
        return self._process.poll() is None and private_mb(self._process.pid) < self._memory_mb / 2

    def ask(self, request: bytes, timeout: float) -> Reply:
        with suppress(BrokenPipeError):  # `receive` reports the death
            self._requests.write(request + b"\n")
            self._requests.flush()
        return self.receive(timeout)

    def receive(self, timeout: float) -> Reply:
        stage: Stage = "context"
        items: list[Any] = []
        running = False
        events = self._events(timeout)
        try:
            while "done" not in (event := next(events)):
                stage = event.get("stage", stage)
                running = event.get("running", running)
                if "item" in event:
                    items.append(event["item"])
            failure = None if event["done"] is None else Failure.from_json(event["done"])
        except _Lost as lost:
            self.kill()
            failure = Failure(stage, "no_axiom_report" if stage == "axioms" else lost.reason, str(lost), lost=lost.loss)
        return Reply(failure, tuple(items), running)

    def kill(self) -> None:
        with self._reaping:
            if self._process.poll() is None:
                with suppress(ProcessLookupError, PermissionError):  # it has just died
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()

    def close(self) -> None:
        self.kill()
        with suppress(BrokenPipeError):
            self._requests.close()
        self._output.close()
        os.close(self._replies)

    def _events(self, timeout: float) -> Iterator[dict[str, Any]]:
        start = measured = time.monotonic()
        pending, output = bytearray(), b""
        with selectors.DefaultSelector() as selector:
            selector.register(self._replies, selectors.EVENT_READ)
            selector.register(self._output, selectors.EVENT_READ)
            while selector.get_map():
                ready = selector.select(_POLL_SECONDS)
                # A fork of this process may hold the pipes open, so death need not show as their end.
                if not ready and self._process.poll() is not None and not selector.select(0):
                    break
                for key, _ in ready:
                    data = os.read(key.fd, 1 << 16)
                    if not data:
                        selector.unregister(key.fd)
                    elif key.fd != self._replies:
                        output = (output + data)[:_OUTPUT_KEPT]
                    else:
                        pending += data
                        if b"\n" in data:
                            *lines, pending = pending.split(b"\n")
                            yield from map(json.loads, lines)
                now = time.monotonic()
                if now - start > timeout:
                    raise _Lost("hung", f"Lean did not finish in {timeout:g} s")
                if now - measured >= _POLL_SECONDS:
                    measured = now
                    if private_mb(self._process.pid) > self._memory_mb:
                        raise _Lost("out_of_memory", f"Lean needed more than {self._memory_mb} MB of memory")
        self.kill()
        said = output.decode(errors="replace").strip()
        if self._process.returncode == -signal.SIGKILL and not said:
            said = "It was killed, perhaps for lack of memory: run again, if need be with fewer --code2lean-jobs."
        raise _Lost("died", f"Lean died with status {self._process.returncode}. {said}".strip())


def private_mb(pid: int) -> float:
    """Address space is no measure: Lean maps gigabytes of library and stack that it never touches."""
    try:
        process = psutil.Process(pid)
        usage = process.memory_info()
        if sys.platform == "linux":
            return (usage.rss - usage.shared) / 2**20
        # macOS has no count of shared pages, and may let only root look at another process's own.
        with suppress(psutil.AccessDenied):
            return process.memory_full_info().uss / 2**20
        return usage.rss / 2**20
    except psutil.NoSuchProcess:
        return 0
