"""What a test claims, and that a false one is found. Nothing here needs Lean."""

import contextlib
import enum
import inspect
import itertools
import math
import unittest
from unittest import mock

import pytest
from hypothesis import assume, example, given, note, reject, settings
from hypothesis import strategies as st

from pytest_code2lean.gates.contract import check_contract
from pytest_code2lean.gates.laws import criticise_law
from pytest_code2lean.ir import effects
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.source.mentions import Mentions

ANY = st.integers()


def half(n):
    if n < 0:
        raise ValueError(f"{n} is negative")
    if n == 77:
        message = "unlucky"
        raise ValueError(message)
    return n // 2


def stop(n):
    return half(n) if n != 0 else int("x")


@st.composite
def pairs(draw):
    low = draw(st.integers(0, 5))
    return low, draw(st.integers(low, 9))


@given(st.integers(0, 50))
def asserting(n):
    assert half(n) < 25, f"{n!r}"


@given(st.integers(0, 99))
def crashing(n):
    half(n)


@given(st.integers(max_value=0))
def not_raising(n):
    with pytest.raises(ValueError):
        half(n)


@given(st.integers(max_value=-1) | st.just(77))
def other_message(n):
    with pytest.raises(ValueError, match="is negative"):
        half(n)


@given(st.integers(0, 9))
def failing(n):
    if half(n) == 4:
        pytest.fail("four")


@given(pairs().map(sum))
def mapped(total):
    assert half(total) < 7


@given(st.lists(st.integers(0, 9), min_size=1), st.data())
def drawing(xs, data):
    at = data.draw(st.integers(0, len(xs) - 1))
    assert half(xs[at]) < 4


@given(st.integers(-1, 9))
def asserting_before_assuming(n):
    assert half(abs(n)) == n // 2
    assume(n >= 0)


