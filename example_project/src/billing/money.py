"""Arithmetic on amounts."""

from typing import Annotated

from annotated_types import Ge, Interval

from pytest_code2lean import Case, lean_verified

Cents = Annotated[int, Ge(0)]
Percent = Annotated[int, Interval(ge=0, le=100)]


@lean_verified(
    fixtures=[Case(1999, 20, returns=400)],
    ensures=lambda amount, rate, result: -50 < result * 100 - amount * rate <= 50,
)
def percent_of(amount: Cents, rate: Percent) -> int:
    """To the nearest cent, and halves go up."""
    whole, remainder = divmod(amount * rate, 100)
    if remainder >= 50:
        whole += 1
    return whole


@lean_verified(
    raises={ValueError: lambda balance, amount: amount > balance},
    ensures=lambda balance, amount, result: result + amount == balance and result >= 0,
)
def withdraw(balance: Cents, amount: Cents) -> int:
    remaining = balance - amount
    if remaining < 0:
        raise ValueError(f"{amount} is more than the balance of {balance}")
    return remaining


@lean_verified(fixtures=[(500, 200), (200, 500)])
def amount_due(charged: Cents, credit: Cents) -> int:
    """There is no contract here: the plugin finds a theorem, and pins it."""
    if credit >= charged:
        return 0
    return charged - credit
