"""The built-in proof search."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pytest_code2lean.checker import Checker, Chunk
from pytest_code2lean.proposers.builtin.proving import helpers
from pytest_code2lean.proposers.builtin.proving.closing import Closer, Stopped
from pytest_code2lean.proposers.builtin.proving.explaining import Findings
from pytest_code2lean.proposers.builtin.proving.inputs import choose
from pytest_code2lean.proposers.builtin.proving.refining import prove
from pytest_code2lean.proposers.builtin.proving.running import FAILED, Machine
from pytest_code2lean.proposers.builtin.proving.scripts import Annotation, Outline
from pytest_code2lean.proposers.builtin.proving.sites import Site, in_contract
from pytest_code2lean.source import ir
from pytest_code2lean.source.spec import MODEL, OUTCOME, FunctionSpec
from pytest_code2lean.translate import Translation

_OPENS = ("Statement", "Pre", "Post", "Errors")


@dataclass(frozen=True)
class Attempt:
    """`proof` is Lean text that ends in `theorem correct : Statement`. If there is none, `explanation` says why."""

    proof: str | None
    explanation: str = ""
    #: With no proof: as much of one as was found, with `done` for each goal that is open.
    draft: str = ""


def search_proof(
    spec: FunctionSpec, translation: Translation, checker: Checker, inputs: Sequence[Sequence[Any]], timeout: float
) -> Attempt:
    """`inputs` are argument tuples that satisfy `requires`. `timeout`, in seconds, leaves out starting Lean."""
    chunks = list(translation.chunks)
    if failure := checker.explore(chunks, "True", "trivial", []).failure:
        return Attempt(None, f"Lean could not read the model: {failure.message}")
    closer, findings = Closer(checker, chunks, timeout), Findings(spec)
    machine = _traced(spec, inputs)
    text, lemmas = "", dict[str, str]()
    try:
        for number, function in enumerate(helpers.recursive(spec), 1):
            outline = _outline(spec, function, (), machine, lemmas)
            for lemma in helpers.lemmas(f"helper{number}", function, machine):
                if proof := prove(lemma.claim, outline, machine, closer, findings):
                    text += lemma.text(proof)
                    lemmas[function.name] = lemma.name
                    closer.chunks = [*chunks, Chunk(text, False)]
                    break
            else:
                return Attempt(None, findings.text(), _draft(spec, text, Findings(spec), machine, lemmas))
            findings = Findings(spec)
        outline = _outline(spec, spec.model, _OPENS, machine, lemmas)
        if proof := prove("Statement", outline, machine, closer, findings):
            return Attempt(f"{text}theorem correct : Statement := by\n{proof}")
    except Stopped as stop:
        return Attempt(None, f"{findings.text()}\n{stop}", _draft(spec, text, findings, machine, lemmas))
    return Attempt(None, findings.text(), _draft(spec, text, findings, machine, lemmas))


def _draft(spec: FunctionSpec, text: str, findings: Findings, machine: Machine, lemmas: dict[str, str]) -> str:
    script = _outline(spec, spec.model, _OPENS, machine, lemmas).script(None)
    body = findings.draft or textwrap.indent(f"{script}\nall_goals done\n", "  ")
    return f"{text}theorem correct : Statement := by\n{body}"


def _traced(spec: FunctionSpec, inputs: Sequence[Sequence[Any]]) -> Machine:
    machine = Machine(spec)
    if not any(
        function.name in spec.reached(function) or any(isinstance(node, ir.Loop) for node in ir.walk(function))
        for function in spec.functions
    ):
        return machine
    call = ir.Call(MODEL, spec.model.parameters, spec.model.returns)
    calling = [clause.expr for clause in spec.clauses if spec.reached(clause.expr)]
    for values in choose(spec, machine, inputs):
        context = {in_contract(name): value for name, value in values.items()}
        outcome = machine.trace(call, values, context)
        for expr in calling if outcome is not FAILED else ():
            machine.trace(expr, {**values, OUTCOME: outcome}, context)
    return machine


def _outline(
    spec: FunctionSpec, function: ir.Function, opens: tuple[str, ...], machine: Machine, lemmas: dict[str, str]
) -> Outline:
    walked = {function.name, *spec.reached(function)} - lemmas.keys()
    annotations = {
        (owner.name, node.number): Annotation(Site(spec, owner, node, machine))
        for owner in spec.functions
        if owner.name in walked
        for node in ir.walk(owner)
        if isinstance(node, ir.Loop)
    }
    return Outline(spec, function, opens, annotations, dict(lemmas))
