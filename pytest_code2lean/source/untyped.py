"""Types for what neither an annotation nor `types=` covers: from the fixtures, the defaults and the function's body."""

from __future__ import annotations

import contextlib
import inspect
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from types import FunctionType, GenericAlias
from typing import Any, Literal

from pytest_code2lean import ir
from pytest_code2lean.ir import types
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.spec import MODEL, FunctionSpec
from pytest_code2lean.ir.types import IteratorType, NeverType, OptionalType, Type, VarTupleType
from pytest_code2lean.library import family
from pytest_code2lean.marking import Case, Mark
from pytest_code2lean.source.contract import listed
from pytest_code2lean.source.definitions import unwrap
from pytest_code2lean.source.lowering import Program
from pytest_code2lean.source.lowering.constants import constant
from pytest_code2lean.source.lowering.program import MAX_ROUNDS
from pytest_code2lean.source.signature import BadSignature, Signature, annotation_of, read_signature


def signature_of(mark: Mark, read: Callable[[Mark], Signature] = read_signature) -> Signature:
    """As `read`. A parameter's type that nobody wrote down is printed as a premise."""
    try:
        return read(mark)
    except BadSignature as error:
        if not (mark.types or mark.fixtures or mark.keeps):
            raise
        python = error.partial.python
    function, given = unwrap(mark.function), dict(mark.types or {})
    missing = [name for name in (*python.parameters, "return") if name not in given and _is_bare(function, name)]
    passed, named = _passed(mark, python), set(_named(mark))
    premises = []
    for parameter in (each for each in python.parameters.values() if each.name in missing):
        name, default = parameter.name, parameter.default
        if name not in passed and name not in named and type(default) in (int, bool, str):
            given[name] = Literal[default]
        elif type_ := _common([*passed.get(name, ()), *([] if default is parameter.empty else [default])]):
            given[name] = annotation_for(type_)
            premises.append(f"`{name}` is of type {type_}")
    if "return" in missing and not mark.law:
        with contextlib.suppress(BadSignature, Refusal):
            given["return"] = _result(mark, read(replace(mark, types={**given, "return": None})))
    signature = read(replace(mark, types=given))
    return replace(signature, premises=(*signature.premises, *premises))


def annotation_for(type_: Type) -> Any:
    """`object`, which is refused, where there is none."""
    inner = [annotation_for(arg) for arg in type_.args]
    if isinstance(type_, OptionalType):
        return inner[0] | None
    if type_.cls or isinstance(type_, NeverType | IteratorType) or not (classes := family(type_.unviewed).classes):
        return type_.cls or object
    if not (inner or type_.is_tuple):
        return classes[0]
    return GenericAlias(classes[0], (*inner, *[...] * isinstance(type_, VarTupleType)))


def _is_bare(function: FunctionType, name: str) -> bool:
    with contextlib.suppress(Refusal):
        annotation_of(function, name)
        return False
    return name not in function.__annotations__


def _passed(mark: Mark, python: inspect.Signature) -> dict[str, list[object]]:
    """A fixture that fits no call is reported when the fixtures are read."""
    found: dict[str, list[object]] = {}
    for written in mark.fixtures if isinstance(mark.fixtures, list | tuple) else ():
        case = written if isinstance(written, Case) else Case(*written) if type(written) is tuple else Case(written)
        with contextlib.suppress(TypeError):
            for name, value in python.bind(*case.args, **case.kwargs).arguments.items():
                found.setdefault(name, []).append(value)
    return found


def _named(mark: Mark) -> Iterator[str]:
    conditions = mark.raises.values() if isinstance(mark.raises, Mapping) else ()
    for predicate in (*listed(mark.requires), *listed(mark.ensures), *listed(mark.equals), *conditions):
        with contextlib.suppress(TypeError, ValueError):
            yield from inspect.signature(predicate).parameters


def _common(values: list[object]) -> Type | None:
    with contextlib.suppress(Refusal):
        return _whole(types.join_all([constant(value).type for value in values]))
    return None


def _whole(type_: Type | None) -> Type | None:
    """None unless an annotation can say all of it."""
    unwritten = NeverType | IteratorType | types.ExtendedIntType
    return None if type_ is None or any(isinstance(part, unwritten) or part.is_view for part in type_.parts) else type_


def _result(mark: Mark, signature: Signature) -> Any:
    """Raises `Refusal` unless the whole body has a model."""
    stated = {name: type_ for name, type_ in signature.stated_types.items() if name != "return"}
    program = Program({unwrap(mark.function): stated})
    parameters = [ir.Var(parameter.name, parameter.type) for parameter in signature.parameters]
    for _ in range(MAX_ROUNDS):
        program.restart()
        program.callee(program.body(mark.function), parameters, name=MODEL)
        if program.settled:
            break
    type_ = _whole(FunctionSpec((program.functions[MODEL],)).result.type)
    if type_ is None or not program.settled or any(program.problems.values()):
        raise Refusal("the type of the result cannot be told")
    return annotation_for(type_)
