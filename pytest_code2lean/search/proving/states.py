"""A loop's variables, and claims about them, as the user would write them."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.interpreter import FAILED, Values, on_entry
from pytest_code2lean.ir.printing import to_python
from pytest_code2lean.ir.spec import MODEL, FunctionSpec, original
from pytest_code2lean.library import apply
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving.sites import Site
from pytest_code2lean.search.proving.traces import Traces, in_contract


def place(function: ir.Function, loop: ir.Loop | None) -> str:
    owner = "" if function.name == MODEL else f" of `{function.name}`"
    return f"loop {loop.number}{owner} (line {loop.line})" if loop else f"the recursion{owner}"


def as_python(site: Site, expr: ir.Expr) -> str:
    return to_python(_renamed(site, expr))


def _renamed(site: Site, expr: ir.Expr) -> ir.Expr:
    """In the names that a hint would use."""
    renamed: dict[str, ir.Expr] = {}
    for var in ir.free(expr):
        for mark, shown in ((original(""), "old.{}"), (on_entry(""), "{}_before_loop")):
            if var.name.endswith(mark):
                renamed[var.name] = ir.Var(shown.format(var.name.partition("'")[0]), var.type)
    if site.counter:
        first, index = site.loop.body[0] if site.loop.body else None, site.counter.index
        counted = b.simplified(apply(ops.ADD, b.unguarded(site.counter.start), ir.Var("index", index.type)))
        renamed[index.name] = first.var if isinstance(first, ir.Assign) and first.value == index else counted
    return b.bind(expr, renamed)


def as_hint(site: Site, claim: ir.Expr) -> str | None:
    """None if it mentions what a hint cannot."""
    renamed = _renamed(site, claim)
    names = sorted({name.partition(".")[0] for name in b.names(renamed)})
    is_sayable = not any("'" in name or name.endswith("_before_loop") for name in names)
    is_sayable &= not b.names(claim) & site.foreign
    return f"lambda {', '.join(names)}: {to_python(renamed)}" if is_sayable and not b.has_ghosts(claim) else None


def state(site: Site, values: Values, about: Iterable[ir.Var] = ()) -> str:
    """The variables that the loop changes, those that its claims are `about`, and the call."""
    shown: dict[str, str] = {}
    for var in (var for var in site.variables if var.name in site.moving or var in about):
        name = next(
            iter(b.names(_renamed(site, var)) - b.names(site.counter.start if site.counter else b.ZERO)), var.name
        )
        value = values.get(var.name, FAILED)
        if site.counter and name == "index":
            value -= site.ends[0](values)
        if "'" not in name and value is not FAILED:
            shown[name] = f"{name} = {reprlib.repr(value)}"
    given = (f"{var.name}={reprlib.repr(values[in_contract(var.name)])}" for var in site.spec.model.parameters)
    return f"{', '.join(shown.values())}, in the call with {', '.join(given)}"


def false_hint(spec: FunctionSpec, traces: Traces) -> str | None:
    """The smallest state of a real run in which an invariant that the user gave is false."""
    loops = ((function, node) for function in spec.code for node in ir.walk(function) if isinstance(node, ir.Loop))
    for site in (Site(spec, function, loop, traces) for function, loop in loops):
        for hint in site.hinted_invariants:
            run = site.machine.value(hint)
            if false := [head for head in site.heads if run(head) is False]:
                values = state(site, min(false, key=lambda head: (len(repr(head)), repr(head))), ir.free(hint))
                where = place(site.function, site.loop)
                return f"Your invariant `{as_python(site, hint)}` is false in {where}, at:\n    {values}"
    return None
