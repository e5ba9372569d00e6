"""Contracts for more unedited functions of https://github.com/mristin/python-by-contract-corpus, version 2022.8.15.

The commit is aab538be62f549660b18ed1b262dc2534b4ba72e. Put a checkout on `PYTHONPATH`, and install `icontract` (2.7.3
was used, with Python 3.11.7).

A language model wrote the contracts, without reading or running the prover, and tested them on random inputs. They
cover every function under `correct/` that `corpus_contracts.py` does not, and that meets this rule: it is a
deterministic function or static method, not a generator; it takes and returns plain data (ints, bools, strings, bytes,
and lists, tuples, sets and dicts of them); its work is an algorithm on integers, sequences, text or dicts; and neither
it nor its helpers use floats, `Decimal`, dates, regular expressions, I/O, randomness or objects with changing state.
Only 17 do. `ethz_eprog_2019` comes first, then `aoc2020`, each in the order of its sorted paths. How hard a proof looks
played no part.

The corpus's own icontract checks are switched off, as `python -O` would do: their wrappers have no model.
"""

# ruff: noqa: E402

import math
from functools import partial
from inspect import unwrap
from itertools import combinations, pairwise

import icontract

for decorator in ("require", "ensure", "snapshot", "invariant"):
    setattr(icontract, decorator, partial(getattr(icontract, decorator), enabled=False))

from python_by_contract_corpus.correct.aoc2020 import day_9_encoding_error as day_9
from python_by_contract_corpus.correct.ethz_eprog_2019.exercise_03 import problem_02 as exercise_3_2
from python_by_contract_corpus.correct.ethz_eprog_2019.exercise_03 import problem_03 as exercise_3_3
from python_by_contract_corpus.correct.ethz_eprog_2019.exercise_03 import problem_04 as exercise_3_4
from python_by_contract_corpus.correct.ethz_eprog_2019.exercise_04 import problem_01 as exercise_4_1
from python_by_contract_corpus.correct.ethz_eprog_2019.exercise_04 import problem_03 as exercise_4_3
from python_by_contract_corpus.correct.ethz_eprog_2019.exercise_06 import problem_01 as exercise_6_1
from python_by_contract_corpus.correct.ethz_eprog_2019.exercise_07 import problem_02 as exercise_7_2
from python_by_contract_corpus.correct.ethz_eprog_2019.exercise_08 import problem_01 as exercise_8_1
from python_by_contract_corpus.correct.ethz_eprog_2019.exercise_08 import problem_02 as exercise_8_2

# isort: split
from pytest_code2lean import lean_verified

# Exercise 3

lean_verified(
    name="exercise_3_2.repr_binary",
    requires=lambda n: n > 0,
    equals=lambda n: bin(n),
    fixtures=[(1,), (22,), (256,)],
)(unwrap(exercise_3_2.repr_binary))

lean_verified(
    name="exercise_3_3.gcd",
    requires=lambda x, y: x > 0 and y > 0,
    equals=lambda x, y: math.gcd(x, y),
    fixtures=[(12, 18), (35, 7), (13, 8)],
)(unwrap(exercise_3_3.gcd))

# For each segment of the display, the digits in which it is lit.
LIT_IN = {
    "a": (0, 2, 3, 5, 6, 7, 8, 9),
    "b": (0, 1, 2, 3, 4, 7, 8, 9),
    "c": (0, 1, 3, 4, 5, 6, 7, 8, 9),
    "d": (0, 2, 3, 5, 6, 8, 9),
    "e": (0, 2, 6, 8),
    "f": (0, 4, 5, 6, 8, 9),
    "g": (2, 3, 4, 5, 6, 8, 9),
}


def shows(text: str, digit: int) -> bool:
    return all((segment in text) == (digit in LIT_IN[segment]) for segment in "abcdefg")


lean_verified(
    name="exercise_3_4.decode",
    requires=lambda text: all(c in "abcdefg" and text.count(c) == 1 for c in text),
    raises={KeyError: lambda text: not any(shows(text, digit) for digit in range(10))},
    ensures=lambda text, result: 0 <= result <= 9 and shows(text, result),
    fixtures=[("cb",), ("gfedcba",), ("fgbc",), ("ad",)],
)(unwrap(exercise_3_4.decode))

