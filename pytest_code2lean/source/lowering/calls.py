"""Calls: what is called, and the builtins that take a function."""

from __future__ import annotations

import ast
import collections
import dataclasses
import enum
import functools
import inspect
import itertools
import logging
import operator
import sys
import typing
from collections.abc import Callable, Sequence
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import (
    Constantly,
    DefaultDictType,
    DictType,
    ListType,
    OptionalType,
    UnorderedListType,
)
from pytest_code2lean.library import apply, rounding
from pytest_code2lean.library.dead_values import matters
from pytest_code2lean.library.dicts import is_factory
from pytest_code2lean.library.enums import enum_attribute, is_mixed_in
from pytest_code2lean.library.families import ANNOTATIONS
from pytest_code2lean.library.fitting import after
from pytest_code2lean.library.functions import CallableType
from pytest_code2lean.library.loggers import LOGGER
from pytest_code2lean.library.matching import unreachable
from pytest_code2lean.library.patterns.values import PATTERN
from pytest_code2lean.source.checks.conditions import accepts
from pytest_code2lean.source.definitions import is_python
from pytest_code2lean.source.inference import evaluated
from pytest_code2lean.source.lowering import (
    changes,
    checks,
    construction,
    cursors,
    dates,
    floats,
    generators,
    instances,
    keyed,
    objects,
    passed_functions,
    reductions,
    regular_expressions,
    sort_keys,
    special_methods,
    starred,
    targets,
)
from pytest_code2lean.source.lowering.attributes import present, store_attribute
from pytest_code2lean.source.lowering.builtins import NO_PAIRS, operation_for, special, zipped
from pytest_code2lean.source.lowering.comprehension_loops import or_as_loops
from pytest_code2lean.source.lowering.comprehensions import binding, item_of, mapped, quantifier
from pytest_code2lean.source.lowering.conditions import choose, test, truth
from pytest_code2lean.source.lowering.constants import (
    constant,
    listed,
    static,
    tupled,
)
from pytest_code2lean.source.lowering.context import Keywords
from pytest_code2lean.source.lowering.expressions import field
from pytest_code2lean.source.lowering.formatting import Template, template
from pytest_code2lean.source.lowering.frame import Frame, lower_expression, stored
from pytest_code2lean.source.lowering.helpers import call_function, call_nested
from pytest_code2lean.source.lowering.lexical import Body
from pytest_code2lean.source.lowering.printing import is_logging, logged, printed
from pytest_code2lean.source.lowering.standard import standard_call, standard_method

_KEEP_OUTSIDE = "do it in the caller, and pass the outcome as an argument"
_PLAINLY = "write this step in plain Python"
_EMPTY: dict[type, type] = {ListType: list, DictType: dict, types.SetType: set, types.FrozenSetType: frozenset}
_IMPURE_MODULES = {"io", "_io", "logging", "os", "posix", "random", "_random", "socket", "subprocess", "time", "uuid"}


