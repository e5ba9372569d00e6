"""A table that a module computes as it is imported. Whether a function has a model depends on the table's type."""

import contextlib
import inspect
import typing
from collections import abc

from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import DeclaredType, Type, list_of
from pytest_code2lean.library import family
from pytest_code2lean.library.containers import Collection
from pytest_code2lean.sampling.objects import embodied
from pytest_code2lean.source.annotations import read_type
from pytest_code2lean.source.signature import annotation_of


def table_like(function: object) -> object:
    """A container of one item, of the type that the function promises. None if that is no container of plain values."""
    if inspect.isfunction(function):
        with contextlib.suppress(Refusal):
            annotation = annotation_of(function, "return")
            is_lazy = typing.get_origin(annotation) in (abc.Iterator, abc.Generator) and typing.get_args(annotation)
            type_ = list_of(read_type(is_lazy[0])) if is_lazy else read_type(annotation)
            if isinstance(values := family(type_), Collection) and _is_table(type_):
                table = embodied(values.collect([values.simplest_item()]), type_)
                return iter(table) if is_lazy else table
    return None


def _is_table(type_: Type) -> bool:
    return bool(type_.args) and not any(isinstance(part, DeclaredType) or part.is_abstract for part in type_.parts)
