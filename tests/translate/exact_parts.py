"""Objects that are changed under a second name. Each model must agree with CPython."""

from __future__ import annotations

import heapq
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum

from pytest_code2lean import lean_verified


@dataclass
class Seat:
    n: int = 0
    held: bool = False


@dataclass(order=True)
class Job:
    rank: int
    tries: int = field(default=0, compare=False)


def total(seats: Iterable[Seat]) -> int:
    return sum(seat.n for seat in seats)


def lowest(seats: list[Seat]) -> Seat | None:
    free = [seat for seat in seats if not seat.held]
    return min(free, key=lambda seat: seat.n, default=None)


@dataclass
class Hall:
    seats: dict[int, Seat]
    calls: int = 0

    def _ensure(self, key: int) -> Seat:
        if key not in self.seats:
            self.seats[key] = Seat()
        return self.seats[key]

    def _maybe(self, key: int) -> Seat | None:
        if key not in self.seats:
            return None
        return self.seats[key]

    def _first_held(self) -> Seat | None:
        for seat in self.seats.values():
            if seat.held:
                return seat
        return None

    def _opened(self) -> Seat:
        seat = Seat(self.calls)
        self.calls += 1
        self.seats[seat.n] = seat
        return seat

    def _note(self, seat: Seat) -> None:
        self.calls += seat.n

    def _checked(self, key: int) -> Seat:
        if key < 0:
            raise ValueError(key)
        return self.seats[key]

    @lean_verified
    def from_helpers(self, key: int) -> int:
        self._ensure(key).n += 1
        if (seat := self._maybe(key + 1)) is not None:
            seat.n += 2
        held = self._first_held()
        if held:
            held.held = False
        return total(self.seats.values())

    @lean_verified
    def made_and_changed(self, key: int) -> int:
        new = self._opened()
        self.seats[new.n].held = True
        seat = self.seats[key] = Seat(held=new.held)
        seat.n += 1
        return seat.n

    @lean_verified
    def helper_raises_first(self, keys: list[int]) -> None:
        seat = self._checked(keys[0])
        seat.n = 0

    @lean_verified
    def by_keys(self) -> None:
        for key in self.seats:
            self.seats[key].n += key
        for seat in self.seats.values():
            self._note(seat)

    @lean_verified
    def picked(self) -> list[int]:
        held = [seat for seat in self.seats.values() if seat.held]
        for seat in held:
            seat.n -= 1
        return [seat.n for seat in held]

    @lean_verified
    def picked_by_a_helper(self) -> None:
        seat = lowest(list(self.seats.values()))
        if seat is not None:
            seat.held = True


@lean_verified
def in_sorted_order(seats: list[Seat]) -> None:
    left = 5
    for seat in sorted(seats, key=lambda seat: seat.n, reverse=True)[:2]:
        left, seat.n = left - seat.n, left
    sorted(seats, key=lambda seat: seat.n)[0].held = True


@lean_verified
def appended_and_changed(seats: list[Seat], n: int) -> None:
    seat = Seat(n)
    seats.append(seat)
    seat.n += seats[-1].n


@lean_verified
def retried(heap: list[Job]) -> Job:
    job = heapq.heappop(heap)
    job.tries += 1
    return job


@dataclass
class Counts:
    counts: dict[int, int]

    @lean_verified
    def halve(self) -> None:
        for key, count in self.counts.items():
            self.counts[key] = count // 2


@dataclass
class Rotating:
    cells: dict[int, int]
    at: int = 0

    def __getitem__(self, key: int) -> int:
        self.at += 1
        return self.cells.get(key, 0)

    def __setitem__(self, key: int, value: int) -> None:
        self.cells[key] = value


@lean_verified
def key_is_read_once(table: Rotating) -> None:
    table[table.at] += 1


class Rank(IntEnum):
    LOW = 0
    HIGH = 1


@lean_verified
def raised(rank: Rank) -> Rank:
    return Rank(min(rank + 1, Rank.HIGH))


@lean_verified(fixtures=[(1,), (1, 2, 3, 4)])
def last_few(first: int, *rest: int) -> list[int]:
    kept = deque([first], maxlen=3)
    kept.extend(list(rest))
    return list(kept)


def above(seats: list[Seat], least: int) -> list[Seat]:
    return [seat for seat in seats if seat.n > least]


def stepped(seat: Seat) -> int:
    seat.n += 1
    return seat.n


@lean_verified
def picked_by_a_total(seats: list[Seat], others: list[Seat]) -> list[int]:
    for seat in above(seats, sum(seat.n for seat in others)):
        seat.held = True
    for seat in seats:
        if seat.held:
            break
    else:
        return []
    return [stepped(seat) for seat in seats]


@lean_verified
def newest_first(ns: list[int]) -> list[int]:
    kept: deque[int] = deque(maxlen=2)
    for n in ns:
        kept.appendleft(n)
    else:
        return list(kept)
