"""More model-written business rules with fixtures and no contract. The proposer of theorems was tuned on them."""

import math
from collections import defaultdict
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from typing import NamedTuple

from pytest_code2lean import lean_verified


class Plan(Enum):
    FREE = 0
    TEAM = 12
    COMPANY = 30


class State(Enum):
    DRAFT = "draft"
    SENT = "sent"
    DONE = "done"


class Event(Enum):
    SEND = "send"
    PAY = "pay"


class Band(NamedTuple):
    least: int
    percent: int


@dataclass(frozen=True)
class Item:
    name: str
    count: int
    price: int
    taxable: bool = True

    def subtotal(self) -> int:
        return self.count * self.price


@dataclass(frozen=True)
class Receipt:
    net: int
    tax: int
    gross: int


@dataclass(frozen=True)
class Booking:
    room: str
    nights: int


BANDS = (Band(100, 15), Band(50, 10), Band(10, 5))
MOVES = {(State.DRAFT, Event.SEND): State.SENT, (State.SENT, Event.PAY): State.DONE}
SLABS = [(0, 0), (1_000, 10), (5_000, 25)]
COUPONS = {"WELCOME": 500, "LOYAL": 250}
VAT = Fraction(1, 5)


@lean_verified(fixtures=[(Plan.TEAM, 3, True), (Plan.FREE, 1, False)])
def subscription(plan: Plan, seats: int, yearly: bool) -> int:
    monthly = plan.value * max(seats, 1)
    if plan in (Plan.TEAM, Plan.COMPANY) and yearly:
        return monthly * 10
    return monthly * 12 if yearly else monthly


@lean_verified(fixtures=[(State.DRAFT, Event.SEND), (State.DONE, Event.PAY)])
def advance(state: State, event: Event) -> State:
    return MOVES.get((state, event), state)


@lean_verified(fixtures=[(120, 10), (55, 10), (3, 10)])
def bulk_price(count: int, each: int) -> int:
    percent = 0
    for band in BANDS:
        if count >= band.least:
            percent = band.percent
            break
    total = count * each
    return total - total * percent // 100


@lean_verified(fixtures=[500, 3_000, 9_000])
def stamp_duty(price: int) -> int:
    duty = 0
    for floor, percent in reversed(SLABS):
        if price > floor:
            duty += (price - floor) * percent // 100
            price = floor
    return duty


@lean_verified(fixtures=[[Item("tea", 2, 300), Item("book", 1, 900, False)]])
def receipt(items: list[Item]) -> Receipt:
    net = tax = 0
    for item in items:
        net += item.subtotal()
        if item.taxable:
            tax += item.subtotal() * 20 // 100
    return Receipt(net, tax, net + tax)


@lean_verified(fixtures=[[Item("tea", 0, 300), Item("book", 1, 900)]])
def in_stock(items: list[Item]) -> list[Item]:
    kept = []
    for item in items:
        if item.count > 0:
            kept.append(item)
    return kept


@lean_verified(fixtures=[([Booking("a", 2)], 1)])
def extended(bookings: list[Booking], more: int) -> list[Booking]:
    out = []
    for booking in bookings:
        out.append(Booking(booking.room, booking.nights + more))
    return out


@lean_verified(fixtures=[[Booking("a", 2), Booking("a", 5), Booking("b", 1)]])
def longest_stay(bookings: list[Booking]) -> dict[str, int]:
    longest: dict[str, int] = {}
    for booking in bookings:
        if booking.room not in longest or booking.nights > longest[booking.room]:
            longest[booking.room] = booking.nights
    return longest


@lean_verified(fixtures=[[Booking("a", 2), Booking("a", 5), Booking("b", 1)]])
def stays_by_room(bookings: list[Booking]) -> dict[str, list[int]]:
    stays: dict[str, list[int]] = {}
    for booking in bookings:
        stays.setdefault(booking.room, []).append(booking.nights)
    return stays


@lean_verified(fixtures=[[("ann", 5), ("bo", 2), ("ann", -1)]])
def balances(entries: list[tuple[str, int]]) -> dict[str, int]:
    totals: dict[str, int] = defaultdict(int)
    for name, amount in entries:
        if amount != 0:
            totals[name] += amount
    return dict(totals)


