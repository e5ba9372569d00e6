"""The stream of inputs for one function, which backs away from sizes that prove too costly."""

from __future__ import annotations

import itertools
import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any

from pytest_code2lean.ir import types
from pytest_code2lean.ir.types import DictType, ObjectType, RecordType, SetType, Type
from pytest_code2lean.library import unicode
from pytest_code2lean.sampling import decimals
from pytest_code2lean.sampling.budget import HEAVY
from pytest_code2lean.sampling.generation import Generator
from pytest_code2lean.sampling.processes import DIED, Worker
from pytest_code2lean.sampling.runner import Request, Task
from pytest_code2lean.sampling.samples import MIN_INPUTS
from pytest_code2lean.sampling.shaping import Shaper
from pytest_code2lean.sampling.trial import Attempt, SetAside, Trial
from pytest_code2lean.sampling.values import Args, erased, extreme, fresh, frozen, scalars, size, wrapped
from pytest_code2lean.sampling.variation import nearby
from pytest_code2lean.source.signature import Signature
from pytest_code2lean.subject import Subject

_BATCH = 40
_DRAWS_PER_INPUT = 15
#: So many repeats in a row mean that a small domain is used up.
_MAX_REPEATS = 300
_MAX_DEATHS = 6
_MAX_SET_ASIDE = 60
#: After so many inputs past the budget, a parameter stays below the least. A death counts for all of them.
_STRIKES = 3
_ALWAYS_TRIED = 8
_LARGE = 1000


def arguments_type(signature: Signature) -> Type:
    return types.tuple_of(*(erased(parameter.type) for parameter in signature.parameters))


