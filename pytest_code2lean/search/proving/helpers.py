"""Lemmas about helpers: a recursive one's equation where it returns, and a marked one's contract."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.emit import theorem_statement
from pytest_code2lean.emit.printer import show
from pytest_code2lean.emit.terms import lean_type, term
from pytest_code2lean.ir import lean
from pytest_code2lean.ir.interpreter import Machine
from pytest_code2lean.ir.lean_names import function as function_name
from pytest_code2lean.ir.lean_names import variable
from pytest_code2lean.ir.spec import MODEL, OUTCOME, FunctionSpec
from pytest_code2lean.search.proving import paths
from pytest_code2lean.search.proving.carrying import closed_form
from pytest_code2lean.search.proving.recursions import Boundary, Condition
from pytest_code2lean.search.proving.traces import Traces


@dataclass(frozen=True)
class Lemma:
    name: str
    function: ir.Function
    domain: Condition
    value: ir.Expr | None

    @property
    def conditions(self) -> list[Condition]:
        return [self.domain]

    def claim(self, abstract: bool = False) -> str:
        post = f"{variable(OUTCOME)} = ({show(term(self.value))})" if self.value else "True"
        return f"{self._given(abstract)}Py.Sat ({self._call}) (fun {variable(OUTCOME)} => {post}) (fun _ => False)"

    def text(self, proof: str) -> str:
        """The lemma, and the form of it that `grind` uses wherever it meets a call."""
        arguments = " ".join(variable(var.name) for var in self.function.parameters)
        value = f"Py.value ({self._call}) = ({show(term(self.value))})" if self.value else "True"
        known = f"({self.name} {arguments} h')"
        return (
            f"theorem {self.name} : {self.claim()} := by\n{proof}\n"
            f"theorem {self.name}_value : {self._given(False)}Py.Returns ({self._call}) ∧ {value} :=\n"
            f"  fun {arguments} h' => ⟨{known}.returns, {known}.value⟩\n"
            f"grind_pattern {self.name}_value => {self._call}\n\n"
        )

    @property
    def _call(self) -> str:
        return " ".join([function_name(self.function.name), *(variable(var.name) for var in self.function.parameters)])

    def _given(self, abstract: bool) -> str:
        binders = " ".join(f"({variable(var.name)} : {show(lean_type(var.type))})" for var in self.function.parameters)
        return f"∀ {binders}, ({self.domain.text(abstract)}) → "


@dataclass(frozen=True)
class Contracted:
    """It is proved again in each caller's text, so that no proof rests on another file."""

    name: str
    spec: FunctionSpec

    @property
    def conditions(self) -> list[Condition]:
        return []

    def claim(self, abstract: bool = False) -> str:
        return show(theorem_statement.claim(self.spec))

    def text(self, proof: str) -> str:
        arguments = " ".join(variable(var.name) for var in self.spec.model.parameters)
        label = lean.apply(
            "Py.Proving", lean.Name(".call"), lean.tupled([lean.String(self.spec.root), lean.Number(0)]), lean.Number(0)
        )
        return (
            f"theorem {self.name}_contract : {self.claim()} := by\n{proof}\n"
            f"theorem {self.name} : {show(theorem_statement.claim(self.spec, label))} :=\n"
            f"  fun {arguments} h' => {self.name}_contract {arguments} (h' trivial)\n\n"
        )


def contracted(spec: FunctionSpec) -> list[FunctionSpec]:
    """Each after those that it calls."""
    return sorted(spec.callees, key=lambda callee: (len(spec.reached(callee.model)), callee.root))


def admitted(callee: FunctionSpec, machine: Machine, calls: list[list[Any]]) -> list[list[Any]]:
    names, requires = [var.name for var in callee.model.parameters], [machine.value(c.expr) for c in callee.requires]
    return [args for args in calls if all(holds(dict(zip(names, args, strict=True))) is True for holds in requires)]


def recursive(spec: FunctionSpec) -> list[ir.Function]:
    """The helpers that call themselves and not the marked function, each after those that it uses."""
    reached = {function.name: spec.reached(function) for function in spec.functions}
    found = [f for f in spec.functions if f.name in reached[f.name] and MODEL not in reached[f.name] and f.parameters]
    return sorted(found, key=lambda function: len(reached[function.name]))


def equation(name: str, spec: FunctionSpec, function: ir.Function, traces: Traces, number: int) -> Lemma:
    value = closed_form(spec, function, traces) or paths.merge(paths.follow(function.body), lambda end: end.result)
    domain = Condition(Boundary(spec, function, traces, at_end=False), number)
    return Lemma(name, function, domain, value if value and ir.free(value) <= set(function.parameters) else None)


def scanning(spec: FunctionSpec, traces: Traces) -> list[ir.Function]:
    """The contract's helpers with a loop that an equation can stand for, where their calls cannot be run first."""
    nodes = ir.walk(*(clause.expr for clause in spec.ensures))
    first = [node for node in nodes if isinstance(node, ir.Call) and ir.free(node) <= set(spec.model.parameters)]
    others = (node for clause in spec.clauses for node in ir.walk(clause.expr) if isinstance(node, ir.Call))
    names = {
        *spec.reached(*(node for node in others if node not in first)),
        *spec.reached(*(spec.function(each.callee) for each in first)),
    }
    usable = (each for each in spec.functions if each.name in names - {MODEL, *spec.reached(each)} and each.parameters)
    return [function for function in usable if closed_form(spec, function, traces)]
