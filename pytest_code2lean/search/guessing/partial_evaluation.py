"""Working out the parts of an expression that do not depend on the arguments."""

from __future__ import annotations

import ast

from pytest_code2lean.search.guessing import records
from pytest_code2lean.search.guessing.evaluation import FAILED, attempt, function_of
from pytest_code2lean.search.guessing.members import by_name
from pytest_code2lean.search.guessing.syntax import build, choice, integer, is_closed, parse, rewrite, same

_MAX_ENTRIES = 16
_MAX_BITS = 64


def evaluated(node: ast.expr) -> ast.expr:
    return rewrite(node, step)


def step(node: ast.expr) -> ast.expr:
    """For an expression whose parts have had theirs."""
    match node := by_name(node):
        case ast.Attribute(owner, name):
            return records.field_of(owner, name)
        case ast.IfExp(test, then, otherwise):
            return choice(test, then, otherwise)
        case ast.Subscript(owner, index):
            return _item(owner, index)
        case ast.Call(ast.Name("len"), [ast.List() | ast.Tuple() as items]) if (known := entries(items)) is not None:
            return ast.Constant(len(known))
        case ast.BinOp(ast.List(first), ast.Add(), ast.List(second)):
            return ast.List([*first, *second])
        case ast.BinOp(left, ast.BitOr(), ast.Dict([ast.expr() as key], [value])):
            return stored(left, key, value)
        case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult() | ast.FloorDiv() | ast.Mod(), right):
            return _computed(node, left, right)
        case ast.Compare(left, _, others):
            return _computed(node, left, *others)
        case ast.Call(ast.Name("min" | "max" | "abs"), [_, *_] as operands, []):
            return _computed(node, *operands)
        case ast.UnaryOp(ast.Not(), operand):
            return _computed(node, operand)
        case ast.BoolOp(operator, [ast.Constant(value) as first, *rest]):
            if bool(value) == isinstance(operator, ast.Or):
                return first
            return step(ast.BoolOp(operator, rest)) if len(rest) > 1 else rest[0]
    return node


def _computed(node: ast.expr, *operands: ast.expr) -> ast.expr:
    if all(isinstance(operand, ast.Constant) or integer(operand) is not None for operand in operands):
        value = attempt(function_of(ast.unparse(node), ()), ())
        if value is not FAILED and isinstance(value, int) and value.bit_length() <= _MAX_BITS:
            return parse(repr(value))
    return node


def _item(owner: ast.expr, index: ast.expr) -> ast.expr:
    at, items = integer(index), entries(owner) if isinstance(owner, ast.List | ast.Tuple) else records.parts_of(owner)
    match owner, index:
        case _ if at is not None and items and -len(items) <= at < len(items):
            return items[at]
        case ast.Dict(keys, values), _:
            found = [value for key, value in zip(keys, values, strict=True) if key and same(key, index)]
            return found[-1] if found else ast.Subscript(owner, index)
        case ast.BinOp(_, ast.BitOr(), ast.Dict([ast.expr() as key], [value])), _ if same(key, index):
            return value
        case ast.IfExp(test, then, otherwise), _ if isinstance(then, ast.Tuple) or _is_store(then, otherwise):
            return choice(test, _item(then, index), _item(otherwise, index))
        case ast.Subscript(ast.Dict(keys, [ast.Tuple(), *_] as rows), key), _ if at is not None:
            return ast.Subscript(ast.Dict(keys, [_item(row, index) for row in rows]), key)
        case ast.List() | ast.Tuple(), ast.Slice(lower, upper, stride) if items:
            start, stop, by = bounds = [integer(part) if part else None for part in (lower, upper, stride)]
            if bounds.count(None) == (lower, upper, stride).count(None) and by != 0:
                return type(owner)(items[start:stop:by])
    return ast.Subscript(owner, index)


def _is_store(*nodes: ast.expr) -> bool:
    return any(isinstance(node, ast.BinOp) and isinstance(node.right, ast.Dict) for node in nodes)


def stored(table: ast.expr, key: ast.expr, value: ast.expr) -> ast.expr:
    """A dict after `table[key] = value`."""
    match table:
        case ast.BinOp(earlier, ast.BitOr(), ast.Dict([ast.expr() as last])) if same(last, key):
            return stored(earlier, key, value)
        case ast.IfExp(test, then, otherwise) if _is_store(then, otherwise):
            return choice(test, stored(then, key, value), stored(otherwise, key, value))
        case ast.Dict(keys, values) if all(isinstance(each, ast.Constant) for each in (key, *keys)):
            pairs = {ast.unparse(k): (k, v) for k, v in (*zip(keys, values, strict=True), (key, value)) if k}
            return ast.Dict([k for k, _ in pairs.values()], [v for _, v in pairs.values()])
    return build("_0 | {_1: _2}", table, key, value)


def entries(items: ast.expr) -> list[ast.expr] | None:
    """What a loop over a short table yields, or None if that depends on the arguments."""
    found = _entries(items)
    return found if found is not None and len(found) <= _MAX_ENTRIES else None


def _entries(items: ast.expr) -> list[ast.expr] | None:
    match items:
        case ast.List(found) | ast.Tuple(found) if not any(isinstance(item, ast.Starred) for item in found):
            return found
        case ast.Dict(keys) | ast.Call(ast.Attribute(ast.Dict(keys), "keys")) if None not in keys:
            return [key for key in keys if key]
        case ast.Call(ast.Attribute(ast.Dict(_, values), "values")):
            return values
        case ast.Call(ast.Attribute(ast.Dict(keys, values), "items")) if None not in keys:
            return [ast.Tuple([key, value]) for key, value in zip(keys, values, strict=True) if key]
        case ast.Call(ast.Name("range"), args):
            bounds = [bound for bound in map(integer, args) if bound is not None]
            if len(bounds) == len(args) and (numbers := attempt(range, bounds)) is not FAILED:
                return [parse(str(number)) for number in numbers[: _MAX_ENTRIES + 1]]
        case ast.Call(ast.Name("reversed"), [inner]):
            return (inside := entries(inner)) and inside[::-1]
        case ast.Call(ast.Name("sorted"), [inner], keywords) if (inside := entries(inner)) is not None:
            return _sorted(inside, keywords)
        case ast.Call(ast.Name("enumerate"), [inner, *start], keywords) if (inside := entries(inner)) is not None:
            first = [*start, *(keyword.value for keyword in keywords), ast.Constant(0)][0]
            return [ast.Tuple([step(build(f"_0 + {at}", first)), item]) for at, item in enumerate(inside)]
        case ast.Call(ast.Name("zip"), args):
            columns = [column for column in map(entries, args) if column is not None]
            return [ast.Tuple([*row]) for row in zip(*columns, strict=False)] if len(columns) == len(args) else None
    return None


def _sorted(items: list[ast.expr], keywords: list[ast.keyword]) -> list[ast.expr] | None:
    call = ast.Call(ast.Name("sorted"), [ast.List(items)], keywords)
    if not is_closed(call, ()):
        return None
    values, ordered = (attempt(function_of(ast.unparse(each), ()), ()) for each in (ast.List(items), call))
    return None if ordered is FAILED else [items[values.index(value)] for value in ordered]
