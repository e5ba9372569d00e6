"""Calls: what is called, and the builtins that are more than a row of the table."""

from __future__ import annotations

import ast
import functools
import math
from collections.abc import Callable, Sequence
from typing import Any

from pytest_code2lean.primitives import apply
from pytest_code2lean.primitives.matching import after, unreachable
from pytest_code2lean.primitives.sequences import BY_KEY
from pytest_code2lean.primitives.table import spelling_of
from pytest_code2lean.primitives.values import required
from pytest_code2lean.source import effects, ir, types
from pytest_code2lean.source.definitions import is_python
from pytest_code2lean.source.lowering import targets
from pytest_code2lean.source.lowering.comprehensions import binding, item_of, mapped, quantifier
from pytest_code2lean.source.lowering.conditions import FALSE, test, truth
from pytest_code2lean.source.lowering.constants import NO_FLOATS, integer, listed, static, tupled
from pytest_code2lean.source.lowering.expressions import field
from pytest_code2lean.source.lowering.frame import Frame, lower_expression, stored
from pytest_code2lean.source.lowering.helpers import Keywords, call_function, call_nested
from pytest_code2lean.source.problems import Refusal

_KEEP_OUTSIDE = "do it in the caller, and pass the outcome as an argument"
_IMPURE_MODULES = {"io", "_io", "logging", "os", "posix", "random", "_random", "socket", "subprocess", "time", "uuid"}


@lower_expression.register
def _call(node: ast.Call, frame: Frame) -> ir.Expr:
    if any(isinstance(arg, ast.Starred) for arg in node.args) or any(k.arg is None for k in node.keywords):
        raise Refusal("`*` and `**` in a call have no model", "write each argument out")
    found = static(frame, node.func)
    function = found.value if found else None
    named = {keyword.arg: keyword.value for keyword in node.keywords if keyword.arg}
    match node.args:
        case [only] if not named and any(function is f for f in (all, any, bool)):
            return test(frame, only) if function is bool else quantifier(frame, function is all, only)
        case [action, *sources] if sources and not named and (function is map or function is filter):
            return _each(frame, function is filter, action, frame.operands(sources))
    method = node.func if found is None and isinstance(node.func, ast.Attribute) else None
    takes_key = any(function is f for f in (sorted, min, max)) or (method and method.attr == "sort")
    key = named.pop("key", None) if takes_key else None
    values = frame.operands([*([method.value] if method else []), *node.args, *named.values()])
    args, keywords = (
        values[: len(values) - len(named)],
        dict(zip(named, values[len(values) - len(named) :], strict=True)),
    )
    if key and ast.unparse(key) != "None":
        return _with_key(frame, "sort" if method else function.__name__, key, args, keywords)  # type: ignore[union-attr]
    return _method(frame, method.attr, args, keywords) if method else invoke(frame, node.func, args, keywords)


def invoke(frame: Frame, callee: ast.expr, args: Sequence[ir.Expr], keywords: Keywords) -> ir.Expr:
    """Call what an expression names, on values."""
    if found := static(frame, callee):
        return _object(frame, found.value, ast.unparse(callee), args, keywords)
    match callee:
        case ast.Lambda(ast.arguments([], names, None, [], [], None, []), body) if len(names) == len(args):
            if any(
                arg.type.contains(*types.MUTABLE) and not all(isinstance(n, ir.Var | ir.Field) for n in ir.walk(arg))
                for arg in args
            ):
                raise Refusal("a lambda that is called on a new container has no model", "give that a variable first")
            with binding(frame, {name.arg: arg for name, arg in zip(names, args, strict=True)}):
                return after(args, frame.expr(body))
        case ast.Name(name) if name not in frame.bound and (owner := frame.body.owner(name)):
            if name in owner.functions:
                return call_nested(frame, owner.functions[name], args, keywords)
        case ast.Attribute(ast.Name() | ast.Constant() as receiver, name):
            return _method(frame, name, [frame.expr(receiver), *args], keywords)
    raise Refusal(f"calling `{ast.unparse(callee)}` has no model", "call a function by its name")


def _spelling(name: str, first: int, args: Sequence[ir.Expr], keywords: Keywords) -> str:
    slots = [f"{{{k}}}" for k in range(first, len(args))]
    slots += [f"{keyword}={{{k}}}" for k, keyword in enumerate(keywords, len(args))]
    return f"{name}({', '.join(slots)})"


def _method(frame: Frame, name: str, args: Sequence[ir.Expr], keywords: Keywords) -> ir.Expr:
    receiver, *rest = args
    if receiver.type.kind == "optional":
        receiver = ir.Prim(required(AttributeError), (receiver,), receiver.type.item)
    return targets.change(frame, _spelling(f"{{0}}.{name}", 1, args, keywords), receiver, *rest, *keywords.values())


