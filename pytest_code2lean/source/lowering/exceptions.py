"""`raise`, `assert` and `try`. An exception is its class: what it carries is evaluated, and then dropped."""

from __future__ import annotations

import ast
import contextlib
import functools
import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from pytest_code2lean import ir
from pytest_code2lean.ir import effects
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.ir.types import INT, NONE
from pytest_code2lean.source.definitions import owner_of
from pytest_code2lean.source.lowering import scope, starred
from pytest_code2lean.source.lowering.conditions import branch_on, negation, test
from pytest_code2lean.source.lowering.constants import static
from pytest_code2lean.source.lowering.context import SHOWN, Use
from pytest_code2lean.source.lowering.formatting import template
from pytest_code2lean.source.lowering.frame import Frame, Performed, lower_statement
from pytest_code2lean.source.lowering.helpers import call_function
from pytest_code2lean.source.lowering.type_tests import without_type_names
from pytest_code2lean.source.records import written
from pytest_code2lean.source.subclasses import descendants

Classes = tuple[type[BaseException], ...]
#: Python gives these a meaning beyond their class, or their constructors choose a class or check their arguments.
_SPECIAL = (
    *(StopIteration, StopAsyncIteration, BaseExceptionGroup),
    *(UnicodeDecodeError, UnicodeEncodeError, UnicodeTranslateError),
)
#: These do so only when they are given two arguments or more.
_PARTICULAR = (OSError, SyntaxError)


@lower_statement.register
def _raise(node: ast.Raise, frame: Frame) -> None:
    error: type[BaseException] = Exception
    writes_digits = False
    with frame.at(node):
        if node.exc is None or (frame.handling and ast.unparse(node.exc) == frame.handling[-1][0]):
            if not frame.handling:
                raise Refusal("a bare `raise` outside a handler has no model", "name the class to raise")
            error = frame.handling[-1][1]
            error = exhaustion(frame) if error is StopIteration else error
        else:
            call = node.exc if isinstance(node.exc, ast.Call) else ast.Call(node.exc, [], [])
            writes_digits = _construct(frame, error := _class(frame, call.func), call)
            frame.program.raised_classes.add(error)
        caught = {name for name, _ in frame.handling}
        if node.cause and ast.unparse(node.cause) not in {"None", *caught}:
            raise Refusal("this `from` has no model", "name the exception that was caught, or None")
    frame.leave(ir.Raise(error, writes_digits=writes_digits))


def exhaustion(frame: Frame) -> type[BaseException]:
    """StopIteration, if this function catches it. Further out, a generator or a `map` would give it another meaning."""
    return StopIteration if any(issubclass(StopIteration, classes) for classes in frame.catching) else NotModelled


def _class(frame: Frame, node: ast.expr) -> type[BaseException]:
    found = static(frame, node)
    if found is None or not (isinstance(found.value, type) and issubclass(found.value, BaseException)):
        raise Refusal(f"`{ast.unparse(node)}` is not the name of an exception class")
    return found.value


def _construct(frame: Frame, error: type[BaseException], call: ast.Call) -> bool:
    """A constructor can go wrong too, and then it is another exception that is raised. True if it may write digits."""
    is_particular = issubclass(error, _PARTICULAR) and len(call.args) > 1 and not written(error, "__init__")
    if not issubclass(error, Exception) or issubclass(error, _SPECIAL) or is_particular:
        raise Refusal(f"raising `{error.__name__}` has no model", "raise ValueError or a class of your own")
    custom = inspect.isfunction(error.__init__)
    if any(isinstance(arg, ast.Starred) for arg in call.args) or any(not each.arg for each in call.keywords):
        _construct(frame, error, starred.spread(frame, call))
        return True
    if (
        written(error, "__new__", "__setattr__", "__post_init__")
        or type(error).__call__ is not type.__call__
        or inspect.isabstract(error)
        or (call.keywords and not custom)
    ):
        raise Refusal(f"the constructor of `{error.__name__}` has no model", "let it inherit its constructor")
    if custom and written(error, "__init__"):
        values = frame.operands([*call.args, *(keyword.value for keyword in call.keywords)])
        named = {
            str(keyword.arg): value for keyword, value in zip(call.keywords, values[len(call.args) :], strict=True)
        }
        given = [ir.Const(None, NONE), *values[: len(call.args)]]
        frame.evaluate(call_function(frame, error.__init__, given, named, constructs=True))
        return any(INT in value.type.parts for value in values)
    try:
        if custom:
            inspect.signature(error).bind(*call.args, **{str(keyword.arg): None for keyword in call.keywords})
    except TypeError as problem:
        raise Refusal(f"this call of `{error.__name__}` is wrong: {problem}") from None
    written_digits = [message(frame, part) for part in (*call.args, *(keyword.value for keyword in call.keywords))]
    return any(written_digits)


