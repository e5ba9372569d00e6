"""Types that are another with a name: a `frozenset` is a set, for the rows on which the two agree."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from pytest_code2lean.ir.types import Type
from pytest_code2lean.library.table import Primitive

_READING = ("len({0})", "bool({0})", "{0} in {1}", "{0}[{1}]")
_SLICES = ("{0}[:]", "{0}[:{1}]", "{0}[{1}:]", "{0}[{1}:{2}]", "{0}[::-1]", "{0}[{1}:{2}:{3}]")
#: What a list and a tuple both do, and do alike.
_SEQUENCE = (*_READING, *_SLICES, "{0}.count({1})", "{0}.index({1})")
_MAPPING = (
    *_READING,
    "iter({0})",
    "dict({0})",
    "{0}.get({1})",
    "{0}.get({1}, {2})",
    "{0}.keys()",
    "{0}.values()",
    "{0}.items()",
    "{0}[{1}] = {2}",
    "{0}.pop({1})",
    "{0}.pop({1}, {2})",
    "{0}.setdefault({1}, {2})",
    "{0}.clear()",
)


def viewed(primitive: Primitive, args: Sequence[Type]) -> Primitive:
    """The row, taking the views among these arguments where it can. What it makes of a view is that view again."""
    params, result, first = list(primitive.params), primitive.result, True
    for slot, (param, arg) in enumerate(zip(primitive.params, args, strict=True)):
        if param.kind == arg.kind and not param.name:
            if arg.is_view and _agrees(arg, primitive, slot):
                params[slot] = replace(param, name=arg.name)
                if first and primitive.python.startswith("{0}"):
                    result = _renamed(result, arg)
            first = first and arg.kind == "int"
    if params == list(primitive.params):
        return primitive
    update = primitive.update and replace(primitive.update, params=tuple(params), result=params[0])
    return replace(primitive, params=tuple(params), result=result, update=update)


def _agrees(view: Type, primitive: Primitive, slot: int) -> bool:
    if view.name in ("MutableSequence", "MutableMapping"):
        return True
    if view.name == "Mapping":
        return primitive.update is None or slot > 0
    if view.name == "AbstractSet" and primitive.python.endswith("= {1}"):
        # `s |= t` changes a set and rebinds a frozenset. `source.inhabitants` refuses code that could tell.
        return True
    if view.may_be_a_tuple:
        return primitive.python in _SEQUENCE or primitive.python.startswith("bisect.bisect")
    if view.kind == "dict":
        # A Counter is equal to another that differs in its zeros.
        compares = primitive.python in ("{0} == {1}", "{0} != {1}") and view.name != "Counter"
        return compares or (primitive.python in _MAPPING and (view.name, primitive.python) != ("Counter", "{0}[{1}]"))
    # `partition` hands its separator back as it is.
    return (primitive.update is None or slot > 0) and "partition" not in primitive.python


def _renamed(type_: Type, view: Type) -> Type:
    if type_.kind == view.kind:
        # What is made of a `Mapping`, by `|` or `copy`, is the function's own to change.
        return replace(type_, name="MutableMapping" if view.name == "Mapping" else view.name)
    return replace(type_, args=tuple(_renamed(arg, view) for arg in type_.args))
