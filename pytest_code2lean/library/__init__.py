"""The table of Python's operations. Adding a builtin is adding a row."""

from pytest_code2lean.library import collections, integers, sequences, text, values
from pytest_code2lean.library.matching import apply, widen
from pytest_code2lean.library.table import ROWS, NotModelled, Primitive

__all__ = [
    "ROWS",
    "NotModelled",
    "Primitive",
    "apply",
    "collections",
    "integers",
    "sequences",
    "text",
    "values",
    "widen",
]
