"""The definitions of a marked function and of all that it reaches."""

from __future__ import annotations

import graphlib

from pytest_code2lean import ir
from pytest_code2lean.emit import names
from pytest_code2lean.emit.lines import render
from pytest_code2lean.emit.statements import Writer, result_type
from pytest_code2lean.ir.spec import FunctionSpec


def definitions(spec: FunctionSpec) -> str:
    reaches = {function.name: spec.reached(function) for function in spec.functions if function.body}
    groups = {
        name: tuple(other for other in reaches if other == name or (other in reached and name in reaches[other]))
        for name, reached in reaches.items()
    }
    needs = {group: [groups[n] for n in sorted(reaches[name]) if n not in group] for name, group in groups.items()}
    parts = []
    for group in graphlib.TopologicalSorter(needs).static_order():
        text = "\n".join(_definition(spec, spec.function(name), name in reaches[name]) for name in group)
        parts.append(f"mutual\n{text}end\n" if len(group) > 1 else text)
    return "\n".join(parts)


def _definition(spec: FunctionSpec, function: ir.Function, recursive: bool) -> str:
    parameters = names.binders(function.parameters) or " (_ : Unit)"
    lines = [f"def {names.function(function.name)}{parameters} : {result_type(function)} :="]
    lines += render(Writer(function, spec.errors).body(), 1)
    return "\n".join(lines + ["partial_fixpoint"] * recursive) + "\n"
