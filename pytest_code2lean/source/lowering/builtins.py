"""Builtins whose number of arguments varies, or whose value depends on more than a row can say."""

from __future__ import annotations

import ast
import collections
import copy
import functools
import itertools
import math
import operator
import re
import sys
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.identity import unshared
from pytest_code2lean.ir import effects, types
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.operations import Operation
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.ir.types import DeclaredType, DictType, IteratorType, ListType, ObjectType, OptionalType, SetType
from pytest_code2lean.library import apply, identity
from pytest_code2lean.library.cursors import CursorType
from pytest_code2lean.library.dead_values import is_for_cost, matters
from pytest_code2lean.library.dicts import VIEWS
from pytest_code2lean.library.fitting import after
from pytest_code2lean.library.functions import CallableType
from pytest_code2lean.library.matching import iterate, raising
from pytest_code2lean.library.optionals import required
from pytest_code2lean.library.table import unlisted
from pytest_code2lean.source import records
from pytest_code2lean.source.lineages import heirs_of
from pytest_code2lean.source.lowering.comprehensions import flattened, item_of, mapped
from pytest_code2lean.source.lowering.conditions import FALSE, TRUE, by_member, choose, compare, is_none, truth
from pytest_code2lean.source.lowering.constants import constant, integer, listed, tupled
from pytest_code2lean.source.lowering.context import Keywords
from pytest_code2lean.source.lowering.eagerness import has_calls, outside, unfailing
from pytest_code2lean.source.lowering.expressions import binary, field
from pytest_code2lean.source.lowering.frame import Frame, stored
from pytest_code2lean.source.lowering.selections import selection
from pytest_code2lean.source.stores import assigned_by

NO_PAIRS = ir.Display((), types.list_of(types.tuple_of(types.NEVER, types.NEVER)))
_OPERATORS = {
    operator.add: ast.Add(),
    operator.sub: ast.Sub(),
    operator.mul: ast.Mult(),
    operator.xor: ast.BitXor(),
    operator.or_: ast.BitOr(),
    operator.and_: ast.BitAnd(),
    operator.floordiv: ast.FloorDiv(),
    operator.mod: ast.Mod(),
}
_COMPARISONS = {
    operator.eq: ast.Eq(),
    operator.ne: ast.NotEq(),
    operator.lt: ast.Lt(),
    operator.le: ast.LtE(),
    operator.gt: ast.Gt(),
    operator.ge: ast.GtE(),
}


