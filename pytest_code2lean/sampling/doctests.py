"""Examples of the plain form `>>> f(args)` in a docstring, as fixtures."""

from __future__ import annotations

import ast
import builtins
import contextlib
import doctest
import re
from collections.abc import Iterator
from typing import Any

from pytest_code2lean.marking import Case
from pytest_code2lean.source.definitions import unwrap
from pytest_code2lean.source.records import is_data

_PLAIN = (
    ast.Constant,
    ast.Tuple,
    ast.List,
    ast.Set,
    ast.Dict,
    ast.UnaryOp,
    ast.Name,
    ast.Attribute,
    ast.Call,
    ast.keyword,
)


def doctest_cases(marked: Any) -> Iterator[Case]:
    """Examples with options, or whose arguments or result would have to be computed, are left to doctest."""
    function = unwrap(marked)
    examples: list[doctest.Example] = []
    with contextlib.suppress(ValueError):
        examples = doctest.DocTestParser().get_examples(function.__doc__ or "")
    for example in examples:
        with contextlib.suppress(Exception):
            match ast.parse(example.source, mode="eval").body:
                case ast.Call(callee, args, keywords) if not example.options:
                    if unwrap(_value(callee, function)) is function:
                        kwargs = {str(keyword.arg): _value(keyword.value, function) for keyword in keywords}
                        yield Case(
                            *(_value(arg, function) for arg in args), kwargs=kwargs, **_expected(example, function)
                        )


def _expected(example: doctest.Example, function: Any) -> dict[str, Any]:
    if example.exc_msg:
        name = re.split(r"[:\s]", example.exc_msg)[0].rpartition(".")[2]
        return {"raises": function.__globals__.get(name) or getattr(builtins, name)}
    return {"returns": _value(ast.parse(example.want.strip() or "None", mode="eval").body, function)}


def _value(node: ast.expr, function: Any) -> Any:
    """Literals, names, and calls of classes that only hold data."""
    for part in ast.walk(node):
        if isinstance(part, ast.expr) and not isinstance(part, _PLAIN):
            raise ValueError
        if isinstance(part, ast.Call):
            made = _value(part.func, function)
            if not (isinstance(made, type) and (made.__module__ in ("builtins", "collections") or is_data(made))):
                raise ValueError
    return eval(compile(ast.Expression(node), "<doctest>", "eval"), dict(function.__globals__))
