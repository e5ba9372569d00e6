"""The types of a marked function's parameters and result."""

from __future__ import annotations

import contextlib
import functools
import inspect
import types as python_types
import typing
from collections import abc
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from pytest_code2lean.ir.problems import BadContract, Problem, Refusal, Unsupported
from pytest_code2lean.ir.types import INT, NEVER, GenericType, NumberType, TupleType, Type, fits
from pytest_code2lean.library.abstract import as_result
from pytest_code2lean.library.dates.zones import ZONED
from pytest_code2lean.library.int_or_false import INT_OR_FALSE
from pytest_code2lean.marking import Mark
from pytest_code2lean.source.annotations import read_type
from pytest_code2lean.source.bounds import read_bounds
from pytest_code2lean.source.defaults import is_of, with_default
from pytest_code2lean.source.definitions import as_declared, define, is_cached, owner_of, receiver_of, unwrap
from pytest_code2lean.source.imports import UNDEFINED, type_hints
from pytest_code2lean.source.records import UNIONS
from pytest_code2lean.source.time_zones import with_zones

#: Among the stated types, for the first parameter of a class method.
RECEIVER = "class"
_INT_OR_FALSE = ({int, bool}, {int, typing.Literal[False]})


@dataclass(frozen=True)
class Parameter:
    name: str
    type: Type
    keyword_only: bool = False
    #: What `Annotated` says of it, as Python expressions over its name.
    bounds: tuple[str, ...] = ()
    #: It is `*name`, and its value is the tuple of those arguments.
    is_starred: bool = False

    @property
    def lead(self) -> str:
        """What a call writes before its value."""
        return "*" if self.is_starred else f"{self.name}=" * self.keyword_only


@dataclass(frozen=True)
class Signature:
    parameters: tuple[Parameter, ...]
    returns: Type
    #: For binding fixtures: it knows the defaults.
    python: inspect.Signature
    #: What `Annotated` says of the result, as Python expressions over `result_name`.
    result_bounds: tuple[str, ...] = ()
    #: For a class method: the class, which is not among the parameters.
    receiver: type | None = None
    #: The parameters, and "return", whose types the decorator gave in place of the function's own annotations.
    stated: tuple[str, ...] = ()
    #: What the types take for granted beyond the function's own annotations, in Python's terms.
    premises: tuple[str, ...] = ()
    #: For a class method: `types` says that it is called on `receiver`, and on no subclass.
    exact_receiver: bool = False
    #: It gives an iterator, and the result is the list of that one's items.
    is_drained: bool = False
    #: It is a law that only asserts, and the result is True if it ends.
    asserts: bool = False
    #: Strategies draw its arguments, and keep to no ordinary size.
    is_drawn: bool = False

    @property
    def stated_types(self) -> dict[str, Type]:
        every = {**{parameter.name: parameter.type for parameter in self.parameters}, "return": self.returns}
        # No annotation of a helper is read as this type.
        stated = (*self.stated, *["return"] * (self.returns == INT_OR_FALSE or self.is_drained))
        stated += tuple(name for name, type_ in every.items() if ZONED in type_.parts)
        return {name: every[name] for name in stated} | ({RECEIVER: NEVER} if self.exact_receiver else {})

    @functools.cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(parameter.name for parameter in self.parameters)

    @functools.cached_property
    def as_tuple(self) -> Type:
        """The type of all the arguments together."""
        return TupleType(tuple(parameter.type for parameter in self.parameters))

    def call(self, function: Callable[..., Any], args: tuple[Any, ...]) -> Any:
        """Call a function of this signature, given a value for each parameter in order."""
        return self.prepared(function, args)()

    def prepared(self, function: Callable[..., Any], args: tuple[Any, ...]) -> Callable[[], Any]:
        """That call, with all done that can be done before it."""
        positional, named = list[Any](), {}
        for parameter, value in zip(self.parameters, args, strict=True):
            if parameter.keyword_only:
                named[parameter.name] = value
            else:
                positional += value if parameter.is_starred else [value]

        def call() -> Any:
            result = function(*positional, **named)
            return list(result) if self.is_drained else self.asserts or result

        return call

    def bound(self, function: Callable[..., Any]) -> Callable[..., Any]:
        return functools.partial(function, self.receiver) if self.receiver else function


class BadSignature(Unsupported):
    def __init__(self, problems: Iterable[Problem], partial: Signature) -> None:
        """In `partial`, what could not be read has no values."""
        super().__init__(problems)
        self.partial = partial


