"""Dropping the guesses that Lean cannot prove, until the rest carry the claim or nothing is left to try."""

from __future__ import annotations

from collections.abc import Sequence

from pytest_code2lean.proposers.builtin.proving import building as b
from pytest_code2lean.proposers.builtin.proving.bounds import measures
from pytest_code2lean.proposers.builtin.proving.closing import Closer, Goal
from pytest_code2lean.proposers.builtin.proving.explaining import Findings
from pytest_code2lean.proposers.builtin.proving.running import Machine
from pytest_code2lean.proposers.builtin.proving.scripts import Outline
from pytest_code2lean.proposers.builtin.proving.sites import argument
from pytest_code2lean.source import ir
from pytest_code2lean.translate.names import function as function_name


def prove(claim: str, outline: Outline, machine: Machine, closer: Closer, findings: Findings) -> str | None:
    """The body of a proof of `claim`. Otherwise `findings` says how far the search came."""
    tried: set[str] = set()
    descents = _descents(outline, machine, findings)
    for eager in (False, True):
        for measure in descents:
            for annotation in outline.annotations.values():
                annotation.reset(eager=eager)
            if (script := outline.script(measure)) not in tried:
                tried.add(script)
                if proof := _refine(claim, outline, measure, closer, findings):
                    return proof
                findings.settle()
    return None


def _descents(outline: Outline, machine: Machine, findings: Findings) -> Sequence[ir.Expr | None]:
    """The measures to try for a recursive function, or just None."""
    function = outline.function
    if function.name not in outline.spec.reached(function):
        return [None]
    parameters = {var.name for var in function.parameters}
    tests = [term for term in b.subterms(function) if b.names(term) <= parameters]
    found = measures(machine, tests, function.parameters, machine.descents[function.name])
    if not found:
        findings.no_measure(function)
    return [b.bind(measure, {var.name: argument(function, var) for var in function.parameters}) for measure in found]


def _refine(claim: str, outline: Outline, measure: ir.Expr | None, closer: Closer, findings: Findings) -> str | None:
    loops = {(function_name(owner), number): found for (owner, number), found in outline.annotations.items()}
    for annotation in loops.values():
        if annotation.site.counter is None and annotation.site.heads and not annotation.measures:
            findings.no_measure(annotation.site.function, annotation.site.loop)
            return None
    while True:
        script = outline.script(measure)
        goals = closer.goals(claim, script)
        findings.assume(loops.values())
        clauses = [goal for goal in goals if goal.label and goal.label.clause]
        minor = {
            (loop, number)
            for loop, annotation in loops.items()
            for number, clause in enumerate(annotation.clauses, 1)
            if annotation.is_minor(clause)
        }
        if failed := closer.resisting(claim, script, goals, clauses, minor):
            labels = [(goal, goal.label) for goal in failed if goal.label]
            lost = [(goal, loops[at.loop], loops[at.loop].clauses[at.clause - 1]) for goal, at in labels]
            for goal, annotation, clause in lost:
                findings.dropped(annotation, clause, goal)
                annotation.drop([clause])
            continue
        rest: list[Goal] = [goal for goal in goals if goal not in clauses]
        if not (failed := closer.resisting(claim, script, goals, rest)):
            return closer.proof(script, goals)
        if claim == "Statement":
            findings.drafted(closer.proof(script, goals))
        for goal in failed:
            if goal.label is None:
                findings.open(outline.function, goal)
                return None
            annotation = loops[goal.label.loop]
            findings.no_measure(annotation.site.function, annotation.site.loop, annotation.measures, goal)
            del annotation.measures[:1]
            if not annotation.measures:
                return None
