import functools
import math

from pytest_code2lean import lean_verified


@lean_verified(equals=lambda xs: sum(xs))
def total(xs: list[int]) -> int:
    return xs[0] + total(xs[1:]) if xs else 0


@lean_verified(equals=lambda xs: sum(xs), may_raise=[RecursionError])
def accepted(xs: list[int]) -> int:
    return xs[0] + accepted(xs[1:]) if xs else 0


@lean_verified(requires=lambda n: 0 <= n <= 1100, equals=lambda n: n * (n + 1) // 2)
def triangle(n: int) -> int:
    return n + triangle(n - 1) if n else 0


@lean_verified(requires=lambda n: 0 <= n <= 500, equals=lambda n: n * (n + 1) // 2)
def shallow(n: int) -> int:
    return n + shallow(n - 1) if n else 0


@lean_verified(requires=lambda a, b: a >= 0 and b >= 0, equals=math.gcd)
def euclid(a: int, b: int) -> int:
    return euclid(b, a % b) if b else a


@lean_verified(equals=sorted)
def quick(xs: list[int]) -> list[int]:
    if not xs:
        return []
    same = [x for x in xs if x == xs[0]]
    return quick([x for x in xs if x < xs[0]]) + same + quick([x for x in xs if x > xs[0]])


@lean_verified(equals=lambda s: s == s[::-1])
def palindrome(s: str) -> bool:
    return len(s) < 2 or (s[0] == s[-1] and palindrome(s[1:-1]))


def count_from(xs, i):
    return 0 if i >= len(xs) else 1 + count_from(xs, i + 1)


@lean_verified(requires=lambda xs, i: 0 <= i <= len(xs), equals=lambda xs, i: len(xs) - i)
def by_a_helper(xs: list[int], i: int) -> int:
    return count_from(xs, i)


@functools.cache
def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


@lean_verified(requires=lambda n: n >= 0, ensures=lambda result: result >= 0, allow_weak=True)
def cached(n: int) -> int:
    return fibonacci(n)


@lean_verified(equals=lambda xs: len(xs))
def swallowed(xs: list[int]) -> int:
    try:
        return count_from(xs, 0)
    except Exception:
        return -1


@lean_verified(requires=lambda n: 0 <= n <= 2000, allow_weak="never crashes")
def digits_of_power(n: int) -> int:
    return len(str(1000**n))


@lean_verified(requires=lambda n: n >= 0, allow_weak="never crashes")
def doubled(n: int) -> str:
    value = 1
    for _ in range(n):
        value += value
    return f"{value:,}"


@lean_verified(requires=lambda s: len(s) > 0 and all(c in "0123456789" for c in s), allow_weak="never crashes")
def parse(s: str) -> int:
    return int(s)


@lean_verified(requires=lambda s: all(c in "0123456789" for c in s), equals=lambda s: len(s) > 0)
def is_number(s: str) -> bool:
    try:
        int(s)
    except ValueError:
        return False
    return True


@lean_verified(requires=lambda s: all(c in "0123456789" for c in s), allow_weak="never crashes")
def digit_sum(s: str) -> int:
    return sum(int(c) for c in s)


@lean_verified(equals=lambda n: f"{n + 1:d}")
def label(n: int) -> str:
    return str(n + 1)


@lean_verified(requires=lambda n: 0 <= n <= 20_000, allow_weak="never crashes")
def in_hexadecimal(n: int) -> str:
    return f"{2**n:x}"
