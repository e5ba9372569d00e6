"""Calls on instances that real calls lead to. They meet a class's unwritten rules, and a failure on one is real."""

from __future__ import annotations

import contextlib
import functools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from pytest_code2lean.ir.types import INT, ObjectType, RecordType, Type
from pytest_code2lean.library.containers import spans
from pytest_code2lean.sampling.forms import Built, History, Step, parts
from pytest_code2lean.sampling.generation import Generator
from pytest_code2lean.sampling.histories import NEW, calls_of, can_be_built
from pytest_code2lean.sampling.inputs import arguments_type
from pytest_code2lean.sampling.processes import Worker
from pytest_code2lean.sampling.runner import Request, Task
from pytest_code2lean.sampling.trial import Attempt, Trial
from pytest_code2lean.sampling.values import Args, erased, frozen, simplest, size
from pytest_code2lean.sampling.variation import simpler, simpler_arguments
from pytest_code2lean.source.annotations import read_fields
from pytest_code2lean.source.constructors import takes_its_fields
from pytest_code2lean.subject import Subject

_LENGTHS = (0, 1, 1, 2, 2, 3, 4, 6, 9, 14)
_SCALES = (1, 2, 3, 3, 5, 20)
_DRAWS_PER_INPUT, _BATCH, _PATIENCE = 8, 40, 5
_DEEPEST, _MAX_SHRINKS, _MOST_MERGED = 2, 600, 5


@functools.lru_cache(maxsize=1024)
def has_a_past(type_: Type) -> bool:
    """Whether methods change it, and it can be made by calls."""
    changes = isinstance(type_, ObjectType) and type_.cls and any(f.changes for f in read_fields(type_.cls).values())
    return bool(changes) and can_be_built(type_)


def _is_opaque(type_: Type) -> bool:
    return isinstance(type_, RecordType) and not takes_its_fields(type_)


