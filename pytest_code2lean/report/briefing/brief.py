"""The state of one function's proof, as data. `docs/agents.md` documents each field."""

from dataclasses import dataclass
from typing import Literal

from pytest_code2lean import ir
from pytest_code2lean.checker import Checker, Failure, Goal
from pytest_code2lean.emit import Translation
from pytest_code2lean.emit.theorem_statement import post_conjuncts
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.report.briefing.lemmas import Lemma, useful
from pytest_code2lean.report.briefing.places import Places
from pytest_code2lean.report.briefing.pythonic import as_python, assumptions
from pytest_code2lean.search.proving.states import place
from pytest_code2lean.store import Proof

#: Raised when a field is removed or changes its meaning, and not when one is added.
FORMAT = 1
#: Each costs a run of the proof up to it. Later errors are listed with Lean's own text.
_MOST_PLACES = 10


@dataclass(frozen=True)
class Place:
    file: str
    line: int


@dataclass(frozen=True)
class Theorem:
    python: str
    lean: str
    inferred: bool


@dataclass(frozen=True)
class InPython:
    given: list[str]
    show: str


@dataclass(frozen=True)
class OpenGoal:
    """The last three are None for an error at which no goal can be told, such as one of syntax."""

    line: int | None
    error: str
    about: str | None = None
    lean: str | None = None
    python: InPython | None = None


@dataclass(frozen=True)
class Brief:
    state: Literal["proved", "open", "blocked"]
    reason: str | None
    message: str
    next: str
    function: str | None = None
    source: Place | None = None
    theorem: Theorem | None = None
    model: str | None = None
    proof: Place | None = None
    goals: tuple[OpenGoal, ...] = ()
    lemmas: tuple[Lemma, ...] = ()


def open_goals(
    checker: Checker, spec: FunctionSpec, translation: Translation, proof: Proof, failure: Failure
) -> tuple[tuple[OpenGoal, ...], tuple[Lemma, ...]]:
    """Lines are those of the proof's file."""
    if not failure.diagnostics or failure.stage == "context":
        return (OpenGoal(None, failure.message),), ()
    places = Places(checker, translation.chunks, proof.text)
    listed, found, seen = [], list[Goal](), dict[tuple[int, int], bool]()
    for error in failure.diagnostics:
        position, line = (error.line, error.column), error.line + proof.offset
        if seen.get(position):
            continue
        goals = places.goals_at(error) if position not in seen and len(seen) < _MOST_PLACES else ()
        seen[position] = bool(goals)
        found += goals
        for goal in goals:
            python = InPython(assumptions(goal), as_python(goal.target))
            listed.append(OpenGoal(line, _without_goal(error.text), _about(spec, goal), goal.text, python))
        if not goals:
            listed.append(OpenGoal(line, error.text))
    return tuple(listed), tuple(useful(checker, found))


def _without_goal(error: str) -> str:
    """These go on with a goal, and `grind` with pages of its own state."""
    first = error.partition("\n")[0]
    return first if first in ("unsolved goals", "`grind` failed") else error


def _about(spec: FunctionSpec, goal: Goal) -> str | None:
    if goal.exception:
        return f"this path raises {goal.exception}: the contract allows that, or the path is never taken"
    if goal.is_descent:
        return "the measure falls in a recursive call"
    if not (label := goal.label):
        return None
    owner, number = label.loop
    if label.stage == "call":
        return f"a call of `{owner}` meets its `requires`"
    if label.stage == "post":
        conjuncts = post_conjuncts(spec)
        return conjuncts[label.clause - 1] if 0 < label.clause <= len(conjuncts) else "the contract holds"
    loops = (
        place(function, node)
        for function in spec.functions
        for node in ir.walk(function)
        if isinstance(node, ir.Loop) and (function.name, node.number) == (owner, number)
    )
    loop = next(loops, f"loop {number}")
    if label.stage == "measure":
        return f"the measure of {loop} falls"
    when = "before the first" if label.stage == "entry" else "after each"
    return f"clause {label.clause} of the invariant holds {when} iteration of {loop}"
