"""`print` and `logging`. Their arguments are evaluated, and what they write is no part of the theorem."""

from __future__ import annotations

import ast
import logging

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import NONE, DeclaredType
from pytest_code2lean.library import apply
from pytest_code2lean.library.dead_values import is_for_cost
from pytest_code2lean.source.lowering.constants import static
from pytest_code2lean.source.lowering.exceptions import message
from pytest_code2lean.source.lowering.frame import Frame

#: It can: on a closed pipe, on a character that the stream cannot encode, or on an integer of too many digits.
_PREMISE = "`print` raises nothing"
_LEVELS = ("debug", "info", "warning", "error", "critical", "exception")
_KEYWORDS = {"sep": (str, type(None)), "end": (str, type(None)), "flush": (bool,)}


def printed(frame: Frame, call: ast.Call) -> ir.Expr:
    if is_for_cost():
        raise Refusal("`print` shows its arguments outside the function", "do it in the caller")
    for keyword in call.keywords:
        if not isinstance(keyword.value, ast.Constant) or type(keyword.value.value) not in _KEYWORDS.get(
            keyword.arg or "", ()
        ):
            raise Refusal("`print` has a model only with literals for `sep`, `end` and `flush`", "do it in the caller")
    for arg in call.args:
        if isinstance(arg, ast.Starred):
            items = apply(ops.LIST, frame.expr(arg.value))
            if items.type.contains(DeclaredType):
                raise Refusal("printing objects of your own class with `*` has no model", "print each in a loop")
            frame.evaluate(items)
        else:
            # As `f"{arg!s}"`, which runs a class's own `__str__` or is refused for it.
            whole = ast.copy_location(ast.FormattedValue(arg, ord("s"), None), arg)
            message(frame, arg if _is_template(arg) else ast.copy_location(ast.JoinedStr([whole]), arg))
    frame.premises.add(_PREMISE)
    return ir.Const(None, NONE)


def is_logging(frame: Frame, callee: ast.expr) -> bool:
    """`logging.info` and its like, or that method of a plain logger."""
    if not (isinstance(callee, ast.Attribute) and callee.attr in _LEVELS and (owner := static(frame, callee.value))):
        return False
    if owner.value is logging:
        return static(frame, callee) is not None
    return type(owner.value) in (logging.Logger, logging.RootLogger)


def logged(frame: Frame, call: ast.Call) -> ir.Expr:
    if is_for_cost() or call.keywords or not call.args:
        raise Refusal("this call of `logging` has no model", "do it in the caller")
    for arg in call.args:
        if _is_template(arg):
            message(frame, arg)
        elif (value := frame.expr(arg)).type.contains(DeclaredType):
            raise Refusal("whether logging shows an object of your own class depends on its level", "log its fields")
        else:
            frame.evaluate(value)
    frame.premises.add("logging raises nothing, and changes nothing that it is given")
    return ir.Const(None, NONE)


def _is_template(node: ast.expr) -> bool:
    match node:
        case ast.BinOp(ast.Constant(str()), ast.Mod()) | ast.Call(ast.Attribute(ast.Constant(str()), "format")):
            return True
        case ast.JoinedStr():
            return True
    return False