def is_in_constructor(frame: Frame, node: ast.stmt) -> bool:
    """In an exception's `__init__`, take a statement that only keeps values or passes them up."""
    if not frame.body.constructs:
        return False
    owner, itself = owner_of(frame.body.definition.function), frame.body.parameters[0]
    if any(isinstance(part, ast.Name) and part.id == itself for part in ast.walk(getattr(node, "value", node))):
        raise Refusal(f"reading `{itself}` in the constructor of an exception has no model", "use the parameter")
    match node:
        case ast.Assign([ast.Tuple(names)], ast.Tuple(values)) if len(names) == len(values):
            pairs = (ast.copy_location(ast.Assign([a], b), node) for a, b in zip(names, values, strict=True))
            return all(is_in_constructor(frame, pair) for pair in pairs)
        case ast.Assign([ast.Attribute(ast.Name(name), field)], value) | ast.AnnAssign(
            ast.Attribute(ast.Name(name), field), _, ast.expr() as value
        ):
            if name == itself and not hasattr(inspect.getattr_static(owner, field, None), "__set__"):
                message(frame, value)
                return True
        case ast.Expr(ast.Call(ast.Attribute(ast.Call(ast.Name("super"), []), "__init__")) as call) if owner:
            bases = (base for cls in (owner, *descendants(owner)) for base in cls.__mro__ if owner not in base.__mro__)
            if len(owner.__bases__) == 1 or not any(written(base, "__init__") for base in bases):
                _construct(frame, next(base for base in owner.__bases__ if issubclass(base, BaseException)), call)
                return True
    return False


def message(frame: Frame, node: ast.expr) -> bool:
    """Evaluate what an exception carries. Its text is not needed, and neither is that of an exception in it.

    Gives whether that text may have an integer's digits in it.
    """
    caught = {
        name: ir.Const(None, NONE) for name, _ in frame.handling if name and frame.scope.variables.get(name) is None
    }
    outer, frame.bound = frame.bound, {**caught, **frame.bound}
    try:
        plain = [part for part in ast.walk(node) if isinstance(part, ast.Name) and part.id in caught]
        shows_itself = any(written(error, "__str__", "__repr__") for error in frame.program.raised_classes)
        if (plain and shows_itself) or not all(_is_only_shown(part, node) for part in plain):
            raise Refusal("what an exception carries has no model", "only show it in a message")
        node = without_type_names(frame, node)
        found = template(frame, node)
        frame.uses += [Use(value, SHOWN, frame.line) for value in (found.operands if found else ())]
        for value in found.effects() if found else [frame.expr(node)]:
            frame.evaluate(value)
        return found is not None and found.writes_digits
    finally:
        frame.bound = outer


def _is_only_shown(name: ast.Name, whole: ast.expr) -> bool:
    match whole:
        case ast.JoinedStr(parts):
            return any(isinstance(part, ast.FormattedValue) and part.value is name for part in parts)
        case ast.Call(ast.Name("str" | "repr"), [only]):
            return only is name
        case ast.Call(ast.Attribute(ast.Constant(str(text)), "format"), [only], []):
            return only is name and text.count("{") == text.count("{}") == 1
    return whole is name


@lower_statement.register
def _assert(node: ast.Assert, frame: Frame) -> None:
    def fail() -> None:
        writes_digits = node.msg is not None and message(frame, node.msg)
        frame.leave(ir.Raise(AssertionError, writes_digits=writes_digits))

    if not __debug__:
        raise Refusal("`assert` does nothing under `python -O`", "run pytest without -O")
    start = len(frame.out)
    branch_on(frame, negation(test(frame, node.test)), fail, lambda: None)
    frame.out[start:] = [replace(statement, asserts=True) for statement in frame.out[start:]]


@lower_statement.register
def _try(node: ast.Try, frame: Frame) -> None:
    if node.finalbody:
        _finally(frame, node)
        return
    classes_of = {handler: _caught_by(frame, handler) for handler in node.handlers}
    frame.tries.append([frame.scope])
    frame.catching.append(tuple(cls for classes in classes_of.values() for cls in classes))
    body = frame.block(node.body, frame.scope)
    frame.catching.pop()
    caught = scope.join(frame.tries.pop())
    assert caught is not None
    otherwise = frame.block(node.orelse, body.scope)
    handlers, ends = [], [otherwise.scope]
    for handler in node.handlers:
        _check_name(handler)
        for classes in _apart(frame, handler, classes_of[handler], body.block):
            frame.handling.append((handler.name, classes[0]))
            with frame.branch(caught) as branch:
                if handler.name:
                    frame.hide(handler.name, Refusal("what an exception carries has no model", "test for its class"))
                frame.run(handler.body)
            frame.handling.pop()
            handlers.append(ir.Handler(classes, branch.block))
            ends.append(branch.scope)
    frame.reached = joined = scope.join(ends)
    completed = body.scope.listed() if body.scope else ()
    after = joined.listed() if joined else None
    frame.emit(ir.Try(body.block, tuple(handlers), otherwise.block, caught.listed(), completed, after))


