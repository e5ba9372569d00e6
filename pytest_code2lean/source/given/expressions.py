"""The strategy that an expression in `draw(…)` makes. Arguments that depend on earlier draws stay `Computed`."""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import Any

from pytest_code2lean.ir.printing import written
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.source.definitions import define, is_python
from pytest_code2lean.source.given.calls import opened
from pytest_code2lean.source.given.domains import Computed, constants
from pytest_code2lean.source.given.names import MISSING, Names, is_strategy, makes_strategies
from pytest_code2lean.source.given.syntax import free_in, is_remark, parsed, substituted

_MAX_HELPERS = 8
_NEVER_NONE = (ast.BinOp, ast.UnaryOp, ast.Compare, ast.List, ast.Tuple, ast.ListComp)


class Evaluator:
    def __init__(self, names: Names, keep: Callable[[ast.expr], str], is_present: Callable[[str], bool]) -> None:
        """`keep` gives a variable to an expression that has to run once. `is_present` tells one that is never None."""
        self._names, self._keep, self._is_present = names, keep, is_present
        self._depth = 0

    def is_strategy(self, node: ast.expr) -> bool:
        match node:
            case ast.BinOp(left, ast.BitOr()):
                return self.is_strategy(left)
            case ast.Call(ast.Attribute(owner, "map" | "filter" | "flatmap")) if self.is_strategy(owner):
                return True
            case ast.Call(function):
                return makes_strategies(found := self._names.resolved(function)) or self._returns_one(found)
        return is_strategy(self._names.resolved(node))

    def _returns_one(self, function: Any) -> bool:
        """It is a function that only returns a strategy."""
        if not is_python(function) or self._depth > _MAX_HELPERS:
            return False
        self._depth += 1
        try:
            definition = define(function)
            inner = Evaluator(Names(definition), self._keep, self._is_present)
            inner._depth = self._depth
            return definition.expression is not None and inner.is_strategy(definition.expression)
        except Refusal:
            return False
        finally:
            self._depth -= 1

    def value(self, node: ast.expr) -> Any:
        names = self._names
        match node:
            case ast.BinOp(left, ast.BitOr(), right) if self.is_strategy(left):
                return self.value(left) | self.value(right)
            case ast.Call(function, args, keywords) if self.is_strategy(node):
                given = [each for arg in args for each in self._spread(arg)]
                named = {key: value for each in keywords for key, value in self._named(each).items()}
                if (found := names.resolved(function)) is MISSING and isinstance(function, ast.Attribute):
                    return getattr(self.value(function.value), function.attr)(*given, **named)
                return self._made(found, given, named)
            case ast.List(items) | ast.Tuple(items) if self._holds_strategies(items):
                return (list if isinstance(node, ast.List) else tuple)(map(self.value, items))
            case ast.Dict(keys, items) if self._holds_strategies(items) and all(keys):
                labels = [self.value(key) for key in keys if key]
                constants(*labels)
                return dict(zip(labels, map(self.value, items), strict=True))
            case ast.Lambda():
                return Computed(written(node))
        if not names.is_inert(node):
            return Computed(self._keep(node))
        if free_in(node) <= set(names.objects):
            return eval(written(node), dict(names.objects))
        is_counted = isinstance(node, ast.Call) and any(
            names.resolved(node.func) is f for f in (len, min, max, abs, sum)
        )
        is_present = isinstance(node, ast.Name) and self._is_present(node.id)
        return Computed(written(node), not (is_counted or is_present or isinstance(node, _NEVER_NONE)))

    def _holds_strategies(self, items: list[ast.expr]) -> bool:
        return any(map(self.is_strategy, items))

    def _spread(self, node: ast.expr) -> list[Any]:
        if not isinstance(node, ast.Starred):
            return [self.value(node)]
        constants(items := self.value(node.value))
        return list(items)

    def _named(self, keyword: ast.keyword) -> dict[str, Any]:
        value = self.value(keyword.value)
        constants(None if keyword.arg else value)
        return {keyword.arg: value} if keyword.arg else dict(value)

    def _made(self, function: Any, args: list[Any], keywords: dict[str, Any]) -> Any:
        if makes_strategies(function):
            if function.__name__ in ("from_type", "one_of"):
                constants(*args)
            return function(*args, **keywords)
        *first, last = (line for line in opened(self._names, function, args, keywords) if not is_remark(line))
        assert isinstance(last, ast.Return)
        assert last.value
        values = {ast.unparse(line.targets[0]): written(line.value) for line in first if isinstance(line, ast.Assign)}
        if (text := substituted(written(last.value), values)) is None or self._depth > _MAX_HELPERS:
            raise Refusal(f"the strategy `{function.__name__}` has no reading", "write it out where it is drawn")
        self._depth += 1
        try:
            return self.value(parsed(text))
        finally:
            self._depth -= 1
