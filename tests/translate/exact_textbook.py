"""Idioms of textbook code, whose models must agree with CPython."""

import copy
import heapq
import logging
import math
import operator
from collections import Counter, defaultdict, deque
from functools import lru_cache, reduce
from itertools import accumulate, chain, combinations, count, permutations, product, zip_longest

from pytest_code2lean import lean_verified

LOG = logging.getLogger(__name__)


def partition(items, low, high):
    wall = low
    for at in range(low, high):
        if items[at] < items[high]:
            items[at], items[wall] = items[wall], items[at]
            wall += 1
    items[wall], items[high] = items[high], items[wall]
    return wall


def sort_between(items, low, high):
    if low >= high:
        return items
    wall = partition(items, low, high)
    items = sort_between(items, low, wall - 1)
    return sort_between(items, wall + 1, high)


@lean_verified
def helpers_give_their_argument_back(xs: list[int], rows: list[list[int]]) -> list[int]:
    try:
        xs = sort_between(xs, 0, len(xs) - 1)
    except TypeError:
        return []
    xs.append(len(sort_between(rows[0], 0, 1)))
    return sort_between(xs, 0, len(xs) - 1) + sum(copy.copy(rows), [])  # noqa: RUF017


def pops_and_may_give_back(items):
    if len(items) < 2:
        return items
    pivot = items.pop()
    return [*pops_and_may_give_back([x for x in items if x <= pivot]), pivot]


@lean_verified(fixtures=[([3, 1, 2], 2), ([], None)])
def guards_and_prints(items, wanted, verbose=False):
    if type(items) is not list or type(wanted) in (str, bytes):
        raise TypeError("not {} or {}".format(str(type(items)), type(wanted).__name__))
    print("looking for", wanted, *items, f"{items[0]}", sep=", ")
    if wanted in items:
        return pops_and_may_give_back(copy.deepcopy(items))[-1]
    return False


@lean_verified
def infinite_sentinels(xs: list[int], n: int) -> int:
    least, most = float("inf"), -math.inf
    costs = [0] + [math.inf] * (n % 5)
    for x in xs:
        if x < least:
            least = x
        most = max(most, x)
        costs[-1] = min(costs[-1], costs[x % len(costs)] + 1)
    if costs[-1] == math.inf or most <= -least:
        return -1
    return most - least + costs[-1]


