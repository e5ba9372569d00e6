"""Values near a given one: simpler ones for shrinking, and slightly wrong ones for testing a contract."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from pytest_code2lean.ir.types import Type
from pytest_code2lean.library import family
from pytest_code2lean.library.containers import spans
from pytest_code2lean.sampling.values import Args


def nearby(value: Any, type_: Type) -> Iterator[Any]:
    return family(type_).nearby(value)


def simpler(value: Any, type_: Type) -> Iterator[Any]:
    return family(type_).simpler(value)


def simpler_arguments(args: Args, type_: Type) -> Iterator[Args]:
    """Arguments also shrink together, since a failure may need their lengths or values to stay equal."""
    sequences = [at for at, arg in enumerate(args) if isinstance(arg, list | str | bytes) and arg]
    if len(sequences) > 1:
        for start, stop in spans(min(len(args[at]) for at in sequences)):
            yield tuple(arg[:start] + arg[stop:] if at in sequences else arg for at, arg in enumerate(args))
    pairs = list(zip(args, type_.args, strict=True))
    for at, pair in enumerate(pairs):
        if pair in pairs[at + 1 :]:
            yield from (tuple(new if other == pair else other[0] for other in pairs) for new in simpler(*pair))
    yield from simpler(args, type_)
