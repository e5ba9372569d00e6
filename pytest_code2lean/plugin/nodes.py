"""The tree under a module: perhaps a class, then a marked function, then its gates."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest

from pytest_code2lean.gates.result import COMMON_GATES, Gate
from pytest_code2lean.marking import Mark
from pytest_code2lean.source.definitions import name_in_python
from pytest_code2lean.store import Entry

#: Set on the config: runs an item, by waiting for the background work.
RUN_ITEM = pytest.StashKey[Callable[["GateItem"], None]]()


@dataclass(frozen=True)
class Target:
    mark: Mark
    name: str
    entry: Entry

    @property
    def gates(self) -> tuple[Gate, ...]:
        return COMMON_GATES if self.mark.secret == () else tuple(Gate)


def is_name(name: object) -> bool:
    return isinstance(name, str) and all(part.isidentifier() for part in name.split("."))


def name_of(mark: Mark) -> str:
    """A `name` that is not fit for a path is left for the function's collector to report."""
    return str(mark.name) if is_name(mark.name) else name_in_python(mark.function)


def nodes_for(parent: pytest.Collector, targets: Sequence[Target], depth: int = 0) -> Iterator[pytest.Collector]:
    """A node for each distinct part of the dotted names, at this depth."""
    groups: dict[tuple[str, bool], list[Target]] = {}
    for target in targets:
        name, *inner = target.name.split(".")[depth:]
        groups.setdefault((name, bool(inner)), []).append(target)
    for (name, has_inner), members in groups.items():
        if has_inner:
            yield MarkedClass.from_parent(parent, name=name, targets=members, depth=depth + 1)
        else:
            yield MarkedFunction.from_parent(parent, name=name, targets=members)


class MarkedClass(pytest.Collector):
    def __init__(self, *, targets: Sequence[Target], depth: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._targets, self._depth = targets, depth

    def collect(self) -> Iterator[pytest.Collector]:
        return nodes_for(self, self._targets, self._depth)


class MarkedFunction(pytest.Collector):
    def __init__(self, *, targets: Sequence[Target], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._targets = targets

    def collect(self) -> Iterator[pytest.Item]:
        for given in (each.mark for each in self._targets):
            if given.name is not None and not is_name(given.name):
                problem = f"`name` is an identifier, or several joined by dots, not {given.name!r}"
                raise self.CollectError(f"{given.file}:{given.line}: {problem}")
        target, *duplicates = self._targets
        if duplicates:
            lines = " and ".join(str(each.mark.line) for each in self._targets)
            raise self.CollectError(
                f"{self.path}: `{target.name}` is marked more than once, on lines {lines}.\n"
                "Its name is its node id and its place in the proof store: join the contracts, or give one a `name=`."
            )
        ours = pytest.mark.code2lean
        for gate in target.gates:
            item = GateItem.from_parent(self, name=gate.value, target=target, function_id=self.nodeid)
            for mark in [ours, *self._marks(target.mark, gate)]:
                item.add_marker(mark)
            yield item

    def _marks(self, mark: Mark, gate: Gate) -> Sequence[pytest.MarkDecorator]:
        given, place = mark.marks, f"{mark.file}:{mark.line}"
        if isinstance(given, Mapping):
            if unknown := [key for key in given if key not in list(Gate)]:
                raise self.CollectError(f"{place}: `marks` names {unknown[0]!r}, but the gates are {', '.join(Gate)}")
            given = given.get(gate, ())
        marks = given if isinstance(given, list | tuple) else [given]
        if not all(isinstance(each, pytest.MarkDecorator) for each in marks):
            raise self.CollectError(f"{place}: `marks` takes pytest marks, such as `pytest.mark.xfail`, not {given!r}")
        return marks


class GateItem(pytest.Item):
    def __init__(self, *, target: Target, function_id: str, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.target, self.function_id, self.gate = target, function_id, Gate(self.name)

    def runtest(self) -> None:
        self.config.stash[RUN_ITEM](self)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.target.mark.line - 1, f"{self.target.name}::{self.gate}"

    @property
    def skipped_by_mark(self) -> bool:
        """A condition that is given as text is left for pytest to evaluate."""
        conditions = [mark.args or [mark.kwargs.get("condition", True)] for mark in self.iter_markers("skipif")]
        holds = any(condition and not isinstance(condition, str) for each in conditions for condition in each)
        return holds or self.get_closest_marker("skip") is not None
