import pytest
from billing.credit import Wallet

from pytest_code2lean import lean_invariant, lean_verified

BUG = pytest.mark.xfail(reason="a refused payment stays among the entries: see it with --runxfail", strict=True)

lean_invariant(lambda self: self.balance == sum(self.entries) and self.balance >= 0)(Wallet)
lean_verified(
    ensures=lambda self, cents, after: (
        after.self.balance == self.balance - cents and after.self.entries == [*self.entries, -cents]
    ),
    raises={ValueError: lambda self, cents: not 0 < cents <= self.balance},
    marks={"contract": BUG},
)(Wallet.spend)
