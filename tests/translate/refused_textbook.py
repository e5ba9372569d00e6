"""Close to what `exact_textbook.py` does, and with no exact model. A comment has words of the line's refusal."""

import copy
import heapq
import math
import sys
from collections import deque
from functools import cache
from itertools import zip_longest

from pytest_code2lean import lean_verified


def marked(items):
    items[0] = 1
    return items


def marked_or_new(items):
    items[0] = 1
    return items if items[-1] else []


@lean_verified
def changes_what_was_given_back(xs: list[int]) -> int:
    ys = list(xs)
    same = marked(ys)
    same.append(1)  # under another name
    return len(ys)


@lean_verified
def changes_what_may_have_been_given_back(xs: list[int]) -> int:
    ys = list(xs)
    same = marked_or_new(ys)
    ys.append(1)  # under another name
    return len(same)


@lean_verified
def changes_a_row_that_was_given_back(n: int) -> int:
    rows = [[n]]
    same = marked(rows[0])
    same.append(1)  # under another name
    return len(rows[0])


@lean_verified
def shares_rows_with_a_copy(n: int) -> int:
    rows = [[n]]
    other = copy.copy(rows)
    other.reverse()
    other[0].append(1)  # under another name
    return len(rows[0])


@lean_verified
def returns_infinities(n: int) -> list[int]:  # infinity
    return [n, math.inf]


@lean_verified
def rounds_without_a_bound(n: int) -> int:
    return int(n**0.5)  # bound the integers


@lean_verified
def asks_for_the_very_class(n: int, pair: tuple[int, int]) -> bool:
    if type(pair) is tuple:  # very class
        return True
    return type(n) is int  # tests for a bool


@lean_verified
def prints_elsewhere(n: int) -> int:
    print(n, file=sys.stderr)  # only with literals
    return n


@lean_verified(ensures=lambda result: result is not False)
def keeps_false_as_zero(xs: list[int]) -> int | bool:
    found = False
    for x in xs:
        found = x  # a bool is kept as an int
    return found


@lean_verified(ensures=lambda result: result is not False)
def masks_a_bool_with_a_bool(n: int, m: int) -> int | bool:
    return (True if n > 3 else 1) & (m != n)  # a bool is kept as an int


@lean_verified(ensures=lambda result: result is not False)
def masks_a_bool_twice(n: int, m: int) -> int | bool:
    return (n > 3 or n) ^ (m > 0) | (m == n)  # a bool is kept as an int


@lean_verified(ensures=lambda result: result is not False)
def returns_its_default(n: int, missing: int = False) -> int | bool:  # is a bool that is kept as an int
    return n if n > 0 else missing


@lean_verified(ensures=lambda result: result is not False)
def masks_its_default(n: int, flag: int = True) -> int | bool:  # is a bool that is kept as an int
    return flag & (n != 7)


@lean_verified(requires=lambda n, verbose: n > 0 or not verbose)
def leaves_a_flag_open(n: int, verbose: bool) -> int:
    if verbose:
        print(n * 1j)  # complex
    return n


@lean_verified
def changes_a_row_that_has_moved(n: int) -> int:
    grid = [[n], [0]]
    row = grid[0]
    grid.reverse()
    row.append(1)  # under another name
    return len(grid[0])


@lean_verified
def changes_a_row_after_its_index(n: int) -> int:
    grid = [[n], [0]]
    row = grid[n]
    n = 0
    row.append(1)  # under another name
    return len(grid[0])


@lean_verified
def changes_a_repeated_row(n: int) -> int:
    grid = [[n]] * 2
    for row in grid:
        row.append(1)  # several places
    return len(grid[0])


@lean_verified
def grows_the_row_that_it_goes_through(n: int) -> int:
    grid = [[n]]
    for row in grid:
        for value in row:
            if value > 0:
                grid[0].append(0)  # by a loop
    return len(grid[0])


@lean_verified
def changes_what_may_still_be_the_argument(xs: list[int], n: int) -> None:
    xs.append(1)
    if n:
        xs = []
    xs.append(2)  # under another name


@lean_verified
def assigns_to_the_list_that_it_grows(n: int) -> int:
    items = [n]
    for item in items:
        if item > 0:
            items.append(0)  # by a loop
        else:
            items = [1]
    return len(items)


@lean_verified
def adds_a_key_in_a_loop(table: dict[int, int]) -> None:
    for key in table:
        key += 1
        table[key] = 0  # by a loop


@lean_verified
def changes_and_assigns_a_nonlocal(n: int) -> int:
    items = [n]

    def renew():  # both changed in place and assigned
        nonlocal items
        items.append(1)
        items = []

    first = items
    renew()
    return len(first)


@lean_verified
def assigns_what_it_then_extends(n: int) -> int:
    items = [n]

    def renew():
        nonlocal items
        items = []
        return [1]

    items += renew()  # that it then changes
    return len(items)


@lean_verified
def changes_what_a_cache_read(n: int) -> int:
    @cache
    def shifted(k):
        return k + n

    def again():
        nonlocal n
        n += 1
        return shifted(0)

    first = shifted(0) + again()  # may have changed
    n += 1
    return first + shifted(0)  # may have changed


