"""Saying, in Python's terms first, how far a search came."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from pytest_code2lean import ir
from pytest_code2lean.checker.goals import Goal
from pytest_code2lean.emit.theorem_statement import post_conjuncts
from pytest_code2lean.ir.printing import to_python
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.ir.spec import MODEL
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving.annotations import Fault
from pytest_code2lean.search.proving.goal_solver import Closer
from pytest_code2lean.search.proving.guesses import Guess
from pytest_code2lean.search.proving.scripts import Outline
from pytest_code2lean.search.proving.sites import Site
from pytest_code2lean.search.proving.states import as_hint, as_python, place, state

_MAX_GOAL_LINES = 40
_INVARIANT = "An `invariant=` may help: a lambda over the loop's variables that is true at the start of each iteration."
_DECREASES = (
    "A `decreases=` may help: a lambda for an integer that falls each time, and is never negative before it does."
)


@dataclass
class Try:
    outline: Outline
    claim: str
    script: str
    goals: list[Goal]
    open: list[Goal]
    #: By the name of its function in Lean, and its number: each loop, its clauses, and its measure if it has one.
    loops: Mapping[tuple[str, int], tuple[Site, list[Guess], list[ir.Expr]]]
    gaps: list[tuple[Site, Fault]]


class Findings:
    """It speaks of the first try, since later ones use less likely guesses."""

    def __init__(self, closer: Closer) -> None:
        self._closer = closer
        self._first: Try | None = None
        self._obstacle = ""

    def note(self, attempt: Try) -> None:
        self._first = self._first or attempt

    def no_measure(self, function: ir.Function, loop: ir.Loop | None = None) -> None:
        self._obstacle = f"Could not show that {place(function, loop)} ends: nothing was found that falls each time."
        self._obstacle += f"\n{_DECREASES}"

    def wrong_hint(self, problem: str) -> None:
        self._obstacle = problem

    @property
    def is_hopeless(self) -> bool:
        return bool(self._obstacle)

    @property
    def draft(self) -> str:
        return self._closer.proof(self._first.script, self._first.goals) if self._first else ""

    @property
    def open_call(self) -> bool:
        """Whether a callee's `requires` is among the goals that are left."""
        return bool(self._first) and any(goal.label and goal.label.stage == "call" for goal in self._open())

    def _open(self) -> list[Goal]:
        return self._closer.open(self._first.goals) if self._first else []

    def text(self) -> str:
        if self._obstacle:
            return self._obstacle
        if not (self._first and self._open()):
            return "No proof was found."
        attempt, goal = self._first, self._open()[0]
        parts = [f"Could not show that {_problem(attempt, goal)}."]
        for site, chosen, _ in attempt.loops.values():
            found = f"it took for granted that:{_listed(as_python(site, guess.claim) for guess in chosen)}"
            parts.append(
                f"At each iteration of {place(site.function, site.loop)}, {found if chosen else 'nothing was found'}"
            )
        if goal.label and goal.label.stage == "measure":
            parts.append(_DECREASES)
        elif attempt.loops:
            parts += [*_gaps(attempt), _advice(attempt)]
        if printed := self._closer.printed(attempt.claim, attempt.script, goal):
            parts.append(f"The open goal, in Lean:\n{_shown(printed)}")
        return "\n".join(parts)


def _gaps(attempt: Try) -> Iterator[str]:
    """The states that the experiments could not rule out."""
    for site, fault in attempt.gaps:
        where = place(site.function, site.loop)
        if fault.broken:
            owner, hint = fault.broken
            outcome = f"`{as_python(owner.site, hint.claim)}` is false after the next step"
        else:
            outcome = "the contract breaks"
        shown = state(site, fault.state, ir.free(fault.broken[1].claim) if fault.broken else ())
        yield f"A fact is missing at {where}. Nothing rules out this state, from which {outcome}:\n    {shown}"


def _advice(attempt: Try) -> str:
    names = dict.fromkeys(
        var.name for site, _, _ in attempt.loops.values() for var in site.state if "'" not in var.name
    )
    lines = []
    for site, chosen, _ in attempt.loops.values():
        key = site.loop.number if site.function.name == MODEL else (site.function.name, site.loop.number)
        if hints := [hint for guess in chosen if (hint := as_hint(site, guess.claim))]:
            lines += [f"{key!r}: [", *(f"    {hint}," for hint in hints), "],"]
    advice = _INVARIANT + (f" Say what is known of {', '.join(f'`{name}`' for name in names)}." if names else "")
    start = _listed(["invariant={", *(f"    {line}" for line in lines), "}"])
    return f"{advice} Start from this, and add what is missing:{start}" if lines else advice


def _problem(attempt: Try, goal: Goal) -> str:
    spec, function, label = attempt.outline.spec, attempt.outline.function, goal.label
    if label and label.loop in attempt.loops:
        site, chosen, measure = attempt.loops[label.loop]
        where = place(site.function, site.loop)
        if label.stage == "measure":
            return f"{where} ends, because `{as_python(site, (measure or [b.ZERO])[0])}` falls each time"
        guess, when = chosen[label.clause - 1], "before the first" if label.stage == "entry" else "after each"
        return f"{'your invariant ' * guess.is_hint}`{as_python(site, guess.claim)}` holds {when} iteration of {where}"
    if label and label.stage == "call":
        callee = next(each for each in spec.callees if label.loop[0] == each.root)
        return f"each call of `{callee.root}` meets its `requires`, `{' and '.join(c.text for c in callee.requires)}`"
    if goal.exception:
        return _raising(attempt.outline, goal.exception)
    if goal.is_descent:
        return f"{place(function, None)} ends"
    if function.name != spec.root:
        return f"the helper `{function.name}` returns"
    conjuncts = post_conjuncts(spec)
    if label and 0 < label.clause <= len(conjuncts):
        return conjuncts[label.clause - 1]
    return "the function keeps to " + " and ".join(f"`{clause.text}`" for clause in spec.ensures)


def _raising(outline: Outline, name: str) -> str:
    places = []
    for function in outline.spec.functions:
        for statement in (node for node in ir.walk(function) if isinstance(node, ir.Statement)):
            own = b.subterms(*(child for child in ir.children(statement) if isinstance(child, ir.Expr | ir.Counter)))
            risky = [
                term
                for term in own
                if isinstance(term, ir.Prim) and any(e.__name__ == name for e, _ in term.row.raises)
            ]
            places += [f"`{to_python(term)}` on line {statement.line}" for term in risky]
            if isinstance(statement, ir.Raise) and statement.exception.__name__ == name:
                places.append(f"line {statement.line}")
    where = " or ".join(list(dict.fromkeys(places))[:4]) or "the function"
    if name == NotModelled.__name__:
        return f"{where} stays within what is modelled"
    return f"{where} raises {name} only when the contract allows it"


def _listed(items: Iterable[str]) -> str:
    return "".join(f"\n    {item}" for item in items)


def _shown(printed: str) -> str:
    lines = printed.splitlines()
    if len(lines) > _MAX_GOAL_LINES:
        lines = ["…", *lines[-_MAX_GOAL_LINES:]]
    return textwrap.indent("\n".join(lines), "    ")
