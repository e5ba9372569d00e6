"""Simple statements, and `if`."""

from __future__ import annotations

import ast
import contextlib
import functools
import typing
from collections.abc import Sequence
from dataclasses import replace

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import DefaultDictType, IteratorType
from pytest_code2lean.library import apply
from pytest_code2lean.library.dead_values import is_for_cost
from pytest_code2lean.library.fitting import after, fitted
from pytest_code2lean.source.annotations import read_type
from pytest_code2lean.source.imports import bound_by
from pytest_code2lean.source.inference import evaluated
from pytest_code2lean.source.lowering import (
    changes,
    checks,
    cursors,
    eagerness,
    exceptions,
    generators,
    iteration,
    objects,
    special_methods,
    targets,
)
from pytest_code2lean.source.lowering.attributes import store_attribute
from pytest_code2lean.source.lowering.conditions import branch_on, test
from pytest_code2lean.source.lowering.constants import constant, static, tupled
from pytest_code2lean.source.lowering.expressions import binary
from pytest_code2lean.source.lowering.frame import REFUSED, Frame, lower_statement, stored
from pytest_code2lean.source.lowering.routes import route_to, settled

_ARITHMETIC = (ast.Name, ast.Constant, ast.Attribute, ast.BinOp, ast.UnaryOp)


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
        result = _result(frame, checks.returned(frame, value) if frame.as_test else frame.expr(value))
    return_value(frame, result)


def _result(frame: Frame, value: ir.Expr) -> ir.Expr:
    if type(value.type) is IteratorType and not (frame.body.is_generator or is_for_cost()):
        frame.is_lazy = True
        return stored(apply(ops.LIST, value))
    declared = frame.program.declared(frame.body, "return", types.NEVER)
    is_met = frame.as_test or types.join(stored(value).type, declared)
    return value if is_met else fitted(value, declared) or value


def return_value(frame: Frame, value: ir.Expr, raised: int = 0) -> None:
    """With the variables that could be changed arguments: which ones are is known only at the function's end.

    `raised` is the number of an exception that the function reports.
    """
    body = frame.body
    value = value if raised else checks.end(frame, value)
    if body.is_generator and not raised:
        value = generators.items(frame, value)
    elif value.type == types.NONE and (body.makes or frame.only_asserts):
        value = frame.read(body.parameters[0]) if body.makes else constant(True)
    route = changes.whole_route(frame, changes.as_part(frame, value))
    if value.type == types.NONE:
        frame.returns_none = True
    else:
        frame.returned.add(route)
        if body.locates and route and route.steps and not isinstance(index := route.steps[-1], int):
            value = after([value], index)
    value = tupled([constant(raised), value]) if body.reports else value
    captured = body.captured_by(body)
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
    names_class = isinstance(first, ast.Name) and first.id in frame.body.classes and static(frame, node.value)
    if isinstance(first, ast.Name) and (first.id in frame.body.functions or names_class):
        _define(frame, first.id)
        return
    restore, problems = frame.checkpoint(), len(frame.problems)
    in_part = isinstance(first, ast.Name) and cursors.is_read_in_part(frame, first.id)
    value = (cursors.opened if in_part else eagerness.for_later)(frame, node.value)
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
    is_named = isinstance(first, ast.Name) and value.type.changes_in_place and all(map(_is_store, node.targets[1:]))
    if len(node.targets) > 1 and is_named:
        # `item = table[key] = Item()`
        targets.assign(frame, first, value)
        for target in node.targets[1:]:
            targets.assign(frame, target, frame.expr(first))
        return
    if len(node.targets) > 1 and not isinstance(value, ir.Const):
        value = frame.spill(stored(value))
    start = len(frame.out)
    for target in node.targets:
        targets.assign(frame, target, value)
    if _is_swap(node) and _only_reorders(frame.out[start:]):
        frame.out[start:] = [replace(n, swaps=True) if isinstance(n, ir.Assign) else n for n in frame.out[start:]]


def _is_swap(node: ast.Assign) -> bool:
    """`xs[i], xs[j] = xs[j], xs[i]`, where the indexes do not depend on the items."""
    match node:
        case ast.Assign([ast.Tuple([ast.Subscript() as one, ast.Subscript() as other])], ast.Tuple(values)):
            inner = (part for each in (one, other) for side in (each.value, each.slice) for part in ast.walk(side))
            is_plain = all(isinstance(part, _ARITHMETIC) for part in inner if isinstance(part, ast.expr))
            is_crossed = [*map(ast.unparse, values)] == [ast.unparse(other), ast.unparse(one)]
            return is_plain and is_crossed and ast.unparse(one.value) == ast.unparse(other.value)
    return False


