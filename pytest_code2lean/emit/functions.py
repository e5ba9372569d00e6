"""The definitions of a marked function and of all that it reaches."""

from __future__ import annotations

import graphlib
from collections.abc import Iterator

from pytest_code2lean import ir
from pytest_code2lean.emit import terms
from pytest_code2lean.emit.statements import NOTHING, Writer
from pytest_code2lean.ir import lean, lean_names
from pytest_code2lean.ir.spec import FunctionSpec


def definitions(spec: FunctionSpec) -> Iterator[lean.Command]:
    reaches = {function.name: spec.reached(function) for function in spec.functions if function.body}
    groups = {
        name: tuple(other for other in reaches if other == name or (other in reached and name in reaches[other]))
        for name, reached in reaches.items()
    }
    needs = {group: [groups[n] for n in sorted(reaches[name]) if n not in group] for name, group in groups.items()}
    for group in graphlib.TopologicalSorter(needs).static_order():
        defined = tuple(_definition(spec, spec.function(name), name in reaches[name]) for name in group)
        yield lean.Mutual(defined) if len(group) > 1 else defined[0]


def _definition(spec: FunctionSpec, function: ir.Function, recursive: bool) -> lean.Definition:
    writer, parameters = Writer(function, spec.errors), terms.parameters(function.parameters) or NOTHING
    name = lean_names.function(function.name)
    return lean.Definition("def", name, parameters, writer.start.result, writer.body(), recursive)
