"""A strategy is never read as narrower than it is. Both tests go by the values that Hypothesis draws."""

import dataclasses
import datetime as dt
import enum
import functools
import itertools
import operator
import string
import typing
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import HealthCheck, Phase, assume, given, reject, seed, settings
from hypothesis import strategies as st

from pytest_code2lean.sampling.values import conform


class Colour(enum.Enum):
    RED = 1
    GREEN = 2
    BLUE = 3


@dataclasses.dataclass(frozen=True)
class Span:
    low: int
    high: int = 2


@dataclasses.dataclass(frozen=True)
class Lamp:
    colour: Colour
    is_on: bool = True


def drawn(strategy, count):
    values = []

    @seed(0)
    @settings(max_examples=count, database=None, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(strategy)
    def keep(value):
        values.append(value)

    keep()
    return values


def subject_of(read, strategy):
    @given(strategy)
    def check(x):
        pass

    extraction = read(check)
    assert extraction.result.status == "passed", extraction.result.message
    return extraction.subject


def ask(function, inputs):
    code = function.__code__
    return function(*(inputs[name] for name in code.co_varnames[: code.co_argcount]))


SMALL, BIT = st.integers(0, 3), st.integers(0, 1)
#: Each with a value of its type that it cannot draw, or None if there is none that the theorem leaves out.
DIRECT = [
    (st.integers(), None),
    (st.integers(-3, 2**70), -4),
    (st.integers(max_value=Fraction(4)).filter(lambda n: n % 2).filter(functools.partial(operator.ne, 1)), 1),
    (st.sampled_from(range(3, 40, 5)), 4),
    (st.sampled_from(range(9, 0, -2)), 2),
    (st.sampled_from([4, 2, None]), 3),
    (st.sampled_from([("a", 1), ("b", 2)]), ("a", 2)),
    (st.sampled_from([Colour.RED, Colour.BLUE]), Colour.GREEN),
    (st.none() | st.just(-7) | st.integers(0, 5) | st.nothing(), 6),
    (st.from_type(int | None), None),
    (st.floats(), None),
    (st.floats(0, 1, exclude_max=True), 1.0),
    (st.floats(max_value=-0.0, allow_infinity=False), float("-inf")),
    (st.floats(allow_infinity=False), float("inf")),
    (st.floats(allow_nan=False, width=32, allow_subnormal=False), float("nan")),
    (st.fractions("1/3", 2, max_denominator=7), Fraction(9, 8)),
    (st.decimals(), None),
    (st.decimals(min_value=0, places=2), Decimal("1.5")),
    (st.decimals(max_value=5, allow_nan=False), Decimal("Infinity")),
    (st.decimals("0.3334", "0.6667"), Decimal("0.7")),
    (st.dates(dt.date(2000, 2, 27), dt.date(2000, 3, 2)), dt.date(2000, 3, 3)),
    (st.datetimes(max_value=dt.datetime(1999, 1, 1)), dt.datetime(2000, 1, 1)),
    (st.times(dt.time(9)), dt.time(8)),
    (st.timedeltas(dt.timedelta(0)), dt.timedelta(-1)),
    (st.binary(min_size=1, max_size=3), b""),
    (st.text(), "\ud800"),
    (st.text("a'\\\n{}", min_size=2), "ab"),
    (st.text(string.printable), "\0"),
    (st.text(st.characters(codec="ascii", exclude_characters="x") | st.just("é")), "x"),
    (st.text(st.characters(categories=["Lu", "Nd"])).filter(bool), "a"),
    (st.characters(), "ab"),
    (st.from_regex(r"[a-c]{2}\d?", fullmatch=True), "abc"),
    (st.from_regex("^a+b"), "ba"),
    (st.lists(SMALL, min_size=1, max_size=3, unique=True), [1, 1]),
    (st.lists(st.tuples(SMALL, st.booleans()), unique_by=lambda pair: pair[0]), [(1, True), (1, False)]),
    (st.lists(st.floats(0, 1), unique=True), [2.0]),
    (st.lists(st.lists(SMALL, max_size=1) | st.none()), [[4]]),
    (st.lists(st.integers(0) | st.text(max_size=1)), ["ab"]),
    (st.sets(SMALL, min_size=1), set()),
    (st.frozensets(st.sampled_from("ab")), frozenset("c")),
    (st.dictionaries(SMALL, st.binary(max_size=1), max_size=2), {1: b"ab"}),
    (st.permutations([3, 1, 1]), [3, 3, 1]),
    (st.deferred(lambda: SMALL), 4),
    (SMALL.map(lambda n: 2**n), 3),
]


@pytest.mark.parametrize(("strategy", "outside"), DIRECT, ids=range(len(DIRECT)))
def test_each_drawn_value_is_in_the_domain(read, strategy, outside):
    subject = subject_of(read, strategy)
    (parameter,) = subject.signature.parameters
    for value in drawn(strategy, 40):
        conform(value, parameter.type)
        assert [each.text for each in subject.contract.requires if not each({"x": value})] == [], value
    if outside is not None:
        assert not all(each({"x": outside}) for each in subject.contract.requires)


def test_a_decimal_that_hypothesis_rounds_past_its_bound_is_covered(read):
    """Two thirds is within the bounds, and is drawn as 0.67."""
    subject = subject_of(read, st.decimals("0.3334", "0.6667"))
    assert all(each({"x": Decimal("0.67")}) for each in subject.contract.requires)


def double(n):
    return 2 * n


def below(n):
    return st.integers(0, n - 1)


@st.composite
def spans(draw, top=2):
    low = draw(st.integers(0, top))
    return Span(low, draw(st.integers(low, top)))


@st.composite
def picked(draw, items=BIT, size=None):
    if size is None:
        size = draw(st.integers(0, 2))
    xs = [draw(items) for _ in range(size)]
    if not xs:
        return xs, -1
    at = draw(below(len(xs)))
    assume(double(xs[at]) < 2)
    return xs, at


@st.composite
def rising(draw):
    steps = st.lists(BIT, max_size=2)
    xs = draw(steps)
    return xs, [draw(st.integers(x, 1)) for x in xs]


@st.composite
def reassigned(draw):
    n = draw(BIT)
    n = n + 1
    m = draw(st.integers(0, n).filter(lambda k: k != n - 1)) if draw(st.booleans()) else 3
    if m == 2:
        reject()
    return n, m


@st.composite
def grown(draw):
    xs = list(draw(st.lists(BIT, max_size=1)))
    xs.append(2)
    return draw(st.sampled_from(xs))


@st.composite
def catching(draw):
    n = draw(SMALL)
    try:
        return 6 // n
    except ZeroDivisionError:
        reject()


MADE = [
    catching(),
    SMALL.map(double).filter(lambda n: n != 2).map(str),
    st.sampled_from([1, 2]).map(double) | st.just("x") | st.none(),
    st.sampled_from([0.5, -0.0]),
    st.lists(BIT.map(double), min_size=1, max_size=2, unique=True),
    st.lists(st.just(7), max_size=2),
    st.lists(st.builds(Span, BIT) | st.none(), max_size=1),
    st.sets(st.integers(-1, 2).map(lambda n: n // 2), min_size=2, max_size=2),
    st.dictionaries(BIT.map(str), st.booleans(), min_size=1, max_size=1),
    st.fixed_dictionaries({"a": BIT, "b c": st.just(2)}),
    st.tuples(st.just(1), BIT),
    st.text(BIT.map(str), max_size=2),
    st.builds(Span, BIT, high=BIT),
    st.from_type(Lamp),
    st.permutations([(1,), (2,)]),
    BIT.flatmap(lambda n: st.lists(st.integers(n, 1), min_size=n, max_size=1)),
    st.integers(1, 3).flatmap(below),
    spans(),
    st.lists(spans(top=1), max_size=1),
    picked(),
    picked(st.just(0), size=1),
    rising(),
    reassigned(),
    grown(),
]


def every(annotation):
    origin, args = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is list:
        return [list(items) for size in range(3) for items in itertools.product(every(args[0]), repeat=size)]
    if origin is tuple:
        return list(itertools.product(*map(every, args)))
    return {int: range(-1, 4), bool: [False, True], Colour: list(Colour)}[annotation]


@pytest.mark.parametrize("strategy", MADE, ids=range(len(MADE)))
def test_the_inputs_make_exactly_the_values_that_are_drawn(read, strategy):
    subject = subject_of(read, strategy)
    names, annotations = subject.signature.names, subject.mark.function.__annotations__
    tried = (dict(zip(names, each, strict=True)) for each in itertools.product(*(every(annotations[n]) for n in names)))
    admitted = (inputs for inputs in tried if all(each(inputs) for each in subject.contract.requires))
    made, seen = [ask(subject.mark.given.arguments, inputs)["x"] for inputs in admitted], drawn(strategy, 200)
    assert set(map(repr, seen)) <= set(map(repr, made))
    assert [each for each in made if each not in seen] == []


@st.composite
def looping(draw):
    total = 0
    while draw(st.booleans()):
        total += 1
    return total


@st.composite
def nested(draw):
    return [draw(nested())] if draw(st.booleans()) else []


@st.composite
def lists(draw):
    """It only has the name of a strategy that has a reading."""
    return draw(st.uuids())


@pytest.mark.parametrize(
    ("strategy", "named"),
    [
        (st.uuids(), "the strategy `uuids()` has no reading"),
        (st.lists(st.shared(SMALL)), "the strategy `shared("),
        (st.recursive(st.none(), st.lists), "the strategy `recursive("),
        (st.fixed_dictionaries({}, optional={"a": BIT}), "the strategy `fixed_dictionaries(optional=…)`"),
        (st.datetimes(timezones=st.just(dt.UTC)), "drawn with a time zone"),
        (looping(), "in the strategy `looping`, a draw has a reading only"),
        (nested(), "the strategy `nested` is recursive"),
        (lists(), "in the strategy `lists`, the strategy `uuids()`"),
    ],
    ids=range(8),
)
def test_a_strategy_with_no_reading_is_refused_by_name(read, strategy, named):
    @given(strategy)
    def check(x):
        pass

    result = read(check).result
    assert result.reason == "not_supported"
    assert "for `x`, " in result.message and named in result.message
