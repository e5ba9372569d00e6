"""The one namespace in which a test, its strategies and their conditions are written."""

from __future__ import annotations

import ast
import builtins
import contextlib
import datetime
import enum
import inspect
import itertools
import keyword
import math
import sys
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from types import ModuleType
from typing import Any

from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.source.definitions import Definition
from pytest_code2lean.source.given.syntax import bound_in, free_in, parsed
from pytest_code2lean.source.state import judge_for

_MAX_WRITTEN_BITS, _MAX_WRITTEN_ITEMS = 512, 64
_MOMENTS = (datetime.date, datetime.datetime, datetime.time, datetime.timedelta)
_INERT_FUNCTIONS = (
    *(abs, all, any, bool, bytes, chr, float, frozenset, int, isinstance, len, list, max, min, ord, range, set),
    *(
        enumerate,
        zip,
        sorted,
        str,
        sum,
        tuple,
        math.gcd,
        math.isfinite,
        math.isinf,
        math.isnan,
        Decimal,
        Fraction,
        *_MOMENTS,
    ),
)
_INERT_METHODS = {*dir(str), *dir(int), "get", "items", "keys", "values", "is_finite", "is_infinite", "is_nan"}
MISSING: Any = object()


def is_hypothesis(value: object) -> bool:
    """It is a module, function or class of that package, or an instance of such a class."""
    home = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None)
    return str(home).partition(".")[0] == "hypothesis"


def is_strategy(value: object) -> bool:
    return any(cls.__name__ == "SearchStrategy" and is_hypothesis(cls) for cls in type(value).__mro__)


def makes_strategies(value: object) -> bool:
    """It is one of `hypothesis.strategies`, or a `composite`."""
    is_standard = (
        inspect.isfunction(value) and getattr(sys.modules["hypothesis.strategies"], value.__name__, 0) is value
    )
    return is_standard or getattr(value, "is_hypothesis_strategy_function", False) is True


class Names:
    """Each name is a variable, or stands for one object."""

    def __init__(self, test: Definition) -> None:
        self.test = test
        self.variables = bound_in(test.node)
        self.objects: dict[str, Any] = {}
        #: What the constants that were read by value take for granted.
        self.premises: dict[str, None] = {}
        self._mentioned = {node.id for node in ast.walk(test.node) if isinstance(node, ast.Name)}
        self._offered = ""
        for name in sorted(self._mentioned - self.variables):
            with contextlib.suppress(Refusal):
                self.objects[name] = test.lookup(name)

    def variable(self, hint: str) -> str:
        name = hint if hint == self._offered else self._unused(hint, dir(builtins))
        self._offered = "" if name == self._offered else self._offered
        self.variables.add(name)
        return name

    def offer(self, name: str) -> None:
        """Let the next variable that asks for this name have it, though the code already uses it."""
        self._offered = name

    def of(self, value: object, hint: str = "") -> str:
        hint = hint or str(getattr(value, "__name__", "")).strip("<>")
        known = [name for name, each in self.objects.items() if each is value]
        if known:
            return hint if hint in known else known[0]
        name = self._unused(hint if hint.isidentifier() and hint != "lambda" else "value", ())
        self.objects[name] = value
        return name

    def _unused(self, hint: str, more: Iterable[str]) -> str:
        taken = {*self.variables, *self.objects, *self._mentioned, *keyword.kwlist, *more}
        return next(name for n in itertools.count(1) if (name := f"{hint}_{n}" if n > 1 else hint) not in taken)

    def call(self, function: Any, *args: str) -> str:
        return f"{self.of(function)}({', '.join(args)})"

    def literal(self, value: Any, hint: str = "") -> str:
        """An expression that gives the value: as people would write it, where that is short."""
        kind = type(value)
        if value is None or kind in (bool, str, bytes) or (kind is float and math.isfinite(value)):
            return repr(value)
        if kind is int and value.bit_length() <= _MAX_WRITTEN_BITS:
            return repr(value)
        if kind is tuple and len(value) <= _MAX_WRITTEN_ITEMS:
            return f"({', '.join(map(self.literal, value))}{',' * (len(value) == 1)})"
        if isinstance(value, enum.Enum) and (value.name or "").isidentifier() and not keyword.iskeyword(value.name):
            return f"{self.of(kind)}.{value.name}"
        if kind in (Decimal, Fraction) or (kind in _MOMENTS and getattr(value, "tzinfo", None) is None):
            return self.of(kind) + "(" + repr(value).partition("(")[2]
        return self.of(value, hint)

    def resolved(self, node: ast.expr) -> Any:
        """What a name, or an attribute of a module or a class, stands for. Otherwise `MISSING`."""
        match node:
            case ast.Name(name):
                return self.objects.get(name, MISSING)
            case ast.Attribute(owner, name) if isinstance(found := self.resolved(owner), ModuleType | type):
                return getattr(found, name, MISSING)
        return MISSING

    def variables_in(self, text: str) -> set[str]:
        return free_in(parsed(text)) & self.variables

    def is_inert(self, node: ast.AST) -> bool:
        """Running it changes no value, so it may be run again, or not at all."""
        for part in ast.walk(node):
            match part:
                case ast.Call(function, _, keywords):
                    found = self.resolved(function)
                    is_method = isinstance(function, ast.Attribute) and function.attr in _INERT_METHODS
                    is_known = is_method if found is MISSING else any(found is each for each in _INERT_FUNCTIONS)
                    if not is_known or any(each.arg == "key" for each in keywords):
                        return False
                case ast.NamedExpr() | ast.Yield() | ast.YieldFrom() | ast.Await() | ast.AugAssign() | ast.Delete():
                    return False
                case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                    return False
        return True

    def check_constants(self, node: ast.AST, home: Definition) -> None:
        """Raises `Refusal` unless each global that this part of a function reads always has its present value."""
        function, local = home.function, bound_in(home.node)
        judge = judge_for(function.__globals__, home.file)

        def check(part: ast.AST) -> Any:
            if isinstance(part, ast.Name) and part.id not in local:
                value = self.objects[part.id] if home is self.test and part.id in self.objects else home.lookup(part.id)
                if _is_judged(value):
                    is_captured = part.id in function.__code__.co_freevars
                    verdict = (
                        judge.of_captured(function, part.id, value)
                        if is_captured
                        else judge.of_global(function.__globals__, home.file, part.id, value)
                    )
                    self.premises.update(dict.fromkeys(verdict.enforce(f"`{part.id}`")))
                return value
            if isinstance(part, ast.Attribute) and isinstance(owner := check(part.value), ModuleType | type):
                if _is_judged(value := getattr(owner, part.attr, None)):
                    verdict = (
                        judge.of_member(owner, part.attr, value)
                        if isinstance(owner, type)
                        else judge.of_global(vars(owner), "", part.attr, value)
                    )
                    self.premises.update(dict.fromkeys(verdict.enforce(f"`{ast.unparse(part)}`")))
                return value
            for child in () if isinstance(part, ast.Attribute) else ast.iter_child_nodes(part):
                check(child)
            return MISSING

        check(node)


def _is_judged(value: object) -> bool:
    """A strategy is read as the object that it is, and `Judge` takes whatever another package made for state."""
    holds = isinstance(value, list | tuple) and any(map(is_strategy, value))
    return not (holds or is_strategy(value) or makes_strategies(value) or is_hypothesis(value))
