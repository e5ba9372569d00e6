"""Contracts for the unedited functions of pygorithm 1.0.4 (`pip install --no-deps pygorithm==1.0.4`).

A language model wrote the contracts, without reading or running the prover, and tested them on random inputs. They
cover every public, deterministic function that takes and returns plain data, but for these, which are wrong on ordinary
inputs:

- `binary_knapsack.knapsack` can pack the last item twice: it gives 2 for `(2, [1], [1])`.
- `lis.longest_increasing_subsequence` gives `[3, 1, 2]` as the subsequence of `[3, 1, 2]`.
- `interpolation_search.search` divides by zero on `([5], 5)`.
- `quick_select.search` and `select` take their pivot from outside the range that they search.
- `ternary_search.search` probes outside the range that it searches, and can recurse without end.
- `Heap.parent_idx` does not undo `right_child_idx`.

These are not about plain data: `lcm_using_gcd.lcm_using_gcd` and `fractional_knapsack.knapsack` return floats,
`binary_utils.pad` takes a class, and the three `reverse_path` methods take linked nodes.
"""

import math
import string as alphabets
from itertools import pairwise

from pygorithm.binary import ascii as ascii_codes
from pygorithm.binary import base2, base10, base16, binary_utils
from pygorithm.data_structures.heap import Heap
from pygorithm.fibonacci import generator, goldenratio, memoization, recursion
from pygorithm.greedy_algorithm import activity_selection
from pygorithm.math import conversion, factorial, lcm, lcm_using_gcd, matrix_operations, sieve_of_eratosthenes
from pygorithm.searching import (
    binary_search,
    breadth_first_search,
    depth_first_search,
    exponential_search,
    linear_search,
    quick_select,
)
from pygorithm.sorting import (
    bubble_sort,
    bucket_sort,
    counting_sort,
    heap_sort,
    insertion_sort,
    merge_sort,
    quick_sort,
    selection_sort,
    shell_sort,
)
from pygorithm.strings import anagram, isogram, manacher_algorithm, palindrome, pangram

from pytest_code2lean import lean_verified

# binary


def is_binary(text: str) -> bool:
    return text != "" and all(c in "01" for c in text)


def is_hex(text: str) -> bool:
    return text != "" and all(c in "0123456789ABCDEF" for c in text)


def nibbles(n: int) -> str:
    """The binary digits of n, with zeros in front to fill the first group of four."""
    return format(n, "b").zfill(4 * len(format(n, "x")))


def binary_codes(string: str, visualize: bool, as_string: bool) -> list[str] | str:
    codes = [nibbles(ord(c)) for c in string]
    return " ".join(codes) if as_string else codes


def separated(binary_array: list[str], delimiter: str) -> str:
    text = ""
    for i, item in enumerate(binary_array):
        text += item if i == 0 else delimiter + item
    return text


lean_verified(
    name="ascii.to_base16",
    types={"string": str, "visualize": bool, "return": list[str]},
    requires=[lambda visualize: not visualize, lambda string: all(0 < ord(c) < 128 for c in string)],
    equals=lambda string, visualize: [format(ord(c), "X") for c in string],
    fixtures=[("Lean", False), ("\n", False), ("", False)],
)(ascii_codes.to_base16)

lean_verified(
    name="ascii.to_base2",
    types={"string": str, "visualize": bool, "as_string": bool, "return": list[str] | str},
    requires=[lambda visualize: not visualize, lambda string: all(0 < ord(c) < 128 for c in string)],
    equals=binary_codes,
    fixtures=[("Lean", False, False), ("a\tb", False, True), ("", False, False)],
)(ascii_codes.to_base2)

# The next two divide as floats, which is exact below 2**53.
lean_verified(
    name="base10.to_base2",
    types={"n": int, "visualize": bool, "return": int},
    requires=lambda n, visualize: 0 < n < 2**53 and not visualize,
    equals=lambda n, visualize: int(format(n, "b")),
    fixtures=[(1, False), (10, False), (255, False)],
)(base10.to_base2)

lean_verified(
    name="base10.to_base16",
    types={"n": int, "visualize": bool, "return": str},
    requires=lambda n, visualize: 0 < n < 2**53 and not visualize,
    equals=lambda n, visualize: format(n, "X"),
    fixtures=[(1, False), (16, False), (48879, False)],
)(base10.to_base16)

