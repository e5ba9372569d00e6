"""The Lean text that takes a claim about a function apart, given the current guesses."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from pytest_code2lean import ir
from pytest_code2lean.emit.printer import show
from pytest_code2lean.emit.terms import call, term
from pytest_code2lean.ir.interpreter import LoopId
from pytest_code2lean.ir.lean_names import function as function_name
from pytest_code2lean.ir.lean_names import variable
from pytest_code2lean.ir.spec import MODEL, FunctionSpec
from pytest_code2lean.search.proving.annotations import Annotation
from pytest_code2lean.search.proving.sites import Site
from pytest_code2lean.search.proving.traces import Traces
from pytest_code2lean.source.hints import argument


@dataclass(frozen=True)
class Outline:
    """How to prove `∀ arguments, … → Py.Sat (function arguments) …`."""

    spec: FunctionSpec
    function: ir.Function
    traces: Traces
    #: For each helper that has one, the lemma to use where it is called.
    lemmas: Mapping[str, str]
    #: The lines that make hypotheses of the lemmas that `uses=` names.
    opening: Sequence[str] = ()

    @cached_property
    def annotations(self) -> dict[LoopId, Annotation]:
        owners = [self.function.name, *(reference.callee for reference in self._references)]
        for owner in owners:
            calls = (node.callee for node in ir.walk(self.spec.function(owner)) if isinstance(node, ir.Call))
            owners += [callee for callee in dict.fromkeys(calls) if callee not in (*owners, *self.lemmas)]
        return {
            (function.name, node.number): Annotation(Site(self.spec, function, node, self.traces))
            for function in map(self.spec.function, dict.fromkeys(owners))
            for node in ir.walk(function)
            if isinstance(node, ir.Loop)
        }

    @cached_property
    def _references(self) -> list[ir.Call]:
        """The contract's calls, on the arguments alone, of functions with loops. They are run first."""
        spec, machine = self.spec, self.traces.machine
        calls = [node for clause in spec.ensures for node in ir.walk(clause.expr) if isinstance(node, ir.Call)]
        looping = [
            each for each in calls if not machine.is_plain(each.callee) and each.callee not in (*self.lemmas, spec.root)
        ]
        closed = [each for each in looping if ir.free(each) <= set(spec.model.parameters)]
        return list(dict.fromkeys(closed)) if self.function.name == spec.root else []

    def script(self, measure: ir.Expr | None) -> str:
        renamed: dict[ir.Expr, ir.Expr] = {var: argument(self.function, var) for var in self.function.parameters}
        arguments = " ".join(variable(argument(self.function, var).name) for var in self.function.parameters)
        lines = [*self.opening, *(["delta Statement Pre Post Errors"] if self.function.name == MODEL else [])]
        if measure:
            lines.append(f"py_induction {arguments} decreasing_by {show(term(measure))}")
        elif arguments:
            lines.append(f"intro {arguments}")
        for reference in self._references:
            running, rules = ir.substitute(reference, renamed), self._rules(self.spec.function(reference.callee), ())
            assert isinstance(running, ir.Call)
            lines.append(f"py_reference ({show(call(running))}) {function_name(reference.callee)} {rules}")
        lines.append(f"py_vc {function_name(self.function.name)} {self._rules(self.function, ())}")
        lines += ["all_goals clear ih"] if measure else []
        plain = [function_name(function.name) for function in self.spec.functions if self._unfolds(function)]
        lines.append(f"py_tidy [{', '.join(plain)}]")
        return "\n".join(lines)

    def _unfolds(self, function: ir.Function) -> bool:
        """Whether goals mention it, and unfolding it there leaves no loop or recursion behind."""
        claims = [clause.expr for spec in (self.spec, *self.spec.callees) for clause in spec.clauses]
        mentioned = function.total or function.name in self.spec.reached(*claims, *self.spec.hinted)
        loops = any(isinstance(node, ir.Loop) for node in ir.walk(function))
        return (
            function != self.function and mentioned and not loops and function.name not in self.spec.reached(function)
        )

    def _rules(self, function: ir.Function, inside: tuple[str, ...]) -> str:
        rules = [annotation.rule() for (owner, _), annotation in self.annotations.items() if owner == function.name]
        calls = (node.callee for node in ir.walk(function) if isinstance(node, ir.Call) and not node.total)
        for callee in dict.fromkeys(calls):
            if callee == self.function.name:
                rules.append("ih")
            elif callee in self.lemmas:
                rules.append(self.lemmas[callee])
            elif callee not in (*inside, function.name):
                inner = self._rules(self.spec.function(callee), (*inside, function.name))
                rules.append(f"↓{function_name(callee)} {inner}")
        return "[" + ",".join(f"\n{rule}" for rule in rules).replace("\n", "\n  ") + "]"
