"""A dict that a loop fills, as a comprehension whose value for each key is a fold over the passes with that key.

`d[x.key] = d.get(x.key, 0) + x.n` gives `{x.key: sum(other.n for other in xs if other.key == x.key) for x in xs}`.
"""

from __future__ import annotations

import ast

from pytest_code2lean.search.guessing.folds import Passes, Variable, fold
from pytest_code2lean.search.guessing.partial_evaluation import evaluated
from pytest_code2lean.search.guessing.syntax import (
    UNKNOWN,
    build,
    choice,
    free_names,
    leaves,
    only,
    parse,
    rewrite,
    same,
    substitute,
    unused_name,
    when,
    with_outcomes,
)
from pytest_code2lean.search.guessing.tidying import tidy

#: The value that the key of this pass has when the pass starts.
_CELL = ast.Name("?cell")
_ABSENT = ast.Name("?absent")
_NEUTRAL = ("0", "[]", "''", "1", "Fraction(0)")


def fold_dict(variable: Variable, update: ast.expr, passes: Passes) -> ast.expr:
    if (
        isinstance(start := variable.start, ast.Dict)
        and start.keys
        and all(isinstance(k, ast.Constant) for k in start.keys)
    ):
        pairs = zip(filter(None, start.keys), start.values, strict=True)
        return ast.Dict(start.keys, [_fixed_key(variable, key, value, update, passes) for key, value in pairs])
    keys = {ast.unparse(store[0]): store[0] for leaf in leaves(update) if (store := _store(variable, leaf))}
    if len(keys) != 1 or not all(_store(variable, leaf) or same(leaf, variable.head) for leaf in leaves(update)):
        return UNKNOWN
    (key,) = keys.values()
    first, later = (_cell_after(variable, update, key, present) for present in (False, True))
    if (entry := only(first, _is_set)) is None:
        return UNKNOWN
    test = when(first, _is_set)
    is_empty = isinstance(start, ast.Dict) and not start.keys
    if _overwrites(later, test):
        value = entry
    elif _are_distinct(key, passes):
        value = entry if is_empty else substitute(_cell_after(variable, update, key, None), {variable.head.id: start})
    else:
        value = _for_key(key, first, later, passes, None if is_empty else start)
    made = ast.DictComp(key, value, [ast.comprehension(passes.target, passes.items, [test], 0)])
    return made if is_empty else build("_0 | _1", start, made)


def _is_set(leaf: ast.expr) -> bool:
    return not same(leaf, _ABSENT)


def _fixed_key(variable: Variable, key: ast.expr, start: ast.expr, update: ast.expr, passes: Passes) -> ast.expr:
    """The final value for a key that the dict starts with."""

    def after(table: ast.expr) -> ast.expr:
        match table:
            case ast.IfExp(test, then, otherwise):
                return choice(test, after(then), after(otherwise))
            case ast.BinOp(earlier, ast.BitOr(), ast.Dict([ast.expr() as at], [value])):
                stored = build("_0 | {_1: _2}", variable.head, at, value)
                is_ours = with_outcomes(at, lambda each: evaluated(build("_0 == _1", each, key)))
                return choice(is_ours, _cell_after(variable, stored, at, True), after(earlier))
        return _CELL if same(table, variable.head) else UNKNOWN

    return fold(Variable(_CELL, start, start), after(update), passes)


def _store(variable: Variable, leaf: ast.expr) -> tuple[ast.expr, ast.expr] | None:
    match leaf:
        case ast.BinOp(table, ast.BitOr(), ast.Dict([ast.expr() as key], [value])) if same(table, variable.head):
            return key, value
    return None


def _cell_after(variable: Variable, update: ast.expr, key: ast.expr, present: bool | None) -> ast.expr:
    """The key's value after a pass, given whether the key was there before it. None leaves that open."""

    def value(leaf: ast.expr) -> ast.expr:
        store = _store(variable, leaf)
        return store[1] if store else _ABSENT if present is False else ast.Subscript(variable.head, key)

    def read(node: ast.expr) -> ast.expr:
        match node:
            case ast.Compare(at, [ast.In() | ast.NotIn() as sign], [table]) if is_cell(table, at):
                return ast.Constant(present == isinstance(sign, ast.In))
            case ast.Call(ast.Attribute(table, "get"), [at, *default]) if is_cell(table, at):
                return _CELL if present else default[0] if default else ast.Constant(None)
            case ast.Subscript(table, at) if is_cell(table, at):
                # Only a `Counter` or a `defaultdict` gets past a missing key.
                return _CELL if present else ast.Constant(0)
        return node

    def is_cell(table: ast.expr, at: ast.expr) -> bool:
        return same(table, variable.head) and same(at, key)

    after = with_outcomes(update, value)
    return after if present is None else evaluated(rewrite(after, read))


def _overwrites(later: ast.expr, test: ast.expr) -> bool:
    def changes(leaf: ast.expr) -> bool:
        return not same(leaf, _CELL)

    return _CELL.id not in free_names(only(later, changes) or _CELL) and same(tidy(when(later, changes)), tidy(test))


def _are_distinct(key: ast.expr, passes: Passes) -> bool:
    match passes.target, passes.items:
        case ast.Tuple([_, ast.Tuple([first, _])]), ast.Call(_, [ast.Call(ast.Attribute(_, "items"))]):
            return same(first, key)
    return False


def _for_key(key: ast.expr, first: ast.expr, later: ast.expr, passes: Passes, original: ast.expr | None) -> ast.expr:
    names = sorted(free_names(passes.target))
    taken = {*names, *free_names(passes.items), *free_names(later)}
    used = [name for name in names if name in free_names(key) | free_names(later) | free_names(first)]
    renamed = {name: ast.Name(unused_name(taken, ["other" if used == [name] else f"other_{name}"])) for name in names}
    others = Passes(substitute(passes.target, renamed), passes.items, UNKNOWN)
    alike = build("_0 == _1", substitute(key, renamed), key)
    each = ast.IfExp(alike, substitute(later, renamed), _CELL)
    for neutral in map(parse, _NEUTRAL):
        started = evaluated(substitute(later, {_CELL.id: neutral}))
        if same(tidy(started), tidy(substitute(first, {_ABSENT.id: neutral}))):
            start = build("_0.get(_1, _2)", original, key, neutral) if original else neutral
            return _as_count(tidy(fold(Variable(_CELL, start, neutral), each, others)))
    # With no neutral value, the first pass only stores its own. That suits a least, a greatest and a first.
    first = substitute(first, renamed)
    entries = others.listed(only(first, _is_set) or UNKNOWN, build("_0 and _1", alike, when(first, _is_set)))
    match fold(Variable(_CELL, _ABSENT, _ABSENT), later, passes):
        case ast.Call(ast.Name("min" | "max" as extreme)):
            return build(f"{extreme}(_0)", ast.GeneratorExp(entries.elt, entries.generators))
        case kept if same(kept, _ABSENT):
            return build("_0[0]", entries)
    return UNKNOWN


def _as_count(total: ast.expr) -> ast.expr:
    match total:
        case ast.Call(ast.Name("sum"), [ast.GeneratorExp(ast.Constant(1), [clause])]):
            match clause.iter, clause.ifs:
                case ast.Name() as items, [ast.Compare(item, [ast.Eq()], [key])] if same(item, clause.target):
                    return build("_0.count(_1)", items, key)
    return total