# Here and below, a bound of 1000 digits keeps clear of Python's limit on converting between int and str.
lean_verified(
    name="base16.to_base2",
    types={"h": str, "visualize": bool, "return": int},
    requires=lambda h, visualize: is_hex(h) and len(h) <= 1000 and not visualize,
    equals=lambda h, visualize: int(format(int(h, 16), "b")),
    fixtures=[("0", False), ("2F", False), ("0BEEF", False)],
)(base16.to_base2)

# It adds floats, which is exact up to 13 digits.
lean_verified(
    name="base16.to_base10",
    types={"h": str, "visualize": bool, "return": int},
    requires=[
        lambda visualize: not visualize,
        lambda h: is_hex(h.removeprefix("0x")) and len(h.removeprefix("0x")) <= 13,
    ],
    equals=lambda h, visualize: int(h, 16),
    fixtures=[("0", False), ("2F", False), ("0xBEEF", False)],
)(base16.to_base10)

lean_verified(
    name="base16.to_ascii",
    types={"h_array": list[str], "visualize": bool, "return": str},
    requires=[
        lambda visualize: not visualize,
        lambda h_array: all(is_hex(h) and len(h) <= 2 and int(h, 16) < 128 for h in h_array),
    ],
    equals=lambda h_array, visualize: "".join(chr(int(h, 16)) for h in h_array),
    fixtures=[(["4F", "4B"], False), (["A"], False), ([], False)],
)(base16.to_ascii)

lean_verified(
    name="base2.to_ascii",
    types={"b": list[str], "visualize": bool, "return": str},
    requires=[
        lambda visualize: not visualize,
        lambda b: all(is_binary(code) and len(code) <= 8 and int(code, 2) < 128 for code in b),
    ],
    equals=lambda b, visualize: "".join(chr(int(code, 2)) for code in b),
    fixtures=[(["01001111", "1001011"], False), (["0"], False), ([], False)],
)(base2.to_ascii)

lean_verified(
    name="base2.to_base10",
    types={"n": int, "visualize": bool, "return": int},
    requires=lambda n, visualize: 0 <= n < 10**1000 and is_binary(str(n)) and not visualize,
    equals=lambda n, visualize: int(str(n), 2),
    fixtures=[(0, False), (101, False), (11110000, False)],
)(base2.to_base10)

lean_verified(
    name="base2.to_base16",
    types={"n": int, "visualize": bool, "return": str},
    requires=lambda n, visualize: 0 <= n < 10**1000 and is_binary(str(n)) and not visualize,
    equals=lambda n, visualize: format(int(str(n), 2), "X"),
    fixtures=[(0, False), (101111, False), (11110000, False)],
)(base2.to_base16)

lean_verified(
    name="binary_utils.to_string",
    types={"binary_array": list[str], "delimiter": str, "return": str},
    equals=separated,
    fixtures=[(["0100", "1111"], " "), (["1"], ", "), ([], "-")],
)(binary_utils.to_string)

# data_structures

lean_verified(
    name="Heap.left_child_idx",
    types={"idx": int, "return": int},
    requires=lambda idx: idx >= 0,
    ensures=lambda idx, result: (result - 1) // 2 == idx and result % 2 == 1,
    fixtures=[(0,), (3,)],
)(Heap.left_child_idx)

lean_verified(
    name="Heap.right_child_idx",
    types={"idx": int, "return": int},
    requires=lambda idx: idx >= 0,
    ensures=lambda idx, result: (result - 1) // 2 == idx and result % 2 == 0,
    fixtures=[(0,), (3,)],
)(Heap.right_child_idx)

# fibonacci


def fibonacci(n: int) -> int:
    current, following = 0, 1
    for _ in range(n):
        current, following = following, current + following
    return current


def fibonacci_up_to(n: int) -> list[int]:
    return [fibonacci(i) for i in range(n + 1)]


lean_verified(
    name="generator.get_sequence",
    types={"n": int, "return": list[int]},
    requires=lambda n: n >= 0,
    equals=fibonacci_up_to,
    fixtures=[(0,), (1,), (10,)],
)(generator.get_sequence)

# The closed form is computed in floats, and goes wrong soon after 70.
lean_verified(
    name="goldenratio.get_sequence",
    types={"n": int, "return": list[int]},
    requires=lambda n: 0 <= n <= 70,
    equals=fibonacci_up_to,
    fixtures=[(0,), (1,), (70,)],
)(goldenratio.get_sequence)