class Reacher:
    def __init__(self, worker: Worker, subject: Subject, constants: Iterable[Any], *, to_show: bool = False) -> None:
        """With `to_show`, calls also make each argument that could not be written down otherwise."""
        self._worker, self._generator = worker, Generator(constants, ())
        self._types = [parameter.type for parameter in subject.signature.parameters]
        self._whole = arguments_type(subject.signature)
        has_invariant = bool(subject.contract.kept_on_raising)
        #: For each argument, whether calls make it.
        self.built = [
            has_a_past(t) or (((has_invariant and not at) or (to_show and _is_opaque(t))) and can_be_built(t))
            for at, t in enumerate(self._types)
        ]
        #: By type, the values that the calls of one input have used. A key is seldom hit by chance.
        self._used: defaultdict[Type, list[Any]] = defaultdict(list)

    def attempt(self, wanted: int, task: Task) -> list[Trial]:
        """Until `wanted` distinct inputs were admitted and ended, or no more are to be had."""
        found: dict[object, Trial] = {}
        for _ in range(wanted * _DRAWS_PER_INPUT // _BATCH + 1) if any(self.built) else ():
            attempts = self._worker.run([self._draw(task) for _ in range(_BATCH)], _PATIENCE)
            found |= {frozen(each.args): each for each in attempts if isinstance(each, Trial)}
            if len(found) >= wanted or len(attempts) < _BATCH:
                break
        return list(found.values())

    def _draw(self, task: Task) -> Request:
        self._used.clear()
        pairs = list(zip(self._types, self.built, strict=True))
        with self._generator.colliding() if self._generator.random.random() < 0.4 else contextlib.nullcontext():
            histories = tuple(self._history(type_, 0) if built else None for type_, built in pairs)
            args = tuple(simplest(type_) if built else self._value(type_) for type_, built in pairs)
        return Request(args, task=task, form=Built(histories))

    def _history(self, type_: Type, depth: int) -> History:
        calls, pick = calls_of(type_.cls), self._generator.random
        methods = pick.sample(list(calls)[1:], pick.randint(0, len(calls) - 1)) or list(calls)[1:]
        names = [NEW, *pick.choices(methods, k=pick.choice(_LENGTHS) // (depth + 1) if methods else 0)]
        if pick.random() < 0.3:
            # Methods are often written in the order in which they are used.
            names.sort(key=list(calls).index)

        def argument(held: Type) -> Any:
            return self._history(held, depth + 1) if depth < _DEEPEST and can_be_built(held) else self._value(held)

        return History(tuple(Step(name, tuple(argument(each.type) for each in calls[name])) for name in names))

    def _value(self, type_: Type) -> Any:
        plain, pick = erased(type_), self._generator.random
        if self._used[plain] and pick.random() < 0.5:
            return pick.choice(self._used[plain])
        value = self._generator.value(plain, pick.choice(_SCALES), signed=pick.random() < 0.2)
        for _, part, held in parts(value, plain):
            self._used[held].append(part)
        return value

    def counterexample(self, trials: Sequence[Trial], may_raise_anything: bool) -> Attempt | None:
        """The one with the fewest and simplest calls that can be found."""
        broken = [
            each for each in trials if each.breach and not (may_raise_anything and each.breach.kind == "exception")
        ]
        best: Attempt | None = min(broken, key=lambda each: size(each.args), default=None)
        left = _MAX_SHRINKS
        while best and best.breach and isinstance(form := best.breach.form, Built) and left > 0:
            kind, requests = best.breach.kind, list(self._simpler(best.args, form))[:left]
            attempts = self._worker.run(requests, _PATIENCE)
            better = next(
                (each for each in attempts if each.breach and each.breach.kind == kind and isinstance(each, Trial)),
                None,
            )
            if better is None:
                break
            best, left = better, left - attempts.index(better) - 1
        return best

    def _simpler(self, args: Args, form: Built) -> Iterator[Request]:
        for at, (history, type_) in enumerate(zip(form.histories, self._types, strict=True)):
            for other in _shorter(history, type_) if history else ():
                yield Request(args, form=Built(_with(form.histories, at, other)))
            for other, amount in _without_a_call(history) if history else ():
                shorter = Built(_with(form.histories, at, other))
                yield from (Request(more, form=shorter) for more in _increased(args, self._types, amount))
        bare = tuple(
            simplest(t) if history else arg for arg, history, t in zip(args, form.histories, self._types, strict=True)
        )
        yield from (Request(other, form=form) for other in simpler_arguments(bare, self._whole))


def _shorter(history: History, type_: Type) -> Iterator[History]:
    steps = history.steps
    yield from (History((*steps[: start + 1], *steps[stop + 1 :])) for start, stop in spans(len(steps) - 1))
    yield from (History((*steps[:at], *steps[at + 2 :])) for at in range(1, len(steps) - 1))
    for other, amount in _without_a_call(history):
        for at, step in enumerate(other.steps):
            types = [parameter.type for parameter in calls_of(type_.cls)[step.method]]
            more = _increased(step.args, types, amount)
            yield from (History(_with(other.steps, at, replace(step, args=each))) for each in more)
    for at, step in enumerate(steps):
        for k, (arg, parameter) in enumerate(zip(step.args, calls_of(type_.cls)[step.method], strict=True)):
            others = _shorter(arg, parameter.type) if isinstance(arg, History) else simpler(arg, erased(parameter.type))
            yield from (History(_with(steps, at, replace(step, args=_with(step.args, k, each)))) for each in others)


def _without_a_call(history: History) -> Iterator[tuple[History, int]]:
    """With an integer that the call took. Another call may do its work too: `add(1); add(9)` is as `add(10)`."""
    steps = history.steps
    for at in range(1, len(steps)) if len(steps) <= _MOST_MERGED else ():
        amounts = (arg for arg in steps[at].args if type(arg) is int and arg)
        yield from ((History((*steps[:at], *steps[at + 1 :])), amount) for amount in amounts)


def _increased(args: Args, types: Sequence[Type], amount: int) -> Iterator[Args]:
    places = (at for at, type_ in enumerate(types) if type_ == INT)
    return (_with(args, at, args[at] + change) for at in places for change in (amount, -amount))


def _with(items: tuple[Any, ...], at: int, item: Any) -> tuple[Any, ...]:
    return (*items[:at], item, *items[at + 1 :])
