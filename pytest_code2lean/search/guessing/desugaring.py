"""Statements in terms of `if` and assignment to a name or an item, which are all that symbolic execution knows."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence

from pytest_code2lean.search.guessing.syntax import TRUE, UNKNOWN, bounded, build, rewrite, substitute

#: A set that is only added to and asked about behaves as a list does.
_CHANGES = {
    ("append", 1): "_0 + [_1]",
    ("add", 1): "_0 + [_1]",
    ("extend", 1): "_0 + _1",
    ("update", 1): "_0 | _1",
    ("insert", 2): "_0[:_1] + [_2] + _0[_1:]",
    ("reverse", 0): "_0[::-1]",
}


def desugared(block: Sequence[ast.stmt]) -> Iterator[ast.stmt]:
    for statement in map(_simpler, block):
        if isinstance(statement, ast.If):
            named = [part for part in ast.walk(statement.test) if isinstance(part, ast.NamedExpr)]
            yield from (ast.Assign([part.target], part.value) for part in named)
            test = rewrite(
                bounded(statement.test), lambda part: part.target if isinstance(part, ast.NamedExpr) else part
            )
            statement = ast.If(test, statement.body, statement.orelse)
        yield statement


def _simpler(statement: ast.stmt) -> ast.stmt:
    match statement:
        case ast.Match(subject, cases):
            rest: list[ast.stmt] = []
            for case in reversed(cases):
                test, captured = _matching(case.pattern, subject)
                test = build("_0 and _1", test, substitute(case.guard, captured)) if case.guard else test
                bindings = [ast.Assign([ast.Name(name)], value) for name, value in captured.items()]
                rest = [ast.If(test, [*bindings, *case.body], rest)]
            return rest[0]
        case ast.FunctionDef(name, parameters, [ast.Return(ast.expr() as value)], []):
            return ast.Assign([ast.Name(name)], ast.Lambda(parameters, value))
        case ast.AnnAssign(target, _, ast.expr() as value):
            return ast.Assign([target], value)
        case ast.AugAssign(target, operator, value):
            return ast.Assign([target], ast.BinOp(target, operator, value))
        case ast.Expr(ast.Call(ast.Attribute(owner, "sort"), [], keywords)):
            return ast.Assign([owner], ast.Call(ast.Name("sorted"), [owner], keywords))
        case ast.Expr(ast.Call(ast.Attribute(_, "setdefault"), [_, _]) as call):
            place, current = _place(call)
            return ast.Assign([place], current)
        case ast.Expr(ast.Call(ast.Attribute(owner, method), args, [])) if (method, len(args)) in _CHANGES:
            place, current = _place(owner)
            return ast.Assign([place], build(_CHANGES[method, len(args)], current, *args))
    return statement


def _place(owner: ast.expr) -> tuple[ast.expr, ast.expr]:
    """Where a change to this value goes, and the value."""
    match owner:
        case ast.Call(ast.Attribute(table, "setdefault"), [key, default]):
            return ast.Subscript(table, key), build("_0.get(_1, _2)", table, key, default)
    return owner, owner


def _matching(pattern: ast.pattern, subject: ast.expr) -> tuple[ast.expr, dict[str, ast.expr]]:
    """When the pattern matches, and what it captures."""
    match pattern, subject:
        case ast.MatchValue(value), _:
            return build("_0 == _1", subject, value), {}
        case ast.MatchSingleton(None), _:
            return build("_0 is None", subject), {}
        case ast.MatchSingleton(truth), _:
            return build("_0" if truth else "not _0", subject), {}
        case ast.MatchAs(inner, name), _:
            test, captured = _matching(inner, subject) if inner else (TRUE, {})
            return test, captured | ({name: subject} if name else {})
        case ast.MatchOr(options), _:
            return ast.BoolOp(ast.Or(), [_matching(option, subject)[0] for option in options]), {}
        case ast.MatchSequence(patterns), ast.Tuple(parts) if len(patterns) == len(parts):
            found = list(map(_matching, patterns, parts))
        case ast.MatchClass(_, [], fields, patterns), _:
            found = list(map(_matching, patterns, [ast.Attribute(subject, field) for field in fields]))
        case _:
            return UNKNOWN, {}
    every = ast.BoolOp(ast.And(), [TRUE, TRUE, *(test for test, _ in found)])
    return every, {name: value for _, captured in found for name, value in captured.items()}