lean_verified(
    name="exercise_3_4.encode",
    requires=lambda number: 0 <= number <= 9,
    equals=lambda number: "".join(segment for segment in "abcdefg" if number in LIT_IN[segment]),
    fixtures=[(0,), (4,), (9,)],
)(unwrap(exercise_3_4.encode))

# Exercise 4


def is_prime(n: int) -> bool:
    return n >= 2 and all(n % d != 0 for d in range(2, n))


lean_verified(
    name="exercise_4_1.find",
    requires=lambda a: a == sorted(a),
    equals=lambda a, x: a.index(x) if x in a else -1,
    fixtures=[([1, 3, 3, 8], 3), ([1, 3, 8], 4), ([1, 3], 9), ([], 0)],
)(unwrap(exercise_4_1.find))

# It takes a step for each smaller number, and says that everything below 2 is prime.
lean_verified(
    name="exercise_4_1.naive_is_prime",
    requires=lambda number: 2 <= number <= 10**6,
    equals=lambda number: is_prime(number),
    fixtures=[(2,), (49,), (97,)],
)(unwrap(exercise_4_1.naive_is_prime))

lean_verified(
    name="exercise_4_1.sieve",
    requires=lambda limit: 2 <= limit <= 10_000,
    equals=lambda limit: [n for n in range(limit + 1) if is_prime(n)],
    fixtures=[(2,), (25,), (31,)],
)(unwrap(exercise_4_1.sieve))

lean_verified(
    name="exercise_4_3.number_to_digits",
    requires=lambda n: n > 0,
    equals=lambda n: [int(c) for c in str(n)],
    fixtures=[(7,), (1200,), (90817,)],
)(unwrap(exercise_4_3.number_to_digits))

lean_verified(
    name="exercise_4_3.digits_to_number",
    types={"digits": list[int], "return": int},
    requires=lambda digits: 0 < len(digits) <= 4000 and all(0 <= digit <= 9 for digit in digits),
    equals=lambda digits: int("".join(str(digit) for digit in digits)),
    fixtures=[([0],), ([0, 4, 2],), ([9, 0, 8, 0],)],
)(unwrap(exercise_4_3.digits_to_number))

lean_verified(
    name="exercise_4_3.find_summands",
    requires=lambda n: n > 2,
    ensures=[
        lambda n, result: result[0] + result[1] == n and result[0] >= result[1] > 0,
        lambda result: "7" not in str(result[0]) and "7" not in str(result[1]),
    ],
    allow_weak="most numbers split in several ways",
    fixtures=[(3,), (17,), (777,), (20_291,)],
)(unwrap(exercise_4_3.find_summands))

# Exercise 6


def swiss_time(hour: int, minute: int) -> str:
    """From 25 past, a time is told by the hour to come."""
    periods = 6 * ["znacht"] + 6 * ["am morge"] + ["am mittag"] + 5 * ["am namittag"] + 4 * ["am abig"] + 2 * ["znacht"]
    named = {0: "", 15: "viertel ab ", 30: "halbi ", 45: "viertel vor "}
    if minute in named:
        lead = named[minute]
    else:
        anchor = 0 if minute < 25 else 30 if minute < 40 else 60
        lead = str(abs(minute - anchor)) + (" ab " if minute > anchor else " vor ") + ("halbi " if anchor == 30 else "")
    told = (hour if minute >= 25 else hour - 1) % 12 + 1
    return lead + str(told) + ("i " if told > 3 else " ") + periods[hour]


# From 25 past it is wrong in two hours of twelve: it gives "13i" after 12 o'clock, and "4" with no suffix after 3.
lean_verified(
    name="exercise_6_1.time_in_swiss_german",
    requires=[
        lambda hour, minute: 0 <= hour < 24 and 0 <= minute < 60,
        lambda hour, minute: minute < 25 or hour % 12 not in (0, 3),
    ],
    equals=swiss_time,
    fixtures=[(0, 0), (7, 28), (14, 45), (20, 34)],
)(unwrap(exercise_6_1.time_in_swiss_german))

# Exercise 7


