"""The built-in proof search."""

from __future__ import annotations

import itertools
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pytest_code2lean.checker import Checker, Chunk
from pytest_code2lean.emit import Translation
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.search import using
from pytest_code2lean.search.proving import helpers
from pytest_code2lean.search.proving.explaining import Findings
from pytest_code2lean.search.proving.goal_solver import Closer, Stopped
from pytest_code2lean.search.proving.portfolio import Effort
from pytest_code2lean.search.proving.refining import prove
from pytest_code2lean.search.proving.scripts import Outline
from pytest_code2lean.search.proving.traces import Traces

_HEADER = "theorem correct : Statement := by\n"


@dataclass(frozen=True)
class Attempt:
    """`proof` is Lean text that ends in `theorem correct : Statement`. If there is none, `explanation` says why."""

    proof: str | None
    explanation: str = ""
    #: With no proof: as much of one as was found, with `done` for each goal that is open.
    draft: str = ""
    #: The built-in search found `proof`, and could find it again.
    searched: bool = False


def search_proof(
    spec: FunctionSpec,
    translation: Translation,
    checker: Checker,
    inputs: Sequence[Sequence[Any]],
    timeout: float,
    earlier: str = "",
) -> Attempt:
    """`inputs` satisfy `requires`. `timeout`, in seconds, leaves out starting Lean. `earlier` is a stale proof."""
    if failure := checker.explore(translation.chunks, "True", "trivial", []).failure:
        return Attempt(None, f"Lean could not read the model: {failure.message}")
    search = _Search(spec, translation, Closer(checker, translation.chunks, timeout))
    try:
        proof, stop = search.again(earlier) or search.afresh(inputs), ""
    except Stopped as stopped:
        proof, stop = None, f"\n{stopped}"
    if proof:
        return Attempt(proof, searched=True)
    draft = search.findings.draft if search.at_statement else ""
    draft = draft or "  delta Statement Pre Post Errors\n  intros\n  done\n"
    return Attempt(None, search.findings.text() + stop, f"{search.text}{_HEADER}{draft}")


class _Search:
    def __init__(self, spec: FunctionSpec, translation: Translation, closer: Closer) -> None:
        self._spec, self._chunks, self._closer = spec, translation.chunks, closer
        self.findings, self.at_statement = Findings(closer), False
        #: The lemmas so far, and by helper the name of each.
        self.text, self._lemmas = using.preamble(spec), dict[str, str]()
        self._unproved: list[str] = []

    def again(self, earlier: str) -> str | None:
        """After an edit the old invariants often still do, with other tactics for the goals."""
        closer = self._closer
        theorem = next((each for each in closer.outline(earlier) if each.name == "correct"), None) if earlier else None
        steps = list(itertools.takewhile(lambda step: step.keyword != "·", theorem.steps if theorem else ()))
        if not (theorem and any(step.keyword == "py_vc" for step in steps)):
            return None
        lemmas = "".join(f"{line}\n" for line in earlier.split("\n")[: theorem.line - 1])
        script = textwrap.dedent(" " * steps[0].column + "".join(step.text for step in steps)).strip()
        closer.chunks = [*self._chunks, Chunk(lemmas, False)]
        try:
            goals = closer.goals("Statement", script)
            if not closer.resisting("Statement", script, goals, Effort.MIDDLING, stop=True):
                return f"{lemmas}{_HEADER}{closer.proof(script, goals)}"
        except Stopped:
            closer.remaining()
        finally:
            closer.chunks = list(self._chunks)
        return None

    def afresh(self, inputs: Sequence[Sequence[Any]]) -> str | None:
        spec, traces = self._spec, Traces(self._spec, inputs)
        for function in helpers.recursive(spec):
            outline = Outline(spec, function, traces, dict(self._lemmas))
            if not any(self._add(lemma, outline) for lemma in helpers.lemmas(self._name, function, traces.machine)):
                return None
        walked = dict(self._lemmas), self.text
        for callee in using.in_order(spec, helpers.contracted(spec)):
            if (callee.root in walked[0] and not callee.lemma) or set(callee.uses) & set(self._unproved):
                proved = False
            else:
                calls = [list(args.values()) for args in traces.machine.calls[callee.root]]
                own = Traces(callee, helpers.admitted(callee, traces.machine, calls))
                lemmas = using.rules(spec, callee) | self._lemmas
                outline = Outline(callee, callee.model, own, lemmas, using.hypotheses(spec, callee))
                used = using.Used(callee.lemma, callee, spec)
                with using.named_if_stopped(callee):
                    proved = self._add(used if callee.lemma else helpers.Contracted(self._name, callee), outline)
            self._unproved += [] if proved else [callee.lemma]
            if not proved and callee.lemma in spec.uses:
                raise Stopped(using.unproved(callee))
        if (rules := using.rules(spec, spec)) and (proof := self._statement(traces, rules)):
            return proof
        proof = self._statement(traces)
        if proof or self._lemmas == walked[0] or self.findings.open_call:
            return proof
        # A callee's contract may say less than its code does.
        self._lemmas, self.text = walked[0], self.text if spec.uses else walked[1]
        self._closer.chunks = [*self._chunks, Chunk(self.text, False)]
        return self._statement(traces)

    @property
    def _name(self) -> str:
        return f"helper{len(self._lemmas) + 1}"

    def _add(self, lemma: helpers.Lemma | helpers.Contracted, outline: Outline) -> bool:
        self.findings = Findings(self._closer)
        if proof := prove(lemma.claim, outline, self._closer, self.findings):
            self.text += lemma.text(proof)
            self._lemmas[outline.function.name] = lemma.name
            self._closer.chunks = [*self._chunks, Chunk(self.text, False)]
        return bool(proof)

    def _statement(self, traces: Traces, rules: dict[str, str] | None = None) -> str | None:
        self.findings, self.at_statement = Findings(self._closer), True
        spec = self._spec
        outline = Outline(spec, spec.model, traces, (rules or {}) | self._lemmas, using.hypotheses(spec, spec))
        proof = prove("Statement", outline, self._closer, self.findings)
        return proof and f"{self.text}{_HEADER}{proof}"
