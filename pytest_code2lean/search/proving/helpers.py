"""Lemmas about helpers: a recursive one's equation where it returns, and a marked one's contract."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.emit import theorem_statement
from pytest_code2lean.emit.printer import show
from pytest_code2lean.emit.terms import lean_type, proposition, term
from pytest_code2lean.ir import lean
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.interpreter import FAILED, Machine
from pytest_code2lean.ir.lean_names import function as function_name
from pytest_code2lean.ir.lean_names import variable
from pytest_code2lean.ir.spec import MODEL, OUTCOME, FunctionSpec
from pytest_code2lean.ir.types import INT
from pytest_code2lean.library import apply
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving import paths
from pytest_code2lean.search.proving.bounds import sizes

_SAMPLES = 12


@dataclass(frozen=True)
class Lemma:
    name: str
    function: ir.Function
    domain: ir.Expr
    value: ir.Expr | None

    @property
    def claim(self) -> str:
        post = f"{variable(OUTCOME)} = ({show(term(self.value))})" if self.value else "True"
        return f"{self._given}Py.Sat ({self._call}) (fun {variable(OUTCOME)} => {post}) (fun _ => False)"

    def text(self, proof: str) -> str:
        """The lemma, and the form of it that `grind` uses wherever it meets a call."""
        arguments = " ".join(variable(var.name) for var in self.function.parameters)
        value = f"Py.value ({self._call}) = ({show(term(self.value))})" if self.value else "True"
        known = f"({self.name} {arguments} h')"
        return (
            f"theorem {self.name} : {self.claim} := by\n{proof}\n"
            f"theorem {self.name}_value : {self._given}Py.Returns ({self._call}) ∧ {value} :=\n"
            f"  fun {arguments} h' => ⟨{known}.returns, {known}.value⟩\n"
            f"grind_pattern {self.name}_value => {self._call}\n\n"
        )

    @property
    def _call(self) -> str:
        return " ".join([function_name(self.function.name), *(variable(var.name) for var in self.function.parameters)])

    @property
    def _given(self) -> str:
        binders = " ".join(f"({variable(var.name)} : {show(lean_type(var.type))})" for var in self.function.parameters)
        return f"∀ {binders}, ({show(proposition(self.domain))}) → "


@dataclass(frozen=True)
class Contracted:
    """It is proved again in each caller's text, so that no proof rests on another file."""

    name: str
    spec: FunctionSpec

    @property
    def claim(self) -> str:
        return show(theorem_statement.claim(self.spec))

    def text(self, proof: str) -> str:
        arguments = " ".join(variable(var.name) for var in self.spec.model.parameters)
        label = lean.apply(
            "Py.Proving", lean.Name(".call"), lean.tupled([lean.String(self.spec.root), lean.Number(0)]), lean.Number(0)
        )
        return (
            f"theorem {self.name}_contract : {self.claim} := by\n{proof}\n"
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


def lemmas(name: str, function: ir.Function, machine: Machine) -> Iterator[Lemma]:
    """The lemmas worth trying, the one with the widest domain first."""
    value = paths.merge(paths.follow(function.body), lambda end: end.result)
    if value and not ir.free(value) <= set(function.parameters):
        value = None
    calls = machine.calls[function.name]
    own = sizes(function.parameters)
    guesses = [apply(ops.AT_MOST, low, size) for size in own for low in (b.ZERO, b.ONE)]
    guesses += [apply(ops.AT_MOST, *pair) for pair in itertools.permutations(own, 2)]
    call = machine.value(ir.Call(function.name, function.parameters, function.returns))
    odd = [
        {**args, var.name: wrong}
        for args in calls[:: max(1, len(calls) // _SAMPLES)]
        for var in function.parameters
        for wrong in ((-2, 0, 11) if var.type == INT else (args[var.name][:0],) if b.is_sequence(var) else ())
    ]
    returning = [*calls, *(args for args in odd if call(args) is not FAILED)]
    domains = [[guess for guess in guesses if all(map(machine.value(guess), seen))] for seen in (returning, calls)]
    for domain in dict.fromkeys(map(b.conjunction, domains)):
        yield Lemma(name, function, domain, value)
