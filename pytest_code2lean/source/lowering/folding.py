"""Working an expression out, where an operation has a model only for a constant.

part = "[a-z]+"
re.match(f"{part}-{part}", text)   is read as   re.match("[a-z]+-[a-z]+", text)
"""

from __future__ import annotations

import ast

from pytest_code2lean import ir
from pytest_code2lean.ir.interpreter import Machine
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.ir.types import INT, STR, Type
from pytest_code2lean.library.patterns.values import PATTERN, Regex
from pytest_code2lean.source.lowering.frame import Frame

_CLASSES: dict[Type, type] = {STR: str, INT: int, PATTERN: Regex}


def settled(frame: Frame, value: ir.Expr) -> ir.Expr:
    """As a constant, if it is made of constants and of variables that only ever hold one. Otherwise as it is."""
    if isinstance(value, ir.Const) or value.type not in _CLASSES:
        return value
    held = {var.name: _held(frame, var) for var in ir.free(value)}
    if None in held.values() or any(isinstance(node, ir.Call) for node in ir.walk(value)):
        return value
    result = Machine(FunctionSpec(())).value(value)(held)
    return ir.Const(result, value.type) if type(result) is _CLASSES[value.type] else value


def _held(frame: Frame, var: ir.Var) -> object:
    if var.type not in _CLASSES or not (definition := _definition(frame, var.name, ())):
        return None
    restore = frame.checkpoint()
    found = settled(frame, frame.expr(definition))
    restore()
    return found.value if isinstance(found, ir.Const) and found.type == var.type else None


def _definition(frame: Frame, name: str, inside: tuple[str, ...]) -> ast.expr | None:
    """What a variable is assigned, if that is the only time, and the same goes for each variable in it."""
    for node in frame.body.nodes if frame.body.keeps(name) and name not in inside else ():
        match node:
            case ast.Assign([ast.Name(target)], value) | ast.AnnAssign(ast.Name(target), _, ast.expr() as value):
                if target == name:
                    names = {part.id for part in ast.walk(value) if isinstance(part, ast.Name)}
                    variables = (each for each in names if frame.body.owner(each))
                    is_fixed = all(_definition(frame, each, (*inside, name)) for each in variables)
                    return value if is_fixed and not names & frame.bound.keys() else None
    return None
