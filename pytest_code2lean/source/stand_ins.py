"""Functions of the standard library that are written in C, in the Python that has a model.

Each gives what CPython's gives, and leaves its arguments as that does. `lowering.standard` says which call is which.
They are read as any helper is, so `difftest` compares them with the real ones on each branch.
"""

from collections import Counter
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


def _rise(heap: list[Any], top: int, at: int) -> None:
    while at > top and heap[at] < heap[(at - 1) // 2]:
        parent = (at - 1) // 2
        heap[at], heap[parent] = heap[parent], heap[at]
        at = parent


def _sink(heap: list[Any], top: int) -> None:
    """Down to a leaf and up again. Stopping on the way down would leave another heap than CPython's, given ties."""
    at = top
    while 2 * at + 1 < len(heap):
        child = 2 * at + 1
        if child + 1 < len(heap) and not heap[child] < heap[child + 1]:
            child += 1
        heap[at], heap[child] = heap[child], heap[at]
        at = child
    _rise(heap, top, at)


def heapify(heap: list[T]) -> None:
    for top in reversed(range(len(heap) // 2)):
        _sink(heap, top)


def heappush(heap: list[T], item: T) -> None:
    heap.append(item)
    _rise(heap, 0, len(heap) - 1)


def heapreplace(heap: list[T], item: T) -> T:
    least = heap[0]
    heap[0] = item
    _sink(heap, 0)
    return least


def heappop(heap: list[T]) -> T:
    last = len(heap) - 1
    heap[0], heap[last] = heap[last], heap[0]
    least = heap.pop()
    _sink(heap, 0)
    return least


def heappushpop(heap: list[Any], item: T) -> T:
    if heap and heap[0] < item:
        item = heapreplace(heap, item)
    return item


def append_each(queue: Any, items: list[Any]) -> None:
    """`extend`, on a deque with a `maxlen`."""
    for item in items:
        queue.append(item)


def nsmallest(count: int, items: list[Any]) -> list[Any]:
    return sorted(items)[: max(count, 0)]


def nlargest(count: int, items: list[Any]) -> list[Any]:
    return sorted(items, reverse=True)[: max(count, 0)]


def product_of_two(xs: list[T], ys: list[T]) -> list[tuple[T, T]]:
    return [(x, y) for x in xs for y in ys]


def product_of_three(xs: list[T], ys: list[T], zs: list[T]) -> list[tuple[T, T, T]]:
    return [(x, y, z) for x in xs for y in ys for z in zs]


def product(pools: list[list[T]], repeat: int) -> list[tuple[T, ...]]:
    if repeat < 0:
        raise ValueError
    picks: list[list[T]] = [[]]
    for pool in pools * repeat:
        picks = [[*pick, item] for pick in picks for item in pool]
    return [tuple(pick) for pick in picks]


def combinations_of_two(xs: list[T]) -> list[tuple[T, T]]:
    return [(xs[i], xs[j]) for i in range(len(xs)) for j in range(i + 1, len(xs))]


def combinations_of_three(xs: list[T]) -> list[tuple[T, T, T]]:
    size = len(xs)
    return [(xs[i], xs[j], xs[k]) for i in range(size) for j in range(i + 1, size) for k in range(j + 1, size)]


def combinations(pool: list[T], count: int) -> list[tuple[T, ...]]:
    if count < 0:
        raise ValueError
    picks: list[list[int]] = [[]]
    for _ in range(min(count, len(pool) + 1)):
        picks = [[*pick, at] for pick in picks for at in range(max(pick, default=-1) + 1, len(pool))]
    return [tuple(pool[at] for at in pick) for pick in picks]


def permutations_of_two(xs: list[T]) -> list[tuple[T, T]]:
    return [(xs[i], xs[j]) for i in range(len(xs)) for j in range(len(xs)) if i != j]


def permutations(pool: list[T], count: int) -> list[tuple[T, ...]]:
    if count < 0:
        raise ValueError
    picks: list[list[int]] = [[]]
    for _ in range(min(count, len(pool) + 1)):
        picks = [[*pick, at] for pick in picks for at in range(len(pool)) if at not in pick]
    return [tuple(pool[at] for at in pick) for pick in picks]


def zip_longest(xs: list[T], ys: list[T], fill: T) -> list[tuple[T, T]]:
    size = max(len(xs), len(ys))
    return list(zip(xs + [fill] * (size - len(xs)), ys + [fill] * (size - len(ys)), strict=False))


def columns(rows: list[list[T]]) -> list[tuple[T, ...]]:
    """`zip(*rows)`."""
    return [tuple(row[at] for row in rows) for at in range(min((len(row) for row in rows), default=0))]


def accumulate(items: list[T], step: Callable[[T, T], T]) -> list[T]:
    totals = items[:1]
    for item in items[1:]:
        totals.append(step(totals[-1], item))
    return totals


def count_each(counts: Counter[T], items: list[T], step: int) -> None:
    """`Counter.update` and `subtract`."""
    for item in items:
        counts[item] += step


def count_all(counts: Counter[T], others: Any, sign: int) -> None:
    """The same, given a dict."""
    for item, count in others.items():
        counts[item] += sign * count


def maketrans(old: str, new: str) -> dict[int, int]:
    if len(old) != len(new):
        raise ValueError
    return {ord(x): ord(y) for x, y in zip(old, new, strict=False)}


def maketrans_dropping(old: str, new: str, dropped: str) -> dict[int, int | None]:
    return {**maketrans(old, new), **{ord(x): None for x in dropped}}


def translate(text: str, table: dict[int, Any]) -> str:
    codes = [table.get(ord(x), ord(x)) for x in text]
    return "".join([chr(code) for code in codes if code is not None])


def replacements(replace: Callable[[Any], str], matches: list[Any]) -> list[str]:
    return [replace(match) for match in matches]