lean_verified(
    name="goldenratio.fib",
    types={"n": int, "return": int},
    requires=lambda n: 0 <= n <= 70,
    equals=fibonacci,
    fixtures=[(0,), (10,), (70,)],
)(goldenratio.fib)

lean_verified(
    name="goldenratio.sequence",
    types={"n": int, "return": list[int]},
    requires=lambda n: 0 <= n <= 70,
    equals=fibonacci_up_to,
    fixtures=[(0,), (1,), (70,)],
)(goldenratio.sequence)

lean_verified(
    name="memoization.get_sequence",
    types={"n": int, "return": list[int]},
    requires=lambda n: n >= 0,
    equals=fibonacci_up_to,
    fixtures=[(0,), (1,), (10,)],
)(memoization.get_sequence)

lean_verified(
    name="recursion.get_sequence",
    types={"n": int, "return": list[int]},
    requires=lambda n: 0 <= n <= 20,
    equals=fibonacci_up_to,
    fixtures=[(0,), (1,), (10,)],
)(recursion.get_sequence)

# greedy_algorithm


def most_activities(starts: list[int], finishes: list[int]) -> int:
    """The size of the largest set without overlaps, for activities in order of finishing."""
    ending_with: list[int] = []
    for i in range(len(starts)):
        ending_with.append(1 + max([ending_with[j] for j in range(i) if finishes[j] <= starts[i]], default=0))
    return max(ending_with, default=0)


lean_verified(
    name="activity_selection.activity_selection",
    types={"start_times": list[int], "finish_times": list[int], "return": list[int]},
    requires=[
        lambda start_times, finish_times: (
            len(start_times) == len(finish_times) > 0
            and all(start_times[i] < finish_times[i] for i in range(len(start_times)))
        ),
        lambda finish_times: finish_times == sorted(finish_times),
    ],
    ensures=[
        lambda start_times, finish_times, result: len(result) == most_activities(start_times, finish_times),
        lambda start_times, result: all(0 <= i < len(start_times) for i in result),
        lambda start_times, finish_times, result: all(finish_times[i] <= start_times[j] for i, j in pairwise(result)),
        # Of the largest selections, it is the one that always takes the first activity that fits.
        lambda start_times, finish_times, result: (
            result[0] == 0
            and all(start_times[k] < finish_times[i] for i, j in pairwise(result) for k in range(i + 1, j))
        ),
    ],
    fixtures=[([0], [1]), ([2, 1, 4, 3, 7], [4, 5, 6, 8, 9])],
)(activity_selection.activity_selection)

# math


def is_prime(n: int) -> bool:
    return n >= 2 and all(n % d != 0 for d in range(2, n))


lean_verified(
    name="conversion.decimal_to_binary",
    types={"number": int, "return": str},
    requires=lambda number: number > 0,
    equals=lambda number: format(number, "b"),
    fixtures=[(1,), (10,), (256,)],
)(conversion.decimal_to_binary)

lean_verified(
    name="conversion.binary_to_decimal",
    types={"number": str, "return": int},
    requires=lambda number: is_binary(number),
    equals=lambda number: int(number, 2),
    fixtures=[("0",), ("1010",), ("0011",)],
)(conversion.binary_to_decimal)

lean_verified(
    name="conversion.decimal_to_hex",
    types={"number": int, "return": str},
    requires=lambda number: number > 0,
    equals=lambda number: format(number, "X"),
    fixtures=[(1,), (26,), (48879,)],
)(conversion.decimal_to_hex)

lean_verified(
    name="conversion.hex_to_decimal",
    types={"number": str, "return": int},
    requires=lambda number: is_hex(number),
    equals=lambda number: int(number, 16),
    fixtures=[("0",), ("1A",), ("BEEF",)],
)(conversion.hex_to_decimal)

lean_verified(
    name="factorial.factorial",
    types={"number": int, "return": int},
    requires=lambda number: number >= 0,
    equals=lambda number: math.factorial(number),
    may_raise=[RecursionError],
    fixtures=[(0,), (1,), (6,)],
)(factorial.factorial)

