"""Arguments as they were on entry, where they are objects of any class."""

from __future__ import annotations

import copy
from collections import deque
from collections.abc import Iterator
from typing import Any


def equals_only_itself(cls: Any) -> bool:
    return cls.__eq__ is object.__eq__


class Snapshot:
    """A copy of an object that equals only itself equals nothing. So while one is unchanged, it stands for itself."""

    def __init__(self, values: tuple[Any, ...]) -> None:
        self.live = values
        #: By the `id` of each object, its copy; and by its own `id`, the objects.
        self._memo: dict[int, Any] = {}
        #: The positions of the values that cannot be copied, such as those that hold a lock.
        self.uncopied: set[int] = set()
        self.entry = tuple(self._copied(at, value) for at, value in enumerate(values))

    def _copied(self, at: int, value: Any) -> Any:
        memo = {key: each for key, each in self._memo.items() if key != id(self._memo)}
        try:
            made = copy.deepcopy(value, memo)
        except Exception:
            self.uncopied.add(at)
            return value
        originals = [*self._memo.pop(id(self._memo), ()), *memo.pop(id(memo), ())]
        self._memo.update({**memo, id(self._memo): originals})
        return made

    def as_on_entry(self, at: int) -> Any:
        """Whoever gets it may change its containers, or read its iterators."""
        if at in self.uncopied:
            return self.live[at]
        originals = self._memo.get(id(self._memo), ())
        alone = (each for each in originals if equals_only_itself(type(each)) and not isinstance(each, Iterator))
        kept = {id(self._memo[id(each)]): each for each in alone if self._same(each, self._memo[id(each)], {})}
        return copy.deepcopy(self.entry[at], kept)

    def now(self) -> tuple[Any, ...]:
        """Each value that has changed, and the very item of `entry` for each that has not."""
        return tuple(old if self._same(new, old, {}) else new for new, old in zip(self.live, self.entry, strict=True))

    def _same(self, new: Any, old: Any, seen: dict[tuple[int, int], object]) -> bool:
        if new is old or (id(new), id(old)) in seen:
            return True
        if type(new) is not type(old):
            return False
        if type(new) in (int, float, str, bytes):
            return repr(new) == repr(old) if type(new) is float else bool(new == old)
        seen[id(new), id(old)] = new, old  # Kept, so that no other pair gets these addresses.
        if isinstance(new, set | frozenset):
            return {self._memo.get(id(item), item) for item in new} == set(old)
        try:
            ours, theirs = _parts(new), _parts(old)
        except Exception:
            return False
        return len(ours) == len(theirs) and all(self._same(*pair, seen) for pair in zip(ours, theirs, strict=True))


def _parts(value: Any) -> list[Any]:
    if type(value) in (list, tuple, deque, dict):
        return list(value.items() if type(value) is dict else value)
    return [list(part) if isinstance(part, Iterator) else part for part in value.__reduce_ex__(4)]
