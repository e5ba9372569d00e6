"""Putting what a function takes from its module into an expression, by value."""

from __future__ import annotations

import ast
import builtins
import math
from collections.abc import Collection, Mapping
from types import ModuleType

from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.search.guessing.syntax import UNKNOWN, bounded, free_names, parse, rewrite, substitute
from pytest_code2lean.source.definitions import Definition

#: Put in front of the name of a helper.
CALL = "?call "
_MAX_LITERAL = 400


def resolved(definition: Definition, node: ast.expr, local: Mapping[str, ast.expr]) -> ast.expr:
    """An expression of the function's body, with each name replaced by what it stands for."""
    node = rewrite(bounded(node), lambda part: _member(definition, part, local))
    return substitute(node, {**{name: _global(definition, name) for name in free_names(node) - local.keys()}, **local})


def _member(definition: Definition, node: ast.expr, local: Collection[str]) -> ast.expr:
    """A constant of another module, or of a class."""
    match node:
        case ast.Attribute(ast.Name(name), member) if name not in local:
            owner = lookup(definition, name)
            if isinstance(owner, type | ModuleType) and owner is not math:
                return literal(getattr(owner, member, UNKNOWN))
    return node


def lookup(definition: Definition, name: str) -> object:
    try:
        return definition.lookup(name)
    except Refusal:
        return UNKNOWN


def _global(definition: Definition, name: str) -> ast.expr:
    value = lookup(definition, name)
    if value is math:
        return ast.Name("math")
    if value is getattr(builtins, name, UNKNOWN) is not UNKNOWN:
        return ast.Name(name)
    if callable(value):
        own = getattr(value, "__name__", "")
        return parse(f"math.{own}") if getattr(math, own, None) is value else ast.Name(CALL + name)
    return literal(value)


def literal(value: object) -> ast.expr:
    if type(value) not in (int, bool, str, bytes, type(None), tuple, list, dict, set, frozenset):
        return UNKNOWN
    try:
        # A set's text would follow the hash seed.
        text = repr(sorted(value) if isinstance(value, set | frozenset) else value)
        ast.literal_eval(text[: _MAX_LITERAL + 1])
    except (SyntaxError, ValueError, TypeError):
        return UNKNOWN
    return parse(text) if len(text) <= _MAX_LITERAL else UNKNOWN
