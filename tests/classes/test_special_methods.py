"""Python calls some special methods with no sign of it in the code, and a subclass may bring its own."""

import pytest

from pytest_code2lean.ir.rows import NotModelled

SPAN = """
@dataclass
class Span:
    low: int
    high: int

    def __iter__(self):
        yield self.low
        yield self.high

    def __len__(self):
        return self.high - self.low
"""


def test_a_length_that_is_computed_has_a_limit(load, read):
    spec = read(load(SPAN, "def f(span: Span) -> int:\n    return len(span)").f).subject.spec
    assert spec.premises == ("`__len__` gives at most `sys.maxsize`",)
    assert spec.errors == (NotModelled,)


@pytest.mark.parametrize(
    ("items", "asks"),
    [("list(span)", True), ("tuple(span)", True), ("sorted(span)", True), ("[*span]", True), ("set(span)", False)],
)
def test_making_a_list_asks_for_a_length_that_may_be_negative(load, read, items, asks):
    spec = read(load(SPAN, f"def f(span: Span) -> int:\n    return len({items})").f).subject.spec
    assert (NotModelled in spec.errors) == asks