@lower_expression.register
def _call(node: ast.Call, frame: Frame) -> ir.Expr:
    if isinstance(node.func, ast.Name) and (found := static(frame, node.func)) and found.value is print:
        return printed(frame, node)
    if is_logging(frame, node.func):
        return logged(frame, node)
    if any(isinstance(arg, ast.Starred) for arg in node.args) or any(k.arg is None for k in node.keywords):
        return _with_stars(frame, node)
    match node.func:
        case ast.Attribute(ast.Call(maker, [], []), name) if (found := static(frame, maker)) and found.value is super:
            values = frame.operands([*node.args, *(keyword.value for keyword in node.keywords)])
            passed = {str(each.arg): value for each, value in zip(node.keywords, values[len(node.args) :], strict=True)}
            return objects.call_inherited(frame, name, values[: len(node.args)], passed)
        case ast.Attribute(ast.Name(name), "sort") if _is_unordered_list(frame, name) and not node.args + node.keywords:
            unsorted = frame.expr(node.func.value)
            if any(unsorted in ir.walk(items) for other, items in frame.scope.iterators if other != name):
                raise Refusal(f"`{name}` is sorted here, and may be read under another name", "use `sorted`")
            frame.assign(name, apply(ops.SORTED, unsorted))
            return constant(None)
        case ast.Attribute(ast.IfExp(condition, ast.Name() as one, ast.Name() as other), "pop" | "append" as name):
            # As `one.pop() if condition else other.pop()`, in which no list gets a second name.
            methods = (ast.copy_location(ast.Attribute(each, name, ast.Load()), node) for each in (one, other))
            yes, no = (ast.copy_location(ast.Call(each, node.args, node.keywords), node) for each in methods)
            return choose(frame, test(frame, condition), lambda: frame.expr(yes), lambda: frame.expr(no))
    if formatted := template(frame, node):
        return formatted.text()
    found = static(frame, node.func)
    function = found.value if found else None
    if matched := regular_expressions.call(frame, node, function):
        return matched
    named = {keyword.arg: keyword.value for keyword in node.keywords if keyword.arg}
    if _drains(function, node):
        frame.drained.add(node.args[0])
    if function is int or (isinstance(function, type) and issubclass(function, enum.IntEnum)):
        frame.numbers.update(node.args)
    if node in frame.numbers and any(function is f for f in (min, max)):
        frame.numbers.update(node.args)
    match node.args:
        case [only] if not named and any(function is f for f in (all, any, bool)):
            return test(frame, only) if function is bool else quantifier(frame, function is all, only)
        case [only] if function is accepts:
            return checks.accepted(frame, only)
        case [only] if not named and function is not None and any(function is f for f in rounding.ROUNDINGS):
            if rounded := floats.rounded(frame, function, only):
                return rounded
        case [action, *sources] if sources and not named and (function is map or function is filter):
            return or_as_loops(
                frame,
                lambda: _each(frame, function is filter, action, frame.operands(sources)),
                lambda: _mapped_in_a_loop(frame, node, function is filter),
            )
        case [action, items, *initial] if function is functools.reduce and not named and len(initial) <= 1:
            return reductions.reduced(
                frame, node, functools.partial(_applied, frame, action), *frame.operands([items, *initial])
            )
        case [value, classes] if function is isinstance and not named:
            return instances.is_instance(frame.expr(value), instances.classes_of(frame, classes))
        case [_, value] if function is typing.cast and not named:
            return frame.expr(value)
        case [_, _] if function is iter and not named and (items_until := cursors.until_sentinel(frame, node)):
            return items_until
        case [factory] if function is collections.defaultdict and not named:
            return _default_dict(frame, factory)
    method = node.func if found is None and isinstance(node.func, ast.Attribute) else None
    takes_key = any(function is f for f in (sorted, min, max)) or (method and method.attr == "sort")
    key = named.pop("key", None) if takes_key else None
    receiver = [frame.expr(method.value)] if method else []
    start = len(frame.out)
    written = [*node.args, *named.values()]
    if _takes_functions(function, node.func, receiver):
        written = [passed_functions.argument(frame, each) for each in written]
    is_fold = any(function is f for f in (sum, min, max)) and _drains(function, node) and not frame.body.judges
    restore = frame.checkpoint() if is_fold else None
    values = frame.operands(written, receiver)
    if restore and values[0].type.contains(types.DecimalType):
        # A step on a `Decimal` may raise, and then a generator is read no further.
        restore()
        frame.drained.discard(node.args[0])
        values = frame.operands(written, receiver)
    if receiver and isinstance(receiver[0].type, OptionalType) and frame.out[start:]:
        # Python looks the method up before it evaluates an argument that changes something.
        frame.out.insert(start, ir.Evaluate(present(receiver[0]), line=frame.line))
    args, keywords = (
        values[: len(values) - len(named)],
        dict(zip(named, values[len(values) - len(named) :], strict=True)),
    )
    if node in frame.numbers and any(function is f for f in (min, max)) and args[1:] and not (keywords or key):
        args = [enum_attribute(arg, "value") if is_mixed_in(arg.type) else arg for arg in args]
    is_pair = len(args) == 2 and args[0].type == args[1].type and not (keywords or key or any(map(matters, args)))
    if is_pair and is_mixed_in(args[0].type) and any(function is f for f in (min, max)):
        return ir.Cond(apply(ops.LESS if function is min else ops.GREATER, *args[::-1]), args[1], args[0], args[0].type)
    if method and method.attr == "get" and len(args) == 3 and node in frame.body.only_read:
        args = [*args[:2], _empty_like(args[0], args[2])]
    if function and not keywords and not key and (read := cursors.call(frame, node, function, args)):
        return read
    args = special_methods.iterables(frame, function, args)
    if args and any(function is f for f in (sum, min, max)) and args[0].type.contains(types.DecimalType):
        args[0] = reductions.between_steps(frame, args[0])
    if function is sum and len(args) == 2 and not keywords and special_methods.defines(args[1].type, "__add__"):
        return reductions.reduced(frame, node, functools.partial(_applied, frame, frame.named(operator.add)), *args)
    if takes_key and args and not key:
        key = sort_keys.key_for(frame, args, is_greatest=function is max)
    if key and ast.unparse(key) != "None":
        verb = "sort" if method else function.__name__  # type: ignore[union-attr]
        return reductions.with_key(frame, verb, key, functools.partial(_applied, frame, key), args, keywords)
    # Only a plain call of the helper itself: a cache or a class would keep the generator.
    frame.calling = node if inspect.isfunction(function) or found is None else None
    try:
        return _method(frame, method.attr, args, keywords) if method else invoke(frame, node.func, args, keywords)
    finally:
        frame.calling = None


