"""Model-written business rules with fixtures and no contract. The proposer of theorems was tuned on them."""

from dataclasses import dataclass, replace
from enum import Enum, IntEnum
from fractions import Fraction
from typing import NamedTuple

from pytest_code2lean import lean_verified

TARIFF = [(100, 12), (300, 18), (1000, 25)]
COINS = (50, 20, 5, 1)
GRADES = [(90, "A"), (75, "B"), (50, "C")]
WEEK_HOURS = 40


class Zone(Enum):
    LOCAL = 1
    NATIONAL = 2
    ABROAD = 3


class Status(Enum):
    OPEN = "open"
    PAID = "paid"
    VOID = "void"


class Risk(IntEnum):
    LOW = 0
    MEDIUM = 1
    HIGH = 2


PER_KILO = {Zone.LOCAL: 40, Zone.NATIONAL: 90, Zone.ABROAD: 250}


@dataclass(frozen=True)
class Invoice:
    customer: str
    cents: int
    status: Status


@dataclass(frozen=True)
class Shift:
    start: int
    end: int

    @property
    def hours(self) -> int:
        return self.end - self.start


@dataclass(frozen=True)
class Account:
    balance: int
    limit: int

    @lean_verified
    def available(self) -> int:
        if self.balance + self.limit < 0:
            return 0
        return self.balance + self.limit


class Payout(NamedTuple):
    seller: int
    platform: int


@lean_verified(fixtures=[(3, Zone.LOCAL), (30, Zone.ABROAD)])
def postage(kilos: int, zone: Zone) -> int:
    if kilos <= 0:
        raise ValueError("nothing to send")
    price = 300 + kilos * PER_KILO[zone]
    return min(price, 6000)


@lean_verified(fixtures=[50, 250, 700, 2000])
def electricity_bill(units: int) -> int:
    bill = previous = 0
    for limit, price in TARIFF:
        used = min(units, limit) - previous
        if used <= 0:
            break
        bill += used * price
        previous = limit
    return bill


@lean_verified(fixtures=[95, 80, 50, 10])
def grade(score: int) -> str:
    for least, letter in GRADES:
        if score >= least:
            return letter
    return "F"


@lean_verified(fixtures=[(700, 0), (550, 1), (400, 4)])
def risk_of(score: int, defaults: int) -> Risk:
    if defaults > 2 or score < 500:
        return Risk.HIGH
    if defaults > 0 or score < 650:
        return Risk.MEDIUM
    return Risk.LOW


@lean_verified(fixtures=[(Status.OPEN, 0), (Status.OPEN, 5), (Status.VOID, 0)])
def next_status(status: Status, owed: int) -> Status:
    match status:
        case Status.OPEN if owed <= 0:
            return Status.PAID
        case Status.PAID if owed > 0:
            return Status.OPEN
        case _:
            return status


@lean_verified(fixtures=[[Invoice("ann", 100, Status.OPEN), Invoice("bo", 50, Status.PAID)]])
def outstanding(invoices: list[Invoice]) -> int:
    owed = 0
    for invoice in invoices:
        if invoice.status is Status.OPEN:
            owed += invoice.cents
    return owed


@lean_verified(fixtures=[[Invoice("ann", 100, Status.OPEN), Invoice("ann", 50, Status.PAID)]])
def billed_by_customer(invoices: list[Invoice]) -> dict[str, int]:
    billed: dict[str, int] = {}
    for invoice in invoices:
        if invoice.customer not in billed:
            billed[invoice.customer] = 0
        billed[invoice.customer] += invoice.cents
    return billed


@lean_verified(fixtures=[["yes", "no", "yes"]])
def tally(votes: list[str]) -> dict[str, int]:
    counts: dict[str, int] = {}
    for vote in votes:
        counts[vote] = counts.get(vote, 0) + 1
    return counts


