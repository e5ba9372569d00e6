"""Textbook number theory and digit routines with their contracts, written by a language model."""

import math

from pytest_code2lean import lean_verified


def fib_reference(n: int) -> int:
    if n < 2:
        return n
    return fib_reference(n - 1) + fib_reference(n - 2)


def prime_reference(n: int) -> bool:
    return n >= 2 and all(n % d != 0 for d in range(2, n))


@lean_verified(equals=lambda a, b: math.gcd(a, b), fixtures=[(48, 18), (0, 0), (4, -6)])
def gcd_euclid(a: int, b: int) -> int:
    """Return the greatest common divisor."""
    while b:
        a, b = b, a % b
    return abs(a)


@lean_verified(
    requires=lambda a, b: a >= 0 and b >= 0,
    equals=lambda a, b: math.gcd(a, b),
    may_raise=[RecursionError],
    fixtures=[(12, 18), (7, 0)],
)
def gcd_recursive(a: int, b: int) -> int:
    """Return the greatest common divisor of two natural numbers."""
    return a if b == 0 else gcd_recursive(b, a % b)


@lean_verified(requires=lambda x, y: x > 0 and y > 0, equals=lambda x, y: math.gcd(x, y), fixtures=[(21, 6), (5, 5)])
def gcd_subtraction(x: int, y: int) -> int:
    """Return the greatest common divisor of two positive numbers, with no division."""
    while x != y:
        if x > y:
            x = x - y
        else:
            y = y - x
    return x


@lean_verified(requires=lambda a, b: a > 0 and b > 0, equals=lambda a, b: math.lcm(a, b), fixtures=[(4, 6), (7, 1)])
def lcm_from_gcd(a: int, b: int) -> int:
    """Return the least common multiple of two positive numbers."""

    def hcf(x, y):
        while y != 0:
            remainder = x % y
            x = y
            y = remainder
        return x

    return a * b // hcf(a, b)


@lean_verified(
    requires=lambda a, b: a >= 0 and b >= 0,
    ensures=[
        lambda a, b, result: result[0] == math.gcd(a, b),
        lambda a, b, result: a * result[1] + b * result[2] == result[0],
    ],
    allow_weak="any pair of Bezout coefficients will do",
    fixtures=[(240, 46), (0, 5), (5, 0)],
)
def extended_gcd(a: int, b: int) -> tuple[int, int, int]:
    """Return (g, x, y) where g is the gcd and a*x + b*y == g."""
    old_r, r = a, b
    old_x, x = 1, 0
    old_y, y = 0, 1
    while r != 0:
        q = old_r // r
        old_r, r = r, old_r - q * r
        old_x, x = x, old_x - q * x
        old_y, y = y, old_y - q * y
    return old_r, old_x, old_y


@lean_verified(requires=lambda exponent: exponent >= 0, equals=lambda base, exponent: base**exponent, fixtures=[(2, 5)])
def power_plain(base: int, exponent: int) -> int:
    """Raise base to a natural power by repeated multiplication."""
    answer = 1
    while exponent > 0:
        answer *= base
        exponent -= 1
    return answer


@lean_verified(requires=lambda n: n >= 0, equals=lambda x, n: x**n, fixtures=[(3, 13), (0, 0), (-2, 3)])
def power_by_squaring(x: int, n: int) -> int:
    """Raise x to a natural power, one bit of n at a time."""
    res = 1
    while n > 0:
        if n & 1:
            res = res * x
        x = x * x
        n >>= 1
    return res