@given(st.integers(0, 9))
def assuming_what_raises(n):
    assume(10 // (n - 3) > 0)


@given(st.integers(0, 9))
def noting_what_raises(n):
    note(f"{half(n - 1)}")


@pytest.mark.parametrize("top", [9, 3])
@given(n=st.integers(0, 9))
def parametrized(top, n):
    assert half(n) <= top


@example(987_654_321_123)
@settings(max_examples=1)
@given(st.integers(0))
def with_example(n):
    assert n == 77 or pow(3, n, 1_000_000_007) != pow(3, 987_654_321_123, 1_000_000_007)


def grow(xs):
    xs.append(1)
    return True


@given(st.lists(ANY).map(sorted))
def assuming_what_changes(xs):
    size = len(xs)
    assume(grow(xs))
    assert len(xs) == size


@given(st.integers(0, 9))
def assuming_what_binds(n):
    assume((n := n - 1) >= 0)
    assert n >= 1


class Methods(unittest.TestCase):
    __test__ = False
    TOP = 3

    def is_small(self, n):
        self.assertLessEqual(n, self.TOP, "too large")

    @given(st.integers(0, 9))
    def helped(self, n):
        self.is_small(half(n))

    @given(st.integers(-9, 0))
    def raising(self, n):
        self.assertRaises(ValueError, half, n)

    @given(st.integers(-9, -1))
    def raising_too_early(self, n):
        self.assertRaises(ValueError, half, n=half(n))

    @given(st.integers(-9, -1))
    def raising_in_the_receiver(self, n):
        self.assertRaises(ValueError, [half(n)].index, 1)

    @given(st.integers(0, 9))
    def listing(self, n):
        self.assertCountEqual([half(n), 0], [0, 0])


@pytest.mark.parametrize(
    ("test", "shown"),
    [
        (asserting, "asserting(n=50) fails"),
        (crashing, "crashing(n=77) raised ValueError('unlucky')"),
        (not_raising, "not_raising(n=0) fails"),
        (other_message, "other_message(n=77) raised AssertionError(\"no match for 'is negative'\")"),
        (failing, "failing(n=8) fails"),
        (mapped, "mapped(total=14) fails"),
        (drawing, "drawing(xs=[8]) fails, after drawing at=0"),
        (asserting_before_assuming, "(n=-1) fails"),
        (assuming_what_raises, "(n=3) raised ZeroDivisionError"),
        (assuming_what_changes, "(xs=[]) fails"),
        (assuming_what_binds, "(n=1) fails"),
        (noting_what_raises, "(n=0) raised ValueError"),
        (parametrized, "parametrized(top=3, n=8) fails"),
        (with_example, "(n=987654321123) fails"),
        (Methods.helped, "Methods.helped(n=8) fails"),
        (Methods.raising, "Methods.raising(n=0) fails"),
        (Methods.raising_too_early, "(n=-1) raised ValueError"),
        (Methods.raising_in_the_receiver, "(n=-1) raised ValueError"),
        (Methods.listing, "Methods.listing(n=2) fails"),
    ],
)
def test_a_false_test_is_false(read, sampler, test, shown):
    extraction = read(test)
    assert extraction.result.status == "passed", extraction.result.message
    result = check_contract(extraction.subject, sampler.sample(extraction.subject, 40))
    assert result.reason == "false"
    assert shown in result.message


@given(st.floats(), st.floats())
def close(a, b):
    assert a == pytest.approx(b)


@given(st.floats(), st.floats())
def close_enough(a, b):
    assert pytest.approx(b, abs=0.5) == a


@given(st.floats(), st.floats())
def close_in_part(a, b):
    assert a == pytest.approx(b, rel=0.5)


@pytest.mark.parametrize("test", [close, close_enough, close_in_part])
def test_approx_is_read_as_pytest_has_it(read, test):
    def passes(function, a, b):
        with contextlib.suppress(AssertionError):
            function(a, b)
            return True
        return False

    law = read(test).subject.mark.function
    for a, b in itertools.product([0.0, 1e-13, 1.0, 1.0000005, 1.5, 2.0, math.inf, math.nan], repeat=2):
        assert passes(law, a, b) == passes(test.hypothesis.inner_test, a, b)


CAPITAL = st.characters(categories=["Lu"])


@given(CAPITAL)
def only_beyond(c):
    assert c != "é"


@given(CAPITAL)
def also_within(c):
    assert c not in ("é", "Ā")


@example(-5)
@given(st.integers(0, 9))
def example_outside(n):
    assert n < 0 or half(n) <= n


@given(st.lists(ANY), st.lists(ANY))
def changing(xs, ys):
    size = len(ys)
    xs.append(half(2))
    assert len(ys) == size


@pytest.mark.parametrize(
    ("test", "reason", "shown"),
    [
        (only_beyond, "not_proved", "covers more than its strategies draw"),
        (also_within, "false", "c='Ā'"),
        (example_outside, None, ""),
        (changing, None, ""),
    ],
)
def test_only_what_can_be_drawn_makes_it_false(read, sampler, test, reason, shown):
    subject = read(test).subject
    result = check_contract(subject, sampler.sample(subject, 40))
    assert result.reason == reason
    assert shown in result.message


@given(n=st.integers(0, 9), xs=st.lists(ANY, max_size=3), k=...)
def bounded(n, xs, k: int):
    assume(k > n)
    assert half(n) <= k + len(xs)


def test_the_domain_is_shown_in_python(read):
    subject = read(bounded).subject
    assert str(subject.contract) == "if 0 <= n <= 9 and len(xs) <= 3 and (k > n): half(n) <= k + len(xs)"
    assert subject.spec.premises == ("`n` and `k` are of type int", "`xs` is of type list[int]")


def test_a_raise_with_another_message_has_to_be_ruled_out(read):
    def raised_by_half(test):
        return effects.raised(read(test).subject.spec.function("half"))

    assert raised_by_half(other_message) == [ValueError, NotModelled]
    assert raised_by_half(not_raising) == [ValueError]


@given(st.integers(0, 9))
def never_crashing(n):
    half(n)


@given(st.integers(0, 9))
def idle(n):
    assert half(n) == half(n)


@given(st.integers(0, 9))
def vacuous(n):
    if n >= 0:
        assume(False)
    half(n)


@pytest.mark.parametrize(("test", "reason"), [(never_crashing, None), (idle, "weak"), (vacuous, "weak")])
def test_not_crashing_is_a_claim(read, sampler, test, reason):
    subject = read(test).subject
    calls = [trial.seen for trial in sampler.sample(subject, 20).trials]
    assert criticise_law(subject, calls, sampler).reason == reason


@given(n=ANY)
def with_fixture(tmp_path, n):
    assert half(n)


@given(n=ANY)
@mock.patch("math.pi", 3)
def patched(n):
    assert half(n)


@given(ANY)
def swallowing(n):
    try:
        pytest.fail("no `except Exception` catches this")
    except Exception:
        half(n)


@given(ANY)
def leaving(n):
    with pytest.raises(ValueError):
        return half(n)


@given(ANY)
def builtin_message(n):
    with pytest.raises(ValueError, match="negative"):
        stop(n)


@given(ANY)
def inspecting(n):
    with pytest.raises(ValueError) as caught:
        half(n)
    assert caught.value.args


class Base:
    TOP = 9

    @given(ANY)
    def inherited(self, n):
        assert n < self.TOP


class Heir(Base):
    TOP = 1


@pytest.mark.parametrize(
    ("test", "cause"),
    [
        (with_fixture, "for `tmp_path`, a fixture has no reading"),
        (patched, "a decorator wraps the test"),
        (swallowing, "`pytest.fail` has no reading where every exception is caught"),
        (leaving, "leaving a block that has to raise"),
        (builtin_message, "Python itself may raise this exception"),
        (inspecting, "what an exception carries"),
        (Base.inherited, "`self.TOP` is not the same for every instance"),
    ],
)
def test_what_could_hide_a_failure_is_refused(read, test, cause):
    result = read(test).result
    assert result.reason == "not_supported"
    assert cause in result.message


def test_the_words_of_a_large_package_are_followed_once(monkeypatch):
    looked_up, original = [], inspect.getattr_static
    monkeypatch.setattr(inspect, "getattr_static", lambda *args: looked_up.append(args[:2]) or original(*args))
    assert Methods.is_small in Mentions([lambda: (Methods.is_small, pytest.approx, st.integers)], ()).functions
    assert len(looked_up) == len(set(looked_up))


def above_three(n):
    assume(n > 3)


def large(n):
    return n if n > 3 else reject()


@given(st.integers(0, 9))
def assuming_in_a_helper(n):
    above_three(n)
    assert n > 3


@given(st.integers(0, 9).map(large))
def rejecting_in_a_map(n):
    assert n > 3


@given(st.integers(0, 9))
def skipping(n):
    if n == 3:
        pytest.skip("three")
    assert n != 3


@pytest.mark.parametrize(
    ("test", "cause"),
    [(assuming_in_a_helper, "`assume` steers"), (rejecting_in_a_map, "`reject` steers"), (skipping, "`pytest.skip`")],
)
def test_an_input_that_the_test_declines_does_not_make_it_false(read, sampler, test, cause):
    extraction = read(test)
    assert cause in extraction.result.message
    result = check_contract(extraction.subject, sampler.sample(extraction.subject, 20))
    assert result.status == "passed", result.message


@st.composite
def leftovers(draw):
    items = draw(st.iterables(ANY))
    assume(sum(items) > 0)
    return list(items)


@given(st.iterables(ANY))
def assuming_what_uses_up(items):
    assume(sum(items) > 0)
    assert list(items)


@given(leftovers())
def drawing_what_is_used_up(xs):
    assert xs


@pytest.mark.parametrize("test", [assuming_what_uses_up, drawing_what_is_used_up])
def test_an_assumption_that_uses_up_an_iterator_stays_where_it_is(read, sampler, test):
    subject = read(test).subject
    assert check_contract(subject, sampler.sample(subject, 40)).reason == "false"


def is_short(xs):
    return len(xs) < 3


def test_an_assumption_that_only_reads_a_made_value_is_part_of_the_domain(read):
    @given(st.lists(ANY).map(sorted))
    def check(xs):
        assume(is_short(xs))
        assert len(xs) < 3

    assert str(read(check).subject.contract) == "if is_short(sorted(xs_drawn)): len(xs) < 3"


class Comparisons(unittest.TestCase):
    __test__ = False

    @given(st.floats())
    def apart(self, x):
        self.assertNotAlmostEqual(x, 0.0, delta=1.0)

    @given(st.floats())
    def apart_in_places(self, x):
        self.assertNotAlmostEqual(x, 0.0)

    @given(st.floats())
    def near(self, x):
        self.assertAlmostEqual(x, 0.0, delta=None)

    @given(st.floats())
    def sequences(self, x):
        self.assertSequenceEqual([x > 0], (False,))

    @given(st.floats())
    def tables(self, x):
        self.assertSequenceEqual({1: x > 0}, {1: False})

    @given(st.floats())
    def worded(self, x):
        self.assertTrue(True, "%d" % x)  # noqa: UP031

    @given(st.floats())
    def plainly_worded(self, x):
        self.assertTrue(x < 1, f"{x!r} is large")

    @given(st.floats())
    def approximate_lists(self, x):
        assert [x] == pytest.approx([0.0], abs=1e-6)


@pytest.mark.parametrize("name", [name for name, each in vars(Comparisons).items() if hasattr(each, "hypothesis")])
def test_a_comparison_fails_when_the_original_does(read, name):
    def passes(function, *args):
        with contextlib.suppress(Exception):
            function(*args)
            return True
        return False

    test = vars(Comparisons)[name]
    extraction = read(test)
    assert extraction.result.status == "passed" or name in ("worded", "approximate_lists"), extraction.result.message
    for x in (0.0, 1e-9, 0.5, 2.0, math.nan):
        assert passes(extraction.subject.mark.function, x) == passes(test.hypothesis.inner_test, Comparisons(), x)


class Access(enum.Flag):
    READ, WRITE = 1, 2


@given(st.sampled_from([Access.READ, Access(0)]))
def listed_flags(access):
    assert access


@given(st.sampled_from(Access))
def combined_flags(access):
    assert access


def test_flags_are_read_if_they_are_listed(read):
    assert Access(0) in [cell.cell_contents for cell in read(listed_flags).subject.mark.function.__closure__]
    assert ".Access)` combines flags" in read(combined_flags).result.message


def test_a_draw_that_depends_on_another_is_taken_to_have_valid_arguments(read):
    def premises(test):
        return [each for each in read(test).subject.mark.given.premises if "arguments of each draw" in each]

    assert premises(drawing)
    assert not premises(asserting_before_assuming)


def test_a_plain_helper_inside_a_test_tool_has_a_model(project):
    project.write(
        "test_inside.py",
        """
        from _pytest._io.saferepr import _ellipsize
        from pytest_code2lean import lean_verified

        lean_verified(requires=lambda maxsize: maxsize > 4, ensures=lambda result, maxsize: len(result) <= maxsize)(
            _ellipsize
        )
        """,
    )
    assert project.run("--code2lean", "-k", "extract", lean=False).outcomes == {"_ellipsize::extract": "passed"}


def test_the_rest_of_a_test_tool_is_refused_without_reading_it(project):
    project.write(
        "test_inside.py",
        """
        from hypothesis.control import current_build_context
        from pytest_code2lean import lean_verified

        @lean_verified(equals=lambda n: n)
        def same(n: int) -> int:
            current_build_context()
            return n
        """,
    )
    run = project.run("--code2lean", "-k", "extract", lean=False)
    assert (run.failures, "`current_build_context` steers" in run.output) == ({"same::extract": "not_supported"}, True)
