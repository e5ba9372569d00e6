"""`composite` and `flatmap`: a function that draws becomes one that is given its draws."""

from __future__ import annotations

import ast
import copy
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from pytest_code2lean.ir.printing import written
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.source.definitions import Definition, define, is_python
from pytest_code2lean.source.given.calls import opened
from pytest_code2lean.source.given.compiling import function_of
from pytest_code2lean.source.given.domains import Computed, Domain
from pytest_code2lean.source.given.draws import Draws, PlacedRefusal, Reads, is_rejection
from pytest_code2lean.source.given.names import Names, makes_strategies
from pytest_code2lean.source.given.syntax import (
    bound_by,
    effects_of,
    free_in,
    parsed,
    replaced,
    statements,
    substituted,
)


def composite(reader: Reads, function: Any, args: Sequence[Any], keywords: Mapping[str, Any]) -> Domain:
    draw = reader.names.variable("draw")
    body = opened(reader.names, function, [Computed(draw), *args], keywords)
    return _drawing(reader, function.__name__, body, draw, define(function))


def flat_map(reader: Reads, hint: str, base: Any, expand: Any) -> Domain:
    """As `first = draw(base)`, and then `return draw(expand(first))`."""
    names, home = reader.names, reader.names.test
    draw, first, last = names.variable("draw"), names.variable(f"{hint}_first"), names.variable(f"{hint}_drawn")
    match parsed(expand.text) if isinstance(expand, Computed) else None:
        case ast.Lambda(ast.arguments([], [only], None, [], [], None, []), value) if text := substituted(
            written(value), {only.arg: first}
        ):
            rest = statements(f"return {text}", home.node)
        case None if makes_strategies(expand):
            rest = statements(f"return {names.call(expand, first)}", home.node)
        case None if is_python(expand):
            home, rest = define(expand), opened(names, expand, [Computed(first)], {})
        case _:
            raise Refusal(f"the strategy `flatmap({expand!r})` has no reading", "give it a lambda")

    class Drawing(ast.NodeTransformer):
        def visit_Return(self, node: ast.Return) -> list[ast.stmt]:
            name = last if node is rest[-1] else names.variable(last)
            return statements(f"{name} = {draw}({written(node.value or parsed('None'))})\nreturn {name}", node)

    body = Drawing().visit(ast.Module([*rest], [])).body
    start = statements(f"{first} = {draw}({names.of(base, 'base')})", home.node)
    return _drawing(reader, "flatmap", [*start, *body], draw, home)


def _drawing(reader: Reads, name: str, written_body: list[ast.stmt], draw: str, home: Definition) -> Domain:
    names, draws = reader.names, Draws(reader, [draw])
    try:
        body = draws.run(written_body)
    except PlacedRefusal as refusal:
        raise Refusal(f"in the strategy `{name}`, {refusal.what}", refusal.advice) from None
    domain = draws.domain
    if value := _as_expression(names, body):
        return replace(domain, value=value)
    whole = ast.Module(body, [])
    tries = [node for node in ast.walk(whole) if isinstance(node, ast.Try)]
    if any(is_rejection(node) for each in tries for line in each.body for node in ast.walk(line)):
        raise Refusal(f"in the strategy `{name}`, `assume` has no reading inside `try`", "move it out")
    outer = sorted((free_in(whole) & names.variables) - bound_by(body) - set(domain.inputs))
    if outer and not names.is_inert(whole):
        raise Refusal(f"the strategy `{name}` may change `{outer[0]}`, which it is given", "give it constants")
    takes = [*domain.inputs, *outer]

    def call(label: str, ending: ast.NodeTransformer, last: str) -> str:
        lines = [
            *ending.visit(copy.deepcopy(whole)).body,
            *statements(f"return {last}", body[-1] if body else home.node),
        ]
        return names.call(function_of(names, label, dict.fromkeys(takes), lines, home), *takes)

    if any(map(is_rejection, ast.walk(whole))):
        domain = domain.where(call(f"{name}_accepts", _Accepting(evaluates=bool(tries)), "True"))
    return replace(domain, value=call(f"{name}_of", _Making(names, bound_by(body)), "None"))


def _as_expression(names: Names, body: list[ast.stmt]) -> str | None:
    """If it only returns, or first names values that the result uses once at most."""
    match body:
        case [ast.Return(ast.expr() as value) as last] if not is_rejection(last):
            return written(value)
        case [*first, ast.Assign([ast.Name(name)], value), ast.Return(ast.Name(returned))] if name == returned:
            return _as_expression(names, [*first, ast.Return(value)])
        case [*first, ast.Assign([ast.Name(name)], value), ast.Return(ast.expr() as result)] if names.is_inert(value):
            if name not in free_in(result) and not _may_use_up(value, bound_by(first)):
                return _as_expression(names, [*first, ast.Return(result)])
            # With a call inside another, one could change what the value is made of.
            inner = (part for child in ast.iter_child_nodes(result) for part in ast.walk(child))
            uses = [part for part in ast.walk(result) if isinstance(part, ast.Name) and part.id == name]
            is_direct = any(child in uses for child in ast.iter_child_nodes(result)) and len(uses) == 1
            if is_direct and isinstance(result, ast.Call | ast.Tuple) and all(map(names.is_inert, inner)):
                return _as_expression(names, [*first, ast.Return(replaced(result, {name: written(value)}))])
    return None


def _may_use_up(node: ast.expr, made: set[str]) -> bool:
    """One of these variables, which may hold an iterator. No input does."""
    readers = (part for part in ast.walk(node) if isinstance(part, ast.Call | ast.comprehension | ast.Starred))
    tests = (p for p in ast.walk(node) if isinstance(p, ast.Compare) and {ast.In, ast.NotIn} & set(map(type, p.ops)))
    return any(free_in(part) & made for part in (*readers, *tests) if not ast.unparse(part).startswith("len("))


class _Accepting(ast.NodeTransformer):
    def __init__(self, *, evaluates: bool) -> None:
        """With `evaluates`, the result is still made, since a handler may reject what that raises on."""
        self._evaluates = evaluates

    def visit_Return(self, node: ast.Return) -> list[ast.stmt]:
        made = effects_of([node.value] if self._evaluates and node.value else [])
        return [*made, *statements(f"return {not is_rejection(node)}", node)]


class _Making(ast.NodeTransformer):
    """It is only called on inputs that are accepted."""

    def __init__(self, names: Names, made: set[str]) -> None:
        self._names, self._made = names, made

    def visit_If(self, node: ast.If) -> ast.AST:
        is_idle = self._names.is_inert(node.test) and not _may_use_up(node.test, self._made)
        if is_rejection(node.body[0]) and not node.orelse and is_idle:
            return ast.copy_location(ast.Pass(), node)
        return self.generic_visit(node)

    def visit_Return(self, node: ast.Return) -> ast.stmt:
        return statements(f"raise {self._names.of(AssertionError)}", node)[0] if is_rejection(node) else node
