from billing.invoices import price_tier, subtotal
from billing.money import amount_due, percent_of


def test_an_invoice_with_tax_and_credit():
    seat_price = [1200, 1000, 800][price_tier([10, 50], seats=12)]
    net = subtotal([(12, seat_price), (1, 499)])
    assert amount_due(net + percent_of(net, 20), credit=2500) == 12499
