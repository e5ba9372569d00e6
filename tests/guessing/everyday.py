"""Everyday functions with no contract, model-written."""

from typing import Annotated

from annotated_types import Ge, MinLen

from pytest_code2lean import lean_verified

Natural = Annotated[int, Ge(0)]
Positive = Annotated[int, Ge(1)]
Filled = Annotated[list[int], MinLen(1)]

FREE_SHIPPING = 5000
VAT_PERCENT = 19
VOWELS = "aeiou"


class OverdraftError(ValueError):
    pass


@lean_verified
def clamp_percent(value: int) -> int:
    if value < 0:
        return 0
    if value > 100:
        return 100
    return value


@lean_verified
def distance(a: int, b: int) -> int:
    if a < b:
        a, b = b, a
    return a - b


@lean_verified
def pages_needed(items: Natural, per_page: Positive) -> int:
    full, rest = divmod(items, per_page)
    if rest:
        full += 1
    return full


@lean_verified
def with_vat(cents: Natural) -> int:
    return cents + cents * VAT_PERCENT // 100


@lean_verified(fixtures=[4999, 5000, 0])
def shipping(cents: Natural) -> int:
    if cents == 0 or cents >= FREE_SHIPPING:
        return 0
    return 495


@lean_verified(fixtures=[1900, 2000, 2024, 2023])
def is_leap(year: int) -> bool:
    if year % 400 == 0:
        return True
    if year % 100 == 0:
        return False
    return year % 4 == 0


@lean_verified
def withdraw(balance: int, amount: int) -> int:
    if amount > balance:
        raise OverdraftError
    balance -= amount
    return balance


@lean_verified
def mean(xs: list[int]) -> int:
    total = count = 0
    for x in xs:
        total += x
        count += 1
    return total // count


@lean_verified
def in_order(a: int, b: int) -> tuple[int, int]:
    if a > b:
        return b, a
    return a, b


@lean_verified
def count_even(xs: list[int]) -> int:
    count = 0
    for x in xs:
        if x % 2:
            continue
        count += 1
    return count


@lean_verified
def basket_total(prices: list[int], quantities: list[int]) -> int:
    total = 0
    for price, quantity in zip(prices, quantities):  # noqa: B905
        line = price * quantity
        total += line
    return total


@lean_verified
def spread(xs: Filled) -> int:
    low = high = xs[0]
    for x in xs:
        if x < low:
            low = x
        elif x > high:
            high = x
    return high - low


@lean_verified
def checksum(data: bytes) -> int:
    total = 0
    for byte in data:
        total = (total + byte) % 256
    return total


@lean_verified
def has_item(xs: list[int], wanted: int) -> bool:
    found = False
    for x in xs:
        if x == wanted:
            found = True
            break
    return found


@lean_verified
def position(xs: list[int], wanted: int) -> int:
    for i, x in enumerate(xs):
        if x == wanted:
            return i
    return -1


@lean_verified
def first_negative(xs: list[int]) -> int | None:
    for x in xs:
        if x < 0:
            return x
    return None


@lean_verified
def is_ascending(xs: list[int]) -> bool:
    i = 1
    while i < len(xs):
        if xs[i - 1] > xs[i]:
            return False
        i += 1
    return True


@lean_verified
def running_totals(xs: list[int]) -> list[int]:
    totals, total = [], 0
    for x in xs:
        total += x
        totals.append(total)
    return totals


@lean_verified
def without_repeats(xs: list[int]) -> list[int]:
    seen, kept = set(), []
    for x in xs:
        if x not in seen:
            seen.add(x)
            kept.append(x)
    return kept


def _capped(value: int, cap: int = 10) -> int:
    if value > cap:
        return cap
    return value


@lean_verified
def capped_scores(scores: list[int]) -> list[int]:
    capped = []
    for score in scores:
        capped.append(_capped(score))
    return capped


@lean_verified
def flatten(rows: list[list[int]]) -> list[int]:
    cells = []
    for row in rows:
        for cell in row:
            cells.append(cell)
    return cells


@lean_verified(fixtures=["education", "xyz", "a e"])
def count_vowels(text: str) -> int:
    count = 0
    for char in text:
        if char in VOWELS:
            count += 1
    return count


@lean_verified(fixtures=["a-b-c", "--"])
def without_dashes(text: str) -> str:
    kept = ""
    for char in text:
        if char != "-":
            kept += char
    return kept


@lean_verified
def is_palindrome(xs: list[int]) -> bool:
    left, right = 0, len(xs) - 1
    while left < right:
        if xs[left] != xs[right]:
            return False
        left, right = left + 1, right - 1
    return True


@lean_verified
def insertion_sort(xs: list[int]) -> list[int]:
    out: list[int] = []
    for x in xs:
        at = 0
        while at < len(out) and out[at] < x:
            at += 1
        out.insert(at, x)
    return out


@lean_verified
def power(base: int, exponent: Natural) -> int:
    if exponent == 0:
        return 1
    return base * power(base, exponent - 1)


@lean_verified
def cube_root(n: Natural) -> int:
    root = 0
    while (root + 1) ** 3 <= n:
        root += 1
    return root


@lean_verified
def total_of_positives(xs: list[int]) -> int:
    total = 0
    for x in xs:
        if x < 0:
            raise ValueError("negative amount")
        total += x
    return total


@lean_verified
def digit_sum(n: Natural) -> int:
    total = 0
    while n:
        total += n % 10
        n //= 10
    return total


@lean_verified
def longest_streak(xs: list[int]) -> int:
    best = streak = 0
    for x in xs:
        streak = streak + 1 if x > 0 else 0
        best = max(best, streak)
    return best