lean_verified(
    name="lcm.lcm",
    types={"_list": list[int], "return": int},
    requires=lambda _list: len(_list) > 0 and all(x > 0 for x in _list),
    equals=lambda _list: math.lcm(*_list),
    fixtures=[([7],), ([4, 6],), ([9, 2, 6],)],
)(lcm.lcm)

lean_verified(
    name="lcm_using_gcd.gcd",
    types={"x": int, "y": int, "return": int},
    requires=lambda x, y: x >= 0 and y >= 0,
    equals=lambda x, y: math.gcd(x, y),
    fixtures=[(12, 18), (7, 0), (0, 0)],
)(lcm_using_gcd.gcd)

lean_verified(
    name="Matrix.count_unique_paths",
    types={"self": None, "m": int, "n": int, "return": int | None},
    ensures=lambda m, n, result: result == (math.comb(m + n - 2, m - 1) if m >= 1 and n >= 1 else None),
    fixtures=[(None, 1, 1), (None, 3, 4), (None, 0, 2)],
)(matrix_operations.Matrix.count_unique_paths)

lean_verified(
    name="sieve_of_eratosthenes.sieve_of_eratosthenes",
    types={"n": int, "return": list[int]},
    requires=lambda n: n >= 0,
    equals=lambda n: [k for k in range(n) if is_prime(k)],
    fixtures=[(0,), (11,), (30,)],
)(sieve_of_eratosthenes.sieve_of_eratosthenes)

# searching


def is_increasing(xs: list[int]) -> bool:
    """Sorted and without repeats, so that an item has only one index."""
    return all(xs[i] < xs[i + 1] for i in range(len(xs) - 1))


def reachable(graph: dict[int, set[int]], start: int) -> set[int]:
    found = {start}
    for _ in range(len(graph)):
        found = found | {successor for vertex in found for successor in graph[vertex]}
    return found


def preorder(graph: dict[int, list[int]], start: int) -> list[int]:
    order: list[int] = []
    stack = [start]
    while stack:
        top = stack.pop()
        if top not in order:
            order.append(top)
            stack.extend(reversed(graph[top]))
    return order


lean_verified(
    name="binary_search.search",
    types={"_list": list[int], "target": int, "return": int},
    requires=lambda _list: is_increasing(_list),
    equals=lambda _list, target: _list.index(target) if target in _list else False,
    fixtures=[([1, 3, 5, 8], 8), ([1, 3, 5, 8], 2), ([], 0)],
)(binary_search.search)

lean_verified(
    name="breadth_first_search.search",
    types={"graph": dict[int, set[int]], "start_vertex": int, "return": set[int] | None},
    requires=lambda graph: all(successor in graph for vertex in graph for successor in graph[vertex]),
    equals=lambda graph, start_vertex: reachable(graph, start_vertex) if start_vertex in graph else None,
    fixtures=[({0: {1, 2}, 1: {2}, 2: {0}, 3: {0}}, 0), ({0: set()}, 0), ({}, 1)],
)(breadth_first_search.search)

# It skips a vertex that has no successors.
lean_verified(
    name="depth_first_search.search",
    types={"graph": dict[int, list[int]], "start": int, "path": list[int], "return": list[int]},
    requires=[
        lambda path: path == [],
        lambda graph: all(len(graph[vertex]) > 0 for vertex in graph),
        lambda graph: all(successor in graph for vertex in graph for successor in graph[vertex]),
    ],
    equals=lambda graph, start, path: preorder(graph, start) if start in graph else [],
    may_raise=[RecursionError],
    fixtures=[({0: [1, 2], 1: [3, 0], 2: [0], 3: [1]}, 0, []), ({0: [0]}, 0, []), ({}, 1, [])],
)(depth_first_search.search)

lean_verified(
    name="exponential_search.binary_search",
    types={"_list": list[int], "left": int, "right": int, "target": int, "return": int},
    requires=lambda _list, left, right: is_increasing(_list) and 0 <= left <= right + 1 <= len(_list),
    equals=lambda _list, left, right, target: _list.index(target) if target in _list[left : right + 1] else False,
    fixtures=[([1, 3, 5, 8], 0, 3, 8), ([1, 3, 5, 8], 2, 3, 3), ([], 0, -1, 0)],
)(exponential_search.binary_search)

