"""`raise`, `assert` and `try`. An exception is its class: what it carries is evaluated, and then dropped."""

from __future__ import annotations

import ast
import inspect
from typing import Any

from pytest_code2lean.source import ir
from pytest_code2lean.source.lowering import scope
from pytest_code2lean.source.lowering.conditions import branch_on, negation, test
from pytest_code2lean.source.lowering.constants import static
from pytest_code2lean.source.lowering.frame import Frame, lower_statement
from pytest_code2lean.source.problems import Refusal

#: Python gives these a meaning beyond their class, or their constructors choose a class or check their arguments.
_SPECIAL = (StopIteration, StopAsyncIteration, OSError, UnicodeError, SyntaxError, BaseExceptionGroup)


@lower_statement.register
def _raise(node: ast.Raise, frame: Frame) -> None:
    error: type[BaseException] = Exception
    with frame.at(node):
        if node.exc is None:
            raise Refusal("a bare `raise` has no model", "name the class to raise")
        call = node.exc if isinstance(node.exc, ast.Call) else ast.Call(node.exc, [], [])
        error = _class(frame, call.func)
        _check_constructor(error, call)
        for part in (*call.args, *(keyword.value for keyword in call.keywords)):
            message(frame, part)
        caught = {handler.name for handler in frame.body.nodes if isinstance(handler, ast.ExceptHandler)}
        if node.cause and ast.unparse(node.cause) not in {"None", *caught}:
            raise Refusal("this `from` has no model", "name the exception that was caught, or None")
    frame.leave(ir.Raise(error))


def _class(frame: Frame, node: ast.expr) -> type[BaseException]:
    found = static(frame, node)
    if found is None or not (isinstance(found.value, type) and issubclass(found.value, BaseException)):
        raise Refusal(f"`{ast.unparse(node)}` is not the name of an exception class")
    return found.value


def _check_constructor(error: type[BaseException], call: ast.Call) -> None:
    if not issubclass(error, Exception) or (issubclass(error, _SPECIAL) and not _plain_os_error(error, call)):
        raise Refusal(f"raising `{error.__name__}` has no model", "raise ValueError or a class of your own")
    custom: list[Any] = [method for method in (error.__new__, error.__init__) if inspect.isfunction(method)]
    if custom or call.keywords or type(error) is not type:
        raise Refusal(f"the constructor of `{error.__name__}` has no model", "let it inherit its constructor")


def _plain_os_error(error: type[BaseException], call: ast.Call) -> bool:
    return issubclass(error, OSError) and len(call.args) < 2


def message(frame: Frame, node: ast.expr) -> None:
    """Evaluate what an exception carries. Showing a modelled value cannot fail, so its text is not needed."""
    match node:
        case ast.JoinedStr(parts):
            for part in parts:
                message(frame, part)
        case ast.FormattedValue(value, _, None):
            message(frame, value)
        case ast.Call(function, [value], []) if (found := static(frame, function)) and found.value in (str, repr):
            message(frame, value)
        case _:
            frame.evaluate(frame.expr(node))


@lower_statement.register
def _assert(node: ast.Assert, frame: Frame) -> None:
    def fail() -> None:
        if node.msg:
            message(frame, node.msg)
        frame.leave(ir.Raise(AssertionError))

    if not __debug__:
        raise Refusal("`assert` does nothing under `python -O`", "run pytest without -O")
    branch_on(frame, negation(test(frame, node.test)), fail, lambda: None)


@lower_statement.register
def _try(node: ast.Try, frame: Frame) -> None:
    if node.finalbody:
        raise Refusal("`finally` has no model", "keep clean-up in the caller, and mark the pure part")
    frame.tries.append([frame.scope])
    body = frame.block(node.body, frame.scope)
    caught = scope.join(frame.tries.pop())
    assert caught is not None
    otherwise = frame.block(node.orelse, body.scope)
    handlers, ends = [], [otherwise.scope]
    for handler in node.handlers:
        named = handler.type.elts if isinstance(handler.type, ast.Tuple) else [handler.type]
        catches = tuple(_class(frame, name) if name else BaseException for name in named)
        with frame.branch(caught) as branch:
            if handler.name:
                frame.declare(handler.name, None)
            frame.run(handler.body)
        handlers.append(ir.Handler(catches, branch.block))
        ends.append(branch.scope)
    frame.reached = joined = scope.join(ends)
    completed = body.scope.listed() if body.scope else ()
    after = joined.listed() if joined else None
    frame.emit(ir.Try(body.block, tuple(handlers), otherwise.block, caught.listed(), completed, after))
