"""An invoice in `Decimal`, as it is shown to the customer."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from pytest_code2lean import lean_verified

CENT = Decimal("0.01")
LIMIT = Decimal("1000000000")


@dataclass(frozen=True)
class Invoice:
    net: Decimal
    tax: Decimal
    gross: Decimal


@lean_verified(
    requires=lambda net, rate: 0 <= net <= LIMIT and net == net.quantize(CENT) and 0 <= rate <= 1,
    ensures=[
        lambda net, result: result.net == net and result.gross - result.tax == net,
        lambda result: result.tax.as_tuple().exponent == -2,
        lambda net, rate, result: result.tax - CENT / 2 <= net * rate < result.tax + CENT / 2,
    ],
)
def invoice(net: Decimal, rate: Decimal) -> Invoice:
    """Tax is rounded to the cent, and halves go up. No cent is lost between the three amounts."""
    tax = (net * rate).quantize(CENT, rounding=ROUND_HALF_UP)
    return Invoice(net, tax, net + tax)