def _only_reorders(statements: Sequence[ir.Statement]) -> bool:
    """No method or property of the user's takes part."""
    return not any(isinstance(node, ir.Call) for node in ir.walk(*statements))


def _is_store(target: ast.expr) -> bool:
    """Whether assigning to it binds no variable."""
    binds = any(isinstance(node, ast.NamedExpr | ast.Call) for node in ast.walk(target))
    return isinstance(target, ast.Subscript | ast.Attribute) and not binds


@lower_statement.register
def _annotated(node: ast.AnnAssign, frame: Frame) -> None:
    if node.value and not exceptions.is_in_constructor(frame, node):
        targets.assign(frame, node.target, _as_annotated(frame, frame.expr(node.value), node.annotation))


def _as_annotated(frame: Frame, value: ir.Expr, annotation: ast.expr) -> ir.Expr:
    """Nothing else says that later values are to be of a union, or that a display is a `TypedDict`."""
    with contextlib.suppress(Refusal):
        wanted = read_type(evaluated(annotation, frame.body.definition.function.__globals__))
        if wanted.contains(types.UnionType, types.TypedDictType) and not value.type.is_abstract:
            return fitted(value, wanted) or value
    return value


@lower_statement.register
def _augmented(node: ast.AugAssign, frame: Frame) -> None:
    target, where, start = node.target, [], len(frame.out)
    if isinstance(target, ast.Subscript) and not isinstance(target.slice, ast.Slice):
        where = frame.operands([target.value, target.slice])
        if isinstance(where[0].type, DefaultDictType) or special_methods.defines(where[0].type, "__getitem__"):
            # Reading the item may change things, and Python evaluates the container and the key once.
            where[0] = changes.with_steady_keys(frame, where[0], "")
            if any(var.type.is_mutable for var in ir.free(where[1])):
                frame.evaluate(where[0])
                where[1] = frame.spill(where[1])
        current = frame.narrowed(targets.read_item(frame, *where))
        where[0] = frame.read(where[0].name) if isinstance(where[0], ir.Var) and where[0].type.is_view else where[0]
    elif isinstance(target, ast.Name):
        current = frame.expr(target)
    elif isinstance(target, ast.Attribute):
        where = [changes.place(frame, frame.expr(target.value))]
        if target.attr not in getattr(types.without_none(where[0].type), "fields", ()):
            where[0] = changes.with_steady_keys(frame, where[0], "")
        current = frame.narrowed(objects.attribute(frame, where[0], target.attr))
    else:
        raise Refusal(f"assigning to `{ast.unparse(target)}` has no model", "return a new value instead")
    *where, kept, operand = frame.operands([node.value], [*where, current])
    if types.without_none(current.type).is_unhashable:
        if kept is not current and not where and _assigns(frame.out[start:], current):
            raise Refusal("this assigns to the variable that it then changes", "give the right side a variable first")
        if where and not types.without_none(where[0].type).changes_in_place:
            raise Refusal("this changes an item of a tuple and then raises TypeError", "call a method of the item")
        if (
            where
            and not (isinstance(target, ast.Subscript) and targets.is_builtin(where[0]))
            and (kept is not current or not route_to(kept))
        ):
            raise Refusal("changing this in place has no model", "give it a variable, and call a method of that")
        frame.evaluate(changes.change(frame, ops.IN_PLACE[type(node.op)], kept, operand))
        if isinstance(target, ast.Attribute):
            checks.keeping(frame, settled(where[0]), "setattr")
        return
    value = special_methods.in_place(frame, node.op, kept, operand) or binary(frame, node.op, kept, operand)
    if isinstance(target, ast.Attribute):
        store_attribute(frame, settled(where[0]), target.attr, value)
    elif where:
        targets.store_item(frame, *where, value)
    else:
        targets.assign(frame, target, value)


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
        operands = frame.operands(parts)
        if delete is ops.DELETE_ITEM:
            targets.store_item(frame, *operands)
        else:
            changes.change(frame, delete, *operands)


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