class Inputs:
    def __init__(
        self,
        subject: Subject,
        constants: Iterable[Any],
        fixtures: Sequence[Args],
        scales: Sequence[int],
        pools: Sequence[Sequence[Any]] = (),
    ) -> None:
        """`pools` has values from Hypothesis for each parameter."""
        self._type = arguments_type(subject.signature)
        constants = [*decimals.numerals(subject.spec), *constants]
        self._generator = Generator(constants, fixtures, decimals.constants(subject.spec))
        self._is_modest = self._type.contains(types.DecimalType) and decimals.are_dear(subject.spec)
        self._shaper = Shaper(subject.contract, subject.signature, self._generator)
        self._by_table = bool(subject.spec and subject.spec.uses_unicode and unicode.limit())
        self._scales, self._pools = scales, pools
        self._fixtures, self._admitted = list(fixtures), list(fixtures)
        records = (
            part for each in subject.signature.parameters for part in each.type.parts if isinstance(part, ObjectType)
        )
        self._holds_objects = any(
            held.contains(RecordType, DictType, SetType) for each in records for held in each.args
        )
        self._may_raise = bool(subject.contract.may_raise) and not subject.mark.keeps
        self._seen: set[Hashable] = set(map(frozen, fixtures))
        #: By parameter and sign.
        self._strikes: defaultdict[tuple[int, bool], list[int]] = defaultdict(list)
        self._deaths = self._set_aside = 0

    def attempt(self, worker: Worker, wanted: int, task: Task) -> list[Attempt]:
        """Try new inputs until `wanted` were admitted and ended, or no more are to be had."""
        planted = self._new(itertools.islice(self._generator.planted(self._type), wanted))
        # A constant may be where the code takes a short cut, so being large does not excuse it until time is lost.
        attempts = self._run(worker, list(planted), task, exempt=True)
        missing = max(wanted - _count(attempts), wanted // 2)
        drawn = self._new(self._draw(number) for number in range(max(wanted, _BATCH) * _DRAWS_PER_INPUT))
        while missing > 0 and not self._spent and (batch := list(itertools.islice(drawn, min(missing, _BATCH)))):
            more = self._run(worker, batch, task, exempt=False)
            attempts += more
            missing -= _count(more)
        attempts += self._near_returning(worker, attempts, task) if self._may_raise else []
        return attempts if _count(attempts) >= MIN_INPUTS else _with_more_time(worker, attempts, task)

    def _near_returning(self, worker: Worker, attempts: list[Attempt], task: Task) -> list[Attempt]:
        """Where nearly every call raises, the likeliest inputs to return are near the few that did."""
        found, pick = list[Attempt](), self._generator.random
        good = _returning(attempts) + self._fixtures
        for _ in range(_DRAWS_PER_INPUT):
            if not good or len(_returning(attempts + found)) >= 2 * MIN_INPUTS:
                break
            near = [
                each
                for args in pick.choices(good, k=_ALWAYS_TRIED)
                for each in itertools.islice(nearby(args, self._type), _BATCH)
            ]
            varied = [self._generator.varied(pick.choice(good), self._type) for _ in range(_BATCH)]
            drawn = self._new(pick.sample(near + varied, len(near + varied)))
            more = self._run(worker, list(itertools.islice(drawn, _BATCH)), task, exempt=False)
            found, good = found + more, good + _returning(more)
        return found

    @property
    def _spent(self) -> bool:
        return self._deaths >= _MAX_DEATHS or self._set_aside >= _MAX_SET_ASIDE

    def _draw(self, number: int) -> Args:
        generator, pick = self._generator, self._generator.random
        style = pick.random()
        if style < 0.15 and self._admitted:
            return generator.varied(pick.choice(self._admitted), self._type)
        if style < 0.5 and self._holds_objects:
            with generator.colliding():
                return tuple(generator.value(self._type, 2, signed=False))
        # The first inputs are the smallest, so that a cost which grows fast is met gently.
        scale = pick.choice(self._scales[: 2 + number // 10])
        args: Args = generator.value(self._type, scale, signed=pick.random() < 0.6)
        if style > 0.6 and self._pools and number >= _BATCH:
            whole, at = pick.random() < 0.5, pick.randrange(len(args))
            args = tuple(pick.choice(self._pools[i]) if whole or i == at else arg for i, arg in enumerate(args))
        return generator.related(args, self._type) if pick.random() < 0.25 else args

    def _new(self, candidates: Iterable[Args]) -> Iterator[Args]:
        repeats = 0
        has_enums = self._type.contains(types.EnumType)
        for shaped in map(self._shaper.shape, candidates):
            args = wrapped(shaped, self._type) if has_enums else shaped
            if self._is_modest and any(map(decimals.is_vast, scalars(args))):
                continue
            if (key := frozen(args)) not in self._seen and not (self._by_table and _beyond_table(args)):
                self._seen.add(key)
                repeats = 0
                yield fresh(args)
            elif (repeats := repeats + 1) > _MAX_REPEATS:
                return

    def _run(self, worker: Worker, batch: list[Args], task: Task, exempt: bool) -> list[Attempt]:
        attempts: list[Attempt] = []
        while batch and not self._spent:
            if not exempt or self._deaths > 1:
                batch = list(filter(self._is_affordable, batch))
            done = worker.until_set_aside([Request(args, task=task) for args in batch])
            batch = batch[len(done) :]
            attempts += done
            for attempt in done:
                if isinstance(attempt, Trial):
                    self._admitted.append(attempt.args)
                elif isinstance(attempt, SetAside):
                    self._strike(attempt)
        return attempts

    def _strike(self, attempt: SetAside) -> None:
        self._set_aside += 1
        self._deaths += attempt.limit == DIED
        extremes = list(map(extreme, attempt.args))
        worst = max(extremes, key=abs, default=0)
        if abs(worst) > _ALWAYS_TRIED:
            # Backing away by a square root reaches an affordable size in a few steps, however far off it is.
            ceiling = min(abs(worst), max(math.isqrt(abs(worst)), _LARGE))
            self._strikes[extremes.index(worst), worst < 0] += [ceiling] * (_STRIKES if attempt.limit == DIED else 1)

    def _is_affordable(self, args: Args) -> bool:
        for (at, negative), strikes in self._strikes.items():
            if len(strikes) >= _STRIKES and extreme(args[at]) * (-1 if negative else 1) >= min(strikes):
                return False
        return True


def _with_more_time(worker: Worker, attempts: list[Attempt], task: Task) -> list[Attempt]:
    """Some functions do much work on every input. Their simplest inputs get a larger budget."""
    slow = sorted((attempt.args for attempt in attempts if isinstance(attempt, SetAside)), key=size)[:MIN_INPUTS]
    again = {frozen(a.args): a for a in worker.until_set_aside([Request(args, HEAVY, task) for args in slow])}
    return [again.get(frozen(attempt.args), attempt) for attempt in attempts]


def _beyond_table(args: Args) -> bool:
    return not all(all(map(unicode.agrees, part)) for part in scalars(args) if isinstance(part, str))


def _count(attempts: list[Attempt]) -> int:
    return sum(isinstance(attempt, Trial) for attempt in attempts)


def _returning(attempts: list[Attempt]) -> list[Args]:
    return [attempt.args for attempt in attempts if isinstance(attempt, Trial) and not attempt.seen.error]
