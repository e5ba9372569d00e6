"""A proof whose invariants Z3 picks: that of one claim, after a lemma for each recursive helper that needs one."""

from __future__ import annotations

import itertools
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from pytest_code2lean import ir
from pytest_code2lean.checker import Chunk
from pytest_code2lean.search.proving.explaining import Findings
from pytest_code2lean.search.proving.goal_solver import Closer
from pytest_code2lean.search.proving.inference import Inference, Unknown
from pytest_code2lean.search.proving.portfolio import Effort
from pytest_code2lean.search.proving.readings import Readings
from pytest_code2lean.search.proving.recursions import Condition, Summary
from pytest_code2lean.search.proving.refining import descents
from pytest_code2lean.search.proving.scripts import Outline
from pytest_code2lean.search.proving.selecting import select

#: Of the time that is left, so that the other tactics get their turn.
_SHARE = 0.7
_MOST_MEASURES = 2
_FEW_LOOPS = 5


class Claim(Protocol):
    @property
    def conditions(self) -> Sequence[Condition]:
        """The parts of it that are yet to be found."""

    def claim(self, abstract: bool = False) -> str: ...


class Statement:
    conditions = ()

    def claim(self, abstract: bool = False) -> str:
        return "Statement"


@dataclass(frozen=True)
class _Part:
    claim: Claim
    outline: Outline
    measures: Sequence[ir.Expr | None]


def develop(
    claim: Claim, outline: Outline, summarised: Mapping[str, ir.Function], closer: Closer
) -> tuple[str, str] | None:
    """The text of the lemmas, which get these names, and the body of the proof."""
    deadline = time.monotonic() + _SHARE * closer.remaining()
    findings, parts, lemmas = Findings(closer), [], dict(outline.lemmas)
    if summarised:
        outline = replace(outline, summarised=outline.summarised.union(each.name for each in summarised.values()))
    for name, function in summarised.items():
        own = replace(outline, function=function, lemmas=dict(lemmas), opening=(), is_statement=False)
        parts.append(
            _Part(Summary(outline.spec, function, outline.traces, outline.numbers), own, descents(own, findings))
        )
        lemmas[function.name] = name
    outline = replace(outline, lemmas=lemmas) if summarised else outline
    parts.append(_Part(claim, outline, descents(outline, findings)))
    loops = [annotation for part in parts for annotation in part.outline.annotations.values()]
    unknowns: list[Unknown] = [*loops, *(each for part in parts for each in part.claim.conditions)]
    if not unknowns or findings.is_hopeless or not all(loop.site.counter or loop.measures for loop in loops):
        return None
    for part in parts:
        # Each experiment runs the function to its end, which is dear if many loops follow.
        if len(part.outline.annotations) <= _FEW_LOOPS:
            select(part.outline.annotations, outline.traces)
    names, readings = list(summarised), Readings(closer, outline.tidy)
    for choice in range(min(_MOST_MEASURES, max(len(part.measures) for part in parts))):
        scripts = [(part, part.measures[min(choice, len(part.measures) - 1)]) for part in parts]
        goals = []
        for at, (part, measure) in enumerate(scripts):
            stated = " →\n".join(f"({each.claim.claim(abstract=True)})" for each in parts[: at + 1])
            goals += closer.goals(stated, part.outline.script(measure, names[:at]))
        inference = Inference(goals, unknowns, readings, closer.solver)
        if inference.succeeds(deadline):
            with closer.writing():
                return _written(scripts, names, closer)
        if not (inference.open and inference.open.is_descent):
            break
    return None


def _written(
    parts: Sequence[tuple[_Part, ir.Expr | None]], names: Sequence[str], closer: Closer
) -> tuple[str, str] | None:
    chunks, text, proof = closer.chunks, "", ""
    try:
        for (part, measure), name in itertools.zip_longest(parts, names):
            stated, script = part.claim.claim(), part.outline.script(measure)
            goals = closer.goals(stated, script)
            if closer.resisting(stated, script, goals, Effort.MIDDLING, stop=True):
                return None
            proof = closer.proof(script, goals)
            if name:
                text += f"theorem {name} : {stated} := by\n{proof}\n"
                closer.chunks = [*chunks, Chunk(text, False, assumed=True)]
        return text, proof
    finally:
        closer.chunks = chunks