# It reads past the end for a target above the last item.
lean_verified(
    name="exponential_search.search",
    types={"_list": list[int], "target": int, "return": int},
    requires=lambda _list, target: is_increasing(_list) and len(_list) > 0 and target <= _list[-1],
    equals=lambda _list, target: _list.index(target) if target in _list else False,
    fixtures=[([1, 3, 5, 8, 13], 13), ([1, 3, 5, 8], 4), ([2], 2)],
)(exponential_search.search)

lean_verified(
    name="linear_search.search",
    types={"_list": list[int], "target": int, "initial_position": int, "return": int},
    requires=lambda initial_position: initial_position >= 0,
    equals=lambda _list, target, initial_position: (
        _list.index(target, initial_position) if target in _list[initial_position:] else -1
    ),
    fixtures=[([4, 2, 4], 4, 0), ([4, 2, 4], 4, 1), ([4, 2], 7, 0)],
)(linear_search.search)

lean_verified(
    name="quick_select.partition",
    types={"array": list[int], "left": int, "right": int, "pivot": int, "return": int},
    requires=lambda array, left, right, pivot: 0 <= left <= pivot <= right < len(array),
    ensures=[
        lambda array, left, right, pivot, result: (
            result == left + len([x for x in array[left : right + 1] if x < array[pivot]])
        ),
        lambda array, pivot, result, after: after.array[result] == array[pivot],
        lambda array, left, pivot, result, after: all(x < array[pivot] for x in after.array[left:result]),
        lambda array, right, pivot, result, after: all(x >= array[pivot] for x in after.array[result : right + 1]),
        lambda array, after: sorted(after.array) == sorted(array),
        lambda array, left, right, after: (
            after.array[:left] == array[:left] and after.array[right + 1 :] == array[right + 1 :]
        ),
    ],
    allow_weak="the order on each side of the pivot is free",
    fixtures=[([5, 1, 4, 2, 3], 0, 4, 2), ([9, 2, 2, 1, 0], 1, 3, 1), ([7], 0, 0, 0)],
)(quick_select.partition)

# sorting

SORT_TYPES = {"_list": list[int], "return": list[int]}
SORT_FIXTURES = [([],), ([2, 1],), ([5, 0, 3, 3, 8, 1],)]
SORTS_IN_PLACE = [
    lambda _list, result: result == sorted(_list),
    lambda _list, after: after._list == sorted(_list),
]


