"""Putting what a function takes from its module into an expression, by value."""

from __future__ import annotations

import ast
import builtins
import math
from collections.abc import Collection, Mapping
from enum import Enum
from fractions import Fraction
from types import FunctionType, ModuleType

from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.search.guessing import members, records
from pytest_code2lean.search.guessing.syntax import UNKNOWN, bounded, free_names, parse, rewrite, substitute
from pytest_code2lean.source.definitions import Definition

_MAX_ITEMS = 64
_MAX_TEXT = 400
_MAX_BITS = 1024
_MAX_DEPTH = 4


class Callee(str):
    """The name of a helper or a class in an expression, which knows what it stands for."""

    target: object


def resolved(definition: Definition, node: ast.expr, local: Mapping[str, ast.expr]) -> ast.expr:
    """An expression of the function's body, with each name replaced by what it stands for."""
    node = rewrite(bounded(node), lambda part: _member(definition, part, local))
    outer = {name for name in free_names(node) - local.keys() if not name.startswith("?")}
    return substitute(node, {**{name: _global(lookup(definition, name)) for name in outer}, **local})


def _member(definition: Definition, node: ast.expr, local: Collection[str]) -> ast.expr:
    """A constant or a function of another module, or of a class."""
    match node:
        case ast.Attribute(ast.Name(name), member) if name not in local:
            owner = lookup(definition, name)
            if isinstance(owner, type | ModuleType) and owner not in (math, dict):
                value = getattr(owner, member, UNKNOWN)
                return _callee(value) if callable(value) else literal(value)
    return node


def lookup(definition: Definition, name: str) -> object:
    try:
        return definition.lookup(name)
    except Refusal:
        return UNKNOWN


def _global(value: object) -> ast.expr:
    if value is math:
        return ast.Name("math")
    if isinstance(value, type) and issubclass(value, Enum):
        return literal(list(value))
    if not callable(value):
        return literal(value)
    own = getattr(value, "__name__", "")
    if getattr(builtins, own, None) is value:
        return ast.Name(own)
    return parse(f"math.{own}") if getattr(math, own, None) is value else _callee(value)


def _callee(value: object) -> ast.expr:
    name = Callee(f"?call {getattr(value, '__qualname__', '')}")
    name.target = value
    return ast.Name(name)


def literal(value: object, depth: int = 0) -> ast.expr:
    def each(items: Collection[object]) -> list[ast.expr]:
        return [literal(item, depth + 1) for item in items]

    if depth > _MAX_DEPTH:
        return UNKNOWN
    if fields := records.fields_of(type(value)):
        return records.made(dict(zip(fields, each([getattr(value, name, UNKNOWN) for name in fields]), strict=True)))
    match value:
        case FunctionType():
            return _callee(value)
        case Enum():
            return members.constant(value)
        case Fraction():
            parts = [value.numerator] if value.denominator == 1 else value.as_integer_ratio()
            return ast.Call(_callee(Fraction), each(parts), [])
        case int() if value.bit_length() <= _MAX_BITS:
            return parse(repr(value if isinstance(value, bool) else int(value)))
        case str() | bytes() if len(value) <= _MAX_TEXT:
            return ast.Constant(value[:])
        case None:
            return ast.Constant(None)
        case dict() if len(value) <= _MAX_ITEMS:
            return ast.Dict([*each(value)], each(value.values()))
        case list() | tuple() if len(value) <= _MAX_ITEMS:
            return ast.List(each(value)) if isinstance(value, list) else ast.Tuple(each(value))
        case set() | frozenset() if len(value) <= _MAX_ITEMS:
            # A set's own order would follow the hash seed.
            return ast.List(sorted(each(value), key=lambda item: (len(text := ast.unparse(item)), text)))
    return UNKNOWN
