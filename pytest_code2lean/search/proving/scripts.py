"""The Lean text that takes a claim about a function apart, given the current guesses."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from pytest_code2lean import ir
from pytest_code2lean.emit.printer import show
from pytest_code2lean.emit.terms import call, term
from pytest_code2lean.ir.interpreter import LoopId
from pytest_code2lean.ir.lean_names import function as function_name
from pytest_code2lean.ir.lean_names import variable
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.ir.types import RecordType, UnionType
from pytest_code2lean.library.dates.values import TIMEDELTA
from pytest_code2lean.search.proving import tables
from pytest_code2lean.search.proving.annotations import Annotation
from pytest_code2lean.search.proving.carrying import carried
from pytest_code2lean.search.proving.fields import fieldwise
from pytest_code2lean.search.proving.forks import has_ladder, has_many_paths, walks_helpers
from pytest_code2lean.search.proving.guesses import Guess
from pytest_code2lean.search.proving.matches import restating
from pytest_code2lean.search.proving.sites import Site
from pytest_code2lean.search.proving.traces import Traces
from pytest_code2lean.search.proving.trees import recurses_per_item
from pytest_code2lean.source.hints import argument

_LIKELY = 1.8


@dataclass
class Outline:
    """How to prove `∀ arguments, … → Py.Sat (function arguments) …`."""

    spec: FunctionSpec
    function: ir.Function
    traces: Traces
    #: For each helper that has one, the lemma to use where it is called.
    lemmas: Mapping[str, str]
    #: Lemmas that each goal gets as hypotheses.
    known: Sequence[str] = ()
    #: The lines that make hypotheses of the lemmas that `uses=` names.
    opening: Sequence[str] = ()
    #: The claim is `Statement`, and no lemma.
    is_statement: bool = False
    #: The marked function's, if `spec` is that of a callee or a lemma.
    whole: FunctionSpec | None = None
    #: For each helper that has one, the lemma that rewrites a call of it to a plain value.
    totals: Mapping[str, str] = field(default_factory=dict)
    #: The functions of whose calls nothing is known but what their lemma, or the induction, says.
    summarised: frozenset[str] = frozenset()
    #: Goals get the form that suits Z3.
    is_apart: bool = True
    #: Gives each invariant the number by which `Py.Unknown` stands for it.
    numbers: Iterator[int] = field(default_factory=itertools.count)

    @cached_property
    def annotations(self) -> dict[LoopId, Annotation]:
        owners = [self.function.name, *(reference.callee for reference in self._references)]
        for owner in owners:
            calls = (node.callee for node in ir.walk(self.spec.function(owner)) if isinstance(node, ir.Call))
            owners += [callee for callee in dict.fromkeys(calls) if callee not in (*owners, *self.lemmas)]
        found: dict[LoopId, Annotation] = {}
        for function in map(self.spec.function, dict.fromkeys(owners)):
            earlier: Sequence[Guess] = ()
            loops = [node for node in ir.walk(function) if isinstance(node, ir.Loop)]
            claims = carried(self.spec, function, self.traces) if loops else ()
            for loop in loops:
                site = Site(self.spec, function, loop, self.traces, claims, is_walked=self.function == self.spec.model)
                view = fieldwise(site, self.traces, claims, is_walked=self.function == self.spec.model)
                found[function.name, loop.number] = annotation = Annotation(site, next(self.numbers), earlier, view)
                earlier = [guess for guess in annotation.pool if guess.cost < _LIKELY]
        return found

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

    def script(self, measure: ir.Expr | None, assumed: Sequence[str] | None = None) -> str:
        """With `assumed`, invariants are left unknown, and the claim begins with those lemmas as its premises."""
        abstract = assumed is not None
        renamed: dict[ir.Expr, ir.Expr] = {var: argument(self.function, var) for var in self.function.parameters}
        arguments = " ".join(variable(argument(self.function, var).name) for var in self.function.parameters)
        lines = [f"intro {' '.join(assumed)}"] if assumed else []
        lines += [*self.opening, *["delta Statement Pre Post Errors"] * self.is_statement]
        if measure:
            lines.append(f"py_induction {arguments} decreasing_by {show(term(measure))}")
        elif arguments:
            lines.append(f"intro {arguments}")
        given = "py_valid" if self._has_records else "py_given"
        lines += [f"{given} {self._plain}"] if self.spec.requires and self.is_statement else []
        for reference in self._references:
            running, rules = (
                ir.substitute(reference, renamed),
                self._rules(self.spec.function(reference.callee), (), abstract),
            )
            assert isinstance(running, ir.Call)
            lines.append(f"py_reference ({show(call(running))}) {function_name(reference.callee)} {rules}")
        lines.append(f"py_vc {function_name(self.function.name)} {self._rules(self.function, (), abstract)}")
        lines += ["py_joined"] * self._joins
        is_kept = bool(measure) and recurses_per_item(self.function)
        lines += ["all_goals simp only [Py.sat_by_value] at ih"] * is_kept
        spent = [*["ih"] * bool(measure and not is_kept), *(assumed or ())]
        lines += [f"all_goals clear {' '.join(spent)}"] if spent else []
        lines += [f"py_returns {self._plain}"] * (self._has_records and self.is_statement)
        lines.append("py_easy")
        known = [*self.known, *(name for table in self._tables for name in table.facts)]
        lines += [f"all_goals have {name}' := {name}" for name in known]
        return "\n".join([*lines, self.tidy])

    @property
    def tidy(self) -> str:
        first = f"{'py_objects' if self._has_records else 'py_tidy'} {self._plain}"
        more = {"py_checked": self._checks_items, "py_inlined": self._inlines, "py_days": TIMEDELTA in self.spec.types}
        more |= {**dict.fromkeys(restating(self.whole or self.spec), True), "py_prepare": self.is_apart}
        return "\n".join([first, *(tactic for tactic, is_due in more.items() if is_due)])

    @cached_property
    def _checks_items(self) -> bool:
        """Some comprehension calls what may raise, as a constructor that checks its fields does."""
        return (self._has_records and bool(self._per_item)) or any(map(self._unfolds, self._per_item))

    @cached_property
    def _per_item(self) -> list[ir.Function]:
        """The helpers that may raise, and that a comprehension calls. Such a call is never walked."""
        elements = (node.element for node in ir.walk(*self.spec.functions) if isinstance(node, ir.Map))
        calls = (node for node in ir.walk(*elements) if isinstance(node, ir.Call) and not node.total)
        return [self.spec.function(callee) for callee in dict.fromkeys(each.callee for each in calls)]

    @cached_property
    def _has_records(self) -> bool:
        return any(isinstance(type_, RecordType | UnionType) and not type_.is_ours for type_ in self.spec.types)

    @cached_property
    def _plain(self) -> str:
        plain = [self.totals.get(f.name) or function_name(f.name) for f in self.spec.functions if self._unfolds(f)]
        plain += [name for table in self._tables for name in table.rewrites]
        return f"[{', '.join(plain)}]"

    @cached_property
    def _tables(self) -> list[tables.Table]:
        return tables.tables(self.whole or self.spec)

    @cached_property
    def _inlines(self) -> bool:
        return walks_helpers(self.spec, self.function, self.lemmas)

    @cached_property
    def _joins(self) -> bool:
        return has_many_paths(self.spec, self.function)

    def _handles(self, function: ir.Function) -> bool:
        """A method's handlers check its object, and most of them are not for the exception at hand."""
        return self._has_records and any(isinstance(node, ir.Try) for node in ir.walk(function))

    def _unfolds(self, function: ir.Function) -> bool:
        """Whether goals mention it, and unfolding it there leaves no loop or recursion behind."""
        claims = [clause.expr for spec in (self.spec, *self.spec.callees) for clause in spec.clauses]
        mentioned = function.total or function.name in self.spec.reached(*claims, *self.spec.hinted)
        mentioned = mentioned or (function in self._per_item and function.name not in self.lemmas)
        loops = any(isinstance(node, ir.Loop) for node in ir.walk(function))
        return (
            function != self.function and mentioned and not loops and function.name not in self.spec.reached(function)
        )

    def _rules(self, function: ir.Function, inside: tuple[str, ...], abstract: bool) -> str:
        named: dict[ir.Expr, ir.Expr] = {each.whole: ir.Var(each.name, each.whole.type) for each in self._tables}
        own = (annotation for (owner, _), annotation in self.annotations.items() if owner == function.name)
        rules = [annotation.rule(abstract, named) for annotation in own]
        rules += ["↑"] * self._joins + ["if ↓"] * (bool(inside and self._inlines) or self._handles(function))
        rules += ["if <"] * has_ladder(function)
        calls = (node.callee for node in ir.walk(function) if isinstance(node, ir.Call) and not node.total)
        for callee in dict.fromkeys(calls):
            if callee in self.lemmas:
                rules.append("← " * (callee in self.summarised) + self.lemmas[callee])
            elif callee == self.function.name:
                rules.append("← " * (callee in self.summarised) + "ih")
            elif callee not in (*inside, function.name):
                inner = self._rules(self.spec.function(callee), (*inside, function.name), abstract)
                rules.append(f"↓{function_name(callee)} {inner}")
        return "[" + ",".join(f"\n{rule}" for rule in rules).replace("\n", "\n  ") + "]"
