"""Python's syntax in, the intermediate form out. Each module registers the constructs that it lowers."""

from pytest_code2lean.source.lowering import (
    calls,
    comprehensions,
    conditions,
    exceptions,
    expressions,
    loops,
    patterns,
    statements,
)
from pytest_code2lean.source.lowering.program import Program

__all__ = [
    "Program",
    "calls",
    "comprehensions",
    "conditions",
    "exceptions",
    "expressions",
    "loops",
    "patterns",
    "statements",
]
