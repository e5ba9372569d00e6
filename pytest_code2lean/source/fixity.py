"""What a theorem rests on that no line of the function reads: its name, its cache, its types' bounds, its enums."""

import ast
import dataclasses
import enum
import inspect
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir.problems import Problem, Refusal
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.ir.types import RecordType, Type, without_none
from pytest_code2lean.marking import Mark
from pytest_code2lean.source import records
from pytest_code2lean.source.annotations import read_fields, read_outline
from pytest_code2lean.source.caches import check_cache, is_remembered
from pytest_code2lean.source.callers import as_called, replacements
from pytest_code2lean.source.definitions import define, unwrap
from pytest_code2lean.source.invariants import invariants_for
from pytest_code2lean.source.lapses import is_changed_in_place, is_ever_changed
from pytest_code2lean.source.signature import Signature
from pytest_code2lean.source.state import judge_for


def unfixed(mark: Mark, signature: Signature, spec: FunctionSpec | None) -> list[Problem]:
    """Those of them that can differ between two calls, or between two runs."""
    keeper = mark.function if invariants_for(mark) else None
    mark = as_called(mark) if isinstance(mark.function, type) or as_called(mark).given else mark
    function, problems = unwrap(mark.function), list(replacements(mark))
    code = function.__code__
    judge = judge_for(function.__globals__, code.co_filename)

    @contextmanager
    def noted(advice: str = "") -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            problems.append(Problem(code.co_filename, code.co_firstlineno, refusal.what, advice or refusal.advice))

    if is_remembered(given := as_called(mark).function):
        with noted():
            arguments = {parameter.name: parameter.type for parameter in signature.parameters}
            check_cache(given, arguments, signature.returns, is_marked=True)
    with noted("write a fixed bound, or pass it as an argument and state it in `requires`"):
        judge.of_annotations(function).enforce(f"an annotation of `{function.__name__}`")
        if mark.types and isinstance(mark.namespace, dict):
            stated = judge_for(mark.namespace, mark.file).of_stated_types(mark.namespace, mark.file, mark.line)
            stated.enforce("an annotation in `types`")
    for name in _shared_defaults(keeper, signature) if keeper else ():
        what = f"all instances can share the default of `{name}`, so changing one could break another's invariant"
        problems.append(Problem(code.co_filename, code.co_firstlineno, what, "make a new one for each instance"))
    for cls in _enums(spec) if spec else ():
        with noted("give its members fixed values"):
            judge.of_class(cls).enforce(f"the enum `{cls.__name__}`")
    return problems


def _shared_defaults(keeper: Any, signature: Signature) -> Iterator[str]:
    """The parameters of a method, or of a class, whose default is one object that something changes."""
    is_class = isinstance(keeper, type)
    is_dataclass = is_class and bool(dataclasses.is_dataclass(keeper))
    if is_dataclass and not records.written(keeper, "__init__"):
        for field in dataclasses.fields(keeper):
            made = define(field.default_factory).expression if inspect.isfunction(field.default_factory) else None
            has_default = field.default is not None and field.default is not dataclasses.MISSING
            is_one = has_default or isinstance(made, ast.Name | ast.Attribute)
            type_ = read_fields(keeper)[field.name].type
            if is_one and (_is_changed_instance(type_) or is_changed_in_place(keeper, field.name, type_)):
                yield field.name
    elif inspect.isfunction(method := unwrap(inspect.getattr_static(keeper, "__init__") if is_class else keeper)):
        judge, given = judge_for(method.__globals__, method.__code__.co_filename), inspect.signature(method).parameters
        for each in (each for each in signature.parameters if each.type.is_mutable and each.name in given):
            default = given[each.name].default
            is_one = default is not None and default is not inspect.Parameter.empty
            if is_one and (_is_changed_instance(each.type) or judge.of_default(method, each.name, default).why):
                yield each.name


def _is_changed_instance(type_: Type) -> bool:
    return isinstance(held := without_none(type_), RecordType) and is_ever_changed(held, read_outline)


def _enums(spec: FunctionSpec) -> set[type]:
    nodes = ir.walk(*spec.functions, *(clause.expr for clause in spec.clauses))
    used = {node.type for node in nodes if isinstance(node, ir.Expr)}
    used |= {var.type for function in spec.functions for var in function.parameters}
    return {part.cls for type_ in used for part in type_.parts if part.cls and issubclass(part.cls, enum.Enum)}