@lean_verified
def reads_an_iterator_twice(xs: list[int]) -> int:
    items = iter(xs)
    first = sum(items)

    def nothing():
        return 0

    return first + nothing() + sum(items)  # more than once


@lean_verified
def changes_what_a_kept_generator_reads(xs: list[int], n: int) -> int:
    shifted = (x + n for x in xs)
    n += 1
    return sum(shifted)  # may have changed


@lean_verified
def changes_the_type_that_a_generator_tests(xs: list[int]) -> int:
    best, total = None, 0
    for first in (best is None for _ in xs):  # its generator reads
        total, best = total + first, 1
    last = None
    firsts = enumerate(last is None for _ in xs)
    last = 1
    return total + len(list(firsts))  # may have changed


def each(items):
    yield from items


def naturals():
    n = 0
    while True:
        yield n
        n += 1


@lean_verified
def changes_what_a_generator_reads(n: int) -> int:
    items = [n, n]
    same = items
    for item in each(items):
        same[1] = item + 1  # by a loop
    return len(same)


@lean_verified
def extends_a_list_from_itself(xs: list[int]) -> None:
    xs.extend(a for a, _ in zip_longest(xs, [0]))  # a generator or a key reads it


@lean_verified
def stops_an_endless_generator(n: int) -> int:
    for k in naturals():  # to its end
        if k > n:
            return k
    return 0


@lean_verified
def takes_a_deque_for_a_list(xs: list[int]) -> int:
    queue = deque(xs)
    queue.pop(0)  # takes no index
    heapq.heapify(queue)  # has no model
    n = len(queue[1:])  # has no model
    n += queue == xs  # has no model
    return n


@lean_verified
def heaps_what_has_no_order(xs: list[int]) -> int:
    heap = [{x: x} for x in xs]
    heapq.heapify(heap)  # has no model for
    return len(heap)


@lean_verified
def shows_the_order_of_a_set(xs: set[int], n: int) -> int:
    for x in xs:  # order of a set
        n = 2 * n + x
    for x in xs:  # order of a set
        n = max(n, x)
        n += 1
    for x in xs:  # order of a set
        if n > 0:
            n -= x
    for x in xs:  # order of a set
        if 6 // x:
            return 0
    for x in xs:  # order of a set
        n += x
        break
    for x in xs:  # order of a set
        xs.add(x + 1)
    return n


@lean_verified
def reads_the_last_of_a_set(xs: set[int]) -> int:
    last = 0
    for x in xs:
        last = x
    return last  # order of a set


@lean_verified
def spreads_a_list(xs: list[int]) -> int:
    return pow(*xs)  # `*` and `**`


def parses(text):
    complex(text)  # `complex`


def attach(table, key):
    table.get(key, []).append(1)  # may change the argument


@lean_verified
def ignores_the_results_of_refused_helpers(text: str, xs: list[int]) -> int:
    queue = deque(xs)
    items = iter(xs)

    def turn():
        queue.rotate(1)  # has no model

    def skip():
        next(items, None)  # may have no value

    parses(text)
    turn()
    print(skip())
    return queue[0] + sum(items)


@lean_verified
def ignores_the_result_of_a_hidden_change(n: int) -> int:
    table = {70_001: [0]}
    attach(table, n)
    return len(table[70_001])


def row_and_its_length(n):
    row = [n]
    yield row
    yield [len(row)]


@lean_verified
def changes_what_a_generator_still_holds(n: int) -> int:
    for row in row_and_its_length(n):
        n += row[0]
        row.append(1)  # by a loop
    return n


@lean_verified
def returns_the_first_of_a_set_as_a_nonlocal(xs: set[int]) -> int:
    found = 0

    def look():
        nonlocal found
        for x in xs:  # order of a set
            if x > 1:
                found = x
                return
        found = -1

    look()
    return found


@lean_verified
def replaces_a_range_that_a_generator_reads(n: int) -> int:
    columns = range(n)
    cells = (i + j for i in range(2) for j in columns)  # assigned more than once
    columns = range(3)
    return sum(cells)


@lean_verified
def changes_the_type_of_a_generators_source(xs: list[int]) -> int:
    items, total = list(xs), 0
    for gone in (items is None for _ in items):  # its generator reads
        items, total = None, total + gone
    return total


@lean_verified
def sorts_what_a_generator_reads(xs: set[int]) -> int:
    distinct = list(xs)
    each = (x for x in distinct)
    distinct.sort()  # under another name
    return sum(each)


@lean_verified
def keeps_a_message_as_a_nonlocal(words: list[str]) -> str:
    text = ""

    def check():
        nonlocal text
        text = f"{words}"  # `repr`
        raise ValueError(text)

    try:
        check()
    except ValueError:
        return text
    return ""


@lean_verified
def gives_a_nonlocal_another_type(n: int) -> int:
    def forget():  # `n` comes to hold
        nonlocal n
        n = "none"

    forget()
    return 0
