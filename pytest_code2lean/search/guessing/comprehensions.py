"""A comprehension over a short table, written out.

`sum(x * rate for rate in (2, 3) if x > rate)` becomes `(x * 2 if x > 2 else 0) + (x * 3 if x > 3 else 0)`.
"""

from __future__ import annotations

import ast
import functools

from pytest_code2lean.search.guessing.partial_evaluation import entries, evaluated
from pytest_code2lean.search.guessing.syntax import TRUE, bindings, build, choice, substitute


def written_out(node: ast.expr) -> ast.expr | None:
    match node:
        case ast.Call(ast.Attribute(ast.Name("dict"), "fromkeys"), [table, value]) if keys := entries(table):
            return ast.Dict([*keys], [value] * len(keys))
        case ast.DictComp(key, value, [clause]) if not clause.ifs and (rows := _rows(clause, key, value)):
            return ast.Dict([row[1] for row in rows], [row[2] for row in rows])
        case ast.ListComp(item, [clause]) if not clause.ifs and (rows := _rows(clause, item)):
            return ast.List([row[1] for row in rows])
        case ast.Call(ast.Name("sum"), [ast.GeneratorExp(item, [clause])]) if rows := _rows(clause, item):
            terms = [choice(test, term, ast.Constant(0)) for test, term in rows]
            return functools.reduce(lambda total, term: build("_0 + _1", total, term), terms)
        case ast.Call(ast.Name("next"), [ast.GeneratorExp(item, [clause]), default]) if rows := _rows(clause, item):
            return functools.reduce(lambda rest, row: choice(row[0], row[1], rest), reversed(rows), default)
    return None


def _rows(clause: ast.comprehension, *parts: ast.expr) -> list[list[ast.expr]]:
    """For each entry, whether it passes the clause's tests, and then the parts."""
    test = ast.BoolOp(ast.And(), [TRUE, TRUE, *clause.ifs])
    return [
        [evaluated(substitute(part, bindings(clause.target, entry))) for part in (test, *parts)]
        for entry in entries(clause.iter) or ()
    ]
