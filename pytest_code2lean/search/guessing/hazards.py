"""When an operation within an expression raises: `sum(prices[s] for s in skus)` if `any(s not in prices ...)`."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from pytest_code2lean.search.guessing.syntax import TRUE, Comprehension, build


def hazards(node: ast.expr, error: str) -> Iterator[ast.expr]:
    """One condition for each operation that might raise this error. Expressions have no types, so some never do."""
    match node:
        case ast.IfExp(test, then, otherwise):
            yield from hazards(test, error)
            yield from (build("_0 and _1", test, each) for each in hazards(then, error))
            yield from (build("not _0 and _1", test, each) for each in hazards(otherwise, error))
        case ast.BoolOp(operator, [first, *rest]) if rest:
            template = "_0 and _1" if isinstance(operator, ast.And) else "not _0 and _1"
            yield from hazards(first, error)
            yield from (build(template, first, each) for each in hazards(ast.BoolOp(operator, rest), error))
        case _ if isinstance(node, Comprehension):
            clause = node.generators[0]
            item = ast.Tuple([node.key, node.value]) if isinstance(node, ast.DictComp) else node.elt
            yield from hazards(clause.iter, error)
            for each in hazards(ast.BoolOp(ast.And(), [TRUE, *clause.ifs, item]), error):
                yield build("any(_0)", ast.GeneratorExp(each, [ast.comprehension(clause.target, clause.iter, [], 0)]))
        case _:
            for child in ast.iter_child_nodes(node):
                yield from hazards(child, error) if isinstance(child, ast.expr) else ()
            yield from _own(node, error)


def _own(node: ast.expr, error: str) -> Iterator[ast.expr]:
    match error, node:
        case "KeyError", ast.Subscript(table, key) if not isinstance(key, ast.Slice):
            yield build("_0 not in _1", key, table)
        case "IndexError", ast.Subscript(items, index) if not isinstance(index, ast.Slice):
            yield build("not -len(_0) <= _1 < len(_0)", items, index)
        case "ZeroDivisionError", ast.BinOp(_, ast.Div() | ast.FloorDiv() | ast.Mod(), divisor):
            yield build("_0 == 0", divisor)
        case "ZeroDivisionError", ast.Call(ast.Name("Fraction"), [_, divisor]):
            yield build("_0 == 0", divisor)
        case "ValueError", ast.Call(ast.Name("min" | "max"), [items], []):
            yield build("not list(_0)", items)
