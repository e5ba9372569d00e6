"""Trying one choice of invariants after another: all with cheap tactics first, and then the best with dear ones."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pytest_code2lean import ir
from pytest_code2lean.checker import Goal
from pytest_code2lean.ir.lean_names import function as function_name
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving.bounds import measures as falling
from pytest_code2lean.search.proving.explaining import Findings, Try
from pytest_code2lean.search.proving.goal_solver import Closer
from pytest_code2lean.search.proving.portfolio import Effort
from pytest_code2lean.search.proving.scripts import Outline
from pytest_code2lean.search.proving.selecting import select
from pytest_code2lean.source.hints import argument

_CHOICES = 6
_TOGETHER = 1


def prove(claim: str, outline: Outline, closer: Closer, findings: Findings) -> str | None:
    """The body of a proof of `claim`. Otherwise `findings` says how far the search came."""
    tries: list[Try] = []
    outline.is_apart = not outline.annotations
    for attempt in _tries(claim, outline, closer, findings):
        tries.append(attempt)
        if not attempt.open:
            return closer.proof(attempt.script, attempt.goals)
    for effort in (Effort.MIDDLING, Effort.DEAR):
        for attempt in sorted(tries, key=lambda each: len(each.open))[: 3 if effort is Effort.MIDDLING else 2]:
            attempt.open = closer.resisting(claim, attempt.script, attempt.goals, effort, stop=True) and closer.open(
                attempt.goals
            )
            if not attempt.open:
                return closer.proof(attempt.script, attempt.goals)
    return None


def _tries(claim: str, outline: Outline, closer: Closer, findings: Findings) -> Iterator[Try]:
    loops = {(function_name(owner), number): found for (owner, number), found in outline.annotations.items()}
    for annotation in loops.values():
        if annotation.site.counter is None and annotation.site.heads and not annotation.measures:
            findings.no_measure(annotation.site.function, annotation.site.loop)
    measures, scripts = descents(outline, findings), set()
    short = [annotation for annotation in loops.values() if annotation.is_short]
    for number in range(_CHOICES):
        closer.remaining()
        for annotation in loops.values():
            annotation.with_exits = number % 2 == 1
        select(outline.annotations, outline.traces)
        # What one choice lacked for the contract, another may have had.
        for annotation in loops.values() if number == _TOGETHER else ():
            annotation.chosen = list(dict.fromkeys([*annotation.upheld, *annotation.chosen]))
        for annotation in short:
            annotation.unrolled = bool(annotation.gap) if number == 0 else number == 1 and not annotation.unrolled
        script = outline.script(measures[min(number, len(measures) - 1)])
        if script in scripts and number > 1:
            return
        scripts.add(script)
        # Where an invariant falls short, some goal is false. The first try still has to say which.
        is_false = any(found.falls_short for found in loops.values()) and not any(found.unrolled for found in short)
        if is_false and number:
            continue
        chosen = {loop: (found.site, [*found.chosen], found.measures[:1]) for loop, found in loops.items()}
        goals = closer.goals(claim, script)
        gaps = [(found.site, found.gap) for found in loops.values() if found.gap]
        findings.note(attempt := Try(outline, claim, script, goals, list(goals), chosen, gaps))
        if findings.is_hopeless:
            return
        attempt.open = closer.resisting(claim, script, goals, Effort.CHEAP)
        # The likeliest choice gets the middling tactics at once. That is the first, unless a loop can be unrolled.
        if attempt.open and not is_false and number == (1 if short else 0):
            attempt.open = closer.resisting(claim, script, goals, Effort.MIDDLING, stop=True) and closer.open(goals)
        if not (is_false and attempt.open):
            yield attempt
        _learn(attempt.open, outline)


def _learn(resisting: Sequence[Goal], outline: Outline) -> None:
    """Ban what Lean could not prove. If that was the contract itself, ban the dearest clause, to get other wording."""
    loops = {(function_name(owner), number): found for (owner, number), found in outline.annotations.items()}
    labels = [goal.label for goal in resisting if goal.label and goal.label.loop in loops]
    for label in labels:
        annotation = loops[label.loop]
        if label.stage != "measure":
            annotation.banned |= {
                guess for guess in annotation.chosen[label.clause - 1 : label.clause] if not guess.is_hint
            }
    for annotation in loops.values():
        annotation.upheld = [guess for guess in annotation.chosen if guess not in annotation.banned]
    for annotation in {loops[label.loop] for label in labels if label.stage == "measure"}:
        del annotation.measures[: len(annotation.measures) > 1]
    for annotation in () if labels else loops.values():
        dearest = max(
            (g for g in annotation.chosen if not (g.is_hint or g in annotation.spare)),
            key=lambda g: g.cost,
            default=None,
        )
        annotation.banned |= {dearest} if dearest else set()


def descents(outline: Outline, findings: Findings) -> Sequence[ir.Expr | None]:
    """The measures to try for a recursive function, or just None."""
    function, spec, machine = outline.function, outline.spec, outline.traces.machine
    if function.name not in spec.reached(function) or function.name in outline.lemmas:
        return [None]
    parameters = {var.name for var in function.parameters}
    tests = [term for term in b.subterms(function) if b.names(term) <= parameters]
    hinted = [hint.measure for hint in spec.hints_for(function.name, 0) if hint.measure]
    found = hinted or falling(machine, tests, function.parameters, machine.descents[function.name])
    if not found:
        findings.no_measure(function)
    at_call: dict[str, ir.Expr] = {var.name: argument(function, var) for var in function.parameters}
    return [b.bind(measure, at_call) for measure in found or [b.ZERO]]