@lean_verified(requires=lambda n: 0 <= n <= 1000, equals=lambda a, n: pow(a, n), fixtures=[(2, 10), (5, 0)])
def power_recursive(a: int, n: int) -> int:
    """Raise a to a natural power by halving the exponent."""
    if n == 0:
        return 1
    half = power_recursive(a, n // 2)
    if n % 2 == 0:
        return half * half
    return half * half * a


@lean_verified(
    requires=lambda exp, mod: exp >= 0 and mod > 0,
    equals=lambda base, exp, mod: pow(base, exp, mod),
    fixtures=[(4, 13, 497), (5, 0, 1), (-3, 3, 7)],
)
def modular_power(base: int, exp: int, mod: int) -> int:
    """Return base to the power exp, modulo mod."""
    if mod == 1:
        return 0
    result = 1
    base %= mod
    while exp > 0:
        if exp % 2 == 1:
            result = (result * base) % mod
        exp //= 2
        base = (base * base) % mod
    return result


@lean_verified(raises={ValueError: lambda n: n < 0}, equals=lambda n: math.factorial(n), fixtures=[0, 5, -1])
def factorial(n: int) -> int:
    """Return n!, refusing a negative n."""
    if n < 0:
        raise ValueError("factorial is not defined for negative numbers")
    product = 1
    for k in range(n, 1, -1):
        product *= k
    return product


@lean_verified(requires=lambda n: n >= 0, equals=lambda n: math.factorial(n), may_raise=[RecursionError], fixtures=[6])
def factorial_accumulator(n: int) -> int:
    """Return n! by tail recursion."""

    def go(k, acc):
        if k <= 1:
            return acc
        return go(k - 1, acc * k)

    return go(n, 1)


@lean_verified(requires=lambda n: n >= 0, equals=lambda n: fib_reference(n), fixtures=[0, 1, 10])
def fibonacci_pair(n: int) -> int:
    """Return the nth Fibonacci number."""
    a, b = 0, 1
    for _ in range(n):
        a, b = b, a + b
    return a


@lean_verified(equals=lambda count: [fib_reference(i) for i in range(count)], fixtures=[0, 1, 2, 8])
def fibonacci_list(count: int) -> list[int]:
    """Return the first count Fibonacci numbers."""
    if count <= 0:
        return []
    if count == 1:
        return [0]
    sequence = [0, 1]
    while len(sequence) < count:
        sequence.append(sequence[-1] + sequence[-2])
    return sequence


def _fib_memo(n, memo):
    if n not in memo:
        memo[n] = _fib_memo(n - 1, memo) + _fib_memo(n - 2, memo)
    return memo[n]


@lean_verified(requires=lambda n: n >= 0, equals=lambda n: fib_reference(n), may_raise=[RecursionError], fixtures=[12])
def fibonacci_memoised(n: int) -> int:
    """Return the nth Fibonacci number, remembering earlier ones in a dict."""
    return _fib_memo(n, {0: 0, 1: 1})


@lean_verified(equals=lambda num: prime_reference(num), fixtures=[1, 2, 9, 13])
def is_prime_flag(num: int) -> bool:
    """Tell whether num is prime, trying divisors up to its half."""
    if num <= 1:
        return False
    prime = True
    for i in range(2, num // 2 + 1):
        if num % i == 0:
            prime = False
            break
    return prime


@lean_verified(equals=lambda n: n > 1 and all(n % d != 0 for d in range(2, n)), fixtures=[0, 2, 4, 25, 29])
def is_prime_odd_trial(n: int) -> bool:
    """Tell whether n is prime, trying odd divisors up to its root."""
    if n < 2:
        return False
    if n % 2 == 0:
        return n == 2
    d = 3
    while d * d <= n:
        if n % d == 0:
            return False
        d += 2
    return True


@lean_verified(
    requires=lambda n: n >= 1,
    equals=lambda n: [d for d in range(1, n + 1) if n % d == 0],
    fixtures=[1, 12, 36],
)
def divisors(n: int) -> list[int]:
    """Return the divisors of n in order, finding them in pairs."""
    small = []
    large = []
    i = 1
    while i * i <= n:
        if n % i == 0:
            small.append(i)
            if i != n // i:
                large.append(n // i)
        i += 1
    return small + large[::-1]


@lean_verified(
    requires=lambda number: number >= 1,
    equals=lambda number: sum(d for d in range(1, number) if number % d == 0) == number,
    fixtures=[1, 6, 12, 28],
)
def is_perfect_number(number: int) -> bool:
    """Tell whether number is the sum of its proper divisors."""
    total = 0
    divisor = 1
    while divisor <= number // 2:
        if number % divisor == 0:
            total += divisor
        divisor += 1
    return total == number


@lean_verified(
    requires=lambda n: n >= 1,
    ensures=[
        lambda n, result: math.prod(result) == n,
        lambda result: all(prime_reference(p) for p in result),
        lambda result: result == sorted(result),
    ],
    fixtures=[1, 13, 360],
)
def prime_factors(n: int) -> list[int]:
    """Return the prime factors of n in order, with repeats."""
    factors = []
    p = 2
    while p * p <= n:
        while n % p == 0:
            factors.append(p)
            n //= p
        p += 1
    if n > 1:
        factors.append(n)
    return factors


@lean_verified(equals=lambda limit: [k for k in range(limit + 1) if prime_reference(k)], fixtures=[1, 2, 30])
def sieve(limit: int) -> list[int]:
    """Return the primes up to and including limit."""
    if limit < 2:
        return []
    is_prime = [True] * (limit + 1)
    primes = []
    for p in range(2, limit + 1):
        if is_prime[p]:
            primes.append(p)
            for multiple in range(p * p, limit + 1, p):
                is_prime[multiple] = False
    return primes


@lean_verified(
    requires=lambda n: n >= 1,
    equals=lambda n: len([k for k in range(1, n + 1) if math.gcd(k, n) == 1]),
    fixtures=[1, 9, 10],
)
def totient_by_counting(n: int) -> int:
    """Count the numbers from 1 to n that are coprime to n."""
    count = 0
    for k in range(1, n + 1):
        a, b = n, k
        while b > 0:
            a, b = b, a % b
        if a == 1:
            count += 1
    return count


@lean_verified(
    requires=lambda n, k: n >= 0 and k >= 0,
    equals=lambda n, k: math.comb(n, k),
    fixtures=[(5, 2), (6, 5), (2, 3)],
)
def binomial(n: int, k: int) -> int:
    """Return n choose k by the multiplicative formula."""
    if k > n:
        return 0
    if k > n - k:
        k = n - k
    c = 1
    for i in range(k):
        c = c * (n - i) // (i + 1)
    return c


@lean_verified(requires=lambda n: n >= 0, equals=lambda n: [math.comb(n, k) for k in range(n + 1)], fixtures=[0, 5])
def pascal_row(n: int) -> list[int]:
    """Return row n of Pascal's triangle."""
    row = [1]
    for _ in range(n):
        new_row = [1]
        for j in range(1, len(row)):
            new_row.append(row[j - 1] + row[j])
        new_row.append(1)
        row = new_row
    return row


@lean_verified(equals=lambda n: sum(int(c) for c in str(abs(n))), fixtures=[0, 1234, -56])
def digit_sum(n: int) -> int:
    """Add up the decimal digits, ignoring the sign."""
    n = abs(n)
    total = 0
    while n > 0:
        total += n % 10
        n //= 10
    return total


@lean_verified(requires=lambda n: n >= 0, equals=lambda n: len(str(n)), fixtures=[0, 9, 10, 12345])
def count_digits(n: int) -> int:
    """Count the decimal digits of a natural number."""
    count = 0
    while True:
        count += 1
        n = n // 10
        if n == 0:
            break
    return count


@lean_verified(requires=lambda num: num >= 0, equals=lambda num: int(str(num)[::-1]), fixtures=[0, 120, 1234])
def reverse_number(num: int) -> int:
    """Return the number with its decimal digits reversed."""
    rev = 0
    while num != 0:
        digit = num % 10
        rev = rev * 10 + digit
        num //= 10
    return rev


@lean_verified(raises={ValueError: lambda n: n < 0}, equals=lambda n: bin(n)[2:], fixtures=[0, 10, -1])
def decimal_to_binary(n: int) -> str:
    """Write a natural number in binary."""
    if n < 0:
        raise ValueError("negative numbers are not allowed")
    if n == 0:
        return "0"
    bits = ""
    while n > 0:
        bits = str(n % 2) + bits
        n = n // 2
    return bits


@lean_verified(
    requires=lambda text: len(text) > 0 and all(c in "01" for c in text),
    equals=lambda text: int(text, 2),
    fixtures=["0", "1", "1011", "0010"],
)
def binary_to_decimal(text: str) -> int:
    """Read a binary numeral."""
    value = 0
    for ch in text:
        value *= 2
        if ch == "1":
            value += 1
    return value


@lean_verified(
    requires=lambda n, base: n >= 0 and base >= 2,
    ensures=[
        lambda n, base, result: sum(d * base**i for i, d in enumerate(reversed(result))) == n,
        lambda base, result: all(0 <= d < base for d in result),
        lambda result: len(result) == 0 or result[0] != 0,
    ],
    fixtures=[(0, 2), (255, 16), (100, 7)],
)
def to_digits(n: int, base: int) -> list[int]:
    """Return the digits of n, most significant first; zero has none."""
    digits = []
    while n:
        n, remainder = divmod(n, base)
        digits.append(remainder)
    digits.reverse()
    return digits


@lean_verified(
    equals=lambda digits, base: sum(digits[i] * base ** (len(digits) - 1 - i) for i in range(len(digits))),
    fixtures=[([], 10), ([1, 0, 1], 2), ([15, 14], 16)],
)
def from_digits(digits: list[int], base: int) -> int:
    """Return the number with these digits, most significant first."""
    number = 0
    for d in digits:
        number = number * base + d
    return number
