"""A digest of all that reading a mark could look at, which costs far less than reading it.

It errs towards too much: the whole file of each function, and the present value of each global that a word in the
function or in a string might name. Any file of the project may change a name, so they are all in it too. What it
cannot take apart has no digest.
"""

from __future__ import annotations

import collections
import contextlib
import copyreg
import dataclasses
import functools
import hashlib
import importlib.util
import inspect
import itertools
import linecache
import re
import sys
import sysconfig
import types
import typing
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.marking import Mark, is_given
from pytest_code2lean.passes.premises.decimals import differences
from pytest_code2lean.source.annotations import read_fields
from pytest_code2lean.source.callers import as_called
from pytest_code2lean.source.contract_wrappers import is_of_library, kind_of, settings_of, wrapped_by
from pytest_code2lean.source.definitions import marks_on, nested_code
from pytest_code2lean.source.imports import Import, compiled_imports, type_hints
from pytest_code2lean.source.invariants import invariants_for
from pytest_code2lean.source.state import judge_for
from pytest_code2lean.source.subclasses import beyond_class

_MAX_PARTS = 5_000
_ATOMS = frozenset({type(None), bool, float, complex, bytes, range, type(...), type(NotImplemented)})
_PLAIN = frozenset({int, str, bytes, tuple, list, types.FunctionType})
_OURS = "pytest_code2lean"
_LIBRARY = sysconfig.get_path("stdlib")
#: Every module has these, and no model can use them.
_MACHINERY = ("__builtins__", "__loader__", "__spec__")
_HEAP_TYPE = 1 << 9
_NAMED = (types.WrapperDescriptorType, types.MethodDescriptorType, types.GetSetDescriptorType)
#: For each class that pickling would refuse or would only name, the attributes that say what an instance is.
_ATTRIBUTES: Mapping[type, tuple[str, ...]] = {
    **dict.fromkeys((*_NAMED, types.MemberDescriptorType), ("__objclass__", "__name__")),
    **dict.fromkeys((staticmethod, classmethod, type(functools.cache(abs))), ("__wrapped__",)),
    property: ("fget", "fset", "fdel"),
    functools.cached_property: ("func",),
    types.MethodType: ("__self__", "__func__"),
    types.CellType: ("cell_contents",),
    types.CodeType: ("co_code", "co_consts", "co_firstlineno"),
    typing.ForwardRef: ("__forward_arg__",),
    typing.TypeVar: ("__name__", "__bound__", "__constraints__"),
    typing.NewType: ("__qualname__", "__supertype__"),
}


class _Opaque(Exception):
    """Something that the digest could not vouch for."""


class Fingerprints:
    """For one moment of one run: it remembers files, texts and the imports in code."""

    def __init__(self) -> None:
        self.file, self.words = functools.cache(_file), functools.cache(_words)
        self.imports = functools.cache(lambda code: list(compiled_imports(code)))

    def of(self, mark: Mark, may_import: Callable[[str], bool] = lambda _: False) -> str | None:
        """`may_import` is asked about each module that an import in a function names, if it is not loaded yet."""
        walk = _Walk(self, may_import)
        try:
            walk.visit(mark, None)
            walk.visit(as_called(mark), None)
        except Exception:  # A lazy annotation, or a library's own way to be pickled, may raise anything.
            return None
        if walk.has_imported:  # That may have changed what had been seen by then.
            return self.of(mark)
        return hashlib.sha256(ascii(walk.parts).encode()).hexdigest()


def _file(name: str) -> tuple[list[str], str]:
    linecache.checkcache(name)
    lines = linecache.getlines(name)
    return lines, hashlib.sha256(ascii(lines).encode()).hexdigest()


def _words(text: str) -> dict[str, None]:
    return dict.fromkeys(re.findall(r"\w+", unicodedata.normalize("NFKC", text)))


class _Scope:
    """The words met in one piece of code, and the namespaces in which any of them might be looked up."""

    def __init__(self) -> None:
        self.words: dict[str, None] = {}
        self.namespaces: list[Mapping[str, Any]] = []


