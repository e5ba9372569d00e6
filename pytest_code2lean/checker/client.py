"""The checker's Python face."""

import copy
import functools
import itertools
import json
import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from typing import Self, TypeAlias

from .explore import Exploration, Plan, Tactic, explore
from .goals import Goal, Goals
from .outline import Declaration, Declarations
from .pool import Pool
from .progress import to_stderr
from .protocol import (
    DEFAULT_HEARTBEATS,
    DEFAULT_TIMEOUT,
    JSON,
    MAX_CHUNK_CHARACTERS,
    MAX_NESTING,
    MAX_REQUEST_BYTES,
    OPTIONS,
    Chunk,
    Evaluation,
    Failure,
    Verdict,
)
from .session import Reply
from .wire import from_wire, to_wire

DEFAULT_MEMORY_MB = 4096
_MAX_DEFAULT_JOBS = 8
_SURROGATE = "the text holds a lone surrogate, which Lean cannot represent"

#: Runs a check, perhaps with `keep` or `terms`. It also gets the chunks, and all else that the outcome depends on.
Attempting: TypeAlias = Callable[[Callable[..., Verdict], Sequence[Chunk], object], Verdict]


def default_jobs() -> int:
    """One for each core that this process may use, which in a container is often fewer than the machine has."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MAX_DEFAULT_JOBS)


class Checker:
    """A thread-safe pool of Lean processes. The first request finds, installs and builds what it needs.

    Each request may raise `LeanUnavailable`. Anything else that goes wrong, a dead process included, is a `Failure`.
    A time-out counts from the moment a running process gets the request.
    """

    def __init__(
        self,
        *,
        jobs: int | None = None,
        allow_download: bool = True,
        on_progress: Callable[[str], None] | None = None,
        memory_mb: int = DEFAULT_MEMORY_MB,
        attempting: Attempting = lambda check, *_: check(),
    ) -> None:
        """``on_progress`` gets a line for each slow step of the set-up; without it they go to stderr."""
        self._pool = Pool(jobs or default_jobs(), allow_download, on_progress or to_stderr, memory_mb)
        self._on_loss: Callable[[], None] = lambda: None
        self._hang, self._attempting = 0.0, attempting

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exc_info: object) -> None:
        self.close()

    def close(self) -> None:
        """Kill every process. Requests under way, and later ones, raise `LeanUnavailable`."""
        self._pool.close()

    def watched(self, on_loss: Callable[[], None], hang: float) -> Self:
        """A checker on the same processes, which calls ``on_loss`` whenever one is lost during a request of its own.

        A search may end by cutting a request short, so a time-out of less than ``hang`` seconds does not count.
        """
        view = copy.copy(self)
        view._on_loss, view._hang = on_loss, hang
        return view

    @property
    def processes_started(self) -> int:
        return self._pool.started

    def check(
        self,
        chunks: Sequence[Chunk],
        theorem: str = "correct",
        statement: str = "Statement",
        *,
        heartbeats: int = DEFAULT_HEARTBEATS,
        timeout: float = DEFAULT_TIMEOUT,
        keep: Callable[[str], None] | None = None,
        terms: str | None = None,
    ) -> Verdict:
        """Does ``theorem`` prove ``statement``, a ``def … : Prop`` of a trusted chunk?

        If it does, ``keep`` gets the terms that the last chunk gave. As ``terms``, they go to the kernel in its place.
        """
        task = {"theoremName": theorem, "statement": statement, "terms": terms, "wantsTerms": bool(keep)}
        reply = self._send("check", task, chunks, heartbeats, timeout)
        found = {key: value for item in reply.items for key, value in item.items()}
        if keep and found.get("terms"):
            keep(found["terms"])
        return Verdict(reply.failure, tuple(sorted(found.get("axioms", ()))), found.get("statement", ""))

    def attempt(self, chunks: Sequence[Chunk], *claim: str, heartbeats: int) -> Verdict:
        """`check`, for a fixed tactic of ours. Its terms are kept, if this checker was given a way to."""
        check = functools.partial(self.check, chunks, *claim, heartbeats=heartbeats)
        return self._attempting(check, chunks, (claim, heartbeats))

    def evaluate(
        self, chunks: Sequence[Chunk], entry: str, inputs: Sequence[JSON], *, timeout: float = DEFAULT_TIMEOUT
    ) -> Evaluation:
        """Run ``entry``, a trusted term of type ``Py.Entry``, on each input. ``timeout`` is for all of them."""
        task = {"entry": entry, "inputs": [to_wire(value) for value in inputs]}
        reply = self._send("evaluate", task, chunks, DEFAULT_HEARTBEATS, timeout)
        outputs = tuple(from_wire(item) for item in reply.items)
        at_input = reply.failure is not None and reply.running and len(outputs) < len(inputs)
        return Evaluation(outputs, reply.failure, len(outputs) if at_input else None)

    def outline(self, chunks: Sequence[Chunk], *, timeout: float = DEFAULT_TIMEOUT) -> Declarations:
        """The definitions and theorems of the last chunk. It is parsed, and sanitized unless it is trusted."""
        reply = self._send("outline", {}, chunks, DEFAULT_HEARTBEATS, timeout)
        return Declarations(reply.failure, tuple(map(Declaration.from_json, reply.items)))

    def goals(
        self,
        chunks: Sequence[Chunk],
        goal: str,
        script: str,
        *,
        printed: bool = False,
        timeout: float = DEFAULT_TIMEOUT,
    ) -> Goals:
        """The goals that the tactic block ``script`` leaves of ``goal``. Each has a text only if ``printed``."""
        task = {"goal": goal, "script": script, "printed": printed}
        reply = self._send("goals", task, chunks, DEFAULT_HEARTBEATS, timeout)
        return Goals(reply.failure, tuple(map(Goal.from_json, reply.items)))

    def facts(self, timeout: float = DEFAULT_TIMEOUT) -> Goals:
        """The theorems of `Py.Fact`, each as a goal whose text is its name."""
        reply = self._send("facts", {}, (), DEFAULT_HEARTBEATS, timeout)
        return Goals(reply.failure, tuple(map(Goal.from_json, reply.items)))

    def explore(
        self,
        chunks: Sequence[Chunk],
        goal: str,
        script: str,
        tactics: Sequence[Tactic],
        *,
        plans: Sequence[Plan] = (),
        stop_at_failure: bool = False,
        heartbeats: int = DEFAULT_HEARTBEATS,
        timeout: float = DEFAULT_TIMEOUT,
    ) -> Exploration:
        """Run the tactic block ``script`` on ``goal``, then try ``tactics`` in order on each goal that is left."""
        return explore(
            self._send,
            chunks,
            goal,
            script,
            tactics,
            plans=plans,
            stop_at_failure=stop_at_failure,
            heartbeats=heartbeats,
            timeout=timeout,
        )

    def _send(
        self, kind: str, task: Mapping[str, object], chunks: Sequence[Chunk], heartbeats: int, timeout: float
    ) -> Reply:
        for chunk in chunks:
            if problem := _problem(chunk):
                return Reply(Failure("context" if chunk.trusted else "sanitize", "compile_error", problem))
        request = {
            "kind": kind,
            "task": task,
            # Trusted text has one budget, so that requests with different ones share its elaboration.
            "chunks": [{**asdict(c), "heartbeats": DEFAULT_HEARTBEATS if c.trusted else heartbeats} for c in chunks],
            "options": {**OPTIONS, "maxHeartbeats": heartbeats},
        }
        try:
            line = json.dumps(request, ensure_ascii=False).encode()
        except UnicodeEncodeError:
            return Reply(Failure("context", "compile_error", _SURROGATE))
        if len(line) > MAX_REQUEST_BYTES:
            problem = f"the request has {len(line):,} bytes, and the limit is {MAX_REQUEST_BYTES:,}"
            return Reply(Failure("context", "compile_error", problem))
        reply = self._pool.ask(line, chunks[0] if chunks else None, timeout)
        lost = reply.failure and reply.failure.lost
        if lost and not (lost == "hung" and timeout < self._hang and kind != "evaluate"):
            self._on_loss()
        return reply


def _problem(chunk: Chunk) -> str | None:
    text = chunk.text
    if len(text) > MAX_CHUNK_CHARACTERS:
        return f"the Lean text has {len(text):,} characters, and the limit is {MAX_CHUNK_CHARACTERS:,}"
    if not chunk.trusted and (depth := _nesting(text)) > MAX_NESTING:
        return f"the Lean text has brackets nested {depth:,} deep, and the limit is {MAX_NESTING:,}"
    return _SURROGATE if re.search("[\ud800-\udfff]", text) else None


def _nesting(text: str) -> int:
    """Brackets in comments and strings count too. What this misses still meets the limits on time and memory."""
    steps = (1 if bracket in "([{⟨" else -1 for bracket in re.findall(r"[][(){}⟨⟩]", text))
    return max(itertools.accumulate(steps), default=0)