@lower_statement.register
def _with(node: ast.With, frame: Frame) -> None:
    match node.items:
        case [ast.withitem(ast.Call(maker, [_, *_] as classes, []), None)] if (
            found := static(frame, maker)
        ) and found.value is contextlib.suppress:
            handler = ast.ExceptHandler(
                ast.copy_location(ast.Tuple(classes, ast.Load()), node), None, [ast.copy_location(ast.Pass(), node)]
            )
            _try(ast.copy_location(ast.Try(node.body, [handler], [], []), node), frame)
        case _:
            raise Refusal("`with` has no model", "keep resources and I/O in the caller, and mark the pure part")


def _finally(frame: Frame, node: ast.Try) -> None:
    """As a handler that raises again, and the same statements once more for when nothing is raised."""
    jumps = (ast.Return, ast.Break, ast.Continue, ast.Yield, ast.YieldFrom)
    if any(isinstance(part, jumps) for part in ast.walk(node)):
        what = "`finally` has no model around `return`, `break`, `continue` or `yield`"
        raise Refusal(what, "keep the value in a variable, and leave after the `try`")
    inner: list[ast.stmt] = (
        [ast.copy_location(ast.Try(node.body, node.handlers, node.orelse, []), node)] if node.handlers else node.body
    )
    again = ast.ExceptHandler(
        frame.named(Exception), None, [*node.finalbody, ast.copy_location(ast.Raise(None, None), node)]
    )
    frame.run([ast.copy_location(ast.Try(inner, [again], [], []), node), *node.finalbody])


def guarded(
    frame: Frame, body: Sequence[ast.stmt], handlers: Mapping[type[BaseException], Callable[[], object]]
) -> None:
    """The statements, in a `try` of our own making. Subclasses come first among the handlers."""
    place = frame.body.node
    cases = [
        ast.ExceptHandler(frame.named(cls), None, [Performed(place, functools.partial(frame.relay, handler))])
        for cls, handler in handlers.items()
    ]
    frame.run([ast.copy_location(ast.Try([*body], cases, [], []), place)] if cases else body)


def _caught_by(frame: Frame, handler: ast.ExceptHandler) -> Classes:
    named = handler.type.elts if isinstance(handler.type, ast.Tuple) else [handler.type]
    with frame.at(handler.type or handler.body[0]):
        return tuple(_class(frame, name) if name else BaseException for name in named)
    return (BaseException,)


def _check_name(handler: ast.ExceptHandler) -> None:
    """The name of the exception must go on meaning it. An inner handler of the same name deletes it as it ends."""
    nodes = [node for part in handler.body for node in ast.walk(part)]
    uses = [node for node in nodes if isinstance(node, ast.Name) and node.id == handler.name]
    causes = [node.cause for node in nodes if isinstance(node, ast.Raise)]
    rebound = any(isinstance(use.ctx, ast.Store) for use in uses) and any(use in causes for use in uses)
    repeats = any(isinstance(node, ast.For | ast.While) for node in nodes)
    for inner in (node for node in nodes if isinstance(node, ast.ExceptHandler) and node.name == handler.name):
        if not isinstance(inner.body[-1], ast.Raise | ast.Return):
            outside = set(uses).difference(ast.walk(inner))
            rebound = rebound or any(repeats or use.lineno > inner.lineno for use in outside)
    if rebound:
        raise Refusal(f"`{handler.name}` is bound again inside its own handler", "give each its own name")


def _apart(frame: Frame, handler: ast.ExceptHandler, catches: Classes, body: ir.Block) -> list[Classes]:
    """A handler that raises its exception again is written once for each class that can reach it, subclasses first."""
    raises = (node for node in ast.walk(handler) if isinstance(node, ast.Raise))
    if not any(node.exc is None or ast.unparse(node.exc) == handler.name for node in raises):
        return [catches]
    stored = (
        node
        for part in handler.body
        for node in ast.walk(part)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    )
    callees = frame.program.reached(*body)
    if callees is None or any(node.id == handler.name for node in stored):
        raise Refusal("raising this exception again has no model here", "name the class to raise")
    arriving = [cls for cls in effects.raised(*body, *callees) if issubclass(cls, catches) and cls is not NotModelled]
    return [(cls,) for cls in effects.subclasses_first(arriving)]
