"""Outcomes that the function did not give, to put to its contract."""

from __future__ import annotations

import dataclasses
import itertools
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from pytest_code2lean.ir.types import Type
from pytest_code2lean.sampling import Observation
from pytest_code2lean.sampling.values import frozen, simplest, size
from pytest_code2lean.sampling.variation import nearby
from pytest_code2lean.subject import Subject

T = TypeVar("T")


def spread(items: Sequence[T], wanted: int) -> list[T]:
    """The first few, then some from all along."""
    head = wanted // 2
    rest = items[head:]
    return [*items[:head], *rest[:: len(rest) // (wanted - head) + 1]]


def simplest_first(observations: Sequence[Observation]) -> list[Observation]:
    return sorted(observations, key=lambda seen: size(seen.args))


def wrong_outcomes(subject: Subject, seen: Observation, others: Sequence[Observation]) -> list[Observation]:
    """Each differs from `seen` by Python's `==`, in the result or in the final value of a changed argument."""
    assert subject.spec
    signature, finals = subject.signature, seen.after or seen.args
    if seen.error:
        return [Observation(seen.args, simplest(signature.returns), None)]
    echoes = [arg for arg, p in zip(seen.args, signature.parameters, strict=True) if p.type == signature.returns]
    elsewhere = [other.value for other in others if not other.error]
    results = _unlike(seen.value, signature.returns, echoes + elsewhere)
    streams = [[Observation(seen.args, v, None, seen.after) for v in results]]
    for at, parameter in enumerate(signature.parameters):
        if parameter.name in subject.spec.model.mutates:
            values = _unlike(finals[at], parameter.type, [seen.args[at]])
            streams.append([dataclasses.replace(seen, after=(*finals[:at], v, *finals[at + 1 :])) for v in values])
    return [wrong for group in itertools.zip_longest(*streams) for wrong in group if wrong]


def _unlike(value: Any, type_: Type, more: list[Any]) -> Iterator[Any]:
    distinct = {frozen(other): other for other in (*itertools.islice(nearby(value, type_), 40), *more)}
    return (other for other in distinct.values() if other != value)
