"""A helper as a subject of its own, so that the branches which its caller never takes can be tested all the same."""

from __future__ import annotations

from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.gates.extract import read_subject
from pytest_code2lean.ir.spec import MODEL
from pytest_code2lean.marking import Mark
from pytest_code2lean.sampling.reading import reached
from pytest_code2lean.source import stand_ins
from pytest_code2lean.source.definitions import define, is_python
from pytest_code2lean.source.untyped import annotation_for
from pytest_code2lean.subject import Subject


def on_its_own(subject: Subject, helper: ir.Function) -> Subject | None:
    """None unless that gives the very statements that the caller's model has for it, but for what they return."""
    place = helper.file, helper.line
    functions = [*reached(subject), *map(define, filter(is_python, vars(stand_ins).values()))]
    found = [each for each in functions if (each.file, each.node.lineno) == place]
    if len(found) != 1:
        return None
    function, result = found[0].function, helper.returns.args[0] if helper.mutates else helper.returns
    stated = {var.name: annotation_for(var.type) for var in helper.parameters}
    stated |= {} if helper.is_reread else {"return": annotation_for(result)}
    mark = Mark(function, function.__module__, *place, types=stated, may_raise=[Exception], allow_weak=True)
    alone = read_subject(mark, function.__name__).subject
    if alone is None or alone.spec is None or alone.spec.model.parameters != helper.parameters:
        return None
    return alone if helper.is_reread or _shape(alone.spec.model) == _shape(helper) else None


def _shape(function: ir.Function) -> ir.Block:
    """Functions are named in the order in which they are met, so the names of callees are left out."""

    def unnamed(node: Any) -> Any:
        node = ir.rebuild(node, unnamed)
        return ir.Call(MODEL, node.args, node.type) if isinstance(node, ir.Call) else node

    return tuple(map(unnamed, function.body))
