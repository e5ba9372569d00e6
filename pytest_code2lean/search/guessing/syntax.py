"""Building and taking apart expressions. Trees are shared, so nothing here changes one."""

from __future__ import annotations

import ast
from collections.abc import Callable, Collection, Mapping, Sequence

from pytest_code2lean.search.guessing.evaluation import FUNCTIONS, MATH, METHODS, PADDING

Comprehension = ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp

#: Stands for a value that no expression is known to give. Like all our own names, it cannot be the user's.
UNKNOWN = ast.Name("?")
TRUE, FALSE = ast.Constant(True), ast.Constant(False)
_MAX_NODES = 600
_MAX_WIDTH = 200
_MAX_DEPTH = 40


def parse(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


def build(template: str, *parts: ast.expr) -> ast.expr:
    """Fill `_0`, `_1` and so on."""
    holes = {f"_{index}": part for index, part in enumerate(parts)}
    return rewrite(parse(template), lambda node: holes.get(node.id, node) if isinstance(node, ast.Name) else node)


def rewrite(node: ast.expr, rule: Callable[[ast.expr], ast.expr]) -> ast.expr:
    """Apply `rule` to every subexpression, from the leaves up."""
    return rule(with_children(node, lambda child: rewrite(child, rule)))


def with_children(node: ast.expr, change: Callable[[ast.expr], ast.expr]) -> ast.expr:
    def copy(value: object) -> object:
        if isinstance(value, list):
            return list(map(copy, value))
        if isinstance(value, ast.expr):
            return change(value)
        return rebuilt(value) if isinstance(value, ast.comprehension | ast.keyword) else value

    def rebuilt(parent: ast.AST) -> ast.AST:
        return type(parent)(**{name: copy(value) for name, value in ast.iter_fields(parent)})

    return rebuilt(node)  # type: ignore[return-value]


def substitute(node: ast.expr, values: Mapping[str, ast.expr]) -> ast.expr:
    """Replace free names. Repeated substitution can double a tree each time, so one that grows large is given up."""

    def replaced(node: ast.expr, bound: frozenset[str]) -> ast.expr:
        if isinstance(node, ast.Name):
            return node if node.id in bound else values.get(node.id, node)
        if isinstance(node, ast.Lambda):
            return ast.Lambda(node.args, replaced(node.body, bound | _parameters(node)))
        if not isinstance(node, Comprehension):
            return with_children(node, lambda child: replaced(child, bound))
        inner, first = bound | _targets(node), node.generators[0].iter
        return with_children(node, lambda child: replaced(child, bound if child is first else inner))

    return bounded(replaced(node, frozenset()))


def bounded(node: ast.expr) -> ast.expr:
    level: list[ast.AST] = [node]
    count = 1
    for _ in range(_MAX_DEPTH):
        if not (level := [child for parent in level for child in ast.iter_child_nodes(parent)]):
            return node if count <= _MAX_NODES else UNKNOWN
        count += sum(isinstance(part, ast.expr) for part in level)
        if count > _MAX_NODES or any(isinstance(part, ast.FormattedValue) and _is_unwritable(part) for part in level):
            break
    return UNKNOWN


def _is_unwritable(field: ast.FormattedValue) -> bool:
    """Before Python 3.12, a field of an f-string can hold no backslash, and runs out of kinds of quote."""
    return any(
        isinstance(part, ast.JoinedStr) or (isinstance(part, ast.Constant) and bool({*ascii(part.value)} & {*'\\"'}))
        for part in ast.walk(field.value)
    )


def free_names(node: ast.expr) -> set[str]:
    if isinstance(node, ast.Name):
        return {node.id}
    if isinstance(node, ast.Lambda):
        return free_names(node.body) - _parameters(node)
    found: set[str] = set()

    def visit(child: ast.expr) -> ast.expr:
        found.update(free_names(child))
        return child

    with_children(node, visit)
    return found - _targets(node) | free_names(node.generators[0].iter) if isinstance(node, Comprehension) else found


def _targets(node: Comprehension) -> frozenset[str]:
    return frozenset(name for clause in node.generators for name in free_names(clause.target))


def _parameters(node: ast.Lambda) -> frozenset[str]:
    return frozenset(parameter.arg for parameter in node.args.args)


def unused_name(taken: Collection[str], preferred: Sequence[str] = "ijk") -> str:
    spares = (f"{preferred[0]}{number}" for number in range(len(taken) + 1))
    return next(name for name in (*preferred, *spares) if name not in taken)


def is_known(node: ast.expr) -> bool:
    return not any(name.startswith("?") for name in free_names(node))


def is_closed(node: ast.expr, names: Collection[str], fields: Collection[str] = ()) -> bool:
    """Whether a theorem over these names, and records with these fields, may hold it."""
    attributes = {*MATH, *METHODS, *PADDING, *fields}

    def is_allowed(part: ast.AST) -> bool:
        match part:
            case ast.Call(ast.Attribute(_, method), [width, *_]) if method in PADDING:
                return (integer(width) or _MAX_WIDTH) < _MAX_WIDTH
            case ast.FormattedValue(_, _, ast.JoinedStr(spec)):
                return all(isinstance(each, ast.Constant) and len(str(each.value)) < 6 for each in spec)
            case ast.Attribute(_, name):
                return name in attributes
        return not isinstance(part, ast.NamedExpr | ast.Await | ast.Yield | ast.YieldFrom)

    return free_names(node) <= {*names, *FUNCTIONS, "math"} and all(map(is_allowed, ast.walk(node)))


def integer(node: ast.AST) -> int | None:
    match node:
        case ast.Constant(int(value)) if not isinstance(value, bool):
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(int(value))):
            return -value
    return None