def special(frame: Frame, function: Any, args: Sequence[ir.Expr], keywords: Keywords) -> ir.Expr | None:
    def among(*functions: Callable[..., Any]) -> bool:
        return any(function is other for other in functions)

    if among(unshared) and not keywords:
        return identity.apart([stored(arg) for arg in args])
    if among(zip) and len(args) > 1 and dict(keywords) in ({}, {"strict": FALSE}, {"strict": TRUE}):
        return zipped(frame, [unfailing(frame, arg) for arg in args], strict=keywords.get("strict") == TRUE)
    if among(enumerate) and len(args) == 1 and keywords.keys() <= {"start"}:
        return apply(ops.ENUMERATE, unfailing(frame, args[0]), keywords.get("start", integer(0)))
    match None if keywords else args:
        case [] if among(list, set, frozenset, dict, tuple, collections.Counter, collections.OrderedDict):
            return apply(ops.find_call(function, 1), NO_PAIRS if among(dict, collections.OrderedDict) else listed([]))
        case [] if among(int, bool, float, str):
            return constant(function())
        case [items] if among(collections.Counter) and isinstance(items.type, OptionalType):
            count = functools.partial(apply, ops.COUNTER)
            return choose(frame, is_none(items), lambda: count(listed([])), lambda: count(frame.narrowed(items)))
        case [ir.Const(str(text))] if among(float) and re.fullmatch("[-+]?(inf|infinity|nan)", text.lower()):
            return constant(float(text))
        case [value] if among(copy.deepcopy) and value.type.contains(types.GenericType):
            raise Refusal(
                "a deep copy of a type variable's value has no model: it need not be equal", "use `copy.copy`"
            )
        case [value] if among(copy.copy, copy.deepcopy) and value.type.contains(ObjectType) and not is_for_cost():
            if _is_copied_plainly(value.type) and among(copy.deepcopy):
                return ir.Prim(unlisted(ops.DEEP_COPY, [value.type], value.type, "{0}"), (value,), value.type)
            if _is_copied_plainly(value.type) and isinstance(value.type, ObjectType):
                return ir.Display(tuple(ir.Field(value, *each) for each in enumerate(value.type.args)), value.type)
            if among(copy.copy) and type(value.type) in (ListType, DictType):
                return apply(ops.COPY, value)
        case [value] if among(copy.copy, copy.deepcopy) and type(value.type) in (ListType, SetType, DictType):
            if function is copy.copy or not any(
                arg.is_mutable or arg.contains(DeclaredType) for arg in value.type.args
            ):
                return apply(ops.COPY, value)
        case [lists, ir.Display(()) as start] if among(sum) and type(start.type) is ListType:
            var, source = item_of(frame, lists)
            if type(var.type) is ListType:
                return apply(ops.LIST, flattened(mapped(frame, var, source, None, iterate(var))))
        case [value] if among(int) and value.type == types.optional(types.STR):
            return apply(ops.INT, ir.Prim(required(TypeError), (value,), types.STR))
        case [value] if among(int) and value.type == types.union_of([types.INT, types.STR]):
            return by_member(frame, value, functools.partial(apply, ops.INT))
        case [stop] if among(range):
            return apply(ops.RANGE, integer(0), stop)
        case [value] if among(bool):
            return truth(frame, value)
        case [items] if among(iter):
            var, source = item_of(frame, items)
            return mapped(frame, var, source, None, var)
        case [items] if among(all, any):
            var, source = item_of(frame, items)
            return ir.Quantify(function is all, var, source, truth(frame, var))
        case [ir.Display(members) as value] if among(len) and isinstance(value.type, IteratorType):
            return integer(len(members))
        case [value] if among(len) and value.type.is_tuple:
            return after([value], integer(len(value.type.args)))
        case [ir.Prim(args=(start, stop, *step)) as value] if among(len) and _is_range(value):
            if not (_is_small(start) and _is_small(stop)):
                frame.premises.add("`len` is given no range of more than `sys.maxsize` items")
            return apply(ops.RANGE_LENGTH, start, stop, *(step or [integer(1)]))
        case [ir.Display(members) as value] if among(reversed) and isinstance(value.type, IteratorType):
            return ir.Display(members[::-1], value.type)
        case [value] if among(reversed) and isinstance(value.type, IteratorType) and not _is_range(value):
            raise Refusal("Python cannot reverse an iterator", "make a list of it first")
        case [_, _, _, *_] if among(min, max, math.gcd, math.lcm, itertools.chain):
            pairwise = functools.partial(apply, ops.find_call(function, 2))
            return after([] if function is itertools.chain else args, functools.reduce(pairwise, args))
        case [items] if function == itertools.chain.from_iterable:
            var, source = item_of(frame, items)
            nested = mapped(frame, var, source, None, iterate(var))
            return flattened(nested)
        case [ir.Map() as items, *default] if (
            among(next) and len(default) <= 1 and isinstance(items.type, IteratorType)
        ):
            return _found(frame, items, default)
        case [left, right] if among(*_OPERATORS):
            return binary(frame, _OPERATORS[function], left, right)
        case [left, right] if among(*_COMPARISONS):
            return compare(frame, _COMPARISONS[function], left, right)
        case [ir.Prim(op, (table,))] if among(len) and op in VIEWS:
            return apply(ops.LEN, table)
    return None


