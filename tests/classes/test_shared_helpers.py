import pytest

from pytest_code2lean import marking
from pytest_code2lean.gates.critic import criticise

HELPERS = """
def percent(cents):
    return cents * 3 // 100

def slow(n):
    total = 0
    for _ in range(min(n, 20)):
        total += 2
    return total

def wrapper(cents):
    found = percent(cents)
    return found

@dataclass(frozen=True)
class Order:
    cents: int

    def tax(self):
        return self.cents // 5
"""
TWO_LINES = "amount = percent(c)\n    return amount"


@pytest.fixture
def judge(load, read, sampler, checker):
    def judge(body, contract, prepare=lambda module: None):
        module = load(HELPERS, f"def fee(c: int) -> int:\n    {body}", f"CONTRACT = dict({contract})")
        prepare(module)
        subject = read(module.fee, **module.CONTRACT).subject
        return criticise(subject, sampler.sample(subject, 20), sampler, checker, subject.mark.allow_weak)

    return judge


@pytest.mark.parametrize(
    ("body", "contract", "helper"),
    [
        (TWO_LINES, "equals=lambda c: percent(c)", "percent"),
        ("return percent(c)", "equals=percent", "percent"),
        ("return wrapper(c)", "ensures=lambda c, result: percent(c) == result", "percent"),
        ("return percent(c)", "equals=wrapper", "percent"),
        ("total = c\n    total += 2 * percent(c)\n    return total", "equals=lambda c: percent(c) * 2 + c", "percent"),
        ("return c - percent(c)", "ensures=lambda c, result: result + percent(c) == c", "percent"),
        ("return max(percent(c), 50)", "equals=lambda c: max(50, percent(c))", "percent"),
        ("assert c != 7\n    return slow(c)", "equals=slow, requires=lambda c: c != 7", "slow"),
        ("order = Order(c)\n    return order.tax()", "equals=lambda c: Order(c).tax()", "Order.tax"),
        (TWO_LINES, "equals=percent, ensures=lambda c: c + 1 > c", "percent"),
    ],
)
def test_a_contract_that_only_calls_the_helper_is_weak(judge, body, contract, helper):
    result = judge(body, contract)
    assert result.reason == "weak"
    assert f"any bug in `{helper}`" in result.message


@pytest.mark.parametrize(
    ("body", "contract", "strength"),
    [
        (TWO_LINES, "equals=percent, allow_weak=True", "partial"),
        (TWO_LINES, "equals=percent, ensures=lambda c, result: 0 <= 3 * c - 100 * result < 100", "partial"),
        ("if c <= 0:\n        return 0\n    return slow(c)", "equals=slow", "complete"),
        (
            "total = 0\n    for x in (c, 1):\n        total += percent(x)\n    return total",
            "equals=lambda c: sum(percent(x) for x in (c, 1))",
            "complete",
        ),
    ],
)
def test_other_sharing_is_noted(judge, body, contract, strength):
    result = judge(body, contract)
    assert (result.status, result.strength) == ("passed", strength), result.message
    assert "as given" in result.notes[-1]


def test_a_helper_with_its_own_mark_may_be_relied_on(judge):
    def mark(module):
        marking.MARKS.append(marking.Mark(module.percent, module.__name__, module.__file__, 1, namespace=vars(module)))

    try:
        result = judge(TWO_LINES, "equals=percent", mark)
    finally:
        marking.MARKS.pop()
    assert result.status == "passed"
    assert "`percent` as given" in result.notes[-1]
