"""Model-written contracts for HumanEval tasks, from their docstrings alone, by task number.

`requires` takes all of the task's parameters, in order.
"""

import math


def prime(n: int) -> bool:
    return n >= 2 and all(n % d != 0 for d in range(2, n))


def fib(n: int) -> int:
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def fib4(n: int) -> int:
    return (2 if n == 2 else 0) if n < 4 else fib4(n - 1) + fib4(n - 2) + fib4(n - 3) + fib4(n - 4)


def fibfib(n: int) -> int:
    return (1 if n == 2 else 0) if n < 3 else fibfib(n - 1) + fibfib(n - 2) + fibfib(n - 3)


def balanced(text: str, left: str, right: str) -> bool:
    never_below = all(text[:k].count(left) >= text[:k].count(right) for k in range(len(text) + 1))
    return never_below and text.count(left) == text.count(right)


def ascending(xs: list[int]) -> bool:
    return all(xs[i] < xs[i + 1] for i in range(len(xs) - 1))


CONTRACTS: dict[int, dict] = {
    3: {"equals": lambda operations: any(sum(operations[: k + 1]) < 0 for k in range(len(operations)))},
    5: {
        "ensures": [
            lambda numbers, result: len(result) == max(0, 2 * len(numbers) - 1),
            lambda numbers, result: all(result[2 * i] == numbers[i] for i in range(len(numbers))),
            lambda numbers, delimeter, result: all(result[2 * i + 1] == delimeter for i in range(len(numbers) - 1)),
        ]
    },
    7: {"equals": lambda strings, substring: [s for s in strings if substring in s]},
    8: {"equals": lambda numbers: (sum(numbers), math.prod(numbers))},
    9: {"equals": lambda numbers: [max(numbers[: k + 1]) for k in range(len(numbers))]},
    11: {
        "requires": lambda a, b: len(a) == len(b),
        "equals": lambda a, b: "".join("0" if a[i] == b[i] else "1" for i in range(len(a))),
    },
    12: {"equals": lambda strings: max(strings, key=len) if strings else None},
    13: {"requires": lambda a, b: a >= 0 and b >= 0, "equals": math.gcd},
    14: {"equals": lambda string: [string[: k + 1] for k in range(len(string))]},
    15: {"equals": lambda n: " ".join(str(k) for k in range(n + 1))},
    16: {"equals": lambda string: len(set(string.lower()))},
    18: {
        "requires": lambda string, substring: substring != "",
        "equals": lambda string, substring: sum(
            string[i : i + len(substring)] == substring for i in range(len(string) - len(substring) + 1)
        ),
    },
    23: {"equals": len},
    24: {
        "requires": lambda n: n >= 2,
        "ensures": lambda n, result: (
            0 < result < n and n % result == 0 and all(n % d != 0 for d in range(result + 1, n))
        ),
    },
    26: {"equals": lambda numbers: [n for n in numbers if numbers.count(n) == 1]},
    27: {"equals": lambda string: string.swapcase()},
    28: {"equals": lambda strings: "".join(strings)},
    29: {"equals": lambda strings, prefix: [s for s in strings if s[: len(prefix)] == prefix]},
    30: {"equals": lambda xs: [x for x in xs if x >= 1]},
    31: {"equals": prime},
    34: {
        "ensures": lambda l, result: ascending(result) and all(x in l for x in result) and all(x in result for x in l)
    },
    35: {"requires": lambda l: len(l) > 0, "ensures": lambda l, result: result in l and all(x <= result for x in l)},
    36: {"equals": lambda n: sum(str(k).count("7") for k in range(n) if k % 11 == 0 or k % 13 == 0)},
    40: {
        "equals": lambda xs: any(
            xs[i] + xs[j] + xs[k] == 0
            for i in range(len(xs))
            for j in range(i + 1, len(xs))
            for k in range(j + 1, len(xs))
        )
    },
    41: {"equals": lambda n: n * n},
    42: {"ensures": lambda l, result: len(result) == len(l) and all(result[i] == l[i] + 1 for i in range(len(l)))},
    43: {"equals": lambda xs: any(xs[i] + xs[j] == 0 for i in range(len(xs)) for j in range(i + 1, len(xs)))},
    46: {"requires": lambda n: n >= 0, "equals": fib4},
    48: {"equals": lambda text: text == text[::-1]},
    49: {"requires": lambda n, p: n >= 0 and p > 1, "equals": lambda n, p: 2**n % p},
    51: {"equals": lambda text: "".join(c for c in text if c.lower() not in ("a", "e", "i", "o", "u"))},
    52: {"equals": lambda xs, t: all(x < t for x in xs)},
    53: {"ensures": lambda x, y, result: result - y == x},
    54: {"equals": lambda a, b: all(c in b for c in a) and all(c in a for c in b)},
    55: {"requires": lambda n: n >= 0, "equals": fib},
    56: {
        "requires": lambda brackets: all(c == "<" or c == ">" for c in brackets),
        "equals": lambda brackets: balanced(brackets, "<", ">"),
    },
    57: {
        "equals": lambda xs: (
            all(xs[i] <= xs[i + 1] for i in range(len(xs) - 1)) or all(xs[i] >= xs[i + 1] for i in range(len(xs) - 1))
        )
    },
    58: {"equals": lambda a, b: sorted({x for x in a if x in b})},
    60: {"requires": lambda n: n >= 0, "equals": lambda n: n * (n + 1) // 2},
    61: {
        "requires": lambda brackets: all(c == "(" or c == ")" for c in brackets),
        "equals": lambda brackets: balanced(brackets, "(", ")"),
    },
    62: {"equals": lambda xs: [i * xs[i] for i in range(1, len(xs))]},
    63: {"requires": lambda n: n >= 0, "equals": fibfib},
    64: {"requires": lambda s: s != "", "equals": lambda s: sum(c in "aeiouAEIOU" for c in s) + (s[-1] in ("y", "Y"))},
    66: {"equals": lambda s: sum(ord(c) for c in s if c.isupper())},
    72: {"equals": lambda q, w: q == q[::-1] and sum(q) <= w},
    73: {"equals": lambda arr: sum(arr[i] != arr[-1 - i] for i in range(len(arr) // 2))},
    74: {"equals": lambda a, b: a if sum(len(s) for s in a) <= sum(len(s) for s in b) else b},
    80: {
        "equals": lambda s: (
            len(s) >= 3
            and all(s[i] != s[i + 1] and s[i] != s[i + 2] and s[i + 1] != s[i + 2] for i in range(len(s) - 2))
        )
    },
    82: {"equals": lambda string: prime(len(string))},
    83: {"requires": lambda n: n >= 1, "equals": lambda n: 1 if n == 1 else 10 ** (n - 1) + 8 * 10 ** (n - 2)},
    85: {"equals": lambda xs: sum(x for i, x in enumerate(xs) if i % 2 == 1 and x % 2 == 0)},
    88: {"equals": lambda xs: xs and (sorted(xs) if (xs[0] + xs[-1]) % 2 == 1 else sorted(xs)[::-1])},
    90: {"equals": lambda xs: sorted(set(xs))[1] if len(set(xs)) >= 2 else None},
    96: {"equals": lambda n: [k for k in range(2, n) if prime(k)]},
    97: {"requires": lambda a, b: a >= 0 and b >= 0, "equals": lambda a, b: (a % 10) * (b % 10)},
    98: {"equals": lambda s: sum(1 for i in range(0, len(s), 2) if s[i] in "AEIOU")},
    100: {
        "requires": lambda n: n > 0,
        "ensures": lambda n, result: len(result) == n and all(result[i] == n + 2 * i for i in range(n)),
    },
    102: {
        "requires": lambda x, y: x > 0 and y > 0,
        "ensures": lambda x, y, result: (
            (result == -1 and (x > y or (x == y and x % 2 == 1))) or (x <= result <= y < result + 2 and result % 2 == 0)
        ),
    },
    106: {"equals": lambda n: [math.factorial(i) if i % 2 == 0 else i * (i + 1) // 2 for i in range(1, n + 1)]},
    107: {
        "equals": lambda n: (
            sum(k % 2 == 0 and str(k) == str(k)[::-1] for k in range(1, n + 1)),
            sum(k % 2 == 1 and str(k) == str(k)[::-1] for k in range(1, n + 1)),
        )
    },
    110: {"equals": lambda a, b: "YES" if sum(x % 2 == 0 for x in b) >= sum(x % 2 == 1 for x in a) else "NO"},
    112: {
        "ensures": [
            lambda s, c, result: result[0] == "".join(char for char in s if char not in c),
            lambda result: result[1] == (result[0] == result[0][::-1]),
        ]
    },
    114: {
        "requires": lambda nums: len(nums) > 0,
        "equals": lambda nums: min(sum(nums[i : j + 1]) for j in range(len(nums)) for i in range(j + 1)),
    },
    121: {"equals": lambda xs: sum(xs[i] for i in range(len(xs)) if i % 2 == 0 and xs[i] % 2 != 0)},
    127: {
        "requires": lambda interval1, interval2: interval1[0] <= interval1[1] and interval2[0] <= interval2[1],
        "equals": lambda a, b: "YES" if prime(min(a[1], b[1]) - max(a[0], b[0])) else "NO",
    },
    135: {
        "ensures": lambda arr, result: (
            (result == -1 or (1 <= result < len(arr) and arr[result] < arr[result - 1]))
            and all(arr[i] >= arr[i - 1] for i in range(max(result + 1, 1), len(arr)))
        )
    },
    136: {
        "equals": lambda xs: (
            max(x for x in xs if x < 0) if any(x < 0 for x in xs) else None,
            min(x for x in xs if x > 0) if any(x > 0 for x in xs) else None,
        )
    },
    138: {"equals": lambda n: n % 2 == 0 and n // 2 >= 4},
    139: {"requires": lambda n: n > 0, "equals": lambda n: math.prod(math.factorial(k) for k in range(1, n + 1))},
    142: {"equals": lambda xs: sum(x * x if i % 3 == 0 else x**3 if i % 4 == 0 else x for i, x in enumerate(xs))},
    146: {"equals": lambda nums: sum(n > 10 and int(str(n)[0]) % 2 == 1 and int(str(n)[-1]) % 2 == 1 for n in nums)},
    150: {"requires": lambda n, x, y: n >= 1, "equals": lambda n, x, y: x if prime(n) else y},
    152: {
        "requires": lambda game, guess: len(game) == len(guess),
        "equals": lambda game, guess: [abs(game[i] - guess[i]) for i in range(len(game))],
    },
    157: {"equals": lambda a, b, c: 2 * max(a * a, b * b, c * c) == a * a + b * b + c * c},
    159: {"equals": lambda number, need, remaining: [number + min(need, remaining), max(remaining - need, 0)]},
    163: {
        "requires": lambda a, b: a > 0 and b > 0,
        "equals": lambda a, b: [d for d in (2, 4, 6, 8) if min(a, b) <= d <= max(a, b)],
    },
}
