"""Lemmas about helpers: a recursive one's equation where it returns, and a marked one's contract."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.emit import theorem_statement
from pytest_code2lean.emit.printer import show
from pytest_code2lean.emit.terms import lean_type, term
from pytest_code2lean.ir import lean
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.interpreter import Machine
from pytest_code2lean.ir.lean_names import function as function_name
from pytest_code2lean.ir.lean_names import variable
from pytest_code2lean.ir.spec import MODEL, OUTCOME, Clause, FunctionSpec
from pytest_code2lean.library import apply
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving import paths
from pytest_code2lean.search.proving.closed_forms import closed_form, is_fold, promised
from pytest_code2lean.search.proving.recursions import Condition
from pytest_code2lean.search.proving.traces import Traces

_CALLS = 120
_FEW_FORKS = 4


@dataclass(frozen=True)
class Lemma:
    name: str
    function: ir.Function
    #: None if it returns on all arguments.
    domain: Condition | None
    value: ir.Expr | None
    #: With no domain: it calls itself, so its value is not one to rewrite a call to.
    recurses: bool = False
    #: No result is below this.
    least: int | None = None

    @property
    def conditions(self) -> list[Condition]:
        return [self.domain] if self.domain else []

    def claim(self, abstract: bool = False) -> str:
        post = self._said(variable(OUTCOME))
        return f"{self._given(abstract)}Py.Sat ({self._call}) (fun {variable(OUTCOME)} => {post}) (fun _ => False)"

    def text(self, proof: str) -> str:
        """The lemma, and the form of it that `grind` uses wherever it meets a call."""
        arguments = " ".join(variable(var.name) for var in self.function.parameters)
        if not (self.domain or self.recurses):
            stated = f"theorem {self.name} : {self.claim()} := by\n{proof}\n"
            plain = f"∀ {arguments}, {self._call} = .ok ({show(term(self.value or b.TRUE))})"
            derived = f"fun {arguments} => ({self.name} {arguments} trivial).eq"
            return f"{stated}theorem {self.name}_plain : {plain} :=\n  {derived}\n\n"
        value = self._said(f"Py.value ({self._call})")
        known = f"({self.name} {arguments} h')"
        return (
            f"theorem {self.name} : {self.claim()} := by\n{proof}\n"
            f"theorem {self.name}_value : {self._given(False)}Py.Returns ({self._call}) ∧ {value} :=\n"
            f"  fun {arguments} h' => ⟨{known}.returns, {known}.value⟩\n"
            f"grind_pattern {self.name}_value => {self._call}\n\n"
        )

    def _said(self, result: str) -> str:
        parts = [f"{result} = ({show(term(self.value))})"] if self.value else []
        return " ∧ ".join([*parts, *[f"{self.least} ≤ {result}"] * (self.least is not None)]) or "True"

    @property
    def _call(self) -> str:
        return " ".join([function_name(self.function.name), *(variable(var.name) for var in self.function.parameters)])

    def _given(self, abstract: bool) -> str:
        binders = " ".join(f"({variable(var.name)} : {show(lean_type(var.type))})" for var in self.function.parameters)
        return f"∀ {binders}, ({self.domain.text(abstract) if self.domain else 'True'}) → "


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


def are_small(spec: FunctionSpec) -> bool:
    """There are marked callees, and it is less work to go through their code than to prove their contracts again."""
    code = [spec.function(name) for each in spec.callees for name in {each.root, *spec.reached(each.model)}]
    nodes = list(ir.walk(*dict.fromkeys(code)))
    loops = any(isinstance(node, ir.Loop | ir.Binder) for node in nodes)
    repeats = loops or any(each.name in spec.reached(each) for each in code)
    forks = sum(isinstance(node, ir.If) for node in nodes)
    return bool(spec.callees) and not (spec.uses or repeats) and forks <= _FEW_FORKS


def admitted(callee: FunctionSpec, machine: Machine, calls: list[list[Any]]) -> list[list[Any]]:
    names, requires = [var.name for var in callee.model.parameters], [machine.value(c.expr) for c in callee.requires]
    return [args for args in calls if all(holds(dict(zip(names, args, strict=True))) is True for holds in requires)]


def recursive(spec: FunctionSpec) -> list[ir.Function]:
    """The helpers that call themselves and not the marked function, each after those that it uses."""
    reached = {function.name: spec.reached(function) for function in spec.functions}
    found = [f for f in spec.functions if f.name in reached[f.name] and MODEL not in reached[f.name] and f.parameters]
    return sorted(found, key=lambda function: len(reached[function.name]))


def unfolding(function: ir.Function) -> ir.Expr | None:
    """The value of a recursive function, in terms of its own calls."""
    value = paths.merge(paths.follow(function.body), lambda end: end.result)
    return value if value and ir.free(value) <= set(function.parameters) else None


def alone(spec: FunctionSpec, function: ir.Function, value: ir.Expr, traces: Traces) -> tuple[FunctionSpec, Traces]:
    """As if the helper were marked with that value, and tried on the calls that it gets."""
    same = Clause(apply(ops.EQUAL, ir.Var(OUTCOME, function.returns), value), "")
    hints = tuple(hint for hint in spec.hints if hint.helper)
    own = FunctionSpec(spec.functions, ensures=(same,), hints=hints, callees=spec.callees, root=function.name)
    calls = {repr(args): list(args.values()) for args in traces.machine.calls[function.name]}
    spread = sorted(calls, key=len)[:: len(calls) // _CALLS + 1]
    return own, Traces(own, [calls[key] for key in spread], only_given=True)


def references(spec: FunctionSpec, traces: Traces) -> dict[ir.Function, ir.Expr]:
    """The contract's helpers with a loop that a value can stand for, where it will not do to run their calls first."""
    nodes = ir.walk(*(clause.expr for clause in spec.ensures))
    first = [node for node in nodes if isinstance(node, ir.Call) and ir.free(node) <= set(spec.model.parameters)]
    others = (node for clause in spec.clauses for node in ir.walk(clause.expr) if isinstance(node, ir.Call))
    later = {
        *spec.reached(*(node for node in others if node not in first)),
        *spec.reached(*(spec.function(each.callee) for each in first)),
    }
    # A reference that is run first leaves only what its invariants say, and so cannot go side by side with the code.
    beside = set() if traces.machine.is_plain(spec.root) else {each.callee for each in first}
    usable = (f for f in spec.functions if f.name in (later | beside) - {MODEL, *spec.reached(f)} and f.parameters)
    values = {function: closed_form(spec, function, traces) for function in usable}
    return {f: value for f, value in values.items() if value and (f.name in later or is_fold(value))}


def in_comprehensions(spec: FunctionSpec, traces: Traces) -> dict[ir.Function, ir.Expr]:
    """Helpers of the code that it calls for each item of something, with their values. Such a call is never walked."""
    binders = (node for node in ir.walk(*spec.code) if isinstance(node, ir.Binder))
    inside = (node for binder in binders for part in ir.children(binder)[1:] for node in ir.walk(part))
    marked = {spec.root, *(callee.root for callee in spec.callees)}
    called = (spec.function(node.callee) for node in inside if isinstance(node, ir.Call) and node.callee not in marked)
    usable = (f for f in dict.fromkeys(called) if not traces.machine.is_plain(f.name) and not f.mutates)
    values = {
        f: promised(spec, f, traces) or closed_form(spec, f, traces) for f in usable if MODEL not in spec.reached(f)
    }
    return {function: value for function, value in values.items() if value and function.parameters}
