"""What an annotation leaves open is a premise, a refusal, or outside the model."""

import pytest

from pytest_code2lean.ir.rows import NotModelled

IMPORTS = """
import copy, functools
from collections import Counter, deque
from collections.abc import Callable
from decimal import Decimal
from typing import Generic, TypedDict, TypeVar

T, U = TypeVar("T"), TypeVar("U")
"""


@pytest.fixture
def extracted(load, read):
    """The outcome of `extract`, for the function `f` of these pieces of text."""
    return lambda *pieces: read(load(IMPORTS, *pieces).f)


@pytest.mark.parametrize(
    ("attempt", "handling", "errors"),
    [
        ("[next(items) for _ in xs]", "pass", {StopIteration}),
        ("list(next(items) for _ in xs)", "pass", {NotModelled}),
        ("any(next(items) for _ in xs)", "pass", {NotModelled}),
        ("next(items)", "raise", {StopIteration, NotModelled}),
    ],
)
def test_running_out_is_modelled_only_up_to_a_generator(extracted, attempt, handling, errors):
    body = f"items = iter(xs)\n    try:\n        {attempt}\n    except StopIteration:\n        {handling}"
    assert set(extracted(f"def f(xs: list[int]) -> None:\n    {body}").subject.spec.errors) == errors


@pytest.mark.parametrize("annotation", ["T", "T | None", "tuple[int, int] | int", "tuple[int, ...] | str"])
def test_percent_is_refused_on_what_may_be_a_tuple(extracted, annotation):
    result = extracted(f"def f(x: {annotation}) -> None:\n    raise ValueError('bad %s' % x)").result
    assert "the template 'bad %s' has no model" in result.message


def test_a_deep_copy_of_any_value_need_not_equal_it(extracted):
    assert "has no model" in extracted("def f(xs: list[T]) -> list[T]:\n    return copy.deepcopy(xs)").result.message


def test_a_cache_cannot_take_any_value(extracted):
    cached = "@functools.cache\ndef same(x: T) -> T:\n    return x"
    assert "a value of a type variable" in extracted(cached, "def f(x: T) -> T:\n    return same(x)").result.message


@pytest.mark.parametrize(
    ("expression", "premise"),
    [
        ("(x, 0.5) == (y, 0.5)", "`==` on `T` is an equivalence"),
        ("(x, Decimal(1)) in [(y, Decimal(1))]", "`==` on `T` is an equivalence"),
        ("bool(sorted([x, y], key=lambda each: (0.5, each)))", "`<` on `T` is a total order"),
    ],
)
def test_a_type_variable_is_compared_beside_a_number_too(extracted, expression, premise):
    assert premise in str(extracted(f"def f(x: T, y: T) -> bool:\n    return {expression}").subject.spec.premises)


@pytest.mark.parametrize("amount", ["float", "Decimal"])
def test_equality_tells_a_subclass_whatever_the_fields_are(extracted, amount):
    classes = f"@dataclass\nclass Price:\n    amount: {amount}\nclass Sub(Price): ..."
    result = extracted(classes, "def f(a: Price, b: Price) -> bool:\n    return a == b").result
    assert "comparing tells the subclass `Sub`" in result.message


@pytest.mark.parametrize(
    ("expression", "hashes"),
    [
        ("len({x})", True),
        ("len({(x, 1): 1})", True),
        ("len(Counter([x]))", True),
        ("[x].count(x)", False),
        ("g(x)", False),
    ],
)
def test_hashing_any_value_is_a_premise(extracted, expression, hashes):
    spec = extracted(f"def f(x: T, g: Callable[[T], int]) -> int:\n    return {expression}").subject.spec
    assert ("each `T` is hashable" in spec.premises) == hashes


@pytest.mark.parametrize(
    ("frozen", "body", "is_printed"),
    [
        (False, "while node.next:\n        node = node.next", True),
        (False, "if node.next:\n        f(node.next)", True),
        (False, "node = node.next or node", False),
        (True, "while node.next:\n        node = node.next", False),
    ],
)
def test_a_list_that_leads_back_is_a_premise(extracted, frozen, body, is_printed):
    linked = f"@dataclass(frozen={frozen})\nclass Node:\n    next: 'Node | None'"
    spec = extracted(linked, f"def f(node: Node) -> None:\n    {body}").subject.spec
    assert ("no `Node` in `node` holds itself, directly or not" in spec.premises) == is_printed


HOLDERS = """
from datetime import date, datetime

class Small(TypedDict):
    n: int

class Large(TypedDict):
    n: int
    m: int

@dataclass
class Cell(Generic[T]):
    held: T
"""


@pytest.mark.parametrize(
    ("changed", "change", "other", "may_be_one"),
    [
        ("Small", "a['n'] += 1", "Large", True),
        ("list[int]", "a.clear()", "list[T]", True),
        ("list[U]", "a.clear()", "list[T]", True),
        ("Cell[int]", "a.held += 1", "Cell[T]", True),
        ("deque[int]", "a.clear()", "Sequence[int]", True),
        ("Counter[int]", "a.clear()", "Mapping[int, int]", True),
        ("list[int]", "a.clear()", "Sequence[int | str]", True),
        ("list[datetime]", "a.clear()", "Sequence[date]", True),
        ("list[int]", "a.clear()", "list[str]", False),
        ("Counter[int]", "a.clear()", "dict[int, int]", False),
        ("list[int]", "a.clear()", "Sequence[str]", False),
        ("list[int]", "a.clear()", "set[T]", False),
    ],
)
def test_arguments_of_two_types_may_be_one_object(extracted, changed, change, other, may_be_one):
    spec = extracted(HOLDERS, f"def f(a: {changed}, b: {other}) -> None:\n    {change}").subject.spec
    assert ("unshared(a, b)" in spec.premises) == may_be_one


def test_a_cache_may_not_be_able_to_hash_any_value(extracted):
    assert "the cache raises TypeError" in extracted("@functools.cache\ndef f(x: T) -> T:\n    return x").result.message


def test_keywords_are_refused_by_their_own_name(extracted):
    message = extracted("def g(**given):\n    return len(given)\ndef f() -> int:\n    return g()").result.message
    assert "`**kwargs`" in message
    assert "not defined" not in message
