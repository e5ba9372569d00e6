"""Telling a loop that never ends from one that is only slow."""

from __future__ import annotations

import ast
import contextlib
import functools
import inspect
import linecache
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from pytest_code2lean.sampling.budget import OverBudget
from pytest_code2lean.sampling.trial import Breach
from pytest_code2lean.sampling.values import scalars, show

_STEPS = 2_000
_PLAIN = (int, bool, str, bytes, type(None))


def find_cycle(call: Callable[[], Any]) -> Breach | None:
    """Run `call` until a `while` loop is at the same instruction with the same variables as before, or long enough."""
    found: list[Breach] = []
    steps = _STEPS

    def enter(frame: FrameType, *_: object) -> Any:
        file = frame.f_code.co_filename
        loops = _loops(file)
        states: dict[range, set[tuple[int, str]]] = {}

        def trace(frame: FrameType, event: str, _: object) -> Any:
            nonlocal steps
            steps -= 1
            line = frame.f_lineno or 0
            # The position of a `for` is in no variable. So only a loop's own lines count, and only until it is left.
            for left in [span for span in states if line not in span]:
                del states[left]
            span, is_while = next(((span, is_while) for span, is_while in loops if line in span), (range(0), False))
            if event == "line" and is_while and _is_plain(frame):
                state = frame.f_lasti, repr(dict(frame.f_locals))
                if state in states.setdefault(span, set()):
                    held = ", ".join(f"{name}={show(value)}" for name, value in frame.f_locals.items())
                    text = f"never ends: this loop comes back to the same state ({held})"
                    found.append(Breach("endless", text, (file, span.start)))
                states[span].add(state)
            if found or steps < 0:
                raise OverBudget
            return trace

        return trace

    with contextlib.suppress(BaseException):
        sys.settrace(enter)
        call()
    sys.settrace(None)
    return found[0] if found else None


def _is_plain(frame: FrameType) -> bool:
    """Whether `repr` shows all of the state. An iterator hides its own, and a generator's caller has more."""
    if frame.f_code.co_flags & inspect.CO_GENERATOR:
        return False
    return all(type(part) in _PLAIN for part in scalars(list(frame.f_locals.values())))


@functools.cache
def _loops(file: str) -> list[tuple[range, bool]]:
    """The lines of each loop, innermost first, and whether it is a `while`."""
    nodes = ast.walk(ast.parse("".join(linecache.getlines(file))))
    kinds = ast.While | ast.For | ast.ListComp | ast.SetComp | ast.DictComp
    loops = [
        (range(n.lineno, (n.end_lineno or 0) + 1), isinstance(n, ast.While)) for n in nodes if isinstance(n, kinds)
    ]
    return sorted(loops, key=lambda loop: (len(loop[0]), loop[1]))