class _Walk:
    def __init__(self, known: Fingerprints, may_import: Callable[[str], bool]) -> None:
        self._known, self._may_import = known, may_import
        self.has_imported = False
        self.parts: list[object] = []
        #: Objects are kept, so that no other gets their `id`.
        self._seen: dict[tuple[int, int], tuple[int, object]] = {}

    def visit(self, value: Any, scope: _Scope | None) -> None:
        kind = type(value)
        if len(self.parts) > _MAX_PARTS:
            raise _Opaque
        if kind in _ATOMS or kind is int or kind is str:
            self.parts.append((hex(value),) if kind is int else value)
            if kind is str and scope and value not in scope.words:
                self._mention(value, scope)
            return
        # Asking a lazy proxy for its class would resolve it.
        if kind not in _PLAIN and any("__class__" in vars(cls) for cls in kind.__mro__[:-1]):
            raise _Opaque
        # What a string or a module inside a value gives access to depends on where the value is used.
        key = id(value), 0 if isinstance(value, (Mark, types.FunctionType, type)) else id(scope)
        if key in self._seen:
            self.parts.append([self._seen[key][0]])
            return
        self._seen[key] = len(self.parts), (value, scope)
        self.parts.append([kind.__qualname__])
        if isinstance(value, Mark):
            given = {name: part for name, part in vars(value).items() if name not in ("marks", "namespace")}
            given["context"] = differences(value.context)
            hints = _hints(value.types or {}, value.namespace)
            kept = [(each.predicate, each.skip) for each in invariants_for(value)]
            self._within(value.namespace, [*given.values(), hints, kept])  # type: ignore[arg-type]
        elif kind_of(value):
            self.visit([self._known.file(value.__code__.co_filename)[1], wrapped_by(value), settings_of(value)], None)
        elif kind is types.FunctionType:
            self._function(value)
        elif isinstance(value, type):
            self._class(value)
        elif kind is types.ModuleType and scope:
            self._open(vars(value), scope)
        else:
            for part in _inside(value):
                self.visit(part, scope)
        self.parts.append([])

    def _function(self, function: types.FunctionType) -> None:
        if is_given(function):
            raise _Opaque  # A strategy is known only by reading it.
        code, namespace = function.__code__, function.__globals__
        codes = list(nested_code(code))
        cells = [cell.cell_contents for cell in function.__closure__ or ()]
        if package := _shipped(namespace):
            # Its words would lead all over the standard library. Only what may have been patched in is followed.
            used = (namespace.get(name) for each in codes for name in each.co_names)
            self.parts.append((code.co_filename, code.co_qualname))
            self.visit([cells, [each for each in used if type(each) in _PLAIN and package != _OURS]], None)
            return
        lines, digest = self._known.file(code.co_filename)
        last = max((line or 0 for each in codes for _, _, line in each.co_lines()), default=0)
        # Decorators have done their work. The rest may name what the compiler left out, such as a local's type.
        text = itertools.dropwhile(lambda line: line.lstrip().startswith("@"), lines[code.co_firstlineno - 1 : last])
        names = (name for each in codes for name in (*each.co_names, *each.co_varnames, *each.co_freevars))
        said = " ".join([function.__qualname__, str(function.__doc__), *names, *text])
        defaults = function.__defaults__, function.__kwdefaults__
        self.parts.append((digest, judge_for(namespace, code.co_filename).project.digest))
        held = [said, code, cells, defaults, function.__annotations__, vars(function)]
        held += _hints(function.__annotations__, namespace)
        imports = (wanted for each in codes for wanted in self._known.imports(each))
        held += [module for wanted in imports for module in self._modules(wanted, namespace)]
        self._within(namespace, [*held, *marks_on(function)], getattr(function, "__builtins__", {}))

    def _modules(self, wanted: Import, namespace: Mapping[str, Any]) -> list[object]:
        """Those in which the names of an import are looked up."""
        name = importlib.util.resolve_name("." * wanted.level + wanted.module, namespace.get("__package__"))
        self._require(name, name in sys.modules)
        found = [dataclasses.replace(wanted, attribute=None).home(namespace), sys.modules[name]]
        if wanted.attribute:
            self._require(f"{name}.{wanted.attribute}", wanted.attribute in vars(found[0]))
            found.append(wanted.home(namespace))
        # Any other object, and a module's `__getattr__`, could compute what it gives.
        if any(type(each) is not types.ModuleType for each in found) or wanted.attribute not in (
            None,
            *vars(found[-1]),
        ):
            raise _Opaque
        return [*found]

    def _require(self, module: str, is_loaded: bool) -> None:
        """A word may lead to a function that lowering never reads, and whose imports are not to be run."""
        if not (is_loaded or self._may_import(module)):
            raise _Opaque
        self.has_imported |= not is_loaded

    def _class(self, cls: type) -> None:
        self.parts.append((cls.__module__, cls.__qualname__))
        if not _is_fixed(cls):
            # Which attributes of such a module matter depends on who uses the class.
            if any(isinstance(member, types.ModuleType) for member in vars(cls).values()):
                raise _Opaque
            home, members = vars(sys.modules[cls.__module__]), dict(vars(cls))
            hints = _hints(inspect.get_annotations(cls), home, {**members, **home})
            self._within(home, [type(cls), cls.__bases__, members, hints, beyond_class(cls)])
            self.visit(_as_assigned(cls), None)

    def _within(self, namespace: Mapping[str, Any], values: Iterable[object], *more: Mapping[str, Any]) -> None:
        scope = _Scope()
        for each in (namespace, *more):
            self._open(each, scope)
        for value in values:
            self.visit(value, scope)

    def _open(self, namespace: Mapping[str, Any], scope: _Scope) -> None:
        file = str(namespace.get("__file__"))
        self.parts.append((namespace.get("__name__"), file, self._known.file(file)[1]))
        scope.namespaces.append(namespace)
        self._look_up(list(scope.words), [namespace], scope)

    def _mention(self, text: str, scope: _Scope) -> None:
        words = self._known.words(text)
        if new := [word for word in words if word not in scope.words]:
            scope.words.update(words)
            self._look_up(new, list(scope.namespaces), scope)

    def _look_up(self, words: list[str], namespaces: list[Mapping[str, Any]], scope: _Scope) -> None:
        for namespace in namespaces:
            for word in filter(namespace.__contains__, words):
                if word not in _MACHINERY:
                    value = namespace[word]
                    # A module's docstring may name everything in it.
                    self.visit(value, None if word == "__doc__" else scope)
                    self.parts.append((word,))