def size(node: ast.expr) -> int:
    """Operations and operands. A call and the name of its function count as one."""
    return sum(isinstance(part, ast.expr) and not isinstance(part, ast.Call) for part in ast.walk(node))


def same(a: ast.expr, b: ast.expr) -> bool:
    return a is b or ast.unparse(a) == ast.unparse(b)


def choice(test: ast.expr, then: ast.expr, otherwise: ast.expr) -> ast.expr:
    if isinstance(test, ast.Constant):
        return then if test.value else otherwise
    return then if same(then, otherwise) else bounded(ast.IfExp(test, then, otherwise))


def when(tree: ast.expr, wanted: Callable[[ast.expr], bool]) -> ast.expr:
    """The condition under which a tree of conditionals takes a leaf that is wanted."""
    if isinstance(tree, ast.IfExp):
        return choice(tree.test, when(tree.body, wanted), when(tree.orelse, wanted))
    return TRUE if wanted(tree) else FALSE


def only(tree: ast.expr, wanted: Callable[[ast.expr], bool]) -> ast.expr | None:
    """What a tree of conditionals comes to, given that it takes a leaf that is wanted."""
    if isinstance(tree, ast.IfExp):
        then, otherwise = only(tree.body, wanted), only(tree.orelse, wanted)
        return choice(tree.test, then, otherwise) if then and otherwise else then or otherwise
    return tree if wanted(tree) else None


def bindings(target: ast.expr, value: ast.expr) -> dict[str, ast.expr]:
    """What each name of a target gets from this value."""
    if not isinstance(target, ast.Tuple):
        return dict.fromkeys(free_names(target), value)
    parts = (bindings(part, build(f"_0[{at}]", value)) for at, part in enumerate(target.elts))
    return {name: found for part in parts for name, found in part.items()}


def conjuncts(test: ast.expr) -> list[ast.expr]:
    return test.values if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And) else [test]


def leaves(tree: ast.expr) -> list[ast.expr]:
    return [*leaves(tree.body), *leaves(tree.orelse)] if isinstance(tree, ast.IfExp) else [tree]


def outcomes(node: ast.expr) -> list[ast.expr]:
    """The expressions that a conditional, or a look-up in a table, chooses among."""
    found: list[ast.expr] = []

    def note(outcome: ast.expr) -> ast.expr:
        found.append(outcome)
        return outcome

    with_outcomes(node, note)
    return found


def with_outcomes(node: ast.expr, change: Callable[[ast.expr], ast.expr]) -> ast.expr:
    def inner(part: ast.expr) -> ast.expr:
        return with_outcomes(part, change)

    match node:
        case ast.IfExp(test, then, otherwise):
            return choice(test, inner(then), inner(otherwise))
        case ast.Subscript(ast.Dict(keys, values), key):
            return ast.Subscript(ast.Dict(keys, list(map(inner, values))), key)
        case ast.Subscript(ast.List(items) | ast.Tuple(items), index) if not isinstance(index, ast.Slice):
            return ast.Subscript(ast.List(list(map(inner, items))), index)
        case ast.Call(ast.Attribute(ast.Dict(keys, values), "get"), [key, default]):
            return build("_0.get(_1, _2)", ast.Dict(keys, list(map(inner, values))), key, inner(default))
    return change(node)
