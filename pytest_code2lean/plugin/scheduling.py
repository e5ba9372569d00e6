"""How pytest-xdist deals out items. Imported only when it is distributing."""

from functools import cached_property
from typing import Any

from xdist.scheduler import LoadScheduling

from pytest_code2lean.gates.result import Gate

_GATES = frozenset(Gate)


class FunctionScheduling(LoadScheduling):  # type: ignore[misc]
    """xdist's usual scheduling, except that a worker which gets one item of a function gets them all."""

    @cached_property
    def _functions(self) -> list[str | None]:
        """For each item, the node id of its function. None for an ordinary test."""
        parts = (nodeid.rpartition("::") for nodeid in self.collection)
        return [function if last in _GATES else None for function, _, last in parts]

    def _send_tests(self, node: Any, num: int) -> None:
        # Another plugin may have shuffled the items, so those of a function need not be neighbours.
        batch, rest = self.pending[:num], self.pending[num:]
        if begun := {self._functions[index] for index in batch} - {None}:
            batch += [index for index in rest if self._functions[index] in begun]
            self.pending[:] = batch + [index for index in rest if self._functions[index] not in begun]
        super()._send_tests(node, len(batch))
