"""Going through what the proposers offer."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

from pytest_code2lean.llm import ModelFailure
from pytest_code2lean.llm.session import Session

T = TypeVar("T")


def in_turn(proposers: Iterable[Iterable[T]], llm_session: Session, most_each: int | None = None) -> Iterator[T]:
    """One that cannot answer gives way to the next. Its failure is raised at the end, if nothing else would do."""
    failures = []
    for proposals in proposers:
        try:
            yield from islice(proposals, most_each)
        except ModelFailure as failure:
            failures.append(failure)
            llm_session.failures.append(failure)
    if failures:
        raise ModelFailure(failures[0].cause, "\n".join(map(str, failures)))