def _is_copied_plainly(type_: types.Type) -> bool:
    """Each class in it keeps all that it has in fields, and has neither a subclass nor a say in how it is copied."""
    hooks = ("__copy__", "__deepcopy__", "__reduce__", "__reduce_ex__", "__getstate__", "__setstate__", "__new__")
    held = [(part, part.cls) for part in type_.parts if isinstance(part, types.RecordType) and part.cls]
    is_whole = all(assigned_by(base) <= {*part.fields} for part, cls in held for base in cls.__mro__)
    is_open = type_.contains(types.GenericType, CallableType, CursorType) or any(
        part.is_abstract for part in type_.parts
    )
    return is_whole and not is_open and not any(records.written(cls, *hooks) or heirs_of(cls) for _, cls in held)


def _is_range(value: ir.Expr) -> bool:
    return isinstance(value, ir.Prim) and value.op.target is range


def _is_small(end: ir.Expr) -> bool:
    """Between two such ends, a range has a length that `len` can give."""
    if isinstance(end, ir.Const):
        return bool(0 <= end.value <= sys.maxsize)
    return isinstance(end, ir.Prim) and end.op is ops.LEN


def zipped(frame: Frame, sources: Sequence[ir.Expr], *, strict: bool = False) -> ir.Expr:
    pair_up = ops.STRICT_ZIP if strict else ops.ZIP
    if len(sources) == 2:
        return apply(pair_up, *sources)
    var, pairs = item_of(frame, apply(pair_up, sources[0], zipped(frame, sources[1:], strict=strict)))
    rest = [field(field(var, 1), k) for k in range(len(sources) - 1)]
    return mapped(frame, var, pairs, None, tupled([field(var, 0), *rest]))


def _found(frame: Frame, items: ir.Map, default: Sequence[ir.Expr]) -> ir.Expr:
    """`next` of a generator. If it picks an object out of a container, the object can be changed there."""
    first = _first(items, default)
    picked = selection(frame, items) if all(each.type == types.NONE for each in default) else None
    keys = picked.keys if picked and isinstance(picked.keys, ir.Map) else None
    frame.note_part(first, picked.item(_first(keys, default), first.type) if picked and keys else None)
    return first


def _first(items: ir.Map, default: Sequence[ir.Expr]) -> ir.Expr:
    """`next` of a generator. The model covers it where no item at all would raise, and no StopIteration is."""

    if has_calls(items.element, *filter(None, [items.test])):
        raise effects.lazy_refusal()
    each = replace(items, test=items.test and outside(items.test), element=outside(items.element))
    # Python does not read to the end, so a strict `zip` must stay outside the model, and not raise as in a list.
    found = ir.rebuild(apply(ops.LIST, each), lambda _: each)
    if default:
        return apply(ops.FIRST, found, *default)
    return raising(apply(ops.ITEM, found, integer(0)), NotModelled, "{0} ≠ []")


def operation_for(target: Hashable, args: Sequence[ir.Expr], keywords: Keywords) -> tuple[Operation, list[ir.Expr]]:
    """The operation that a call stands for, and its operands. `target` is a function, or the name of a method."""
    first = int(isinstance(target, str))
    if defaults := ops.DEFAULTS.get(target):
        names = list(defaults)[len(args) - first :]
        if keywords.keys() <= set(names) and not any(defaults[each] is ... for each in names if each not in keywords):
            if any(map(effects.may_fail, keywords.values())) and sum(map(matters, keywords.values())) > 1:
                raise Refusal("several keyword arguments that may raise have no model", "give each a variable first")
            filled = {each: keywords.get(each) or constant(defaults[each]) for each in names}
            keywords = {each: filled.pop(each) for each in ("signed",) if each in filled}
            args = [*args, *filled.values()]
    return ops.find_call(target, len(args) - first, tuple(keywords)), [*args, *keywords.values()]
