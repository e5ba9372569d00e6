from decimal import Decimal

from billing.statements import Invoice, invoice


def test_half_a_cent_of_tax_goes_up():
    assert invoice(Decimal("12.50"), Decimal("0.05")) == Invoice(Decimal("12.50"), Decimal("0.63"), Decimal("13.13"))
