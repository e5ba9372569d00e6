"""Prepaid credit."""


class Wallet:
    def __init__(self) -> None:
        self.balance = 0
        self.entries: list[int] = []

    def top_up(self, cents: int) -> None:
        if cents <= 0:
            raise ValueError("a top-up is positive")
        self.entries.append(cents)
        self.balance += cents

    def spend(self, cents: int) -> None:
        """It has a bug: a payment that is refused stays among the entries."""
        self.entries.append(-cents)
        if not 0 < cents <= self.balance:
            raise ValueError("not enough credit")
        self.balance -= cents