def result_name(parameters: Container[str]) -> str:
    return "result_" if "result" in parameters else "result"


def annotation_of(function: python_types.FunctionType, name: str) -> Any:
    """One annotation, evaluated alone so that a bad one does not hide the others."""
    try:
        written = inspect.get_annotations(function)
        if name in written:
            holder = python_types.SimpleNamespace(__annotations__={name: written[name]})
            hint = type_hints(holder, function.__globals__)[name]
            hint = (owner_of(function) or hint) if hint is typing.Self else hint
            is_starred = name == inspect.getargs(function.__code__).varargs
            return python_types.GenericAlias(tuple, (hint, ...)) if is_starred else hint
    except Exception as error:
        raise Refusal(f"the annotation of `{name}` cannot be evaluated: {error}", UNDEFINED) from None
    is_self = function.__code__.co_argcount and name == function.__code__.co_varnames[0]
    if is_self and not isinstance(as_declared(function), staticmethod) and (owner := owner_of(function)):
        return owner
    if name == "return":
        raise Refusal("the result has no type annotation", "add one, as in `-> int`, or give it in `types=`")
    raise Refusal(f"`{name}` has no type annotation", f"add one, as in `{name}: int`, or give it in `types=`")


def read_signature(mark: Mark) -> Signature:
    """Raises `Unsupported`, or `BadContract` if `types` does not fit the function."""
    try:
        definition = define(mark.function)
    except Refusal as refusal:
        raise Unsupported([Problem(mark.file, mark.line, refusal.what, refusal.advice)]) from None
    function, node, receiver = definition.function, definition.node, receiver_of(mark.function)
    python = inspect.signature(function, follow_wrapped=False)
    python = python.replace(parameters=list(python.parameters.values())[bool(receiver) :])
    lines = {arg.arg: arg.lineno for arg in (*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs)}
    stated = _stated(mark, function)
    problems, parameters = [], []
    exact = stated.pop(next(iter(inspect.signature(function).parameters), ""), None) if receiver else None
    if exact not in (None, receiver, type[receiver]):
        raise BadContract(f"`types` can only give a class method its own class, not {exact!r}")
    for name in (*python.parameters, "return"):
        try:
            parameters.append(
                _parameter(mark, python, name, stated) if name != "return" else _result(function, python, stated)
            )
        except Refusal as refusal:
            problems.append(Problem(definition.file, lines.get(name, node.lineno), refusal.what, refusal.advice))
            parameters.append(Parameter(name, NEVER))
    zoned = with_zones(mark, [each.type for each in parameters])
    parameters = [replace(each, type=type_) for each, type_ in zip(parameters, zoned, strict=True)]
    for each in parameters[:-1] if parameters[-1].type == INT_OR_FALSE else ():
        default = python.parameters[each.name].default
        if each.name not in stated and INT in each.type.parts and isinstance(default, bool):
            what = f"the default of `{each.name}` is a bool that is kept as an int, and the result tells `False` from 0"
            problems.append(Problem(definition.file, lines[each.name], what, "make the default an int, or None"))
    signature = Signature(
        tuple(parameters[:-1]),
        parameters[-1].type,
        python,
        parameters[-1].bounds,
        receiver,
        tuple(stated),
        tuple(
            p
            for each in parameters[:-1]
            if each.name in stated and not problems
            for p in _narrowing(function, python, each, stated)
        ),
        exact is not None,
        _item_of(function, stated) is not None,
        bool(mark.law and definition.only_asserts),
    )
    if mark.given:
        signature = replace(signature, premises=mark.given.premises, is_drawn=True)
    if signature.is_drained:
        signature = replace(signature, premises=(*signature.premises, "the iterator is read to its end at once"))
    if problems:
        raise BadSignature(problems, signature)
    if signature.returns == INT_OR_FALSE and any(INT in each.type.parts for each in signature.parameters):
        return replace(signature, premises=(*signature.premises, "no `int` in the arguments is a `bool`"))
    return signature


def read_for_testing(mark: Mark) -> Signature:
    """As `read_signature`, but a pending function may return a number that has no model, such as a complex one."""
    try:
        return read_signature(mark)
    except BadSignature as error:
        function = unwrap(mark.function)
        try:
            result = _stated(mark, function).get("return") or annotation_of(function, "return")
        except Refusal:
            raise error from None
        if not mark.pending or mark.law or result not in NumberType.classes:
            raise
        signature = read_signature(replace(mark, types={**(mark.types or {}), "return": int}))
        return replace(signature, returns=NumberType(name=result.__name__))


