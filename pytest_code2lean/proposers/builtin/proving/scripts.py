"""The Lean text that takes a claim about a function apart, given the current guesses."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from pytest_code2lean.proposers.builtin.proving.bounds import measures
from pytest_code2lean.proposers.builtin.proving.building import ZERO, names
from pytest_code2lean.proposers.builtin.proving.invariants import Alternatives, Guesser
from pytest_code2lean.proposers.builtin.proving.sites import Site, argument
from pytest_code2lean.source import ir
from pytest_code2lean.source.spec import FunctionSpec
from pytest_code2lean.translate.names import function as function_name
from pytest_code2lean.translate.names import variable
from pytest_code2lean.translate.terms import proposition, term


class Annotation:
    """The guesses for one loop that Lean has not yet turned down."""

    def __init__(self, site: Site) -> None:
        self.site = site
        self._guesser = Guesser(site)
        self.guesses: list[Alternatives] = []
        self.measures: list[ir.Expr] = []

    def reset(self, *, eager: bool) -> None:
        site = self.site
        self.guesses = [list(found) for found in self._guesser.guess(eager=eager)]
        if not site.counter:
            steps = [step for run in site.runs for step in itertools.pairwise(run[:20])]
            tests = [test for test in site.tests if names(test) <= site.moving | site.still]
            self.measures = measures(site.machine, tests, site.state, steps)

    @property
    def clauses(self) -> list[ir.Expr]:
        return list(dict.fromkeys(found[0] for found in self.guesses if found))

    def is_minor(self, clause: ir.Expr) -> bool:
        """Bounds are many and mostly idle, and Lean proves the useful ones at once."""
        return clause in self._guesser.minor

    def drop(self, clauses: Sequence[ir.Expr]) -> None:
        self.guesses = [[clause for clause in found if clause not in clauses] for found in self.guesses]

    def rule(self) -> str:
        site = self.site
        measure = (self.measures or [ZERO])[0]
        used = names(measure).union(*map(names, self.clauses))
        binders = [_pattern(site.fixed, used), _pattern(map(site.entry, site.state), used)]
        binders += [variable(site.counter.index.name)] if site.counter else []
        head = f"{site.loop.number} fun {' '.join(binders)} {_pattern(site.state, site.moving)} =>"
        invariant = " ∧\n  ".join(f"({proposition(clause)})" for clause in self.clauses) or "True"
        if site.counter:
            return f"for {head}\n  {invariant}"
        return f"while {head}\n  {invariant}\n  decreasing_by {term(measure)}"


def _pattern(variables: Iterable[ir.Var], used: frozenset[str]) -> str:
    parts = [variable(var.name) if var.name in used else "_" for var in variables]
    if set(parts) <= {"_"}:
        return "_"
    return parts[0] if len(parts) == 1 else f"({', '.join(parts)})"


@dataclass(frozen=True)
class Outline:
    """How to prove `∀ arguments, … → Py.Sat (function arguments) …`."""

    spec: FunctionSpec
    function: ir.Function
    #: The definitions to open first.
    opens: tuple[str, ...]
    #: By function and loop number.
    annotations: Mapping[tuple[str, int], Annotation]
    #: For each recursive helper, the lemma to use where it is called.
    lemmas: Mapping[str, str]

    def script(self, measure: ir.Expr | None) -> str:
        arguments = " ".join(variable(argument(self.function, var).name) for var in self.function.parameters)
        lines = [f"delta {' '.join(self.opens)}"] if self.opens else []
        if measure:
            lines.append(f"py_induction {arguments} decreasing_by {term(measure)}")
        elif arguments:
            lines.append(f"intro {arguments}")
        lines.append(f"py_vc {function_name(self.function.name)} {self._rules(self.function, ())}")
        lines += ["all_goals clear ih"] if measure else []
        plain = [function_name(function.name) for function in self.spec.functions if self._is_plain(function)]
        lines.append(f"py_tidy [{', '.join(plain)}]")
        return "\n".join(lines)

    def _is_plain(self, function: ir.Function) -> bool:
        """Whether goals mention it, and unfolding it there leaves no loop or recursion behind."""
        mentioned = function.total or function.name in self.spec.reached(*(clause.expr for clause in self.spec.clauses))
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
