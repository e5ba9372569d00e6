"""Sharing checker processes among threads, and starting them when first needed."""

import threading
from collections.abc import Hashable

from .build import Installation, prepare
from .progress import OnProgress
from .protocol import LeanUnavailable
from .session import Reply, Session

_START_SECONDS = 120


class Pool:
    def __init__(self, jobs: int, allow_download: bool, on_progress: OnProgress, memory_mb: int) -> None:
        self._allow_download, self._on_progress, self._memory_mb = allow_download, on_progress, memory_mb
        self._slots = threading.Semaphore(jobs)
        self._preparing = threading.Lock()
        self._closed = threading.Event()
        self._installation: Installation | None = None
        self._lock = threading.Lock()
        self._unavailable: str | None = None
        self._busy: set[Session] = set()
        # Each with the topic of its last request, the longest idle first.
        self._idle: dict[Session, Hashable] = {}
        self.started = 0

    def ask(self, request: bytes, topic: Hashable, timeout: float) -> Reply:
        """A process that last saw the same ``topic`` is preferred, since it has that text elaborated."""
        with self._slots:
            try:
                session = self._take(topic) or self._start()
            except LeanUnavailable as error:
                self._unavailable = self._unavailable or str(error)
                raise
            reusable = False
            try:
                reply = session.ask(request, timeout)
                reusable = session.reusable()
            finally:
                self._release(session, topic, reusable)
        # A failure that `close` caused says nothing of the text, and must not be taken for a verdict.
        if reply.failure:
            self._require_available()
        return reply

    def close(self) -> None:
        self._closed.set()
        with self._lock:
            self._unavailable = "The checker has been closed."
            for session in self._busy:
                session.kill()
            while self._idle:
                self._idle.popitem()[0].close()

    def _require_available(self) -> None:
        if self._unavailable:
            raise LeanUnavailable(self._unavailable)

    def _take(self, topic: Hashable) -> Session | None:
        with self._lock:
            self._require_available()
            while self._idle:
                session = min(self._idle, key=lambda idle: self._idle[idle] != topic)
                del self._idle[session]
                if session.reusable():
                    self._busy.add(session)
                    return session
                session.close()
        return None

    def _release(self, session: Session, topic: Hashable, reusable: bool) -> None:
        with self._lock:
            self._busy.remove(session)
            if reusable and not self._unavailable:
                self._idle[session] = topic
            else:
                session.close()

    def _prepared(self) -> Installation:
        with self._preparing:
            self._require_available()
            try:
                self._installation = self._installation or prepare(
                    self._allow_download, self._on_progress, self._closed
                )
            except LeanUnavailable as error:
                self._unavailable = str(error)
                raise
            return self._installation

    def _start(self) -> Session:
        installation = self._prepared()
        advice = f"If it is damaged, delete {installation.library.parent} to have it built again."
        with self._lock:
            self._require_available()
            try:
                session = Session(installation, self._memory_mb)
            except OSError as error:
                raise LeanUnavailable(f"The checker did not start: {error}\n{advice}") from error
            self._busy.add(session)
            self.started += 1
        try:
            if failure := session.receive(_START_SECONDS).failure:
                self._require_available()
                raise LeanUnavailable(f"The checker did not start: {failure.message}\n{advice}")
        except BaseException:
            self._release(session, None, reusable=False)
            raise
        return session