def _shipped(namespace: Mapping[str, Any]) -> str | None:
    """The package, if it is Python's own, ours or a contract library. A user's module may be named as one of those."""
    package, file = str(namespace.get("__name__")).partition(".")[0], namespace.get("__file__") or _LIBRARY
    standard = package in sys.stdlib_module_names and file.startswith(_LIBRARY) and "site-packages" not in file
    return package if standard or package == _OURS or is_of_library(package) else None


def _is_fixed(cls: type) -> bool:
    """It changes only with Python or with this package."""
    home = getattr(sys.modules.get(cls.__module__), "__dict__", {})
    return not cls.__flags__ & _HEAP_TYPE or bool(_shipped(home) and home.get(cls.__qualname__) is cls)


def _as_assigned(cls: type) -> list[object]:
    """Any function of the project may widen a field, with a value that no word of the class leads to."""
    try:
        fields = read_fields(cls)
    except Refusal as refusal:
        return [refusal.what]
    return [(name, str(f.type), f.least, f.constants, bool(f.doubt), f.disguise) for name, f in fields.items()]


def _hints(annotations: Mapping[str, object], namespace: Any, inner: Mapping[str, Any] | None = None) -> list[object]:
    """An annotation in text may compute something."""
    hints: list[object] = []
    for annotation in annotations.values():
        if type(annotation) is type:
            hints.append(annotation)
            continue
        holder = types.SimpleNamespace(__annotations__={"": annotation})
        with contextlib.suppress(NameError):
            hints.append(type_hints(holder, namespace, inner)[""])
    return hints


def _inside(value: Any) -> Iterator[Any]:
    kind = type(value)
    if isinstance(value, dict | set | frozenset | list | collections.deque) and len(value) > _MAX_PARTS:
        raise _Opaque
    if kind in (list, tuple):
        yield from value
    elif kind in (dict, types.MappingProxyType):
        yield from (part for pair in value.items() for part in pair)
    elif kind in (set, frozenset):
        yield from sorted(value, key=ascii)
    elif kind in _ATTRIBUTES:
        yield from (getattr(value, name) for name in _ATTRIBUTES[kind])
    elif kind is types.BuiltinFunctionType:
        owner = value.__self__
        yield from (value.__qualname__, owner.__name__ if isinstance(owner, types.ModuleType) else owner)
    elif kind.__name__ == "TypeAliasType":
        yield value.__value__
    elif _is_fixed(kind):
        yield from _pickled(value)
    else:
        # The user's own way to be pickled might leave something out.
        base = next(cls for cls in kind.__mro__ if not cls.__flags__ & _HEAP_TYPE)
        if base not in (object, tuple, int, str):
            raise _Opaque
        yield from (kind, vars(value) if hasattr(value, "__dict__") else None, _slots(value))
        yield None if base is object else base.__getnewargs__(value)  # type: ignore[attr-defined]


def _slots(value: object) -> list[object]:
    members = (each for cls in type(value).__mro__ for each in vars(cls).values())
    return [each.__get__(value) for each in members if type(each) is types.MemberDescriptorType]


def _pickled(value: Any) -> Iterator[Any]:
    reduce = copyreg.dispatch_table.get(type(value))
    recipe = reduce(value) if reduce else value.__reduce_ex__(4)
    if not isinstance(recipe, str):
        yield from (list(part) if isinstance(part, Iterator) else part for part in recipe)
    elif getattr(value, "__module__", None) in ("typing", "dataclasses"):
        yield recipe
    else:
        raise _Opaque
