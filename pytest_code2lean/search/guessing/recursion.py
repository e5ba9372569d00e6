"""A function that calls itself once, as a fold: `0 if not xs else xs[0] + f(xs[1:])` is `sum(xs)`."""

from __future__ import annotations

import ast
from collections.abc import Sequence

from pytest_code2lean.search.guessing.descents import descent
from pytest_code2lean.search.guessing.folds import Variable, at_head, fold, passes_of
from pytest_code2lean.search.guessing.syntax import (
    UNKNOWN,
    build,
    choice,
    free_names,
    leaves,
    only,
    rewrite,
    same,
    substitute,
    when,
)
from pytest_code2lean.search.guessing.tidying import tidy

#: The function itself, called with a value for each parameter in order.
ITSELF = ast.Name("?itself")
_INNER = ast.Name("?inner result")


def recurs(node: ast.expr) -> bool:
    return ITSELF.id in free_names(node)


def without_recursion(result: ast.expr, names: Sequence[str]) -> ast.expr:
    calls = {ast.unparse(part): part for part in ast.walk(result) if _is_call(part) and isinstance(part, ast.Call)}
    base, step = only(result, lambda leaf: not recurs(leaf)), only(result, recurs)
    if len(calls) != 1 or base is None or step is None:
        return UNKNOWN
    (call,) = calls.values()
    changed = {name: arg for name, arg in zip(names, call.args, strict=False) if not same(arg, ast.Name(name))}
    variables = {name: Variable(ast.Name(f"?{name}"), ast.Name(name), ast.Name(name)) for name in changed}
    heads = {name: variable.head for name, variable in variables.items()}
    updates = {variables[name]: substitute(arg, heads) for name, arg in changed.items()}
    step = substitute(rewrite(step, lambda part: _INNER if _is_call(part) else part), heads)
    test = substitute(when(result, recurs), heads)
    for variable, update in updates.items():
        others = {other: value for other, value in updates.items() if other is not variable}
        if found := descent(variable, test, update, [step, *others.values()], {*names, *free_names(result)}):
            break
    else:
        return UNKNOWN
    # The innermost call returns first. What is put in front of its result ends up in the order of the calls.
    items = found.items if others or _prepends(step) else tidy(build("_0[::-1]", found.items))
    every, earlier = passes_of(found.target, items, {*names, *free_names(found.target)})
    others = {other: found.in_pass(value) for other, value in others.items()}
    before = at_head(others, earlier)
    finals = {other.head.id: substitute(fold(other, value, every), before) for other, value in others.items()}
    start = substitute(substitute(base, heads), {**finals, variable.head.id: found.final})
    value = fold(Variable(_INNER, start, start), substitute(found.in_pass(step), before), every)
    return choice(found.entered, value, base)


def _is_call(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and same(node.func, ITSELF)


def _prepends(step: ast.expr) -> bool:
    return any(
        isinstance(leaf, ast.BinOp) and isinstance(leaf.op, ast.Add) and same(leaf.right, _INNER)
        for leaf in leaves(step)
    )
