"""Methods with loops over their own fields, trees, and laws that build their objects."""

import pytest

from pytest_code2lean.checker import Chunk

PRELUDE = """
import heapq
from collections import OrderedDict, deque
from dataclasses import dataclass
"""
CACHE = """
class Cache:
    def __init__(self, size: int) -> None:
        self.size = size
        self.data: OrderedDict[str, int] = OrderedDict()

    def put(self, key: str, value: int) -> None:
        self.data[key] = value
        self.data.move_to_end(key)
        while len(self.data) > self.size:
            self.data.popitem(last=False)

@lean_law(requires=lambda a, b, c: a != b and b != c and a != c)
def f(a: str, b: str, c: str, n: int) -> bool:
    cache = Cache(2)
    cache.put(a, n)
    cache.put(b, n)
    cache.put(a, n)
    cache.put(c, n)
    return KEPT in cache.data
"""
#: Each with a word of the proof that it should get.
TRUE = {
    "scenario": ("py_stepping", CACHE.replace("KEPT", "a")),
    "a loop that pops a field": (
        "py_objects",
        """
class Window:
    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.hits: deque[int] = deque()

    @lean_verified(
        ensures=lambda self, after: len(after.self.hits) <= len(self.hits) and after.self.limit == self.limit
    )
    def f(self, now: int) -> None:
        while self.hits and self.hits[0] < now:
            self.hits.popleft()
""",
    ),
    "a limit that the constructor set": (
        "py_objects",
        """
class Recent:
    def __init__(self) -> None:
        self.items: deque[int] = deque(maxlen=3)

    @lean_verified(ensures=lambda item, after: len(after.self.items) <= 3 and after.self.items[-1] == item)
    def f(self, item: int) -> None:
        self.items.append(item)
""",
    ),
    "a heap": (
        "pushed_length",
        """
class Agenda:
    def __init__(self) -> None:
        self.heap: list[tuple[int, int]] = []

    @lean_verified(ensures=lambda self, after: len(after.self.heap) == len(self.heap) + 1)
    def f(self, due: int) -> None:
        heapq.heappush(self.heap, (due, len(self.heap)))
""",
    ),
    "entries that are dropped in a loop": (
        "AnyIn",
        """
@lean_verified(ensures=lambda now, after: all(until > now for until in after.table.values()))
def f(table: dict[str, int], now: int) -> None:
    for key, until in list(table.items()):
        if until <= now:
            del table[key]
""",
    ),
    "properties that may raise, and one with a loop": (
        "helper",
        """
STEPS = ((100, 3), (10, 2))

@dataclass
class Player:
    scores: list[int]

    @property
    def last(self) -> int:
        return self.scores[-1] if self.scores else 0

    @property
    def tier(self) -> int:
        for least, tier in STEPS:
            if self.last >= least:
                return tier
        return 1

@lean_verified(requires=lambda more: more >= 0, ensures=lambda player, after: after.player.tier >= player.tier)
def f(player: Player, more: int) -> None:
    player.scores.append(player.last + more)
""",
    ),
    "a tree": (
        "py_induction",
        """
@dataclass
class Node:
    left: "Node | None"
    right: "Node | None"

def size(node: Node | None) -> int:
    return 0 if node is None else 1 + size(node.left) + size(node.right)

@lean_verified(ensures=lambda node, result: 0 <= result <= size(node))
def f(node: Node | None) -> int:
    return 0 if node is None else 1 + max(f(node.left), f(node.right))
""",
    ),
}


@pytest.mark.parametrize(("word", "source"), TRUE.values(), ids=TRUE)
def test_it_is_proved(checker, search, sampler, word, source):
    chunks, attempt = search(PRELUDE + source, sampler)
    assert attempt.proof, attempt.explanation
    assert word in attempt.proof
    assert checker.check((*chunks, Chunk(attempt.proof, trusted=False))).failure is None
