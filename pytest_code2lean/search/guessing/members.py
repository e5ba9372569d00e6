"""A theorem cannot mention the user's enums, so it speaks of members by name.

`tier is Tier.GOLD` becomes `tier.name == 'GOLD'`, and `{Tier.GOLD: 10}[tier]` becomes `{'GOLD': 10}[tier.name]`.
"""

from __future__ import annotations

import ast
from collections.abc import Callable
from enum import Enum

from pytest_code2lean.search.guessing.syntax import UNKNOWN, build, outcomes, with_outcomes

_EQUALITIES: dict[type[ast.cmpop], type[ast.cmpop]] = {
    **{ast.Eq: ast.Eq, ast.Is: ast.Eq},
    **{ast.NotEq: ast.NotEq, ast.IsNot: ast.NotEq},
}


class _Member(str):
    """The name of a member, in a constant that stands for the member itself."""

    member: Enum


def constant(member: Enum) -> ast.expr:
    name = _Member(member.name)
    name.member = member
    return ast.Constant(name)


def _member_of(node: ast.expr) -> Enum | None:
    return node.value.member if isinstance(node, ast.Constant) and isinstance(node.value, _Member) else None


def _is_member(node: ast.expr) -> bool:
    return any(_member_of(outcome) is not None for outcome in outcomes(node))


def name_of(node: ast.expr) -> ast.expr:
    def name(outcome: ast.expr) -> ast.expr:
        member = _member_of(outcome)
        return build("_0.name", outcome) if member is None else ast.Constant(member.name)

    return with_outcomes(node, name) if _is_member(node) else name(node)


def _value_of(node: ast.expr) -> ast.expr:
    def value(outcome: ast.expr) -> ast.expr:
        if (member := _member_of(outcome)) is None:
            return build("_0.value", outcome)
        return ast.Constant(member.value) if type(member.value) in (int, str, bytes) else UNKNOWN

    return with_outcomes(node, value) if _is_member(node) else node


def _naming(*examples: ast.expr) -> Callable[[ast.expr], ast.expr]:
    """What to do to a value, to compare it with values like these once their members are names."""
    if any(map(_is_member, examples)):
        return name_of
    rows = [example.elts for example in examples if isinstance(example, ast.Tuple)]
    columns = [_naming(*column) for column in zip(*rows, strict=False)]

    def each(node: ast.expr) -> ast.expr:
        if isinstance(node, ast.Tuple) and len(node.elts) == len(columns):
            return ast.Tuple([named(item) for named, item in zip(columns, node.elts, strict=True)])
        return node

    return each


def _looked_up(table: ast.expr, key: ast.expr) -> tuple[ast.expr, ast.expr]:
    match table:
        case ast.Dict(keys, values) if None not in keys:
            named = _naming(*filter(None, keys))
            return ast.Dict([named(each) for each in keys if each], values), named(key)
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            named = _naming(*items)
            return type(table)(list(map(named, items))), named(key)
        case ast.Subscript(ast.Dict(keys, rows), row) if rows:
            found = [_looked_up(each, key) for each in rows]
            chosen = max((each for _, each in found), key=lambda each: each is not key)
            return ast.Subscript(ast.Dict(keys, [each for each, _ in found]), row), chosen
    return table, key


def by_name(node: ast.expr) -> ast.expr:
    """One step, for an expression whose parts have had theirs."""
    match node:
        case ast.Attribute(owner, "name") if _is_member(owner):
            return name_of(owner)
        case ast.Attribute(owner, "value") if _is_member(owner):
            return _value_of(owner)
        case ast.Compare(left, [operator], [right]) if type(operator) in _EQUALITIES:
            named = _naming(left, right)
            sign = _EQUALITIES[type(operator)]() if named is name_of else operator
            return ast.Compare(named(left), [sign], [named(right)])
        case ast.Compare(key, [ast.In() | ast.NotIn()] as operators, [table]):
            table, key = _looked_up(table, key)
            return ast.Compare(key, operators, [table])
        case ast.Compare(left, operators, others):
            return ast.Compare(_value_of(left), operators, list(map(_value_of, others)))
        case ast.BinOp(left, operator, right):
            return ast.BinOp(_value_of(left), operator, _value_of(right))
        case ast.Subscript(ast.Dict() | ast.Subscript() as table, key):
            return ast.Subscript(*_looked_up(table, key))
        case ast.Call(ast.Attribute(table, "get" | "index" as method), [key, *default], []):
            table, key = _looked_up(table, key)
            return ast.Call(ast.Attribute(table, method), [key, *default], [])
    return node