def _empty_like(table: ir.Expr, default: ir.Expr) -> ir.Expr:
    """For `x in table.get(key, ())`: where it is only read, one empty container is as good as another."""
    held = table.type.args[-1] if isinstance(table.type, DictType) else types.NEVER
    is_empty = default in (tupled([]), listed([]), constant(()))
    return constant(_EMPTY[type(held)]()) if is_empty and type(held) in _EMPTY else default


def _is_unordered_list(frame: Frame, name: str) -> bool:
    held = dict(frame.scope.iterators).get(name)
    return name not in frame.bound and held is not None and isinstance(held.type, UnorderedListType)


def _drains(function: Any, call: ast.Call) -> bool:
    """Whether it takes all the items of its first argument before anything else is evaluated, or could fail."""
    match call.func:
        case ast.Attribute(ast.Constant(str()), "join"):
            return len(call.args) == 1
    rest = [*call.args[1:], *(keyword.value for keyword in call.keywords)]
    is_first = len(call.args) == 1 or (function is sum and len(call.args) == 2)
    literal = all(isinstance(each, ast.Constant) for each in rest)
    return is_first and literal and any(function is f for f in generators.DRAINING)


def _takes_functions(function: Any, callee: ast.expr, receiver: Sequence[ir.Expr]) -> bool:
    if [each.type for each in receiver] == [PATTERN]:
        return True
    if function is None:
        return isinstance(callee, ast.Name) or (
            isinstance(callee, ast.Attribute) and bool(receiver and types.without_none(receiver[0].type).cls)
        )
    is_users = (
        inspect.isfunction(function) and str(function.__module__).partition(".")[0] not in sys.stdlib_module_names
    )
    return is_users or function is itertools.accumulate


def _with_stars(frame: Frame, node: ast.Call) -> ir.Expr:
    if (found := static(frame, node.func)) and any(found.value is f for f in starred.VARIADIC) and not node.keywords:
        arguments = frame.expr(ast.copy_location(ast.List(node.args, ast.Load()), node))
        return starred.variadic(frame, found.value, arguments)
    return frame.expr(starred.spread(frame, node))