def is_max_heap(xs: list[int], first: int, last: int) -> bool:
    """In xs[: last + 1], no item at `first` or later is less than a child of its own."""
    return all(xs[(i - 1) // 2] >= xs[i] for i in range(2 * first + 1, last + 1))


lean_verified(
    name="bubble_sort.sort",
    types=SORT_TYPES,
    ensures=SORTS_IN_PLACE,
    fixtures=SORT_FIXTURES,
)(bubble_sort.sort)

lean_verified(
    name="bubble_sort.improved_sort",
    types=SORT_TYPES,
    ensures=SORTS_IN_PLACE,
    fixtures=SORT_FIXTURES,
)(bubble_sort.improved_sort)

# The next two need memory in proportion to the values.
lean_verified(
    name="bucket_sort.sort",
    types={"_list": list[int], "bucket_size": int, "return": list[int]},
    requires=lambda _list, bucket_size: bucket_size > 0 and all(abs(x) <= 10_000 for x in _list),
    equals=lambda _list, bucket_size: sorted(_list),
    raises={ValueError: lambda _list: len(_list) == 0},
    fixtures=[([], 5), ([2, 1], 1), ([15, -4, 3, 3, 28, 1], 5)],
)(bucket_sort.sort)

lean_verified(
    name="counting_sort.sort",
    types=SORT_TYPES,
    requires=lambda _list: all(0 <= x <= 10_000 for x in _list),
    ensures=SORTS_IN_PLACE,
    fixtures=SORT_FIXTURES,
)(counting_sort.sort)

lean_verified(
    name="heap_sort.sort",
    types=SORT_TYPES,
    ensures=SORTS_IN_PLACE,
    fixtures=SORT_FIXTURES,
)(heap_sort.sort)

lean_verified(
    name="heap_sort.heapify",
    types={"_list": list[int], "return": None},
    ensures=[
        lambda after: is_max_heap(after._list, 0, len(after._list) - 1),
        lambda _list, after: sorted(after._list) == sorted(_list),
    ],
    allow_weak="the same items make several heaps",
    fixtures=SORT_FIXTURES,
)(heap_sort.heapify)

lean_verified(
    name="heap_sort.shift_down",
    types={"_list": list[int], "start": int, "end": int, "return": None},
    requires=lambda _list, start, end: 0 <= start <= end < len(_list) and is_max_heap(_list, start + 1, end),
    ensures=[
        lambda start, end, after: is_max_heap(after._list, start, end),
        lambda _list, after: sorted(after._list) == sorted(_list),
        lambda _list, start, end, after: (
            after._list[:start] == _list[:start] and after._list[end + 1 :] == _list[end + 1 :]
        ),
    ],
    allow_weak="the same items make several heaps",
    fixtures=[([1, 8, 9, 3, 4, 7], 0, 5), ([0, 2, 5, 6, 9], 1, 3), ([4], 0, 0)],
)(heap_sort.shift_down)

lean_verified(
    name="insertion_sort.sort",
    types=SORT_TYPES,
    ensures=SORTS_IN_PLACE,
    fixtures=SORT_FIXTURES,
)(insertion_sort.sort)

lean_verified(
    name="merge_sort.merge",
    types={"a": list[int], "b": list[int], "return": list[int]},
    requires=[lambda a, b: a is not b, lambda a, b: a == sorted(a) and b == sorted(b)],
    equals=lambda a, b: sorted(a + b),
    fixtures=[([1, 4, 6], [2, 4]), ([], [3]), ([0], [5, 7])],
)(merge_sort.merge)

lean_verified(
    name="merge_sort.sort",
    types=SORT_TYPES,
    equals=sorted,
    fixtures=SORT_FIXTURES,
)(merge_sort.sort)

lean_verified(
    name="quick_sort.sort",
    types=SORT_TYPES,
    equals=sorted,
    may_raise=[RecursionError],
    fixtures=SORT_FIXTURES,
)(quick_sort.sort)

lean_verified(
    name="selection_sort.sort",
    types=SORT_TYPES,
    ensures=SORTS_IN_PLACE,
    fixtures=SORT_FIXTURES,
)(selection_sort.sort)

lean_verified(
    name="shell_sort.sort",
    types=SORT_TYPES,
    ensures=SORTS_IN_PLACE,
    fixtures=SORT_FIXTURES,
)(shell_sort.sort)

# strings


def last_longest_palindrome(string: str) -> str:
    best = ""
    for i in range(len(string)):
        for j in range(i + 1, len(string) + 1):
            piece = string[i:j]
            if len(piece) >= len(best) and piece == piece[::-1]:
                best = piece
    return best


lean_verified(
    name="anagram.is_anagram",
    types={"word": str, "_list": list[str], "return": list[str]},
    equals=lambda word, _list: [
        other for other in _list if sorted(other.lower()) == sorted(word.lower()) and other.lower() != word.lower()
    ],
    fixtures=[("Stop", ["pots", "STOP", "Tops", "stoop"]), ("a", [])],
)(anagram.is_anagram)

lean_verified(
    name="isogram.is_isogram",
    types={"word": str, "return": bool},
    equals=lambda word: all(word.lower().count(c) == 1 for c in word.lower() if c.isalpha()),
    fixtures=[("up-to-six",), ("Alpha",), ("",)],
)(isogram.is_isogram)

# It uses the three excluded characters as markers.
lean_verified(
    name="manacher_algorithm.manacher",
    types={"string": str, "return": str},
    requires=lambda string: all(c not in "#^$" for c in string),
    equals=last_longest_palindrome,
    fixtures=[("bananas",), ("abbacddc",), ("",)],
)(manacher_algorithm.manacher)

lean_verified(
    name="palindrome.is_palindrome",
    types={"string": str, "return": bool},
    equals=lambda string: all(string[i] == string[len(string) - 1 - i] for i in range(len(string))),
    fixtures=[("level",), ("lever",), ("",)],
)(palindrome.is_palindrome)

lean_verified(
    name="pangram.is_pangram",
    types={"sentence": str, "return": bool},
    requires=lambda sentence: sentence.isascii(),
    equals=lambda sentence: all(c in sentence.lower() for c in alphabets.ascii_lowercase),
    fixtures=[("Sphinx of black quartz, judge my vow.",), ("Not this one.",), ("",)],
)(pangram.is_pangram)
