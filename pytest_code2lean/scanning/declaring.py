"""What a rewritten module may do: build plain values, classes and functions, and call none of its own code."""

import abc
import collections
import dataclasses
import enum
import functools
import inspect
import sys
import types
import typing
from collections.abc import Callable
from typing import Any

from pytest_code2lean.marking import lean_invariant, public_methods
from pytest_code2lean.scanning.rewriting import SCAN
from pytest_code2lean.scanning.tables import table_like
from pytest_code2lean.source.definitions import unwrap
from pytest_code2lean.source.records import is_data

_HARMLESS = (
    *(bool, bytearray, bytes, dict, float, frozenset, int, list, range, set, str, tuple),
    *(abs, chr, divmod, enumerate, hasattr, len, max, min, ord, pow, reversed, sorted, sum, zip),
    *(classmethod, property, staticmethod, abc.abstractmethod, collections.namedtuple),
    *(dataclasses.dataclass, dataclasses.field, enum.auto, enum.unique),
    *(functools.cache, functools.cached_property, functools.lru_cache, functools.total_ordering),
    *(typing.NamedTuple, typing.NewType, typing.TypeVar, typing.cast, typing.final),
)
#: Given options, these return the decorator proper.
_FACTORIES = (dataclasses.dataclass, functools.lru_cache)
#: Expressions that Python runs as functions. From 3.14, annotations are among them.
_EXPRESSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>", "__annotate__")
_DECORATORS = ("lean_verified", "lean_law")
#: By library, the decorators that state a contract. The scan judges a function as it is without them.
CONTRACTS = {
    "icontract": ("require", "ensure", "snapshot", "invariant"),
    "deal": ("pre", "post", "ensure", "raises", "reason", "safe", "pure", "inv", "chain", "inherit"),
}
#: These may be used without a call.
_BARE = ("safe", "pure", "inherit")


class _Stopped(BaseException):
    """Not an `Exception`, so that a metaclass does not take it for one of its own."""


class NotRun:
    """Stands for whatever only running the module would give."""

    def __getattr__(self, name: str) -> "NotRun":
        if name.startswith("_"):
            raise AttributeError(name)
        return self

    def __or__(self, other: object) -> "NotRun":
        return self

    __ror__ = __getitem__ = __or__

    def __iter__(self) -> typing.NoReturn:
        raise TypeError("its items are not known")

    def __mro_entries__(self, bases: object) -> tuple[type, ...]:
        return (_UnknownBase,)

    def __repr__(self) -> str:
        return type(self).__name__


class _UnknownBase:
    """The class's body runs, so that its methods are seen, and then the class is given up."""

    def __init_subclass__(cls, **options: object) -> None:
        raise _Stopped


class Declaring:
    failures = (Exception, _Stopped)
    not_run = NotRun()

    def __init__(self) -> None:
        #: By file, in order.
        self.functions: dict[str, list[types.FunctionType]] = {}
        self.marked: set[object] = set()
        self._made: list[object] = [self._mark, self._mark_methods, _unchanged, _unchanging]

    def found(self, function: types.FunctionType) -> types.FunctionType:
        self.functions.setdefault(function.__code__.co_filename, []).append(function)
        return function

    def holds(self, test: object) -> bool:
        return test is not self.not_run and bool(test)

    def watch(self) -> None:
        """Python drops a profiler that has raised, so this is called again after each failure."""
        sys.setprofile(_stop_functions)

    def decorator(self, function: object) -> Callable[[object], object]:
        return functools.partial(self.call, function)

    def call(self, function: Any, /, *args: Any, **keywords: Any) -> Any:
        if _module(function) == "pytest_code2lean" and getattr(function, "__name__", "") in _DECORATORS:
            return self._mark(*args) if args else self._made[0]
        if function is lean_invariant:
            return self._made[1]
        if not self._is_harmless(function):
            return table_like(function) or self.not_run
        result = function(*args, **keywords)
        if any(function is factory for factory in _FACTORIES) and inspect.isfunction(result):
            self._made.append(result)
        return result

    def _mark(self, function: object) -> object:
        self.marked.add(unwrap(function))
        return function

    def _mark_methods(self, cls: object) -> object:
        self.marked.update(map(unwrap, public_methods(cls).values()) if isinstance(cls, type) else ())
        return cls

    def _is_harmless(self, function: object) -> bool:
        if any(function is known for known in (*_HARMLESS, *self._made)) or _module(function) == "annotated_types":
            return True
        if isinstance(function, types.BuiltinMethodType):
            owner = function.__self__
            reads_dict = type(owner) is dict and function.__name__ in ("items", "keys", "values", "get", "copy")
            return reads_dict or type(owner) in (str, bytes, int, tuple, frozenset) or owner in (str, bytes, dict)
        is_record = isinstance(function, type) and is_data(function)
        return is_record and SCAN in vars(inspect.getmodule(function) or object) and sys.getprofile() is _stop_functions


def without_checks(library: str) -> types.ModuleType:
    """Stands for one of `CONTRACTS`, which is not imported."""
    module = types.ModuleType(library)
    vars(module).update({name: _unchanged if name in _BARE else _unchanging for name in CONTRACTS[library]})
    vars(module).update(DBC=object, __getattr__=Declaring.not_run.__getattr__)
    return module


def _unchanged(decorated: object = None, **options: object) -> object:
    return _unchanged if decorated is None else decorated


def _unchanging(*args: object, **options: object) -> object:
    return _unchanged


def _module(function: object) -> str:
    named = isinstance(function, type | types.FunctionType)
    return str(function.__module__).partition(".")[0] if named else ""


def _stop_functions(frame: types.FrameType, event: str, argument: object) -> None:
    """Python calls some functions unasked: a metaclass, `__init_subclass__`, an operator, an enum's `__init__`."""
    if event == "call" and SCAN in frame.f_globals:
        code = frame.f_code
        written = code.co_filename == frame.f_globals["__file__"]
        if written and code.co_flags & inspect.CO_OPTIMIZED and code.co_name not in _EXPRESSIONS:
            raise _Stopped