@lean_verified(requires=lambda a, b: abs(a) < 2**53 and abs(b) < 2**53, fixtures=[(2**53 - 1, 2**53 - 2, [])])
def rounded_floats(a: int, b: int, xs: list[int]) -> list[int]:
    by_literal = [int(a / 3), math.floor(a / 3), math.ceil(a / 3), int(len(xs) / 2), math.ceil(len(xs) / 2)]
    return [*by_literal, int(a / b), math.floor(a / b), math.ceil(a / b), int(math.sqrt(a // 4))]


def find(items, wanted, at):
    if at >= len(items):
        return False
    return at if items[at] == wanted else find(items, wanted, at + 1)


@lean_verified(
    requires=lambda xs: len(xs) != 1,
    ensures=lambda xs, n, result: n not in xs if result is False else xs[result] == n and result >= 0,
    allow_weak=True,
)
def an_index_or_false(xs: list[int], n: int) -> int | bool:
    return find(xs, n, 0) if xs else False


def halves(n):
    if n <= 0:
        yield 10 // (n + 1)
        return
    yield n
    yield from halves(n // 2)


@lean_verified(requires=lambda xs, n: xs and abs(n) < 2**48, fixtures=[([1], 2**48 - 1), ([1], (2**24 - 1) ** 2)])
def stores_under_a_second_name(xs: list[int], n: int) -> list[int]:
    if not xs:
        return "empty"
    items = xs
    items[0] = int(abs(n) ** 0.5)
    xs.append(len(items))
    return items + sorted(halves(n % 7 - 1)) + list(halves(-3))


@lean_verified
def pops_from_either(xs: list[int], n: int) -> list[int]:
    if not xs:
        text = f"{xs} of {type(xs)} is empty, {1 // n}"
        raise ValueError(text)
    left, right, merged, counts = xs[::2], xs[1::2], [], {x: x % 3 for x in xs}
    while left and right:
        merged.append((left if left[0] <= right[0] else right).pop(0))
    return [*merged, *left, *right, max(counts, key=counts.get)]


def best_of(items, better=operator.lt, as_text=False):
    best = items[0]
    for item in items:
        best = item if better(item, best) else best
    if as_text:
        return f"{best / 2}"
    return best


@lean_verified(requires=lambda verbose: not verbose, allow_weak=True)
def flags_and_functions_as_arguments(xs: list[int], verbose: bool) -> tuple[int, int, str]:
    if verbose:
        print(len(xs) * 1j)
    LOG.debug("%s starts with %s", xs, xs[0])
    text = str([xs, []]).translate(str.maketrans("[]", "()", " ")).translate(str.maketrans("1", "l"))
    return best_of(xs), best_of(xs, better=lambda a, b: a % 3 > b % 3), text


@lean_verified(requires=lambda grid: len(grid) < 9, allow_weak=True)
def changes_rows_under_their_own_names(grid: list[list[int]], n: int) -> int:
    for i, row in enumerate(grid):
        for j, value in enumerate(row):
            row[j] = value + i
            grid[i][-1] += 1
        row.append(n)
    same = grid
    first = grid[0]
    first[0], seen = 5, sum(first)
    first.reverse()
    same.append([seen])
    return len(same) + len(grid) + seen + (n and len(grid[0]))


def gathers(n: int, found: list[int] | None = None) -> list[int]:
    if found is None:
        found = []
    found.append(n)
    return gathers(n - 1, found) if n > 0 else found


@lean_verified(requires=lambda seen: seen is None, allow_weak=True)
def changes_and_then_assigns(xs: list[int], seen: set[int] | None = None) -> list[int]:
    if seen is None:
        seen = set()
    if xs == "" or xs == ():
        return f"no list: {len(xs)}"
    for x in xs:
        if x % 4 == 1:
            xs.remove(x)
        seen.add(x)
    xs = [*xs[1:], len(seen)]
    xs.append(1)
    table, filled, least = [None] * 2, [None] * 2, [math.inf] * 2
    table[0] = [0]
    table[0][0], filled[0], filled[1], least[0], least[1] = 5, len(xs), 3, 2, min(least[0], len(xs))
    del seen
    xs += [*gathers(len(xs) % 3), table[0][0], sum(filled), max(filled), min(least)]
    return xs + least


@lean_verified(requires=lambda xs: len(xs) < 7, allow_weak=True)
def nested_functions_keep_state(xs: list[int]) -> tuple[int, int | None, list[int]]:
    calls, best, seen = 0, None, {}

    def visit(at):
        nonlocal calls, best
        calls += 1
        if at >= len(xs):
            return 0
        if best is None or xs[at] > best:
            best = xs[at]
        seen[at] = calls + sum(visit(at + step) for step in (1, 2))
        return seen[at] - calls

    @lru_cache(maxsize=None)  # noqa: UP033
    def ways(at):
        return 1 if at >= len(xs) else ways(at + 1) + xs[at] * ways(at + 2)

    return calls + visit(0) + calls + ways(0), best, list(seen.values())


@lean_verified(allow_weak=True)
def comprehensions_that_need_loops(xs: list[int], rows: list[list[int]]) -> tuple[list[int], bool, int]:
    left = list(xs)
    taken = [left.pop() - x for x in xs[::2] if (last := x) != 1]
    found = any(left.pop() > a + b for a, b in rows for _ in range(2))
    multiple = reduce(lambda a, b: a * b // math.gcd(a, b), xs[:3], 1)
    return taken + left + reduce(lambda a, b: [b, *a], xs, []), found, multiple + (last if taken else 0)


def inverses(items):
    for item in items:
        yield 60 // (item + 7)


def both_ways(items):
    yield items[:]
    yield items[::-1]


def trace(items):
    LOG.debug("at %s", items)


@lean_verified(allow_weak=True)
def generators_read_one_by_one(xs: list[int]) -> list[int]:
    for way in both_ways(xs):
        trace(way)
    positions = range(len(xs))
    halves = (12 // x for x in xs if x != 3)
    out = [sum(i * j for i in positions for j in positions), sum(inverses(xs))]
    for half in halves:
        if half < 0:
            break
        out.append(half)
    for at in positions[::-1] if len(xs) % 2 else positions:
        out.append(at)
    for at, inverse in enumerate(inverses(xs)):
        out.append(at + inverse)
    for k in count(1, 2):
        if k > len(out):
            return out + [k * d for d in map(int, str(k))]


@lean_verified(allow_weak=True)
def queues_and_heaps(xs: list[int]) -> list[int]:
    queue, heap = deque(xs), [x % 4 for x in xs * 2]
    queue.appendleft(queue.pop() + queue[0] if len(queue) > 1 else 0)
    heapq.heapify(heap)
    while queue:
        heapq.heappush(heap, queue.popleft() % 5)
        heapq.heappush(heap, heapq.heappushpop(heap, len(queue) % 3) + heapq.heappop(heap))
    return [*heap, heapq.heappop(heap[:1]), *heapq.nlargest(2, xs), *heapq.nsmallest(len(xs) - 2, xs)]


@lean_verified(requires=lambda xs, k: len(xs) < 5 and -2 < k < 4, allow_weak=True)
def picks_and_stars(xs: list[int], k: int) -> list[list[int]]:
    pairs = [*product(xs, repeat=2), *combinations(xs, 2), *permutations(xs, 2), *zip_longest(xs, [k], fillvalue=9)]
    threes = [*product(xs, [1], xs), *combinations(xs, 3)]
    longer = [*product(xs, repeat=k), *combinations(xs, k), *permutations(xs, k), *zip(*[xs, xs[1:]])]
    folded = [max(*xs, k, 0), math.gcd(*xs), math.lcm(*xs), *accumulate(xs, max), *accumulate(xs, initial=k)]
    return [[operator.sub(*pair) for pair in pairs], list(chain(*threes)), *map(list, longer), folded]


@lean_verified(allow_weak=True)
def counters_and_tables(xs: list[int], ys: list[int]) -> tuple[list[tuple[int, int]], list[int], bool]:
    counts, depth, after = Counter(xs), defaultdict(lambda: -1), defaultdict(list)
    counts.subtract(ys)
    for key in counts:
        counts[key] *= 2
    for key, value in counts.items():
        counts[key] = value + 1
    for x, y in zip(xs, ys):
        after[x % 3].append(y % 3)

    def visit(node):
        depth[node] += 1
        for other in after[node]:
            if other not in depth:
                visit(other)

    visit(0)
    shared = counts.keys() & set(ys)
    return counts.most_common(2), [depth[x] for x in xs] + sorted(shared), len(depth.values()) > 2


def has_even_half(n):
    return n and [6 // (n - 8)] and n // 2 % 2 == 0


@lean_verified(allow_weak=True)
def loops_over_sets(xs: list[int]) -> list[int]:
    members, total, longest, halves = {x % 9 for x in xs}, 0, 0, set()
    for x in members:
        end = x
        while end in members:
            end += 1
        if end - x > longest:
            longest = end - x
        total -= x
        halves.add(x // 2)
    for half in halves:
        if half == 4:
            return []
    total += any(has_even_half(x) for x in members)
    distinct = list(set(xs))
    distinct.sort()
    return [total, longest, *sorted(halves), *distinct, int(all(12 % (x + 1) for x in members))]


@lean_verified(
    requires=lambda a, b: abs(a) < 2**48 and abs(b) < 2**24, fixtures=[(2**48 - 1, 2**24 - 1), (49, 7)], allow_weak=True
)
def floats_between_ints(a: int, b: int) -> tuple[list[bool], list[int]]:
    size = abs(a)
    by_two = [b < a / 2, b <= a / 2, a / 2 < b, a / 2 <= b, a / 2 == b, a / b != 7, b > 0.5, b >= -1.5]
    by_root = [b < math.sqrt(size), math.sqrt(size) >= b, b == size**0.5]
    rounded = [int(math.sqrt(size) + 1), math.ceil(size**0.5), math.floor(float(a / b)), a % int(1e9 + 7)]
    rounded.append(int(math.pow(a % 200 - 100, b % 8)))
    return by_two + by_root, rounded
