"""Which variables of the imported modules lead to an object, by its identity."""

from __future__ import annotations

import ast
import collections
import dataclasses
import functools
import types
from collections.abc import Iterator
from typing import Any

from pytest_code2lean.source.state.project import Project, real_path
from pytest_code2lean.source.state.syntax import Place, Source, Variable

#: The way from one object to another. A step is `.name`, `[` for any item, `[0` for one, and `{` or `{'key'` in a dict.
Route = tuple[str, ...]
ITEM, VALUE = "[", "{"
#: Objects that hold each other have routes without end. The shortest are followed.
MAX_ROUTE, MAX_ROUTES = 8, 24
_CONTAINERS = (list, dict, set, bytearray, collections.deque)
_ATOMS = frozenset({int, bool, float, complex, str, bytes, range, type(None)})
#: In a larger dict or tuple, the parts are not told apart.
_MAX_KEYS = 16


def containers_in(value: object) -> list[object]:
    """The parts of a value that can be changed in place."""
    found = {id(value): value}
    pending = [value] if _is_value(value) else []
    for each in pending:
        for _, part in _parts(each):
            if id(part) not in found and _is_value(part):
                found[id(part)] = part
                pending.append(part)
    return [each for each in found.values() if issubclass(type(each), _CONTAINERS)]


def _parts(value: Any) -> Iterator[tuple[str, object]]:
    return ((step, part) for step, part in _all_parts(value) if type(part) not in _ATOMS)


def _all_parts(value: Any) -> Iterator[tuple[str, object]]:
    """No code of the user's is run: the object may be a lazy proxy."""
    kind = type(value)
    if issubclass(kind, dict) or kind is types.MappingProxyType:
        items = dict.items(value) if issubclass(kind, dict) else value.items()
        few = len(items) <= _MAX_KEYS
        yield from ((VALUE + (repr(key) if few and type(key) is str else ""), part) for key, part in items)
    elif issubclass(kind, tuple):
        parts = list(tuple.__iter__(value))
        yield from ((ITEM + (str(at) if len(parts) <= _MAX_KEYS else ""), part) for at, part in enumerate(parts))
        yield from ((f".{name}", part) for name, part in zip(getattr(kind, "_fields", ()), parts, strict=False))
    elif kind in (list, collections.deque):
        yield from ((ITEM, part) for part in value)
    elif not issubclass(kind, type | types.ModuleType | types.FunctionType):
        for cls in (each for each in kind.__mro__ if each.__module__ != "builtins"):
            for name, slot in vars(cls).items():
                if type(slot) is types.MemberDescriptorType or (name == "__dict__" and type(slot) is not property):
                    try:
                        part = slot.__get__(value)
                    except AttributeError:
                        continue
                    named = part.items() if name == "__dict__" else [(name, part)]
                    yield from ((f".{key}", each) for key, each in named if not str(key).startswith("__"))


@dataclasses.dataclass(frozen=True, eq=False)
class _Root:
    """A variable whose scope is known by a live object, so that its file is parsed only if it turns out to matter."""

    source: Source
    name: str
    #: A class, or the code of a function that has the variable or captures it. None for the module.
    scope: type | types.CodeType | None = None

    @property
    def variable(self) -> Variable | None:
        if isinstance(self.scope, types.CodeType):
            place = function_place(self.source, self.scope)
            if place and self.name in self.scope.co_freevars:
                return place.variable(self.name)
        else:
            place = class_place(self.source, self.scope) if self.scope else self.source.top
        return Variable(place, self.name) if place else None


