"""Few cases, constant tables, many branches, state machines, and the facts on numbers, text and sorted lists."""

import pytest

from pytest_code2lean.checker import Chunk

TEN_IFS = "".join(f"    if xs[{k}] > {k}:\n        score += 2\n" for k in range(10))
EIGHT_CHECKS = "".join(f"    if n > {k}:\n        score += xs[{k}] % 3\n" for k in range(8))
BRACKETS = "".join(f"    if n < {10 * (k + 1)}:\n        return {k}\n" for k in range(8))

#: Each with a word of the proof that it should get.
TRUE = {
    "an iterator read in batches": (
        "flatten",
        """
from itertools import islice
def batches(items: list[int], size: int) -> list[list[int]]:
    source = iter(items)
    found: list[list[int]] = []
    while True:
        batch = list(islice(source, size))
        if not batch:
            return found
        found.append(batch)
@lean_law(requires=lambda size: 0 < size < 100)
def f(items: list[int], size: int) -> bool:
    return [item for batch in batches(items, size) for item in batch] == items
""",
    ),
    "bytes and back": (
        "bytes_read",
        """
@lean_law(requires=lambda n: n >= 0)
def f(n: int) -> bool:
    return int.from_bytes(n.to_bytes((n.bit_length() + 7) // 8, "big"), "big") == n
""",
    ),
    "a search in the contract": (
        "headD",
        """
def find(pairs, key):
    for pair in pairs:
        if pair[0] == key:
            return pair
    return None
@lean_verified(ensures=lambda pairs, result: all(find(pairs, key) is not None for key in result))
def f(pairs: list[tuple[int, int]]) -> list[int]:
    return sorted(key for key, value in pairs if value > 0)
""",
    ),
    "pieces that add up": (
        "sum",
        """
def pieces(start, end):
    while start < end:
        yield start, min(start + 7, end)
        start = min(start + 7, end)
@lean_law(requires=lambda start, end: start <= end)
def f(start: int, end: int) -> bool:
    return sum(high - low for low, high in list(pieces(start, end))) == end - start
""",
    ),
    "the best by two keys": (
        "least_by_parts",
        """
@lean_verified(requires=lambda xs: len(xs) > 0, ensures=lambda xs, result: all(abs(result) <= abs(x) for x in xs))
def f(xs: list[int]) -> int:
    return min(xs, key=lambda x: (abs(x), -x))
""",
    ),
    "a difference of floats": (
        "number_apart",
        """
@lean_verified(requires=lambda a, b: 0.0 <= b < a <= 100.0, ensures=lambda result: 0 < result <= 100)
def f(a: float, b: float) -> float:
    return a - b
""",
    ),
    "the end of a float's range": (
        "py_kernel",
        """
@lean_verified(requires=lambda load: 0.75 <= load <= 1.0, ensures=lambda result: result <= 0.25)
def f(load: float) -> float:
    return load - 0.75
""",
    ),
    "while": (
        "py_run",
        """
@lean_verified(requires=lambda n: 0 <= n < 32, equals=lambda n: n.bit_count())
def f(n: int) -> int:
    ones = 0
    while n:
        ones += n & 1
        n >>= 1
    return ones
""",
    ),
    "list": (
        "py_items",
        """
SQUARES = tuple(k * k for k in range(100))
@lean_verified(requires=lambda i: 0 <= i < 100, equals=lambda i: i * i)
def f(i: int) -> int:
    return SQUARES[i]
""",
    ),
    "dict": (
        "py_entries",
        """
CODES = {f"k{k}": 7 * k for k in range(20)}
@lean_verified(ensures=lambda result: result % 7 == 0)
def f(s: str) -> int:
    return CODES.get(s, 0)
""",
    ),
    "ifs": (
        "py_joined",
        f"""
@lean_verified(requires=lambda xs: len(xs) > 9, ensures=lambda result: 0 <= result <= 20 and result % 2 == 0)
def f(xs: list[int]) -> int:
    score = 0
{TEN_IFS}    return score
""",
    ),
    "a ladder, after a test that no rung implies": (
        "if <",
        f"""
@lean_verified(equals=lambda n: -1 if n == 85 else max(0, min(n // 10, 8)))
def f(n: int) -> int:
    if n == 85:
        return -1
{BRACKETS}    return 8
""",
    ),
    "checks": (
        "py_joined",
        f"""
@lean_verified(requires=lambda xs: len(xs) > 7, ensures=lambda result: 0 <= result <= 16)
def f(xs: list[int], n: int) -> int:
    score = 0
{EIGHT_CHECKS}    return score
""",
    ),
    "fields": (
        "fields_20",
        """
@lean_law(requires=lambda low: 0 <= low < 2**20)
def f(high: int, low: int) -> bool:
    return (high << 20 | low) >> 20 == high
""",
    ),
    "padding": (
        "zero_padded",
        """
@lean_law(requires=lambda n: n >= 0)
def f(n: int) -> bool:
    return int(f"{n:03d}") == n
""",
    ),
    "stripping": (
        "rstrip_last",
        """
@lean_law
def f(s: str) -> bool:
    return (s + "0").rstrip("0") == s.rstrip("0")
""",
    ),
    "replacing": (
        "py_letters",
        """
@lean_verified(equals=lambda s: "".join("_" if c in ".- " else c for c in s))
def f(s: str) -> str:
    return s.replace(".", "_").replace("-", "_").replace(" ", "_")
""",
    ),
    "repeating": (
        "times",
        """
@lean_verified(equals=lambda n: max(0, 2 * n))
def f(n: int) -> int:
    return len([1, 2] * n)
""",
    ),
    "few, with a comprehension": (
        "py_kernel",
        """
NAMES = {1: "ab", 2: "b", 3: "ac"}
USES = {"a": (1, 3), "b": (1, 2), "c": (3,)}

@lean_verified(requires=lambda n: 1 <= n <= 3, equals=lambda n: "".join(c for c in "abc" if n in USES[c]))
def f(n: int) -> str:
    return NAMES[n]
""",
    ),
    "strides": (
        "stride_length",
        """
@lean_law
def f(xs: list[int]) -> bool:
    return len(xs[::2]) + len(xs[1::2]) == len(xs)
""",
    ),
    "clamped": (
        "times_sign",
        """
@lean_verified(requires=lambda n: n >= 0, ensures=lambda n, result: result <= 7 * n)
def f(n: int, times: int) -> int:
    return n * max(1, min(times, 7))
""",
    ),
    "a table of sets": (
        "py_keys",
        """
PORTS = {"web": {80, 443}, "shell": {22}, "data": {22, 5432}}
@lean_verified(ensures=lambda groups, result: 5432 not in result or "data" in groups)
def f(groups: list[str]) -> set[int]:
    ports: set[int] = set()
    for group in groups:
        ports |= PORTS.get(group, set())
    return ports
""",
    ),
    "a machine": (
        "Door.LOCKED ∨",
        """
from enum import Enum
Door = Enum("Door", "LOCKED SHUT OPEN")
@lean_verified(ensures=lambda acts, result: result is not Door.OPEN or "unlock" in acts)
def f(acts: list[str]) -> Door:
    door = Door.LOCKED
    for act in acts:
        if door is Door.LOCKED:
            door = Door.SHUT if act == "unlock" else door
        elif act == "push":
            door = Door.OPEN
    return door
""",
    ),
    "a ring": (
        "mod_wraps",
        """
@lean_verified(requires=lambda xs, k: 0 <= k < len(xs), equals=lambda xs, k: xs[k:] + xs[:k])
def f(xs: list[int], k: int) -> list[int]:
    return [xs[(i + k) % len(xs)] for i in range(len(xs))]
""",
    ),
    "the last item of runs": (
        "Py.take (Py.sorted pages)",
        """
@lean_verified(ensures=lambda pages, result: all(any(low <= p <= high for low, high in result) for p in pages))
def f(pages: list[int]) -> list[tuple[int, int]]:
    runs: list[tuple[int, int]] = []
    for page in sorted(pages):
        if runs and page == runs[-1][1] + 1:
            runs[-1] = (runs[-1][0], page)
        else:
            runs.append((page, page))
    return runs
""",
    ),
    "a sort key": (
        "keyed_order",
        """
@lean_verified(requires=lambda spans: len(spans) > 1, ensures=lambda result: result[0][1] <= result[1][1])
def f(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    return sorted(spans, key=lambda span: span[1])
""",
    ),
    "parsing": (
        "py_parsed",
        """
@lean_law(requires=lambda host: ":" not in host)
def f(host: str, port: int) -> bool:
    name, _, digits = f"{host}:{port}".partition(":")
    return (name, int(digits)) == (host, port)
""",
    ),
    "a group": (
        "group_assoc",
        """
TURNS = [[0, 1, 2], [1, 2, 0], [2, 0, 1]]
def total(xs: list[int]) -> int:
    turn = 0
    for x in xs:
        turn = TURNS[turn][x]
    return turn
@lean_law(requires=lambda moves: all(0 <= move < 3 for move in moves))
def f(moves: list[int]) -> bool:
    return total([TURNS[total(moves)].index(0)] + moves) == 0
""",
    ),
}

ONE_ENTRY_WRONG = """
SQUARES = tuple(k * k + (k == 77) for k in range(100))
@lean_verified(requires=lambda i: 0 <= i < 100, equals=lambda i: i * i)
def f(i: int) -> int:
    return SQUARES[i]
"""


@pytest.mark.parametrize(("word", "source"), TRUE.values(), ids=TRUE)
def test_it_is_proved(checker, search, word, source):
    chunks, attempt = search(source)
    assert attempt.proof, attempt.explanation
    assert word in attempt.proof
    assert checker.check((*chunks, Chunk(attempt.proof, trusted=False))).failure is None


def test_the_kernel_is_asked_while_goals_are_explored(search):
    assert search(ONE_ENTRY_WRONG)[1].proof is None
