"""The built-in proof search."""

from __future__ import annotations

import itertools
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.checker import Checker, Chunk
from pytest_code2lean.emit import Translation
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.search import using
from pytest_code2lean.search.attempts import Attempt
from pytest_code2lean.search.proving import finite, helpers, scenarios, tables, trees
from pytest_code2lean.search.proving.declared import declared
from pytest_code2lean.search.proving.developing import Statement, develop
from pytest_code2lean.search.proving.explaining import Findings
from pytest_code2lean.search.proving.goal_solver import Closer, Stopped
from pytest_code2lean.search.proving.portfolio import Effort
from pytest_code2lean.search.proving.recursions import Boundary, Condition
from pytest_code2lean.search.proving.refining import prove
from pytest_code2lean.search.proving.scripts import Outline
from pytest_code2lean.search.proving.states import false_hint
from pytest_code2lean.search.proving.totals import likely_total
from pytest_code2lean.search.proving.traces import Traces

_HEADER = "theorem correct : Statement := by\n"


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
    search = _Search(spec, translation, Closer(checker, translation.chunks, timeout, declared(spec)))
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
        self._preamble = using.preamble(spec) + tables.preamble(spec)
        self.text, self._lemmas = self._preamble, dict[str, str]()
        #: Those that say what a recursive helper's value is.
        self._known: list[str] = []
        #: By helper, the lemma that rewrites a call of it to a plain value.
        self._totals: dict[str, str] = {}
        claims = (clause.expr for each in (spec, *spec.callees) for clause in each.clauses)
        self._stated = spec.reached(*claims, *spec.hinted)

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
        if proof := finite.decided(self._spec, self._closer):
            return f"{_HEADER}{proof}"
        self._offer_lemmas()
        spec, traces = self._spec, Traces(self._spec, inputs)
        if spec.hints and (false := false_hint(spec, traces)):
            self.findings.wrong_hint(false)
            return None
        if scenarios.is_scenario(spec, traces) and (proof := scenarios.stepped(spec, self._closer)):
            return f"{self.text}{_HEADER}{proof}"
        recursive = helpers.recursive(spec)
        others = [function for function in recursive if function.name not in self._stated]
        unmarked = [function for function in others if all(function.name != each.root for each in spec.callees)]
        for function, value in likely_total(spec, self._stated, traces.machine):
            self._total(function, value, traces)
        for function in filter(trees.is_structural, recursive):
            if function.name in self._stated or trees.recurses_per_item(function):
                self._structural(function, traces)
        if trees.is_structural(spec.model) and (proof := self._by_own_equation(traces)):
            return proof
        recursive = [function for function in recursive if function.name not in self._lemmas]
        values = helpers.references(spec, traces)
        references = [*values, *(function for function in recursive if function not in others)]
        for function in sorted(references, key=lambda function: len(spec.reached(function) | {function.name})):
            # A helper with a loop can still be walked through, but one that recurses cannot.
            if not self._equation(function, values.get(function), traces) and function in recursive:
                return None
        for function, value in helpers.in_comprehensions(spec, traces).items():
            if function.name not in self._lemmas:
                self._equation(function, value, traces)
        others, unmarked = ([each for each in group if each.name not in self._lemmas] for group in (others, unmarked))
        if unmarked and not spec.uses and (proof := self._developed(traces, others)):
            return proof
        if not self._equations(unmarked, traces):
            return None
        if not helpers.are_small(spec):
            return self._by_contracts(traces, [function for function in others if function not in unmarked])
        return self._statement(traces) or self._by_contracts_after_all(traces)

    def _by_contracts_after_all(self, traces: Traces) -> str | None:
        """The goals that the callees' code left say more to a reader, unless a call breaks a callee's `requires`."""
        walked = self.findings
        try:
            self._callees(traces)
            return self._statement(traces)
        finally:
            if not self.findings.open_call:
                self.findings, self.at_statement = walked, True

    def _by_contracts(self, traces: Traces, recursive: Sequence[ir.Function]) -> str | None:
        """With what the marks say of the callees, and failing that with their code."""
        spec, walked = self._spec, (dict(self._lemmas), self.text)
        self._callees(traces)
        if (rules := using.rules(spec, spec)) and (proof := self._statement(traces, rules)):
            return proof
        proof = self._statement(traces)
        if proof or self._lemmas == walked[0] or self.findings.open_call:
            return proof
        # A callee's contract may say less than its code does.
        self._lemmas, self.text = walked[0], self.text if spec.uses else walked[1]
        self._offer_lemmas()
        return self._statement(traces) if self._equations(recursive, traces) else None

    def _offer_lemmas(self) -> None:
        """Lean has closed each of their goals, and will check them whole with the finished proof."""
        proved = Chunk(self.text.removeprefix(self._preamble), False, assumed=True)
        self._closer.chunks = [*self._chunks, Chunk(self._preamble, False), proved]

    def _callees(self, traces: Traces) -> None:
        spec, unproved = self._spec, set[str]()
        for callee in using.in_order(spec, helpers.contracted(spec)):
            proved = False
            if (callee.lemma or callee.root not in self._lemmas) and not unproved & set(callee.uses):
                calls = [list(args.values()) for args in traces.machine.calls[callee.root]]
                own = Traces(callee, helpers.admitted(callee, traces.machine, calls))
                lemma = (
                    using.Used(callee.lemma, callee, spec) if callee.lemma else helpers.Contracted(self._name, callee)
                )
                with using.named_if_stopped(callee):
                    proved = self._add(lemma, self._outline(callee, callee.model, own, using.rules(spec, callee)))
            if not proved:
                unproved.add(callee.lemma)
                if callee.lemma in spec.uses:
                    raise Stopped(using.unproved(callee))

    @property
    def _name(self) -> str:
        return f"helper{len({*self._lemmas.values(), *(each.removesuffix('_value') for each in self._known)}) + 1}"

    def _outline(
        self, spec: FunctionSpec, function: ir.Function, traces: Traces, rules: Mapping[str, str] | None = None
    ) -> Outline:
        opening = using.hypotheses(self._spec, spec) if function is spec.model else ()
        lemmas, is_statement = {**(rules or {}), **self._lemmas}, function is self._spec.model
        known = tuple(self._known)
        # A law or a reference may speak of the function's own calls.
        alone = frozenset([function.name] * (is_statement and not spec.uses and spec.root not in self._stated))
        totals = dict(self._totals)
        return Outline(spec, function, traces, lemmas, known, opening, is_statement, self._spec, totals, alone)

    def _equations(self, functions: Sequence[ir.Function], traces: Traces) -> bool:
        return all(self._equation(function, None, traces) for function in functions)

    def _equation(self, function: ir.Function, value: ir.Expr | None, traces: Traces) -> bool:
        """With no value, the function's own body gives one."""
        spec, traces = helpers.alone(self._spec, function, value, traces) if value else (self._spec, traces)
        outline = self._outline(spec, function, traces)
        domain = Condition(Boundary(spec, function, traces, at_end=False), next(outline.numbers))
        lemma = helpers.Lemma(self._name, function, domain, value or helpers.unfolding(function))
        if proved := self._add(lemma, outline):
            self._known.append(f"{lemma.name}_value")
        return proved

    def _structural(self, function: ir.Function, traces: Traces) -> bool:
        """It returns on every tree, and perhaps has a least value."""
        for least in dict.fromkeys([trees.least(function, traces.machine), None]):
            lemma = helpers.Lemma(self._name, function, None, helpers.unfolding(function), recurses=True, least=least)
            if self._add(lemma, replace(self._outline(self._spec, function, traces), is_statement=False)):
                self._known.append(f"{lemma.name}_value")
                return True
        return False

    def _by_own_equation(self, traces: Traces) -> str | None:
        """An induction on the theorem itself would need its hypotheses of each subtree, of which nothing is known."""
        model = self._spec.model
        is_assumed = any(map(trees.is_structural, map(self._spec.function, self._spec.reached(*self._spec.required))))
        if is_assumed or not (trees.recurses_per_item(model) and self._structural(model, traces)):
            return None
        proof = self._statement(traces)
        del self._lemmas[model.name]
        return proof

    def _total(self, function: ir.Function, value: ir.Expr, traces: Traces) -> None:
        """It is not worth dear tactics, since unfolding the helper may do as well."""
        lemma, closer = helpers.Lemma(self._name, function, None, value), self._closer
        claim, script = lemma.claim(), self._outline(self._spec, function, traces).script(None)
        goals = closer.goals(claim, script)
        if not closer.resisting(claim, script, goals, Effort.CHEAP, stop=True):
            self._keep(lemma, function, closer.proof(script, goals))
            self._totals[function.name] = f"{lemma.name}_plain"

    def _add(self, lemma: helpers.Lemma | helpers.Contracted, outline: Outline) -> bool:
        self.findings = Findings(self._closer)
        found = develop(lemma, outline, {}, self._closer)
        if proof := found[1] if found else prove(lemma.claim(), outline, self._closer, self.findings):
            self._keep(lemma, outline.function, proof)
        return bool(proof)

    def _keep(self, lemma: helpers.Lemma | helpers.Contracted, function: ir.Function, proof: str) -> None:
        self.text += lemma.text(proof)
        self._lemmas[function.name] = lemma.name
        self._offer_lemmas()

    def _developed(
        self, traces: Traces, summarised: Sequence[ir.Function], outline: Outline | None = None
    ) -> str | None:
        names = {f"summary{at}": function for at, function in enumerate(summarised, 1)}
        found = develop(
            Statement(), outline or self._outline(self._spec, self._spec.model, traces), names, self._closer
        )
        return found and f"{self.text}{found[0]}{_HEADER}{found[1]}"

    def _statement(self, traces: Traces, rules: Mapping[str, str] | None = None) -> str | None:
        self.findings, self.at_statement = Findings(self._closer), True
        model = self._spec.model
        outline = self._outline(self._spec, model, traces, rules)
        if found := self._developed(traces, (), outline):
            return found
        if proof := prove("Statement", outline, self._closer, self.findings):
            return f"{self.text}{_HEADER}{proof}"
        # The contract may be too weak to carry a recursion, or may not admit the calls that it makes.
        return self._developed(traces, [model]) if model.name in self._spec.reached(model) else None