class Holders:
    def __init__(self, project: Project) -> None:
        self._project, self._read = project, 0
        self._home = functools.cache(self._find_home)
        #: By `id`: the object, which keeps the `id` its own, and what holds it.
        self._held: dict[int, tuple[object, list[tuple[str, object]]]] = {}

    def of(self, containers: list[object]) -> dict[tuple[Variable, Route], None]:
        for source in self._project.loaded[self._read :]:
            self._read += 1
            for name, value in list(source.namespace.items()):
                if not name.startswith("__") or name == "__all__":
                    self._add(source, _Root(source, name), "", value)
        found: dict[tuple[Variable, Route], None] = {}
        pending: list[tuple[int, Route]] = [(id(each), ()) for each in containers]
        seen, counts = set(pending), collections.Counter[int]()
        for key, route in pending:
            for step, holder in self._held.get(key, (None, []))[1]:
                if type(holder) is _Root:
                    if variable := holder.variable:
                        found[variable, route] = None
                elif len(route) < MAX_ROUTE and (further := (id(holder), (step, *route))) not in seen:
                    seen.add(further)
                    counts[id(holder)] += 1
                    pending += [further] if counts[id(holder)] <= MAX_ROUTES else []
        return found

    def _add(self, source: Source, holder: object, step: str, value: object) -> None:
        pending = [(holder, step, value)]
        while pending:
            holder, step, value = pending.pop()
            kind = type(value)
            if kind in _ATOMS or kind is types.ModuleType:
                continue
            is_new = id(value) not in self._held
            self._held.setdefault(id(value), (value, []))[1].append((step, holder))
            if is_new and (_is_plain(kind) or self._home(str(kind.__module__))):
                pending += [(value, step, part) for step, part in _parts(value)]
            if is_new:
                pending += [(variable, "", part) for variable, part in self._variables(source, value)]

    def _find_home(self, module: str) -> Source | None:
        found = self._project.modules(module, self._project.loaded[0])
        return next((each for each in found if each.namespace is not None), None)

    def _variables(self, source: Source, value: Any) -> Iterator[tuple[_Root, object]]:
        """Those of a class, and the defaults and closure of a function."""
        kind = type(value)
        if issubclass(kind, type):
            home = source if value.__module__ == source.namespace.get("__name__") else self._home(str(value.__module__))
            members = vars(value).items() if home else ()
            yield from ((_Root(home or source, name, value), part) for name, part in members)
        elif kind in (staticmethod, classmethod):
            yield from self._variables(source, value.__func__)
        elif kind is types.FunctionType and self._project.knows(path := real_path(value.__code__.co_filename)):
            code, home = value.__code__, self._project.source(path)
            named = dict(
                zip(code.co_varnames[: code.co_argcount][::-1], (value.__defaults__ or ())[::-1], strict=False)
            )
            for name, part in (named | (value.__kwdefaults__ or {})).items():
                yield _Root(home, name, code), part
            for name, cell in zip(code.co_freevars, value.__closure__ or (), strict=True):
                if cell != types.CellType():
                    yield _Root(home, name, code), cell.cell_contents


def _is_value(value: object) -> bool:
    """Other objects have no model as constants."""
    return _is_plain(type(value)) or dataclasses.is_dataclass(type(value))


def _is_plain(kind: type) -> bool:
    return issubclass(kind, (*_CONTAINERS, tuple, types.MappingProxyType, types.SimpleNamespace))


def class_place(source: Source, cls: type) -> Place | None:
    places = [Place(source, node) for node in source.index.definitions.get(cls.__name__, ())]
    named = [each for each in places if isinstance(each.node, ast.ClassDef) and qualified(each) == cls.__qualname__]
    return named[-1] if named else None


def function_place(source: Source, code: types.CodeType) -> Place | None:
    nodes = source.index.functions.get(code.co_firstlineno, ())
    takes = code.co_varnames[: code.co_argcount]
    for node in nodes:
        names = tuple(arg.arg for arg in node.args.posonlyargs + node.args.args)
        if getattr(node, "name", "<lambda>") == code.co_name and names == takes:
            return Place(source, node)
    return None


def qualified(definition: Place) -> str:
    """As `__qualname__` would be."""
    scope, name = definition.scope, getattr(definition.node, "name", "<lambda>")
    if isinstance(scope.node, ast.Module):
        return name
    return (
        f"{qualified(scope)}.{name}" if isinstance(scope.node, ast.ClassDef) else f"{qualified(scope)}.<locals>.{name}"
    )
