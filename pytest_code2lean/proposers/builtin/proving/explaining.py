"""Saying, in Python's terms first, how far a search came."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable, Sequence

from pytest_code2lean.proposers.builtin.proving import building as b
from pytest_code2lean.proposers.builtin.proving.closing import Goal
from pytest_code2lean.proposers.builtin.proving.running import on_entry, original
from pytest_code2lean.proposers.builtin.proving.scripts import Annotation
from pytest_code2lean.source import ir
from pytest_code2lean.source.printing import to_python
from pytest_code2lean.source.spec import MODEL, FunctionSpec

_MAX_GOAL_LINES = 40
_MAX_DROPPED = 4


class Findings:
    """It keeps the first attempt that ran to its end, since later ones add only less likely guesses."""

    def __init__(self, spec: FunctionSpec) -> None:
        self._spec = spec
        self._problem: str | None = None
        self._goal: Goal | None = None
        self._assumed: list[str] = []
        self._dropped: list[tuple[str, Goal]] = []
        self._settled: str | None = None
        self.draft = ""

    def assume(self, annotations: Iterable[Annotation]) -> None:
        self._assumed = [
            f"At each iteration of {_place(each.site.function, each.site.loop)}, "
            + (f"the search found that:{_listed(map(_python, each.clauses))}" if each.clauses else "nothing was found.")
            for each in annotations
        ]

    def dropped(self, annotation: Annotation, clause: ir.Expr, goal: Goal) -> None:
        when = "before the first iteration" if goal.label and goal.label.stage == "entry" else "after an iteration"
        place = _place(annotation.site.function, annotation.site.loop)
        self._dropped.append((f"{_python(clause)}, {when} of {place}", goal))

    def no_measure(
        self,
        function: ir.Function,
        loop: ir.Loop | None = None,
        tried: Sequence[ir.Expr] = (),
        goal: Goal | None = None,
    ) -> None:
        why = f"`{_python(tried[0])}` seems to fall each time" if tried else "nothing was found that falls each time"
        self._problem, self._goal = f"Could not show that {_place(function, loop)} ends: {why}.", goal

    def open(self, function: ir.Function, goal: Goal) -> None:
        target = goal.text.rpartition("⊢")[2].strip()
        if "fuel" in target:
            problem = f"{_place(function, None)} ends"
        elif function.name != MODEL:
            problem = f"the helper `{function.name}` returns"
        elif target == "False" or "Py.Err." in target:
            problem = "the function raises only what its contract allows"
        else:
            clauses = [*self._spec.ensures, *(clause for _, clause in self._spec.raises)]
            problem = "the function keeps to " + " and ".join(f"`{clause.text}`" for clause in clauses)
        self._problem, self._goal = f"Could not show that {problem}.", goal

    def drafted(self, proof: str) -> None:
        self.draft = self.draft if self._settled else proof

    def settle(self) -> None:
        self._settled = self._settled or self.text()

    def text(self) -> str:
        if self._settled:
            return self._settled
        parts = [self._problem or "No proof was found.", *self._assumed]
        if self._dropped:
            lost = _listed(text for text, _ in self._dropped[:_MAX_DROPPED])
            parts.append(f"These held on every run, but Lean could not prove them:{lost}")
        if goal := self._goal or next((goal for _, goal in self._dropped), None):
            parts.append(f"The open goal, in Lean:\n{_shown(goal)}")
        return "\n".join(parts)


def _place(function: ir.Function, loop: ir.Loop | None) -> str:
    owner = "" if function.name == MODEL else f" of `{function.name}`"
    return f"the loop at line {loop.line}{owner}" if loop else f"the recursion{owner}"


def _python(expr: ir.Expr) -> str:
    suffixes = {original(""): "_at_call", on_entry(""): "_before_loop"}
    renamed: dict[str, ir.Expr] = {
        var.name: ir.Var(var.name.removesuffix(mark).partition("'")[0] + suffix, var.type)
        for var in ir.free(expr)
        for mark, suffix in suffixes.items()
        if var.name.endswith(mark)
    }
    return to_python(b.bind(expr, renamed))


def _listed(items: Iterable[str]) -> str:
    return "".join(f"\n    {item}" for item in items)


def _shown(goal: Goal) -> str:
    lines = [line for line in goal.text.splitlines() if not re.search(r"^case |Py\.(Proving|Index) ", line)]
    if len(lines) > _MAX_GOAL_LINES:
        lines = ["…", *lines[-_MAX_GOAL_LINES:]]
    return textwrap.indent("\n".join(lines), "    ")
