"""Simple statements, and `if`."""

from __future__ import annotations

import ast
import functools
import typing
from collections.abc import Sequence
from dataclasses import replace

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import DefaultDictType, IteratorType
from pytest_code2lean.source.imports import bound_by
from pytest_code2lean.source.lowering import eagerness, exceptions, generators, iteration, targets
from pytest_code2lean.source.lowering.conditions import branch_on, test
from pytest_code2lean.source.lowering.constants import static, tupled
from pytest_code2lean.source.lowering.expressions import binary
from pytest_code2lean.source.lowering.frame import REFUSED, Frame, lower_statement, stored


@lower_statement.register
def _pass(node: ast.Pass, frame: Frame) -> None:
    pass


@lower_statement.register
def _expression(node: ast.Expr, frame: Frame) -> None:
    match node.value:
        case ast.Yield() | ast.YieldFrom():
            generators.emit_yield(frame, node.value)
            return
        case ast.Call(function, [value], []) if (
            found := static(frame, function)
        ) and found.value is typing.assert_never:
            frame.evaluate(frame.expr(value))
            frame.leave(ir.Raise(AssertionError))
            return
    if not (isinstance(node.value, ast.Constant) or exceptions.is_in_constructor(frame, node)):
        frame.evaluate(frame.expr(node.value))


@lower_statement.register
def _return(node: ast.Return, frame: Frame) -> None:
    value = node.value or ast.copy_location(ast.Constant(None), node)
    result: ir.Expr = REFUSED
    with frame.at(node):
        result = stored(test(frame, value) if frame.as_test else frame.expr(value))
    return_value(frame, result)


def return_value(frame: Frame, value: ir.Expr) -> None:
    """With the variables that could be changed arguments: which ones are is known only at the function's end."""
    value = generators.items(frame, value) if frame.body.is_generator else value
    captured = frame.body.captured_by(frame.body)
    mutable = [var for var in frame.scope.listed() if var.type.is_mutable or var.name in captured]
    frame.leave(ir.Return(tupled([value, *mutable])))


@lower_statement.register
def _if(node: ast.If, frame: Frame) -> None:
    branch_on(frame, test(frame, node.test), lambda: frame.run(node.body), lambda: frame.run(node.orelse))


@lower_statement.register
def _assign(node: ast.Assign, frame: Frame) -> None:
    first = node.targets[0]
    if exceptions.is_in_constructor(frame, node):
        return
    if isinstance(first, ast.Name) and first.id in frame.body.functions:
        _define(frame, first.id)
        return
    restore, problems = frame.checkpoint(), len(frame.problems)
    value = eagerness.for_later(frame, node.value)
    if frame.problems[problems:] and node in frame.body.messages:
        # The text has no model, and an exception's message needs none.
        restore()
        lower_statement(frame.body.messages[node], frame)
        return
    if (
        (names := frame.body.aliases.get(node))
        and value == ir.Var(names[1], value.type)
        and value.type.changes_in_place
    ):
        frame.aliases[names[0]] = names[1]
        return
    if isinstance(value.type, IteratorType) and isinstance(first, ast.Name) and len(node.targets) == 1:
        iteration.keep(frame, frame.variable(first.id), value)
        return
    if len(node.targets) > 1 and not isinstance(value, ir.Const):
        value = frame.spill(stored(value))
    for target in node.targets:
        targets.assign(frame, target, value)


@lower_statement.register
def _annotated(node: ast.AnnAssign, frame: Frame) -> None:
    # Python ignores the annotation, and the types that are inferred are exact.
    if node.value and not exceptions.is_in_constructor(frame, node):
        targets.assign(frame, node.target, frame.expr(node.value))