def _object(frame: Frame, function: Any, written: str, args: Sequence[ir.Expr], keywords: Keywords) -> ir.Expr:
    module = getattr(function, "__module__", None) or type(getattr(function, "__self__", None)).__module__
    if any(function is f for f in (print, open, input)) or module in _IMPURE_MODULES:
        raise Refusal(f"`{written}` depends on or changes the world outside the function", _KEEP_OUTSIDE)
    if dead := unreachable([*args, *keywords.values()]):
        return dead
    if not keywords and (special := _special(frame, function, args)):
        return special
    if function is enumerate and list(keywords) == ["start"]:
        args, keywords = [*args, keywords["start"]], {}
    if name := spelling_of(function):
        return targets.change(frame, _spelling(name, 0, args, keywords), *args, *keywords.values())
    owner = getattr(function, "__objclass__", None)
    if owner in (str, bytes, list, dict, set) and args and args[0].type.kind == owner.__name__:
        return _method(frame, function.__name__, args, keywords)
    if is_python(function):
        return call_function(frame, function, args, keywords)
    if function is float or module == "math":
        raise Refusal(f"`{written}` works on floats, and {NO_FLOATS[0]}", NO_FLOATS[1])
    raise Refusal(f"`{written}` has no model", "write this step in plain Python")


def _special(frame: Frame, function: Any, args: Sequence[ir.Expr]) -> ir.Expr | None:
    """Builtins whose number of arguments varies, or whose value depends on more than a row can say."""

    def among(*functions: Callable[..., Any]) -> bool:
        return any(function is other for other in functions)

    match args:
        case [] if among(list, set, dict, tuple):
            return apply(function.__name__ + "({0})", listed([]) if function is not dict else _NO_PAIRS)
        case [stop] if among(range):
            return apply("range({0}, {1})", integer(0), stop)
        case [items] if among(enumerate):
            return apply("enumerate({0}, {1})", items, integer(0))
        case [value] if among(bool):
            return truth(value)
        case [items] if among(all, any):
            var, source = item_of(frame, items)
            return ir.Quantify(function is all, var, source, truth(var))
        case [value] if among(len) and value.type.kind == "tuple":
            return after([value], integer(len(value.type.args)))
        case [value] if among(reversed) and value.type.kind == "iterator" and not _is_range(value):
            raise Refusal("Python cannot reverse an iterator", "make a list of it first")
        case [_, _, _, *_] if among(min, max, math.gcd, math.lcm):
            return after(
                args, functools.reduce(lambda a, b: apply(f"{spelling_of(function)}({{0}}, {{1}})", a, b), args)
            )
        case [first, second, *rest] if rest and among(zip):
            return _zipped(frame, [first, second, *rest])
    return None


_NO_PAIRS = ir.Display((), types.list_of(types.tuple_of(types.NEVER, types.NEVER)))


def _is_range(value: ir.Expr) -> bool:
    return isinstance(value, ir.Prim) and value.op.python.startswith("range(")


def _zipped(frame: Frame, sources: Sequence[ir.Expr]) -> ir.Expr:
    if len(sources) == 2:
        return apply("zip({0}, {1})", *sources)
    var, pairs = item_of(frame, apply("zip({0}, {1})", sources[0], _zipped(frame, sources[1:])))
    rest = [field(field(var, 1), k) for k in range(len(sources) - 1)]
    return mapped(var, pairs, None, tupled([field(var, 0), *rest]))


def _applied(frame: Frame, action: ast.expr, args: Sequence[ir.Expr]) -> ir.Expr:
    with binding(frame, {}):
        return stored(invoke(frame, action, args, {}))


def _each(frame: Frame, filters: bool, action: ast.expr, sources: Sequence[ir.Expr]) -> ir.Expr:
    """`map` and `filter`."""
    var, source = item_of(frame, sources[0] if len(sources) == 1 or filters else _zipped(frame, sources))
    if filters and len(sources) > 1:
        raise Refusal("`filter` takes one iterable")
    if filters:
        return mapped(var, source, truth(var if ast.unparse(action) == "None" else _applied(frame, action, [var])), var)
    args = [var] if len(sources) == 1 else [field(var, k) for k in range(len(sources))]
    return mapped(var, source, None, _applied(frame, action, args))


def _with_key(frame: Frame, name: str, key: ast.expr, args: Sequence[ir.Expr], keywords: Keywords) -> ir.Expr:
    """The table's rows take each item paired with its key."""
    if not args or (len(args) > 1 and name.startswith("sort")):
        raise Refusal(f"`{name}` takes one iterable")
    if any(map(effects.may_fail, keywords.values())):
        raise Refusal("an argument beside `key` that may raise has no model", "give it a variable first")
    var, source = item_of(frame, args[0] if len(args) == 1 else listed(args))
    pairs = mapped(var, source, None, tupled([_applied(frame, key, [var]), var]))
    if name == "sort":
        ordered = apply(BY_KEY["sorted"], pairs, keywords.get("reverse", FALSE))
        if set(keywords) - {"reverse"} or args[0].type.kind not in ("list", "never"):
            raise Refusal("this call of `sort` has no model")
        return targets.change(frame, "{0}[:] = {1}", args[0], ordered)
    if name == "sorted" and set(keywords) <= {"reverse"}:
        return apply(BY_KEY[name], pairs, keywords.get("reverse", FALSE))
    if keywords:
        raise Refusal(f"`{name}` with `key` and `{next(iter(keywords))}` has no model", "test for emptiness first")
    return apply(BY_KEY[name], pairs)
