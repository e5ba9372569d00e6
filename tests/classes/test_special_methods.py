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


AMOUNT = """
@dataclass
class Amount:
    cents: int
    parts: "list[Amount]"

    def __add__(self, other):
        return self.cents + other.cents

    def __lt__(self, other):
        return self.cents < other.cents

    def __iter__(self):
        yield self.cents

    def __ge__(self, other):
        return self.cents >= other.cents

    def __le__(self, other):
        return self.cents <= other.cents + 1

    def fee(self):
        return 1

class Marker: ...
"""


@pytest.fixture(params=["imported", "not imported"])
def beside_a_subclass(request, load, read, tmp_path):
    """The outcome of `extract` for an expression, in a project in which `Amount` has a subclass with this member."""

    def outcome(member, expression, bases="Amount"):
        module = load(AMOUNT, f"def f(a: Amount, b: Amount, xs: list[Amount]) -> int:\n    return {expression}")
        text = f"from {module.__name__} import Amount, Marker\nclass Sub({bases}):\n    {member}"
        if request.param == "imported":
            load(text)
        else:
            (tmp_path / "service.py").write_text(text, encoding="utf-8")
        return read(module.f).result

    return outcome


@pytest.mark.parametrize(
    ("member", "expression"),
    [
        ("def __radd__(self, other): return 0", "a + b"),
        ("def __contains__(self, item): return True", "int(1 in a)"),
        ("def __len__(self): return -1", "len(list(a))"),
        ("pass", "int(a >= b)"),
    ],
)
def test_a_subclass_may_be_asked_first(beside_a_subclass, member, expression):
    assert "the subclass `Sub`" in beside_a_subclass(member, expression).message


def test_a_subclass_that_is_not_asked_is_covered(beside_a_subclass):
    assert beside_a_subclass("pass", "a + b + int(a < b) + int(1 in a) + len(list(a))").status == "passed"


def test_a_node_further_down_may_be_of_a_subclass(beside_a_subclass):
    assert "overrides `fee`" in beside_a_subclass("def fee(self): return 2", "sum(x.fee() for x in a.parts)").message


@pytest.mark.parametrize(
    "expression",
    [
        "1 if (a if b.cents else b) else 0",
        "sum(map(bool, xs))",
        "len(sorted(xs, key=bool))",
        "len(list(filter(lambda x: x, xs)))",
        "len(list(filter(None, xs)))",
        "int(all(xs))",
        "int(any(x for x in xs))",
    ],
)
def test_truth_is_seen_wherever_it_is_tested(beside_a_subclass, expression):
    assert "so a value could be false" in beside_a_subclass("def __bool__(self): return False", expression).message


@pytest.mark.parametrize(
    ("bases", "member", "expression"),
    [
        ("Amount", "def __lt__(self, other): return True", "min(xs).cents"),
        ("Amount, Marker", "pass", "int(isinstance(a, Marker))"),
    ],
)
def test_a_subclass_counts_whether_or_not_it_is_imported(beside_a_subclass, bases, member, expression):
    assert beside_a_subclass("pass", "0").status == "passed"
    assert beside_a_subclass(member, expression, bases).reason == "not_supported"


@pytest.mark.parametrize("shown", ["a", "xs"])
def test_a_subclass_may_show_itself_in_a_message(beside_a_subclass, shown):
    printing = f"print(f'{{{shown}}}') or 0"
    assert beside_a_subclass("pass", printing).status == "passed"
    assert "overrides `__repr__`" in beside_a_subclass("def __repr__(self): raise KeyError", printing).message
