"""Lean, the verifier: finding it, building our checker with it, and asking that checker questions."""

from .build import SOURCES as LEAN_SOURCES
from .build import sources_digest
from .client import Checker
from .explore import Exploration, Plan, Tactic
from .goals import Goal, Label, Node, Term
from .outline import Declaration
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
    "Declaration",
    "Diagnostic",
    "Evaluation",
    "Exploration",
    "Failure",
    "Goal",
    "Label",
    "LeanUnavailable",
    "Node",
    "Plan",
    "Tactic",
    "Term",
    "Verdict",
    "sources_digest",
]
