"""Model-written business rules with fixtures and no contract, written after the proposer of theorems was tuned."""

from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction

from pytest_code2lean import lean_verified


class Cabin(Enum):
    ECONOMY = auto()
    BUSINESS = auto()
    FIRST = auto()


class Kind(Enum):
    DEPOSIT = "deposit"
    WITHDRAWAL = "withdrawal"
    FEE = "fee"


@dataclass(frozen=True)
class Transaction:
    kind: Kind
    cents: int
    day: int


@dataclass
class Parcel:
    grams: int
    fragile: bool


@dataclass(frozen=True)
class Quote:
    carrier: str
    cents: int
    days: int


@dataclass(frozen=True)
class Page:
    first: int
    last: int


FREE_KILOS = {Cabin.ECONOMY: 23, Cabin.BUSINESS: 32, Cabin.FIRST: 40}
WEIGHT_STEPS = [(500, 320), (2_000, 490), (10_000, 990)]
WATER = ((6, 110), (20, 160), (50, 240))
NOTES = [100, 50, 20, 10]
MAX_CARRY_OVER = 5


def percent_of(cents: int, percent: int) -> int:
    return (cents * percent + 50) // 100


@lean_verified(fixtures=[(30, Cabin.ECONOMY), (30, Cabin.FIRST)])
def baggage_fee(kilos: int, cabin: Cabin) -> int:
    excess = kilos - FREE_KILOS[cabin]
    if excess <= 0:
        return 0
    return 2_500 + excess * 800


@lean_verified(fixtures=[Parcel(400, False), Parcel(1_500, True), Parcel(20_000, False)])
def parcel_price(parcel: Parcel) -> int:
    for limit, price in WEIGHT_STEPS:
        if parcel.grams <= limit:
            return price + 150 if parcel.fragile else price
    raise ValueError("too heavy")


@lean_verified(fixtures=[3, 15, 80])
def water_bill(cubic_metres: int) -> int:
    bill, left = 900, cubic_metres
    for size, price in WATER:
        billed = max(min(left, size), 0)
        bill += billed * price
        left -= billed
    return bill


@lean_verified(fixtures=[(0, [Transaction(Kind.DEPOSIT, 500, 1), Transaction(Kind.FEE, 20, 2)])])
def closing_balance(opening: int, transactions: list[Transaction]) -> int:
    balance = opening
    for transaction in transactions:
        if transaction.kind == Kind.DEPOSIT:
            balance += transaction.cents
        else:
            balance -= transaction.cents
    return balance


@lean_verified(fixtures=[[Transaction(Kind.DEPOSIT, 500, 1), Transaction(Kind.FEE, 20, 2)]])
def totals_by_kind(transactions: list[Transaction]) -> dict[Kind, int]:
    totals = {kind: 0 for kind in Kind}
    for transaction in transactions:
        totals[transaction.kind] += transaction.cents
    return totals


@lean_verified(fixtures=[[Transaction(Kind.FEE, 5, 1), Transaction(Kind.FEE, 20, 1)]])
def fees_per_day(transactions: list[Transaction]) -> dict[int, int]:
    fees: dict[int, int] = {}
    for transaction in transactions:
        if transaction.kind is not Kind.FEE:
            continue
        fees[transaction.day] = fees.get(transaction.day, 0) + 1
    return fees


@lean_verified(fixtures=[([Quote("a", 900, 1), Quote("b", 400, 5)], 3)])
def cheapest_in_time(quotes: list[Quote], deadline: int) -> Quote | None:
    best = None
    for quote in quotes:
        if quote.days > deadline:
            continue
        if best is None or quote.cents < best.cents:
            best = quote
    return best


@lean_verified(fixtures=[380, 10])
def dispense(amount: int) -> dict[int, int]:
    if amount < 0 or amount % 10:
        raise ValueError("cannot be paid in notes")
    notes = {}
    for note in NOTES:
        notes[note], amount = divmod(amount, note)
    return notes


@lean_verified(fixtures=[(10_000, 40), (10_000, 10), (10_000, 1)])
def refund(paid: int, days_before: int) -> int:
    if days_before >= 30:
        return paid
    if days_before >= 7:
        return percent_of(paid, 50)
    return 0


@lean_verified(fixtures=[(25, 18, 3), (25, 30, 0)])
def leave_carried(allowance: int, taken: int, years: int) -> int:
    earned = allowance + min(years // 2, 5)
    unused = earned - taken
    if unused < 0:
        unused = 0
    elif unused > MAX_CARRY_OVER:
        unused = MAX_CARRY_OVER
    return unused


@lean_verified(fixtures=[(95, 10, 20), (0, 1, 20)])
def page_of(total: int, number: int, size: int) -> Page | None:
    first = (number - 1) * size + 1
    if number < 1 or size < 1 or first > total:
        return None
    return Page(first, min(first + size - 1, total))


@lean_verified(fixtures=["GB29NWBK60161331926819", "AB"])
def mask_account(account: str) -> str:
    shown = ""
    for position, char in enumerate(account):
        shown += char if position < 2 or position >= len(account) - 3 else "x"
    return shown


@lean_verified(fixtures=[123456, 9])
def weighted_check(reference: int) -> int:
    total, weight = 0, 2
    while reference > 0:
        total += reference % 10 * weight
        reference //= 10
        weight += 1
    return total % 11


@lean_verified(fixtures=[(Fraction(1200), Fraction(1, 10), 2)])
def depreciated(cost: Fraction, rate: Fraction, years: int) -> Fraction:
    if years <= 0:
        return cost
    return depreciated(cost, rate, years - 1) * (1 - rate)


@lean_verified(fixtures=[([300, 100, 200], 250)])
def within_budget(claims: list[int], cap: int) -> tuple[list[int], int]:
    approved, refused = [], 0
    for claim in claims:
        if claim <= cap:
            approved.append(claim)
        else:
            refused += claim
    return approved, refused


@lean_verified(fixtures=[(7, 250), (2, 100)])
def three_for_two(count: int, each: int) -> int:
    if count < 0:
        raise ValueError("negative count")
    free = count // 3
    return (count - free) * each


@lean_verified(fixtures=[[8, 9, 12, 0, 8]])
def overtime_hours(days: list[int]) -> int:
    overtime = 0
    for hours in days:
        if hours > 8:
            overtime += hours - 8
    return min(overtime, 20)


@lean_verified(fixtures=[[True, True, False, True]])
def best_streak(visits: list[bool]) -> int:
    best = current = 0
    for visited in visits:
        current = current + 1 if visited else 0
        best = max(best, current)
    return best
