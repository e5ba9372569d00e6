"""Looking for two calls that differ only in their secrets, and whose traces differ."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pytest_code2lean.checker import Checker
from pytest_code2lean.emit.cost_statement import CostModel
from pytest_code2lean.ir import types
from pytest_code2lean.ir.types import ProductType, Type
from pytest_code2lean.library.containers import is_collection, items_of
from pytest_code2lean.sampling.values import Args, collect, encode, extreme, frozen, size
from pytest_code2lean.sampling.variation import nearby

#: A site, its steps, and what it reveals.
Event = tuple[int, int, list[int]]
_BASES, _VARIANTS, _LARGEST, _SECONDS = 60, 16, 0x110000, 20.0


class ModelFault(Exception):
    """Lean cannot run the traced model, or it and the plain one give different outcomes."""


@dataclass(frozen=True)
class Run:
    args: Args
    #: Oldest first.
    trace: list[Event]

    @property
    def steps(self) -> int:
        return sum(steps for _, steps, _ in self.trace)


def run(model: CostModel, inputs: Sequence[Args], checker: Checker) -> list[Run]:
    """The calls that are in the domain and end in time. Raises `ModelFault`."""
    type_ = types.tuple_of(*(var.type for var in model.parameters))
    sent = [encode(args, type_) for args in inputs]
    evaluation = checker.evaluate(model.running, model.entry, sent, timeout=_SECONDS)
    if evaluation.failure and evaluation.failed_index is None:
        raise ModelFault(evaluation.failure.message)
    runs, errors = [], model.traced.spec.errors
    answer: Any
    for args, answer in zip(inputs, evaluation.outputs, strict=False):
        if answer is None:
            continue
        traced, plain = answer[0]
        if isinstance(traced, list):
            events, (code, value) = traced[0]
            traced = errors[code - 1].__qualname__ if code else [value]
            runs.append(Run(args, [(site, steps, revealed) for site, (steps, revealed) in reversed(events)]))
        if traced != plain:
            raise ModelFault(f"on {args!r} the traced model gives {traced}, and the plain one {plain}")
    return runs


def find_leak(model: CostModel, inputs: Sequence[Args], checker: Checker) -> tuple[Run, Run] | None:
    """Small calls are preferred, and so are those whose step counts differ."""
    modest = sorted((args for args in inputs if abs(extreme(args)) <= _LARGEST), key=size)
    bases = modest[: _BASES // 2] + modest[_BASES // 2 :: max(1, 2 * len(modest) // _BASES)]
    varied = [variant for args in bases for variant in _variants(model, args, modest)]
    groups: defaultdict[Hashable, list[Run]] = defaultdict(list)
    for each in run(model, sorted({frozen(args): args for args in varied}.values(), key=size), checker):
        groups[_public(model, each.args)].append(each)
    pairs = [(first, other) for first, *rest in groups.values() for other in rest if other.trace != first.trace]
    return min(pairs, key=lambda pair: pair[0].steps == pair[1].steps, default=None)


def parting(one: Run, other: Run) -> list[int]:
    """The sites of the first events that differ."""
    pairs = itertools.zip_longest(one.trace, other.trace)
    return next([event[0] for event in pair if event] for pair in pairs if pair[0] != pair[1])


def _public(model: CostModel, args: Args) -> Hashable:
    pairs = zip(model.parameters, args, strict=True)
    return tuple(_lengths(arg, var.type) if var.name in model.secret else frozen(arg) for var, arg in pairs)


def _lengths(value: Any, type_: Type) -> Hashable:
    if isinstance(type_, ProductType):
        return tuple(map(_lengths, value, type_.args))
    return len(value) if is_collection(type_) else None


def _variants(model: CostModel, args: Args, inputs: Sequence[Args]) -> Iterator[Args]:
    """Comparisons leak most where a secret is close to another argument, so those are tried as secrets too."""
    yield args
    for at, var in enumerate(model.parameters):
        if var.name not in model.secret:
            continue
        twins = [arg for arg, other in zip(args, model.parameters, strict=True) if other.type == var.type]
        for start in twins:
            others = itertools.chain([start], nearby(start, var.type))
            donors = (_resized(donor[at], start, var.type) for donor in inputs[:: max(1, len(inputs) // _VARIANTS)])
            for source in (others, donors):
                fitting = (new for new in source if _lengths(new, var.type) == _lengths(start, var.type))
                yield from ((*args[:at], new, *args[at + 1 :]) for new in itertools.islice(fitting, _VARIANTS))


def _resized(value: Any, like: Any, type_: Type) -> Any:
    if not is_collection(type_) or not value:
        return value
    return collect(itertools.islice(itertools.cycle(items_of(value)), len(like)), type_)
