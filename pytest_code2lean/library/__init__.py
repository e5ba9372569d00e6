"""Python's values and operations, with a module for each family of values. Importing one registers it."""

from pytest_code2lean.library import (  # noqa: F401
    abstract,
    booleans,
    bounded_deques,
    conversions,
    counts,
    cursors,
    dates,
    decimals,
    deques,
    dicts,
    enums,
    flags,
    float_arithmetic,
    float_containers,
    floats,
    fractions,
    functions,
    generics,
    infinities,
    integers,
    iterables,
    loggers,
    optionals,
    recursive,
    sequences,
    sets,
    text,
    tuples,
    typed_dicts,
    unions,
)
from pytest_code2lean.library.families import family
from pytest_code2lean.library.fitting import widen
from pytest_code2lean.library.matching import apply
from pytest_code2lean.library.table import ROWS

__all__ = ["ROWS", "apply", "family", "widen"]
