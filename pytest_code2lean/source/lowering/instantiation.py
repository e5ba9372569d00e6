"""The type of a new instance, where its class leaves some of that open. A wrong guess can only lead to a refusal."""

from __future__ import annotations

import ast
import contextlib
import inspect
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import types
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import GenericType, OptionalType, RecordType, Type
from pytest_code2lean.library.dates.values import DATETIME
from pytest_code2lean.library.dates.zones import ZONED
from pytest_code2lean.source import records
from pytest_code2lean.source.annotations import read_type, specialised
from pytest_code2lean.source.inference import evaluated, item_of
from pytest_code2lean.source.lowering.frame import Frame
from pytest_code2lean.source.signature import annotation_of

Pairs = Iterator[tuple[Type, Type]]


def made_of(
    frame: Frame, type_: RecordType, args: Sequence[ir.Expr], keywords: Mapping[str, ir.Expr], *, is_open: bool
) -> RecordType:
    """A type variable is what the call, an annotation or a later call makes it. A base class is the argument's."""
    cls: Any = type_.cls
    given = _given(cls, type_, [arg.type for arg in args], {name: arg.type for name, arg in keywords.items()})
    found = dict(pair for declared, actual in given for pair in _matched(declared, actual))
    if is_open and type_.contains(GenericType):
        later = [*_annotated(frame, type_), *_used(frame, cls)]
        found = dict(pair for each in reversed(later) for pair in _matched(*each) if not pair[0].cls) | found
    made = specialised(type_, {old: new for old, new in found.items() if is_open or old.cls or old == DATETIME})
    assert isinstance(made, RecordType)
    return made


def _given(cls: Any, type_: RecordType, args: Sequence[Type], keywords: Mapping[str, Type]) -> Pairs:
    if inspect.isfunction(cls.__init__) and (not records.is_data(cls) or records.written(cls, "__init__")):
        yield from _passed(cls.__init__, args, keywords)
    elif records.is_data(cls):
        with contextlib.suppress(TypeError):
            bound = inspect.signature(cls).bind(*args, **keywords).arguments
            yield from (
                (held, bound[name]) for name, held in zip(type_.fields, type_.args, strict=True) if name in bound
            )


def _passed(method: Any, args: Sequence[Type], keywords: Mapping[str, Type]) -> Pairs:
    with contextlib.suppress(TypeError):
        for name, actual in list(inspect.signature(method).bind_partial(None, *args, **keywords).arguments.items())[1:]:
            with contextlib.suppress(Refusal):
                if isinstance(actual, Type):
                    yield read_type(annotation_of(method, name)), actual


def _matched(declared: Type, actual: Type) -> Pairs:
    if isinstance(declared, OptionalType):
        yield from _matched(declared.item, types.without_none(actual))
    elif isinstance(declared, GenericType):
        yield from [] if actual.contains(types.NeverType) else [(declared, actual)]
    elif (declared, types.without_none(actual)) == (DATETIME, ZONED):
        yield DATETIME, ZONED
    elif declared.cls and actual.cls and declared.cls is not actual.cls:
        yield from [(declared, actual)] if declared.cls in actual.cls.__mro__ else []
    else:
        yield from (pair for inner in zip(declared.args, actual.args, strict=False) for pair in _matched(*inner))


def _annotated(frame: Frame, type_: RecordType) -> Pairs:
    for node in frame.body.nodes:
        if isinstance(node, ast.AnnAssign) and node.lineno == frame.line:
            with contextlib.suppress(Refusal):
                yield type_, read_type(evaluated(node.annotation, frame.body.definition.function.__globals__))


def _used(frame: Frame, cls: type) -> Pairs:
    """By calls of its methods, anywhere in the function."""
    known = {name: type_ for name, type_ in frame.scope.variables.items() if type_}
    for node in frame.body.nodes:
        match node:
            case ast.For(ast.Name(name), ast.Name(items)) if items in known:
                known[name] = item_of(known[items])
            case ast.Call(ast.Attribute(_, name), args) if inspect.isfunction(method := getattr(cls, name, None)):
                yield from _passed(method, [_plainly(arg, known) for arg in args], {})


def _plainly(node: ast.expr, known: Mapping[str, Type]) -> Type:
    match node:
        case ast.Name(name):
            return known.get(name, types.NEVER)
        case ast.Constant(int() | str() as value):
            return read_type(type(value))
    return types.NEVER
