"""Python's values and operations, with a module for each family of values. Importing one registers it."""

from pytest_code2lean.library import (  # noqa: F401
    abstract,
    booleans,
    conversions,
    deques,
    dicts,
    enums,
    fractions,
    infinities,
    integers,
    iterables,
    optionals,
    sequences,
    sets,
    text,
    tuples,
)
from pytest_code2lean.library.families import family
from pytest_code2lean.library.matching import apply, widen
from pytest_code2lean.library.table import ROWS

__all__ = ["ROWS", "apply", "family", "widen"]
