"""Idioms of application code: heaps, factories, orders and moves. Each model must agree with CPython."""

from __future__ import annotations

import contextlib
import heapq
import itertools
import math
import unicodedata
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import timedelta
from decimal import Decimal, InvalidOperation
from enum import Enum, IntEnum, IntFlag, StrEnum
from functools import total_ordering
from typing import TypedDict

from pytest_code2lean import lean_verified


class Level(IntEnum):
    LOW = 1
    HIGH = 5


class Action(StrEnum):
    VIEW = "view"
    EDIT = "edit"


class Phase(Enum):
    OPEN = 1
    SHUT = 2

    def __str__(self) -> str:
        return self.name.lower()


@dataclass
class Task:
    level: Level = Level.LOW
    age: int = 0

    def __lt__(self, other: Task) -> bool:
        return (-self.level, self.age) < (-other.level, other.age)


@dataclass(order=True)
class Ranked:
    rank: int
    label: int = field(compare=False)


def above(numbers: Iterable[int], least: int) -> Iterator[int]:
    for number in sorted(each for each in numbers if each > least):
        yield number + 1


@lean_verified
def heap_of_pairs(heap: list[tuple[int, bool]], n: int) -> tuple[int, bool]:
    heapq.heappush(heap, (n, False))
    return heapq.heappop(heap)


@lean_verified
def heap_with_ties(ranks: list[int]) -> list[int]:
    heap = [Ranked(rank % 3, at) for at, rank in enumerate(ranks * 2)]
    heapq.heapify(heap)
    heapq.heappush(heap, Ranked(1, -1))
    return [heapq.heappop(heap).label, *(each.label for each in heap)]


@lean_verified
def heap_of_tasks(dues: list[int]) -> list[int]:
    heap: list[tuple[int, int, Task]] = []
    for number, due in enumerate(dues):
        heapq.heappush(heap, (due, number % 4, Task(age=number)))
    return [heapq.heappop(heap)[2].age, *(task.age for _, _, task in heap)]


@lean_verified
def made_when_missing(keys: list[int]) -> tuple[int, int, int]:
    queues, counts, tasks = defaultdict(deque), defaultdict(Counter), defaultdict(Task)
    for key in keys:
        queues[key % 2].append(key)
        counts[key % 3][key] += 1
        tasks[key].age += 2
    return len(queues[1]), counts[0][3], tasks[1].age + len(tasks)


@lean_verified
def empty_default(grants: dict[int, set[int]], rows: dict[int, list[int]], key: int) -> tuple[bool, int]:
    return key in grants.get(key, ()), len(rows.get(key, ())) + sum(grants.get(0, []))


@lean_verified
def shown(action: Action, phase: Phase) -> str:
    return f"{action} {phase} {action!r} " + str(phase) + "".join(each.name for each in reversed(Level))


@lean_verified
def by_own_order(tasks: list[Task]) -> list[int]:
    ages = [min(tasks).age, max(tasks).age]
    tasks.sort()
    return ages


@lean_verified
def moved(waiting: dict[int, Task], done: list[Task], key: int) -> None:
    task = waiting[key]
    del waiting[key]
    done.append(task)
    done[-1].age += 1


@lean_verified
def popped_or_none(tasks: dict[int, Task], notes: dict[int, int | None], key: int) -> tuple[bool, int | None]:
    return tasks.pop(key, None) is None, notes.pop(key, None)


@lean_verified
def generator_into_generator(tasks: list[Task], least: int) -> list[int]:
    return list(above((task.age for task in tasks), least))


class Board:
    def __init__(self, names: list[str]) -> None:
        self.names = list(dict.fromkeys(names))
        self.tasks: dict[int, Task] = {}
        self.least = 0

    def ripe(self) -> Iterator[Task]:
        for task in self.tasks.values():
            if task.age < self.least:
                continue
            yield task

    @lean_verified
    def aged(self) -> int:
        """Each task is tested against `least` as the earlier ones left it."""
        for task in self.ripe():
            task.age += 1
            self.least += 1
        for task in (each for each in self.tasks.values() if each.age > self.least):
            self.least = task.age
            task.level = max(task.level, Level.HIGH)
        return len(self.names) + sum(task.age for task in self.ripe())


class Channel(IntFlag):
    CHAT = 1
    PAGER = 2


class Alert(TypedDict):
    size: int


@total_ordering
@dataclass(frozen=True)
class Points:
    amount: int

    def __lt__(self, other: Points) -> bool:
        return self.amount < other.amount


class Meter:
    def __init__(self, limit: int) -> None:
        self.ids = itertools.count(1)
        self.limit = limit

    @property
    def limit(self) -> int:
        return self._limit

    @limit.setter
    def limit(self, value: int) -> None:
        self._limit = abs(value)

    @lean_verified
    def issue(self, more: int) -> int:
        self.limit += more
        return next(self.ids) + self.limit


@lean_verified
def issued(amounts: list[int]) -> int:
    meter = Meter(-2)
    return sum(map(meter.issue, amounts)) + next(meter.ids)


@lean_verified
def routed(channel: Channel) -> tuple[Channel, bool, int]:
    return ~channel | Channel.CHAT, Channel.PAGER in channel, channel.value


@lean_verified
def counted(counts: Counter[str], more: dict[str, int], rows: list[list[int]]) -> list[Alert]:
    more.update(a=1, b=len(counts))
    counts.update(more)
    counts.subtract({"b": 2})
    first, second = (rows[at][0] for at in (0, 1))
    return [{"size": each + first * second} for row in rows for each in row]


@lean_verified
def best(points: list[Points]) -> int:
    return max(points, default=Points(0)).amount


@dataclass
class Bound:
    least: int | None


@lean_verified
def bound_that_is_dropped(bound: Bound, xs: list[int]) -> int:
    count = 0
    if bound.least is not None:
        for x in (each for each in xs if each > bound.least):
            bound.least = None
            count += x
    return count


@lean_verified
def counter_is_no_tuple(start: int) -> tuple[bool, bool]:
    ids = itertools.count(start)
    return isinstance(ids, tuple), isinstance(ids, itertools.count)


def over(xs: list[int], least: int) -> Iterator[int]:
    return (x for x in xs if x > least)


@lean_verified
def rebinds_what_a_filter_was_given(xs: list[int], least: int) -> int:
    def add(x):
        nonlocal least
        least += x

    for x in over(xs, least):
        add(x)
    return least


@lean_verified(fixtures=["7", "\u0663"])
def value_of_a_digit(digit: str) -> int:
    return unicodedata.decimal(digit)


@lean_verified
def hours_and_zeros(span: timedelta, flag: bool) -> tuple[float, float, float]:
    return span / timedelta(hours=1), span.total_seconds(), 0.0 if flag else -0.0


@lean_verified(fixtures=[[math.nan]])
def finds_nan_by_identity(xs: list[float]) -> bool:
    return xs[0] in reversed(xs)


@lean_verified(fixtures=[[Decimal(1), Decimal(-1), Decimal(2), Decimal("NaN")]])
def sorted_in_part(xs: list[Decimal]) -> list[Decimal]:
    with contextlib.suppress(InvalidOperation):
        xs.sort(key=lambda x: x)
    return list(xs)
