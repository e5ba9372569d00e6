"""Builtins whose number of arguments varies, or whose value depends on more than a row can say."""

from __future__ import annotations

import ast
import collections
import functools
import itertools
import math
import operator
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.identity import unshared
from pytest_code2lean.ir import effects, types
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.library import NotModelled, apply, identity
from pytest_code2lean.library.dead_values import matters
from pytest_code2lean.library.matching import after, iterate
from pytest_code2lean.library.sequences import FLATTEN, STRICT_ZIP
from pytest_code2lean.library.table import DEFAULTS, spelling_of
from pytest_code2lean.source.lowering.comprehensions import item_of, mapped
from pytest_code2lean.source.lowering.conditions import FALSE, TRUE, choose, is_none, truth
from pytest_code2lean.source.lowering.constants import constant, integer, listed, tupled
from pytest_code2lean.source.lowering.expressions import binary, field
from pytest_code2lean.source.lowering.frame import Frame, stored
from pytest_code2lean.source.lowering.helpers import Keywords

NO_PAIRS = ir.Display((), types.list_of(types.tuple_of(types.NEVER, types.NEVER)))
_OPERATORS = {
    operator.add: ast.Add(),
    operator.sub: ast.Sub(),
    operator.mul: ast.Mult(),
    operator.xor: ast.BitXor(),
    operator.or_: ast.BitOr(),
    operator.and_: ast.BitAnd(),
}


def special(frame: Frame, function: Any, args: Sequence[ir.Expr], keywords: Keywords) -> ir.Expr | None:
    def among(*functions: Callable[..., Any]) -> bool:
        return any(function is other for other in functions)

    if among(unshared) and not keywords:
        return identity.apart([stored(arg) for arg in args])
    if among(zip) and len(args) > 1 and dict(keywords) in ({}, {"strict": FALSE}, {"strict": TRUE}):
        return zipped(frame, args, strict=keywords.get("strict") == TRUE)
    if among(enumerate) and len(args) == 1 and keywords.keys() <= {"start"}:
        return apply("enumerate({0}, {1})", args[0], keywords.get("start", integer(0)))
    match None if keywords else args:
        case [] if among(list, set, frozenset, dict, tuple, collections.Counter):
            return apply(f"{spelling_of(function)}({{0}})", NO_PAIRS if function is dict else listed([]))
        case [] if among(int, bool, str):
            return constant(function())
        case [items] if among(collections.Counter) and items.type.kind == "optional":
            count = functools.partial(apply, "collections.Counter({0})")
            return choose(frame, is_none(items), lambda: count(listed([])), lambda: count(frame.narrowed(items)))
        case [stop] if among(range):
            return apply("range({0}, {1})", integer(0), stop)
        case [value] if among(bool):
            return truth(value)
        case [items] if among(iter):
            var, source = item_of(frame, items)
            return mapped(var, source, None, var)
        case [items] if among(all, any):
            var, source = item_of(frame, items)
            return ir.Quantify(function is all, var, source, truth(var))
        case [ir.Display(members) as value] if among(len) and value.type.kind == "iterator":
            return integer(len(members))
        case [value] if among(len) and value.type.is_tuple:
            return after([value], integer(len(value.type.args)))
        case [ir.Prim(args=(start, stop, *step)) as value] if among(len) and _is_range(value):
            if not (_is_small(start) and _is_small(stop)):
                frame.premises.add("`len` is given no range of more than `sys.maxsize` items")
            return apply("len(range({0}, {1}, {2}))", start, stop, *(step or [integer(1)]))
        case [value] if among(reversed) and value.type.kind == "iterator" and not _is_range(value):
            raise Refusal("Python cannot reverse an iterator", "make a list of it first")
        case [_, _, _, *_] if among(min, max, math.gcd, math.lcm, itertools.chain):
            pairwise = functools.partial(apply, f"{spelling_of(function)}({{0}}, {{1}})")
            return after([] if function is itertools.chain else args, functools.reduce(pairwise, args))
        case [items] if function == itertools.chain.from_iterable:
            var, source = item_of(frame, items)
            nested = mapped(var, source, None, iterate(var))
            return ir.Prim(FLATTEN, (nested,), replace(nested.type.item, name=nested.type.name))
        case [ir.Map() as items, *default] if among(next) and len(default) <= 1 and items.type.kind == "iterator":
            return _first(items, default)
        case [left, right] if among(*_OPERATORS):
            return binary(_OPERATORS[function], left, right)
    return None


def _is_range(value: ir.Expr) -> bool:
    return isinstance(value, ir.Prim) and value.op.python.startswith("range(")


def _is_small(end: ir.Expr) -> bool:
    """Between two such ends, a range has a length that `len` can give."""
    if isinstance(end, ir.Const):
        return bool(0 <= end.value <= sys.maxsize)
    return isinstance(end, ir.Prim) and end.op.python == "len({0})"


def zipped(frame: Frame, sources: Sequence[ir.Expr], *, strict: bool = False) -> ir.Expr:
    spelling = STRICT_ZIP.python if strict else "zip({0}, {1})"
    if len(sources) == 2:
        return apply(spelling, *sources)
    var, pairs = item_of(frame, apply(spelling, sources[0], zipped(frame, sources[1:], strict=strict)))
    rest = [field(field(var, 1), k) for k in range(len(sources) - 1)]
    return mapped(var, pairs, None, tupled([field(var, 0), *rest]))


def _first(items: ir.Map, default: Sequence[ir.Expr]) -> ir.Expr:
    """`next` of a generator. The model covers it where no item at all would raise, and no StopIteration is."""

    def outside(expr: ir.Expr) -> ir.Expr:
        if isinstance(expr, ir.Call) and not expr.total:
            raise effects.lazy_refusal()
        expr = ir.rebuild(expr, outside)
        if isinstance(expr, ir.Prim) and expr.op.raises:
            return replace(expr, op=replace(expr.op, raises=tuple((NotModelled, when) for _, when in expr.op.raises)))
        return expr

    each = replace(items, test=items.test and outside(items.test), element=outside(items.element))
    # Python does not read to the end, so a strict `zip` must stay outside the model, and not raise as in a list.
    found = ir.rebuild(apply("list({0})", each), lambda _: each)
    if default:
        return apply("next(iter({0}), {1})", found, *default)
    first = apply("{0}[{1}]", found, integer(0))
    assert isinstance(first, ir.Prim)
    return replace(first, op=replace(first.op, raises=((NotModelled, "{0} ≠ []"),)))


def spelt(name: str, first: int, args: Sequence[ir.Expr], keywords: Keywords) -> tuple[str, list[ir.Expr]]:
    """The spelling of a call in the table, and its operands. `first` is 1 for a method, whose object comes first."""
    if defaults := DEFAULTS.get(name):
        names = list(defaults)[len(args) - first :]
        if keywords.keys() <= set(names) and not any(defaults[each] is ... for each in names if each not in keywords):
            if any(map(effects.may_fail, keywords.values())) and sum(map(matters, keywords.values())) > 1:
                raise Refusal("several keyword arguments that may raise have no model", "give each a variable first")
            filled = {each: keywords.get(each) or constant(defaults[each]) for each in names}
            keywords = {each: filled.pop(each) for each in ("signed",) if each in filled}
            args = [*args, *filled.values()]
    slots = [f"{{{k}}}" for k in range(first, len(args))]
    slots += [f"{keyword}={{{k}}}" for k, keyword in enumerate(keywords, len(args))]
    return f"{name}({', '.join(slots)})", [*args, *keywords.values()]
