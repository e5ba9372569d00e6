"""A function as the argument of a helper. It is no value of the model: the helper is read for that one function."""

from __future__ import annotations

import ast
import inspect

from pytest_code2lean import ir
from pytest_code2lean.ir.types import OpaqueType
from pytest_code2lean.source.lowering.constants import static
from pytest_code2lean.source.lowering.frame import Computed, Frame
from pytest_code2lean.source.lowering.lexical import Body

#: Of a `Const` that is on its way from a call to `Body.fixed`.
FUNCTION = OpaqueType(name="function")


def is_function(value: object) -> bool:
    return inspect.isroutine(value) or isinstance(value, type | Body)


def argument(frame: Frame, node: ast.expr) -> ast.expr:
    """The node itself, unless it is a function that reads no variable of a comprehension."""
    found: object = frame.body.lambdas.get(node)
    if isinstance(node, ast.Name | ast.Attribute) and (named := static(frame, node)):
        found = named.value
    elif isinstance(node, ast.Name) and node.id not in frame.bound and node.id in frame.scope.defined:
        found = frame.body.functions.get(node.id)
    if isinstance(found, Body) and found.parent is frame.body:
        names = {part.id for part in ast.walk(found.node) if isinstance(part, ast.Name)} - set(found.parameters)
        local = {name for _, name in found.captures if name in frame.body.functions or name in frame.body.imports}
        if names & frame.bound.keys() or local - frame.scope.defined or (found.captures and found.is_decorated):
            return node
    return Computed(node, lambda: ir.Const(found, FUNCTION)) if is_function(found) else node
