"""Building and taking apart expressions. Trees are shared, so nothing here changes one."""

from __future__ import annotations

import ast
from collections.abc import Callable, Collection, Mapping

from pytest_code2lean.search.guessing.evaluation import FUNCTIONS, MATH, METHODS

Comprehension = ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp

#: Stands for a value that no expression is known to give. Like all our own names, it cannot be the user's.
UNKNOWN = ast.Name("?")
TRUE, FALSE = ast.Constant(True), ast.Constant(False)
_MAX_NODES = 400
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
        if not isinstance(node, Comprehension):
            return with_children(node, lambda child: replaced(child, bound))
        inner, first = bound | _targets(node), node.generators[0].iter
        return with_children(node, lambda child: replaced(child, bound if child is first else inner))

    return bounded(replaced(node, frozenset()))


def bounded(node: ast.expr) -> ast.expr:
    level: list[ast.AST] = [node]
    for _ in range(_MAX_DEPTH):
        if not (level := [child for parent in level for child in ast.iter_child_nodes(parent)]):
            return node if size(node) <= _MAX_NODES else UNKNOWN
    return UNKNOWN


def free_names(node: ast.expr) -> set[str]:
    if isinstance(node, ast.Name):
        return {node.id}
    found: set[str] = set()

    def visit(child: ast.expr) -> ast.expr:
        found.update(free_names(child))
        return child

    with_children(node, visit)
    return found - _targets(node) | free_names(node.generators[0].iter) if isinstance(node, Comprehension) else found


def _targets(node: Comprehension) -> frozenset[str]:
    return frozenset(name for clause in node.generators for name in free_names(clause.target))


def is_closed(node: ast.expr, names: Collection[str]) -> bool:
    """Whether a theorem over these names may hold it."""
    return free_names(node) <= {*names, *FUNCTIONS, "math"} and not any(
        isinstance(part, ast.Lambda | ast.NamedExpr | ast.JoinedStr | ast.Await | ast.Yield | ast.YieldFrom)
        or (isinstance(part, ast.Attribute) and part.attr not in MATH | METHODS)
        for part in ast.walk(node)
    )


def size(node: ast.expr) -> int:
    """Operations and operands. A call and the name of its function count as one."""
    return sum(isinstance(part, ast.expr) and not isinstance(part, ast.Call) for part in ast.walk(node))


def same(a: ast.expr, b: ast.expr) -> bool:
    return a is b or ast.unparse(a) == ast.unparse(b)


def choice(test: ast.expr, then: ast.expr, otherwise: ast.expr) -> ast.expr:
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


def leaves(tree: ast.expr) -> list[ast.expr]:
    return [*leaves(tree.body), *leaves(tree.orelse)] if isinstance(tree, ast.IfExp) else [tree]