def invoke(frame: Frame, callee: ast.expr, args: Sequence[ir.Expr], keywords: Keywords) -> ir.Expr:
    """Call what an expression names, on values."""
    if (found := static(frame, callee)) and isinstance(found.value, Body):
        return call_nested(frame, found.value, args, keywords)
    if found:
        return _object(frame, found.value, ast.unparse(callee), args, keywords)
    match callee:
        case ast.Lambda(ast.arguments([], names, None, [], [], None, []), body) if len(names) == len(args):
            if any(
                arg.type.is_mutable and not all(isinstance(n, ir.Var | ir.Field) for n in ir.walk(arg)) for arg in args
            ):
                raise Refusal("a lambda that is called on a new container has no model", "give that a variable first")
            with binding(frame, {name.arg: arg for name, arg in zip(names, args, strict=True)}):
                return after(args, frame.expr(body))
        case ast.Call(maker, [ast.Constant(key)], []) if len(args) == 1 and (found := static(frame, maker)):
            if found.value is operator.itemgetter:
                return targets.read_item(frame, args[0], constant(key))
            if found.value is operator.attrgetter and str(key).isidentifier():
                return objects.attribute(frame, args[0], str(key))
        case ast.Name(name) if name not in frame.bound and (owner := frame.body.owner(name)):
            if name in owner.functions:
                return call_nested(frame, owner.functions[name], args, keywords)
        case ast.Attribute(ast.Name() | ast.Constant() as receiver, name):
            return _method(frame, name, [frame.expr(receiver), *args], keywords)
        case ast.Subscript(generic) if (found := static(frame, generic)) and isinstance(found.value, type):
            given = evaluated(callee, frame.body.definition.function.__globals__)
            if typing.get_origin(given) is found.value and not ops.is_function(found.value):
                return construction.construct(frame, given, args, keywords)
    if isinstance(callee, ast.Name):
        restore, value = frame.checkpoint(), frame.expr(callee)
        if value.type.contains(CallableType) or special_methods.defines(value.type, "__call__"):
            return objects.call_value(frame, value, args, keywords)
        restore()
    raise Refusal(f"calling `{ast.unparse(callee)}` has no model", "call a function by its name")


def _method(frame: Frame, name: str, args: Sequence[ir.Expr], keywords: Keywords) -> ir.Expr:
    args = [present(args[0]), *args[1:]]
    if isinstance(args[0].type, types.UnionType):
        return objects.method_of_union(
            frame, name, args[0], lambda own: _method(frame, name, [own, *args[1:]], keywords)
        )
    if matched := regular_expressions.method(frame, name, args, keywords):
        return matched
    if isinstance(args[0].type, types.TypedDictType) and not keywords:
        return keyed.method(frame, name, args)
    if name == "_replace" and args[0].type.is_tuple and not args[1:]:
        return construction.replaced(frame, args[0], keywords)
    if args[0].type.cls and (found := objects.call_method(frame, name, args, keywords)):
        return found
    if name == "update" and keywords and not args[1:] and type(args[0].type) is DictType:
        pairs = listed([tupled([constant(key), stored(value)]) for key, value in keywords.items()])
        args, keywords = [args[0], apply(ops.DICT, pairs)], {}
    if found := dates.method(name, args, keywords):
        return found
    if name == "setdefault" and len(args) == 3 and not keywords:
        return changes.with_default(frame, *args)
    if name == "append" and len(args) == 2 and not keywords and type(args[0].type) is ListType:
        return targets.append(frame, *args)
    if not keywords and (found := standard_method(frame, name, args)):
        return found
    op, operands = operation_for(name, args, keywords)
    return changes.change(frame, op, *operands)


def _object(frame: Frame, function: Any, written: str, args: Sequence[ir.Expr], keywords: Keywords) -> ir.Expr:
    module = getattr(function, "__module__", None) or type(getattr(function, "__self__", None)).__module__
    match args:
        case [instance, ir.Const(str(name)), value] if function is object.__setattr__ and not matters(instance):
            store_attribute(frame, instance, name, value, forced=True)
            return constant(None)
    if function is logging.getLogger and [arg.type for arg in args] in ([], [types.STR]) and not keywords:
        return after(args, LOGGER)
    if any(function is f for f in (print, open, input)) or module in _IMPURE_MODULES:
        raise Refusal(f"`{written}` depends on or changes the world outside the function", _KEEP_OUTSIDE)
    if dead := unreachable([*args, *keywords.values()]):
        return dead
    if not keywords and (found := special_methods.builtin(frame, function, args)):
        return found
    if found := standard_call(frame, function, args, keywords):
        return found
    if found := dates.call(function, args, keywords):
        return found
    if not is_python(function) and any(arg.type == passed_functions.FUNCTION for arg in (*args, *keywords.values())):
        raise Refusal("a function or class used as a value has no model", "call it directly")
    if found := special(frame, function, args, keywords):
        return found
    if isinstance(function, typing.NewType) and len(args) == 1 and not keywords:
        return args[0]
    if function is dataclasses.replace and len(args) == 1 and not args[0].type.is_tuple:
        return construction.replaced(frame, args[0], keywords)
    if function is str and len(args) == 1 and not keywords:
        return Template.of(args[0]).text()
    if ops.is_function(function):
        op, operands = operation_for(function, args, keywords)
        return changes.change(frame, op, *operands)
    owner = getattr(function, "__objclass__", None)
    if owner in ANNOTATIONS and args and type(args[0].type) is ANNOTATIONS[owner].of:
        return _method(frame, function.__name__, args, keywords)
    if module == "math":
        raise Refusal(f"`{written}` has no exact model on floats", "do it in the caller, and pass the outcome")
    if str(module).partition(".")[0] in sys.stdlib_module_names:
        return _from_library(frame, function, written, args, keywords)
    if isinstance(function, type):
        return construction.construct(frame, function, args, keywords)
    if is_python(function) and not isinstance(function, property):
        return call_function(frame, function, args, keywords)
    raise Refusal(f"`{written}` has no model", _PLAINLY)