@lean_verified(fixtures=[({"nut": 3}, {"nut": 1, "bolt": 2})])
def restocked(stock: dict[str, int], delivery: dict[str, int]) -> dict[str, int]:
    merged = dict(stock)
    for part, count in delivery.items():
        merged[part] = merged.get(part, 0) + count
    return merged


@lean_verified(fixtures=[(1000, "WELCOME"), (100, "LOYAL"), (100, None)])
def after_coupon(cents: int, code: str | None) -> int:
    if code is None or code not in COUPONS:
        return cents
    return max(cents - COUPONS[code], 0)


@lean_verified(fixtures=[Fraction(1999, 100)])
def gross_cents(net: Fraction) -> int:
    gross = net * (1 + VAT)
    return math.floor(gross * 100 + Fraction(1, 2))


@lean_verified(fixtures=[[Fraction(1, 2), Fraction(3)]])
def average_rate(rates: list[Fraction]) -> Fraction:
    if not rates:
        raise ValueError("no rates")
    total = Fraction(0)
    for rate in rates:
        total += rate
    return total / len(rates)


@lean_verified(fixtures=[(100, [30, 50, 40])])
def allocate(payment: int, debts: list[int]) -> list[int]:
    paid = []
    for debt in debts:
        part = min(payment, debt)
        paid.append(part)
        payment -= part
    return paid


@lean_verified(fixtures=[(100, [30, -50, 40])])
def statement(opening: int, entries: list[int]) -> list[int]:
    balance, lines = opening, []
    for entry in entries:
        balance += entry
        lines.append(balance)
    return lines


@lean_verified(fixtures=[79927398713, 18])
def luhn_total(number: int) -> int:
    total, double = 0, False
    while number > 0:
        number, digit = divmod(number, 10)
        if double:
            digit = digit * 2 - 9 if digit > 4 else digit * 2
        total += digit
        double = not double
    return total


@lean_verified(fixtures=[120, 7], requires=lambda n: n >= 0)
def digit_sum(n: int) -> int:
    return n if n < 10 else n % 10 + digit_sum(n // 10)


@lean_verified(fixtures=[8808, 12])
def lucky_eights(number: int) -> int:
    number, eights = abs(number), 0
    while number:
        if number % 10 == 8:
            eights += 1
        number //= 10
    return eights


@lean_verified(fixtures=[(1000, 300)])
def months_to_repay(debt: int, payment: int) -> int:
    if payment <= 0:
        raise ValueError("it would never be repaid")
    months = 0
    while debt > 0:
        debt -= payment
        months += 1
    return months


@lean_verified(fixtures=[([Item("tea", 2, 300)], "tea"), ([], "x")])
def price_of(items: list[Item], name: str) -> int | None:
    for item in items:
        if item.name == name:
            return item.price
    return None


@lean_verified(fixtures=[[Item("tea", 2, 300), Item("jam", 1, 500)]])
def dearest(items: list[Item]) -> int:
    best = 0
    for item in items:
        if item.price > best:
            best = item.price
    return best


@lean_verified(fixtures=[1999, -5, 100])
def as_money(cents: int) -> str:
    sign = "-" if cents < 0 else ""
    whole, rest = divmod(abs(cents), 100)
    return f"{sign}${whole}.{rest:02d}"


@lean_verified(fixtures=[({"nut": 3}, "nut", 2)])
def take(stock: dict[str, int], part: str, count: int) -> None:
    if stock.get(part, 0) < count:
        raise ValueError("not enough")
    stock[part] = stock.get(part, 0) - count


@lean_verified(fixtures=[(100, [1, 1, 1]), (10, [3, 1])])
def shares(cents: int, weights: list[int]) -> list[int]:
    total = sum(weights)
    if total <= 0:
        raise ValueError("no weight")
    parts = [cents * weight // total for weight in weights]
    parts[0] += cents - sum(parts)
    return parts


@lean_verified(fixtures=[10, 45, 200, 2000])
def parking(minutes: int) -> int:
    if minutes <= 15:
        return 0
    hours = (minutes + 59) // 60
    fee = 200 + 150 * (hours - 1)
    if fee > 1800:
        fee = 1800
    return fee
