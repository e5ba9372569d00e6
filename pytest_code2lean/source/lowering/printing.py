"""`print`, `logging` and `warnings`. Their arguments are evaluated, and what they write is no part of the theorem."""

from __future__ import annotations

import ast
import logging
import warnings

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import NONE, DeclaredType
from pytest_code2lean.library import apply
from pytest_code2lean.library.dead_values import is_for_cost
from pytest_code2lean.library.loggers import LOGGER
from pytest_code2lean.source.lowering.constants import static
from pytest_code2lean.source.lowering.exceptions import message
from pytest_code2lean.source.lowering.frame import Frame

#: It can: on a closed pipe, on a character that the stream cannot encode, or on an integer of too many digits.
_PREMISE = "`print` raises nothing"
_LEVELS = ("debug", "info", "warning", "error", "critical", "exception", "log")
_OPTIONS = {"logging": ("exc_info", "extra", "stack_info", "stacklevel"), "warnings": ("category", "stacklevel")}
_WARNINGS = "no filter turns a warning into an error"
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
    frame.writes.append((call.lineno, "stdout"))
    return ir.Const(None, NONE)


def is_logging(frame: Frame, callee: ast.expr) -> bool:
    """`warnings.warn`, `logging.info` and its like, or that method of a plain logger."""
    if not isinstance(callee, ast.Attribute) or callee.attr not in _LEVELS:
        return bool((found := static(frame, callee)) and found.value is warnings.warn)
    if not (owner := static(frame, callee.value)):
        return _holds_logger(frame, callee.value)
    if owner.value is logging or owner.value is warnings:
        return static(frame, callee) is not None
    return _is_logger(owner.value)


def _is_logger(value: object) -> bool:
    return type(value) in (logging.Logger, logging.RootLogger)


def _holds_logger(frame: Frame, node: ast.expr) -> bool:
    """As `self.log` may."""
    restore, problems = frame.checkpoint(), len(frame.problems)
    holds = (
        isinstance(node, ast.Name | ast.Attribute)
        and frame.expr(node).type == LOGGER.type
        and not frame.problems[problems:]
    )
    restore()
    return holds


def logged(frame: Frame, call: ast.Call) -> ir.Expr:
    is_warning = bool((found := static(frame, call.func)) and found.value is warnings.warn)
    module = "warnings" if is_warning else "logging"
    if is_for_cost() or not call.args or any(each.arg not in _OPTIONS[module] for each in call.keywords):
        raise Refusal(f"this call of `{module}` has no model", "do it in the caller")
    if isinstance(call.func, ast.Attribute) and not static(frame, call.func.value):
        frame.evaluate(frame.expr(call.func.value))
    for arg in (*call.args, *(each.value for each in call.keywords)):
        if not ((named := static(frame, arg)) and isinstance(named.value, type)):
            message(frame, arg)
    frame.writes.append((call.lineno, "stderr"))
    frame.premises.add(_WARNINGS if is_warning else "logging raises nothing, and changes nothing that it is given")
    return ir.Const(None, NONE)


def _is_template(node: ast.expr) -> bool:
    match node:
        case ast.BinOp(ast.Constant(str()), ast.Mod()) | ast.Call(ast.Attribute(ast.Constant(str()), "format")):
            return True
        case ast.JoinedStr():
            return True
    return False