def _from_library(frame: Frame, function: Any, written: str, args: Sequence[ir.Expr], keywords: Keywords) -> ir.Expr:
    """Some of the standard library is plain Python. Of the rest, the user's own line is what to report."""
    if is_python(function):
        call = call_function(frame, function, args, keywords)
        if not frame.program.refuses(call):
            return call
    raise Refusal(f"`{written}` has no model", _PLAINLY)


def _default_dict(frame: Frame, factory: ast.expr) -> ir.Expr:
    made: Callable[[], object] | None = None
    if (found := static(frame, factory)) and is_factory(found.value):
        made = found.value
    elif isinstance(factory, ast.Lambda) and not ast.unparse(factory.args):
        names = {node.id for node in ast.walk(factory.body) if isinstance(node, ast.Name)}
        with binding(frame, {}):
            value = frame.expr(factory.body)
        if isinstance(value, ir.Const) and not value.type.cls and not any(map(frame.body.owner, names)):
            made = Constantly(value.value, value.type)
    if made is None:
        what = "a defaultdict has a model only with a class, or a lambda that gives a constant"
        raise Refusal(what, "use `dict.get` or `setdefault`")
    empty = apply(ops.DICT, NO_PAIRS)
    return ir.Widen(empty, DefaultDictType(empty.type.args, made))


def _applied(frame: Frame, action: ast.expr, args: Sequence[ir.Expr]) -> ir.Expr:
    with binding(frame, {}):
        return stored(invoke(frame, action, args, {}))


def _each(frame: Frame, filters: bool, action: ast.expr, sources: Sequence[ir.Expr]) -> ir.Expr:
    """`map` and `filter`."""
    var, source = item_of(frame, sources[0] if len(sources) == 1 or filters else zipped(frame, sources))
    if filters and len(sources) > 1:
        raise Refusal("`filter` takes one iterable")
    if filters:
        return mapped(
            frame,
            var,
            source,
            truth(frame, var if ast.unparse(action) == "None" else _applied(frame, action, [var])),
            var,
        )
    args = [var] if len(sources) == 1 else [field(var, k) for k in range(len(sources))]
    return mapped(frame, var, source, None, _applied(frame, action, args))


def _mapped_in_a_loop(frame: Frame, node: ast.Call, filters: bool) -> ir.Expr:
    """`map` of a method that changes something, where all the items are read at once."""
    action, *sources = node.args
    owner = action.value if isinstance(action, ast.Attribute) else action
    if filters or sources[1:] or node not in frame.drained or not isinstance(owner, ast.Name):
        return _each(frame, filters, action, frame.operands(sources))
    item, target = (ast.copy_location(ast.Name("mapped'", use), node) for use in (ast.Load(), ast.Store()))
    each = ast.copy_location(ast.Call(action, [item], []), node)
    whole = ast.copy_location(ast.GeneratorExp(each, [ast.comprehension(target, sources[0], [], 0)]), node)
    frame.drained.add(whole)
    return frame.expr(whole)
