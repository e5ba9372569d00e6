"""A guess at the type of a call, from running it on made-up values. Only Python's own pure functions are run."""

from __future__ import annotations

import collections
import contextlib
import itertools
import operator
from collections.abc import Iterator, Mapping, Sequence
from types import BuiltinMethodType
from typing import Any

from pytest_code2lean.ir import types
from pytest_code2lean.ir.types import DictType, IteratorType, OptionalType, RecordType, Type
from pytest_code2lean.library import family

_CLASSES = (int, bool, str, bytes, bytearray, list, tuple, set, frozenset, dict, collections.Counter, collections.deque)
_FUNCTIONS = (
    *(*_CLASSES, collections.OrderedDict, divmod, pow, round, sorted, bin, hex, operator.index),
    *(itertools.chain, itertools.accumulate, itertools.pairwise),
)
_SCALARS: dict[Type, object] = {types.INT: 2, types.BOOL: True, types.STR: "1", types.BYTES: b"1", types.NONE: None}


def tried(function: Any, args: Sequence[Type], keywords: Mapping[str, Type]) -> Iterator[object]:
    """The result, if there is one. `function` may be the name of a method of the first argument."""
    with contextlib.suppress(Exception):
        values = [*map(_example, args)]
        owner = function.__self__ if isinstance(function, BuiltinMethodType) else None
        is_known = any(function is each for each in _FUNCTIONS) or any(owner is each for each in _CLASSES)
        if type(function) is str:
            function, is_known = getattr(values.pop(0), function), True
        if is_known or owner is itertools.chain:
            result = function(*values, **{name: _example(each) for name, each in keywords.items()})
            yield list(result) if isinstance(result, Iterator) else result


def _example(type_: Type) -> Any:
    if type_ in _SCALARS:
        return _SCALARS[type_]
    if isinstance(type_, OptionalType):
        return _example(type_.item)
    if isinstance(type_, RecordType) or type_.cls:
        raise TypeError(type_)
    parts = [*map(_example, type_.args)]
    if isinstance(type_, DictType):
        return dict([parts])
    return iter(parts) if isinstance(type_, IteratorType) else family(type_.unviewed).classes[0](parts)