def _stated(mark: Mark, function: python_types.FunctionType) -> dict[str, Any]:
    """The annotations in `types`. Text is evaluated in the module that did the marking."""
    given = {} if mark.types is None else mark.types
    if not isinstance(given, Mapping):
        raise BadContract(f'`types` maps names to annotations, as in `{{"n": int, "return": bool}}`, not {given!r}')
    is_claim = mark.law and ("return" not in function.__annotations__ or define(function).only_asserts)
    stated: dict[str, Any] = {"return": bool} if is_claim else {}
    known = (*inspect.signature(function, follow_wrapped=False).parameters, "return")
    scope = mark.namespace if isinstance(mark.namespace, dict) else function.__globals__
    for name, written in given.items():
        if name not in known:
            raise BadContract(f"`types` names {name!r}, but can only name {', '.join(map(repr, known))}")
        holder = python_types.SimpleNamespace(__annotations__={name: written})
        try:
            stated[name] = type_hints(holder, scope)[name]
        except Exception as error:
            raise BadContract(f"the type of `{name}` in `types` cannot be evaluated: {error}") from None
    return stated


def _parameter(mark: Mark, python: inspect.Signature, name: str, stated: Mapping[str, Any]) -> Parameter:
    declared = python.parameters[name]
    if declared.kind is declared.VAR_KEYWORD:
        raise Refusal(f"`{declared}` has no model", "name each parameter")
    annotation = stated[name] if name in stated else annotation_of(unwrap(mark.function), name)
    if (is_starred := declared.kind is declared.VAR_POSITIONAL) and name in stated:
        annotation = python_types.GenericAlias(tuple, (annotation, ...))
    type_ = read_type(annotation)
    unhashable = any(part.is_unhashable for part in type_.parts)
    if is_cached(mark.function) and unhashable:
        raise Refusal(f"`{name}` cannot be hashed, so the cache raises TypeError", "take a tuple")
    if is_cached(mark.function) and (type_.lacks("hash") or type_.contains(GenericType)):
        what = f"`{name}` is not hashed by its fields, so the cache raises TypeError or keeps an old result"
        raise Refusal(what, "make its class a frozen dataclass, or drop the cache")
    bounds = tuple(read_bounds(annotation, name))
    if name not in stated and declared.default is not declared.empty:
        type_, bounds = with_default(define(mark.function), declared, annotation, type_, bounds)
    return Parameter(name, type_, declared.kind is declared.KEYWORD_ONLY, bounds, is_starred)


def _narrowing(
    function: python_types.FunctionType, python: inspect.Signature, parameter: Parameter, stated: Mapping[str, Any]
) -> Iterator[str]:
    """What `types` leaves out of the calls that the function's own annotation and default allow."""
    name, default = parameter.name, python.parameters[parameter.name].default
    try:
        narrows = not fits(read_type(annotation_of(function, name)), parameter.type)
    except Refusal:
        narrows = name in inspect.get_annotations(function)
    if narrows:
        yield f"`{name}` is of type {parameter.type}"
    if default is not inspect.Parameter.empty and not is_of(default, stated[name]):
        yield f"`{name}` is not left to its default"


def _item_of(function: python_types.FunctionType, stated: Mapping[str, Any]) -> Any:
    """The annotation of the items, if it gives an iterator."""
    with contextlib.suppress(Refusal):
        annotation = stated["return"] if "return" in stated else annotation_of(function, "return")
        lazy = (abc.Iterator, abc.Generator, *[abc.Iterable, list] * inspect.isgeneratorfunction(function))
        if typing.get_origin(annotation) in lazy:
            return next(iter(typing.get_args(annotation)), None)
    return None


def _result(function: python_types.FunctionType, python: inspect.Signature, stated: Mapping[str, Any]) -> Parameter:
    annotation = stated["return"] if "return" in stated else annotation_of(function, "return")
    if typing.get_origin(annotation) in UNIONS and set(typing.get_args(annotation)) in _INT_OR_FALSE:
        return Parameter("return", INT_OR_FALSE)
    if (item := _item_of(function, stated)) is not None:
        annotation = python_types.GenericAlias(list, item)
    bounds = tuple(read_bounds(annotation, result_name(python.parameters)))
    return Parameter("return", as_result(read_type(annotation)), bounds=bounds)
