"""The functions that strategies are given, as expressions in the test's namespace."""

from __future__ import annotations

import ast
import contextlib
import functools
import inspect
import types
from collections.abc import Mapping, Sequence
from typing import Any

from pytest_code2lean.ir.printing import written
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.source.definitions import Definition, define
from pytest_code2lean.source.given.domains import Computed
from pytest_code2lean.source.given.names import Names
from pytest_code2lean.source.given.syntax import bound_in, free_in, parsed, placed, replaced, substituted

_OWN_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom, ast.Match)


def applied(names: Names, function: Any, args: Sequence[str], keywords: Mapping[str, str] | None = None) -> str:
    """The call, or the body of a lambda that changes nothing, so that the domain reads as it was written."""
    passed = ", ".join([*(f"({arg})" for arg in args), *(f"{key}=({arg})" for key, arg in (keywords or {}).items())])
    if type(function) is functools.partial:
        earlier = {key: names.literal(value) for key, value in function.keywords.items()}
        return applied(
            names, function.func, [*map(names.literal, function.args), *args], {**earlier, **(keywords or {})}
        )
    if isinstance(function, Computed):
        return (not keywords and _reduced(names, parsed(function.text), args)) or f"({function.text})({passed})"
    if inspect.isfunction(function) and function.__name__ == "<lambda>" and not keywords:
        with contextlib.suppress(Refusal):
            definition = define(function)
            if body := _reduced(names, replaced(definition.node, globals_of(names, definition)), args):
                return body
    return f"{_callee(names, function)}({passed})"


def _callee(names: Names, function: Any) -> str:
    owner = getattr(function, "__self__", None)
    if isinstance(function, types.MethodDescriptorType):
        return f"{names.of(function.__objclass__)}.{function.__name__}"
    if isinstance(function, types.BuiltinMethodType) and not isinstance(owner, types.ModuleType | types.NoneType):
        return f"({names.literal(owner)}).{function.__name__}"
    return names.of(function, "function" if getattr(function, "__name__", "") == "<lambda>" else "")


def _reduced(names: Names, function: ast.AST, args: Sequence[str]) -> str | None:
    match function:
        case ast.Lambda(ast.arguments([], takes, None, [], [], None, []), body) if len(takes) == len(args):
            # An argument that makes an object must make it once.
            if all(isinstance(parsed(arg), ast.Name | ast.Constant) for arg in args) and names.is_inert(body):
                names.variables |= bound_in(body)
                return substituted(written(body), {each.arg: arg for each, arg in zip(takes, args, strict=True)})
    return None


def globals_of(names: Names, definition: Definition) -> dict[str, str]:
    """What the test's namespace calls each object that another function names."""
    body = definition.node.body
    whole = ast.Module(body, []) if isinstance(body, list) else body
    names.check_constants(whole, definition)
    outer = sorted(free_in(whole) - bound_in(definition.node))
    found = {name: names.of(definition.lookup(name), name) for name in outer}
    if bound_in(definition.node) & (set(names.objects) | set(found.values())):
        own = sorted(bound_in(definition.node) & set(names.objects))
        found |= {name: names.variable(name) for name in own}
    return found


def opened(names: Names, function: Any, args: Sequence[Any], keywords: Mapping[str, Any]) -> list[ast.stmt]:
    """The body of one call, with variables that nothing else uses. It starts by assigning to some parameters."""
    definition = define(function)
    node = definition.node
    body: list[ast.stmt] = (
        node.body if isinstance(node.body, list) else [ast.copy_location(ast.Return(node.body), node.body)]
    )
    for part in (part for line in body for part in ast.walk(line)):
        if isinstance(part, (*_OWN_SCOPES, ast.Global, ast.Nonlocal)):
            raise Refusal(f"`{function.__name__}` has no reading, because of its line {part.lineno}", "simplify it")
    try:
        call = inspect.signature(definition.function).bind(*args, **keywords)
    except TypeError as error:
        raise Refusal(f"`{function.__name__}` is called wrongly: {error}") from None
    call.apply_defaults()
    assigned = bound_in(ast.Module(body, []))
    values = globals_of(names, definition)
    values |= {name: names.variable(name) for name in sorted(assigned)}
    first = []
    for name, value in call.arguments.items():
        text = value.text if isinstance(value, Computed) else names.literal(value, name)
        is_made = isinstance(value, Computed) and not isinstance(parsed(text), ast.Name | ast.Lambda)
        if name in assigned or is_made:
            values[name] = values[name] if name in assigned else names.variable(name)
            first.append(placed(ast.parse(f"{values[name]} = {text}").body[0], node))
        else:
            values[name] = text
    return [*first, *(replaced(line, values) for line in body)]
