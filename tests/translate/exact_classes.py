"""Objects that change, special methods, and the types of application code. Each model must agree with CPython."""

from __future__ import annotations

import functools
import logging
import warnings
from collections import OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import Flag, auto
from typing import Generic, NotRequired, TypedDict, TypeVar

from pytest_code2lean import lean_verified

T = TypeVar("T")


class Overdrawn(UnicodeError):
    pass


@dataclass
class Account:
    balance: int = 0
    moves: list[int] = field(default_factory=list)

    def move(self, amount: int) -> None:
        self.moves.append(amount)
        if self.balance + amount < 0:
            raise Overdrawn
        self.balance += amount


class Bank:
    fee = 1

    def __init__(self) -> None:
        self.accounts: dict[str, Account] = {}
        self._log = logging.getLogger(__name__)
        self._reset()

    def _reset(self) -> None:
        self.refused = 0

    def __getitem__(self, name: str) -> Account:
        return self.accounts[name]

    def open(self, name: str, amount: int) -> None:
        account = self.accounts.setdefault(name, Account())
        account.balance += amount

    @lean_verified
    def transfer(self, source: str, target: str, amount: int) -> bool:
        giver, taker = self[source], self.accounts.get(target)
        if taker is None:
            return False
        taker.move(amount)
        try:
            giver.move(-amount)
        except Overdrawn:
            self._log.warning("%s is short", giver, exc_info=True)
            self.refused += 1
        finally:
            for account in self.accounts.values():
                account.balance -= self.fee
        return taker.balance > giver.balance


@lean_verified
def made_and_changed(amounts: list[int]) -> Bank:
    bank, held = Bank(), [Account(5), Account()]
    for amount in amounts[:3]:
        bank.open("a" if amount > 1 else "b", amount)
        for account in held:
            account.balance += amount
    bank.refused = held[0].balance
    warnings.warn("made", UserWarning, stacklevel=2) if not amounts else None
    return bank


@functools.total_ordering
class Length:
    def __init__(self, size: int) -> None:
        self.size = size

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Length) and self.size // 2 == other.size // 2

    def __lt__(self, other: Length) -> bool:
        return self.size < other.size

    def __add__(self, other: Length) -> Length:
        return Length(self.size + other.size)

    def __rmul__(self, times: int) -> Length:
        return Length(self.size * times)

    def __neg__(self) -> Length:
        return Length(-self.size)

    def __bool__(self) -> bool:
        return self.size > 2

    def __str__(self) -> str:
        return f"{self.size} m"

    @property
    def half(self) -> int:
        return self.size // 2

    @half.setter
    def half(self, value: int) -> None:
        self.size = 2 * value


class Rope(Length):
    def __init__(self, size: int, knots: int) -> None:
        super().__init__(size - knots)
        self.knots = knots


@dataclass(order=True)
class Job:
    rank: int
    name: str = field(compare=False)
    twice: int = field(init=False, compare=False)

    def __post_init__(self) -> None:
        self.twice = 2 * self.rank


@lean_verified
def operators(a: int, b: int, jobs: list[int]) -> tuple[list[bool], str, list[str]]:
    x, y = Length(a), 2 * -Length(b)
    x += Length(Rope(a, b).size)
    y.half += 1
    ranked = sorted(Job(rank, str(at)) for at, rank in enumerate(jobs))
    tests = [x <= y, x > y, x >= y, x != y, bool(x), Job(a, "") == Job(b, "b")]
    return tests, f"{sum([x], y)}", [job.name + str(job.twice) for job in ranked]


class Recent(Generic[T]):
    def __init__(self) -> None:
        self._seen: OrderedDict[T, int] = OrderedDict()
        self._queue: deque[T] = deque()
        self._places: dict[T, list[int]] = defaultdict(list)

    def __len__(self) -> int:
        return len(self._seen)

    def __iter__(self) -> Iterator[T]:
        return iter(self._queue)

    def __contains__(self, item: T) -> bool:
        return item in self._seen

    @lean_verified
    def see(self, item: T, first: bool) -> T | None:
        self._seen[item] = self._seen.get(item, 0) + 1
        self._seen.move_to_end(item, last=not first)
        self._places[item].append(len(self))
        self._queue.appendleft(item)
        return self._seen.popitem(last=False)[0] if len(self) > 2 else None


@lean_verified
def generic_at_text(words: list[str]) -> Iterator[str]:
    recent = Recent()
    for word in words:
        if word not in recent or not recent:
            recent.see(word, False)
    yield from list(recent)


class Right(Flag):
    READ = auto()
    WRITE = auto()
    ALL = READ | WRITE


class Grant(TypedDict):
    rights: Right
    note: NotRequired[str]


@dataclass(frozen=True)
class Fixed:
    cents: int


@lean_verified
def narrowed(rule: Fixed | int | str | None, grant: Grant, wanted: Right) -> Grant | int:
    match rule:
        case Fixed(cents):
            return cents + (~wanted ^ grant["rights"]).value
        case None:
            return {"rights": wanted & Right.READ}
    if isinstance(rule, str):
        grant["note"] = grant.get("note", "") + rule
        grant["rights"] |= wanted
        return len(grant["note"])
    return rule + (wanted in grant["rights"]) + ("note" in grant)


@dataclass
class Tree:
    weight: int
    children: list[Tree] = field(default_factory=list)

    def total(self, scale: Callable[[int], int]) -> int:
        return scale(self.weight) + sum(scale(child.weight) for child in self.children)


@lean_verified
def grown(tree: Tree, scale: Callable[[int], int]) -> Tree:
    tree.children.append(Tree(tree.total(scale)))
    return Tree(0, [Tree(len(child.children)) for child in tree.children])


@lean_verified
def noted(grant: Grant) -> str:
    try:
        return grant["note"]
    except KeyError:
        return "none"
