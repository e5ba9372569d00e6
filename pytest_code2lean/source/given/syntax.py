"""Expressions are passed around as text. These take one apart, and put values in the place of its names."""

from __future__ import annotations

import ast
import copy
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from pytest_code2lean.ir.printing import written

N = TypeVar("N", bound=ast.AST)
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


def parsed(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


def statements(text: str, place: ast.AST) -> list[ast.stmt]:
    """With the line of `place`."""
    return [placed(each, place) for each in ast.parse(text).body]


def placed(node: N, place: ast.AST) -> N:
    for part in ast.walk(node):
        ast.copy_location(part, place)
    return node


def bound_in(node: ast.AST) -> set[str]:
    """In any scope inside it."""
    found = set[str]()
    for part in ast.walk(node):
        match part:
            case ast.Name(name, ast.Store() | ast.Del()) | ast.arg(name) | ast.MatchMapping(rest=str(name)):
                found.add(name)
            case ast.ExceptHandler(_, str(name)) | ast.MatchAs(_, str(name)) | ast.MatchStar(str(name)):
                found.add(name)
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name) if part is not node:
                found.add(name)
            case ast.alias(name, other):
                found.add(other or name.partition(".")[0])
    return found


def bound_by(body: Iterable[ast.stmt]) -> set[str]:
    return bound_in(ast.Module(list(body), []))


def free_in(node: ast.AST) -> set[str]:
    """The names that it reads, without the variables of its own lambdas and comprehensions."""
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Load) else set()
    inner = {name for child in ast.iter_child_nodes(node) for name in free_in(child)}
    if isinstance(node, ast.Lambda):
        return (inner - bound_in(node.args)) | free_in(node.args)
    if isinstance(node, Comprehension):
        own = {name for loop in node.generators for name in bound_in(loop.target)}
        return (inner - own) | free_in(node.generators[0].iter)
    return inner


class _Substitution(ast.NodeTransformer):
    def __init__(self, values: Mapping[str, str]) -> None:
        self._values = values

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id not in self._values:
            return node
        value = placed(parsed(self._values[node.id]), node)
        if isinstance(value, ast.Name):
            value.ctx = node.ctx
        return value

    def visit_arg(self, node: ast.arg) -> ast.arg:
        return ast.copy_location(ast.arg(self._values.get(node.arg, node.arg)), node)

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> ast.AST:
        node.name = node.name and self._values.get(node.name, node.name)
        return self.generic_visit(node)


def replaced(node: N, values: Mapping[str, str]) -> N:
    """A copy. A name that the code binds can only be given another name."""
    found: N = _Substitution(values).visit(copy.deepcopy(node))
    return found


def substituted(text: str, values: Mapping[str, str]) -> str | None:
    """None if one of the expression's own variables would get in the way."""
    node = parsed(text)
    changed = {name: values[name] for name in free_in(node) if values.get(name, name) != name}
    involved = {*changed, *(name for value in changed.values() for name in free_in(parsed(value)))}
    return None if involved & bound_in(node) else written(replaced(node, changed))


def joined(word: str, parts: Iterable[str]) -> str:
    """With `and` or `or` between them."""
    return written(parsed(f" {word} ".join(f"({part})" for part in parts) or str(word == "and")))


def is_remark(node: ast.stmt) -> bool:
    return isinstance(node, ast.Pass) or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))


def effects_of(values: Iterable[ast.expr]) -> list[ast.stmt]:
    """Statements that evaluate all that goes into a message, without making its text where that cannot fail."""
    found: list[ast.stmt] = []
    for value in values:
        match value:
            case ast.JoinedStr(parts) | ast.Tuple(parts):
                found += effects_of(parts)
            case ast.FormattedValue(shown, _, None):
                found += effects_of([shown])
            case ast.FormattedValue():
                found += statements(written(ast.JoinedStr([value])), value)
            case ast.BinOp(ast.Constant(str(text)), ast.Mod(), shown) if _takes_anything(
                text.__mod__, [(object(),) * (len(shown.elts) if isinstance(shown, ast.Tuple) else 1)], ()
            ):
                found += effects_of([shown])
            case ast.Call(ast.Attribute(ast.Constant(str(text)), "format"), parts, keywords) if _takes_anything(
                text.format, [object()] * len(parts), (each.arg for each in keywords)
            ):
                found += effects_of([*parts, *(each.value for each in keywords)])
            case _ if not isinstance(value, ast.Name | ast.Constant):
                found.append(ast.copy_location(ast.Expr(value), value))
    return found


def _takes_anything(template: Callable[..., str], args: list[object], keywords: Iterable[str | None]) -> bool:
    try:
        template(*args, **dict.fromkeys(map(str, keywords), object()))
    except (TypeError, ValueError, LookupError, AttributeError):
        return False
    return True
