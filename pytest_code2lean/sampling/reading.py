"""What the source says about which inputs matter: its constants and its branches."""

from __future__ import annotations

import ast
import contextlib
import operator
import re
import sysconfig
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from pathlib import Path
from types import ModuleType
from typing import Any

from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.sampling.budget import Line
from pytest_code2lean.sampling.values import scalars
from pytest_code2lean.source.definitions import Definition, define, is_python
from pytest_code2lean.source.subclasses import own_bases
from pytest_code2lean.subject import Subject

_MAX_FUNCTIONS = 50
_MAX_BITS = 4096
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.LShift: operator.lshift,
}
_DATA = (int, float, str, bytes, list, tuple, set, frozenset, dict, range)


class Unknown(Exception):
    """An expression's value cannot be told without running the user's code."""


def value_of(node: ast.expr, definition: Definition | None, local: Mapping[str, Any]) -> Any:
    """Evaluate names, literals, `len` and modest arithmetic. It calls nothing of the user's. Raises `Unknown`."""
    if type(node) is ast.Constant:
        return node.value
    if type(node) is ast.Name and node.id in local:
        return local[node.id]

    def of(node: ast.expr, *allowed: type) -> Any:
        value = value_of(node, definition, local)
        if type(value) not in allowed:
            raise Unknown
        return value

    with contextlib.suppress(Refusal, LookupError, ArithmeticError, TypeError):
        match node:
            case ast.Name(name) if definition and name not in definition.function.__code__.co_varnames:
                return definition.lookup(name)
            case ast.Attribute(owner, name):
                return vars(of(owner, ModuleType))[name]
            case ast.Tuple(items) | ast.List(items) | ast.Set(items):
                return [of(item, bool, type(None), *_DATA) for item in items]
            case ast.Subscript(owner, index):
                return of(owner, list, tuple, str, bytes)[of(index, int)]
            case ast.Call(ast.Name("len"), [argument]):
                return len(of(argument, *_DATA))
            case ast.Call(ast.Name("range"), arguments) if 0 not in (bounds := [of(a, int) for a in arguments])[2:]:
                return range(*bounds)
            case ast.Call(maker, [argument], []) if value_of(maker, definition, local) is Decimal:
                return Decimal(of(argument, int, str))
            case ast.UnaryOp(ast.USub(), operand) if type(amount := value_of(operand, definition, local)) is Decimal:
                return amount.copy_negate()
            case ast.UnaryOp(ast.USub(), operand):
                return -of(operand, int)
            case ast.BinOp(left, op, right):
                a, b = of(left, int), of(right, int)
                if not isinstance(op, ast.Pow | ast.LShift) or 0 <= b * max(a.bit_length(), 1) <= _MAX_BITS:
                    return _OPERATORS[type(op)](a, b)
    raise Unknown


def reached(subject: Subject, *predicates: object) -> list[Definition]:
    """The marked function, and the Python functions that it mentions, directly or not. Or the same of `predicates`."""
    classes = [type_.cls for type_ in (subject.spec.declared if subject.spec else ()) if type_.cls]
    found: dict[object, Definition] = {}
    pending, methods, tried = [*predicates] or [subject.mark.function], list[object](), set()
    while (pending or methods) and len(found) < _MAX_FUNCTIONS:
        function = (pending or methods).pop(0)
        if id(function) not in tried:
            tried.add(id(function))
            with contextlib.suppress(Refusal):
                definition = define(function)
                found[definition.function] = definition
                pending += filter(callable, _values(definition))
                methods += _methods(definition, classes)
    return list(found.values())


def _methods(definition: Definition, classes: Sequence[type]) -> Iterator[object]:
    """Those of any of the classes that go by a name which it reads, and those that Python calls by itself."""
    names = {node.attr for node in ast.walk(definition.node) if isinstance(node, ast.Attribute)}
    for base in (base for cls in classes for base in own_bases(cls)):
        members = vars(base).items()
        yield from (each for name, each in members if (name in names or name[:2] == "__") and is_python(each))


def constants(definitions: Iterable[Definition]) -> list[Any]:
    """The numbers, strings and bytes that the code mentions, in source order."""
    values = [value for definition in definitions for value in _values(definition) if type(value) in _DATA]
    return [part for value in values for part in _parts(value) if type(part) in (int, float, str, bytes)]


def lean_constants(text: str) -> list[Any]:
    """The values at which a proposer's model could be special: its numbers, their sums and powers, and its strings."""
    number = r"(?<![\w.])(?:0x[\da-fA-F]{1,999}|0b[01]{1,999}|[1-9][\d_]{0,999}|0)"
    sums = re.findall(rf"{number}(?: *[-+*^] *{number}){{1,8}}", text)
    powers = re.findall(rf"{number} *\^ *{number}", text)
    found: list[Any] = re.findall(r'"([^"\\]*)"', text)
    for arithmetic in (*sums, *powers, *re.findall(rf"\[{number}(?:, *{number})+\]", text), *re.findall(number, text)):
        with contextlib.suppress(Unknown, SyntaxError, ValueError):
            value = value_of(ast.parse(arithmetic.replace("^", "**"), mode="eval").body, None, {})
            found += [value] if isinstance(value, int) else ["".join(map(chr, value))]
    # Small numbers are tried anyway, and there is room for only so many constants.
    return sorted(found, key=lambda value: isinstance(value, int) and abs(value) < 10)


def _parts(value: Any) -> Iterator[Any]:
    if isinstance(value, range):
        yield from (value.start, value.stop)
        return
    # A module's table may hold anything, such as itself, or a set whose members cannot be ordered.
    with contextlib.suppress(TypeError, RecursionError):
        parts = scalars(set(value) if isinstance(value, frozenset) else value)
        yield from (part for part, _ in zip(parts, range(64), strict=False))


def _values(definition: Definition) -> Iterator[Any]:
    def visit(node: ast.AST) -> Iterator[Any]:
        if isinstance(node, ast.expr):
            with contextlib.suppress(Unknown):
                yield value_of(node, definition, {})
                return
        # Docstrings, messages and annotations say nothing about inputs.
        if not (isinstance(node, ast.Raise | ast.arg) or _is_remark(node)):
            for child in [node.test] if isinstance(node, ast.Assert) else ast.iter_child_nodes(node):
                yield from visit(child)

    body = definition.node.body
    for part in (definition.node.args, *(body if isinstance(body, list) else [body])):
        yield from visit(part)


def _is_remark(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def unreached(definition: Definition, lines: set[Line]) -> Iterator[Line]:
    """The first line of each stretch of statements that never ran, unless the function is a library's."""

    def visit(block: list[ast.stmt]) -> Iterator[Line]:
        for statement in block:
            declares = isinstance(statement, ast.AnnAssign) and statement.value is None
            if declares or _is_remark(statement) or isinstance(statement, ast.Global | ast.Nonlocal):
                continue
            span = range(statement.lineno, (statement.end_lineno or 0) + 1)
            if not any((definition.file, line) in lines for line in span):
                yield definition.file, statement.lineno
                return
            for owner in (statement, *getattr(statement, "handlers", ()), *getattr(statement, "cases", ())):
                for name in ("body", "orelse", "finalbody"):
                    yield from visit(getattr(owner, name, []))

    libraries = (sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))
    if isinstance(definition.node.body, list) and not any(map(Path(definition.file).is_relative_to, libraries)):
        yield from visit(definition.node.body)
