"""The types of a marked function's parameters and result."""

from __future__ import annotations

import inspect
import types as python_types
import typing
from collections.abc import Callable, Container
from dataclasses import dataclass
from typing import Any

from pytest_code2lean.source.annotations import read_bounds, read_type
from pytest_code2lean.source.definitions import define, is_cached
from pytest_code2lean.source.problems import Problem, Refusal, Unsupported
from pytest_code2lean.source.types import MUTABLE, Type


@dataclass(frozen=True)
class Parameter:
    name: str
    type: Type
    keyword_only: bool = False
    #: What `Annotated` says of it, as Python expressions over its name.
    bounds: tuple[str, ...] = ()


@dataclass(frozen=True)
class Signature:
    parameters: tuple[Parameter, ...]
    returns: Type
    #: For binding fixtures: it knows the defaults.
    python: inspect.Signature
    #: What `Annotated` says of the result, as Python expressions over `result_name`.
    result_bounds: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(parameter.name for parameter in self.parameters)

    def call(self, function: Callable[..., Any], args: tuple[Any, ...]) -> Any:
        """Call a function of this signature, given a value for each parameter in order."""
        pairs = list(zip(self.parameters, args, strict=True))
        return function(
            *(value for parameter, value in pairs if not parameter.keyword_only),
            **{parameter.name: value for parameter, value in pairs if parameter.keyword_only},
        )


def result_name(parameters: Container[str]) -> str:
    return "result_" if "result" in parameters else "result"


def annotation_of(function: python_types.FunctionType, name: str) -> Any:
    """One annotation, evaluated alone so that a bad one does not hide the others."""
    try:
        written = inspect.get_annotations(function)
        if name in written:
            holder = python_types.SimpleNamespace(__annotations__={name: written[name]})
            return typing.get_type_hints(holder, function.__globals__, include_extras=True)[name]
    except Exception as error:
        raise Refusal(f"the annotation of `{name}` cannot be evaluated: {error}") from None
    if name == "return":
        raise Refusal("the result has no type annotation", "add one, as in `-> int`")
    raise Refusal(f"`{name}` has no type annotation", f"add one, as in `{name}: int`")


def read_signature(marked: Any, file: str, line: int) -> Signature:
    """`file` and `line` are where to point if the function has no source. Raises `Unsupported`."""
    try:
        definition = define(marked)
    except Refusal as refusal:
        raise Unsupported([Problem(file, line, refusal.what, refusal.advice)]) from None
    function, node = definition.function, definition.node
    python = inspect.signature(function, follow_wrapped=False)
    lines = {arg.arg: arg.lineno for arg in (*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs)}
    problems, parameters = [], []
    for name in (*python.parameters, "return"):
        kind = python.parameters[name].kind if name != "return" else None
        try:
            if kind in (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD):
                wrapper = "if this is a decorator's wrapper, put @lean_verified below that decorator"
                raise Refusal(f"`{python.parameters[name]}` has no model", f"name each parameter; {wrapper}")
            annotation = annotation_of(function, name)
            bounds = tuple(read_bounds(annotation, name if kind is not None else result_name(python.parameters)))
            if kind is not None and is_cached(marked) and read_type(annotation).contains(*MUTABLE):
                raise Refusal(f"`{name}` cannot be hashed, so the cache raises TypeError", "take a tuple")
            parameters.append(Parameter(name, read_type(annotation), kind is inspect.Parameter.KEYWORD_ONLY, bounds))
        except Refusal as refusal:
            problems.append(Problem(definition.file, lines.get(name, node.lineno), refusal.what, refusal.advice))
    if problems:
        raise Unsupported(problems)
    return Signature(tuple(parameters[:-1]), parameters[-1].type, python, parameters[-1].bounds)
