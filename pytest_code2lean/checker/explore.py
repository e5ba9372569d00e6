"""Trying tactics on goals, for proof search. Nothing here is a verdict."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from .protocol import Chunk, Failure
from .session import Send


@dataclass(frozen=True)
class Tactic:
    """A tactic sequence, and its budget in the unit of Lean's ``maxHeartbeats``."""

    text: str
    heartbeats: int


@dataclass(frozen=True)
class Plan:
    """The tactics to try on one goal, by index. Once a goal has resisted, the rest of its group are not tried."""

    tactics: tuple[int, ...]
    group: int


@dataclass(frozen=True)
class Exploration:
    """For each goal, the index of the first tactic that closed it, or None.

    After a time-out, or with ``stop_at_failure``, it ends at the last goal that was tried in full.
    """

    failure: Failure | None
    winners: tuple[int | None, ...] = ()


def explore(
    send: Send,
    chunks: Sequence[Chunk],
    goal: str,
    script: str,
    tactics: Sequence[Tactic],
    *,
    plans: Sequence[Plan],
    stop_at_failure: bool,
    heartbeats: int,
    timeout: float,
) -> Exploration:
    task = {
        "goal": goal,
        "script": script,
        "tactics": [asdict(tactic) for tactic in tactics],
        "plans": [asdict(plan) for plan in plans],
        "stopAtFailure": stop_at_failure,
    }
    reply = send("explore", task, chunks, heartbeats, timeout)
    return Exploration(reply.failure, reply.items)