@lower_statement.register
def _augmented(node: ast.AugAssign, frame: Frame) -> None:
    target, where, start = node.target, [], len(frame.out)
    if isinstance(target, ast.Subscript) and not isinstance(target.slice, ast.Slice):
        where = frame.operands([target.value, target.slice])
        if isinstance(where[0].type, DefaultDictType) and where[0] in ir.free(where[1]):
            # Reading the item may add it, and Python evaluates the key once.
            where[1] = frame.spill(where[1])
        current = frame.narrowed(targets.read_item(frame, *where))
        where[0] = frame.read(where[0].name) if isinstance(where[0], ir.Var) and where[0].type.is_view else where[0]
    elif isinstance(target, ast.Name):
        current = frame.expr(target)
    else:
        raise Refusal(f"assigning to `{ast.unparse(target)}` has no model", "return a new value instead")
    *where, kept, operand = frame.operands([node.value], [*where, current])
    if types.without_none(current.type).is_unhashable:
        if kept is not current and not where and _assigns(frame.out[start:], current):
            raise Refusal("this assigns to the variable that it then changes", "give the right side a variable first")
        if where and not where[0].type.changes_in_place:
            raise Refusal("this changes an item of a tuple and then raises TypeError", "call a method of the item")
        frame.evaluate(targets.change(frame, ops.IN_PLACE[type(node.op)], kept, operand))
    elif where:
        targets.change(frame, ops.SET_ITEM, *where, binary(node.op, kept, operand))
    else:
        targets.assign(frame, target, binary(node.op, kept, operand))


def _assigns(statements: Sequence[ir.Statement], value: ir.Expr) -> bool:
    """To a variable that the value reads, other than in place."""
    names = {var.name for var in ir.free(value)}
    return any(isinstance(n, ir.Assign) and n.path is None and n.var.name in names for n in ir.walk(*statements))


@lower_statement.register
def _delete(node: ast.Delete, frame: Frame) -> None:
    for target in node.targets:
        if isinstance(target, ast.Name) and target.id not in frame.body.nonlocals:
            frame.evaluate(frame.read(target.id))
            frame.hide(target.id, Refusal(f"`{target.id}` may have been deleted", "leave the variable be"))
            continue
        if not isinstance(target, ast.Subscript):
            raise Refusal(f"`del {ast.unparse(target)}` has no model", "leave the variable be")
        _, delete, parts = targets.subscripted(target.value, target.slice)
        targets.change(frame, delete, *frame.operands(parts))


@lower_statement.register
def _function(node: ast.FunctionDef, frame: Frame) -> None:
    if node.name not in frame.body.functions:
        raise Refusal(f"`{node.name}` is defined more than once", "give each function its own name")
    _define(frame, node.name)
    if not all(_is_a_cache(frame, decorator) for decorator in node.decorator_list):
        raise Refusal("on a nested function, no decorator but a cache has a model", "move the function to the module")


def _is_a_cache(frame: Frame, decorator: ast.expr) -> bool:
    match decorator:
        case (
            ast.Call(maker, [], [])
            | ast.Call(maker, [ast.Constant(int() | None)], [])
            | ast.Call(maker, [], [ast.keyword("maxsize", ast.Constant(int() | None))])
        ):
            return bool((found := static(frame, maker)) and found.value is functools.lru_cache)
    found = static(frame, decorator)
    return bool(found and (found.value is functools.cache or found.value is functools.lru_cache))


@lower_statement.register
def _nonlocal(node: ast.Nonlocal, frame: Frame) -> None:
    """Checked here for its line. It is `Frame.variable` that sends an assignment to the enclosing function."""
    for name in node.names:
        if frame.body.owner(name) is None:
            raise Refusal("`nonlocal` state that outlives the call has no model", "take the variable as an argument")


@lower_statement.register
def _import(node: ast.Import | ast.ImportFrom, frame: Frame) -> None:
    for name in bound_by(node):
        if name not in frame.body.imports:
            raise Refusal(f"this import of `{name}` has no model", "import it at the top of the file")
        frame.body.imports[name].value(frame.body.definition.function.__globals__)
        _define(frame, name)


def _define(frame: Frame, name: str) -> None:
    if name in frame.body.functions:
        args = frame.body.functions[name].node.args
        if not all(_is_literal(default) for default in (*args.defaults, *args.kw_defaults) if default):
            raise Refusal("a default of a nested function must be a literal", "pass the argument in each call")
    frame.reached = replace(frame.scope, defined=frame.scope.defined | {name})


def _is_literal(node: ast.expr) -> bool:
    return isinstance(node.operand if isinstance(node, ast.UnaryOp) else node, ast.Constant)
