"""An invoice is a list of lines, and a line is a quantity and a unit price."""

from pytest_code2lean import lean_verified


@lean_verified(equals=lambda lines: sum(quantity * price for quantity, price in lines))
def subtotal(lines: list[tuple[int, int]]) -> int:
    total = 0
    for quantity, price in lines:
        total += quantity * price
    return total


@lean_verified(
    requires=lambda thresholds: thresholds == sorted(thresholds),
    ensures=[
        lambda thresholds, result: 0 <= result <= len(thresholds),
        lambda thresholds, seats, result: all(threshold <= seats for threshold in thresholds[:result]),
        lambda thresholds, seats, result: all(threshold > seats for threshold in thresholds[result:]),
    ],
)
def price_tier(thresholds: list[int], seats: int) -> int:
    """How many of the volume thresholds this number of seats has reached."""
    low, high = 0, len(thresholds)
    while low < high:
        middle = (low + high) // 2
        if thresholds[middle] <= seats:
            low = middle + 1
        else:
            high = middle
    return low
