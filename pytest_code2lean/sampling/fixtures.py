"""The decorator's `fixtures`, checked against the signature."""

from __future__ import annotations

import contextlib
import functools
import itertools
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from pytest_code2lean.ir.problems import BadContract
from pytest_code2lean.ir.types import Type
from pytest_code2lean.marking import UNSET, Case, Mark
from pytest_code2lean.sampling.budget import FIXTURE
from pytest_code2lean.sampling.doctests import doctest_cases
from pytest_code2lean.sampling.values import Args, Misfit, TooLarge, conform, show
from pytest_code2lean.source.signature import Signature

MAX_FIXTURES = 10_000


class BadFixture(BadContract):
    """A fixture is not a call that the function's signature allows."""


@dataclass(frozen=True)
class Fixture:
    #: A value for each parameter, in order, with defaults filled in.
    args: Args
    returns: Any = UNSET
    raises: type[BaseException] | None = None
    #: It was not written for the contract, so it may lie outside `requires`.
    is_doctest: bool = False


def read_fixtures(mark: Mark, signature: Signature, *, as_given: bool = False) -> tuple[Fixture, ...]:
    """With `as_given` the values are the user's objects, and not plain data. Raises `BadFixture`."""
    fixtures, typed = [], (lambda role, value, type_: value) if as_given else _typed
    for number, written in enumerate(_listed(mark), 1):
        try:
            fixtures.append(_read(written, signature, typed))
        except BadFixture as error:
            raise BadFixture(f"fixture {number}, {show(written)}: {error}") from None
    for case in mark.given.examples if mark.given else doctest_cases(mark.function):
        with contextlib.suppress(BadFixture):
            fixtures.append(replace(_read(case, signature, typed), is_doctest=True))
    return tuple(fixtures)


@functools.cache
def _listed(mark: Mark) -> tuple[object, ...]:
    """Cached, because a generator can be read only once."""
    if not isinstance(mark.fixtures, Iterable) or isinstance(mark.fixtures, str | bytes | Mapping):
        raise BadFixture(f"`fixtures` is a list of inputs, not {show(mark.fixtures)}")
    try:
        listed = tuple(itertools.islice(mark.fixtures, MAX_FIXTURES + 1))
    except Exception as error:
        raise BadFixture(f"reading `fixtures` raised {error!r}") from None
    if len(listed) > MAX_FIXTURES:
        raise BadFixture(f"there are more than {MAX_FIXTURES:,} fixtures")
    return tuple(sorted(listed, key=show)) if isinstance(mark.fixtures, set | frozenset) else listed


def _read(written: object, signature: Signature, typed: Callable[[str, object, Type], Any]) -> Fixture:
    case = written if isinstance(written, Case) else Case(*written) if type(written) is tuple else Case(written)
    try:
        bound = signature.python.bind(*case.args, **case.kwargs)
    except TypeError as error:
        advice = "a fixture is a tuple of arguments, and a tuple that is itself an argument goes in `Case(…)`"
        raise BadFixture(f"it does not fit ({', '.join(signature.names)}): {error}; {advice}") from None
    bound.apply_defaults()
    args = tuple(typed(f"`{p.name}`", bound.arguments[p.name], p.type) for p in signature.parameters)
    if case.raises is None:
        expected = case.returns
        return Fixture(args, UNSET if expected is UNSET else typed("`returns`", expected, signature.returns))
    if case.returns is not UNSET:
        raise BadFixture("it has both `returns` and `raises`")
    if not (isinstance(case.raises, type) and issubclass(case.raises, BaseException)):
        raise BadFixture(f"`raises` is an exception class, not {show(case.raises)}")
    return Fixture(args, raises=case.raises)


def _typed(role: str, value: object, type_: Type) -> Any:
    try:
        return conform(value, type_, FIXTURE.size)
    except Misfit:
        raise BadFixture(f"{role} must be of type `{type_}`, and {show(value)} is not") from None
    except TooLarge:
        raise BadFixture(f"{role} holds more than {FIXTURE.size:,} items") from None
