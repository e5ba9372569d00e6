"""Contracts that only say the function again."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator

from pytest_code2lean import ir
from pytest_code2lean.ir import bare
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.spec import MODEL, FunctionSpec
from pytest_code2lean.source.definitions import define
from pytest_code2lean.subject import Subject

#: Fields that follow from the rest, or name things.
_IGNORED = ("after", "head", "caught", "total", "mutates")


def mentions_itself(spec: FunctionSpec) -> bool:
    return MODEL in spec.reached(*(clause.expr for clause in spec.ensures))


def calls_itself(spec: FunctionSpec) -> bool:
    """Whether a claim hands the function its own arguments, directly or through helpers that pass them on."""
    parameters = tuple(parameter.name for parameter in spec.model.parameters)
    visited = set()

    def search(node: ir.Node, origins: dict[str, str]) -> bool:
        for call in (part for part in ir.walk(node) if isinstance(part, ir.Call)):
            given = tuple(origins.get(arg.name) if isinstance(arg, ir.Var) else None for arg in map(bare, call.args))
            if call.callee == MODEL and given == parameters:
                return True
            if call.callee != MODEL and (call.callee, given) not in visited:
                visited.add((call.callee, given))
                callee = spec.function(call.callee)
                changed = ir.assigned(*callee.body)
                pairs = zip(callee.parameters, given, strict=True)
                if search(callee, {p.name: origin for p, origin in pairs if origin and p.name not in changed}):
                    return True
        return False

    return any(search(clause.expr, {name: name for name in parameters}) for clause in spec.ensures)


def copies(spec: FunctionSpec) -> Iterator[ir.Function]:
    """The functions that the claims reach which differ from the marked one in names alone."""
    original = _shape(spec.model, MODEL, {})
    for name in sorted(spec.reached(*(clause.expr for clause in spec.ensures)) - {MODEL}):
        if _shape(spec.function(name), name, {}) == original:
            yield spec.function(name)


def is_one_expression(subject: Subject) -> bool:
    return define(subject.mark.function).expression is not None


def quotes_body(spec: FunctionSpec) -> bool:
    """Whether a claim compares the result with the very expression that the function returns."""
    if len(spec.model.body) != 1 or not isinstance(returned := spec.model.body[0], ir.Return):
        return False

    def shape(expr: ir.Expr) -> object:
        return _shape(bare(expr), MODEL, {parameter.name: at for at, parameter in enumerate(spec.model.parameters)})

    return any(side == spec.outcome and shape(other) == shape(returned.value) for side, other in equations(spec))


def equations(spec: FunctionSpec) -> Iterator[tuple[ir.Expr, ir.Expr]]:
    """The claims of the form `a == b` that always apply, each way round."""
    pending = [clause.expr for clause in spec.ensures]
    while pending:
        match pending.pop():
            case ir.Logic(True, left, right):
                pending += [left, right]
            case ir.Prim(op, (left, right)) if op is ops.EQUAL:
                yield from ((bare(left), bare(right)), (bare(right), bare(left)))


def _shape(value: object, itself: str, numbers: dict[str, int]) -> object:
    """A node with its variables numbered in order of appearance."""
    match value:
        case ir.Var(name):
            return "variable", numbers.setdefault(name, len(numbers))
        case ir.Function():
            return _shape((value.parameters, value.body), itself, numbers)
        case ir.Call(callee, args):
            return "call", None if callee == itself else callee, _shape(args, itself, numbers)
        case tuple():
            return tuple(_shape(item, itself, numbers) for item in value)
    if not isinstance(value, ir.Node):
        return value
    names = [field.name for field in dataclasses.fields(value) if field.compare and field.name not in _IGNORED]
    return type(value), _shape(tuple(getattr(value, name) for name in names), itself, numbers)