@lean_verified(fixtures=[({"nut": 3, "bolt": 20}, 10)])
def to_reorder(stock: dict[str, int], level: int) -> dict[str, int]:
    orders = {}
    for part, count in stock.items():
        if count < level:
            orders[part] = level - count
    return orders


@lean_verified(fixtures=[([Shift(9, 17), Shift(8, 20)], 15), ([Shift(0, 45)], 10)])
def weekly_pay(shifts: list[Shift], rate: int) -> int:
    hours = 0
    for shift in shifts:
        hours += shift.hours
    overtime = max(hours - WEEK_HOURS, 0)
    return hours * rate + overtime * rate // 2


@lean_verified(fixtures=[1000, 99, 0])
def payout(cents: int) -> Payout:
    fee = max(cents * 3 // 100, 30)
    if fee > cents:
        fee = cents
    return Payout(seller=cents - fee, platform=fee)


@lean_verified(fixtures=[(Account(100, 50), 120)])
def withdraw(account: Account, amount: int) -> Account:
    if amount <= 0 or amount > account.balance + account.limit:
        raise ValueError("refused")
    return replace(account, balance=account.balance - amount)


@lean_verified(fixtures=[3725, 59])
def clock(seconds: int) -> tuple[int, int, int]:
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return hours, minutes, seconds


@lean_verified(fixtures=[99, 0, 135])
def change(cents: int) -> list[int]:
    counts = []
    for coin in COINS:
        counts.append(cents // coin)
        cents %= coin
    return counts


@lean_verified(fixtures=[(1000, 3), (10, 1)])
def instalments(total: int, months: int) -> list[int]:
    if months < 1:
        raise ValueError("at least one month")
    each = total // months
    plan = [each] * months
    plan[-1] += total - each * months
    return plan


@lean_verified(fixtures=[[100, -30, 5, -1]])
def credits_and_debits(entries: list[int]) -> tuple[int, int]:
    credits = debits = 0
    for entry in entries:
        if entry >= 0:
            credits += entry
        else:
            debits -= entry
    return credits, debits


@lean_verified(fixtures=[(Fraction(30), 10, 30)])
def prorated(price: Fraction, used: int, days: int) -> Fraction:
    if days <= 0:
        raise ValueError("an empty period")
    used = min(max(used, 0), days)
    return price * Fraction(days - used, days)


@lean_verified(fixtures=[Fraction(200), Fraction(21, 2)])
def commission(sales: Fraction) -> Fraction:
    rate = Fraction(1, 10) if sales > 100 else Fraction(1, 20)
    return sales * rate


@lean_verified(fixtures=[1234, 0, 907])
def check_digit(number: int) -> int:
    total = 0
    while number > 0:
        total += number % 10
        number //= 10
    return total % 10


@lean_verified(fixtures=[1234, 7, 0])
def width(number: int) -> int:
    digits = 1
    while number >= 10:
        number //= 10
        digits += 1
    return digits


@lean_verified(fixtures=[[3, 4, 5], []])
def basket(prices: list[int]) -> int:
    if not prices:
        return 0
    return max(prices[0], 0) + basket(prices[1:])


@lean_verified(fixtures=[3, 0, 10])
def streak_bonus(days: int) -> int:
    if days <= 0:
        return 0
    return 5 * days + streak_bonus(days - 1)


@lean_verified(fixtures=[(1000, 3)], requires=lambda years: 0 <= years <= 50)
def with_interest(cents: int, years: int) -> int:
    for _ in range(years):
        cents += cents * 4 // 100
    return cents


@lean_verified(fixtures=["ann@example.org", "nobody"])
def mask_email(address: str) -> str:
    name, at, domain = address.partition("@")
    if not at:
        return address
    return f"{name[:1]}***@{domain}"


@lean_verified(fixtures=[([500, 20, 90], 50)])
def discounted(prices: list[int], coupon: int) -> list[int]:
    out = []
    for price in prices:
        out.append(price - coupon if price > coupon else 0)
    return out
