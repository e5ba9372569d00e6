import itertools
import re

import pytest

from pytest_code2lean import Case
from pytest_code2lean.sampling.fixtures import BadFixture, Fixture, read_fixtures


def one(xs: list[int]) -> int:
    return len(xs)


def pair(point: tuple[int, int], *, scale: int = 2) -> int:
    return point[0] * scale


def grid(rows: list[list[int]], more: list[list[int]]) -> int:
    return len(rows + more)


@pytest.fixture
def read(unmodelled):
    def read(function, fixtures):
        subject = unmodelled(function, fixtures=fixtures)
        return read_fixtures(subject.mark, subject.signature)

    return read


def test_each_way_of_writing_a_fixture(read):
    written = [[1], ([2],), Case([3], returns=1), Case(kwargs={"xs": []}, raises=ValueError)]
    expected = Fixture(([1],)), Fixture(([2],)), Fixture(([3],), returns=1), Fixture(([],), raises=ValueError)
    assert read(one, written) == expected


def test_defaults_are_filled_in(read):
    fixtures = read(pair, [Case((1, 2)), Case((1, 2), kwargs={"scale": 5})])
    assert [fixture.args for fixture in fixtures] == [((1, 2), 2), ((1, 2), 5)]


def test_shared_parts_are_separated(read):
    rows = [[0]] * 2
    [fixture] = read(grid, [(rows, rows)])
    assert len({id(row) for arg in fixture.args for row in arg}) == 4


def test_a_generator_gives_its_fixtures_every_time(unmodelled):
    subject = unmodelled(one, fixtures=([n] for n in range(3)))
    assert [len(read_fixtures(subject.mark, subject.signature)) for _ in range(2)] == [3, 3]


@pytest.mark.parametrize(
    ("function", "fixtures", "message"),
    [
        (one, 5, "`fixtures` is a list of inputs, not 5"),
        (one, "ab", "`fixtures` is a list of inputs"),
        (one, [[1], [1.5]], "fixture 2, [1.5]: `xs` must be of type `list[int]`"),
        (pair, [(1, 2)], "goes in `Case(…)`"),
        (one, [Case([], returns="0")], "`returns` must be of type `int`"),
        (one, [Case([], returns=0, raises=ValueError)], "both `returns` and `raises`"),
        (one, [Case([], raises="ValueError")], "`raises` is an exception class"),
        (one, itertools.repeat([]), "more than 10,000 fixtures"),
        (one, [[0] * 200_001], "more than 200,000 items"),
        (one, ([1 // n] for n in [0]), "raised ZeroDivisionError"),
    ],
    ids=itertools.count(),
)
def test_a_bad_fixture_is_named(read, function, fixtures, message):
    with pytest.raises(BadFixture, match=re.escape(message)):
        read(function, fixtures)
