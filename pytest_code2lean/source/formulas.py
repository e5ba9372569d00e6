"""A field that `__init__` computes once, from constants and from other fields that never change.

def __init__(self, limit: int):
    self.limit = limit
    self.cap = 2 * limit + SLACK    # `x.cap == 2 * x.limit + 5`, of every instance `x`
"""

from __future__ import annotations

import ast
from collections.abc import Mapping

from pytest_code2lean.ir.types import INT
from pytest_code2lean.source.fields import Field
from pytest_code2lean.source.lineages import heirs_of, is_inherited, lineage_of
from pytest_code2lean.source.state import judge_for_class
from pytest_code2lean.source.state.syntax import parameters
from pytest_code2lean.source.stores import home_of, store_at

#: Those that cannot raise.
_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*"}


def formula(cls: type, name: str, fields: Mapping[str, Field], instance: str) -> str | None:
    """The field's value, as an expression over `instance`."""
    lineage = lineage_of(cls)
    at, init = (lineage and lineage.method("__init__")) or (0, None)
    if not (lineage and init and parameters(init)):
        return None
    receiver, home = parameters(init)[0].arg, home_of(lineage.loaded[lineage.places[at]])
    makers = {
        found[1]
        for each in (lineage, *heirs_of(cls))
        for k in range(len(each.places))
        if (found := each.method("__init__", k))
    }
    stored = [store.name for maker in makers for node in ast.walk(maker) if (store := store_at(node))]
    rebound = {node.id for node in ast.walk(init) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    fixed: dict[str, ast.expr] = {}
    for line in init.body:
        match line:
            case ast.Assign([ast.Attribute(ast.Name(owner), target)], value) if owner == receiver and target in fields:
                field = fields[target]
                is_sure = target in lineage.set_by_constructor and is_inherited(cls, target)
                if is_sure and stored.count(target) == 1 and not (field.changes or field.doubt):
                    fixed[target] = value
    kept = {value.id: target for target, value in fixed.items() if isinstance(value, ast.Name) and target != name}

    def text(node: ast.expr) -> str | None:
        match node:
            case ast.Constant(int() | str() as value):
                return repr(value)
            case ast.Name(local) if local in rebound:
                return None
            case ast.Name(local) if local in (arg.arg for arg in parameters(init)):
                return f"{instance}.{kept[local]}" if local in kept and fields[kept[local]].type == INT else None
            case ast.Name(word) if type(home.get(word)) in (int, bool, str):
                verdict = judge_for_class(cls).of_global(home, "", word, home[word])
                return None if verdict.why or verdict.premises else f"({home[word]!r})"
            case ast.Attribute(ast.Name(owner), other) if owner == receiver and other in fixed and other != name:
                is_earlier = fixed[other].lineno < node.lineno
                return f"{instance}.{other}" if is_earlier and fields[other].type == INT else None
            case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
                sides = text(left), text(right)
                return f"({sides[0]} {_OPERATORS[type(operator)]} {sides[1]})" if all(sides) else None
        return None

    whole = text(fixed[name]) if name in fixed else None
    return whole and ast.unparse(ast.parse(whole))
