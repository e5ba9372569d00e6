"""Lean, the verifier: finding it, building our checker with it, and asking that checker questions."""

from .build import SOURCES as LEAN_SOURCES
from .build import sources_digest
from .client import Checker
from .explore import Exploration, Goal, Plan, Tactic
from .protocol import (
    FILE_HEADER,
    JSON,
    MAX_CHUNK_CHARACTERS,
    Chunk,
    Diagnostic,
    Evaluation,
    Failure,
    LeanUnavailable,
    Verdict,
)
from .toolchain import LEAN_VERSION

__all__ = [
    "FILE_HEADER",
    "JSON",
    "LEAN_SOURCES",
    "LEAN_VERSION",
    "MAX_CHUNK_CHARACTERS",
    "Checker",
    "Chunk",
    "Diagnostic",
    "Evaluation",
    "Exploration",
    "Failure",
    "Goal",
    "LeanUnavailable",
    "Plan",
    "Tactic",
    "Verdict",
    "sources_digest",
]
