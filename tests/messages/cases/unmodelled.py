"""Each has a type with no model. Those named `wrong…` break their contracts."""

import threading
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from annotated_types import Ge

from pytest_code2lean import Case, lean_invariant, lean_law, lean_verified


@lean_verified(ensures=lambda result: result >= 0, pending="complex")
def wrong_parameter(z: complex, *, scale: Annotated[int, Ge(5)]) -> int:
    return -1 if z == 0 else scale


@lean_verified(requires=lambda n: 7000 <= n < 7100, ensures=lambda n, result: result.int == n)
def wrong_result(n: int) -> uuid.UUID:
    return uuid.UUID(int=min(n, 7040))


@lean_verified(ensures=lambda result: Path(result).parts)
def wrong_predicate(text: str) -> str:
    return text


@lean_verified(fixtures=[Case(1j, returns=2j)])
def wrong_fixture(z):
    return z


@lean_law
def wrong_law(key: uuid.UUID) -> None:
    assert key.int < 1000


class Job:
    def __init__(self, key: uuid.UUID, tries: int) -> None:
        if tries < 0:
            raise ValueError(tries)
        self.key, self.left = key, tries + 1

    @lean_verified(ensures=lambda self, after: after.self.left == self.left - 1)
    def wrong_method(self, z: complex) -> None:
        self.left -= 1 if self.left < 4 else 2


@lean_invariant(lambda self: self.size >= 0)
@dataclass
class Blob:
    key: uuid.UUID
    size: Annotated[int, Ge(0)]

    def wrong_invariant(self, by: int) -> None:
        self.size -= by


@lean_verified(requires=lambda jobs: jobs, ensures=lambda jobs, result, after: [*after.jobs, result] == jobs)
def take(jobs: list[Job]) -> Job:
    return jobs.pop()


@lean_verified(equals=lambda f, key: f(key.int), pending="UUID")
def apply(f: Callable[[int], int], key: uuid.UUID, *more: int, unit=None, **options: str) -> int:
    return f(key.int)


@lean_verified(ensures=lambda result: result > 0)
def slow(key: uuid.UUID, n: Annotated[int, Ge(0)]) -> int:
    while n % 8 == 2:
        pass
    return 1 + (n % 8 == 5 and sum(range(10**30)))


@lean_verified(ensures=lambda path: path.is_absolute() and Path.cwd() not in (path, *path.parents))
def touch(path: Path) -> None:
    return None


class Guarded:
    def __init__(self) -> None:
        self.lock, self.count = threading.Lock(), 0


@lean_verified(ensures=lambda guarded, after: after.guarded.count == guarded.count + 1)
def uncopyable(guarded: Guarded, z: complex) -> None:
    guarded.count += 1


@lean_verified(ensures=lambda result: result)
def undrawable(anything):
    return anything
