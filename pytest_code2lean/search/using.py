"""The lemmas that `uses=` names: their text in a proof's file, and the hypotheses that a proof gets from them.

Each is proved in that file as a marked helper's contract is, so nothing here can make Lean accept a false claim.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.resources import files

from pytest_code2lean import ir
from pytest_code2lean.emit import terms
from pytest_code2lean.emit.printer import show
from pytest_code2lean.ir import lean, lean_names
from pytest_code2lean.ir.effects import may_fail
from pytest_code2lean.ir.spec import MODEL, FunctionSpec
from pytest_code2lean.search.proving.goal_solver import Stopped
from pytest_code2lean.search.proving.helpers import Contracted

_STEPS = ("uses_ok", "uses_raise", "uses_ite", "uses_bind", "uses_guard", "uses_and")
_LOGIC = ("decide_eq_true_eq", "true_implies", "imp_false", "Classical.not_not")
#: For `all` and `any` whose test may raise. One of the two outcomes is false, and these remove it.
_SCANS = (
    "Py.anyInM",
    "uses_any",
    "Py.all_range",
    "Py.any_range",
    "decide_eq_false_iff_not",
    "Bool.false_eq_true",
    "Bool.true_eq_false",
    "eq_self",
)
_SCANS_LOGIC = (
    "not_true_eq_false",
    "not_false_eq_true",
    "true_and",
    "false_and",
    "and_true",
    "and_false",
    "or_false",
    "false_or",
)


@dataclass(frozen=True)
class Used(Contracted):
    """`spec.lemma` is its name. `whole` is the marked function's own spec."""

    whole: FunctionSpec

    def text(self, proof: str) -> str:
        rules = "".join(
            f"theorem {name} : {show(_returning(self.spec.function(callee)))} := by intros; assumption\n\n"
            for callee, name in _rules_of(self.whole, self.spec).items()
        )
        return super().text(proof) + rules


def preamble(whole: FunctionSpec) -> str:
    """The theorems that the hypotheses are derived with. They come once, before any lemma."""
    lines = [line for callee in whole.callees if callee.lemma for line in _hypothesis(whole, callee)]
    named = set(re.findall(r"\w+", " ".join(lines)))
    library = files(__package__).joinpath("using.lean").read_text(encoding="utf-8").strip() if lines else ""
    return "".join(f"{each}\n\n" for each in library.split("\n\n") if named & set(each.split()[1:2]))


def in_order(whole: FunctionSpec, callees: Sequence[FunctionSpec]) -> list[FunctionSpec]:
    """The callees and lemmas, each after those that it uses, and if that allows, after those that it calls."""
    found: dict[int, FunctionSpec] = {}

    def needs(spec: FunctionSpec) -> Iterator[FunctionSpec]:
        for used in _used_by(whole, spec):
            yield from (used, *needs(used))

    def visit(spec: FunctionSpec, waiting: set[int]) -> None:
        if id(spec) in found:
            return
        waiting, called = {*waiting, id(spec)}, whole.reached(spec.model)
        for callee in callees:
            if callee.root in called and not waiting & {id(each) for each in (callee, *needs(callee))}:
                visit(callee, waiting)
        for used in _used_by(whole, spec):
            visit(used, waiting)
        found[id(spec)] = spec

    for callee in callees:
        visit(callee, set())
    return list(found.values())


def hypotheses(whole: FunctionSpec, spec: FunctionSpec) -> list[str]:
    """The first lines of a proof about `spec`. They leave `∀ arguments, requires → …` over values for each lemma."""
    return [line for used in _used_by(whole, spec) for line in _hypothesis(whole, used)]


def rules(whole: FunctionSpec, spec: FunctionSpec) -> dict[str, str]:
    """For each helper that the laws of `spec` speak of, a rule that leaves its call as `Py.value (call)`.

    Walking through its body would leave no term for a law to match. That the call returns has to follow from a law.
    """
    found = {callee: name for used in _used_by(whole, spec) for callee, name in _rules_of(whole, used).items()}
    return {callee: name for callee, name in found.items() if callee != spec.root}


def unproved(used: FunctionSpec) -> str:
    name = used.lemma.partition("_")[2]
    return f"The search stopped at `{name}`, which `uses` names: a lemma is proved again here, and never assumed."


@contextmanager
def named_if_stopped(callee: FunctionSpec) -> Iterator[None]:
    try:
        yield
    except Stopped as stopped:
        raise Stopped(f"{stopped}\n{unproved(callee)}") if callee.lemma else stopped from None


def _used_by(whole: FunctionSpec, spec: FunctionSpec) -> list[FunctionSpec]:
    return [callee for callee in whole.callees if callee.lemma in spec.uses]


def _hypothesis(whole: FunctionSpec, used: FunctionSpec) -> Iterator[str]:
    name, proved = f"{used.lemma}'", f"{used.lemma}_contract"
    may_raise = used.raises or used.may_raise
    if not used.is_law:
        given = " ".join([*(lean_names.variable(var.name) for var in used.model.parameters), "h'"])
        corollary = "uses_value" if may_raise else "(uses_call _).1"
        yield f"have {name} := fun {given} => {corollary} ({proved} {given})"
        yield f"try simp only [true_implies] at {name}"
        return
    opened, closed = _opened(whole, used)
    calls = (" ".join([lean_names.function(f), *"_" * max(1, len(whole.function(f).parameters))]) for f in closed)
    binders = {type(n) for f in opened for n in ir.walk(whole.function(f)) if isinstance(n, ir.Binder) and may_fail(n)}
    steps = [*map(lean_names.function, opened), *_STEPS, *_LOGIC]
    steps += [f"{'uses_call_or_raise' if may_raise else 'uses_call'} ({call})" for call in calls]
    steps += [*(*_SCANS, *_SCANS_LOGIC) * (ir.Quantify in binders), *["uses_map"] * (ir.Map in binders)]
    yield from (f"have {name} := {proved}", f"simp only [{', '.join(steps)}] at {name}")


def _opened(whole: FunctionSpec, law: FunctionSpec) -> tuple[list[str], list[str]]:
    """The law and the helpers that a proof would walk through anyway; and the others that these call."""
    contracted = {MODEL, *(callee.root for callee in whole.callees)}
    opened, closed = [law.root], list[str]()
    for name in opened:
        for call in (node for node in ir.walk(whole.function(name)) if isinstance(node, ir.Call) and not node.total):
            helper = whole.function(call.callee)
            repeats = helper.name in whole.reached(helper) or any(isinstance(n, ir.Loop) for n in ir.walk(helper))
            if helper.name not in (*opened, *closed):
                (closed if repeats or helper.name in contracted else opened).append(helper.name)
    return opened, closed


def _rules_of(whole: FunctionSpec, used: FunctionSpec) -> dict[str, str]:
    closed = _opened(whole, used)[1] if used.is_law else []
    return {callee: f"{used.lemma}_call{number}" for number, callee in enumerate(closed, 1) if callee != MODEL}


def _returning(function: ir.Function) -> lean.Term:
    call = terms.call(ir.Call(function.name, function.parameters, function.returns))
    always, never = (lean.fun(lean.Parameter(lean.ANY), value) for value in (lean.TRUE, lean.FALSE))
    claim = lean.infix(lean.apply("Py.Returns", call), "→", lean.apply("Py.Sat", call, always, never))
    return lean.for_all(terms.parameters(function.parameters), claim)
