"""The processes that run the user's code.

A zygote is a copy of this process, taken before threads or tests have touched anything. It runs no user code, and only
forks workers, each of which serves one function over a socket of its own and ends when that socket closes.

A worker writes each attempt to a file as soon as it has it, and says on the socket only that a batch is over. So the
other side is woken once for a batch, and can still tell which request a worker died of.
"""

from __future__ import annotations

import contextlib
import gc
import io
import os
import pickle
import signal
import socket
import sys
import tempfile
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import IO, Any, NoReturn

from pytest_code2lean.marking import Mark
from pytest_code2lean.sampling.budget import confine, end_process_after
from pytest_code2lean.sampling.campaign import Campaign, Event, conduct
from pytest_code2lean.sampling.runner import Request, Runner
from pytest_code2lean.sampling.trial import Attempt, SetAside

#: The limit that is named when a worker dies: of its timer, or because the code ended the process.
DIED = "time"
_DEATH = 10
_BATCH = 100
#: The socket, its reading end, and the file of answers.
_Link = tuple[socket.socket, IO[bytes], IO[bytes]]


class Zygote:
    def __init__(self, marks: Iterable[Mark]) -> None:
        #: A fork keeps addresses, so `id` names a mark in every worker.
        self.marks = {id(mark): mark for mark in marks}
        self._lock = threading.Lock()
        self._control, theirs = socket.socketpair()
        # Python warns of any fork beside a thread, and pytest-xdist's workers always have one.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            self._pid = os.fork()
        if self._pid == 0:
            _as_process(lambda: self._serve(theirs))
        theirs.close()

    def connect(self, answers: IO[bytes]) -> socket.socket:
        ours, theirs = socket.socketpair()
        with theirs, self._lock:
            try:
                socket.send_fds(self._control, [b"w"], [theirs.fileno(), answers.fileno()])
            except OSError:
                ours.close()
                raise
        return ours

    def close(self) -> None:
        with self._lock, self._control, contextlib.suppress(OSError):
            self._control.shutdown(socket.SHUT_RDWR)
        with contextlib.suppress(ChildProcessError):
            os.waitpid(self._pid, 0)

    def _serve(self, control: socket.socket) -> None:
        os.setsid()
        try:
            _detach(control.fileno())
            signal.signal(signal.SIGCHLD, signal.SIG_IGN)
            while descriptors := socket.recv_fds(control, 1, 2)[1]:
                with socket.socket(fileno=descriptors[0]) as channel, open(descriptors[1], "wb") as answers:
                    if os.fork() == 0:
                        control.close()
                        _as_process(lambda: self._work(channel, answers))
        finally:
            # However the run ended, even by SIGKILL, its end of the socket closed: take the workers along.
            os.killpg(0, signal.SIGKILL)

    def _work(self, channel: socket.socket, answers: IO[bytes]) -> None:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        channel.setblocking(True)
        reader = channel.makefile("rb")
        mark, task = pickle.load(reader)
        if isinstance(task, Campaign):
            channel.sendall(_dumps(None))
            return conduct(self.marks[mark], task, lambda event: channel.sendall(_dumps(event)))
        runner = Runner(self.marks[mark], task)
        confine()
        channel.sendall(_dumps(None))
        while True:
            pickler = _Pickler(answers, pickle.HIGHEST_PROTOCOL)
            for request in pickle.load(reader):
                end_process_after(request.budget.seconds)
                attempt = runner.run(request)
                end_process_after(0)
                try:
                    pickler.dump(attempt)
                    answers.flush()
                except OSError as error:
                    return channel.sendall(_dumps(str(error)))
                if isinstance(attempt, SetAside):
                    break
            channel.sendall(_dumps(None))


def _as_process(body: Callable[[], None]) -> NoReturn:
    try:
        body()
    finally:
        os._exit(0)


def _detach(keep: int) -> None:
    """Let go of the parent's files and pipes. Their numbers stay taken, since objects that hold them live on."""
    sys.settrace(None)
    sys.setprofile(None)
    gc.freeze()
    null = os.open(os.devnull, os.O_RDWR)
    for descriptor in {0, 1, 2, *map(int, os.listdir("/dev/fd"))} - {keep, null}:
        os.dup2(null, descriptor)
    sys.stdin = sys.stdout = sys.stderr = open(null, "r+", encoding="utf-8", errors="replace")  # noqa: SIM115


