"""What a function may touch, going by its words alone: for code that has no model to say more."""

from __future__ import annotations

import dataclasses
import inspect
import sys
import types
from collections.abc import Iterable, Iterator
from typing import Any

from pytest_code2lean.ir.types import RecordType, Type
from pytest_code2lean.source.definitions import is_python, nested_code, unwrap
from pytest_code2lean.source.stores import ANY, assigned_by

_CONTAINERS = (list, dict, set, bytearray)
_MAX_PARTS = 16


class Mentions:
    """`given` are the types of the arguments, whose methods it may call."""

    def __init__(self, functions: Iterable[Any], given: Iterable[Type]) -> None:
        self.records = list(
            dict.fromkeys(part for type_ in given for part in type_.parts if isinstance(part, RecordType))
        )
        self.words: dict[str, None] = {}
        self.functions: dict[types.FunctionType, None] = {}
        #: By the expression that gives each.
        self._values: dict[str, object] = {}
        self._owners: dict[Any, None] = dict.fromkeys(each.cls for each in self.records)
        for function in functions:
            self._meet("", function)
        met = set[tuple[Any, str]]()
        while pairs := [(o, word) for o in self._owners for word in self._members(o) if (o, word) not in met]:
            met.update(pairs)
            for owner, word in pairs:
                self._meet(f"{owner.__name__}.{word}", inspect.getattr_static(owner, word, None))

    def _members(self, owner: Any) -> list[str]:
        """The words that it has an attribute for. A large package has thousands of both, so not each pair is tried."""
        holders = (*(owner.__mro__ if isinstance(owner, type) else [owner]), *type(owner).__mro__)
        return sorted({name for each in holders for name in vars(each) if name in self.words})

    def _meet(self, text: str, value: Any) -> None:
        if issubclass(type(value), type | types.ModuleType):
            if _is_own(value.__module__ if isinstance(value, type) else value.__name__):
                self._owners[value] = None
        elif not is_python(value):
            self._values.setdefault(text, value)
        elif (function := unwrap(value)) not in self.functions and _is_own(str(function.__module__)):
            self.functions[function] = None
            codes = list(nested_code(function.__code__))
            names = [name for code in codes for name in code.co_names]
            self.words |= dict.fromkeys([*names, *(c for code in codes for c in code.co_consts if type(c) is str)])
            for name in names:
                self._meet(name, function.__globals__.get(name))
            for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
                self._meet(name, None if cell == types.CellType() else cell.cell_contents)
            self._meet(f"{function.__qualname__}.__defaults__", function.__defaults__)
            self._meet(f"{function.__qualname__}.__kwdefaults__", function.__kwdefaults__ or None)

    @property
    def values(self) -> list[object]:
        """The constants and defaults, and their items."""
        wholes: list[Any] = [*self._values.values()]
        held = (each.values() if type(each) is dict else each for each in wholes if type(each) in (dict, list, tuple))
        return [*wholes, *(part for each in held for part in each)]

    @property
    def containers(self) -> dict[str, Any]:
        """Those that outlive a call, and their first parts, by an expression that gives each."""
        return {text: part for each in self._values.items() for text, part in _containers(*each)}

    @property
    def unmodelled_attributes(self) -> list[str]:
        """Those that an argument's own methods set, and that are no fields. An object that we make lacks them."""
        return [
            f"{record.name}.{name}"
            for record in self.records
            for base in getattr(record.cls, "__mro__", ())
            for name in sorted(assigned_by(base).difference(record.fields))
            if name == ANY or name in self.words or f"_{base.__name__.lstrip('_')}{name}" in self.words
        ]


def _is_own(module: str) -> bool:
    return module.partition(".")[0] not in (*sys.stdlib_module_names, "pytest_code2lean")


def _containers(text: str, value: Any, depth: int = 3) -> Iterator[tuple[str, Any]]:
    kind: Any = type(value)
    if kind in _CONTAINERS:
        yield text, value
    if kind in (list, dict) or issubclass(kind, tuple):
        parts = ((f"{text}[{key!r}]", part) for key, part in (value.items() if kind is dict else enumerate(value)))
    else:
        fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
        parts = ((f"{text}.{each.name}", getattr(value, each.name, None)) for each in fields)
    for _, part in zip(range(_MAX_PARTS if depth else 0), parts, strict=False):
        yield from _containers(*part, depth - 1)
