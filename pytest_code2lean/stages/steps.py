"""Doing a piece of work once: within a run by a `Memo`, and across runs as a `Step`."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pytest_code2lean.llm import ModelFailure

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")


@dataclass(frozen=True)
class Step(Generic[T]):
    """A kind of work whose outcome, a dataclass of plain data, is kept in the verdict cache."""

    name: str
    decode: Callable[[Any], T]
    #: A success is always kept. Anything else is worked out again on a retry.
    succeeded: Callable[[T], bool]
    #: Whether a failure would be the same tomorrow, and so is kept too.
    lasting: Callable[[T], bool]


class Memo(Generic[K, T]):
    """It holds failures of language models too: one that did not answer is not asked again for the next gate."""

    def __init__(self) -> None:
        self._known: dict[K, T | ModelFailure] = {}

    def get(self, key: K, compute: Callable[[], T]) -> T:
        if key not in self._known:
            try:
                self._known[key] = compute()
            except ModelFailure as failure:
                self._known[key] = failure
        if isinstance(value := self._known[key], ModelFailure):
            raise value
        return value
