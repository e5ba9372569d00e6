from dataclasses import dataclass
from enum import Enum

from pytest_code2lean import lean_verified


@dataclass(frozen=True)
class Line:
    quantity: int
    price: int
    tax: int


class Tier(Enum):
    BASIC = "basic"
    PLUS = "plus"
    GOLD = "gold"


@lean_verified(equals=lambda cents: max(cents, 0))
def charge(cents: int) -> int:
    if cents < 0:
        return 0
    return cents


@lean_verified(equals=lambda prices: sum(prices))
def subtotal(prices: list[int]) -> int:
    total = 0
    for price in prices:
        total += price
    return total


@lean_verified(equals=lambda lines: sum(line.tax for line in lines))
def tax_due(lines: list[Line]) -> int:
    due = 0
    for line in lines:
        due += line.tax
    return due


@lean_verified(equals=lambda tier, cents: cents + (0 if tier is Tier.GOLD else 5 if tier is Tier.PLUS else 9))
def with_fee(tier: Tier, cents: int) -> int:
    if tier is Tier.BASIC:
        return cents + 9
    if tier is Tier.PLUS:
        return cents + 5
    return cents


@lean_verified(fixtures=[(1, 2)])
def larger(a: int, b: int) -> int:
    if a < b:
        return b
    return a


@lean_verified
def net(line: Line) -> int:
    amount = line.price
    amount -= line.tax
    return amount


@lean_verified(requires=lambda n: n >= 0)
def legs(n: int) -> int:
    if n == 0:
        return 0
    return legs(n - 1) + 4


@lean_verified(equals=lambda cents: cents - 100)
def less_coupon(cents: int) -> int:
    rest = cents - 60
    return rest - 40


@lean_verified(equals=lambda line: line.price + line.tax)
def gross(line: Line) -> int:
    amount = line.tax
    return amount + line.price


@lean_verified(equals=lambda n: 2 * n)
def pairs(n: int) -> int:
    return n + n


@lean_verified(equals=lambda n: 3 * n)
def triples(n: int) -> int:
    return int(float(0)) + n + n + n


@lean_verified
def successor(n: int) -> int:
    following = n + 2
    return following - 1


@lean_verified(equals=lambda pin, guess: pin == guess, secret=["pin"])
def same_pin(pin: int, guess: int) -> bool:
    gap = pin - guess
    return gap == 0


@lean_verified(equals=lambda key: sum(key), secret=["key"])
def checksum(key: list[int]) -> int:
    total = 0
    for part in key:
        total += part
    return total
