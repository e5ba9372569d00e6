"""Whether code that has no model can still be seen to do nothing but compute, so that it may be run unasked."""

import builtins
import dis
import inspect
import sys
import types
import typing
from collections.abc import Iterable, Iterator
from typing import Any

from pytest_code2lean.source.contract_wrappers import kind_of, settings_of
from pytest_code2lean.source.definitions import layers, nested_code

_MODULES = """abc array base64 binascii bisect builtins cmath collections copy dataclasses datetime decimal difflib enum
    fractions functools hashlib heapq itertools json math numbers operator random re reprlib statistics string struct
    textwrap types typing unicodedata zlib annotated_types deal hypothesis icontract pytest pytest_code2lean
    typing_extensions"""
_HARMLESS = frozenset(_MODULES.split())
#: These do more than compute, or lead to what no name in the code shows.
_WORDS = """__builtins__ __globals__ __import__ __subclasses__ breakpoint eval exec globals help input open vars"""
_REFUSED = frozenset(_WORDS.split())
_MAX_OBJECTS = 20_000


class _Unknown(Exception):
    pass


def only_computes(*functions: object) -> bool:
    """All that they may reach, by names and annotations, is Python that passes this test or is in a harmless module."""
    words, met = set[str](), dict[int, object]()
    pending: list[object] = [*functions]
    try:
        while pending:
            while pending:
                if id(value := pending.pop()) not in met:
                    met[id(value)] = value
                    pending += _parts(value, words)
                if len(met) > _MAX_OBJECTS:
                    return False
            modules = (vars(each) for each in met.values() if type(each) is types.ModuleType)
            pending = [each[word] for each in modules for word in words & each.keys() if id(each[word]) not in met]
    except _Unknown:
        return False
    return words.isdisjoint(_REFUSED)


def _parts(value: Any, words: set[str]) -> Iterable[object]:
    if inner := layers(value)[1:]:
        # A wrapper runs more than what it wraps: the conditions of a contract, or a property's setter.
        more = (getattr(value, name, None) for name in ("fset", "fdel", "__self__"))
        return inner[0], *more, settings_of(value) if kind_of(value) else None
    kind = type(value)
    if kind is types.ModuleType:
        # What the code takes from it is looked at, but a module of Python's own may get that from a name in a string.
        if _top(value.__name__) in sys.stdlib_module_names and not _is_harmless(value.__name__):
            raise _Unknown
        return ()
    if kind is types.FunctionType:
        return _held(value) if _is_harmless(value.__globals__.get("__name__")) else _of_function(value, words)
    if kind in (types.BuiltinFunctionType, types.MethodType, types.MethodWrapperType):
        if value.__name__ in _REFUSED:
            raise _Unknown
        return value.__self__, getattr(value, "__func__", None)
    if isinstance(value, type):
        return () if _is_harmless(value.__module__) else _of_class(value)
    if typing.get_origin(value):
        return typing.get_origin(value), *typing.get_args(value)
    return kind, *_items(value)


def _of_function(function: types.FunctionType, words: set[str]) -> Iterator[object]:
    if _top(function.__globals__.get("__name__")) in sys.stdlib_module_names:
        raise _Unknown
    for code in nested_code(function.__code__):
        words.update(code.co_names, (each for each in code.co_consts if type(each) is str and each.isidentifier()))
        for step in dis.get_instructions(code):
            if step.opname == "IMPORT_NAME" and not _is_harmless(step.argval):
                raise _Unknown
            if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
                yield function.__globals__.get(step.argval, getattr(builtins, step.argval, None))
    yield from _held(function)
    yield from _annotations(function)


def _held(function: types.FunctionType) -> Iterator[object]:
    yield from (cell.cell_contents for cell in function.__closure__ or () if cell != types.CellType())
    yield from (function.__defaults__, function.__kwdefaults__)


def _of_class(cls: type) -> Iterator[object]:
    if _top(cls.__module__) in sys.stdlib_module_names or "__module__" not in vars(cls):
        raise _Unknown
    # Hypothesis may make an instance of any subclass.
    yield from (*cls.__bases__, *type.__subclasses__(cls), *vars(cls).values(), *_annotations(cls))


def _annotations(owner: Any) -> Iterable[object]:
    try:
        return inspect.get_annotations(owner, eval_str=True).values()
    except Exception:
        raise _Unknown from None


def _items(value: Any) -> Iterator[object]:
    if isinstance(value, dict):
        yield from (*value, *value.values())
    elif type(value).__module__ in ("builtins", "collections") or isinstance(value, tuple):
        yield from value if isinstance(value, typing.Collection) and not isinstance(value, str | range) else ()
    yield from (getattr(value, name, None) for name in ("func", "args", "keywords", "fset", "fdel"))
    yield from getattr(value, "__dict__", {}).values()


def _top(module: object) -> str:
    return str(module).partition(".")[0].removeprefix("_")


def _is_harmless(module: object) -> bool:
    return _top(module) in _HARMLESS