class Worker:
    """Runs requests about one function. Its process starts when needed, and again after it dies. Not thread-safe."""

    def __init__(self, zygote: Zygote, greeting: object, on_death: Callable[[], None]) -> None:
        self._zygote, self._greeting, self._on_death = zygote, greeting, on_death
        self._link: _Link | None = None

    def until_set_aside(self, requests: Sequence[Request]) -> list[Attempt]:
        """An attempt for each request, up to the first that goes past a limit, so that the caller can rethink."""
        if not requests:
            return []
        channel, reader, answers = self._link or self._start()
        try:
            channel.sendall(_dumps(requests))
            if problem := pickle.load(reader):
                self.close()
                raise RuntimeError(f"the results of calls could not be written to a temporary file: {problem}")
        except (EOFError, OSError, pickle.UnpicklingError):
            is_alive = False
        else:
            is_alive = True
        attempts: list[Attempt] = []
        try:
            unpickler = pickle.Unpickler(io.BytesIO(_emptied(answers)))
            while len(attempts) < len(requests) and not (attempts and isinstance(attempts[-1], SetAside)):
                attempts.append(unpickler.load())
        except (EOFError, OSError, pickle.UnpicklingError):
            is_alive = False
            attempts.append(SetAside(requests[len(attempts)].args, DIED))
        if not is_alive:
            self.close()
            self._on_death()
        return attempts

    def run(self, requests: Sequence[Request], patience: int) -> list[Attempt]:
        """Attempts in order, until `patience` of them have been set aside. A death counts for several."""
        attempts: list[Attempt] = []
        while patience > 0 and len(attempts) < len(requests):
            attempts += self.until_set_aside(requests[len(attempts) : len(attempts) + _BATCH])
            if isinstance(last := attempts[-1], SetAside):
                patience -= _DEATH if last.limit == DIED else 1
        return attempts

    def events(self) -> Iterator[Event]:
        """Of a worker that was greeted with a `Campaign`, until it ends or dies."""
        _, reader, _ = self._start()
        with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                yield pickle.load(reader)

    def close(self) -> None:
        for end in self._link or ():
            end.close()
        self._link = None

    def _start(self) -> _Link:
        try:
            with contextlib.ExitStack() as stack:
                answers = stack.enter_context(tempfile.TemporaryFile(buffering=0))
                channel = self._zygote.connect(answers)
                stack.pop_all()
            channel.setblocking(True)
            self._link = channel, channel.makefile("rb"), answers
            channel.sendall(_dumps(self._greeting))
            pickle.load(self._link[1])
        except (EOFError, OSError) as error:
            self.close()
            raise RuntimeError("no process could be started to run the function in") from error
        return self._link


def _emptied(file: IO[bytes]) -> bytes:
    """What was written to it. The writer shares its position."""
    size = file.tell()
    file.seek(0)
    return os.pread(file.fileno(), size, 0)


class _Pickler(pickle.Pickler):
    """An exception class travels by address: one defined in a function, or a test module, cannot be imported."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, type) and issubclass(value, BaseException):
            return _known_class, ([(id(cls), cls.__qualname__) for cls in value.__mro__],)
        return NotImplemented


def _known_class(ancestry: list[tuple[int, str]]) -> type:
    """A class that only the worker has, because the call imported it, arrives as its nearest known base."""
    if ancestry[0] not in _CLASSES:
        _CLASSES.update({(id(cls), cls.__qualname__): cls for cls in _descendants(BaseException)})
    return next(_CLASSES[key] for key in ancestry if key in _CLASSES)


_CLASSES: dict[tuple[int, str], type] = {}


def _descendants(cls: type[BaseException]) -> Iterator[type[BaseException]]:
    yield cls
    for child in cls.__subclasses__():
        yield from _descendants(child)


def _dumps(value: object) -> bytes:
    buffer = io.BytesIO()
    _Pickler(buffer, pickle.HIGHEST_PROTOCOL).dump(value)
    return buffer.getvalue()