def embeds(part: list[int], whole: list[int]) -> bool:
    """Whether deleting items from `whole` can leave `part`."""
    rest = whole
    for item in part:
        if item not in rest:
            return False
        rest = rest[rest.index(item) + 1 :]
    return True


lean_verified(
    name="exercise_7_2.same_order",
    requires=lambda lst, old_values: len(lst) <= len(old_values),
    equals=lambda lst, old_values: embeds(lst, old_values),
    fixtures=[([1, 3], [1, 2, 3]), ([3, 1], [1, 2, 3]), ([2, 2], [2, 5]), ([], [])],
)(unwrap(exercise_7_2.same_order))

# Exercise 8


def placements(src: str, letters: list[str], dist: int) -> list[list[int]]:
    """The rising positions that hold just these letters, in any order, with at most `dist` others in each gap."""
    return [
        list(positions)
        for positions in combinations(range(len(src)), len(letters))
        if sorted(src[i] for i in positions) == sorted(letters)
        and all(j - i - 1 <= dist for i, j in pairwise(positions))
    ]


# The search takes exponential time.
lean_verified(
    name="exercise_8_1.matches",
    requires=lambda src, dist: len(src) <= 16 and dist >= 0,
    equals=lambda src, chars, dist: len(placements(src, list(chars), dist)) > 0,
    fixtures=[("x-y-z", "zxy", 1), ("x--y", "yx", 1), ("xy", "", 0), ("x", "xx", 3)],
)(unwrap(exercise_8_1.matches))

# A dict with a count for each letter of `src` serves as the `Counter`.
lean_verified(
    name="exercise_8_1.stretch",
    types={"src": str, "chars": dict[str, int], "initialdist": int, "dist": int, "return": bool},
    requires=[
        lambda src, initialdist, dist: len(src) <= 16 and initialdist >= 0 and dist >= 0,
        lambda src, chars: all(c in chars for c in src) and all(0 <= count <= 16 for count in chars.values()),
    ],
    equals=lambda src, chars, initialdist, dist: any(
        len(positions) == 0 or positions[0] <= initialdist
        for positions in placements(src, [c for c in chars for _ in range(chars[c])], dist)
    ),
    fixtures=[
        ("-x-y", {"-": 0, "x": 1, "y": 1}, 1, 1),
        ("-x-y", {"-": 0, "x": 1, "y": 1}, 0, 1),
        ("xyx", {"x": 2, "y": 0}, 2, 0),
        ("", {}, 0, 0),
    ],
)(unwrap(exercise_8_1.stretch))

lean_verified(
    name="exercise_8_2.is_subsequence",
    requires=lambda subtext, text: len(subtext) <= len(text),
    equals=lambda subtext, text: embeds([ord(c) for c in subtext], [ord(c) for c in text]),
    fixtures=[("bnn", "banana"), ("nb", "banana"), ("", "")],
)(unwrap(exercise_8_2.is_subsequence))


def subsequences(text: str) -> set[str]:
    found = {""}
    for c in text:
        found = found | {start + c for start in found}
    return found


# The result can be exponentially large. For a length of 0 it gives no string at all, rather than the empty one.
lean_verified(
    name="exercise_8_2.list_subsequences",
    requires=lambda text, length: 1 <= length <= len(text) <= 16,
    equals=lambda text, length: {part for part in subsequences(text) if len(part) == length},
    fixtures=[("banana", 2), ("abc", 3), ("aaa", 1)],
)(unwrap(exercise_8_2.list_subsequences))

# Day 9


def first_misfit(puzzle_input: list[int], preamble_length: int) -> tuple[int, int] | None:
    """The first number, with its place, that is not the sum of two different values in the window before it."""
    for place in range(preamble_length, len(puzzle_input)):
        number = puzzle_input[place]
        window = puzzle_input[place - preamble_length : place]
        if not any(number - value in window and 2 * value != number for value in window):
            return place, number
    return None


lean_verified(
    name="day_9.solve",
    requires=lambda puzzle_input, preamble_length: (
        0 <= preamble_length < len(puzzle_input) and all(number >= 0 for number in puzzle_input)
    ),
    equals=first_misfit,
    fixtures=[([1, 2, 3, 5, 8], 2), ([1, 2, 3, 5, 9], 2), ([2, 2, 4], 2)],
)(unwrap(day_9.solve))
